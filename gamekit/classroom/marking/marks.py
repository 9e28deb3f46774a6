"""The result of marking: a table, a page for each student, and the tasks that the class failed most."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.handing_out.record import Student
from gamekit.classroom.marking.outcomes import Marked
from gamekit.classroom.marking.papers import Paper
from gamekit.classroom.marking.submissions import folder_key
from gamekit.classroom.pages import one_line, page
from gamekit.core.errors import InputError
from gamekit.core.outputs import OutputFolder, PathLike
from gamekit.core.tables import TableFile, table_bytes
from gamekit.core.words import counted
from gamekit.course.checking.verdict import Status

RESULTS = "the marks"
MOST_SHOWN = 5
"""Of the hardest tasks, in the terminal."""


class Mark(NamedTuple):
    """One row of the table: a notebook that was handed in, or is missing."""

    student: str
    notebook: str
    passed: int | None
    """None if it was not marked, through no fault of the student."""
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
        stopped: Why some notebooks were not marked, or "".
    """

    def __init__(
        self, folder: Path, marked: Sequence[Marked], record: Sequence[Student], seed: int, stopped: str
    ) -> None:
        self._folder, self._marked, self.seed = folder, marked, seed
        self.stopped = stopped or ("" if all(each.has_mark for each in marked) else "left unfinished")
        self._roster = {folder_key(student.folder): student for student in record}
        best: dict[tuple[Path, Paper], Marked] = {}
        for each in sorted(marked, key=lambda each: (-each.passed, -len(each.titles_with(Status.FAILED)))):
            if each.submission.paper and each.has_mark:
                best.setdefault((each.submission.folder, each.submission.paper), each)
        self._counting = set(best.values())
        self.rows = tuple(map(self._row, marked))
        self._papers = sorted({each.submission.paper for each in marked if each.submission.paper})
        tasks = []
        for paper in self._papers:
            tasks += [self._difficulty(paper, name) for name in paper.titles]
        missed = [task for task in tasks if task.failed + task.not_attempted]
        self.hardest = tuple(sorted(missed, key=lambda t: (-t.failed - t.not_attempted, -t.failed)))

    @property
    def summary(self) -> str:
        """What was marked, and how much of it needs a look."""
        run = sum(bool(each.outcomes) for each in self._marked)
        students = len({each.submission.folder for each in self._marked})
        flagged = sum(bool(row.flags) for row in self.rows)
        words = f"{counted(run, 'notebook')} of {counted(students, 'student')} marked, seed {self.seed}."
        if self.stopped:
            words += f" The run was {self.stopped}."
        if run < len(self.rows):
            words += f" {len(self.rows) - run} missing or not marked."
        return f"{words} {flagged} flagged." if flagged else words

    def to_csv(self, path: PathLike | TableFile) -> Path:
        """Write the rows as CSV, or as a workbook if the name ends in .xlsx. Returns where they went."""
        file = path if isinstance(path, TableFile) else marks_file(path, self._folder)
        return file.write(file.content(Mark._fields, self.rows), unfinished=bool(self.stopped))

    def save(self, folder: PathLike) -> Path:
        """Write summary.html, whose path is returned, marks.csv, and students/<student>.html for each."""
        by_student: dict[str, list[tuple[Mark, Marked]]] = {}
        for row, each in zip(self.rows, self._marked, strict=True):
            by_student.setdefault(each.submission.folder.name, []).append((row, each))
        with feedback_folder(folder, self._folder).open(unfinished=bool(self.stopped)) as outputs:
            written = [outputs.write("marks.csv", table_bytes(Mark._fields, self.rows))]
            rows, pages = {}, {}
            for student, own in by_student.items():
                rows[student] = [row for row, _ in own]
                title = f"Feedback for {rows[student][0].name or rows[student][0].student}"
                written.append(
                    outputs.write(f"students/{student}.html", page("feedback", title=title, notebooks=own))
                )
                pages[student] = written[-1].name
            title = f"Marks for {one_line(self._folder.name)}"
            content = page("summary", title=title, marks=self, rows=rows, pages=pages, columns=self._papers)
            summary = outputs.write("summary.html", content)
            outputs.remove_all_but([*written, summary])
        return summary

    def _row(self, marked: Marked) -> Mark:
        submission = marked.submission
        student = self._roster.get(folder_key(submission.student)) or Student("")
        return Mark(
            submission.student,
            one_line(submission.name),
            marked.passed if marked.has_mark else None,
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


def marks_file(path: PathLike, students: Path) -> TableFile:
    """The table for the marks of this folder of students. Raises InputError if it cannot go there."""
    file = TableFile(path, RESULTS, students)
    if students in file.path.parent.parents:
        raise InputError(f"{path} lies in a student's folder. Name a place outside.")
    return file


def feedback_folder(path: PathLike, students: Path) -> OutputFolder:
    """The folder for the feedback on this folder of students. Raises InputError if it cannot go there."""
    if Path(path).expanduser().resolve().is_relative_to(students):
        raise InputError(f"{path} lies in {students}, where students might read it. Name a folder outside.")
    return OutputFolder(path, RESULTS, students, private=True)
