"""Who got which lessons and which sheets. Marking trusts this file, and not what comes back."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gamekit.classroom.sheets.sheet import Sheet
from gamekit.core.errors import InputError, quoted
from gamekit.core.files import write_atomically

RECORD = "handout.json"
"""Lies beside the students' folders, and holds no answer."""
VERSION = 3
PARTS = ("name", "id", "email")
"""What tells one student from another."""


@dataclass
class Student:
    """One line of a roster, and what was handed out to it. A part that the roster lacks is empty."""

    name: str
    id: str = ""
    email: str = ""
    folder: str = ""
    lessons: list[int] = field(default_factory=list)
    sheets: dict[int, Sheet] = field(default_factory=dict)
    """By lesson. Some lessons have none."""
    own_lessons: list[str] = field(default_factory=list)
    """The teacher's files, by their paths from the folder of the record."""

    @property
    def ids(self) -> list[str]:
        """What this student may type to open a sheet of the whole class."""
        return list(filter(None, (self.id, self.email))) or [self.folder]

    @property
    def described(self) -> str:
        """Name, id and address, quoted for a message."""
        return quoted(", ".join(filter(None, (self.name, self.id, self.email))), 200)


def read_record(folder: Path) -> list[Student]:
    """The students of the handout in this folder: none if it has no record. Raises InputError if damaged."""
    path = folder / RECORD
    if not path.exists():
        return []
    try:
        saved = json.loads(path.read_bytes())
        if saved["version"] > VERSION:
            raise InputError("a newer gamekit wrote it")
        return list(map(_student, saved["students"]))
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path}, the record of who got which sheet, cannot be read: {error}") from None


def write_record(folder: Path, students: list[Student]) -> None:
    """Replace the record in this folder."""
    entries = []
    for student in students:
        entries.append(vars(student) | {"sheets": [sheet.code for sheet in student.sheets.values()]})
    text = json.dumps({"version": VERSION, "students": entries}, indent=1, ensure_ascii=False)
    write_atomically(folder / RECORD, text.encode())


def _student(entry: Any) -> Student:
    student = Student(str(entry["name"]), str(entry["id"]), str(entry["email"]), str(entry["folder"]))
    student.lessons = list(map(int, entry["lessons"]))
    student.sheets = {sheet.lesson: sheet for sheet in map(Sheet.from_code, entry["sheets"])}
    student.own_lessons = list(map(str, entry.get("own_lessons", ())))  # Version 2 has none.
    return student
