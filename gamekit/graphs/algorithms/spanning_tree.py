"""The cheapest edges that join all nodes, by Kruskal's method."""

from collections.abc import Mapping, Sequence
from functools import partial

from networkx.utils import UnionFind

from gamekit.core.errors import InputError
from gamekit.graphs.costs import check_attribute, checked_amount
from gamekit.graphs.step import Step, Steps
from gamekit.graphs.words import Edge, Graph, Node, check_graph, listed, name, number


def kruskal(graph: Graph, weight: str = "weight") -> Steps:
    """Yield the steps of taking the edges cheapest first, and skipping each one that would close a loop.

    An edge without the attribute `weight` costs 1. The last step holds a minimum spanning tree as
    `edges`; for a graph in several pieces, one tree for each.

    >>> import networkx as nx
    >>> graph = nx.Graph()
    >>> graph.add_weighted_edges_from([("A", "B", 1), ("B", "C", 2), ("A", "C", 5)])
    >>> *_, last = kruskal(graph)
    >>> last.edges
    (('A', 'B'), ('B', 'C'))
    """
    cost = _costs(graph, weight)
    waiting = sorted(cost, key=cost.__getitem__)
    sets = UnionFind(graph)
    tree: list[Edge] = []

    def cheapest() -> list[Edge]:
        useful = [(u, v) for u, v in waiting if sets[u] != sets[v]]
        return [edge for edge in useful if cost[edge] == cost[useful[0]]]

    def tell(sentence: str, node: Node = None, edge: Sequence[Node] = (), skip: Sequence[Edge] = ()) -> Step:
        root = {each: sets[each] for each in graph}
        groups = {top: [top] for top in graph if root[top] == top}
        for each in graph:
            groups[root[each]] += [each] * (each != root[each])
        return Step(
            node,
            sentence,
            path=edge,
            groups=groups.values(),
            cut=skip,
            container="Tree",
            weight=weight,
            question="Which edge is taken next? Click either of its ends.",
            choices=dict.fromkeys(end for edge in best for end in edge),
            edges=tree,
            why_not=partial(_why_not, graph, cost, root),
        )

    best = cheapest()
    tie = yield tell("No edge is taken yet, so every node is a piece of its own.")
    while best:
        u, v = edge = next(edge for edge in best if tie is None or tie in edge)
        skipped = [other for other in waiting if cost[other] < cost[edge]]
        waiting = [other for other in waiting if cost[other] >= cost[edge] and other != edge]
        sets.union(u, v)
        tree.append(edge)
        best = cheapest()
        loops = listed([_priced(graph, cost, other) for other in skipped], 3)
        news = f"Skip {loops}: both ends are in one piece. " if skipped else ""
        news += f"Take {_priced(graph, cost, edge)}, which joins two pieces."
        tie = yield tell(news, u if tie is None else tie, edge, skipped)
    pieces, total = len(graph) - len(tree), number(sum(cost[edge] for edge in tree))
    ending = "All nodes are joined" if pieces <= 1 else f"No edge joins the {pieces} pieces that are left"
    yield tell(f"{ending}. The edges that were taken cost {total}, and no cheaper ones join as much.")


def _costs(graph: Graph, weight: str) -> dict[Edge, float]:
    check_graph(graph)
    if graph.is_directed():
        raise InputError("a spanning tree needs edges that run both ways; pass graph.to_undirected().")
    if weight != "weight" and graph.number_of_edges():
        check_attribute(graph, weight)
    cost: dict[Edge, float] = {}
    for u, v, data in graph.edges(data=True):
        amount = checked_amount(f"the weight of {name(graph, u)} to {name(graph, v)}", data.get(weight, 1))
        cost[u, v] = min(amount, cost.get((u, v), amount))
    return cost


def _priced(graph: Graph, cost: Mapping[Edge, float], edge: Edge) -> str:
    return f"{name(graph, edge[0])} to {name(graph, edge[1])} for {number(cost[edge])}"


def _why_not(graph: Graph, cost: Mapping[Edge, float], root: Mapping[Node, Node], node: Node) -> str:
    leaving = [amount for (u, v), amount in cost.items() if node in (u, v) and root[u] != root[v]]
    if not leaving:
        return f"No edge leads from {name(graph, node)} to another piece. An edge inside one closes a loop."
    return (
        f"The cheapest edge from {name(graph, node)} to another piece costs {number(min(leaving))}. "
        "A cheaper one joins two pieces elsewhere."
    )
