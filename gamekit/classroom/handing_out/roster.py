"""Reading a list of students: a table with a header, or a name on each line. What is not sure is refused."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from gamekit.classroom.handing_out.gradebook import read_gradebook
from gamekit.classroom.handing_out.names import AFTER_A_NAME, in_order, plain, real_email, real_id
from gamekit.classroom.handing_out.record import PARTS, Student
from gamekit.core.errors import InputError, quoted
from gamekit.core.outputs import PathLike
from gamekit.core.tables import Row, Table, read_table
from gamekit.core.tables.reading import doubt_the_letters, read_sheets
from gamekit.core.tables.rows import tidy
from gamekit.core.tables.sheets import MAX_ROWS_ABOVE_HEADER, Worksheet
from gamekit.core.tables.table import refusal
from gamekit.core.words import counted, listed

MOST_STUDENTS = 1000
MOST_LETTERS = 200
HEADINGS = {
    "name": "full name, student name, name, names, name of student, name last first, last first, "
    "last name first name, preferred name, display name, student, students, participant, pupil, learner, "
    "vollständiger name, teilnehmer, studierende, nom complet, nombre completo",
    "first": "first name, first names, given name, given names, forename, forenames, first, fname, vorname, "
    "prénom, nombre",
    "last": "last name, surname, family name, last, lname, nachname, familienname, nom, nom de famille, "
    "apellido, apellidos, primer apellido, apellido paterno",
    "second last": "second surname, segundo apellido, apellido materno",
    "id": "student id, student number, student no, id number, sis user id, matriculation number, "
    "matrikelnummer, matr nr, matrikel, user id, id, username, login, netid",
    "email": "email, email address, student email, mail, e-mail-adresse, adresse e-mail, courriel, correo",
}
"""The headings of each column that is read, the best first. Case, accents and punctuation do not count."""

Columns = Mapping[str, Sequence[str]]
"""The headings under which "name", "id" and "email" stand. A name's parts are joined in their order."""

_EMAIL = re.compile(r"<?([^\s<>(),;]+@[^\s<>(),;]+)>?")
_BULLET = re.compile(r"^([-*•]|\d{1,3}[.)]) +")
_NOTE = re.compile(r"[#`].*|.*:( .*)?|(\S+ ){9}.*|[\W_]+|(grand )?totals?|summe|points possible", re.I)
_PART_OF_A_SURNAME = re.compile("surname|lastname|apellido")
_ADVICE = "Put the heading 'name' above the names, or say where they are with --name-column."


class Roster(NamedTuple):
    """The students in a file, and a sentence that says how it was read."""

    students: list[Student]
    reading: str


def read_roster(
    roster: PathLike, named: Mapping[str, str | Sequence[str]] | None = None, *, encoding: str | None = None
) -> Roster:
    """Read a CSV, text or .xlsx file. `named` columns replace those that are known by their headings.

    Raises InputError if the file can be read in more than one way. Warns of each row that is left out.
    """
    path, chosen = Path(roster).expanduser(), {}
    for part, given in (named or {}).items():
        if part not in PARTS:
            raise InputError(f"columns are named for 'name', 'id' or 'email', not for {quoted(part)}.")
        chosen[part] = _filled([given] if isinstance(given, str) else given)
    book = None if chosen else read_gradebook(path, encoding)
    if book and 0 < len(book.entries) <= MOST_STUDENTS:
        return _roster(path, f"a gradebook of {book.system}", [entry.student for entry in book.entries])
    asked = list(chain(*chosen.values()))
    sheets = read_sheets(path, [*asked, *", ".join(HEADINGS.values()).split(", ")], encoding=encoding)
    sheets = [sheet for sheet in sheets if sheet.rows]
    if not sheets:
        raise refusal(path.name, ["this is empty; it needs a name on each line."])
    number, header = _header(sheets, asked)
    if len(header) > 1 or not set(map(_key, asked)) <= set(map(_key, header)):
        columns = _columns(path, header, chosen)
        table = read_table(path, list(dict.fromkeys(chain(*columns.values()))), encoding=encoding)
        parts = [f"{part} from {listed(map(quoted, columns[part])) or 'no column'}" for part in columns]
        how = ", ".join(parts)
    else:
        table, columns = _lines(path, sheets, number), {"name": ["name"], "id": [], "email": ["email"]}
        how = f"a name on each line below {quoted(header[0])}" if header else "a name on each line, no header"
    if len(table) > MOST_STUDENTS:
        raise refusal(path.name, [f"a roster has at most {MOST_STUDENTS:,} students, not {len(table):,}."])
    students = _students(table, columns)
    if not students:
        table.refuse("there is no student in it.")
    table.check()
    return _roster(path, how, students)


