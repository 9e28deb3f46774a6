"""The result of marking: a table, a page for each student, and the tasks that the class failed most."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.handing_out.record import Student
from gamekit.classroom.marking.outcomes import Marked
from gamekit.classroom.marking.papers import Paper
from gamekit.classroom.marking.submissions import folder_key
from gamekit.classroom.pages import one_line, write_page
from gamekit.classroom.running.folders import check_results_folder, results_folder
from gamekit.core.errors import InputError
from gamekit.core.tables import write_table
from gamekit.core.words import counted
from gamekit.course.checking.verdict import Status

MOST_SHOWN = 5
"""Of the hardest tasks, in the terminal."""


class Mark(NamedTuple):
    """One row of the table: a notebook that was handed in, or is missing."""

    student: str
    notebook: str
    passed: int
    tasks: int
    flags: str
    reason: str
    """What kept the notebook, a cell or a check from reaching its end."""
    failed: str
    not_attempted: str
    assignment: str
    """Such as "lesson 2" or "sheet 2", whatever the file is called."""
    counts: str
    """Either "yes", or "no" for a file that is no assignment, or the worse of two copies."""
    name: str
    id: str
    email: str


class Difficulty(NamedTuple):
    """How one task went for those whose notebook could be run."""

    assignment: str
    task: str
    failed: int
    not_attempted: int
    passed: int
    cause: str
    """The commonest likely cause, with the number of students."""


class Marks:
    """What `grade` returns. It prints as a summary.

    Attributes:
        rows: A `Mark` for each notebook, by student.
        hardest: A `Difficulty` for each task that somebody did not pass, the most often missed first.
        seed: Gives the same cases again.
    """

    def __init__(self, folder: Path, marked: Sequence[Marked], record: Sequence[Student], seed: int) -> None:
        self._folder, self._marked, self.seed = folder, marked, seed
        self._roster = {folder_key(student.folder): student for student in record}
        best: dict[tuple[Path, Paper], Marked] = {}
        for each in sorted(marked, key=lambda each: (-each.passed, -len(each.titles_with(Status.FAILED)))):
            if each.submission.paper:
                best.setdefault((each.submission.folder, each.submission.paper), each)
        self._counting = set(best.values())
        self.rows = tuple(map(self._row, marked))
        self._papers = papers = sorted({paper for _, paper in best})
        tasks = [self._difficulty(paper, name) for paper in papers for name in paper.titles]
        missed = [task for task in tasks if task.failed + task.not_attempted]
        self.hardest = tuple(sorted(missed, key=lambda t: (-t.failed - t.not_attempted, -t.failed)))

    @property
    def summary(self) -> str:
        """What was marked, and how much of it needs a look."""
        run = sum(bool(each.outcomes) for each in self._marked)
        students = len({each.submission.folder for each in self._marked})
        flagged = sum(bool(row.flags) for row in self.rows)
        words = f"{counted(run, 'notebook')} of {counted(students, 'student')} marked, seed {self.seed}."
        words += f" {len(self.rows) - run} missing or not marked." * (run < len(self.rows))
        return words + f" {flagged} flagged." * bool(flagged)

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Write the rows as CSV, or as a workbook if the name ends in .xlsx."""
        write_table(path, Mark._fields, self.rows)

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Write summary.html, whose path is returned, and students/<student>.html for each student."""
        check_private(Path(folder), self._folder)
        home = results_folder(folder, mode=0o700)
        (home / "students").mkdir(exist_ok=True)
        for earlier in home.glob("students/*.html"):
            earlier.unlink()
        by_student: dict[str, list[tuple[Mark, Marked]]] = {}
        for row, each in zip(self.rows, self._marked, strict=True):
            by_student.setdefault(each.submission.folder.name, []).append((row, each))
        for student, own in by_student.items():
            title = f"Feedback for {own[0][0].name or own[0][0].student}"
            write_page(home / "students" / f"{student}.html", "feedback", title=title, notebooks=own)
        rows = {student: [row for row, _ in own] for student, own in by_student.items()}
        title = f"Marks for {one_line(self._folder.name)}"
        write_page(home / "summary.html", "summary", title=title, marks=self, rows=rows, columns=self._papers)
        return home / "summary.html"

    def _row(self, marked: Marked) -> Mark:
        submission = marked.submission
        student = self._roster.get(folder_key(submission.student)) or Student("")
        return Mark(
            submission.student,
            one_line(submission.name),
            marked.passed,
            len(marked.titles),
            "; ".join(marked.flags),
            "; ".join(dict.fromkeys(marked.notes)),
            "; ".join(marked.titles_with(Status.FAILED)),
            "; ".join(marked.titles_with(Status.NOT_ATTEMPTED)),
            str(submission.paper or ""),
            "yes" if marked in self._counting else "no",
            *map(one_line, (student.name, student.id, student.email)),
        )

    def _difficulty(self, paper: Paper, name: str) -> Difficulty:
        marked = [each for each in self._marked if each in self._counting and each.submission.paper == paper]
        outcomes = [each.outcomes[name] for each in marked if name in each.outcomes]
        counts = Counter(outcome.status for outcome in outcomes)
        causes = Counter(outcome.cause for outcome in outcomes if outcome.cause).most_common(1)
        cause = "".join(f"{one_line(words)} ({counted(count, 'student')})" for words, count in causes)
        figures = counts[Status.FAILED], counts[Status.NOT_ATTEMPTED], counts[Status.PASSED]
        return Difficulty(str(paper), paper.titles[name], *figures, cause)

    def __repr__(self) -> str:
        lines = [self.summary, *(["Missed most:"] if self.hardest else [])]
        for task in self.hardest[:MOST_SHOWN]:
            figures = f"{task.failed} wrong, {task.not_attempted} not attempted, {task.passed} right"
            lines.append(f"  {task.assignment}, {task.task}: {figures}")
        return "\n".join(lines)


def check_private(path: Path, students: Path) -> None:
    """Raise InputError if feedback cannot go into this folder, or if it lies among the students' folders."""
    if path.expanduser().resolve().is_relative_to(students):
        raise InputError(f"{path} lies in {students}, where students might read it. Name a folder outside.")
    check_results_folder(path)
