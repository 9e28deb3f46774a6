"""The result of marking: a table, a page for each student, and the tasks that the class failed most."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.exchange.feedback import feedback_zip
from gamekit.classroom.exchange.sorting import Sorted
from gamekit.classroom.handing_out.gradebook import Assignment, Gradebook
from gamekit.classroom.marking.outcomes import Marked
from gamekit.classroom.marking.papers import Paper
from gamekit.classroom.marking.points import copies_that_count, total
from gamekit.classroom.pages import one_line, page
from gamekit.core.errors import InputError
from gamekit.core.files import lies_in
from gamekit.core.outputs import OutputFile, OutputFolder, PathLike
from gamekit.core.tables import TableFile, table_bytes
from gamekit.core.words import counted, listed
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
    """Either "yes", or "no" for a file that is no assignment, or a copy in whose place another counts."""
    name: str
    id: str
    email: str
    points: float | None
    out_of: float
    late: str
    """Either "yes", if Canvas says so, or ""."""
    gradebook_id: str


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
        unmatched: The files that belong to no student of the roster.
        totals: The points of each student who has a mark, and how many were possible, by folder.
    """

    def __init__(
        self,
        folder: Path,
        marked: Sequence[Marked],
        found: Sorted,
        seed: int,
        stopped: str,
        book: Gradebook | None = None,
        column: Assignment | None = None,
    ) -> None:
        self._folder, self._marked, self.seed = folder, marked, seed
        self._people, self.unmatched, self._book, self._column = found.people, found.unmatched, book, column
        self.stopped = stopped or ("" if all(each.has_mark for each in marked) else "left unfinished")
        self._by_student: dict[str, list[Marked]] = {}
        for each in marked:
            self._by_student.setdefault(each.submission.folder.name, []).append(each)
        for name, own in self._by_student.items():
            own[0].notes += map(one_line, self._people[name].problems)
        self._counting = {each for own in self._by_student.values() for each in copies_that_count(own)}
        # What nobody has handed in was not asked for this time.
        self._asked = {each.submission.paper for each in marked if each.submission.changed is not None}
        totals = {name: total(own, self._counting, self._asked) for name, own in self._by_student.items()}
        self.totals = {name: each for name, each in totals.items() if each}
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

    @property
    def remarks(self) -> list[str]:
        """What to look at before the marks go into a gradebook."""
        counted_in, left_out = set[str](), set[str]()
        for each in self._marked:
            if each.worth and each.submission.paper in self._asked:
                (counted_in if each.submission.is_due else left_out).add(str(each.submission.paper))
        handed_in = [name for name in self._by_student if self._people[name].deliveries]
        lists = {
            "A total is made of": sorted(counted_in),
            "In no total, since few handed it in": sorted(left_out - counted_in),
            "Late, with nothing taken off": sorted({row.student for row in self.rows if row.late}),
            "Handed in something, but have no total": [name for name in handed_in if name not in self.totals],
            "Not matched to any student": self.unmatched,
        }
        return [f"{words}: {listed(map(one_line, names))}." for words, names in lists.items() if names]

    def to_csv(self, path: PathLike | TableFile) -> Path:
        """Write the rows as CSV, or as a workbook if the name ends in .xlsx. Returns where they went."""
        file = path if isinstance(path, TableFile) else marks_file(path, self._folder)
        return file.write(file.content(Mark._fields, self.rows), unfinished=bool(self.stopped))

    def to_gradebook(self, path: PathLike | OutputFile) -> Path:
        """Write the gradebook with the marks filled in. The cell of whoever has no mark stays as it was."""
        if not (self._book and self._column):
            raise InputError("no gradebook was given to `grade`, so there is none to fill in.")
        shares = {}
        for name, (points, out_of) in self.totals.items():
            entry = self._people[name].entry
            if entry:
                shares[entry.row] = points / out_of
        file = path if isinstance(path, OutputFile) else gradebook_file(path, self._folder, self._book.path)
        return file.write(self._book.filled(self._column, shares), unfinished=bool(self.stopped))

    def to_feedback_zip(self, path: PathLike | OutputFile) -> Path:
        """Write each student's page into a ZIP file, under the name that Canvas or Moodle expects."""
        file = path if isinstance(path, OutputFile) else feedback_file(path, self._folder)
        pages = ((self._people[name], self._page(name)) for name in self._by_student)
        return file.write(feedback_zip(pages), unfinished=bool(self.stopped))

    def save(self, folder: PathLike) -> Path:
        """Write summary.html, whose path is returned, marks.csv, and students/<student>.html for each."""
        with feedback_folder(folder, self._folder).open(unfinished=bool(self.stopped)) as outputs:
            written = [outputs.write("marks.csv", table_bytes(Mark._fields, self.rows))]
            rows, pages = {}, {}
            for student, own in self._by_student.items():
                rows[student] = list(map(self._row, own))
                written.append(outputs.write(f"students/{student}.html", self._page(student)))
                pages[student] = written[-1].name
            title = f"Marks for {one_line(self._folder.name)}"
            content = page("summary", title=title, marks=self, rows=rows, pages=pages, columns=self._papers)
            summary = outputs.write("summary.html", content)
            outputs.remove_all_but([*written, summary])
        return summary

    def _page(self, student: str) -> bytes:
        own = [(self._row(each), each) for each in self._by_student[student]]
        title = f"Feedback for {own[0][0].name or own[0][0].student}"
        own = [(row, each) for row, each in own if each.submission.paper in self._asked or not each.worth]
        return page("feedback", title=title, notebooks=own, total=self.totals.get(student))

    def _row(self, marked: Marked) -> Mark:
        submission, person = marked.submission, self._people[marked.submission.folder.name]
        student = person.student
        has_mark = marked.has_mark and bool(person.deliveries or not self._book)
        return Mark(
            submission.student,
            one_line(submission.name),
            marked.passed if has_mark else None,
            len(marked.titles),
            "; ".join(marked.flags),
            "; ".join(dict.fromkeys(marked.notes)),
            "; ".join(marked.titles_with(Status.FAILED)),
            "; ".join(marked.titles_with(Status.NOT_ATTEMPTED)),
            str(submission.paper or ""),
            "yes" if marked in self._counting else "no",
            one_line(student.name),
            one_line(student.id),
            one_line(student.email),
            _tidy(marked.points) if has_mark else None,
            _tidy(sum(marked.worth.values())),
            "yes" if any(each.late for each in person.deliveries) else "",
            person.entry.key if person.entry else "",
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
        lines = [self.summary, *self.remarks, *(["Missed most:"] if self.hardest else [])]
        for task in self.hardest[:MOST_SHOWN]:
            figures = f"{task.failed} wrong, {task.not_attempted} not attempted, {task.passed} right"
            lines.append(f"  {task.assignment}, {task.task}: {figures}")
        return "\n".join(lines)


def _tidy(points: float) -> float:
    return int(points) if points == int(points) else round(points, 4)


def gradebook_file(path: PathLike, students: Path, gradebook: PathLike) -> OutputFile:
    """The place for the filled gradebook. Raises InputError if it cannot go there."""
    if Path(path).suffix.lower() != ".csv":
        raise InputError(f"a gradebook is uploaded as CSV, so {path} must end in .csv.")
    return OutputFile(path, "the gradebook", students, [gradebook])


def feedback_file(path: PathLike, students: Path) -> OutputFile:
    """The place for the ZIP file of feedback. Raises InputError if it cannot go there."""
    file = OutputFile(path, "the feedback", students, [students])
    if lies_in(file.path, students):
        raise InputError(f"{path} lies in {students}, where it would count as work. Name a place outside.")
    return file


def marks_file(path: PathLike, students: Path) -> TableFile:
    """The table for the marks of this folder of students. Raises InputError if it cannot go there."""
    file = TableFile(path, RESULTS, students)
    if lies_in(file.path.parent.parent, students):
        raise InputError(f"{path} lies in a student's folder. Name a place outside.")
    return file


def feedback_folder(path: PathLike, students: Path) -> OutputFolder:
    """The folder for the feedback on this folder of students. Raises InputError if it cannot go there."""
    if lies_in(Path(path).expanduser().resolve(), students):
        raise InputError(f"{path} lies in {students}, where students might read it. Name a folder outside.")
    return OutputFolder(path, RESULTS, students, private=True)
