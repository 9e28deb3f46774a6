"""A folder for each student with lessons and problem sheets, and the keys in a folder of the teacher's."""

import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from random import Random

import mistune

from gamekit.classroom.authoring.own_lesson import read_own_lesson
from gamekit.classroom.authoring.student_copy import student_copy
from gamekit.classroom.handing_out.enrolment import enrol
from gamekit.classroom.handing_out.record import RECORD, Student, read_record, write_record
from gamekit.classroom.handing_out.roster import read_roster
from gamekit.classroom.pages import one_line, page, zipped
from gamekit.classroom.sheets.notebook import class_notebook, sheet_notebook
from gamekit.classroom.sheets.sheet import SHEETS, ClassSheets, Sheet, sheet_in
from gamekit.core.errors import InputError, quoted
from gamekit.core.files import lies_in
from gamekit.core.outputs import OutputFolder, Outputs, PathLike, path_from, write_if_missing
from gamekit.core.shipped import GLOSSARY, blank_lesson, lesson_files, shipped_lessons
from gamekit.core.words import counted, listed
from gamekit.lab.running.progress import reporting


@dataclass(frozen=True, repr=False)
class Handout:
    """What `handout` did. It prints as a report."""

    reading: str
    """How the roster was read."""
    folder: Path
    keys: Path
    lessons: list[int | str]
    """Ours by number, and the teacher's own by name."""
    students: list[Student]
    """Those of the roster, each with `.name`, `.folder` and `.sheets`."""
    new: list[Student]
    absent: list[Student]
    """Those of an earlier roster who are not in this one. Nothing of theirs was touched."""
    written: int
    kept: int
    """The files that were there already."""
    to_post: Path
    """One ZIP file for the whole class."""

    def __repr__(self) -> str:
        lines = [
            self.reading,
            f"{self.folder}: {counted(len(self.students), 'student')}, {_lessons(self.lessons)}. "
            f"{counted(self.written, 'file')} written, {self.kept} kept as they were.",
        ]
        for words, students in (("New", self.new), ("Not in this roster, and left alone", self.absent)):
            if students:
                lines.append(f"{words}: {', '.join(one_line(each.folder) for each in students)}")
        without = [lesson for lesson in self.lessons if isinstance(lesson, int) and lesson not in SHEETS]
        if without:
            lines.append(f"There is no problem sheet for {_lessons(without)}.")
        lines.append(f"Post this one file for the whole class: {self.to_post}")
        if any(lesson in SHEETS for lesson in self.lessons):
            lines.append(f"For you alone, the keys and all worksheets to print: {self.keys}")
        lines.append(f"Keep {self.folder / RECORD}: grading reads from it who got which sheet.")
        return "\n".join(lines)


def handout(
    folder: PathLike,
    roster: PathLike,
    lessons: Iterable[int | PathLike],
    *,
    keys: PathLike | None = None,
    seed: int | str | None = None,
    encoding: str | None = None,
    columns: Mapping[str, str | Sequence[str]] | None = None,
    match: str | None = None,
) -> Handout:
    """Give each student the lessons, with problem sheets of their own. No file of theirs is replaced.

    Args:
        folder: Gets a folder for each student, and the record of who got which sheet. Beside it comes
            FOLDER-to-post.zip, which serves the whole class.
        roster: A gradebook, or any CSV, text or .xlsx file with the students.
        lessons: The numbers of ours, and the files of your own, which are run.
        keys: The teacher's folder, outside `folder`. By default it lies beside it, and ends in "-keys".
        seed: Makes new sheets repeatable. Whoever knows it can print their key.
        encoding: That of a text file that is neither UTF-8 nor UTF-16, such as "cp1250".
        columns: The roster's headings for "name", "id" or "email", where they are not the usual ones.
            A name may have several, as in `{"name": ["Given", "Family"]}`. "" means that there is none.
        match: "id", "email" or "name": what decides who is who, where they disagree with an earlier roster.
    """
    chosen = list(lessons)
    own = [read_own_lesson(each) for each in chosen if isinstance(each, str | os.PathLike)]
    sources = _blank_lessons([each for each in chosen if not isinstance(each, str | os.PathLike)], bool(own))
    common = {lesson_files()[lesson].name: content for lesson, content in sources.items()}
    if sources:
        common[GLOSSARY] = (shipped_lessons() / GLOSSARY).read_bytes()
    for each in own:
        if each.file_name in common:
            raise InputError(f"two lessons would be called {each.file_name}. Rename {each.path}.")
        common[each.file_name] = student_copy(each)
    with_sheets = [lesson for lesson in sources if lesson in SHEETS]
    folder = Path(folder).expanduser().resolve()
    keys = Path(f"{folder}-keys" if keys is None else keys).expanduser().resolve()
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder.")
    if lies_in(keys, folder):
        raise InputError(f"the keys must lie outside {folder}, where no student gets them.")
    for each in own:
        if lies_in(each.path, folder):
            raise InputError(f"{each.path.name} has the solutions, so it must lie outside {folder}.")
    known = read_record(folder)
    before = len(known)
    listed_today, reading = read_roster(roster, columns, encoding=encoding)
    students = enrol(listed_today, known, folder, match)
    keys_folder = OutputFolder(keys, "the keys", folder, private=True) if with_sheets else None

    secret = secrets.token_hex() if seed is None else seed
    missing = [(each, lesson) for each, lesson in product(students, with_sheets) if lesson not in each.sheets]
    with reporting(True, len(missing), "sheets") as tick:
        for student, lesson in missing:
            student.sheets[lesson] = _sheet_at_hand(folder / student.folder, lesson) or Sheet.draw(
                lesson, student.folder, Random(f"{secret} {lesson} {student.folder}")
            )
            tick()
    for student in students:
        student.lessons = sorted({*student.lessons, *sources})
        student.own_lessons = sorted({*student.own_lessons, *(path_from(folder, each.path) for each in own)})
    # The record comes first, so that a run that is cut short hands out no sheet that it lacks.
    folder.mkdir(parents=True, exist_ok=True)
    write_record(folder, known)

    written = []
    for student in students:
        for name, content in (common | _sheet_files(student, with_sheets)).items():
            written.append(write_if_missing(folder / student.folder / name, content))
    if keys_folder:
        with keys_folder.open() as outputs:
            for lesson in with_sheets:
                if not before:  # A key that is there belongs to a class whose folder has been moved away.
                    outputs.set_aside(f"{lesson:02}-key.html")
                _write_keys(outputs, lesson, known, students)
    for lesson in with_sheets:
        common[students[0].sheets[lesson].file_name] = _class_notebook(students, lesson)
    with Outputs(folder.parent, "the file to post", folder) as outputs:
        to_post = outputs.write(f"{folder.name}-to-post.zip", zipped(common.items()))
    present = {student.folder for student in students}
    absent = [each for each in known if each.folder not in present]
    names: list[int | str] = [*sources, *(each.path.stem for each in own)]
    counts = written.count(True), written.count(False)
    return Handout(reading, folder, keys, names, students, known[before:], absent, *counts, to_post)


