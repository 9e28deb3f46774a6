"""`gamekit grade`: marks for the lessons and problem sheets that a class has handed in."""

import argparse
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from gamekit.cli.handout import lessons_in
from gamekit.core.errors import InputError, quoted
from gamekit.core.words import listed


def run(options: argparse.Namespace) -> None:
    """Mark the lessons and problem sheets that students have handed in.

    The students' code sees only the installation and a copy of its own folder, and no network.
    """
    from gamekit.classroom import grade
    from gamekit.classroom.exchange.downloads import existing_source
    from gamekit.classroom.marking.marks import feedback_file, feedback_folder, gradebook_file, marks_file

    source = existing_source(options.folder)
    if not options.gradebook and (options.gradebook_out or options.column):
        raise InputError("name the file that you have exported from Canvas or Moodle with --gradebook.")
    named = [path.resolve() for path in (options.csv, options.gradebook_out, options.feedback_zip) if path]
    if len(set(named)) < len(named):
        raise InputError("--csv, --gradebook-out and --feedback-zip each need a file of their own.")
    table = marks_file(options.csv, source) if options.csv else None
    book = options.gradebook_out and gradebook_file(options.gradebook_out, source, options.gradebook)
    feedback = options.feedback_zip and feedback_file(options.feedback_zip, source)
    beside = source.with_suffix("") if source.is_file() else source
    if table and table.path.parent != source:
        beside = table.path.with_suffix("")
    out = feedback_folder(options.out or f"{beside}-feedback", source).path
    marks = grade(
        source,
        lessons=chain(*options.lessons),
        handout=options.handout,
        gradebook=options.gradebook,
        column=options.column,
        points=dict(options.points),
        seconds=options.seconds,
        **running_from(options),
    )
    written = marks.to_csv(table) if table else None
    uploads = [marks.to_gradebook(book)] if book else []
    uploads += [marks.to_feedback_zip(feedback)] if feedback else []
    summary = marks.save(out)
    print(f"{marks}\nSummary: {summary}\nA page for each student: {summary.parent / 'students'}")
    print(f"Marks: {written or summary.with_name('marks.csv')}")
    if uploads:
        print(f"To upload: {listed(uploads)}")
    fail_if_incomplete(marks.stopped, marks.unmatched)


def fail_if_incomplete(stopped: str, unmatched: Sequence[str]) -> None:
    """Give the exit code of a run that ended early or found files of nobody's, once all else is written."""
    if stopped == "interrupted":
        raise KeyboardInterrupt
    if stopped:
        raise InputError(f"the run was {stopped}. What was finished is kept.")
    if unmatched:
        files = listed(unmatched)
        raise InputError(f"all else is done, but these could not be matched to a student: {files}.")


def declare_running(parser: argparse.ArgumentParser, cases: str, jobs: str, each: str) -> None:
    """Add the flags on how the students' code is run. The words are for their help."""
    add = parser.add_argument
    add("--seed", type=int, metavar="N", help=f"the same seed gives the same {cases} (default: a new one)")
    add("--jobs", type=int, metavar="N", help=f"{jobs} at once (default: one per core, up to 8)")
    add("--megabytes", type=int, default=2000, metavar="N", help=f"for each {each} (default: %(default)s)")
    words = "run the students' code unconfined: it can then read, change and send all that you can"
    add("--trust-the-code", action="store_true", help=words)


def running_from(options: argparse.Namespace) -> dict[str, Any]:
    """The flags of `declare_running`, as arguments for `grade` and `tournament`."""
    return {name: getattr(options, name) for name in ("seed", "jobs", "megabytes", "trust_the_code")}


def _points(word: str) -> tuple[str, float]:
    task, _, points = word.rpartition("=")
    try:
        return task, float(points.replace(",", "."))
    except ValueError:
        raise argparse.ArgumentTypeError(f"write {quoted(word)} as in route=3") from None


def declare(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("folder", type=Path, help="the ZIP from Canvas or Moodle, or a folder with each student's work")
    add("--gradebook", type=Path, metavar="FILE", help="Canvas's gradebook or Moodle's grading worksheet")
    add("--column", metavar="TITLE", help="the assignment, if the gradebook has several")
    add("--gradebook-out", type=Path, metavar="FILE", help="write it here, with the marks filled in")
    add("--feedback-zip", type=Path, metavar="FILE", help="write the feedback here, ready to upload")
    add("--csv", type=Path, metavar="FILE", help="write the marks to this .csv or .xlsx")
    add("--out", type=Path, metavar="FOLDER", help="for feedback and the summary (default: NAME-feedback)")
    add("--lessons", type=lessons_in, nargs="+", default=[], metavar="N", help="only these, or your files")
    add("--points", type=_points, nargs="+", action="extend", default=[], metavar="TASK=N", help="0 drops it")
    add("--handout", type=Path, metavar="FOLDER", help="the folder that was handed out, if it is another")
    add("--seconds", type=float, default=30, metavar="S", help="for each cell (default: %(default)s)")
    declare_running(parser, "cases", "notebooks", "notebook")
