"""Union-find: which nodes are connected, kept up to date as edges arrive."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from gamekit.core.errors import InputError, quoted
from gamekit.core.words import counted
from gamekit.graphs.step import Step, Steps
from gamekit.graphs.words import Edge, Graph, Node, check_graph, name


def union_find(graph: Graph, edges: Iterable[Edge] | None = None) -> Steps:
    """Yield the steps of joining the sets at the ends of each edge, the smaller set under the larger.

    `edges` gives the order, or a part of the graph. Direction is ignored. The last step holds the sets
    as `groups`, each with its root first.

    >>> import networkx as nx
    >>> *_, last = union_find(nx.Graph(["AB", "CD", "BE"]))
    >>> last.groups
    (('A', 'B', 'E'), ('C', 'D'))
    """
    order = _checked(graph, edges)
    parent = {node: node for node in graph}
    size = dict.fromkeys(graph, 1)

    def find(node: Node) -> Node:
        while parent[node] != node:
            node = parent[node]
        return node

    tell = _Narrator(graph, order, parent, find)
    tie = yield tell.start()
    for u, v in order:
        big, small = find(u), find(v)
        if size[big] < size[small] or small == tie:
            big, small = small, big
        if big != small:
            parent[small] = big
            size[big] += size[small]
        tie = yield tell.union(big, small, size[big])
    yield tell.end()


def sets_by_root(root: dict[Node, Node]) -> dict[Node, list[Node]]:
    """The members of each set, its root first, given the root of each node."""
    members = {node: [node] for node in root if root[node] == node}
    for node in root:
        if root[node] != node:
            members[root[node]].append(node)
    return members


@dataclass
class _Narrator:
    """Holds the live variables of `union_find`, and puts each union into words."""

    graph: Graph
    order: list[Edge]
    parent: dict[Node, Node]
    find: Callable[[Node], Node]
    done: int = 0

    def start(self) -> Step:
        return self._step("Every node starts as a set of its own, and is its root.")

    def union(self, big: Node, small: Node, size: int) -> Step:
        edge = self.order[self.done]
        self.done += 1
        u, v, root, other = (name(self.graph, node) for node in (*edge, big, small))
        news = f"hang the root {other} under {root}, making a set of {size}"
        if big == small:
            news = f"both ends already have the root {root}, so nothing changes"
        return self._step(f"Edge {u} to {v}: {news}.", edge)

    def end(self) -> Step:
        sets = counted(sum(node == self.parent[node] for node in self.graph), "set")
        return self._step(
            f"No edge is left. The nodes form {sets}: two are connected exactly if they share a root."
        )

    def _step(self, sentence: str, edge: Sequence[Node] = ()) -> Step:
        members = sets_by_root({node: self.find(node) for node in self.graph})
        coming = self.order[self.done] if self.done < len(self.order) else ()
        roots = dict.fromkeys(map(self.find, coming))
        largest = max((len(members[root]) for root in roots), default=0)
        ends = " to ".join(name(self.graph, end) for end in coming)
        return Step(
            self.find(edge[0]) if edge else None,
            sentence,
            frontier=coming,
            parent=self.parent,
            path=edge,
            groups=members.values(),
            container="Sets",
            weight=None,
            question=f"Next is the edge {ends}. Click the root that both will have." if coming else "",
            choices=[root for root in roots if len(members[root]) == largest],
        )


def _checked(graph: Graph, edges: Iterable[Edge] | None) -> list[Edge]:
    check_graph(graph)
    order = []
    for edge in graph.edges() if edges is None else edges:
        ends = edge[:2] if isinstance(edge, tuple | list) else ()
        if len(ends) < 2 or not all(end in graph for end in ends):
            raise InputError(f"{quoted(edge)} is not a pair of nodes of the graph.")
        order.append((ends[0], ends[1]))
    return order
