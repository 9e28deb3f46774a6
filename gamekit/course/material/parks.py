"""Gardens of any size, on which the work of a student's search is counted."""

from __future__ import annotations

from dataclasses import dataclass

import networkx as nx

from gamekit.core.cells import Cell, neighbours


@dataclass(frozen=True)
class Park:
    """Has those methods of a Garden that the lessons use. It has no gardeners, and no noble has moved."""

    rows: int
    columns: int
    filled: frozenset[Cell]

    def occupied(self) -> frozenset[Cell]:
        """The cells that have a tile."""
        return self.filled

    def is_occupied(self, cell: Cell) -> bool:
        """Whether this cell has a tile."""
        return cell in self.filled

    def kind(self, cell: Cell) -> str:
        """The cell's sign: "#" for a tile and "." for none."""
        return "#" if cell in self.filled else "."

    def noble_row(self, column: int) -> int:
        """Always 0, the terrace."""
        return 0

    def graph(self) -> nx.Graph[Cell]:
        """A node for each tile, and an edge between tiles that share a side."""
        graph: nx.Graph[Cell] = nx.Graph()
        for cell in sorted(self.filled):
            graph.add_node(cell)
            graph.add_edges_from((other, cell) for other in neighbours(cell) if other in graph)
        return graph


def winding(rows: int, columns: int, open_from: int | None = None) -> Park:
    """A park with one path that winds to and fro, row by row. From row `open_from` on, it is all tiles.

    The bends make a method that sweeps the park again and again go slowly, and the many loops of the
    open part do that to one that searches depth first.
    """
    return Park(
        rows,
        columns,
        frozenset(
            (row, column)
            for row in range(1, rows + 1)
            for column in range(1, columns + 1)
            if row % 2 or column == (columns if row % 4 else 1) or row >= (open_from or rows + 1)
        ),
    )
