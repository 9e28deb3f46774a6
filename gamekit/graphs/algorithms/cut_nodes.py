"""The nodes without which a graph falls apart, found by one depth-first search."""

from functools import partial

from gamekit.core.errors import InputError
from gamekit.graphs.step import Step, Steps
from gamekit.graphs.words import Graph, Node, check_nodes, name, names


def cut_nodes(graph: Graph, start: Node) -> Steps:
    """Yield the steps of a search for the nodes that some route from `start` cannot do without.

    Each node has a `distance`, its depth, and a low: the least depth that it or a node below it touches
    by an edge. Labels read "depth/low". A node is a cut node if a branch under it cannot touch anything
    above it. The last step holds the cut nodes of the start's component as `marked`.

    >>> import networkx as nx
    >>> *_, last = cut_nodes(nx.Graph(["AB", "BC", "CA", "CD"]), "A")
    >>> last.marked
    ('C',)
    """
    check_nodes(graph, "start", [start])
    if graph.is_directed():
        raise InputError("cut nodes need a graph whose edges run both ways; pass graph.to_undirected().")
    depth, low, stack = {start: 0}, {start: 0}, [start]
    parent: dict[Node, Node] = {}
    cuts: dict[Node, None] = {}

    def ways_on() -> list[Node]:
        return [node for node in graph[stack[-1]] if node not in depth]

    def tell(node: Node, sentence: str) -> Step:
        return Step(
            node,
            sentence,
            stack,
            depth,
            depth,
            parent,
            container="Stack",
            weight=None,
            question="Click where the search stands next: one node deeper, or one back.",
            choices=(ways_on() or stack[-2:-1]) if stack else (),
            labels={each: f"{depth[each]}/{low[each]}" for each in depth},
            marked=cuts,
            why_not=partial(_why_not, graph, tuple(stack), frozenset(depth)),
        )

    tie = yield tell(start, f"Start at {name(graph, start)}, at depth 0. Badges read depth/low.")
    while (onward := ways_on()) or len(stack) > 1:
        if onward:
            node = onward[0] if tie is None else tie
            parent[node], depth[node] = stack[-1], len(stack)
            stack.append(node)
            highest = min((near for near in graph[node] if near in depth), key=depth.__getitem__)
            low[node] = depth[highest]
            touched = "only its parent" if highest == parent[node] else name(graph, highest)
            news = f"Above itself it touches {touched}, so its low is {low[node]}."
            tie = yield tell(node, f"Go down to {name(graph, node)}, at depth {depth[node]}. {news}")
            continue
        child, node = stack.pop(), stack[-1]
        low[node] = min(low[node], low[child])
        here = name(graph, node)
        if low[child] < depth[node]:
            news = f"The branch touches depth {low[child]}, so it has a way round {here}."
        elif node != start or ways_on() or node in cuts:
            cuts[node] = None
            news = f"The branch touches nothing above {here}, so {here} is a cut node."
        else:
            news = "The start has only this one branch, so it is no cut node."
        tie = yield tell(node, f"Back up from {name(graph, child)} to {here}. {news}")
    stack.clear()
    found = f"The cut nodes are ringed in red: {names(graph, cuts)}." if cuts else "There is no cut node."
    yield tell(None, f"The search is over. {found}")


def _why_not(graph: Graph, stack: tuple[Node, ...], seen: frozenset[Node], node: Node) -> str:
    it, here = name(graph, node), name(graph, stack[-1])
    if node == stack[-1]:
        return f"The search stands on {here} already."
    if node not in graph[stack[-1]]:
        return f"No edge leads to {it} from {here}, where the search stands."
    if not seen.issuperset(graph[stack[-1]]):
        return f"{it} has been visited, and {here} still has a new neighbour: go deep first."
    return f"{here} has no new neighbour, so the search goes back the way it came, which is not {it}."
