"""What it costs to walk a graph whose weights lie on edges, on nodes or on both."""

import math
from collections.abc import Callable, Iterable
from functools import partial
from numbers import Real
from typing import Any, TypeAlias

from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.graphs.words import Graph, Node, check_graph, name, number

Weight: TypeAlias = str | Callable[[Node, Node, dict[str, Any]], float | None] | None


class Costs:
    """Stepping to a node pays for the edge and for that node. A start pays for itself.

    An edge without the attribute costs 1, as in networkx, unless nodes carry it: then the edge is free.
    A function gets (u, v, data), as in networkx, and closes the edge by returning None.
    With None in place of a weight, every edge costs 1.
    """

    def __init__(self, graph: Graph, weight: Weight, *, allow_negative: bool = False) -> None:
        checked = partial(checked_amount, allow_negative=allow_negative)
        check_graph(graph)
        self.graph = graph
        on_nodes = {node: data[weight] for node, data in graph.nodes(data=True) if weight in data}
        check_weight(graph, weight)
        self.of_node: dict[Node, float] = {
            node: checked(f"the weight of {name(graph, node)}", on_nodes.get(node, 0)) for node in graph
        }
        self._steps: dict[Node, dict[Node, float]] = {node: {} for node in graph}
        for u, v, data in arcs(graph):
            cost = edge_weight(weight, u, v, data, default=0 if on_nodes else 1)
            if cost is not None:
                cost = checked(f"the weight of {name(graph, u)} → {name(graph, v)}", cost)
                cost += self.of_node[v]
                self._steps[u][v] = min(cost, self._steps[u].get(v, cost))

    def steps_from(self, node: Node) -> list[tuple[Node, float]]:
        """Each neighbour, with the cost of stepping there."""
        return list(self._steps[node].items())

    def check_zero_or_one(self) -> None:
        """Raise InputError if any step costs something else."""
        for node, steps in self._steps.items():
            for entered, cost in [(node, self.of_node[node]), *steps.items()]:
                if cost not in (0, 1):
                    raise InputError(
                        f"0-1 search needs every step to cost 0 or 1, but entering "
                        f"{name(self.graph, entered)} costs {number(cost)}. Use dijkstra."
                    )


def edge_weight(weight: Weight, u: Node, v: Node, data: dict[Any, Any], default: float = 1) -> float | None:
    """What an edge costs, or None if a weight function closes it."""
    return weight(u, v, data) if callable(weight) else data.get(weight, default)


def check_weight(graph: Graph, weight: Weight) -> None:
    """Raise InputError if the weight is the name of an attribute that nothing has."""
    if weight not in (None, "weight") and not callable(weight) and graph.number_of_edges():
        check_attribute(graph, str(weight))


def arcs(graph: Graph) -> Iterable[tuple[Node, Node, dict[str, Any]]]:
    """Every edge in each direction that it can be walked, with its data. Parallel edges come one by one."""
    return graph.to_directed(as_view=True).edges(data=True)


def checked_amount(what: str, value: Any, *, allow_negative: bool = False) -> float:
    """The value, if it is a number and not negative. `what` names it in the error."""
    amount: float = value
    if not isinstance(value, Real) or not amount >= (-math.inf if allow_negative else 0):
        kind = "a number" if allow_negative else "a number that is 0 or more"
        raise InputError(f"{what} must be {kind}, not {quoted(value)}.")
    return amount


def check_attribute(graph: Graph, attribute: str) -> None:
    """Raise InputError if nothing has this attribute. networkx would pass over a misspelling in silence."""
    known = [key for *_, data in (*graph.nodes(data=True), *graph.edges(data=True)) for key in data]
    if attribute not in known:
        hint = did_you_mean(str(attribute), map(str, known))
        raise InputError(f"no node or edge has the attribute {quoted(attribute)}.{hint}")
