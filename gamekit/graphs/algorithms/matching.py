"""The most pairs between two sides of a graph, ending in the set that proves that there are no more."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from gamekit.core.errors import InputError, quoted
from gamekit.core.words import counted
from gamekit.graphs.step import Step, Steps
from gamekit.graphs.words import Edge, Graph, Node, check_graph, name, names, route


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
    holder = _holders(graph, seekers, first)
    path: list[Node] = []

    def tell(sentence: str, node: Node = None, **more: Any) -> Step:
        partner = {seeker: other for other, seeker in holder.items()}
        far = _moves_to_free(graph, seekers, holder, path)
        options = graph[path[-1]] if path else [seeker for seeker in seekers if seeker not in partner]
        return Step(
            node,
            sentence,
            path=path,
            container="Matching",
            weight=None,
            question=f"Click a partner for {name(graph, path[-1])}. It may be one that is taken."
            if path
            else "Click a node that has no partner, and can get one if others move over.",
            choices=sorted((option for option in options if option in far), key=far.__getitem__),
            edges=[(seeker, partner[seeker]) for seeker in seekers if seeker in partner],
            why_not=partial(_why_not, graph, seekers, dict(holder), tuple(path)),
            **more,
        )

    step = tell(f"The search starts with {counted(len(holder), 'pair')}, and {len(seekers)} are wanted.")
    tie = yield step
    while step.choices:
        node = next(iter(step.choices)) if tie is None else tie
        path.append(node)
        it = name(graph, node)
        if node in seekers:
            step = tell(f"{it} has no partner, and looks for one.", node)
        elif node in holder:
            path.append(holder[node])
            step = tell(f"{it} is taken by {name(graph, holder[node])}, which must find another.", node)
        else:
            holder.update(zip(path[1::2], path[::2], strict=True))
            swap = f"Swap the pairs along {route(graph, path)}" if len(path) > 2 else "Pair them"
            path.clear()
            step = tell(f"{it} is free. {swap}: that makes {counted(len(holder), 'pair')}.", node)
        tie = yield step
    short, offered = _shortage(graph, seekers, holder)
    proof = (
        f"Together the {len(short)} ringed in red, {names(graph, short)}, have only "
        f"{counted(len(offered), 'neighbour')}. So {len(short) - len(offered)} must go without."
    )
    ending = proof if short else "Every one that looked for a partner has one."
    yield tell(
        f"No more than {counted(len(holder), 'pair')} can be made. {ending}", marked=short, visited=offered
    )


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
            return f"{it} is on the side that is chosen from. Begin on the other side."
        if node in holder.values():
            return f"{it} has a partner already."
        return f"However the others move over, no partner comes free for {it}."
    if node in path:
        return f"{it} is on the path already. Back takes a step back."
    if node not in graph[path[-1]]:
        return f"No edge leads from {name(graph, path[-1])} to {it}."
    return f"That is a dead end: {name(graph, holder[node])} would lose {it}, and could get no other."


def _seekers(graph: Graph) -> dict[Node, None]:
    check_graph(graph)
    if graph.is_directed():
        raise InputError("a matching needs edges that run both ways; pass graph.to_undirected().")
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
