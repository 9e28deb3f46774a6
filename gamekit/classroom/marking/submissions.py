"""Finding what each student has handed in, and what is missing."""

from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.handing_out.names import folder_key, plain
from gamekit.classroom.handing_out.record import Student
from gamekit.classroom.marking.papers import Paper, paper_in, paper_named
from gamekit.classroom.pages import one_line
from gamekit.classroom.running.folders import contents, files_in
from gamekit.classroom.running.notebooks import Notebook, read_notebook
from gamekit.classroom.sheets.sheet import Sheet, class_sheets_in, sheet_in
from gamekit.core.errors import InputError
from gamekit.core.words import listed

MOST_NOTEBOOKS = 200
"""In one student's folder."""
_ARCHIVES = (".zip", ".gz", ".tgz", ".tar", ".7z", ".rar")


class Submission(NamedTuple):
    """One notebook that a student has handed in, or should have."""

    folder: Path
    name: str
    """The file's path within the student's folder."""
    paper: Paper | None = None
    notebook: Notebook | None = None
    problem: str = ""
    """Why it cannot be marked."""
    sheet: Sheet | None = None
    """The problems to mark it against."""
    is_due: bool = True
    changed: float | None = None
    """When the file was saved, or None if there is no file."""

    @property
    def student(self) -> str:
        """The name of the folder."""
        return one_line(self.folder.name)


def find_submissions(
    folder: Path, students: Sequence[Student], lessons: Collection[int], own: Sequence[Paper] = ()
) -> list[Submission]:
    """Every notebook in the folders that `sort_out` filled, and one without a file for each that is missing.

    A handout says what is due. Without one it is `lessons`, and whatever most of the class has handed in.
    If `lessons` are named, all others are left out. `own` are the teacher's lessons, which have numbers too.
    """
    students = sorted(students, key=lambda student: (folder_key(student.folder), student.folder))
    present = {folder_key(student.folder) for student in students}
    found = [_returned(folder / student.folder, student, present, own) for student in students]
    counts: Counter[Paper] = Counter()
    for returned in found:
        counts.update({each.paper for each in returned if each.paper})
    active = sum(map(bool, found))
    usual = {paper for paper, count in counts.items() if 2 * count > active} or set(counts)
    by_number = {paper.number: paper for paper in own}
    usual |= {by_number.get(number) or Paper(number) for number in lessons}
    submissions = []
    for student, returned in zip(students, found, strict=True):
        home, due = folder / student.folder, usual
        if student.lessons or student.own_lessons:
            due = {*map(Paper, student.lessons), *(Paper(number, True) for number in student.sheets), *own}
        absent = due - {each.paper for each in returned}
        returned += [_missing(home, paper, student) for paper in absent]
        kept = [each for each in returned if not (lessons and each.paper) or each.paper.number in lessons]
        kept.sort(key=lambda each: (each.paper is None, each.paper, each.name))
        kept = [each._replace(is_due=each.paper in due) for each in kept]
        submissions += kept or [_missing(home, None, student)]
    return submissions


def _returned(
    folder: Path, student: Student, present: Collection[str], own: Sequence[Paper]
) -> list[Submission]:
    files = list(filter(_is_notebook, files_in(folder))) if folder.exists() else []
    if len(files) > MOST_NOTEBOOKS:
        return [Submission(folder, "", problem=f"the folder holds more than {MOST_NOTEBOOKS} notebooks")]
    found = [_read(folder, file, own)._replace(changed=file.stat().st_mtime) for file in files]
    return [_with_sheet(each, student, present) for each in found]


def _is_notebook(path: Path) -> bool:
    """Browsers and mail programs add an ending of their own."""
    return path.name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


def _read(folder: Path, file: Path, own: Sequence[Paper]) -> Submission:
    name = file.relative_to(folder).as_posix()
    try:
        notebook = read_notebook(file)
    except InputError as error:
        return Submission(folder, name, paper_named(file.name, own), problem=str(error))
    paper = paper_in(notebook, own) or paper_named(file.name, own)
    problem = "" if paper else "it is neither a lesson nor a problem sheet, and was not run"
    return Submission(folder, name, paper, notebook, problem)


def _with_sheet(found: Submission, student: Student, present: Collection[str]) -> Submission:
    """A sheet is marked against the problems that were handed out, whichever it holds itself."""
    if not (found.paper and found.paper.is_sheet):
        return found
    sheet = student.sheets.get(found.paper.number)
    if not found.notebook:
        return found._replace(sheet=sheet)
    try:
        sheet = sheet or _own_sheet(found, "\n".join(found.notebook.cells), student, present)
        _ = sheet.questions  # raises if its code is damaged
    except InputError as error:
        return found._replace(problem=str(error))
    return found._replace(sheet=sheet)


def _own_sheet(found: Submission, code: str, student: Student, present: Collection[str]) -> Sheet:
    """Without a record, the notebook itself must say. Raises InputError if it does not."""
    everyone = class_sheets_in(code)
    by_id = map(everyone.sheet_of, student.ids) if everyone else ()
    sheet = next(filter(None, by_id), None) or sheet_in(code)
    if not sheet:
        raise InputError(
            "no id is typed in it, or its first cells are damaged, and no record of it was found"
        )
    is_anothers = folder_key(sheet.owner) in present and folder_key(sheet.owner) != folder_key(found.student)
    if is_anothers and _words(sheet.owner) != _words(found.student):  # A namesake is no suspect.
        raise InputError("it is another student's sheet")
    return sheet


def _words(name: str) -> set[str]:
    return {word for word in map(plain, name.split()) if word.isalpha()}


def _missing(folder: Path, paper: Paper | None, student: Student) -> Submission:
    sheet = student.sheets.get(paper.number) if paper and paper.is_sheet else None
    problem = f"missing: {'it was not' if paper and folder.exists() else 'nothing was'} handed in"
    files = contents(folder) if folder.exists() else []
    archives = [path.name for path in files if path.suffix.lower() in _ARCHIVES]
    if archives:
        problem = one_line(f"missing, unless it is in {listed(archives, 'or')}, which cannot be unpacked")
    return Submission(folder, paper.file_name if paper else "", paper, problem=problem, sheet=sheet)
