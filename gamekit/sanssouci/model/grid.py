"""The 6 by 9 grid (S1), and sets of its cells as bit masks.

A mask has ten bits per row, starting with the terrace as row 0. The tenth bit of a row is always
clear, so shifting by one moves a whole set of cells sideways without wrapping around.
"""

from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TypeVar

from gamekit.core.cells import Cell

T = TypeVar("T")

ROWS, COLUMNS = 6, 9
MOTIFS = (
    "labyrinth",
    "statue",
    "pavilion",
    "topiary",
    "stairway",
    "fountain",
    "rose arch",
    "herb spiral",
    "vine",
)
COLOURS = ("beige", "white", "grey", "orange", "violet", "turquoise")

DOWN = 10
"""`mask << DOWN` is the same cells one row lower."""

ROW = tuple(0b111_111_111 << DOWN * row for row in range(ROWS + 1))
"""ROW[3] is all of row 3. ROW[0] is the terrace."""
TERRACE = ROW[0]

_ALL_BELOW = sum(1 << DOWN * row for row in range(1, ROWS + 1))
COLUMN = (0, *(_ALL_BELOW << column for column in range(COLUMNS)))
"""COLUMN[4] is the six spaces of column 4."""
GARDEN = sum(COLUMN)

BIT = {(r, c): 1 << DOWN * r + c - 1 for r in range(ROWS + 1) for c in range(1, COLUMNS + 1)}
_CELL = {mask: cell for cell, mask in BIT.items()}


def motif_of(column: int) -> str:
    """The motif of a column: 9 is "vine"."""
    return MOTIFS[column - 1]


def colour_of(row: int) -> str:
    """The colour of a row: 3 is "grey"."""
    return COLOURS[row - 1]


def mask_of(some: Iterable[Cell]) -> int:
    """The mask of these cells."""
    return sum({BIT[cell] for cell in some})


def cells(mask: int) -> list[Cell]:
    """The cells of a mask in reading order."""
    found = []
    while mask:
        lowest = mask & -mask
        found.append(_CELL[lowest])
        mask ^= lowest
    return found


def picker(by_cell: Mapping[Cell, T]) -> Callable[[int], tuple[T, ...]]:
    """A function from a mask of spaces to their entries, in reading order. It looks up a row at a time."""
    in_row = cache(lambda mask: tuple(by_cell[cell] for cell in cells(mask)))
    rows = ROW[1:]

    def picked(mask: int) -> tuple[T, ...]:
        found: tuple[T, ...] = ()
        for row in rows:
            if mask & row:
                found += in_row(mask & row)
                if mask <= row:
                    break  # Nothing lies further down.
        return found

    return picked


def below(mask: int) -> int:
    """Every space under the cells of a mask that has at most one cell per column."""
    return mask * _ALL_BELOW & GARDEN


def flood(seed: int, occupied: int) -> int:
    """The occupied cells that orthogonal steps join to `seed`: a breadth-first search, a layer per pass."""
    area = seed & occupied
    while True:
        grown = (area | area << 1 | area >> 1 | area << DOWN | area >> DOWN) & occupied
        if grown == area:
            return area
        area = grown
