"""From a file to grids of cells, before anything is known about what the cells mean."""

import csv
import io
import itertools
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import IO, Any

from gamekit.core.errors import InputError, quoted
from gamekit.core.tables.rows import spelling

Source = str | bytes | os.PathLike[str] | Traversable | IO[Any]
"""A path, a file's bytes, an open file, or a string with a line break, which is the table itself."""

MAX_BYTES = 5_000_000
MAX_ROWS = 10_000
MAX_ROWS_ABOVE_HEADER = 100
MAX_HEADER_LENGTH = 5_000

SEPARATORS = ",;\t|"
SAVE_AS = "Save it as .xlsx or as CSV."

NumberedRow = tuple[int, Sequence[object]]


@dataclass(frozen=True)
class Worksheet:
    """The rows that hold anything, each with the number that a spreadsheet shows beside it."""

    rows: Sequence[NumberedRow]
    title: str = ""
    separator: str = ""
    """What the text was split at. Empty for a sheet of a workbook."""
    encoding_is_a_guess: bool = False
    """Nothing in a file tells Windows-1252 from the other encodings with a byte per letter."""


def name_of(source: Source) -> str:
    """The file's name for messages, or nothing when the source is no file."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    return Path(name).name if isinstance(name, str | os.PathLike) and not _is_table_text(name) else ""


def content_of(source: Source) -> str | bytes:
    """What a source holds. Raises InputError past `MAX_BYTES`."""
    content: str | bytes
    if isinstance(source, bytes | bytearray | memoryview):
        content = bytes(source)
    elif isinstance(source, str) and _is_table_text(source):
        content = source
    elif isinstance(source, str | os.PathLike | Traversable):
        file = Path(source).expanduser() if isinstance(source, str | os.PathLike) else source
        with file.open("rb") as stream:
            content = stream.read(MAX_BYTES + 1)
    elif hasattr(source, "read"):
        content = source.read(MAX_BYTES + 1)
    else:
        raise InputError(f"a table is a path, an open file or its content, not {quoted(source)}.")
    if len(content) > MAX_BYTES:
        raise InputError(f"a table has at most {MAX_BYTES:,} bytes; this one is larger.")
    return content


def text_sheet(content: str | bytes, headings: Iterable[str], encoding: str | None) -> Worksheet:
    """A CSV file's rows. It is split at the separator that stands between the headings."""
    text, found = (
        _decoded(content, encoding) if content and isinstance(content, bytes) else (str(content or ""), "")
    )
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text:
        raise InputError(f"this is neither text nor a workbook. {SAVE_AS}")
    # Spreadsheets hide this line, so it has no row number.
    declared = re.match(r'"?sep=([^"\r\n])"?[,;\t ]*(\r\n?|\n)', text, re.IGNORECASE)
    if declared:
        text = text[declared.end() :]
    separator = declared[1] if declared else _separator(text.splitlines(), headings)
    return replace(_split(text, separator), encoding_is_a_guess=found == "windows-1252")


def with_columns_split(sheet: Worksheet, headings: Iterable[str]) -> Worksheet:
    """The sheet itself, or if all its headings stand in one cell, the CSV that it was made of.

    A spreadsheet that expects semicolons leaves commas alone and cuts a line at each semicolon in its
    text, and the other way round.
    """
    wanted = set(map(spelling, headings))
    cells = [str(cell) for _, row in sheet.rows[: MAX_ROWS_ABOVE_HEADER + 1] for cell in row]
    if wanted.intersection(map(spelling, cells)) or all(_headings_in(cell, wanted) < 2 for cell in cells):
        return sheet
    separator = _separator(cells, wanted)
    cut_at = ";" if separator == "," else ","
    lines = [cut_at.join(str(cell) for cell in row if cell is not None) for _, row in sheet.rows]
    closed_but_never_opened = re.compile(f'[^"{separator}]+"{re.escape(separator)}"')
    if any(map(closed_but_never_opened.match, lines)):
        raise InputError(
            "the columns were never split, and the spreadsheet has lost some of their quotation marks. "
            f"Open the original CSV file again, and choose {separator!r} as the separator."
        )
    anew = _split("\n".join(" ".join(line.rstrip(cut_at).splitlines()) for line in lines), separator)
    rows = [(sheet.rows[number - 1][0], row) for number, row in anew.rows]
    return replace(sheet, rows=rows, separator=separator)


def filled_rows(rows: Iterable[NumberedRow]) -> Iterator[NumberedRow]:
    """The rows that hold anything. Raises InputError past `MAX_ROWS`."""
    filled = (row for row in rows if any(cell is not None and cell != "" for cell in row[1]))
    yield from itertools.islice(filled, MAX_ROWS)
    if next(filled, None):
        raise InputError(f"a table has at most {MAX_ROWS:,} rows; this one has more.")


def _is_table_text(source: object) -> bool:
    return isinstance(source, str) and ("\n" in source or "\r" in source)


def _decoded(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the encoding that was found if none was given."""
    if encoding:
        try:
            return content.decode(encoding), ""
        except (LookupError, UnicodeError) as error:
            raise InputError(f"this cannot be read with encoding={quoted(encoding)}: {error}.") from error
    from bs4 import UnicodeDammit  # not before it is needed, since a browser has to fetch it

    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    found = decoded.original_encoding or "utf-8"
    if decoded.contains_replacement_characters or not found.startswith(("utf", "windows-1252")):
        raise InputError("this is not text in UTF-8, UTF-16 or Windows-1252. Save it as .xlsx or CSV UTF-8.")
    return decoded.unicode_markup or "", found


def _separator(lines: Sequence[str], headings: Iterable[str]) -> str:
    """The separator of the header, which is the first line with the most headings."""
    wanted = set(map(spelling, headings))
    filled = itertools.islice(filter(str.strip, lines), MAX_ROWS)
    header = max(filled, key=lambda line: _headings_in(line, wanted), default="")
    return max(SEPARATORS, key=re.sub('"[^"]*"', "", header).count)


def _headings_in(line: str, wanted: set[str]) -> int:
    return len(wanted.intersection(map(spelling, re.split(f'[{SEPARATORS}"]', line[:MAX_HEADER_LENGTH]))))


def _split(text: str, separator: str) -> Worksheet:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=separator != " ")
    try:
        rows = list(filled_rows(enumerate(reader, 1)))
    except csv.Error:
        raise InputError(
            f"the cell that reaches line {reader.line_num} has more than {csv.field_size_limit():,} "
            "characters. Is a quotation mark not closed?"
        ) from None
    return Worksheet(rows, separator=separator)