def _class_notebook(students: list[Student], lesson: int) -> bytes:
    sheets = ClassSheets.of([(student.ids, student.sheets[lesson]) for student in students])
    kinds = {
        "student id": any(each.id for each in students),
        "e-mail address": any(each.email for each in students),
        "full name": not all(each.id or each.email for each in students),
    }
    return class_notebook(
        sheets, students[0].sheets[lesson], listed([kind for kind in kinds if kinds[kind]], "or")
    )


def _blank_lessons(lessons: Iterable[int], may_be_none: bool) -> dict[int, bytes]:
    shipped, chosen = lesson_files(), list(lessons)
    unknown = [quoted(lesson) for lesson in chosen if lesson not in shipped]
    if unknown or not (chosen or may_be_none):
        fault = f"there is no lesson {listed(unknown, 'or')}" if unknown else "name at least one lesson"
        raise InputError(f"{fault}. The lessons are {min(shipped)} to {max(shipped)}.")
    return {lesson: blank_lesson(shipped[lesson]) for lesson in shipped if lesson in chosen}


def _sheet_at_hand(folder: Path, lesson: int) -> Sheet | None:
    """The sheet that a student has although the record does not say so, because the record was lost."""
    path = folder / Sheet(lesson, "", {}).file_name
    if not path.exists():
        return None
    sheet = sheet_in(path.read_text(encoding="utf-8", errors="replace"))
    if not sheet or (sheet.lesson, sheet.owner) != (lesson, folder.name):
        raise InputError(f"{path} is not in {RECORD}, and is no sheet of this student's. Move it away first.")
    return sheet


def _sheet_files(student: Student, lessons: list[int]) -> dict[str, bytes]:
    files = {}
    for lesson in lessons:
        sheet = student.sheets[lesson]
        files[sheet.file_name] = sheet_notebook(sheet, _title(student))
        files[f"{lesson:02}-worksheet.html"] = _on_paper("worksheets", [student], lesson)
    return files


def _title(student: Student) -> str:
    """The name, with what tells it from a namesake's."""
    return student.folder if student.folder.startswith(student.name) else student.name


def _write_keys(keys: Outputs, lesson: int, known: list[Student], students: list[Student]) -> None:
    """Write the key and the worksheets, in the roster's order. Those who have left it come last."""
    everyone = {each.folder: each for each in (*students, *known) if lesson in each.sheets}
    for kind in ("key", "worksheets"):
        keys.write(f"{lesson:02}-{kind}.html", _on_paper(kind, everyone.values(), lesson))


def _on_paper(template: str, students: Iterable[Student], lesson: int) -> bytes:
    """A web page to print: the "key" to these students' sheets, or their "worksheets"."""
    title = f"{'Key to problem sheet' if template == 'key' else 'Problem sheet'} {lesson}"
    sheets = [(_title(student), student.sheets[lesson]) for student in students]
    return page(template, title=title, sheets=sheets, markdown=mistune.create_markdown(plugins=["table"]))


def _lessons(numbers: Sequence[int | str]) -> str:
    return f"lesson{'s' * (len(numbers) > 1)} {listed(numbers)}"
