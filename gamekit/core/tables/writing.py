"""Writing a table so that a spreadsheet, and `read_table`, show exactly what was in it."""

import csv
import io
import math
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from gamekit.core.errors import InputError, quoted
from gamekit.core.files import writable_path, write_atomically
from gamekit.core.tables.guard import guarded
from gamekit.core.tables.rows import has_control_characters

Cell = str | float | None
Rows = Iterable[Sequence[Cell]]


def write_table(path: str | os.PathLike[str], columns: Sequence[str], rows: Rows) -> None:
    """Write .xlsx or .tsv where the name ends so, else CSV. The file is replaced whole or not at all."""
    write_atomically(path, table_bytes(columns, rows, _form_of(path)))


def check_writable(path: str | os.PathLike[str]) -> None:
    """Raise what `write_table` would for this name, so that a slip in it does not cost a long run."""
    writable_path(path)
    table_bytes([], [], _form_of(path))


def table_bytes(columns: Sequence[str], rows: Rows, form: str = "csv") -> bytes:
    """The content of a "csv", "tsv" or "xlsx" file. None and NaN become empty cells."""
    if form in ("xls", "xlsm", "ods", "numbers"):
        raise InputError(f"a table cannot be written as .{form}. Use .xlsx or .csv.")
    table = [list(map(_filled, row)) for row in (columns, *rows)]
    for text in (cell for row in table for cell in row if isinstance(cell, str)):
        if has_control_characters(text):
            raise InputError(f"{quoted(text)} holds a character that a spreadsheet cannot store.")
    if form == "xlsx":
        from gamekit.core.tables.workbook import workbook_bytes

        # A workbook's cells have types, so only text that looks guarded already needs the guard.
        return workbook_bytes([[_safe(c) if str(c).startswith("'") else c for c in row] for row in table])
    stream = io.StringIO()
    separator = "\t" if form == "tsv" else ","
    csv.writer(stream, delimiter=separator).writerow(map(_safe, columns))
    # Unquoted text would be cut in two by a spreadsheet that also splits at semicolons.
    body = csv.writer(stream, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    body.writerows(map(_safe, row) for row in table[1:])
    text = stream.getvalue()
    # Excel needs a byte-order mark to see UTF-8. Other programs trip over one, so plain ASCII goes without.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _form_of(path: str | os.PathLike[str]) -> str:
    return Path(path).suffix.lower().lstrip(".")


def _filled(cell: Cell) -> str | float:
    return "" if cell is None or (isinstance(cell, float) and math.isnan(cell)) else cell


def _safe(cell: str | float) -> str | float:
    return guarded(cell) if isinstance(cell, str) else cell
