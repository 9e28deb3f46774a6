"""From a file to grids of cells, before anything is known about what the cells mean."""

import csv
import io
import itertools
import math
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import IO, Any

import charset_normalizer

from gamekit.core.errors import InputError, quoted

Source = str | bytes | os.PathLike[str] | Traversable | IO[Any]
"""A path, a file's bytes, an open file, or a string with a line break, which is the table itself."""

MAX_BYTES = 5_000_000
MAX_ROWS = 10_000

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
"""With more to choose from, French and Spanish names are taken for another language."""
SEPARATORS = ",;\t|"
SAVE_AS = "Save it as .xlsx or as CSV."
_NEVER_SPLIT = (
    "the columns were never split, so each row is one cell, and its quotation marks were lost. "
    "Import the CSV file again and choose its separator, or work on an .xlsx export."
)

NumberedRow = tuple[int, Sequence[object]]


@dataclass(frozen=True)
class Sheet:
    """The rows that hold anything, each with the number that a spreadsheet shows beside it."""

    rows: Sequence[NumberedRow]
    title: str = ""
    separator: str = ""
    """What the text was split at. Empty for a sheet of a workbook."""
    fault: str = ""
    """Why the rows end early. It matters only if this sheet proves to be the table."""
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


def text_sheets(content: str | bytes, encoding: str | None) -> list[Sheet]:
    """The text split at each separator that it might use. The header tells which one is right."""
    text, found = (content, "") if isinstance(content, str) else _decoded(content, encoding)
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text:
        raise InputError(f"this is neither text nor a workbook. {SAVE_AS}")
    separators = SEPARATORS
    # Spreadsheets hide this line, so it has no row number.
    if declared := re.match(r'"?sep=([^"\r\n])"?[,;\t ]*(\r\n?|\n)', text, re.IGNORECASE):
        text, separators = text[declared.end() :], declared[1] + SEPARATORS
    used = [separator for separator in dict.fromkeys(separators) if separator in text]
    return [replace(_split(text, each), encoding_is_a_guess=found == "cp1252") for each in used or ","]


def split_anew(sheet: Sheet) -> list[Sheet]:
    """A sheet whose columns were never split, as the CSV that it was made of.

    A spreadsheet that expects semicolons leaves commas alone and cuts a line at each semicolon in its
    text, and the other way round.
    """

    def split(separator: str, cut_at: str) -> Sheet:
        text = "\n".join(_line(cells, cut_at) for _, cells in sheet.rows)
        anew = _split(text, separator)
        rows = [(sheet.rows[number - 1][0], cells) for number, cells in anew.rows]
        fault = anew.fault and _NEVER_SPLIT
        return replace(sheet, rows=rows, separator=separator, fault=fault)

    return [split(",", ";"), split(";", ","), split("\t", ",")]


def _line(cells: Sequence[object], cut_at: str) -> str:
    return " ".join(cut_at.join(str(cell) for cell in cells if cell is not None).rstrip(cut_at).splitlines())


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
    readings = charset_normalizer.from_bytes(content, cp_isolation=ENCODINGS, threshold=math.inf)
    # They come best first, but by looks, which would put "Beesâ„¢" before "Bees™".
    best = max(readings, key=lambda each: each.encoding == "utf_8" and each.multi_byte_usage, default=None)
    if best is None:
        raise InputError("this is not text in UTF-8, UTF-16 or Windows-1252. Save it as .xlsx or CSV UTF-8.")
    return str(best), best.encoding


def _split(text: str, separator: str) -> Sheet:
    sheet = _split_strictly(text, separator)
    if sheet.fault:
        # A space after a closing quotation mark is invalid CSV, but its meaning is plain.
        tidied = re.sub(f'"[ \xa0]+(?=[{re.escape(separator)}\r\n]|$)', '"', text)
        return _split_strictly(tidied, separator)
    return sheet


def _split_strictly(text: str, separator: str) -> Sheet:
    fault = ""

    def records() -> Iterator[list[str]]:
        nonlocal fault
        lines = io.StringIO(text, newline="")
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=True)
        done = 0
        try:
            for record in reader:
                yield record
                done += 1
        except csv.Error as error:
            too_long = "field limit" in str(error)
            fault = f"row {done + 1} has " + (
                f"a cell of more than {csv.field_size_limit():,} characters."
                if too_long
                else "a quotation mark that opens a cell and is not closed at the cell's end."
            )

    rows = list(filled_rows(enumerate(records(), 1)))
    return Sheet(rows, separator=separator, fault=fault)
