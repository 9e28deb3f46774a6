"""A garden as islands of tiles, and the links of new tiles that could join them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from statistics import fmean
from string import ascii_uppercase

import networkx as nx

from gamekit.core.cells import Cell, neighbours
from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Drawn, Picture
from gamekit.sanssouci import Garden
from gamekit.sanssouci.analysis.costs import all_cells

__all__ = ["Islands"]


@dataclass(frozen=True, repr=False)
class Islands(Drawn):
    """The islands of a garden, lettered in reading order, so that row 1 is A.

    Args:
        garden: the garden.
        column_prices: what a new tile costs in each column, from the left. By default each costs 1.

    >>> islands = Islands(Garden.from_text("###/.../#.#"), [5, 1, 2])
    >>> list(islands.graph().edges(data="weight"))
    [('A', 'B', 2), ('A', 'C', 2), ('B', 'C', 1)]
    """

    garden: Garden
    column_prices: Sequence[int] = ()

    @cached_property
    def cells(self) -> dict[str, list[Cell]]:
        """The tiles of each island, by its letter."""
        pieces = sorted(map(sorted, nx.connected_components(self.garden.graph())))
        return dict(zip(ascii_uppercase, pieces, strict=False))

    @cached_property
    def prices(self) -> dict[Cell, int]:
        """The price of each empty space."""
        empty = [cell for cell in all_cells(self.garden) if not self.garden.is_occupied(cell)]
        return {cell: self.column_prices[cell[1] - 1] if self.column_prices else 1 for cell in empty}

    def graph(self, longest: int | None = None) -> nx.Graph[str]:
        """Return the islands as nodes, and as edges the cheapest link between each two.

        An edge has its "weight", and its "tiles", which are all empty spaces. Links of more than
        `longest` tiles are left out.
        """
        graph: nx.Graph[str] = nx.Graph()
        for letter, cells in self.cells.items():
            middle = fmean(c for _, c in cells), -fmean(r for r, _ in cells)
            graph.add_node(letter, pos=middle, cells=tuple(cells))
        for a, b in combinations(self.cells, 2):
            tiles = self._link(a, b)
            if tiles and len(tiles) <= (longest or len(tiles)):
                graph.add_edge(a, b, weight=sum(self.prices[cell] for cell in tiles), tiles=tiles)
        return graph

    def draw(self, marks: Marks | None = None, /) -> Picture:
        """Return the garden with a letter on each island, and any further marks."""
        marks = marks or Marks()
        letters = {cell: letter for letter, cells in self.cells.items() for cell in cells}
        labels: Mapping[Cell, str] = {**letters, **marks.labels}
        return self.garden.draw(replace(marks, labels=labels))

    def _link(self, a: str, b: str) -> tuple[Cell, ...]:
        open_cells = {*self.prices, *self.cells[a], *self.cells[b]}
        ways = nx.Graph((c, near) for c in sorted(open_cells) for near in neighbours(c) if near in open_cells)
        try:
            path = nx.dijkstra_path(
                ways, self.cells[a][0], self.cells[b][0], lambda _, cell, __: self.prices.get(cell, 0)
            )
        except (nx.NetworkXNoPath, nx.NodeNotFound):
            return ()
        return tuple(cell for cell in path if cell in self.prices)

    def _repr_svg_(self) -> str:
        return self.draw().svg

    def __repr__(self) -> str:
        return f"<Islands {', '.join(self.cells)}>"
