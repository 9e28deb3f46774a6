"""Maximum flow by augmenting paths, ending in the minimum cut that proves it."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from gamekit.graphs.flow import Flow
from gamekit.graphs.step import Step, Steps
from gamekit.graphs.words import Graph, Node, listed, name, number, route


def augmenting_paths(
    graph: Graph,
    source: Node = "source",
    sink: Node = "sink",
    *,
    capacity: str = "capacity",
    first: Iterable[Sequence[Node]] = (),
) -> Steps:
    """Yield the steps of finding a maximum flow: while some path has room, fill it.

    A path may run against earlier flow, which reroutes that flow. The paths in `first` are taken first,
    and after them always a shortest one (Edmonds-Karp). `capacity` names the attribute of the edges.
    The last step holds the `flow`, a minimum `cut`, and that cut's source side as `visited`.

    >>> import networkx as nx
    >>> pipes = nx.DiGraph([("source", "A", {"capacity": 3}), ("A", "sink", {"capacity": 2})])
    >>> *_, last = augmenting_paths(pipes)
    >>> last.flow.value, last.cut
    (2, (('A', 'sink'),))
    """
    flow = Flow(graph, source, sink, capacity)
    yield Step(sentence="Nothing flows yet, so every edge has room for its whole capacity.", flow=flow)
    chosen = iter(first)
    while True:
        path = next(chosen, None) or flow.shortest_path()  # A search in the residual graph.
        if not path:
            break
        before = flow
        flow = flow.pushed(path)  # As much as its narrowest edge has room for.
        yield Step(sentence=_found(before, path), path=path, flow=before)
        yield sending(before, flow)
    yield Step(sentence=_proof(flow), visited=flow.source_side(), flow=flow, cut=flow.cut())


def sending(before: Flow, after: Flow) -> Step:
    """The step that sends flow along the newest path."""
    path, graph = after.paths[-1], after.graph
    undone = [route(graph, (v, u)) for u, v in pairwise(path) if before.returnable(u, v)]
    rerouted = f" That takes back flow on {listed(undone)} and sends it elsewhere." if undone else ""
    sent = f"Send {number(before.bottleneck(path))} along {route(graph, path)}."
    return Step(sentence=f"{sent}{rerouted} The flow is now {number(after.value)}.", flow=after)


def _found(flow: Flow, path: Sequence[Node]) -> str:
    backward = [route(flow.graph, edge) for edge in pairwise(path) if flow.returnable(*edge)]
    note = f" It goes backward along {listed(backward)}." if backward else ""
    return f"The path {route(flow.graph, path)} has room for {number(flow.bottleneck(path))}.{note}"


def _proof(flow: Flow) -> str:
    value, limits = number(flow.value), [number(flow.capacities[edge]) for edge in flow.cut()]
    if not limits:
        return f"No edge leads from the shaded side towards {name(flow.graph, flow.sink)}, so the flow is 0."
    total = f"{' + '.join(limits)} = {value}" if 1 < len(limits) <= 8 else value
    return (
        f"No path is left: every edge out of the shaded side is full. Any flow must cross this minimum cut, "
        f"which holds {total}. So {value} is the maximum."
    )
