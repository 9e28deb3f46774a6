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

Reader = Callable[[Any], Any]
"""Gives the plain form of a value. Raises TypeError or ValueError for a value of another kind."""


@dataclass(frozen=True)
class Shape:
    """A kind of answer, for the `returns` of an exercise or the `shape` of a question.

    >>> CELLS.read([[2, 3], (2, 3)])
    frozenset({(2, 3)})
    """

    name: str
    """Completes "The function should return ..." and "Answer with ..."."""
    read: Reader
    """The plain form of a value, ready for `same`."""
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


def instance_of(kind: Any) -> Reader:
    """Takes any value of this class, as it is."""

    def read(value: Any) -> Any:
        if not isinstance(value, kind):
            raise TypeError
        return value

    return read


def list_of(read_item: Reader) -> Reader:
    """Takes any collection or iterator but a text, and gives a list."""

    def read(value: Any) -> list[Any]:
        if isinstance(value, str):
            raise TypeError
        return list(map(read_item, value))

    return read


def set_of(read_item: Reader) -> Reader:
    """As `list_of`, where order and repeats do not count."""
    return lambda value: frozenset(list_of(read_item)(value))


def dict_of(read_key: Reader, read_entry: Reader) -> Reader:
    """Takes any mapping, and gives a dict with its keys in order."""

    def read(value: Any) -> dict[Any, Any]:
        keys = sorted(instance_of(Mapping)(value), key=str)
        return {read_key(key): read_entry(value[key]) for key in keys}

    return read


def pair_of(read_first: Reader, read_second: Reader) -> Reader:
    """Takes any two values, and gives a tuple."""

    def read(value: Any) -> tuple[Any, Any]:
        first, second = value
        return read_first(first), read_second(second)

    return read


def close(a: float, b: float) -> bool:
    """Whether two numbers agree to six digits."""
    return math.isclose(a, b, rel_tol=1e-6, abs_tol=1e-9)


def interval(digits: int) -> Shape:
    """The shape of (low, high). Each end may be off by 4% of the width, and by one in the last digit."""

    def end(value: Any) -> float:
        return round(number(value), digits)

    def same(a: tuple[float, float], b: tuple[float, float]) -> bool:
        return all(abs(x - y) <= 0.04 * abs(a[1] - a[0]) + 10**-digits for x, y in zip(a, b, strict=True))

    return Shape("two numbers, (low, high)", pair_of(end, end), same=same)


def _something(value: Any) -> Any:
    if value is None:
        raise TypeError
    return value


def _truth(value: Any) -> bool:
    if not isinstance(value, bool) and type(value).__name__ != "bool":  # numpy has a bool of its own
        raise TypeError
    return bool(value)


def _nodes(value: Iterable[Any]) -> list[Any]:
    if isinstance(value, Set | Mapping):  # they have no order
        raise TypeError
    return list(value)


def _graph(value: Any) -> GridGraph:
    if not isinstance(value, nx.Graph) or value.is_directed():
        raise TypeError
    edges = {(min(pair), max(pair)) for pair in map(list_of(cell), value.edges())}
    return GridGraph(sorted(map(cell, value)), sorted(edges))


def _mark_graph(graph: GridGraph, other: GridGraph | None) -> Marks:
    other = other or graph
    odd = set(graph.nodes) ^ set(other.nodes)
    if not odd:
        odd = odd.union(*set(graph.edges) ^ set(other.edges))
    edges = [*((node, node) for node in graph.nodes), *graph.edges]
    return Marks(edges=edges, rings=dict.fromkeys(sorted(odd), svg.BAD))


def _mark_cells(cells: frozenset[Cell], other: frozenset[Cell] | None) -> Marks:
    rings = dict.fromkeys(sorted(cells ^ other), svg.BAD) if other is not None else {}
    return Marks(tints=dict.fromkeys(sorted(cells), svg.CHOICE), rings=rings)


def _mark_path(path: list[Cell], _other: object) -> Marks:
    return Marks(trails=[Trail(path)])


def _mark_numbers(found: dict[Cell, float], other: dict[Cell, float] | None) -> Marks:
    beside = found if other is None else other
    rings = {each: svg.BAD for each in sorted({*found, *beside}) if found.get(each) != beside.get(each)}
    return Marks(labels={each: f"{value:.3g}" for each, value in found.items()}, rings=rings)


ANYTHING = Shape("a value", _something)
NUMBER = Shape("a number", number, same=close)
TRUTH = Shape("True or False", _truth)
CELL = Shape("a cell, such as (2, 3)", cell, lambda one, _: Marks(tints={one: svg.CHOICE}))
CELLS = Shape("a set of cells, such as {(2, 3), (4, 1)}", set_of(cell), _mark_cells)
PATH = Shape("a list of cells, such as [(1, 1), (2, 1)]", list_of(cell), _mark_path)
NODES = Shape("a list of nodes, such as ['A', 'C']", _nodes)
CELL_NUMBERS = Shape(
    "a dict from cells to numbers, such as {(1, 1): 0}", dict_of(cell, number), _mark_numbers
)
GRAPH = Shape("an `nx.Graph` whose nodes are cells", _graph, _mark_graph)
