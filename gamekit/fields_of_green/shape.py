"""The graph of a farm: which cells are built, and how many steps lie between them (F12)."""

from collections.abc import Container
from functools import lru_cache

from gamekit.core.cells import Cell, neighbours
from gamekit.fields_of_green.immutable import lazy


class Shape:
    """Breadth-first searches over a set of cells, each made once. Farms of one shape share them."""

    def __init__(self, cells: frozenset[Cell]) -> None:
        self.cells = cells
        self._searches: dict[tuple[Cell, int | None], dict[Cell, int]] = {}

    @lazy
    def sites(self) -> tuple[Cell, ...]:
        """F11: the empty cells orthogonally next to a location, in reading order."""
        return tuple(sorted({near for cell in self.cells for near in neighbours(cell)} - self.cells))

    def steps(self, start: Cell, limit: int | None = None) -> dict[Cell, int]:
        """The locations at most `limit` steps from a cell, nearest first. The start may be empty.

        F12: a step goes to an orthogonally adjacent location, so it never crosses a gap.
        """
        found = self._searches.get((start, limit))
        if found is None:
            found = self._searches[start, limit] = search(start, self.cells, limit)
        return found

    def path(self, start: Cell, end: Cell) -> tuple[Cell, ...]:
        """A shortest path, both ends included, or () if there is none. Either end may be empty."""
        steps = search(end, self.cells | {start})
        if start not in steps:
            return ()
        path = [start]
        while path[-1] != end:
            path.append(min((near for near in neighbours(path[-1]) if near in steps), key=steps.__getitem__))
        return tuple(path)


def search(start: Cell, passable: Container[Cell], limit: int | None = None) -> dict[Cell, int]:
    """Breadth-first search: the steps from `start` to each cell that it reaches through passable ones."""
    steps = {start: 0}
    queue = [start]
    for cell in queue:
        if steps[cell] == limit:
            break
        for near in neighbours(cell):
            if near in passable and near not in steps:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


shape_of = lru_cache(maxsize=512)(Shape)
