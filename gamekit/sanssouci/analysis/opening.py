"""How many more tiles open a cell, that is, join it to row 1: cheapest paths and Steiner trees."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

import networkx as nx

from gamekit.core.answers import CellMap, CellSet
from gamekit.core.cells import Cell
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.errors import InputError
from gamekit.core.words import counted, listed
from gamekit.sanssouci.analysis.costs import TERRACE, all_cells, cost_graph
from gamekit.sanssouci.garden import Garden

MAX_TARGETS = 9
"""One for each noble. Every further target triples the work."""

_HEAT = ("#1a9850", "#ffe600", "#ff8000", "#e00000", "#90006a", "#38006b", "#000000")

_Group = tuple[Cell, ...]
_Halves = tuple[_Group, _Group]


class TilesNeeded(CellSet):
    """The empty cells to fill. `tree` holds the edges along which they join `targets` to row 1."""

    targets: tuple[Cell, ...]
    tree: tuple[tuple[Cell, Cell], ...]

    def marks(self) -> Marks:
        """The cells to fill, the targets, and the tree between them."""
        return Marks(
            tints=dict.fromkeys(self, svg.CHOICE),
            rings=dict.fromkeys(self.targets, svg.SELECTED),
            labels=dict.fromkeys(self, "+1"),
            edges=self.tree,
        )

    def __str__(self) -> str:
        if not self.targets:
            return "No cell to open, so no tile is needed."
        if not self:
            return f"No tile is needed to open {listed(self.targets)}."
        return f"Opening {listed(self.targets)} takes {counted(len(self), 'tile')}: {listed(self)}."


class HeatMap(CellMap):
    """A mapping from each cell to the fewest tiles that open it."""

    def marks(self) -> Marks:
        """A colour and a number for each cell."""
        colours = {cell: _HEAT[tiles] for cell, tiles in self.items()}
        return Marks(
            tints=colours,
            rings=colours,
            labels={cell: str(tiles) for cell, tiles in self.items() if tiles},
        )

    def __str__(self) -> str:
        hardest = max(self.values())
        return f"The tiles needed to open each cell: none on green, {hardest} at most."


def heat_map(garden: Garden) -> HeatMap:
    """For every cell, the fewest tiles that open it. One run of Dijkstra's algorithm finds them all.

    >>> heat_map(Garden.from_text("#/./."))
    {(1, 1): 0, (2, 1): 1, (3, 1): 2}
    """
    tiles = nx.single_source_dijkstra_path_length(cost_graph(garden), TERRACE)
    return HeatMap({cell: int(tiles[cell]) for cell in all_cells(garden)}, garden)


def tiles_needed(garden: Garden, *cells: Cell) -> TilesNeeded:
    """A smallest set of empty cells that, filled, joins these cells to row 1. Empty targets count too.

    >>> tiles_needed(Garden.from_text("#../.../#.."), (3, 1))
    {(2, 1)}
    """
    targets = sorted({garden.check_cell(cell) for cell in cells})
    if len(targets) > MAX_TARGETS:
        raise InputError(f"at most {MAX_TARGETS} cells can be opened together, not {len(targets)}.")
    graph = cost_graph(garden)
    # Among the trees with fewest tiles, prefer the one with fewest steps: it draws without detours.
    for _, _, edge in graph.edges(data=True):
        edge["weight"] = edge["weight"] * len(graph) + 1
    tree = steiner_tree(graph, TERRACE, targets)
    empty = (cell for _, cell in tree if not garden.is_occupied(cell))
    drawn = tuple((b if a == TERRACE else a, b) for a, b in tree)  # The terrace is no cell to draw from.
    return TilesNeeded(empty, position=garden, targets=tuple(targets), tree=drawn)


def steiner_tree(graph: nx.DiGraph[Cell], root: Cell, targets: Sequence[Cell]) -> list[tuple[Cell, Cell]]:
    """The edges of a cheapest tree from `root` to all targets, by Dreyfus and Wagner's method.

    A cheapest tree from a node to a group of targets runs along a cheapest path to a fork, and there splits
    the group in two. So solve small groups first. networkx's own `steiner_tree` only approximates.
    """
    if not targets:
        return []
    distance, path = {}, {}
    for node, (lengths, paths) in nx.all_pairs_dijkstra(graph):
        distance[node], path[node] = lengths, paths
    cost: dict[_Group, dict[Cell, float]] = {}  # of the cheapest tree from each node to a group
    for target in targets:
        cost[(target,)] = {node: distance[node][target] for node in graph}

    def split_cost(fork: Cell, halves: _Halves) -> float:
        return cost[halves[0]][fork] + cost[halves[1]][fork]

    forks: dict[_Group, dict[Cell, Cell]] = {}
    for size in range(2, len(targets) + 1):
        for group in combinations(targets, size):
            splits = list(_splits(group))
            from_fork = {}
            for fork in graph:
                from_fork[fork] = min(split_cost(fork, halves) for halves in splits)
            cost[group], forks[group] = {}, {}
            for node in graph:
                ways = [(length + from_fork[fork], fork) for fork, length in distance[node].items()]
                cost[group][node], forks[group][node] = min(ways)

    def edges(node: Cell, group: _Group) -> Iterator[tuple[Cell, Cell]]:
        end = forks[group][node] if len(group) > 1 else group[0]
        yield from pairwise(path[node][end])
        if len(group) > 1:
            for half in min(_splits(group), key=lambda halves: split_cost(end, halves)):
                yield from edges(end, half)

    return list(edges(root, tuple(targets)))


def _splits(group: _Group) -> Iterator[_Halves]:
    """Every way to part a group in two, once each."""
    for size in range(1, len(group)):
        for half in combinations(group[1:], size):
            yield half, tuple(target for target in group if target not in half)
