"""Union-find: which nodes are connected, kept up to date as edges arrive."""

from collections.abc import Iterable, Sequence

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

    def tell(sentence: str, edge: Sequence[Node] = (), coming: Sequence[Edge] = ()) -> Step:
        return _step(graph, sentence, edge, coming, parent, {node: find(node) for node in graph})

    tie = yield tell("Every node starts as a set of its own, and is its root.", coming=order)
    for done, (u, v) in enumerate(order, 1):
        big, small = find(u), find(v)
        if size[big] < size[small] or small == tie:
            big, small = small, big
        if big == small:
            news = f"both ends already have the root {name(graph, big)}, so nothing changes"
        else:
            news = f"hang the root {name(graph, small)} under {name(graph, big)}, making a set of "
            parent[small] = big
            size[big] += size[small]
            news += str(size[big])
        tie = yield tell(
            f"Edge {name(graph, u)} to {name(graph, v)}: {news}.", (u, v), order[done : done + 1]
        )
    sets = counted(sum(node == parent[node] for node in graph), "set")
    yield tell(f"No edge is left. The nodes form {sets}: two are connected exactly if they share a root.")


def _step(
    graph: Graph,
    sentence: str,
    edge: Sequence[Node],
    coming: Sequence[Edge],
    parent: dict[Node, Node],
    root: dict[Node, Node],
) -> Step:
    members = {node: [node] for node in graph if root[node] == node}
    for node in graph:
        if root[node] != node:
            members[root[node]].append(node)
    question, choices = "", []
    if coming:
        u, v = coming[0]
        question = (
            f"Next is the edge {name(graph, u)} to {name(graph, v)}. Click the root that both will have."
        )
        largest = max(len(members[root[u]]), len(members[root[v]]))
        choices = [end for end in dict.fromkeys((root[u], root[v])) if len(members[end]) == largest]
    return Step(
        root[edge[0]] if edge else None,
        sentence,
        frontier=coming[0] if coming else (),
        parent=parent,
        path=edge,
        groups=members.values(),
        container="Sets",
        weight=None,
        question=question,
        choices=choices,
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
