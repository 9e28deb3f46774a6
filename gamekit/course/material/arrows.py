"""Directed graphs as plain dicts, from each node to a list of neighbours or to a dict of their weights."""

import math
from collections.abc import Iterator, Mapping
from itertools import product
from random import Random
from string import ascii_uppercase
from typing import Any

import networkx as nx

from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.graphs import Step
from gamekit.graphs.drawing import StepDrawer

Arrows = dict[Any, Any]
_MOST_TO_SHRINK = 20


def as_networkx(arrows: Arrows) -> "nx.DiGraph[Any]":
    """Return the same graph, with its nodes and edges in the same order.

    >>> list(as_networkx({"A": {"B": -1}, "B": {}}).edges(data="weight"))
    [('A', 'B', -1)]
    """
    graph: nx.DiGraph[Any] = nx.DiGraph()
    graph.add_nodes_from(arrows)
    for here, ends in arrows.items():
        for there in ends:
            graph.add_edge(here, there, **({"weight": ends[there]} if isinstance(ends, Mapping) else {}))
    return graph


def random_arrows(rng: Random, size: int, *, acyclic: bool = False) -> Arrows:
    """Return a graph of lettered nodes in a random order, each with a list of about two neighbours."""
    letters = rng.sample(ascii_uppercase[:size], size)
    arrows: Arrows = {letter: [] for letter in rng.sample(letters, size)}
    for a, b in rng.sample(list(product(range(size), repeat=2)), size * size):
        allowed = a < b if acyclic else a != b
        if allowed and rng.random() < (3 if acyclic else 1.8) / size:
            arrows[letters[a]].append(letters[b])
    return arrows


def smaller(arrows: Arrows, *kept: Any) -> Iterator[tuple[Any, ...]]:
    """Yield the graph with a node or an edge fewer. The nodes among the other arguments stay."""
    if len(arrows) > _MOST_TO_SHRINK:
        return
    for gone in arrows:
        if gone not in kept:
            yield {here: _without(ends, gone) for here, ends in arrows.items() if here != gone}, *kept
    for here, ends in arrows.items():
        for gone in ends:
            yield {**arrows, here: _without(ends, gone)}, *kept


def _without(ends: Any, gone: Any) -> Any:
    rest = [end for end in ends if end != gone]
    return {end: ends[end] for end in rest} if isinstance(ends, Mapping) else rest


def draw(_marks: Marks, arrows: Arrows, *_rest: Any) -> Picture:
    """Return the graph as a diagram, with its nodes on a ring."""
    return on_a_ring(as_networkx(arrows))


def on_a_ring(graph: "nx.Graph[Any]") -> Picture:
    """Return the graph as a diagram. Its nodes stand on a ring, unless they are cells."""
    for number, node in enumerate(graph):
        if not isinstance(node, tuple):
            angle = number * math.tau / len(graph)
            graph.nodes[node]["pos"] = math.sin(angle), math.cos(angle)
    return StepDrawer(graph, [Step()]).draw(Step(), width=420)
