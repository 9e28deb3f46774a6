"""Writing a table so that a spreadsheet, and `read_table`, show exactly what was in it."""

import csv
import io
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from gamekit.core.errors import InputError, quoted
from gamekit.core.files import write_atomically
from gamekit.core.tables.guard import guarded
from gamekit.core.tables.rows import has_control_characters

Rows = Iterable[Sequence[str | int]]


def write_table(path: str | os.PathLike[str], columns: Sequence[str], rows: Rows) -> None:
    """Write .xlsx or .tsv where the name ends so, else CSV. The file is replaced whole or not at all."""
    target = Path(path).expanduser()
    write_atomically(target, table_bytes(columns, rows, target.suffix.lower().lstrip(".")))


def table_bytes(columns: Sequence[str], rows: Rows, form: str = "csv") -> bytes:
    if form in ("xls", "xlsm", "ods", "numbers"):
        raise InputError(f"a table cannot be written as .{form}. Use .xlsx or .csv.")
    table: list[Sequence[str | int]] = [columns, *rows]
    for text in (cell for row in table for cell in row if isinstance(cell, str)):
        if has_control_characters(text):
            raise InputError(f"{quoted(text)} holds a character that a spreadsheet cannot store.")
    if form == "xlsx":
        from gamekit.core.tables.workbook import workbook_bytes

        # A workbook's cells have types, so only text that looks guarded already needs the guard.
        return workbook_bytes([[_safe(c) if str(c).startswith("'") else c for c in row] for row in table])
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter="\t" if form == "tsv" else ",")
    writer.writerows(map(_safe, row) for row in table)
    text = stream.getvalue()
    # Excel needs a byte-order mark to see UTF-8. Other programs trip over one, so plain ASCII goes without.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _safe(cell: str | int) -> str | int:
    return guarded(cell) if isinstance(cell, str) else cell