def _roster(path: Path, how: str, students: list[Student]) -> Roster:
    found = f"{counted(len(students), 'student')}, of whom the first is {students[0].described}"
    return Roster(students, f"Read {path.name}: {how}. That gives {found}.")


def _filled(cells: Sequence[object]) -> list[str]:
    return list(filter(None, map(tidy, cells)))


@lru_cache(1000)
def _key(heading: str) -> str:
    return plain(heading.replace("#", "number"))


def _known(header: Sequence[str]) -> dict[str, str]:
    """The best heading in this row for each of the columns of `HEADINGS` that it has."""
    by_key = {_key(heading): heading for heading in header}
    found: dict[str, str] = {}
    for column, headings in HEADINGS.items():
        for key in map(_key, headings.split(",")):
            if key in by_key:
                found.setdefault(column, by_key[key])
    return found


def _header(sheets: Sequence[Worksheet], asked: Sequence[str]) -> tuple[int, list[str]]:
    """The number and the cells of the first row with the most headings, or 0 and none."""
    best: tuple[int, list[str]] = 0, []
    most = 0
    for sheet in sheets:
        for number, cells in sheet.rows[: MAX_ROWS_ABOVE_HEADER + 1]:
            texts = _filled(cells)
            known = _known(texts)
            if len(texts) == 2 and known.keys() in ({"first"}, {"last"}):  # "Last, James" is a person.
                known = {}
            count = len(known) + len(set(map(_key, asked)) & set(map(_key, texts)))
            if count > most:
                best, most = (number, texts), count
    return best


def _columns(path: Path, header: Sequence[str], named: Columns) -> Columns:
    """The columns to read under this header. Raises InputError if it is not clear which hold the name."""
    known, by_key = _known(header), {_key(heading): heading for heading in header}
    columns = {part: [known[part]] if part in known else [] for part in PARTS}
    for part, headings in named.items():
        columns[part] = [by_key.get(_key(heading), heading) for heading in headings]
    if named.get("name"):
        return columns
    # Beside a first or a last name alone, "name" is the other half.
    first, last = known.get("first", known.get("name")), known.get("last", known.get("name"))
    if first and last and first != last:
        columns["name"] = [first, last, *([known["second last"]] if "second last" in known else [])]
    unread = [each for each in header if each not in chain(*columns.values())]
    has_more_names = len(columns["name"]) > 1 and any(
        _PART_OF_A_SURNAME.search(_key(each)) for each in unread
    )
    if has_more_names or (unread and not columns["name"]):
        found = listed(map(quoted, header[:20]))
        raise refusal(path.name, [f"it is not clear which of {found} hold the name. {_ADVICE}"])
    return columns


def _lines(path: Path, sheets: Sequence[Worksheet], header: int) -> Table:
    """The rows below row `header`, each of which must be one name, an address, or both."""
    if len(sheets) > 1:
        raise refusal(path.name, ["several sheets are filled. Hide or delete those that are not the roster."])
    # In a text file, or under one heading, a comma is that of "Lovelace, Ada". Elsewhere it divides columns.
    may_be_cut = sheets[0].separator == "," and (header or path.suffix.lower() == ".txt")
    rows, names = [], []
    for number, cells in sheets[0].rows:
        if number <= header or not _filled(cells):
            continue
        line = _BULLET.sub("", ", ".join(_filled(cells)))[: 5 * MOST_LETTERS]
        name, emails = _EMAIL.sub("", line).strip(" ,()"), _EMAIL.findall(line)
        rows.append(Row(number, {"name": name, "email": "".join(emails[:1])}))
        if _NOTE.fullmatch(name):
            continue
        names.append(rows[-1])
        parts = [part for part in _filled(re.split("[,;\t|]", name)) if not AFTER_A_NAME.fullmatch(part)]
        is_cut = len([cell for cell in _filled(cells) if not _EMAIL.fullmatch(cell)]) > 1
        has_number = len(parts) > 1 and re.search(r"\d", name)
        if len(emails) > 1 or len(parts) > 2 or has_number or (is_cut and not may_be_cut):
            problem = f"row {number}, {quoted(line)}, is more than a name, and no heading says what it holds."
            raise refusal(path.name, [f"{problem} {_ADVICE}"])
    table = Table(path.name, rows)
    if header > sheets[0].rows[0][0]:
        table.doubt(f"row {header} was taken for the header, and what is above it left out.")
    if not header and len(names) > 1 and _looks(names[0]) not in map(_looks, names[1:]):
        names[0].refuse("name", f"this looks unlike the names below it, and may be a heading. {_ADVICE}")
    if sheets[0].encoding_is_a_guess:
        doubt_the_letters(table, ["name"])
    return table


