"""A list of students as people save it: a table with or without a header, or a name on each line."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate
from os import PathLike
from pathlib import Path

from gamekit.classroom.handing_out.names import plain
from gamekit.classroom.handing_out.record import Student
from gamekit.core.errors import quoted
from gamekit.core.tables import Row, Table, read_table
from gamekit.core.tables.reading import doubt_the_letters, read_sheets
from gamekit.core.tables.rows import tidy
from gamekit.core.tables.sheets import MAX_ROWS_ABOVE_HEADER, Sheet
from gamekit.core.tables.table import refusal

MOST_STUDENTS = 1000
MOST_LETTERS = 200
HEADINGS = {
    "name": "full name, student name, name, names, student, students, display name, participant, pupil, "
    "learner, name of student, last first, last name first name, vollständiger name, teilnehmer, studierende",
    "first": "first name, first names, given name, given names, forename, forenames, first, fname, vorname, "
    "prénom, nombre",
    "last": "last name, surname, family name, last, lname, nachname, familienname, nom, nom de famille, "
    "apellido, apellidos",
    "id": "student id, student number, student no, id number, sis user id, matriculation number, "
    "matrikelnummer, matr nr, matrikel, user id, id, username, login, netid",
    "email": "email, email address, student email, mail, e-mail-adresse, courriel, correo",
}
"""The headings of each column that is read, the best first. Case, accents and punctuation do not count."""

_EMAIL = re.compile(r"[^\s<>(),;]+@[^\s<>(),;]+")
_BULLET = re.compile(r"^([-*•]|\d{1,3}[.)]) +")
_NO_NAME = re.compile(r"[#`].*|.*:( .*)?|(\S+ ){9}.*|[\W_]+|(grand )?totals?|summe|points possible", re.I)
_NOTHING = {"n/a", "nan", "null", "-"}
_AFTER_A_NAME = re.compile(r"[js]r\.?|ii|iii|iv", re.IGNORECASE)
_ADD_A_HEADER = "Put a header above the names, with the column 'name', or 'first name' and 'last name'."


def read_roster(roster: str | PathLike[str], *, encoding: str | None = None) -> list[Student]:
    """The students in a CSV, text or .xlsx file. Raises InputError, or warns of what may be misread."""
    path = Path(roster).expanduser()
    sheets = [
        sheet
        for sheet in read_sheets(path, ",".join(HEADINGS.values()).split(","), encoding=encoding)
        if sheet.rows
    ]
    if not sheets:
        raise refusal(path.name, ["this is empty; it needs a name on each line."])
    sheet, number, found = _header(sheets)
    if found and len(_filled(dict(sheet.rows)[number])) > 1:
        table, columns = read_table(path, list(found.values()), encoding=encoding), found
        if not columns.keys() & {"name", "first", "last"}:
            table.doubt(f"no column of names was found, so ids or addresses stand in. {_ADD_A_HEADER}")
    else:
        table, columns = _without_columns(path, sheets, number), {c: c for c in ("name", "id", "email")}
    if len(found) == 1 and number > sheet.rows[0][0]:
        table.doubt(f"row {number} was taken for the header, and what is above it left out.")
    if len(table) > MOST_STUDENTS:
        raise refusal(path.name, [f"a roster has at most {MOST_STUDENTS:,} students, not {len(table):,}."])
    students = _once_each(table, {row: _student(row, columns) for row in _without_notes(table)})
    if not students:
        table.refuse("there is no student in it.")
    table.check()
    return students


def _filled(cells: Sequence[object]) -> list[str]:
    return list(filter(None, map(tidy, cells)))


def _header(sheets: list[Sheet]) -> tuple[Sheet, int, dict[str, str]]:
    """The sheet and the row with the most known headings, or row 0; and the heading of each column."""
    wanted = {column: list(map(plain, words.split(","))) for column, words in HEADINGS.items()}
    best: tuple[Sheet, int, dict[str, str]] = sheets[0], 0, {}
    for sheet in sheets:
        for number, cells in sheet.rows[: MAX_ROWS_ABOVE_HEADER + 1]:
            found = {plain(text): text for text in _filled(cells)}
            known = {column: [found[w] for w in words if w in found] for column, words in wanted.items()}
            columns = {column: headings[0] for column, headings in known.items() if headings}
            is_a_person = len(found) == 2 and columns.keys() in ({"first"}, {"last"})  # as "Last, James" is
            if len(columns) > len(best[2]) and not is_a_person:
                best = sheet, number, columns
    return best


def _without_columns(path: Path, sheets: list[Sheet], header: int) -> Table:
    """The rows below row `header`. What a cell holds is told by its looks."""
    if len({sheet.title for sheet in sheets}) > 1:
        raise refusal(path.name, ["several sheets are filled. Hide or delete those that are not the roster."])
    # A comma may stand within a name, so any other separator that splits most rows comes first.
    others = [each for each in sheets if each.separator != "," and 2 * _split_rows(each) > len(each.rows)]
    sheet = max(others or sheets, key=_split_rows)
    numbers = {header, *(number for number, _ in sheet.rows)}
    rows = [
        _sorted_out(number, _filled(cells), after_gap=number - 1 not in numbers)
        for number, cells in sheet.rows
        if number > header and _filled(cells)
    ]
    table = Table(path.name, rows)
    has_more = [bool(row.shown("id") or row.shown("email")) for row in rows]
    in_parts = [row for row in rows if "," in row.shown("name")]
    if (
        len(rows) > 2
        and rows[0] in in_parts
        and not has_more[0]
        and all(has_more[1:])
        and not rows[1].after_gap
    ):
        raise refusal(
            path.name, [f"row {rows[0].number} looks like a header, but no heading is known. {_ADD_A_HEADER}"]
        )
    if in_parts and not header and path.suffix.lower() != ".txt":
        row, name = in_parts[0].number, _turned_round(in_parts[0].shown("name"))
        table.doubt(f"there is no header, so row {row} was read as {quoted(name)}. {_ADD_A_HEADER}")
    if sheet.encoding_is_a_guess:
        doubt_the_letters(table, ["name"])
    return table


def _split_rows(sheet: Sheet) -> int:
    return sum(len(cells) > 1 for _, cells in sheet.rows)


def _sorted_out(number: int, cells: list[str], after_gap: bool) -> Row:
    """A name in two cells is taken as "Last, First"."""
    emails = [email for cell in cells for email in _EMAIL.findall(cell[: 5 * MOST_LETTERS])]
    for email in emails:
        cells = [cell.replace(email, "").strip(" <>()") if email in cell else cell for cell in cells]
    cells = [_BULLET.sub("", cell) for cell in cells if cell and cell.casefold() not in _NOTHING]
    ids = [cell for cell in cells if re.fullmatch(r"[\d ]+|(?=.*\d)\S+", cell)]
    words = [cell for cell in cells if cell not in ids]
    values = {"name": ", ".join(words), "id": max(ids, key=len, default=""), "email": "".join(emails[:1])}
    row = Row(number, values, after_gap=after_gap)
    if _NO_NAME.fullmatch(values["name"]):
        return row
    if len(emails) > 1 or len([word for word in words if not _AFTER_A_NAME.fullmatch(word)]) > 2:
        row.refuse("name", f"this is more than one name. Give each student a line. {_ADD_A_HEADER}")
    return row


def _without_notes(table: Table) -> Iterator[Row]:
    """The rows but for titles, totals, comments and the like, each of which is named in the warning."""
    texts = {row: list(dict.fromkeys(_filled(row.texts()))) for row in table}
    block = dict(zip(table, accumulate(int(row.after_gap) for row in table), strict=True))
    full = [block[row] for row in table if len(texts[row]) > 1]
    # Where most rows fill several columns, lone texts that a gap sets apart are no students.
    blocks = set(full if 2 * len(full) >= len(table) else block.values())
    for row in table:
        if texts[row] and block[row] in blocks and not _NO_NAME.fullmatch(texts[row][0]):
            yield row
        else:
            row.problems.clear()
            row.doubts[:] = [
                f"row {row.number}, {quoted(', '.join(texts[row]))}, was taken for a note and left out."
            ]


def _student(row: Row, columns: dict[str, str]) -> Student:
    cells = dict.fromkeys(HEADINGS, "") | {
        c: row.text(heading, MOST_LETTERS) for c, heading in columns.items()
    }
    first, last, whole = cells["first"], cells["last"], _turned_round(cells["name"])
    # Beside a first or a last name alone, "name" is the other half, unless it holds that one too.
    if first and last:
        name = f"{first} {last}"
    elif {*(first or last).split()} <= {*whole.split()}:
        name = whole
    else:
        name = f"{first or whole} {last or whole}".strip()
    id, email = ("" if cells[c].casefold() in _NOTHING else cells[c] for c in ("id", "email"))
    return Student(name or email or _as_typed(id), _as_typed(id), email)


def _as_typed(id: str) -> str:
    """An id without what a spreadsheet adds to a number. One that it has rounded tells nobody apart."""
    id = unicodedata.normalize("NFKC", id)
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", id, re.IGNORECASE):
        return ""
    number = re.fullmatch(r"(\d+|\d{1,3}(?:[ ,.']\d{3})+)(?:[.,]00?)?", id)
    return re.sub(r"\D", "", number[1]) if number else id


def _turned_round(name: str) -> str:
    """Makes "Ada Lovelace" of "Lovelace, Ada"."""
    parts = _filled(name.split(","))
    after = [part for part in parts[1:] if _AFTER_A_NAME.fullmatch(part)]
    return " ".join([*(part for part in parts[1:] if part not in after), *parts[:1], *after])


def _once_each(table: Table, students: dict[Row, Student]) -> list[Student]:
    """A row that repeats another counts once, unless it has only a name, which two people may share."""
    kept: list[Student] = []
    seen: dict[tuple[str, str], tuple[int, str]] = {}
    for row, student in students.items():
        name = student.name.casefold()
        by = "id" if student.id else "email" if student.email else "name"
        number, first_name = seen.setdefault((by, getattr(student, by).casefold()), (row.number, name))
        both = f"rows {number} and {row.number}"
        if number == row.number or not row.ok:
            kept.append(student)
        elif by == "name":
            table.doubt(f"{both} both say {quoted(student.name)}. They were taken for two students.")
            kept.append(student)
        elif name == first_name:
            table.doubt(f"{both} are the same student, {quoted(student.name)}, who gets one folder.")
        else:
            table.refuse(f"{both} give two names the same {by}, {quoted(getattr(student, by))}.")
    return kept
