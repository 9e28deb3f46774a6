"""Cheapest paths where weights may be negative, or else a negative cycle."""

import math
from dataclasses import dataclass, replace

from gamekit.graphs.costs import Costs, Weight
from gamekit.graphs.step import Step, Steps
from gamekit.graphs.words import Graph, Node, check_nodes, name, names, number, route


def bellman_ford(graph: Graph, start: Node, weight: Weight = "weight") -> Steps:
    """Yield the steps of relaxing every edge, round after round, until no cost falls.

    `weight` is as for `dijkstra`, but may be negative. There is a step for each cost that falls.
    The last step holds each reached node's cost as `distance`, and its `parent`. If the start reaches a
    negative cycle, its nodes are `marked` in order, and the costs are not final.

    >>> import networkx as nx
    >>> graph = nx.DiGraph()
    >>> graph.add_weighted_edges_from([("A", "B", 2), ("A", "C", 5), ("C", "B", -4)])
    >>> *_, last = bellman_ford(graph, "A")
    >>> last.distance
    {'A': 0, 'B': 1, 'C': 5}
    """
    costs = Costs(graph, weight, allow_negative=True)
    check_nodes(graph, "start", [start])
    distance = {start: costs.of_node[start]}
    parent: dict[Node, Node] = {}
    tell = _Narrator(graph, weight, distance, parent)
    yield tell.start(start)
    for round_number in range(1, len(graph) + 1):
        lowered = None
        for node in graph:
            for neighbour, cost in costs.steps_from(node):
                offer = distance.get(node, math.inf) + cost
                before = distance.get(neighbour, math.inf)
                if offer < before:  # Relax the edge.
                    distance[neighbour] = offer
                    parent[neighbour] = node
                    lowered = neighbour
                    yield tell.relax(round_number, node, neighbour, before)
        if lowered is None:
            yield tell.end(round_number)
            return
    # A path has at most n - 1 edges. So only a negative cycle can lower a cost in round n.
    yield tell.negative_cycle(_cycle_behind(lowered, parent))


def _cycle_behind(node: Node, parent: dict[Node, Node]) -> list[Node]:
    """Follow the parents until a node repeats. Return that cycle in the direction of its edges."""
    trail = []
    while node not in trail:
        trail.append(node)
        node = parent[node]
    return trail[trail.index(node) :][::-1]


@dataclass
class _Narrator:
    """Holds the live variables of `bellman_ford`, and puts each change into words."""

    graph: Graph
    weight: Weight
    distance: dict[Node, float]
    parent: dict[Node, Node]

    def start(self, start: Node) -> Step:
        return self._step(
            f"{name(self.graph, start)} costs {number(self.distance[start])}, and every other node ∞. "
            f"Each round relaxes the edges out of {names(self.graph, self.graph, 8)}, "
            "in this order."
        )

    def relax(self, round_number: int, node: Node, neighbour: Node, before: float) -> Step:
        sentence = (
            f"Round {round_number}: the edge from {name(self.graph, node)} lowers "
            f"{name(self.graph, neighbour)} from {number(before)} to {number(self.distance[neighbour])}."
        )
        return replace(self._step(sentence), node=neighbour, path=(node, neighbour))

    def end(self, round_number: int) -> Step:
        return self._step(f"Round {round_number} lowers no cost, so all costs are final.")

    def negative_cycle(self, cycle: list[Node]) -> Step:
        closed = [*cycle, cycle[0]]
        sentence = (
            f"A cost still fell in round {len(self.graph)}, so there is a negative cycle. "
            f"The parents lead to it: {route(self.graph, closed)}."
        )
        return replace(self._step(sentence), path=closed, marked=cycle)

    def _step(self, sentence: str) -> Step:
        return Step(
            sentence=sentence,
            distance=self.distance,
            parent=self.parent,
            weight=self.weight if isinstance(self.weight, str) else None,
            question="Click the node whose cost falls next.",
            why_not=lambda node: (
                f"The cost of {name(self.graph, node)} is not the next to fall. Go on from the last edge, "
                "and compare each edge's offer with the cost at its end."
            ),
        )
