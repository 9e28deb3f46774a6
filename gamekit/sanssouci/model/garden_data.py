"""What lies in a garden, and its text form. `Garden` adds the rules."""

from dataclasses import dataclass, replace
from typing import Any, Self

from gamekit.core.cells import Cell, as_cell, text_rows
from gamekit.core.checks import whole_number
from gamekit.core.errors import InputError, quoted
from gamekit.sanssouci.model.grid import BIT, COLUMN, COLUMNS, DOWN, ROW, ROWS, TERRACE, cells

KINDS = {".": "empty", "#": "motif", "G": "gardener", "N": "noble", "B": "noble on a gardener"}


@dataclass(frozen=True, slots=True, repr=False)
class GardenData:
    """Three sets of cells, kept as bit masks (see `grid`), and the size of the garden."""

    tiles: int = ROW[1]
    """Every occupied space: motifs, pre-printed spaces and gardeners."""
    gardeners: int = 0
    standing: int = TERRACE
    """Where the nobles stand: one cell per column, which may be on the terrace (S3)."""
    rows: int = ROWS
    columns: int = COLUMNS

    def __post_init__(self) -> None:
        if not isinstance(self.tiles, int):
            raise InputError(f"make a garden with Garden.from_text, not Garden({quoted(self.tiles)}).")

    @classmethod
    def from_text(cls, text: str) -> Self:
        """The garden that this text shows. Rows end at "/" or a line break. Raises InputError.

        "." is empty, "#" a motif, "G" a gardener, "N" a noble on a motif and "B" one on a gardener.
        A column without a noble has it on the terrace.

        >>> from gamekit.sanssouci import Garden
        >>> Garden.from_text("N##/.G.").nobles
        (1, 0, 0)
        """
        rows = ["".join(row.split()) for row in text_rows(text)]
        _check_shape(rows)
        width = len(rows[0])
        garden = cls(0, 0, TERRACE & (1 << width) - 1, len(rows), width)
        problems = []
        for row, line in enumerate(rows, 1):
            for column, sign in enumerate(line, 1):
                place = f"row {row}, column {column}: {sign!r}"
                if sign.upper() not in KINDS:
                    problems.append(f"{place} is none of '.' empty, '#' motif, 'G' gardener, 'N' noble.")
                elif sign.upper() in "NB" and garden.nobles[column - 1]:
                    problems.append(f"{place} is a second noble in this column, which has one (S3).")
                elif sign != ".":
                    garden = garden.with_cell((row, column), sign.upper())
        if problems:
            raise InputError(*problems)
        return garden

    def to_text(self) -> str:
        """The garden as one line that `from_text` reads back.

        >>> from gamekit.sanssouci import Garden
        >>> Garden.from_text("n # # / . g .").to_text()
        'N##/.G.'
        """
        lines = []
        for row in range(1, self.rows + 1):
            lines.append("".join([self._sign(BIT[row, column]) for column in range(1, self.columns + 1)]))
        return "/".join(lines)

    @property
    def spaces(self) -> int:
        """All spaces that this garden has, as a bit mask."""
        return sum(ROW[1 : self.rows + 1]) & sum(COLUMN[: self.columns + 1])

    @property
    def nobles(self) -> tuple[int, ...]:
        """The row of each column's noble, from the left; 0 is the terrace."""
        return tuple(self.noble_row(column) for column in range(1, self.columns + 1))

    def noble_row(self, column: int) -> int:
        """The row in which this column's noble stands; 0 is the terrace.

        >>> from gamekit.sanssouci import Garden
        >>> Garden.from_text("##/N.").noble_row(1)
        2
        """
        if not 1 <= column <= self.columns:
            self._check_column(column)
        return (self.standing & COLUMN[column]).bit_length() // DOWN

    def occupied(self) -> frozenset[Cell]:
        """Every `(row, column)` that holds a motif or a gardener.

        >>> from gamekit.sanssouci import Garden
        >>> sorted(Garden.from_text("#./.G").occupied())
        [(1, 1), (2, 2)]
        """
        return frozenset(cells(self.tiles))

    def is_occupied(self, cell: Cell) -> bool:
        """Whether this `(row, column)` holds a motif or a gardener. Outside the garden, nothing does.

        >>> from gamekit.sanssouci import Garden
        >>> garden = Garden.from_text("#./.G")
        >>> garden.is_occupied((2, 2)), garden.is_occupied((2, 1)), garden.is_occupied((0, 1))
        (True, False, False)
        """
        return bool(self.tiles & BIT.get(as_cell(cell), 0))

    def kind(self, cell: Cell) -> str:
        """What is on this `(row, column)`, as its sign in the text form: ".", "#", "G", "N" or "B".

        >>> from gamekit.sanssouci import Garden
        >>> Garden.from_text("#./.G").kind((2, 2))
        'G'
        """
        return self._sign(BIT[self.check_cell(cell)])

    def _sign(self, spot: int) -> str:
        if self.standing & spot:
            return "B" if self.gardeners & spot else "N"
        return "G" if self.gardeners & spot else "#" if self.tiles & spot else "."

    def with_cell(self, cell: Cell, kind: str) -> Self:
        """A new garden with one cell set to a sign. A noble that is replaced goes back to the terrace.

        >>> from gamekit.sanssouci import Garden
        >>> Garden.from_text("##/..").with_cell((2, 1), "G")
        Garden.from_text('##/G.')
        """
        if kind not in KINDS:
            raise InputError(f"{quoted(kind)} is none of the signs {', '.join(map(repr, KINDS))}.")
        row, column = self.check_cell(cell)
        spot, standing = BIT[row, column], self.standing
        if kind in "NB" or standing & spot:
            standing ^= BIT[self.noble_row(column), column]
            standing |= spot if kind in "NB" else BIT[0, column]
        tiles = self.tiles & ~spot if kind == "." else self.tiles | spot
        gardeners = self.gardeners | spot if kind in "GB" else self.gardeners & ~spot
        return replace(self, tiles=tiles, gardeners=gardeners, standing=standing)

    def check_cell(self, cell: Any) -> Cell:
        """`cell` as a plain tuple, or an InputError if this garden has no such space."""
        row, column = as_cell(cell)
        return whole_number("the row", row, 1, self.rows), self._check_column(column)

    def __repr__(self) -> str:
        return f"Garden.from_text({self.to_text()!r})"

    def _check_column(self, column: int) -> int:
        return whole_number("the column", column, 1, self.columns)


def _check_shape(rows: list[str]) -> None:
    if not 1 <= len(rows) <= ROWS:
        raise InputError(f"S1: a garden has 1 to {ROWS} rows, not {len(rows)}.")
    width = min(len(rows[0]), COLUMNS)
    problems = [
        f"row {number}: {quoted(row)} has {len(row)} spaces, where {width} are expected."
        for number, row in enumerate(rows, 1)
        if len(row) != width
    ]
    if problems:
        raise InputError(*problems)
