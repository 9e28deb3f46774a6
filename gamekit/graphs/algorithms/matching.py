"""The most pairs between two sides of a graph, ending in the set that proves that there are no more."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from gamekit.core.errors import InputError, quoted
from gamekit.core.words import counted
from gamekit.graphs.step import Step, Steps
from gamekit.graphs.words import Edge, Graph, Node, check_undirected, name, names, route


def maximum_matching(graph: Graph, *, first: Iterable[Edge] = ()) -> Steps:
    """Yield the steps of pairing as many nodes as possible, each with one neighbour on the other side.

    As in networkx, the node attribute "bipartite" is 0 for those that look for a partner and 1 for the
    others. The pairs in `first` are there from the start. A step adds one node to an augmenting path.
    The last step holds the pairs as `edges`. If some nodes go without, it has `marked` a set of them with
    too few neighbours (Hall's theorem), and those neighbours as `visited`.

    >>> import networkx as nx
    >>> graph = nx.Graph(["Ax", "Ay", "Bx"])
    >>> nx.set_node_attributes(graph, {"A": 0, "B": 0, "x": 1, "y": 1}, "bipartite")
    >>> *_, last = maximum_matching(graph, first=[("A", "x")])
    >>> last.edges
    (('A', 'y'), ('B', 'x'))
    """
    seekers = _seekers(graph)
    holder = _holders(graph, seekers, first)  # For each matched node of side 1, its partner.
    tell = _Narrator(graph, seekers, holder)
    tie = yield tell.start()
    while True:
        # An augmenting path starts at an unmatched node, alternates between edges outside and inside the
        # matching, and ends at an unmatched node of the other side.
        path: list[Node] = []
        starts = _ways_on(graph, seekers, holder, path)
        if not starts:
            break  # With no augmenting path left, the matching is maximum (Berge's theorem).
        path.append(starts[0] if tie is None else tie)
        tie = yield tell.begin(path)
        while True:
            node = _ways_on(graph, seekers, holder, path)[0] if tie is None else tie
            path.append(node)
            if node not in holder:
                break
            path.append(holder[node])
            tie = yield tell.displace(path)
        for seeker, other in zip(path[::2], path[1::2], strict=True):  # Swap the pairs: one more than before.
            holder[other] = seeker
        tie = yield tell.augment(path)
    yield tell.end(*_shortage(graph, seekers, holder))


@dataclass
class _Narrator:
    """Holds the live variables of `maximum_matching`, and puts each move into words."""

    graph: Graph
    seekers: Mapping[Node, None]
    holder: Mapping[Node, Node]

    def start(self) -> Step:
        return self._step(f"The search starts with {self._pairs()}, and {len(self.seekers)} are wanted.")

    def begin(self, path: list[Node]) -> Step:
        return self._step(f"{name(self.graph, path[0])} has no partner, and looks for one.", path[0], path)

    def displace(self, path: list[Node]) -> Step:
        taken, by = (name(self.graph, node) for node in path[-2:])
        return self._step(f"{taken} is taken by {by}, which must find another.", path[-2], path)

    def augment(self, path: list[Node]) -> Step:
        swap = f"Swap the pairs along {route(self.graph, path)}" if len(path) > 2 else "Pair them"
        return self._step(
            f"{name(self.graph, path[-1])} is free. {swap}: that makes {self._pairs()}.", path[-1]
        )

    def end(self, short: list[Node], offered: list[Node]) -> Step:
        proof = (
            f"Together the {len(short)} ringed in red, {names(self.graph, short)}, have only "
            f"{counted(len(offered), 'neighbour')}. So {len(short) - len(offered)} cannot get a partner."
        )
        ending = proof if short else "Every one that looked for a partner has one."
        return replace(
            self._step(f"No more than {self._pairs()} can be made. {ending}"), marked=short, visited=offered
        )

    def _pairs(self) -> str:
        return counted(len(self.holder), "pair")

    def _step(self, sentence: str, node: Node = None, path: Sequence[Node] = ()) -> Step:
        partner = {seeker: other for other, seeker in self.holder.items()}
        question = "Click a node that has no partner, and can get one if others change partners."
        if path:
            question = f"Click a partner for {name(self.graph, path[-1])}. It may be one that is taken."
        return Step(
            node,
            sentence,
            path=path,
            container="Matching",
            weight=None,
            question=question,
            choices=_ways_on(self.graph, self.seekers, self.holder, path),
            edges=[(seeker, partner[seeker]) for seeker in self.seekers if seeker in partner],
            why_not=partial(_why_not, self.graph, self.seekers, dict(self.holder), tuple(path)),
        )


def _ways_on(
    graph: Graph, seekers: Mapping[Node, None], holder: Mapping[Node, Node], path: Sequence[Node]
) -> list[Node]:
    """The nodes with which an augmenting path can go on, or start. Those nearest to its end come first."""
    far = _moves_to_free(graph, seekers, holder, path)
    matched = set(holder.values())
    options = graph[path[-1]] if path else [seeker for seeker in seekers if seeker not in matched]
    return sorted((option for option in options if option in far), key=far.__getitem__)


def _moves_to_free(
    graph: Graph, seekers: Mapping[Node, None], holder: Mapping[Node, Node], path: Sequence[Node]
) -> dict[Node, int]:
    """For each node from which an alternating path leads to a free partner, that path's length."""
    partner, used = {seeker: other for other, seeker in holder.items()}, set(path)
    far = {node: 0 for node in graph if node not in seekers and node not in holder}
    queue = deque(far)
    while queue:
        offered = queue.popleft()
        for seeker in graph[offered]:
            if seeker not in far and seeker not in used:
                far[seeker] = far[offered] + 1
                if seeker in partner:
                    far[partner[seeker]] = far[offered] + 2
                    queue.append(partner[seeker])
    return far


def _shortage(
    graph: Graph, seekers: Mapping[Node, None], holder: Mapping[Node, Node]
) -> tuple[list[Node], list[Node]]:
    """Those without a partner and all that they could push aside, and the neighbours of them all."""
    paired = set(holder.values())
    short = [seeker for seeker in seekers if seeker not in paired]
    offered: dict[Node, None] = {}
    for seeker in short:  # it grows on the way
        for other in graph[seeker]:
            if other not in offered:
                offered[other] = None
                short.append(holder[other])
    return short, list(offered)


def _why_not(
    graph: Graph, seekers: Mapping[Node, None], holder: Mapping[Node, Node], path: Sequence[Node], node: Node
) -> str:
    it = name(graph, node)
    if not path:
        if node not in seekers:
            return f"{it} is on the wrong side. Start from {_wanted(graph, seekers, node)}."
        if node in holder.values():
            return f"{it} has a partner already."
        return f"No change of partners makes a partner free for {it}."
    if node in path:
        return f"{it} is on the path already. Back takes a step back."
    if node not in graph[path[-1]]:
        return f"No edge leads from {name(graph, path[-1])} to {it}."
    return f"That is a dead end: {name(graph, holder[node])} would lose {it}, and could get no other."


def _wanted(graph: Graph, seekers: Mapping[Node, None], other: Node) -> str:
    """Such as "a field without a tower", if each side has one label for all its nodes."""
    labels = {graph.nodes[seeker].get("label") for seeker in seekers}
    partner = graph.nodes[other].get("label")
    if len(labels) == 1 and all(labels) and partner:
        return f"a {labels.pop()} without a {partner}"
    return "a node on the other side that has no partner"


def _seekers(graph: Graph) -> dict[Node, None]:
    check_undirected(graph, "a matching")
    side = {node: data.get("bipartite") for node, data in graph.nodes(data=True)}
    for node in graph:
        if side[node] not in (0, 1):
            raise InputError(
                f'each node needs the attribute "bipartite", 0 or 1, unlike {name(graph, node)}.'
            )
    for u, v in graph.edges():
        if side[u] == side[v]:
            raise InputError(f"the edge from {name(graph, u)} to {name(graph, v)} stays on one side.")
    return {node: None for node in graph if side[node] == 0}


def _holders(graph: Graph, seekers: Mapping[Node, None], pairs: Iterable[Edge]) -> dict[Node, Node]:
    holder: dict[Node, Node] = {}
    for pair in pairs:
        is_pair = isinstance(pair, tuple | list) and len(pair) == 2 and all(end in graph for end in pair)
        if not (is_pair and graph.has_edge(*pair)):
            raise InputError(f"{quoted(pair)} is not an edge of the graph.")
        seeker, other = pair if pair[0] in seekers else pair[::-1]
        if other in holder or seeker in holder.values():
            raise InputError(f"the pair {quoted(pair)} has a node that is in an earlier pair.")
        holder[other] = seeker
    return holder
