"""A list of students as people save it: a table with or without a header, or a name on each line."""

import re
from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path

from gamekit.core.errors import quoted
from gamekit.core.tables import Row, Table, read_table
from gamekit.core.tables.reading import MAX_ROWS_ABOVE_HEADER, doubt_the_letters, read_sheets
from gamekit.core.tables.rows import tidy
from gamekit.core.tables.sheets import Sheet, split_anew
from gamekit.core.tables.table import refusal
from gamekit.course.classroom.handing_out.names import plain
from gamekit.course.classroom.handing_out.record import Student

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
_NO_NAME = re.compile(
    r"#.*|.*:( .*)?|(\S+ ){7}.*|[\W_]+|(grand )?totals?|summe|points possible", re.IGNORECASE
)
_AFTER_A_NAME = re.compile(r"[js]r\.?|ii|iii|iv", re.IGNORECASE)
_ADD_A_HEADER = "Put a header above the names, with the column 'name', or 'first name' and 'last name'."


def read_roster(roster: str | PathLike[str], *, encoding: str | None = None) -> list[Student]:
    """The students in a CSV, text or .xlsx file. Raises InputError, or warns of what may be misread."""
    path = Path(roster).expanduser()
    sheets = [sheet for sheet in read_sheets(path, encoding=encoding) if sheet.rows]
    if not sheets:
        raise refusal(path.name, ["this is empty; it needs a name on each line."])
    sheet, number, columns = _header(sheets)
    if columns and len(_filled(dict(sheet.rows)[number])) > 1:
        table = read_table(path, list(columns.values()), encoding=encoding)
        if not columns.keys() & {"name", "first", "last"}:
            table.doubt(f"no column of names was found, so ids or addresses stand in. {_ADD_A_HEADER}")
    else:
        table, columns = _without_columns(path, sheets, number), {c: c for c in ("name", "id", "email")}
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
    for sheet in (*sheets, *(anew for each in sheets if not each.separator for anew in split_anew(each))):
        for number, cells in sheet.rows[: MAX_ROWS_ABOVE_HEADER + 1]:
            found = {plain(text): text for text in _filled(cells)}
            known = {column: [found[w] for w in words if w in found] for column, words in wanted.items()}
            columns = {column: headings[0] for column, headings in known.items() if headings}
            if len(columns) > len(best[2]):
                best = sheet, number, columns
    return best


def _without_columns(path: Path, sheets: list[Sheet], header: int) -> Table:
    """The rows below row `header`. What a cell holds is told by its looks."""
    if len({sheet.title for sheet in sheets}) > 1:
        raise refusal(path.name, [f"several sheets are filled, and none has a header. {_ADD_A_HEADER}"])
    # A comma may stand within a name, and the other separators do not.
    sheet = max(
        sheets,
        key=lambda each: (
            2 * _split_rows(each) > len(each.rows),
            each.separator != ",",
        ),
    )
    if 2 * _split_rows(sheet) <= len(sheet.rows):
        sheet = max(sheets, key=_split_rows)
    if sheet.fault:
        raise refusal(path.name, [sheet.fault])
    numbers = {header, *(number for number, _ in sheet.rows)}
    rows = [
        _sorted_out(number, _filled(cells), sheet.separator == ",", after_gap=number - 1 not in numbers)
        for number, cells in sheet.rows
        if number > header and _filled(cells)
    ]
    table = Table(path.name, rows)
    has_more = [bool(row.shown("id") or row.shown("email")) for row in rows]
    if (
        not header
        and len(rows) > 2
        and not has_more[0]
        and all(has_more[1:])
        and "," in rows[0].shown("name")
    ):
        table.refuse(f"row {rows[0].number} looks like a header, but no heading is known. {_ADD_A_HEADER}")
    if sheet.encoding_is_a_guess:
        doubt_the_letters(table, ["name"])
    return table


def _split_rows(sheet: Sheet) -> int:
    return sum(len(cells) > 1 for _, cells in sheet.rows)


def _sorted_out(number: int, cells: list[str], at_commas: bool, after_gap: bool) -> Row:
    emails = [email for cell in cells for email in _EMAIL.findall(cell[: 5 * MOST_LETTERS])]
    for email in emails:
        cells = [cell.replace(email, "").strip(" <>()") if email in cell else cell for cell in cells]
    ids = [cell for cell in cells if " " not in cell and any(map(str.isdigit, cell))]
    words = [_BULLET.sub("", cell) for cell in cells if cell and cell not in ids]
    values = {"name": (", " if at_commas else " ").join(words), "id": max(ids, key=len, default="")}
    row = Row(number, values | {"email": "".join(emails[:1])}, after_gap=after_gap)
    if _NO_NAME.fullmatch(values["name"]):
        return row
    if len(emails) > 1 or len([word for word in words if not _AFTER_A_NAME.fullmatch(word)]) > 2:
        row.refuse(
            "name", f"this is more than one name. Give each student a line, or a header. {_ADD_A_HEADER}"
        )
    return row


def _without_notes(table: Table) -> Iterator[Row]:
    """The rows but for totals, comments and the like, each of which is named in the warning."""
    complete = 2 * sum(len(set(_filled(row.texts()))) > 1 for row in table) > len(table)
    apart = False
    for row in table:
        texts = list(dict.fromkeys(_filled(row.texts())))
        apart = len(texts) == 1 and (apart or row.after_gap)
        if not texts or (apart and complete) or _NO_NAME.fullmatch(texts[0]):
            row.problems.clear()
            row.doubts[:] = [f"row {row.number}, {quoted(', '.join(texts))}, is no student and was left out."]
        else:
            yield row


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
    return Student(name or cells["email"] or cells["id"], cells["id"], cells["email"])


def _turned_round(name: str) -> str:
    """ "Lovelace, Ada" as "Ada Lovelace"."""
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
