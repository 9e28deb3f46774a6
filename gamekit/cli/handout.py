"""`gamekit handout`: a folder of lessons and problem sheets for each student of a roster."""

import argparse
import re
from itertools import chain
from pathlib import Path

from gamekit.core.errors import quoted


def run(options: argparse.Namespace) -> None:
    """Give each student lessons and problem sheets of their own.

    Running it again adds what is missing, and replaces no file of a student's.
    """
    from gamekit.classroom import handout

    columns = {"name": options.name_column, "id": options.id_column, "email": options.email_column}
    report = handout(
        options.folder,
        options.roster,
        chain(*options.lessons),
        keys=options.keys,
        seed=options.seed,
        encoding=options.encoding,
        columns={part: heading for part, heading in columns.items() if heading is not None},
        match=options.match,
    )
    print(report)


def lessons_in(word: str) -> list[int | Path]:
    """The numbers in "7", "2,7" or "14-17", or the file of a teacher's own lesson."""
    if word.lower().endswith((".ipynb", ".py")):
        return [Path(word)]
    lessons: list[int | Path] = []
    for part in filter(None, re.split(r"[,\s]", word)):
        found = re.fullmatch(r"(\d{1,4})(?:-(\d{1,2}))?", part)
        run = range(int(found[1]), int(found[2] or found[1]) + 1) if found else ()
        if not run:
            raise argparse.ArgumentTypeError(
                f"{quoted(part)} is no lesson. Write numbers, as in 2 7 or 14-17, or an .ipynb or .py file"
            )
        lessons += run
    return lessons


def declare(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("folder", type=Path, help="gets a folder for each student")
    add("--roster", type=Path, required=True, metavar="FILE", help="a gradebook, or any .csv, .xlsx or .txt")
    lessons = "such as 2 7 14-17, or my_lesson.ipynb"
    add("--lessons", type=lessons_in, nargs="+", action="extend", required=True, metavar="N", help=lessons)
    add("--keys", type=Path, metavar="FOLDER", help="for the teacher's keys (default: FOLDER-keys)")
    add("--seed", metavar="WORD", help="makes new sheets repeatable; keep it secret (default: a new one)")
    add("--encoding", metavar="NAME", help="of a roster that is not UTF-8, such as cp1250")
    add("--name-column", nargs="+", metavar="HEADING", help="where the roster has the name, or its parts")
    add("--id-column", metavar="HEADING", help='where it has the id; "" for nowhere')
    add("--email-column", metavar="HEADING", help='where it has the address; "" for nowhere')
    add("--match", choices=("id", "email", "name"), help="what decides who is who, if the three disagree")
