"""The whole plot of a garden as a graph, empty cells included."""

from __future__ import annotations

from itertools import product

import networkx as nx

from gamekit.core.cells import Cell, neighbours
from gamekit.sanssouci.garden import Garden

TERRACE: Cell = (0, 0)
"""One node that stands for the whole terrace. It leads to every cell of row 1."""


def all_cells(garden: Garden) -> list[Cell]:
    """Every `(row, column)` of a garden, empty or not, in reading order."""
    return list(product(range(1, garden.rows + 1), range(1, garden.columns + 1)))


def cost_graph(garden: Garden) -> nx.DiGraph[Cell]:
    """Every cell and TERRACE. An edge's "weight" is 1 if it enters an empty cell and 0 if it enters a tile.

    The cost lies on the cells, but networkx looks for weights on edges only and silently ignores a node
    attribute of that name. So each edge carries the cost of its head, which makes the graph directed.

    >>> cost_graph(Garden.from_text("#/.")).edges[(1, 1), (2, 1)]
    {'weight': 1}
    """
    cost = {cell: 0 if garden.is_occupied(cell) else 1 for cell in all_cells(garden)}
    graph: nx.DiGraph[Cell] = nx.DiGraph()
    graph.add_node(TERRACE, label="Terrace", on_board=False)
    graph.add_nodes_from(cost)
    graph.add_weighted_edges_from((TERRACE, cell, cost[cell]) for cell in cost if cell[0] == 1)
    graph.add_weighted_edges_from((a, b, cost[b]) for a in cost for b in neighbours(a) if b in cost)
    return graph
