"""Depth-first search in a directed graph: the kinds of edges, topological order and strong components."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import networkx as nx

from gamekit.graphs.step import Step, Steps
from gamekit.graphs.words import Edge, Graph, Node, check_directed, name, names, route

_REASONS = {
    "tree": "is new",
    "back": "is still on the stack, so this edge closes a cycle",
    "forward": "is finished, and was found after this node",
    "cross": "is finished, and was found before this node",
}


def edge_kinds(graph: Graph) -> Steps:
    """Yield the steps of a depth-first search that calls each edge tree, back, forward or cross.

    It takes nodes and edges in the graph's order. A step follows one edge, or finishes one node.
    The last step holds the kinds as `edge_labels`, the finishing order as `visited`, and the back edges as
    `cut`. Without a back edge, the finishing order in reverse is a topological order.

    >>> *_, last = edge_kinds(nx.DiGraph(["AB", "BC", "AC"]))
    >>> last.edge_labels["A", "C"], last.visited
    ('forward', ('C', 'B', 'A'))
    """
    check_directed(graph, "a search for the kinds of edges")
    found: dict[Node, int] = {}  # The order in which the nodes were found.
    finished: dict[Node, None] = {}
    kinds: dict[Edge, str] = {}
    tell = _SearchNarrator(graph, found, finished, kinds)

    def explore(node: Node) -> Iterator[Step]:
        found[node] = len(found) + 1
        yield tell.enter(node)
        for neighbour in graph[node]:
            if neighbour not in found:
                kinds[node, neighbour] = "tree"
                yield from explore(neighbour)
                continue
            if neighbour not in finished:
                kinds[node, neighbour] = "back"
            elif found[neighbour] > found[node]:
                kinds[node, neighbour] = "forward"
            else:
                kinds[node, neighbour] = "cross"
            yield tell.look(node, neighbour)
        finished[node] = None
        yield tell.finish(node)

    yield tell.start()
    for node in graph:
        if node not in found:
            yield from explore(node)
    yield tell.end()


def strong_components(graph: Graph) -> Steps:
    """Yield the steps of Kosaraju's algorithm, which finds the groups of nodes that all reach each other.

    The first step has the finishing order of a depth-first search, and each further step one component.
    The last step holds the components as `groups`. Edges between them lead only from earlier to later ones.

    >>> *_, last = strong_components(nx.DiGraph(["AB", "BA", "BC"]))
    >>> last.groups
    (('A', 'B'), ('C',))
    """
    check_directed(graph, "a search for strong components")
    stack = list(nx.dfs_postorder_nodes(graph))  # The node that finished last is on top.
    backwards: Graph = nx.DiGraph(graph).reverse()
    components: list[list[Node]] = []
    tell = _ComponentNarrator(graph, stack, components)
    yield tell.start()
    while stack:
        component = [stack.pop()]
        for node in component:  # It grows on the way: this is a search against the arrows.
            for neighbour in backwards[node]:
                if neighbour in stack:
                    stack.remove(neighbour)
                    component.append(neighbour)
        components.append(component)
        yield tell.collect(component)
    yield tell.end()


@dataclass
class _SearchNarrator:
    """Holds the live variables of `edge_kinds`, and puts each move into words."""

    graph: Graph
    found: dict[Node, int]
    finished: dict[Node, None]
    kinds: dict[Edge, str]
    stack: list[Node] = field(default_factory=list)
    parent: dict[Node, Node] = field(default_factory=dict)

    def start(self) -> Step:
        return self._step(None, "No node is found yet. Badges will show the order in which they are found.")

    def enter(self, node: Node) -> Step:
        self.stack.append(node)
        if len(self.stack) == 1:
            return self._step(node, f"Start at {name(self.graph, node)}, the first node that is still new.")
        self.parent[node] = self.stack[-2]
        return self.look(self.stack[-2], node)

    def look(self, node: Node, neighbour: Node) -> Step:
        kind, edge = self.kinds[node, neighbour], route(self.graph, (node, neighbour))
        return self._step(
            neighbour, f"{edge} is a {kind} edge: {name(self.graph, neighbour)} {_REASONS[kind]}."
        )

    def finish(self, node: Node) -> Step:
        self.stack.pop()
        return self._step(node, f"{name(self.graph, node)} has no more edges to follow, so it is finished.")

    def end(self) -> Step:
        if "back" in self.kinds.values():
            return self._step(None, "A back edge closes a cycle, so there is no topological order.")
        order = names(self.graph, reversed(self.finished), 12) or "no nodes"
        return self._step(None, f"There is no back edge. Last finished first, a topological order: {order}.")

    def _what_is_next(self) -> str:
        if not self.stack:
            return "The search starts at the first node, in the graph's order, that is still new."
        node = self.stack[-1]
        ways = [end for end in self.graph[node] if (node, end) not in self.kinds]
        if ways:
            return f"{name(self.graph, node)} follows its edges in order: to {names(self.graph, ways)}."
        return f"{name(self.graph, node)} has no edge left to follow, so it is finished next."

    def _step(self, node: Node, sentence: str) -> Step:
        advice = self._what_is_next()
        return Step(
            node,
            sentence,
            self.stack,
            self.finished,
            self.found,
            self.parent,
            cut=[edge for edge, kind in self.kinds.items() if kind == "back"],
            container="Stack",
            weight=None,
            question="Click the end of the next edge. If no edge is left, click the node that finishes.",
            why_not=lambda _: advice,
            edge_labels=self.kinds,
        )


@dataclass
class _ComponentNarrator:
    """Holds the live variables of `strong_components`, and puts each component into words."""

    graph: Graph
    stack: list[Node]
    components: list[list[Node]]

    def start(self) -> Step:
        return self._step(None, "A depth-first search has put each node on the stack as it finished.")

    def collect(self, component: list[Node]) -> Step:
        others = names(self.graph, component[1:]) or "no node that is left"
        return self._step(
            component[0],
            f"Take {name(self.graph, component[0])} from the top. Against the arrows, it reaches {others}. "
            f"That is component {len(self.components)}.",
        )

    def end(self) -> Step:
        sentence = "Every node is in a strong component. Arrows between them never form a cycle."
        return Step(sentence=sentence, groups=self.components, container="Components", weight=None)

    def _step(self, node: Node, sentence: str) -> Step:
        numbers = {each: str(n) for n, component in enumerate(self.components, 1) for each in component}
        return Step(
            node,
            sentence,
            self.stack,
            numbers,
            container="Stack",
            weight=None,
            question="Click the node at which the next search starts.",
            labels=numbers,
            why_not=lambda _: "The next search starts at the top of the stack: the node that finished last.",
        )
