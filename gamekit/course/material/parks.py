"""Gardens of any size, on which the work of a student's search is counted."""

from __future__ import annotations

from dataclasses import dataclass

import networkx as nx

from gamekit.core.cells import Cell


@dataclass(frozen=True)
class Park:
    """Has those methods of a Garden that the lessons use. It has no gardeners, and no noble has moved."""

    rows: int
    columns: int
    filled: frozenset[Cell]
    ready_graph: nx.Graph[Cell]
    """Made beforehand, so that asking for it again and again is not counted as searching."""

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
        return self.ready_graph


def winding(rows: int, columns: int, open_from: int | None = None, empty_rows: int = 0) -> Park:
    """A park with one path that winds to and fro, row by row, above `empty_rows` more rows.

    From row `open_from` on, it is all tiles. The bends slow down a method that sweeps the park again and
    again, and the many ways through an open or empty part slow down one that searches depth first.
    """
    graph: nx.Graph[Cell] = nx.grid_2d_graph(range(1, rows + 1), range(1, columns + 1))
    for row in range(2, open_from or rows + 1, 2):
        bend = columns if row % 4 else 1
        graph.remove_nodes_from((row, column) for column in range(1, columns + 1) if column != bend)
    return Park(rows + empty_rows, columns, frozenset(graph), graph)
