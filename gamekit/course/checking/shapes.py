"""The kinds of answer: how each is read, compared and shown. `typed` has those that students type."""

import math
import numbers
from collections.abc import Callable, Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any, NamedTuple

import networkx as nx

from gamekit.core.cells import Cell
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks, Trail

__all__ = [
    "ANYTHING",
    "CELL",
    "CELLS",
    "CELL_NUMBERS",
    "GRAPH",
    "NODES",
    "NUMBER",
    "PATH",
    "TRUTH",
    "Shape",
    "cell",
    "close",
    "interval",
    "number",
]


@dataclass(frozen=True)
class Shape:
    """A kind of answer, for the `returns` of an exercise or the `shape` of a question.

    >>> CELLS.read([[2, 3], (2, 3)])
    frozenset({(2, 3)})
    """

    name: str
    """Completes "The function should return ..." and "Answer with ..."."""
    read: Callable[[Any], Any]
    """The plain form of a value, ready for `same`. Raises TypeError or ValueError for another kind."""
    marks: Callable[[Any, Any], Marks] | None = None
    """Marks for one answer, given the answer that stands beside it (which may be None)."""
    same: Callable[[Any, Any], bool] = lambda a, b: bool(a == b)
    write: Callable[[Any], str] = str
    """A plain form in words."""
    click: Callable[[Any], str] = str
    """What a click on one part of a plain form reports."""

    def clicks_for(self, answer: Any) -> list[str]:
        """The clicks that give this answer."""
        plain = self.read(answer)
        return list(map(self.click, sorted(plain) if isinstance(plain, frozenset) else plain))


class GridGraph(NamedTuple):
    """The plain form of a graph on cells: its nodes and edges, sorted."""

    nodes: list[Cell]
    edges: list[tuple[Cell, Cell]]

    def __repr__(self) -> str:
        edges = ", ".join(f"{a}-{b}" for a, b in self.edges)
        return f"{len(self.nodes)} nodes, {len(self.edges)} edges: {edges}"


def cell(value: Any) -> Cell:
    """Any pair of whole numbers as a tuple. Raises TypeError or ValueError for anything else."""
    row, column = value
    if not (isinstance(row, numbers.Integral) and isinstance(column, numbers.Integral)):
        raise TypeError
    return int(row), int(column)


def number(value: Any) -> float:
    """Any real number as an int or a float. Raises TypeError for anything else, a bool included."""
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError
    return int(value) if isinstance(value, numbers.Integral) else float(value)


def close(a: float, b: float) -> bool:
    """Whether two numbers agree to six digits."""
    return math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-9)


def interval(digits: int) -> Shape:
    """The shape of (low, high). Each end may be off by 4% of the width, and by one in the last digit."""

    def read(value: Any) -> tuple[float, float]:
        low, high = value
        return round(number(low), digits), round(number(high), digits)

    def same(a: tuple[float, float], b: tuple[float, float]) -> bool:
        return all(abs(x - y) <= 0.04 * abs(a[1] - a[0]) + 10**-digits for x, y in zip(a, b, strict=True))

    return Shape("two numbers, (low, high)", read, same=same)


def _something(value: Any) -> Any:
    if value is None:
        raise TypeError
    return value


def _truth(value: Any) -> bool:
    if not isinstance(value, bool) and type(value).__name__ != "bool":  # numpy has a bool of its own
        raise TypeError
    return bool(value)


def _cell_numbers(value: Any) -> dict[Cell, float]:
    if not isinstance(value, Mapping):
        raise TypeError
    return dict(sorted((cell(key), number(entry)) for key, entry in value.items()))


def _cells(value: Iterable[Any]) -> list[Cell]:
    if isinstance(value, str):
        raise TypeError
    return [cell(each) for each in value]


def _nodes(value: Iterable[Any]) -> list[Any]:
    if isinstance(value, Set | Mapping):  # they have no order
        raise TypeError
    return list(value)


def _graph(value: Any) -> GridGraph:
    if not isinstance(value, nx.Graph) or value.is_directed():
        raise TypeError
    edges = {(min(pair), max(pair)) for pair in map(_cells, value.edges())}
    return GridGraph(sorted(_cells(value)), sorted(edges))


def _mark_graph(graph: GridGraph, other: GridGraph | None) -> Marks:
    other = other or graph
    odd = {*graph.nodes} ^ {*other.nodes} or {end for edge in {*graph.edges} ^ {*other.edges} for end in edge}
    edges = [*((node, node) for node in graph.nodes), *graph.edges]
    return Marks(edges=edges, rings=dict.fromkeys(sorted(odd), svg.BAD))


def _mark_cells(cells: frozenset[Cell], other: frozenset[Cell] | None) -> Marks:
    rings = dict.fromkeys(sorted(cells ^ other), svg.BAD) if other is not None else {}
    return Marks(tints=dict.fromkeys(sorted(cells), svg.CHOICE), rings=rings)


def _mark_numbers(found: dict[Cell, float], other: dict[Cell, float] | None) -> Marks:
    beside = found if other is None else other
    rings = {each: svg.BAD for each in sorted({*found, *beside}) if found.get(each) != beside.get(each)}
    return Marks(labels={each: f"{value:.3g}" for each, value in found.items()}, rings=rings)


ANYTHING = Shape("a value", _something)
NUMBER = Shape("a number", number, same=close)
TRUTH = Shape("True or False", _truth)
CELL = Shape("a cell, such as (2, 3)", cell, lambda one, _: Marks(tints={one: svg.CHOICE}))
CELLS = Shape("a set of cells, such as {(2, 3), (4, 1)}", lambda v: frozenset(_cells(v)), _mark_cells)
PATH = Shape("a list of cells, such as [(1, 1), (2, 1)]", _cells, lambda path, _: Marks(trails=[Trail(path)]))
NODES = Shape("a list of nodes, such as ['A', 'C']", _nodes)
CELL_NUMBERS = Shape("a dict from cells to numbers, such as {(1, 1): 0}", _cell_numbers, _mark_numbers)
GRAPH = Shape("an `nx.Graph` whose nodes are cells", _graph, _mark_graph)
