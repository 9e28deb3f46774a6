"""Writing a table so that a spreadsheet, and `read_table`, show exactly what was in it."""

import csv
import io
import itertools
import math
from collections.abc import Iterable, Sequence
from pathlib import Path

from gamekit.core.errors import InputError, quoted
from gamekit.core.outputs import OutputFile, PathLike, export
from gamekit.core.tables.guard import guarded
from gamekit.core.tables.rows import has_control_characters

Cell = str | float | None
Rows = Iterable[Sequence[Cell]]


class TableFile(OutputFile):
    """A table that a user has named for a result: .xlsx or .tsv where the name ends so, else CSV."""

    def __init__(
        self, path: PathLike, what: str, source: Path | None = None, inputs: Iterable[PathLike] = ()
    ) -> None:
        super().__init__(path, what, source, inputs)
        self.content([], [])  # refuses a form that cannot be written

    def content(self, columns: Sequence[str], rows: Rows) -> bytes:
        """The table as bytes for `write`."""
        return table_bytes(columns, rows, _form_of(self.path))


def write_table(path: PathLike, columns: Sequence[str], rows: Rows) -> None:
    """Export a table for editing: as .xlsx or .tsv where the name ends so, else as CSV."""
    export(path, table_bytes(columns, rows, _form_of(path)))


def table_bytes(columns: Sequence[str], rows: Rows, form: str = "csv") -> bytes:
    """The content of a "csv", "tsv" or "xlsx" file. None and NaN become empty cells."""
    if form in ("xls", "xlsm", "ods", "numbers"):
        raise InputError(f"a table cannot be written as .{form}. Use .xlsx or .csv.")
    table = [list(map(_filled, row)) for row in (columns, *rows)]
    for cell in itertools.chain(*table):
        if isinstance(cell, str) and has_control_characters(cell):
            raise InputError(f"{quoted(cell)} holds a character that a spreadsheet cannot store.")
    if form == "xlsx":
        from gamekit.core.tables.workbook import workbook_bytes

        return workbook_bytes([list(map(_safe_in_a_workbook, row)) for row in table])
    stream = io.StringIO()
    separator = "\t" if form == "tsv" else ","
    csv.writer(stream, delimiter=separator).writerow(map(_safe, columns))
    # Unquoted text would be cut in two by a spreadsheet that also splits at semicolons.
    body = csv.writer(stream, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    body.writerows(map(_safe, row) for row in table[1:])
    text = stream.getvalue()
    # Excel needs a byte-order mark to see UTF-8. Other programs trip over one, so plain ASCII goes without.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _form_of(path: PathLike) -> str:
    return Path(path).suffix.lower().lstrip(".")


def _filled(cell: Cell) -> str | float:
    return "" if cell is None or (isinstance(cell, float) and math.isnan(cell)) else cell


def _safe(cell: str | float) -> str | float:
    return guarded(cell) if isinstance(cell, str) else cell


def _safe_in_a_workbook(cell: str | float) -> str | float:
    """Its cells have types, so only text that looks guarded already needs the guard."""
    return _safe(cell) if str(cell).startswith("'") else cell
