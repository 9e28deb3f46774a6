"""Workbooks in .xlsx form. Imported only when one is met, because openpyxl is slow to load."""

import io
import itertools
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from operator import itemgetter
from typing import Any
from xml.etree import ElementTree

import openpyxl
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange

from gamekit.core.errors import InputError
from gamekit.core.tables.sheets import SAVE_AS, NumberedRow, Worksheet, filled_rows

MAX_UNPACKED_BYTES = 10_000_000
MAX_SHEETS = 50
MAX_CELLS = 2_000_000
"""In all sheets together. Empty and merged cells count: a few bytes can describe billions of them."""
MAX_HEIGHT = 8 * 1_048_576
"""The rows down to each sheet's last, added up. A sheet is often formatted to the very bottom."""


def workbook_sheets(content: bytes) -> list[Worksheet]:
    """The visible sheets of an .xlsx file. Raises InputError if it is damaged or past a limit."""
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


def workbook_bytes(rows: Sequence[Sequence[str | float]]) -> bytes:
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


class _Size:
    """How much of a workbook has been read, so that the limits hold for all its sheets together."""

    def __init__(self) -> None:
        self.cells = self.height = 0

    def add(self, *, cells: int = 0, height: int = 0) -> None:
        self.cells += cells
        self.height += height
        if self.cells > MAX_CELLS:
            raise InputError(f"a workbook has at most {MAX_CELLS:,} cells, empty and merged ones included.")
        if self.height > MAX_HEIGHT:
            raise InputError(
                f"the sheets of a workbook have at most {MAX_HEIGHT:,} rows together, empty ones included. "
                "Copy the table into a new workbook."
            )


def _visible_sheets(content: bytes) -> list[Worksheet]:
    def load(*, results: bool) -> Any:
        reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)
        reader.read()
        return reader

    reader, size, sheets = load(results=True), _Size(), []
    with closing(reader.wb) as results, closing(load(results=False).wb) as formulas:
        if len(results.worksheets) > MAX_SHEETS:
            raise InputError(f"a workbook has at most {MAX_SHEETS} sheets, not {len(results.worksheets)}.")
        members = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        for shown, typed in zip(results.worksheets, formulas.worksheets, strict=True):
            if shown.sheet_state == "visible":
                xml = reader.archive.read(members[shown.title])
                sheets.append(
                    Worksheet(_unmerged(xml, filled_rows(_rows(shown, typed, size)), size), shown.title)
                )
    return sheets


def _unmerged(xml: bytes, rows: Iterable[NumberedRow], size: _Size) -> list[NumberedRow]:
    """Each cell of a merged range gets the value that the spreadsheet shows across it."""
    # openpyxl tells merged ranges only when it builds every cell of them, however many that is.
    merged = [CellRange(tag.attrib["ref"]) for tag in ElementTree.fromstring(xml).iterfind("*/{*}mergeCell")]
    size.add(cells=sum(area.max_col * area.size["rows"] for area in merged))
    grid = {number: list(cells) for number, cells in rows}
    for area in merged:
        for value in grid.get(area.min_row, [])[area.min_col - 1 : area.min_col]:
            for cells in filter(None, map(grid.get, range(area.min_row, area.max_row + 1))):
                cells += [None] * (area.max_col - len(cells))
                cells[area.min_col - 1 : area.max_col] = [value] * area.size["columns"]
    return list(grid.items())


def _rows(shown: Any, typed: Any, size: _Size) -> Iterator[NumberedRow]:
    # Some programs declare a wrong size for the sheet.
    shown.reset_dimensions()
    typed.reset_dimensions()
    numbers = itertools.count(1)
    rows = zip(shown.iter_rows(), typed.iter_rows(values_only=True), numbers, strict=False)
    # openpyxl yields every row of a gap too, and this passes over them without a step in Python.
    for cells, entries, number in filter(itemgetter(0), itertools.islice(rows, MAX_HEIGHT + 1)):
        size.add(cells=len(cells))
        yield number, list(map(_value, cells, entries))
    size.add(height=next(numbers) - 1)


def _value(cell: Any, entry: object) -> object:
    # A formula that was never calculated, as pandas writes one, must not pass for an empty cell.
    return entry if cell.value is None and cell.data_type == "n" else cell.value
