"""Weighted graphs as plain dicts, `graph[here][there] == price`, to try a student's search on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations
from random import Random
from string import ascii_uppercase
from typing import Any

import networkx as nx

from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.core.watchdog import CutOff, Watchdog
from gamekit.course.material.arrows import as_networkx, on_a_ring

__all__ = ["as_dicts", "draw", "grid", "random_map", "shortcuts", "smaller", "steps_taken"]

PriceMap = dict[Any, dict[Any, int]]


class Price(int):
    """A whole number whose comparisons count as work, also those that `min` or `sorted` make unseen."""

    def __add__(self, other: Any) -> Any:
        return Price(int(self) + other) if isinstance(other, int) else int(self) + other

    __radd__ = __add__

    def __lt__(self, other: Any) -> bool:
        return bool(int(self) < (int(other) if isinstance(other, Price) else other))


def as_dicts(graph: nx.Graph[Any]) -> PriceMap:
    """Return the "weight" of each edge, by one end and then the other.

    >>> as_dicts(nx.Graph([("A", "B", {"weight": 3})]))
    {'A': {'B': 3}, 'B': {'A': 3}}
    """
    return {here: {there: data["weight"] for there, data in graph[here].items()} for here in graph}


def random_map(rng: Random, size: int) -> PriceMap:
    """Return a map in one piece, with `size` lettered nodes and some free edges."""
    letters = rng.sample(ascii_uppercase[:size], size)
    edges = [(letter, rng.choice(letters[max(0, n - 2) : n])) for n, letter in enumerate(letters) if n]
    edges += [pair for pair in combinations(letters, 2) if rng.random() < 1.6 / size]
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(sorted(letters))
    graph.add_weighted_edges_from((a, b, rng.choice((0, 1, 1, 2, 3, 4, 6, 9, 12))) for a, b in edges)
    return as_dicts(graph)


def grid(rows: int, columns: int, price: Callable[[], int]) -> PriceMap:
    """Return a map of (row, column) cells, in which `price()` gives the price of each edge in turn."""
    graph = nx.grid_2d_graph(range(1, rows + 1), range(1, columns + 1))
    nx.set_edge_attributes(graph, {edge: price() for edge in graph.edges}, "weight")
    return as_dicts(graph)


def shortcuts(size: int) -> PriceMap:
    """Return a map on which node 0 has a costly edge to every other, and a cheap chain joins them all.

    The chain is listed from its far end, so each round of relaxing finds only one more link of it.
    """
    graph: nx.Graph[int] = nx.Graph()
    graph.add_weighted_edges_from((0, node, Price(3 * node - 2)) for node in range(size - 1, 0, -1))
    graph.add_weighted_edges_from((node, node + 1, Price(1)) for node in range(1, size - 1))
    return as_dicts(graph)


def steps_taken(function: Callable[..., Any], *arguments: Any) -> int:
    """Return how many lines of your code, and calls of Python functions, `function(*arguments)` runs.

    It gives up after five million lines, and returns the count so far.
    """
    watchdog = Watchdog(5_000_000, 30)
    with suppress(CutOff):
        watchdog.call(function, *arguments)
    return watchdog.work


def smaller(prices: PriceMap, start: Any) -> Iterator[tuple[PriceMap, Any]]:
    """Yield the map with a node or an edge fewer, as far as it stays in one piece."""
    graph = as_networkx(prices).to_undirected()
    without = [nx.restricted_view(graph, [node], []) for node in graph if node != start]
    without += [nx.restricted_view(graph, [], [edge]) for edge in graph.edges]
    return ((as_dicts(rest), start) for rest in without if nx.is_connected(rest))


def draw(_marks: Marks, prices: PriceMap, *_rest: Any) -> Picture:
    """Return the map as a diagram. Lettered nodes stand on a ring."""
    return on_a_ring(as_networkx(prices).to_undirected())
