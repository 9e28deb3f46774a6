"""The cheapest edges that join all nodes, by Kruskal's method."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain

from networkx.utils import UnionFind

from gamekit.graphs.algorithms.union_find import sets_by_root
from gamekit.graphs.costs import Weight, check_weight, checked_amount, edge_weight
from gamekit.graphs.step import Step, Steps
from gamekit.graphs.words import Edge, Graph, Node, check_undirected, listed, name, number


def kruskal(graph: Graph, weight: Weight = "weight") -> Steps:
    """Yield the steps of taking the edges cheapest first, and skipping each one that would close a cycle.

    `weight` is as in networkx: an attribute of the edges, a function of (u, v, data), or None. An edge
    without the attribute costs 1. The last step holds a minimum spanning tree as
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
    tell = _Narrator(graph, weight, cost, waiting, sets, tree)
    tie = yield tell.start()
    while waiting:
        u, v = waiting[0] if tie is None else tell.edge_picked_by(tie)
        waiting.remove((u, v))
        if sets[u] != sets[v]:  # An edge within one set would close a cycle, and is skipped.
            sets.union(u, v)
            tree.append((u, v))
            tie = yield tell.take((u, v), tie if tie in graph else u)
    yield tell.end()


@dataclass
class _Narrator:
    """Holds the live variables of `kruskal`, and puts each edge that it takes into words."""

    graph: Graph
    weight: Weight
    cost: dict[Edge, float]
    waiting: list[Edge]
    sets: "UnionFind[Node]"
    tree: list[Edge]
    told: set[Edge] = field(default_factory=set)

    def start(self) -> Step:
        return self._step("No edge is taken yet, so every node is a piece of its own.")

    def edge_picked_by(self, click: Node | Edge) -> Edge:
        """A student clicks an edge, or one of its ends."""
        ends = {click} if click in self.graph else set(click)
        return next(edge for edge in self._cheapest() if ends <= set(edge))

    def take(self, edge: Edge, node: Node) -> Step:
        self.told.add(edge)
        skipped = [
            other for other in self.cost if self.cost[other] < self.cost[edge] and other not in self.told
        ]
        skipped.sort(key=self.cost.__getitem__)
        self.told.update(skipped)
        loops = listed([_priced(self.graph, self.cost, other) for other in skipped], 3)
        news = f"Skip {loops}: both ends are in one piece. " if skipped else ""
        news += f"Take {_priced(self.graph, self.cost, edge)}, which joins two pieces."
        return self._step(news, node, edge, skipped)

    def end(self) -> Step:
        pieces, total = len(self.graph) - len(self.tree), number(sum(self.cost[edge] for edge in self.tree))
        ending = "All nodes are joined" if pieces <= 1 else f"No edge joins the {pieces} pieces that are left"
        return self._step(
            f"{ending}. The edges that were taken cost {total}, and no cheaper ones join as much."
        )

    def _cheapest(self) -> list[Edge]:
        """The edges that may be taken next."""
        useful = [(u, v) for u, v in self.waiting if self.sets[u] != self.sets[v]]
        return [edge for edge in useful if self.cost[edge] == self.cost[useful[0]]]

    def _step(
        self, sentence: str, node: Node = None, edge: Sequence[Node] = (), skip: Sequence[Edge] = ()
    ) -> Step:
        root = {each: self.sets[each] for each in self.graph}
        return Step(
            node,
            sentence,
            path=edge,
            groups=sets_by_root(root).values(),
            cut=skip,
            container="Tree",
            weight=self.weight if isinstance(self.weight, str) else None,
            question="Which edge is taken next? Click its weight, or one of its ends.",
            choices=dict.fromkeys(chain.from_iterable(self._cheapest())),
            edges=self.tree,
            why_not=partial(_why_not, self.graph, self.cost, root),
        )


def _costs(graph: Graph, weight: Weight) -> dict[Edge, float]:
    """The cost of each edge. Of parallel edges, only the cheapest counts."""
    check_undirected(graph, "a spanning tree")
    check_weight(graph, weight)
    cost: dict[Edge, float] = {}
    for u, v, data in graph.edges(data=True):
        amount = edge_weight(weight, u, v, data)
        if amount is not None:
            checked_amount(f"the weight of {name(graph, u)} to {name(graph, v)}", amount)
            cost[u, v] = min(amount, cost.get((u, v), amount))
    return cost


def _priced(graph: Graph, cost: Mapping[Edge, float], edge: Edge) -> str:
    return f"{name(graph, edge[0])} to {name(graph, edge[1])} for {number(cost[edge])}"


def _why_not(graph: Graph, cost: Mapping[Edge, float], root: Mapping[Node, Node], node: Node) -> str:
    if node not in graph:
        return _why_not_edge(graph, cost, root, node)
    leaving = [amount for (u, v), amount in cost.items() if node in (u, v) and root[u] != root[v]]
    if not leaving:
        return f"No edge leads from {name(graph, node)} to another piece. An edge inside one closes a cycle."
    return (
        f"The cheapest edge from {name(graph, node)} to another piece costs {number(min(leaving))}. "
        "A cheaper one joins two pieces elsewhere."
    )


def _why_not_edge(graph: Graph, cost: Mapping[Edge, float], root: Mapping[Node, Node], edge: Edge) -> str:
    """Why this edge cannot be taken next, or "" if it can."""
    u, v = edge if edge in cost else edge[::-1]
    if (u, v) not in cost:
        return "The weight function has closed that edge."
    if root[u] == root[v]:
        return f"{name(graph, u)} and {name(graph, v)} are in one piece already."
    if any(amount < cost[u, v] for (a, b), amount in cost.items() if root[a] != root[b]):
        return f"That edge costs {number(cost[u, v])}, and a cheaper one joins two pieces."
    return ""
