"""Marking a folder of students' folders."""

import os
import secrets
from collections.abc import Iterable

from gamekit.classroom.handing_out.record import RECORD, read_record
from gamekit.classroom.marking.flags import add_flags
from gamekit.classroom.marking.marker import mark
from gamekit.classroom.marking.marks import Marks
from gamekit.classroom.marking.outcomes import Marked
from gamekit.classroom.marking.submissions import find_submissions
from gamekit.classroom.running.folders import existing_folder
from gamekit.classroom.running.jobs import in_parallel, job_count, why_stopped
from gamekit.classroom.running.limits import MEGABYTES, checked_limits
from gamekit.core.checks import whole_number
from gamekit.core.errors import InputError
from gamekit.core.shipped import lesson_files
from gamekit.lab.running.progress import reporting


def grade(
    folder: str | os.PathLike[str],
    *,
    lessons: Iterable[int] = (),
    handout: str | os.PathLike[str] | None = None,
    seconds: float = 30,
    megabytes: int = MEGABYTES,
    seed: int | None = None,
    jobs: int | None = None,
) -> Marks:
    """Mark the lessons and problem sheets in each student's folder. This runs their code, and is no sandbox.

    Each notebook runs in a copy of its folder. Its answers are then judged in another process, on cases that
    no student has seen. A loop or a crash costs one task, and a damaged or missing file one row.

    Args:
        folder: Holds a folder for each student. Nothing in it is changed.
        lessons: Mark only these and their sheets, and expect them of everybody.
        handout: The folder that `handout` filled, if the work has come back in another.
        seconds: For each cell.
        megabytes: The memory that each notebook may use.
        seed: The same seed gives the same cases. Without one, nobody can know them beforehand.
        jobs: How many notebooks are marked at once. By default, one for each core.

    Returns:
        The marks. After Ctrl+C or an error, those that were finished, and `stopped` says so.
    """
    if os.environ.get("GAMEKIT_UNATTENDED"):
        raise InputError("a notebook that is being marked or entered marks no others.")
    home, limits, jobs = existing_folder(folder), checked_limits(seconds, megabytes), job_count(jobs)
    numbers = {whole_number("a lesson's number", number, 0, max(lesson_files())) for number in lessons}
    record = read_record(existing_folder(handout) if handout else home)
    if handout and not record:
        raise InputError(f"{handout} holds no {RECORD}, so it is not a folder that was handed out.")
    submissions = find_submissions(home, record, numbers)
    cases = secrets.randbits(32) if seed is None else seed
    finished: dict[int, Marked] = {}
    stopped = ""

    def mark_one(number: int) -> None:
        finished[number] = mark(submissions[number], cases, limits)

    try:
        with reporting(True, len(submissions), "notebooks") as tick:
            in_parallel(mark_one, range(len(submissions)), jobs, limits, tick)
    except (Exception, KeyboardInterrupt) as error:
        if not any(each.outcomes for each in finished.values()):
            raise
        stopped = why_stopped(error)
    marked = [
        finished.get(number) or Marked.unmarked(submission, f"the run was {stopped}")
        for number, submission in enumerate(submissions)
    ]
    try:
        add_flags(marked)
    except KeyboardInterrupt as error:  # Comparing a large class takes a while.
        stopped = why_stopped(error)
    return Marks(home, marked, record, cases, stopped)
