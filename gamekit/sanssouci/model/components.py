"""Garden layouts (S2) and the expansion's overlays (S18, S19)."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from gamekit.core.cells import Cell, as_cell
from gamekit.core.checks import of_type, whole_number
from gamekit.core.errors import InputError, quoted
from gamekit.sanssouci.model.grid import COLUMNS, ROWS

# Together these leave a free space for each tile of the longest game.
MAX_PRINTED_ON_LAYOUT = 15
MAX_PRINTED_ON_OVERLAY = 10
MAX_NAME_LENGTH = 40
MAX_POINTS = 99

TIP = (3, 5)
FILLINGS = ("motif", "gardener", "either")
SIDES = ("A", "B")


@dataclass(frozen=True)
class Layout:
    """One side of a garden board: the board's name, the side "A" or "B", and its pre-printed spaces."""

    board: str
    side: str
    printed: tuple[Cell, ...]
    """The pre-printed spaces below row 1, which is always full."""

    def __post_init__(self) -> None:
        _check_title(self.board, self.side)
        object.__setattr__(self, "printed", _spaces(self.board, self.printed, MAX_PRINTED_ON_LAYOUT))


class Bonus(NamedTuple):
    """S19: a space that scores `points`, or costs them, when `filling` is put on it."""

    cell: Cell
    filling: str
    points: int


@dataclass(frozen=True)
class Overlay:
    """One side of an overlay. `covered` includes its `printed` spaces and those of its `bonuses`."""

    board: str
    side: str
    covered: tuple[Cell, ...]
    printed: tuple[Cell, ...] = ()
    bonuses: tuple[Bonus, ...] = ()

    def __post_init__(self) -> None:
        _check_title(self.board, self.side)
        printed = _spaces(self.board, self.printed, MAX_PRINTED_ON_OVERLAY)
        bonuses = tuple(sorted(_bonus(self.board, bonus) for bonus in _listed(self.board, self.bonuses)))
        special = [*printed, *(bonus.cell for bonus in bonuses)]
        if len(set(special)) < len(special):
            raise InputError(f"overlay {self.board} {self.side} puts two things on one space.")
        covered = _spaces(self.board, (*_listed(self.board, self.covered), *special), ROWS * COLUMNS)
        if TIP not in covered:
            raise InputError(f"S18: overlay {self.board} {self.side} must cover row 3 of the stairway.")
        object.__setattr__(self, "covered", covered)
        object.__setattr__(self, "printed", printed)
        object.__setattr__(self, "bonuses", bonuses)

    def points(self, cell: Cell, filling: str) -> int:
        """The points printed on this `(row, column)` for a "motif" or a "gardener"; 0 if there are none.

        >>> overlay = Overlay("Mine", "A", covered=[(3, 5)], bonuses=[Bonus((3, 5), "gardener", 3)])
        >>> overlay.points((3, 5), "gardener"), overlay.points((3, 5), "motif")
        (3, 0)
        """
        for bonus in self.bonuses:
            if bonus.cell == cell and bonus.filling in (filling, "either"):
                return bonus.points
        return 0


def _check_title(board: str, side: str) -> None:
    if not 0 < len(of_type("a board's name", board, str)) <= MAX_NAME_LENGTH:
        raise InputError(f"a board's name has 1 to {MAX_NAME_LENGTH} characters, unlike {quoted(board)}.")
    if side not in SIDES:
        raise InputError(f"a side of {board} must be 'A' or 'B', not {quoted(side)}.")


def _listed(board: str, given: object) -> tuple[Any, ...]:
    if not isinstance(given, Iterable) or isinstance(given, str):
        raise InputError(f"the spaces and bonuses of {board} come in lists, unlike {quoted(given)}.")
    return tuple(given)


def _space(board: str, cell: Cell) -> Cell:
    row, column = as_cell(cell)
    row = whole_number(f"a row of {board}", row, 2, ROWS)
    return row, whole_number(f"a column of {board}", column, 1, COLUMNS)


def _spaces(board: str, given: tuple[Cell, ...], most: int) -> tuple[Cell, ...]:
    spaces = tuple(sorted({_space(board, cell) for cell in _listed(board, given)}))
    if len(spaces) > most:
        raise InputError(f"{board} has {len(spaces)} pre-printed spaces below row 1; the limit is {most}.")
    return spaces


def _bonus(board: str, bonus: Bonus) -> Bonus:
    if not isinstance(bonus, tuple | list) or len(bonus) != len(Bonus._fields):
        raise InputError(f"a bonus of {board} is (cell, filling, points), not {quoted(bonus)}.")
    cell, filling, points = bonus
    if filling not in FILLINGS:
        raise InputError(f"a bonus of {board} is for {', '.join(FILLINGS)}, not {quoted(filling)}.")
    points = whole_number(f"a bonus of {board}", points, -MAX_POINTS, MAX_POINTS)
    return Bonus(_space(board, cell), filling, points)
