"""Finding the header and its rows, wherever and however a spreadsheet saved them."""

import difflib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from gamekit.core.errors import InputError, quoted
from gamekit.core.tables.rows import Ignored, Row, spelling, tidy
from gamekit.core.tables.sheets import (
    MAX_ROWS_ABOVE_HEADER,
    SAVE_AS,
    Source,
    Worksheet,
    content_of,
    name_of,
    text_sheet,
    with_columns_split,
)
from gamekit.core.tables.table import Table, refusal
from gamekit.core.words import listed

_MISREAD_MARK = "\ufeff".encode().decode("cp1252")


def read_table(
    source: Source,
    columns: Sequence[str],
    optional: Sequence[str] = (),
    *,
    may_be_empty: bool = False,
    encoding: str | None = None,
) -> Table:
    """The rows of a CSV file or a workbook. Other columns are ignored; absent optional ones are empty.

    `encoding` names that of a text file, such as "cp1250"; UTF-8 and UTF-16 need none.
    Raises InputError when there is no such table. Problems in single cells wait for `Table.check`.
    """
    name = name_of(source)
    try:
        header = _best_header(_sheets(content_of(source), columns, encoding), columns, optional)
        table = Table(name, _rows_under(header, (*columns, *optional)))
        if not table.rows and not may_be_empty:
            raise InputError(f"there are no rows under the header in row {header.number}.")
    except InputError as error:
        raise refusal(name, error.problems) from error.__cause__
    if header.sheet.encoding_is_a_guess:
        doubt_the_letters(table, (*columns, *optional))
    return table


def read_sheets(source: Source, headings: Sequence[str], *, encoding: str | None = None) -> list[Worksheet]:
    """A workbook's sheets or a text's one, for a table whose header has only some of these headings."""
    try:
        return _sheets(content_of(source), headings, encoding)
    except InputError as error:
        raise refusal(name_of(source), error.problems) from error.__cause__


def doubt_the_letters(table: Table, columns: Sequence[str]) -> None:
    """Note the cells that would read otherwise if the encoding was guessed wrongly."""
    texts = ((row.number, row.shown(column)) for row in table for column in columns)
    unsure = [f"{quoted(text)} in row {number}" for number, text in texts if not text.isascii()]
    if unsure:
        more = [f"{len(unsure) - 10} more"] if len(unsure) > 10 else []
        table.doubt(
            f"this is not UTF-8, so it was read as Windows-1252, which gives {listed(unsure[:10] + more)}. "
            'If any of that is wrong, save it as CSV UTF-8, or in Python pass encoding="cp1250" or the like.'
        )


@dataclass(frozen=True)
class _Header:
    """A row that may be the header."""

    sheet: Worksheet
    number: int
    headings: tuple[str, ...]

    def places(self, column: str) -> list[int]:
        wanted = spelling(column)
        return [place for place, heading in enumerate(self.headings) if spelling(heading) == wanted]

    def count(self, columns: Sequence[str]) -> int:
        return len(set(map(spelling, columns)).intersection(map(spelling, self.headings)))


def _sheets(content: str | bytes, headings: Sequence[str], encoding: str | None) -> list[Worksheet]:
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        from gamekit.core.tables.workbook import workbook_sheets

        return [with_columns_split(sheet, headings) for sheet in workbook_sheets(content)]
    if isinstance(content, bytes) and content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"this is an old .xls workbook, or one with a password. {SAVE_AS}")
    return [with_columns_split(text_sheet(content, headings, encoding), headings)]


def _best_header(sheets: Sequence[Worksheet], columns: Sequence[str], optional: Sequence[str]) -> _Header:
    def likeliest(sheet: Worksheet) -> _Header:
        top = sheet.rows[: MAX_ROWS_ABOVE_HEADER + 1]
        candidates = (_Header(sheet, number, tuple(map(tidy, cells))) for number, cells in top)
        return max(candidates, key=lambda header: header.count(columns))

    headers = [likeliest(sheet) for sheet in sheets if sheet.rows]
    best = max(headers, key=lambda header: header.count(columns), default=None)
    if best is None:
        raise InputError(f"this is empty; it needs a header row with the columns {', '.join(columns)}.")
    problems = list(_header_problems(best, columns, optional))
    if not best.count(columns):
        problems = [f"there is no header row with the columns {', '.join(columns)}."]
    if best.count(columns) < len(columns) / 2 and len(best.sheet.rows) > MAX_ROWS_ABOVE_HEADER + 1:
        problems[-1] += f" At most {MAX_ROWS_ABOVE_HEADER} rows with text may stand above the header."
    if problems:
        raise InputError(*problems)
    for other in headers:
        elsewhere = other.sheet.title != best.sheet.title and other.sheet.rows != best.sheet.rows
        if elsewhere and other.count(columns) == len(columns):
            raise InputError(
                f"the sheets {best.sheet.title!r} and {other.sheet.title!r} both hold such a table. "
                "Hide or delete the one that is not meant."
            )
    return best


