"""The graph of a farm. F12: a step goes to an orthogonally adjacent location, and never across a gap."""

from bisect import insort
from collections.abc import Collection, Container

from gamekit.core.cells import Cell, neighbours


def search(start: Cell, built: Container[Cell], limit: int | None = None) -> dict[Cell, int]:
    """Breadth-first search: the steps from `start`, built or not, to each built cell within the limit."""
    steps = {start: 0}
    queue = [start]
    for cell in queue:
        taken = steps[cell]
        if taken == limit:
            break
        for near in neighbours(cell):
            if near in built and near not in steps:
                steps[near] = taken + 1
                queue.append(near)
    return steps


def is_within(start: Cell, end: Cell, limit: int, built: Container[Cell]) -> bool:
    """`end in search(start, built, limit)` for a built `end`, without the search where one look will do."""
    (row, column), (end_row, end_column) = start, end
    manhattan = abs(row - end_row) + abs(column - end_column)
    if manhattan > limit or manhattan < 2:
        return manhattan <= limit  # No path is shorter than that.
    if limit > 2:
        return end in search(start, built, limit)
    if row == end_row or column == end_column:
        return ((row + end_row) // 2, (column + end_column) // 2) in built
    return (row, end_column) in built or (end_row, column) in built


def shortest_path(start: Cell, end: Cell, built: Collection[Cell]) -> tuple[Cell, ...]:
    """A shortest path through built cells, both ends included, or () if none. Either end may be empty."""
    steps = search(end, {*built, start})
    if start not in steps:
        return ()
    path = [start]
    while path[-1] != end:
        path.append(min((near for near in neighbours(path[-1]) if near in steps), key=steps.__getitem__))
    return tuple(path)


def sites_after(sites: tuple[Cell, ...], built: Container[Cell], cell: Cell) -> list[Cell]:
    """The sites once one more cell is built on: it is taken, and its empty neighbours join."""
    after = list(sites)
    if cell in after:
        after.remove(cell)
    for near in neighbours(cell):
        if near not in built and near not in after:
            insort(after, near)
    return after


def shifted(cells: list[Cell], down: int, right: int) -> list[Cell]:
    """The cells moved so many rows down and columns to the right."""
    return [(row + down, column + right) for row, column in cells]