def _looks(row: Row) -> tuple[bool, ...]:
    """What tells most headings from names: one word, a last word in lower case, and no address."""
    words = row.shown("name").split()
    return len(words) > 1, "".join(words[-1:]).islower(), bool(row.shown("email"))


def _students(table: Table, columns: Columns) -> list[Student]:
    """A student for each row that is no note and no double."""
    students: dict[Row, Student] = {}
    has_full_rows = False
    may_be_whole = len(columns["name"]) == 2 and "name" in _known(columns["name"])
    for row in table:
        texts = list(dict.fromkeys(_filled(row.texts())))
        name = _name([row.text(heading, MOST_LETTERS) for heading in columns["name"]], may_be_whole)
        if _NOTE.fullmatch(name) or (len(texts) == 1 and _NOTE.fullmatch(texts[0])):
            row.problems.clear()
            table.doubt(f"row {row.number}, {quoted(', '.join(texts))}, was taken for a note and left out.")
            continue
        id = _id(" ".join(row.text(heading, MOST_LETTERS) for heading in columns["id"]))
        email = real_email("".join(row.text(heading, MOST_LETTERS) for heading in columns["email"]))
        students[row] = Student(name or email or id, id, email)
        if row.after_gap and has_full_rows and len(texts) == 1:
            table.refuse(f"row {row.number}, {quoted(texts[0])}, may be a note. Delete it, or close the gap.")
        elif name.isdecimal() or not students[row].name:
            table.refuse(f"row {row.number}, {quoted(', '.join(texts))}, has no name. {_ADVICE}")
        has_full_rows = has_full_rows or len(texts) > 1
    _forget_shared_addresses(table, list(students.values()))
    return _once_each(table, students)


def _name(cells: Sequence[str], may_be_whole: bool) -> str:
    """The parts of a name as one. "Lovelace, Ada" becomes "Ada Lovelace"."""
    if may_be_whole:  # The column "name" beside a first or a last name may hold both after all.
        one, other = (set(cell.replace(",", " ").split()) for cell in cells)
        if one < other or other < one:
            cells = [max(cells, key=len)]
    if len(cells) != 1:
        return " ".join(_filled(cells))
    return in_order(cells[0])


def _id(cell: str) -> str:
    """An id without what a spreadsheet adds to a number. One that it has rounded tells nobody apart."""
    id = real_id(unicodedata.normalize("NFKC", cell))
    if re.fullmatch(r"\d([.,]\d+)?E\+\d+", id, re.IGNORECASE):
        return ""
    number = re.fullmatch(r"(\d+|\d{1,3}(?:[ ,.']\d{3})+)(?:[.,]00?)?", id)
    return re.sub(r"\D", "", number[1]) if number else id


def _forget_shared_addresses(table: Table, students: Sequence[Student]) -> None:
    """An address that stands beside several names, as a placeholder or a parent's does, is nobody's."""
    owners: dict[str, list[Student]] = {}
    for student in students:
        owners.setdefault(student.email.casefold(), []).append(student)
    for email, group in owners.items():
        if email and len({(student.name.casefold(), student.id) for student in group}) > 1:
            table.doubt(f"several students have the address {quoted(email)}, so it was left out.")
            for student in group:
                student.email = ""


def _once_each(table: Table, students: Mapping[Row, Student]) -> list[Student]:
    """A row that repeats another counts once, unless it has only a name, which two people may share."""
    kept: list[Student] = []
    first_rows: dict[tuple[str, str], Row] = {}
    for row, student in students.items():
        by = "id" if student.id else "email" if student.email else "name"
        first = first_rows.setdefault((by, getattr(student, by).casefold()), row)
        both = f"rows {first.number} and {row.number}"
        if first is row or not row.ok:
            kept.append(student)
        elif by == "name":
            table.doubt(f"{both} both say {quoted(student.name)}. They were taken for two students.")
            kept.append(student)
        elif student.name.casefold() == students[first].name.casefold():
            table.doubt(f"{both} are the same student, {quoted(student.name)}, who gets one folder.")
        else:
            table.refuse(f"{both} give two names the same id, {quoted(student.id)}. Correct or empty it.")
    return kept
