"""From a file to grids of cells, before anything is known about what the cells mean."""

import codecs
import csv
import io
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import IO, Any

from gamekit.core.errors import InputError, quoted

Source = str | bytes | os.PathLike[str] | Traversable | IO[Any]
"""A path, a file's bytes, an open file, or a string with a line break, which is the table itself."""

MAX_BYTES = 5_000_000
MAX_ROWS = 10_000
MAX_CELLS = 2_000_000
"""Empty cells count too: a workbook can describe billions of them in a few bytes."""

SEPARATORS = ",;\t|"
SAVE_AS = "Save it as .xlsx or as CSV."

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


def name_of(source: Source) -> str:
    """The file's name for messages, or nothing when the source is no file."""
    name = source if isinstance(source, str | os.PathLike) else getattr(source, "name", "")
    return Path(name).name if isinstance(name, str | os.PathLike) and not _is_table_text(name) else ""


def content_of(source: Source) -> str | bytes:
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


def text_sheets(content: str | bytes) -> list[Sheet]:
    """The text split at each separator that it might use. The header tells which one is right."""
    text = content if isinstance(content, str) else _decoded(content)
    text = text.lstrip("\ufeff").rstrip("\x1a\0")
    if "\0" in text:
        raise InputError(f"this is neither text nor a workbook. {SAVE_AS}")
    separators = SEPARATORS
    # Spreadsheets hide this line, so it has no row number.
    if declared := re.match(r'"?sep=([^"\r\n])"?[,;\t ]*(\r\n?|\n)', text, re.IGNORECASE):
        text, separators = text[declared.end() :], declared[1] + SEPARATORS
    used = [separator for separator in dict.fromkeys(separators) if separator in text]
    return [_split(text, separator) for separator in used or ","]


def filled_rows(rows: Iterable[Sequence[object]]) -> Iterator[NumberedRow]:
    filled = cells = 0
    for number, row in enumerate(rows, 1):
        cells += len(row) or 1
        if cells > MAX_CELLS:
            raise InputError(f"a table has at most {MAX_CELLS:,} cells, empty ones included.")
        if any(cell is not None and cell != "" for cell in row):
            filled += 1
            if filled > MAX_ROWS:
                raise InputError(f"a table has at most {MAX_ROWS:,} rows; this one has more.")
            yield number, row


def _is_table_text(source: object) -> bool:
    return isinstance(source, str) and ("\n" in source or "\r" in source)


def _decoded(content: bytes) -> str:
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"this is an old .xls workbook, or one with a password. {SAVE_AS}")
    for encoding in _likely_encodings(content):
        try:
            return content.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise InputError(f"this is not text in UTF-8, UTF-16 or Windows-1252, or it was cut short. {SAVE_AS}")


def _likely_encodings(content: bytes) -> tuple[str, ...]:
    if content.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ("utf-32",)
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ("utf-16",)
    if content.startswith(codecs.BOM_UTF8):
        return ("utf-8",)
    # In UTF-16 without a byte-order mark, every second byte of plain letters is zero.
    start = content[:400]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) // 4:
        return ("utf-16-be" if even > odd else "utf-16-le",)
    return ("utf-8", "cp1252")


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

    rows = list(filled_rows(records()))
    return Sheet(rows, separator=separator, fault=fault)
