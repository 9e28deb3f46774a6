"""Finding what each student has handed in, and what is missing."""

import unicodedata
import warnings
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.handing_out.record import Student
from gamekit.classroom.marking.papers import Paper, paper_in, paper_named
from gamekit.classroom.pages import one_line
from gamekit.classroom.running.folders import contents, files_in
from gamekit.classroom.running.notebooks import Notebook, read_notebook
from gamekit.classroom.sheets.sheet import Sheet, sheet_in
from gamekit.core.errors import InputError
from gamekit.core.words import listed

MOST_STUDENTS = 2000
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

    @property
    def student(self) -> str:
        """The name of the folder."""
        return one_line(self.folder.name)


def folder_key(name: str) -> str:
    """The same for a folder's name after a trip through another system, which may change case or accents."""
    return unicodedata.normalize("NFC", one_line(name)).casefold()


def find_submissions(folder: Path, record: Sequence[Student], lessons: Collection[int]) -> list[Submission]:
    """Every notebook in each student's folder, and one without a file for each that is missing.

    The record says what is due. Without one it is `lessons`, and whatever most of the class has handed in.
    If `lessons` are named, all others are left out.
    """
    issued = {folder_key(student.folder): student for student in record}
    folders = _student_folders(folder, record)
    present = {folder_key(each.name) for each in folders}
    found = {each: _returned(each, issued.get(folder_key(each.name)), present) for each in folders}
    if not any(found.values()):
        raise InputError(f"{folder} holds no notebook to mark. Each must lie in FOLDER/<student>/.")
    counts: Counter[Paper] = Counter()
    for own in found.values():
        counts.update({each.paper for each in own if each.paper})
    usual = {paper for paper, count in counts.items() if 2 * count > sum(map(bool, found.values()))}
    submissions = []
    for home, own in found.items():
        student = issued.get(folder_key(home.name))
        if student:
            due = {*map(Paper, student.lessons), *(Paper(number, True) for number in student.sheets)}
        else:
            due = usual | set(map(Paper, lessons))
        handed_in = {each.paper for each in own}
        own += [_missing(home, paper) for paper in due - handed_in]
        own = [each for each in own if not (lessons and each.paper) or each.paper.number in lessons]
        own.sort(key=lambda each: (each.paper is None, each.paper, each.name))
        submissions += own or [_missing(home, None)]
    return submissions


def _student_folders(folder: Path, record: Sequence[Student]) -> list[Path]:
    paths = contents(folder, keeping="solutions")
    folders = {folder_key(student.folder): folder / Path(student.folder).name for student in record}
    present = [path for path in paths if path.is_dir()]
    for key, count in Counter(folder_key(path.name) for path in present).items():
        if folders.pop(key, None) and count > 1:
            names = listed(path.name for path in present if folder_key(path.name) == key)
            raise InputError(f"the folders {names} would both count as one student's. Rename or join them.")
    if len(present) > MOST_STUDENTS:
        raise InputError(f"{folder} holds more than {MOST_STUDENTS:,} folders.")
    loose = [path.name for path in paths if path.is_file() and _is_notebook(path)]
    if present and loose:
        warnings.warn(f"in no student's folder, and so not marked: {one_line(listed(loose))}", stacklevel=2)
    return sorted([*present, *folders.values()], key=lambda path: (folder_key(path.name), path.name))


def _returned(folder: Path, student: Student | None, present: Collection[str]) -> list[Submission]:
    try:
        files = list(filter(_is_notebook, files_in(folder))) if folder.exists() else []
    except OSError as error:
        return [Submission(folder, "", problem=f"the folder cannot be read: {error.strerror}")]
    if len(files) > MOST_NOTEBOOKS:
        return [Submission(folder, "", problem=f"the folder holds more than {MOST_NOTEBOOKS} notebooks")]
    return [_with_sheet(_read(folder, file), student, present) for file in files]


def _is_notebook(path: Path) -> bool:
    """Browsers and mail programs add an ending of their own."""
    return path.name.lower().endswith((".ipynb", ".ipynb.json", ".ipynb.txt"))


def _read(folder: Path, file: Path) -> Submission:
    name = file.relative_to(folder).as_posix()
    try:
        notebook = read_notebook(file)
    except InputError as error:
        return Submission(folder, name, paper_named(file.name), problem=str(error))
    paper = paper_in(notebook) or paper_named(file.name)
    problem = "" if paper else "it is neither a lesson nor a problem sheet, and was not run"
    return Submission(folder, name, paper, notebook, problem)


def _with_sheet(found: Submission, student: Student | None, present: Collection[str]) -> Submission:
    """A sheet is marked against the problems that were handed out, whichever it holds itself."""
    if not (found.paper and found.paper.is_sheet and found.notebook):
        return found
    try:
        sheet = student.sheets.get(found.paper.number) if student else None
        if not sheet:
            sheet = sheet_in("\n".join(found.notebook.cells))
            if not sheet:
                raise InputError("the code in its first cell is damaged, and no record of it was found")
            if folder_key(sheet.owner) in set(present) - {folder_key(found.folder.name)}:
                raise InputError("it is another student's sheet")
        _ = sheet.questions  # raises if its code is damaged
    except InputError as error:
        return found._replace(problem=str(error))
    return found._replace(sheet=sheet)


def _missing(folder: Path, paper: Paper | None) -> Submission:
    problem = "missing: nothing was handed in" if paper is None else "missing: it was not handed in"
    try:
        archives = [path.name for path in contents(folder) if path.suffix.lower() in _ARCHIVES]
        if archives:
            problem = one_line(f"missing, unless it is in {listed(archives, 'or')}, which is not unpacked")
    except FileNotFoundError:
        problem = "missing: the student has no folder"
    except OSError:
        pass
    return Submission(folder, paper.file_name if paper else "", paper, problem=problem)