def _header_problems(header: _Header, columns: Sequence[str], optional: Sequence[str]) -> Iterator[str]:
    if any(heading.startswith(_MISREAD_MARK) for heading in header.headings):
        yield (
            f"row {header.number}, the header, starts with {_MISREAD_MARK!r}: a UTF-8 file was opened in "
            "another encoding, which garbles accents. Open the original again and choose UTF-8."
        )
        return
    known = {spelling(column) for column in (*columns, *optional)}
    others = {spelling(heading): heading for heading in header.headings if spelling(heading) not in known}
    for column in (*columns, *optional):
        places = header.places(column)
        if len(places) > 1:
            yield f"row {header.number}, the header, has the column {column!r} {len(places)} times."
        elif not places:
            # A misspelt optional column would otherwise be dropped without a word.
            near = difflib.get_close_matches(spelling(column), others, n=1, cutoff=0.8)
            hint = f" Is {quoted(others[near[0]])} meant to be it?" if near else ""
            if near or column in columns:
                yield f"row {header.number}, the header, has no column {column!r}.{hint}"


def _rows_under(header: _Header, columns: Sequence[str]) -> Iterator[Row]:
    places = {column: place for column in columns for place in header.places(column)}
    last, above = max(places.values()), header.number
    for number, cells in header.sheet.rows:
        values = {column: cells[place] for column, place in places.items() if place < len(cells)}
        if number <= header.number or not any(map(tidy, values.values())):
            continue
        if all(spelling(tidy(values.get(column))) == spelling(column) for column in places):
            continue  # The header again, where two tables were pasted together.
        ignored = _ignored(header, cells, places)
        row = Row(number, dict.fromkeys(columns) | values, ignored, after_gap=number > above + 1)
        above = number
        # A workbook shows where each cell is. In text, the columns can slip.
        if header.sheet.separator:
            row.problems += _slips(header, number, [str(cell) for cell in cells], last)
        yield row


def _slips(header: _Header, number: int, cells: Sequence[str], last_wanted: int) -> Iterator[str]:
    """A sentence for each sign that the cells of a line of text do not stand under their headings."""
    separator, width = header.sheet.separator, len(header.headings)
    named = max(place for place, heading in enumerate(header.headings) if heading) + 1
    surplus = [text for text in map(tidy, cells[width:]) if text]
    # An open quotation mark swallows the lines below, so that one cell holds whole rows.
    later_lines = [line for cell in cells for line in cell.splitlines()[1:]]
    if any(line.count(separator) >= max(1, last_wanted) for line in later_lines):
        raise InputError(f"row {number} has a quotation mark that opens a cell and is not closed at its end.")
    if surplus:
        yield (
            f"row {number}, after the last column, value {quoted(surplus[0])}: this row has more "
            f"cells than the header. Put quotation marks round a cell that holds {separator!r}."
        )
    # Only a column of notes at the end may be left out.
    elif len(cells) < named and not any(map(tidy, cells[last_wanted : last_wanted + 1])):
        yield (
            f"row {number} has {len(cells)} of the header's {named} cells, so it is not clear which are "
            f"missing. Keep the {separator!r} of each empty cell."
        )


def _ignored(header: _Header, cells: Sequence[object], places: Mapping[str, int]) -> list[Ignored]:
    """For each column, the unbroken run of filled cells on its right that nobody asked for."""
    found = []
    for column, start in places.items():
        for place in range(start + 1, len(cells)):
            text = tidy(cells[place])
            if place in places.values() or not text:
                break
            found.append(Ignored(column, "".join(header.headings[place : place + 1]), text))
    return found
