"""One player's garden: where tiles may go, where nobles may walk, and what it scores at the end."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

from gamekit.core.cells import Cell, as_cell, neighbours, text_rows
from gamekit.core.checks import whole_number
from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.core.errors import InputError, quoted
from gamekit.core.scores import ScoreLine, ScoreSheet
from gamekit.sanssouci.model.grid import (
    BIT,
    COLUMN,
    COLUMNS,
    DOWN,
    GARDEN,
    ROW,
    ROWS,
    TERRACE,
    below,
    cells,
    colour_of,
    flood,
    motif_of,
)
from gamekit.sanssouci.settings import Rules, standard_rules

if TYPE_CHECKING:
    import networkx as nx

KINDS = {".": "empty", "#": "motif", "G": "gardener", "N": "noble", "B": "noble on a gardener"}


@dataclass(frozen=True, slots=True, repr=False)
class Garden:
    """An immutable garden. Its three sets of cells are bit masks (see `grid`); `graph()` is the model.

    A fragment has fewer `rows` or `columns` than the 6 by 9 of a game.
    """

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
        """Read rows of "." empty, "#" motif, "G" gardener and "N" noble on a motif."""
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
        columns = range(1, self.columns + 1)
        return "/".join("".join(self.kind((row, c)) for c in columns) for row in range(1, self.rows + 1))

    @property
    def spaces(self) -> int:
        """The mask of all spaces that this garden has."""
        return sum(ROW[1 : self.rows + 1]) & sum(COLUMN[: self.columns + 1])

    @property
    def nobles(self) -> tuple[int, ...]:
        """The row of each column's noble, from the left; 0 is the terrace."""
        return tuple(self.noble_row(column) for column in range(1, self.columns + 1))

    def noble_row(self, column: int) -> int:
        if not 1 <= column <= self.columns:
            self._check_column(column)
        return (self.standing & COLUMN[column]).bit_length() // DOWN

    def occupied(self) -> frozenset[Cell]:
        return frozenset(cells(self.tiles))

    def is_occupied(self, cell: Cell) -> bool:
        return bool(self.tiles & BIT.get(as_cell(cell), 0))

    def kind(self, cell: Cell) -> str:
        """What is on a cell, as its sign in the text form."""
        spot = BIT[self.check_cell(cell)]
        if self.standing & spot:
            return "B" if self.gardeners & spot else "N"
        return "G" if self.gardeners & spot else "#" if self.tiles & spot else "."

    def with_cell(self, cell: Cell, kind: str) -> Self:
        """This garden with one cell set to a sign. A noble that is replaced goes back to the terrace."""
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

    def graph(self) -> "nx.Graph[Cell]":
        """A node per occupied space and an edge per step that a noble may take (S10)."""
        import networkx as nx

        graph: nx.Graph[Cell] = nx.Graph()
        for cell in cells(self.tiles):
            kind = "gardener" if self.gardeners & BIT[cell] else "motif"
            graph.add_node(cell, kind=kind, motif=motif_of(cell[1]), noble=bool(self.standing & BIT[cell]))
            graph.add_edges_from((other, cell) for other in neighbours(cell) if other in graph)
        return graph

    def gardener_spaces(self, cell: Cell) -> frozenset[Cell]:
        """Where a tile meant for this taken space may go as a gardener. Nowhere, if it is free (S8)."""
        cell = self.check_cell(cell)
        return frozenset(cells(self.gardener_mask(cell, self.spaces)) if self.is_occupied(cell) else ())

    def gardener_mask(self, cell: Cell, spaces: int) -> int:
        """S9: the free spaces in the same row or column; any free space only if both are full."""
        free = spaces & ~self.tiles
        return free & (ROW[cell[0]] | COLUMN[cell[1]]) or free

    def noble_moves(self, rules: Rules | None = None) -> frozenset[Cell]:
        """The cells on which some noble may end a move."""
        return frozenset(cells(self.stops_mask(rules is not None and rules.stop_on_gardeners)))

    def stops_mask(self, on_gardeners: bool = False) -> int:
        """S10, S11: a noble walks over occupied spaces and stops lower in its own column.

        One search serves all the nobles of a connected area. In a game there is one: that of row 1.
        """
        tiles, standing, stops = self.tiles, self.standing, 0
        on_terrace = standing & TERRACE
        starts = (standing | on_terrace << DOWN) & tiles
        seed = ROW[1] if tiles & ROW[1] == ROW[1] else starts & -starts
        while starts:
            area = flood(seed, tiles)
            stops |= area & below(standing & area | on_terrace & area >> DOWN)
            starts &= ~area
            seed = starts & -starts
        return stops if on_gardeners else stops & ~self.gardeners

    def reach(self, column: int) -> frozenset[Cell]:
        """Every space that this column's noble can walk over."""
        start = max(1, self.noble_row(self._check_column(column))), column
        return frozenset(cells(flood(BIT[start], self.tiles)))

    def route(self, cell: Cell) -> tuple[Cell, ...]:
        """A shortest walk of that column's noble to a cell, from where it stands; () if there is none."""
        cell = self.check_cell(cell)
        start = self.noble_row(cell[1]), cell[1]
        walks: dict[Cell, tuple[Cell, ...]] = {start: (start,)}
        queue = deque([start])
        while queue:
            here = queue.popleft()
            for step in neighbours(here):
                if self.is_occupied(step) and step not in walks:
                    walks[step] = (*walks[here], step)
                    queue.append(step)
        return walks.get(cell, ())

    def score(self, orders: Iterable[int] = (), rules: Rules | None = None) -> ScoreSheet:
        """The end bonuses, S14 to S16. `orders` are column numbers."""
        rules = rules or standard_rules()
        if not isinstance(orders, Iterable):
            raise InputError(f"orders are a list of column numbers, such as [1, 5], not {quoted(orders)}.")
        orders = [self._check_column(column) for column in orders]
        if len(set(orders)) < len(orders):
            raise InputError(f"S5: there is one order card per column, but orders are {orders}.")
        lines = []
        for rule, number, points in self._bonuses(orders, rules, self.spaces):
            if rule == "S14":
                category, label = "full rows", f"row {number} ({colour_of(number)}) is full"
            elif rule == "S15":
                category, label = "full columns", f"the {motif_of(number)} column is full"
            else:
                place = f"in row {row}" if (row := self.noble_row(number)) else "on the terrace"
                category, label = "orders", f"{motif_of(number)} order: noble {place}"
            lines.append(ScoreLine(category, label, points, rule))
        return ScoreSheet(tuple(lines))

    def end_points(self, orders: Iterable[int], rules: Rules) -> int:
        """`score(...).total` of a full-size garden, without the words."""
        return sum([points for _, _, points in self._bonuses(orders, rules, GARDEN)])

    def _bonuses(self, orders: Iterable[int], rules: Rules, spaces: int) -> Iterator[tuple[str, int, int]]:
        """The rule, the row or column, and the points of each end bonus."""
        empty = spaces & ~self.tiles
        for row, bonus in enumerate(rules.row_bonuses[: self.rows], 1):
            if bonus and not empty & ROW[row]:
                yield "S14", row, bonus
        for column in range(1, self.columns + 1):
            if not empty & COLUMN[column]:
                yield "S15", column, rules.column_bonus
        for column in orders:
            row = self.noble_row(column)
            yield "S16", column, rules.row_values[row - 1] if row else 0

    def tiles_needed(self, *targets: Cell) -> frozenset[Cell]:
        """A smallest set of empty cells that, filled, joins these cells to row 1."""
        from gamekit.sanssouci.analysis import tiles_needed

        return tiles_needed(self, *targets)

    def draw(self, marks: Marks | None = None) -> Picture:
        from gamekit.sanssouci.drawing import draw_garden

        return draw_garden(self, marks or Marks())

    def _repr_svg_(self) -> str:
        return self.draw().svg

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
