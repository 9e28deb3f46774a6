"""Cells of a grid, and positions written as text."""

import re
import unicodedata
from typing import Any

from gamekit.core.checks import without_numpy
from gamekit.core.errors import InputError, quoted

Cell = tuple[int, int]
"""(row, column), counted from 1 at the top left."""

MAX_POSITION_LENGTH = 20_000


def as_cell(value: Any) -> Cell:
    """Two whole numbers as a plain tuple. Lists and numpy's arrays and integers pass."""
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value
    pair = without_numpy(value)
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise InputError(f"a cell is (row, column), not {quoted(value)}.")
    row, column = map(without_numpy, pair)
    if type(row) is not int or type(column) is not int:
        raise InputError(f"a cell is (row, column) in whole numbers, not {quoted(value)}.")
    return row, column


def manhattan(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def neighbours(cell: Cell) -> tuple[Cell, Cell, Cell, Cell]:
    """The four cells one orthogonal step away, in reading order."""
    row, column = cell
    return (row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)


def plain_text(text: str) -> str:
    """Text without what editors slip in: byte-order marks, no-break and zero-width spaces, an ellipsis."""
    return re.sub("[\ufeff\u200b\u2060]", "", unicodedata.normalize("NFKC", text))


def text_rows(text: str, most: int = MAX_POSITION_LENGTH) -> list[str]:
    """The rows of a position. Rows end at a line break or a slash; blank ones are dropped."""
    if not isinstance(text, str):
        raise InputError(f"a position is text, not {quoted(text)}.")
    if len(text) > most:
        raise InputError(f"a position has at most {most} characters, not {len(text)}.")
    rows = (row.strip() for line in plain_text(text).splitlines() for row in line.split("/"))
    return [row for row in rows if row]
