"""A flow through a network, and what it leaves room for."""

import copy
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import networkx as nx

from gamekit.core.errors import InputError, quoted
from gamekit.graphs.costs import arcs, check_attribute, checked_amount
from gamekit.graphs.words import Edge, Graph, Node, check_nodes, name, number


class Flow:
    """How much runs along each edge. It starts empty and never changes: `pushed` gives a new one.

    As in networkx, an edge without a capacity has no limit and an undirected edge runs either way.

    >>> import networkx as nx
    >>> pipes = nx.DiGraph([("source", "A", {"capacity": 3}), ("A", "sink", {"capacity": 2})])
    >>> flow = Flow(pipes).pushed(["source", "A", "sink"])
    >>> flow.value, flow.spare("source", "A"), flow.returnable("A", "source")
    (2, 1, 2)
    """

    def __init__(
        self, graph: Graph, source: Node = "source", sink: Node = "sink", capacity: str = "capacity"
    ) -> None:
        check_nodes(graph, "source", [source])
        check_nodes(graph, "sink", [sink])
        if source == sink:
            raise InputError("the source and the sink must be different nodes.")
        if capacity != "capacity" and graph.number_of_edges():
            check_attribute(graph, capacity)
        self.graph, self.source, self.sink, self.attribute = graph, source, sink, capacity
        self.capacities: dict[Edge, float] = {}
        for u, v, data in arcs(graph):
            if u != v:
                what = f"the capacity of {name(graph, u)} → {name(graph, v)}"
                limit = checked_amount(what, data.get(capacity, math.inf))
                self.capacities[u, v] = self.capacities.get((u, v), 0) + limit
        self.amounts: dict[Edge, float] = dict.fromkeys(self.capacities, 0)
        self.paths: tuple[tuple[Node, ...], ...] = ()
        """The paths that were pushed, in order."""
        self._near: dict[Node, dict[Node, None]] = {node: {} for node in graph}
        for u, v in (*self.capacities, *((v, u) for u, v in self.capacities)):
            self._near[u][v] = None

    @property
    def value(self) -> float:
        """How much arrives at the sink."""
        return sum(amount for (_, v), amount in self.amounts.items() if v == self.sink)

    def spare(self, u: Node, v: Node) -> float:
        """The capacity from u to v that is not in use."""
        return _less(self.capacities.get((u, v), 0), self.amounts.get((u, v), 0))

    def returnable(self, u: Node, v: Node) -> float:
        """What runs from v to u now, and could be taken back: the backward edge from u to v."""
        return self.amounts.get((v, u), 0)

    def room(self, u: Node, v: Node) -> float:
        """How much more can move from u to v: what is spare, plus what can be taken back."""
        return self.spare(u, v) + self.returnable(u, v)

    def residual(self) -> "nx.DiGraph[Any]":
        """Every move that is still open, with its room as "capacity"."""
        residual: nx.DiGraph[Any] = nx.DiGraph()
        residual.add_nodes_from(self.graph.nodes(data=True))
        for u, v in (*self.capacities, *((v, u) for u, v in self.capacities)):
            if self.room(u, v) > 0:
                residual.add_edge(u, v, capacity=self.room(u, v), backward=self.returnable(u, v) > 0)
        return residual

    def shortest_path(self) -> tuple[Node, ...]:
        """An augmenting path with the fewest edges, found breadth first; empty if there is none."""
        # Building the residual graph for each path would take most of a large run's time.
        paths: dict[Node, tuple[Node, ...]] = {self.source: (self.source,)}
        queue = [self.source]
        for u in queue:
            for v in self._near[u]:
                if v not in paths and self.room(u, v) > 0:
                    paths[v] = (*paths[u], v)
                    queue.append(v)
            if self.sink in paths:
                return paths[self.sink]
        return ()

    def bottleneck(self, path: Sequence[Node]) -> float:
        """The least room on any edge of the path."""
        return min(self.room(u, v) for u, v in pairwise(path))

    def pushed(self, path: Sequence[Node]) -> "Flow":
        """The flow after sending along this path as much as fits."""
        self._check(path)
        amount, after = self.bottleneck(path), copy.copy(self)
        after.amounts, after.paths = dict(self.amounts), (*self.paths, tuple(path))
        for u, v in pairwise(path):
            taken_back = min(amount, self.returnable(u, v))
            if taken_back:
                after.amounts[v, u] = _less(self.amounts[v, u], taken_back)
            if (u, v) in after.amounts:
                after.amounts[u, v] += _less(amount, taken_back)
        return after

    def source_side(self) -> tuple[Node, ...]:
        """The nodes to which more could still be sent."""
        reached = {self.source, *nx.descendants(self.residual(), self.source)}
        return tuple(node for node in self.graph if node in reached)

    def cut(self) -> tuple[Edge, ...]:
        """The edges that leave the source side. Once no path is left, they are a minimum cut."""
        side = set(self.source_side())
        return tuple((u, v) for u, v in self.capacities if u in side and v not in side)

    def obstacle(self, u: Node, v: Node) -> str:
        """Why nothing can be sent from u to v, or "" if something can."""
        here, there = name(self.graph, u), name(self.graph, v)
        if self.room(u, v) > 0:
            return ""
        if self.capacities.get((u, v)) == 0:
            return f"The edge {here} → {there} has capacity 0."
        if (u, v) in self.capacities:
            limit = number(self.capacities[u, v])
            return f"The edge {here} → {there} is full: it already carries {limit} of {limit}."
        if (v, u) in self.capacities:
            return f"That edge runs the other way, {there} → {here}, and carries nothing to take back."
        return f"No edge leads from {here} to {there}."

    def _check(self, path: Sequence[Node]) -> None:
        if not isinstance(path, list | tuple) or not path or (path[0], path[-1]) != (self.source, self.sink):
            raise InputError(f"a path leads from {self.source!r} to {self.sink!r}, unlike {quoted(path)}.")
        check_nodes(self.graph, "stop", path)
        if len(set(path)) < len(path):
            raise InputError(f"the path {quoted(path)} visits a node twice.")
        for u, v in pairwise(path):
            if self.room(u, v) <= 0:
                raise InputError(self.obstacle(u, v))
        if self.bottleneck(path) == math.inf:
            raise InputError(f"no edge of {quoted(path)} has a {self.attribute!r}, so the flow has no limit.")

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Flow):
            return NotImplemented
        return self.capacities == other.capacities and self.amounts == other.amounts

    def __repr__(self) -> str:
        return f"<Flow of {number(self.value)}>"


def _less(whole: float, part: float) -> float:
    """A difference without the sliver that rounding leaves of 0.1 + 0.2 - 0.3."""
    rest = whole - part
    return 0 if isinstance(rest, float) and math.isclose(whole, part, rel_tol=1e-12) else rest
