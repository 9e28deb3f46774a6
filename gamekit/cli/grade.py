"""`gamekit grade`: marks for the lessons and problem sheets that a class has handed in."""

import argparse
from pathlib import Path

from gamekit.cli.command import Command
from gamekit.core.errors import InputError
from gamekit.core.tables import TableFile


def _run(options: argparse.Namespace) -> None:
    from gamekit.classroom import grade
    from gamekit.classroom.marking.marks import check_private
    from gamekit.classroom.running.folders import existing_folder

    folder = existing_folder(options.folder)
    beside = folder
    if options.csv:
        TableFile(options.csv, "an exported table")
        table = options.csv.expanduser().resolve()
        if table.parent.is_relative_to(folder) and table.parent != folder:
            raise InputError(f"{options.csv} lies in a student's folder. Name a place outside.")
        beside = folder if table.parent == folder else table.with_suffix("")
    out = options.out or Path(f"{beside}-feedback")
    check_private(out, folder)
    marks = grade(
        folder,
        lessons=options.lessons,
        handout=options.handout,
        seconds=options.seconds,
        megabytes=options.megabytes,
        seed=options.seed,
        jobs=options.jobs,
    )
    print(marks)
    summary = marks.save(out)
    print(f"Summary: {summary}\nA page for each student: {summary.parent / 'students'}")
    spare = summary.with_name("marks.csv")
    marks.to_csv(spare)  # So nothing is lost if the other file is still open in a spreadsheet.
    if options.csv:
        marks.to_csv(options.csv)
    print(f"Marks: {options.csv or spare}")


def _declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, help="holds a folder of notebooks for each student")
    add("--csv", type=Path, metavar="FILE", help="write the marks to this .csv or .xlsx")
    add("--out", type=Path, metavar="FOLDER", help="for feedback and the summary (default: NAME-feedback)")
    add("--lessons", type=int, nargs="+", default=[], metavar="N", help="only these, and their sheets")
    add("--handout", type=Path, metavar="FOLDER", help="the folder that was handed out, if it is another")
    add("--seconds", type=float, default=30, metavar="S", help="for each cell (default: %(default)s)")
    add("--megabytes", type=int, default=2000, metavar="N", help="for each notebook (default: %(default)s)")
    add("--seed", type=int, metavar="N", help="the same seed gives the same cases (default: a new one)")
    add("--jobs", type=int, metavar="N", help="notebooks at once (default: one per core, up to 8)")


COMMAND = Command(
    "grade",
    "mark the lessons and problem sheets that students have handed in",
    "This runs the students' code with your rights, and is no sandbox.",
    _declare,
    _run,
)
