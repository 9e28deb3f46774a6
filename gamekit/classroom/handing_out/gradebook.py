"""The teacher's file from Canvas, Moodle or Google Classroom: who is in it, and where their marks go.

Headings are in the teacher's language, so columns are known by their place and their content.
"""

import codecs
import csv
import io
import re
import string
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.handing_out.names import in_order, plain, real_email, real_id
from gamekit.classroom.handing_out.record import Student
from gamekit.core.errors import quoted
from gamekit.core.outputs import PathLike
from gamekit.core.tables.reading import read_sheets
from gamekit.core.tables.rows import tidy
from gamekit.core.tables.sheets import MAX_ROWS_ABOVE_HEADER, Worksheet
from gamekit.core.tables.table import refusal
from gamekit.core.words import listed

CANVAS, MOODLE, GOOGLE = "Canvas", "Moodle", "Google Classroom"
_HEADINGS = ("Student", "ID", "Section", "Identifier", "Status", "Last Name", "First Name", "Email Address")
_NUMBER = re.compile(r"\d+([.,]\d+)?")
_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)", re.S)
_SCHOOL_IDS = ("idnumber", "idnummer", "matrikelnummer", "numerodidentification", "numerodeid")
_EXCUSED = ("ex", "excused")

Rows = dict[int, list[str]]
"""The cells of each row, by the number that a spreadsheet shows beside it."""


class StudentRow(NamedTuple):
    """Who a row is about."""

    row: int
    key: str
    """What the names of the downloaded files call this student."""
    student: Student


class Assignment(NamedTuple):
    """The column of an assignment."""

    heading: str
    place: int
    most: str
    """Its maximum, as it is written."""


@dataclass(frozen=True)
class Gradebook:
    """What `read_gradebook` returns."""

    path: Path
    system: str
    sheet: Worksheet
    entries: list[StudentRow]
    columns: list[Assignment]
    previews: Sequence[str] = ()
    """The keys of the teacher's own test accounts."""

    def column(self, name: str | None) -> Assignment:
        """The assignment with this title, or the only one. Raises InputError if it can take no points."""
        found = self.columns
        if name is not None and self.system != MOODLE:  # A worksheet is that of one assignment.
            found = [each for each in found if tidy(name).casefold() in _names_of(each)]
        if len(found) != 1:
            choice = listed((quoted(each.heading) for each in found or self.columns), "or")
            advice = f"name the assignment with --column: {choice}." if choice else "it has no assignment."
            raise refusal(self.path.name, [advice])
        if not (_NUMBER.fullmatch(found[0].most) and _value(found[0].most)):
            problem = f"{quoted(found[0].heading)} has no maximum in points. Give it one, and export again."
            raise refusal(self.path.name, [problem])
        return found[0]

    def filled(self, column: Assignment, shares: Mapping[int, float]) -> bytes:
        """The file with marks in this column, given as a share of its maximum by the number of the row."""
        content = self.path.read_bytes()
        rows = self._rows_as_written(content)
        has_comma = "," in column.most or (self.sheet.separator == ";" and "." not in column.most)
        for number, share in shares.items():
            cells = rows[number]
            cells += [""] * (column.place + 1 - len(cells))
            if tidy(cells[column.place]).casefold() not in _EXCUSED:
                mark = f"{share * _value(column.most):.2f}"
                cells[column.place] = mark.replace(".", ",") if has_comma else mark
        text, ending = io.StringIO(), "\r\n" if b"\r\n" in content else "\n"
        csv.writer(text, delimiter=self.sheet.separator or ",", lineterminator=ending).writerows(
            rows.values()
        )
        return text.getvalue().encode("utf-8-sig" if content.startswith(codecs.BOM_UTF8) else "utf-8")

    def _rows_as_written(self, content: bytes) -> Rows:
        """Reading a table drops spaces and empty rows. A file as it was exported keeps them."""
        read = {number: ["" if c is None else str(c) for c in cells] for number, cells in self.sheet.rows}
        text = io.StringIO(content.decode("utf-8-sig", errors="replace"), newline="")
        try:
            written = dict(enumerate(csv.reader(text, delimiter=self.sheet.separator or ","), 1))
        except csv.Error:
            return read
        is_same = all(list(map(tidy, written.get(n, ()))) == list(map(tidy, row)) for n, row in read.items())
        return written if is_same else read


def read_gradebook(file: PathLike, encoding: str | None = None) -> Gradebook | None:
    """The gradebook in this file, or None if it is some other table."""
    path = Path(file).expanduser()
    for sheet in read_sheets(path, _HEADINGS, encoding=encoding):
        width = max((len(cells) for _, cells in sheet.rows), default=0)
        table = [(number, [*map(tidy, cells), *[""] * (width - len(cells))]) for number, cells in sheet.rows]
        table = [(number, cells) for number, cells in table if any(cells)]
        for place, (_, header) in enumerate(table[:MAX_ROWS_ABOVE_HEADER] if width > 2 else ()):
            for read in (_canvas, _google, _moodle):
                book = read(path, sheet, header, dict(table[place + 1 :]))
                if book:
                    keys = [entry.key for entry in book.entries]
                    if len(set(keys)) < len(keys):
                        twice = next(key for key in keys if keys.count(key) > 1)
                        raise refusal(path.name, [f"two rows have the id {quoted(twice)}. Export it again."])
                    return book
    return None


