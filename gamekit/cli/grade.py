"""`gamekit grade`: marks for the lessons and problem sheets that a class has handed in."""

import argparse
from pathlib import Path

from gamekit.cli.command import Command, fail_if_stopped


def _run(options: argparse.Namespace) -> None:
    from gamekit.classroom import grade
    from gamekit.classroom.marking.marks import feedback_folder, marks_file
    from gamekit.classroom.running.folders import existing_folder

    folder = existing_folder(options.folder)
    table = marks_file(options.csv, folder) if options.csv else None
    beside = table.path.with_suffix("") if table and table.path.parent != folder else folder
    out = feedback_folder(options.out or f"{beside}-feedback", folder).path
    marks = grade(
        folder,
        lessons=options.lessons,
        handout=options.handout,
        seconds=options.seconds,
        megabytes=options.megabytes,
        seed=options.seed,
        jobs=options.jobs,
    )
    written = marks.to_csv(table) if table else None
    summary = marks.save(out)
    print(f"{marks}\nSummary: {summary}\nA page for each student: {summary.parent / 'students'}")
    print(f"Marks: {written or summary.with_name('marks.csv')}")
    fail_if_stopped(marks.stopped)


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
