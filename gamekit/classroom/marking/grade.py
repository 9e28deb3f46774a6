"""Marking what a class has handed in."""

import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from gamekit.classroom.authoring.own_lesson import read_own_lesson
from gamekit.classroom.exchange.downloads import existing_source, opened
from gamekit.classroom.exchange.sorting import sort_out
from gamekit.classroom.handing_out.gradebook import required_gradebook
from gamekit.classroom.handing_out.record import RECORD, Student, read_record
from gamekit.classroom.marking.flags import add_flags
from gamekit.classroom.marking.marker import mark
from gamekit.classroom.marking.marks import Marks
from gamekit.classroom.marking.outcomes import Marked
from gamekit.classroom.marking.papers import OWN, Paper, all_papers
from gamekit.classroom.marking.points import weights, worth_of
from gamekit.classroom.marking.submissions import Submission, find_submissions
from gamekit.classroom.running.confinement import confined
from gamekit.classroom.running.jobs import in_parallel, job_count, why_stopped
from gamekit.classroom.running.limits import MEGABYTES, Limits, checked_limits
from gamekit.core.checks import whole_number
from gamekit.core.errors import InputError
from gamekit.core.files import lies_in
from gamekit.core.outputs import PathLike
from gamekit.core.shipped import lesson_files
from gamekit.core.words import listed
from gamekit.lab.running.progress import reporting


def grade(
    folder: PathLike,
    *,
    lessons: Iterable[int | PathLike] = (),
    handout: PathLike | None = None,
    gradebook: PathLike | None = None,
    column: str | None = None,
    points: Mapping[str, float] | None = None,
    seconds: float = 30,
    megabytes: int = MEGABYTES,
    seed: int | None = None,
    jobs: int | None = None,
    trust_the_code: bool = False,
) -> Marks:
    """Mark the lessons and problem sheets that a class has handed in. The students' code runs confined.

    Each notebook runs in a copy of its folder. Its answers are then judged in another process, on cases that
    no student has seen. A loop or a crash costs one task, and a damaged or missing file one row.

    Args:
        folder: The ZIP file from Canvas or Moodle, or a folder with a folder or a file for each student.
            Nothing in it is changed.
        lessons: Mark only these and their sheets, and expect them of everybody. Each is the number of one of
            ours, or the file of one of yours.
        handout: The folder that `handout` filled, if the work has come back elsewhere.
        gradebook: Canvas's gradebook or Moodle's grading worksheet. It says who is in the class.
        column: The assignment, if the gradebook has several.
        points: Other points for some tasks, as in `{"route": 3, "lesson 2.pieces": 0}`. 0 drops a task.
        seconds: For each cell.
        megabytes: The memory that each notebook may use.
        seed: The same seed gives the same cases. Without one, nobody can know them beforehand.
        jobs: How many notebooks are marked at once. By default, one for each core.
        trust_the_code: Run the students' code unconfined, with all your rights.

    Returns:
        The marks. After Ctrl+C or an error, those that were finished, and `stopped` says so.
    """
    if os.environ.get("GAMEKIT_UNATTENDED"):
        raise InputError("a notebook that is being marked or entered marks no others.")
    source, limits, jobs = existing_source(folder), checked_limits(seconds, megabytes), job_count(jobs)
    home = existing_source(handout) if handout else source
    record = read_record(home) if home.is_dir() else []
    if handout and not record:
        raise InputError(f"{handout} holds no {RECORD}, so it is not a folder that was handed out.")
    numbers, own = _lessons(list(lessons), record, home, source)
    book = required_gradebook(gradebook) if gradebook else None
    assignment = book.column(column) if book else None
    cases = secrets.randbits(32) if seed is None else seed

    with (
        confined(trust_the_code, source) as confinement,
        TemporaryDirectory(prefix="gamekit-class-", ignore_cleanup_errors=True) as scratch,
    ):
        work, titles = Path(scratch, "work"), [Path(paper.file_name).stem for paper in all_papers(own)]
        found = sort_out(opened(source, Path(scratch)), work, record, book, titles)
        submissions = find_submissions(work, [each.student for each in found.people.values()], numbers, own)
        _check_there_is_work(source, submissions, found.unmatched)
        worth = weights({each.paper for each in submissions if each.paper}, points or {})
        marked, stopped = _mark_all(submissions, worth, cases, limits._replace(confinement=confinement), jobs)
    try:
        add_flags(marked)
    except KeyboardInterrupt as error:  # Comparing a large class takes a while.
        stopped = why_stopped(error)
    return Marks(source, marked, found, cases, stopped, book, assignment)


def _lessons(
    chosen: Sequence[int | PathLike], record: Sequence[Student], home: Path, source: Path
) -> tuple[set[int], list[Paper]]:
    """The numbers of the lessons that are named, and the teacher's own: those named, or else handed out."""
    numbers, files = set(), []
    for each in chosen:
        if isinstance(each, str | os.PathLike):
            files.append(Path(each).expanduser().resolve())
        else:
            numbers.add(whole_number("a lesson's number", each, 0, max(lesson_files())))
    if not chosen:
        files = sorted({(home / name).resolve() for student in record for name in student.own_lessons})
        for file in files:
            # It is run unconfined, so it must be no file that a student could have put there.
            if lies_in(file, source) or not file.exists():
                raise InputError(f"your lesson is no longer at {file}. Name all lessons with --lessons.")
    own = [Paper(OWN + place, own=read_own_lesson(file)) for place, file in enumerate(dict.fromkeys(files))]
    for paper in own:
        paper.shipped()  # raises if no student's copy can be made of it
    return numbers | {paper.number for paper in own if chosen}, own


def _check_there_is_work(source: Path, submissions: Sequence[Submission], unmatched: Sequence[str]) -> None:
    if not any(each.changed is not None for each in submissions):
        others = f" These belong to no student: {listed(unmatched[:10])}." if unmatched else ""
        raise InputError(
            f"{source} holds no notebook to mark. Each must lie in FOLDER/<student>/, or be named after its "
            f"student.{others}"
        )
    unknown = [each for each in submissions if each.notebook and not each.paper]
    if 2 * len(unknown) > sum(bool(each.notebook) for each in submissions):
        raise InputError(
            f"most notebooks, such as {unknown[0].name}, are no lesson that is known. "
            "Name your own with --lessons, or the folder that you handed out with --handout."
        )


def _mark_all(
    submissions: Sequence[Submission],
    points: Mapping[Paper, Mapping[str, float]],
    seed: int,
    limits: Limits,
    jobs: int,
) -> tuple[list[Marked], str]:
    """Each submission as it was marked, and what stopped the run, if anything did."""
    worth = [worth_of(each, points) for each in submissions]
    finished: dict[int, Marked] = {}
    stopped = ""

    def mark_one(number: int) -> None:
        finished[number] = mark(submissions[number], worth[number], seed, limits)

    try:
        with reporting(True, len(submissions), "notebooks") as tick:
            in_parallel(mark_one, range(len(submissions)), jobs, limits, tick)
        # What failed for want of memory or open files gets the machine to itself.
        in_parallel(
            mark_one, [n for n, each in finished.items() if not each.has_mark], 1, limits, lambda: None
        )
    except (Exception, KeyboardInterrupt) as error:
        if not any(each.outcomes for each in finished.values()):
            raise
        stopped = why_stopped(error)
    marked = [
        finished.get(number) or Marked.unmarked(submission, worth[number], f"the run was {stopped}")
        for number, submission in enumerate(submissions)
    ]
    return marked, stopped