def required_gradebook(file: PathLike) -> Gradebook:
    """The gradebook in this file. Raises InputError if it is none."""
    book = read_gradebook(file)
    if not book:
        kinds = "a gradebook of Canvas or Google Classroom, nor a grading worksheet of Moodle"
        raise refusal(Path(file).name, [f"this is neither {kinds}. Export it again, and leave it as it is."])
    return book


def _canvas(path: Path, sheet: Worksheet, header: list[str], rows: Rows) -> Gradebook | None:
    places = {plain(heading): place for place, heading in enumerate(header)}
    key = places.get("id")
    if key not in (1, 2) or not ({"sisuserid", "sisloginid"} & places.keys() or _has_assignment(header)):
        return None
    if not all(cells[key].isdecimal() for cells in rows.values() if cells[key]):
        return None
    entries, previews = [], []
    for number, cells in rows.items():
        if cells[key]:
            name = in_order(", ".join(filter(None, cells[:key])))
            school_id, login = (cells[places[h]] if h in places else "" for h in ("sisuserid", "sisloginid"))
            # The preview account's name is translated, and its login is a long random one.
            if not school_id and (name == "Test Student" or re.fullmatch("[0-9a-f]{40}", login)):
                previews.append(cells[key])
            else:
                student = Student(name, real_id(school_id) or cells[key], real_email(login))
                entries.append(StudentRow(number, cells[key], student))
    notes = [cells for cells in rows.values() if not cells[key]]
    columns = []
    for place, heading in enumerate(header):
        if _ASSIGNMENT.fullmatch(heading):
            most = next((cells[place] for cells in notes if _NUMBER.fullmatch(cells[place])), "")
            columns.append(Assignment(heading, place, most))
    return Gradebook(path, CANVAS, sheet, entries, columns, previews)


def _has_assignment(header: list[str]) -> bool:
    return any(map(_ASSIGNMENT.fullmatch, header))


def _google(path: Path, sheet: Worksheet, header: list[str], rows: Rows) -> Gradebook | None:
    """Two rows, of dates and of points, stand above the students, and have neither name nor address."""
    notes = list(rows.values())[:2]
    students = dict(list(rows.items())[2:])
    if not students or any(cells[1] or cells[2] or not cells[0] for cells in notes):
        return None
    if not (any(map(_NUMBER.fullmatch, notes[1])) or plain(notes[1][0]) == "points"):
        return None
    entries = []
    for number, (last, first, email, *_) in students.items():
        if real_email(email):
            entries.append(StudentRow(number, email, Student(f"{first} {last}".strip(), "", email)))
    columns = [Assignment(heading, place, notes[1][place]) for place, heading in enumerate(header)]
    return Gradebook(path, GOOGLE, sheet, entries, columns[3:]) if entries else None


def _moodle(path: Path, sheet: Worksheet, header: list[str], rows: Rows) -> Gradebook | None:
    """Each row begins with "Participant" and a number. The grade stands before the maximum."""
    rows = {number: cells for number, cells in rows.items() if any(cells[1:])}
    if not (rows and len(header) > 5 and all(header[:6])):
        return None
    words = {cells[0].rstrip(string.digits) for cells in rows.values()}
    word = min(words)
    is_a_word = len(word) > 4 or not word.isascii()  # and not the letters that begin each of a school's ids
    if len(words) > 1 or not is_a_word or any(cells[0] == word for cells in rows.values()):
        return None
    values = [{cells[place] for cells in rows.values()} for place in range(len(header))]
    same = [place for place, seen in enumerate(values) if len(seen) == 1 and _NUMBER.fullmatch(min(seen))]
    # Times follow it. So a table with a number in its last columns is something else.
    same = [place for place in same if 2 < place < len(header) - 2]
    has_signs = same and (
        not min(values[same[-1]]).isdecimal() or "-" in set[str]().union(*values[same[-1] :])
    )
    if not has_signs and plain(header[0]) != "identifier":
        return None
    grade = same[-1] - 1 if same else len(header)
    ids = [place for place, heading in enumerate(header) if plain(heading) in _SCHOOL_IDS]
    entries = []
    for number, cells in rows.items():
        name = cells[1] if grade > 2 and plain(header[1]) != "status" else cells[0]  # It may be anonymous.
        email = next(filter(real_email, cells[1:grade]), "")
        # The participant's number is another next week, so it is not the student's id.
        student = Student(name, real_id(cells[ids[0]]) if ids else "", email)
        entries.append(StudentRow(number, cells[0].removeprefix(word), student))
    column = Assignment(header[grade], grade, min(values[grade + 1])) if same else Assignment("Grade", 0, "")
    return Gradebook(path, MOODLE, sheet, entries, [column])


def _names_of(column: Assignment) -> list[str]:
    """Its heading, and for Canvas also its title and its number alone."""
    found = _ASSIGNMENT.fullmatch(column.heading)
    return [name.casefold() for name in (column.heading, *(found.groups() if found else ()))]


def _value(number: str) -> float:
    return float(number.replace(",", "."))
