"""Workbooks in .xlsx form. Imported only when one is met, because openpyxl is slow to load."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any

import openpyxl
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from gamekit.core.errors import InputError
from gamekit.core.tables.sheets import MAX_CELLS, SAVE_AS, NumberedRow, Sheet, filled_rows

MAX_UNPACKED_BYTES = 10_000_000
MAX_SHEETS = 50


def workbook_sheets(content: bytes) -> list[Sheet]:
    try:
        _check_archive(content)
        with warnings.catch_warnings():
            # openpyxl warns about styles and extensions that it drops; only values matter here.
            warnings.simplefilter("ignore")
            return _visible_sheets(content)
    except InputError:
        raise
    except Exception as error:
        # A damaged archive surfaces as almost any exception of zipfile, zlib, xml or openpyxl.
        raise InputError(f"this workbook is damaged or was cut short. {SAVE_AS}") from error


def workbook_bytes(rows: Sequence[Sequence[str | int]]) -> bytes:
    """A workbook whose first row is a header that stays in view."""
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    for row_number, row in enumerate(rows, 1):
        for column_number, value in enumerate(row, 1):
            cell = sheet.cell(row_number, column_number, None if value == "" else value)
            if isinstance(value, str):
                # The type keeps =1+1 text now; the format keeps it text when the cell is edited.
                cell.data_type, cell.number_format = "s", "@"
            if row_number == 1:
                cell.font = Font(bold=True)
    for column_number, column in enumerate(zip(*rows, strict=True), 1):
        width = min(max(len(str(value)) for value in column), 100) + 3
        sheet.column_dimensions[get_column_letter(column_number)].width = width
    sheet.freeze_panes = "A2"
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def _check_archive(content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "[Content_Types].xml" not in archive.namelist():
            raise InputError(f"this is an .ods, .numbers or .zip file, not a workbook of Excel's. {SAVE_AS}")
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"a workbook unpacks to at most {MAX_UNPACKED_BYTES:,} bytes; this is larger.")


def _visible_sheets(content: bytes) -> list[Sheet]:
    def load(*, results: bool) -> Any:
        return openpyxl.load_workbook(
            io.BytesIO(content), read_only=True, data_only=results, keep_links=False
        )

    with closing(load(results=True)) as results, closing(load(results=False)) as formulas:
        if len(results.worksheets) > MAX_SHEETS:
            raise InputError(f"a workbook has at most {MAX_SHEETS} sheets, not {len(results.worksheets)}.")
        return [
            Sheet(_unmerged(shown, filled_rows(_rows(shown, typed))), title=shown.title)
            for shown, typed in zip(results.worksheets, formulas.worksheets, strict=True)
            if shown.sheet_state == "visible"
        ]


def _unmerged(sheet: Any, rows: Iterable[NumberedRow]) -> list[NumberedRow]:
    """Each cell of a merged range gets the value that the spreadsheet shows across it."""
    # openpyxl tells merged ranges only when it builds every cell of them, however many that is.
    with sheet._get_source() as xml:
        merged = [CellRange(ref.decode()) for ref in re.findall(rb'mergeCell ref="(\w+:\w+)"', xml.read())]
    if sum(area.max_col * area.size["rows"] for area in merged) > MAX_CELLS:
        raise InputError(f"a table has at most {MAX_CELLS:,} cells, merged ones included.")
    grid = {number: list(cells) for number, cells in rows}
    for area in merged:
        for value in grid.get(area.min_row, [])[area.min_col - 1 : area.min_col]:
            for cells in filter(None, map(grid.get, range(area.min_row, area.max_row + 1))):
                cells += [None] * (area.max_col - len(cells))
                cells[area.min_col - 1 : area.max_col] = [value] * area.size["columns"]
    return list(grid.items())


def _rows(shown: Any, typed: Any) -> Iterator[Sequence[object]]:
    # Some programs declare a wrong size for the sheet.
    shown.reset_dimensions()
    typed.reset_dimensions()
    for cells, entries in zip(shown.iter_rows(), typed.iter_rows(values_only=True), strict=True):
        yield list(_values(cells, entries))


def _values(cells: Iterable[Any], entries: Iterable[object]) -> Iterator[object]:
    for cell, entry in zip(cells, entries, strict=True):
        # A formula that was never calculated, as pandas writes one, must not pass for an empty cell.
        yield entry if cell.value is None and cell.data_type == "n" else cell.value
