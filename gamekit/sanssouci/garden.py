"""One player's garden, as students hold it. Its methods ask `rules`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gamekit.core.catalog import part_of
from gamekit.core.cells import Cell, neighbours
from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.core.errors import InputError, quoted
from gamekit.core.scores import ScoreSheet
from gamekit.sanssouci.model.garden_data import GardenData
from gamekit.sanssouci.model.grid import BIT, cells, motif_of
from gamekit.sanssouci.rules import laying, scoring, walking
from gamekit.sanssouci.rules.table import NAME
from gamekit.sanssouci.settings import Rules, standard_rules

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, slots=True, repr=False)
class Garden(GardenData):
    """A garden, which never changes. Make one with `Garden.from_text`, or take `view.garden`.

    A cell is `(row, column)`, from `(1, 1)` at the top left. A fragment has fewer `rows` or `columns`
    than the 6 by 9 of a game. At the end of a cell, a garden draws itself.
    """

    def graph(self) -> "nx.Graph[Cell]":
        """A networkx graph with a node per occupied space, and an edge per step that a noble may take (S10).

        >>> list(Garden.from_text("##/.G").graph().edges)
        [((1, 1), (1, 2)), ((1, 2), (2, 2))]
        """
        import networkx as nx

        graph: nx.Graph[Cell] = nx.Graph()
        for cell in cells(self.tiles):
            kind = "gardener" if self.gardeners & BIT[cell] else "motif"
            graph.add_node(cell, kind=kind, motif=motif_of(cell[1]), noble=bool(self.standing & BIT[cell]))
            graph.add_edges_from((other, cell) for other in neighbours(cell) if other in graph)
        return graph

    def gardener_spaces(self, cell: Cell) -> frozenset[Cell]:
        """The cells on which the tile meant for `cell` may go as a gardener: none if it is free (S8, S9).

        >>> sorted(Garden.from_text("###/.#./...").gardener_spaces((2, 2)))
        [(2, 1), (2, 3), (3, 2)]
        """
        cell = self.check_cell(cell)
        if not laying.is_gardener(self, cell):
            return frozenset()  # S8: the space is free, so the tile goes there.
        return frozenset(laying.gardener_spaces(self, cell))

    def noble_moves(self, rules: Rules | None = None) -> frozenset[Cell]:
        """The cells on which some noble may end a move (S10, S11). `rules` may allow stops on gardeners.

        A noble walks over tiles, and must stop lower in its own column, on a motif. To read that as
        code, run `sanssouci.rules.walking.stops??`.

        >>> sorted(Garden.from_text("N#/.G/##").noble_moves())
        [(1, 2), (3, 1), (3, 2)]
        """
        rules = rules or standard_rules()
        return frozenset(walking.stops(self, rules.stop_on_gardeners))

    def reach(self, column: int) -> frozenset[Cell]:
        """Every cell that the noble of this column can walk over (S10).

        >>> sorted(Garden.from_text("#.#/#..").reach(1))
        [(1, 1), (2, 1)]
        """
        row = self.noble_row(self._check_column(column))
        start = (max(row, 1), column)  # From the terrace, the first step leads to row 1.
        if not self.is_occupied(start):
            return frozenset()
        return frozenset(walking.walks(self.occupied(), start))

    def route(self, cell: Cell) -> tuple[Cell, ...]:
        """A shortest walk to `cell` by the noble of its column, from where it stands; () if there is none.

        >>> Garden.from_text("N#/.#/##").route((3, 1))
        ((1, 1), (1, 2), (2, 2), (3, 2), (3, 1))
        """
        row, column = self.check_cell(cell)
        start = (self.noble_row(column), column)
        shortest_walks = walking.walks(self.occupied(), start)
        return shortest_walks.get((row, column), ())

    def score(self, orders: Iterable[int] = (), rules: Rules | None = None) -> ScoreSheet:
        """A sheet of the bonuses at the end: full rows, full columns, and `orders`, which are columns.

        >>> Garden.from_text("##/N.").score(orders=[1])
           5  the labyrinth column is full (S15)
           2  labyrinth order: noble in row 2 (S16)
           7  total
        """
        if not isinstance(orders, Iterable):
            raise InputError(f"orders are a list of column numbers, such as [1, 5], not {quoted(orders)}.")
        orders = [self._check_column(column) for column in orders]
        if len(set(orders)) < len(orders):
            raise InputError(f"S5: there is one order card per column, but orders are {orders}.")
        return ScoreSheet(tuple(scoring.bonus_lines(self, orders, rules or standard_rules())))

    def tiles_needed(self, *targets: Cell) -> frozenset[Cell]:
        """A smallest set of empty cells that, filled, joins these cells to row 1.

        It is a Steiner tree. To read the code, import `analysis` and run `analysis.tiles_needed??`.

        >>> Garden.from_text("###/.../.#.").tiles_needed((3, 2))
        {(2, 2)}
        """
        needed: frozenset[Cell] = part_of(NAME, "analysis").tiles_needed(self, *targets)
        return needed

    def draw(self, marks: Marks | None = None) -> Picture:
        """A picture of the garden, with `marks` such as tints, rings and trails laid over it."""
        picture: Picture = part_of(NAME, "drawing").draw_garden(self, marks or Marks())
        return picture

    def _repr_svg_(self) -> str:
        return self.draw().svg
