"""Five searches. They differ only in which waiting node they take next.

Each yields a step for the set-up, one per visit and one for the result; a `Narrator` words them.
`tie` is None in a plain loop. In predict mode it is the student's pick among equally good nodes.
"""

import math
from collections import deque
from collections.abc import Callable, Mapping

from gamekit.core.errors import InputError, quoted
from gamekit.graphs.algorithms.narrator import EstimateNarrator, Narrator, StackNarrator
from gamekit.graphs.costs import Costs, Weight, checked_amount
from gamekit.graphs.step import Steps
from gamekit.graphs.words import Graph, Node, check_nodes, name


def breadth_first(graph: Graph, *starts: Node, goal: Node = None) -> Steps:
    """Yield the steps of a search that visits nodes in order of their distance: first found, first visited.

    It sets out from all `starts` at once, and stops at `goal` if there is one. The last step holds each
    node's `distance` in steps, its `parent`, and the `path` to the goal.

    >>> import networkx as nx
    >>> *_, last = breadth_first(nx.Graph(["AB", "BC", "AD"]), "A")
    >>> last.distance
    {'A': 0, 'B': 1, 'D': 1, 'C': 2}
    """
    distance: dict[Node, float] = dict.fromkeys(_checked(graph, starts, goal), 0)
    parent: dict[Node, Node] = {}
    queue = deque(distance)
    tell = Narrator(graph, queue, distance, parent, "Queue")
    tie = yield tell.start()
    while queue and goal not in tell.visited:
        node = _take_front(queue, tie)
        for neighbour in graph[node]:
            if neighbour not in distance:
                distance[neighbour] = distance[node] + 1
                parent[neighbour] = node
                queue.append(neighbour)
        tie = yield tell.visit(node, goal)
    yield tell.end(goal)


def depth_first(graph: Graph, *starts: Node, goal: Node = None) -> Steps:
    """Yield the steps of a search that goes on from the newest node, and backs up only at a dead end.

    The arguments and the last step are as for `breadth_first`, but `distance` is the depth.

    >>> import networkx as nx
    >>> *_, last = depth_first(nx.Graph(["AB", "BC", "AD"]), "A")
    >>> last.visited
    ('A', 'B', 'C', 'D')
    """
    depth: dict[Node, float] = {}
    parent: dict[Node, Node] = {}
    stack: list[Node] = []
    tell = StackNarrator(graph, stack, depth, parent, "Stack", starts=_checked(graph, starts, goal))
    tie = yield tell.start()
    while goal not in depth:
        neighbours = graph[stack[-1]] if stack else starts
        ways_on = [node for node in neighbours if node not in depth]
        if ways_on:
            node = ways_on[0] if tie is None else tie
            depth[node] = len(stack)
            if stack:
                parent[node] = stack[-1]
            stack.append(node)
            tie = yield tell.visit(node, goal)
        elif stack:  # A dead end: back up.
            stack.pop()
        else:
            break
    yield tell.end(goal)


def zero_one_search(graph: Graph, *starts: Node, goal: Node = None, weight: Weight = "weight") -> Steps:
    """Yield the steps of finding cheapest paths when every step costs 0 or 1: free steps jump the queue.

    The arguments and the last step are as for `dijkstra`.

    >>> import networkx as nx
    >>> graph = nx.Graph()
    >>> graph.add_weighted_edges_from([("A", "B", 0), ("B", "C", 0), ("A", "C", 1)])
    >>> *_, last = zero_one_search(graph, "A", goal="C")
    >>> last.path
    ('A', 'B', 'C')
    """
    costs = Costs(graph, weight)
    costs.check_zero_or_one()
    distance = {start: costs.of_node[start] for start in _checked(graph, starts, goal)}
    parent: dict[Node, Node] = {}
    queue = deque(sorted(distance, key=distance.__getitem__))
    tell = Narrator(graph, queue, distance, parent, "Deque", weight)
    tie = yield tell.start()
    while queue and goal not in tell.visited:
        node = _take_front(queue, tie)
        for neighbour, cost in costs.steps_from(node):
            if distance[node] + cost < distance.get(neighbour, math.inf):
                if neighbour in distance:
                    queue.remove(neighbour)
                distance[neighbour] = distance[node] + cost
                parent[neighbour] = node
                if cost == 0:
                    queue.appendleft(neighbour)
                else:
                    queue.append(neighbour)
        tie = yield tell.visit(node, goal)
    yield tell.end(goal)


def dijkstra(graph: Graph, *starts: Node, goal: Node = None, weight: Weight = "weight") -> Steps:
    """Yield the steps of finding cheapest paths by always visiting the cheapest waiting node.

    `weight` names an attribute of edges, of nodes or of both, or is a function of (u, v, data), or None
    for 1 on every edge. No cost may be negative.
    The last step holds each node's cost as `distance`, and the `path` to `goal`, if any.

    >>> import networkx as nx
    >>> graph = nx.Graph()
    >>> graph.add_weighted_edges_from([("A", "B", 1), ("B", "C", 2), ("A", "C", 5)])
    >>> *_, last = dijkstra(graph, "A")
    >>> last.distance
    {'A': 0, 'B': 1, 'C': 3}
    """
    costs = Costs(graph, weight)
    distance = {start: costs.of_node[start] for start in _checked(graph, starts, goal)}
    parent: dict[Node, Node] = {}
    queue = sorted(distance, key=distance.__getitem__)
    tell = Narrator(graph, queue, distance, parent, "Priority queue", weight)
    tie = yield tell.start()  # `tell` puts each step into words. `tie` is None, except in predict mode.
    while queue and goal not in tell.visited:
        node = _take_front(queue, tie)  # No waiting node is cheaper, so its distance is final.
        for neighbour, cost in costs.steps_from(node):
            if distance[node] + cost < distance.get(neighbour, math.inf):  # Relax the edge.
                if neighbour not in distance:
                    queue.append(neighbour)
                distance[neighbour] = distance[node] + cost
                parent[neighbour] = node
        queue.sort(key=distance.__getitem__)  # A heap is faster, but a sorted list can be watched.
        tie = yield tell.visit(node, goal)
    yield tell.end(goal)


def a_star(
    graph: Graph,
    *starts: Node,
    goal: Node,
    estimate: Callable[[Node], float] | Mapping[Node, float],
    weight: Weight = "weight",
) -> Steps:
    """Yield the steps of `dijkstra`, but always visit the node with the least cost plus `estimate`.

    `estimate` gives, for each node, a guess at the cost from there to `goal`. The path is a cheapest one
    if no estimate falls along an edge by more than that edge costs; the last step says if one does.

    >>> import networkx as nx
    >>> *_, last = a_star(nx.path_graph(7), 3, goal=6, estimate=lambda node: 6 - node)
    >>> last.visited
    (3, 4, 5, 6)
    """
    ahead = _checked_estimates(graph, goal, estimate)
    costs = Costs(graph, weight)
    distance = {start: costs.of_node[start] for start in _checked(graph, starts, goal)}
    parent: dict[Node, Node] = {}

    def priority(node: Node) -> float:
        return distance[node] + ahead[node]

    queue = sorted(distance, key=priority)
    tell = EstimateNarrator(
        graph, queue, distance, parent, "Priority queue", weight, costs=costs, ahead=ahead
    )
    tie = yield tell.start()
    while queue and goal not in tell.visited:
        node = _take_front(queue, tie)
        for neighbour, cost in costs.steps_from(node):
            if neighbour in tell.visited:
                continue  # With a consistent estimate, no cheaper way to it can turn up.
            if distance[node] + cost < distance.get(neighbour, math.inf):
                if neighbour not in distance:
                    queue.append(neighbour)
                distance[neighbour] = distance[node] + cost
                parent[neighbour] = node
        queue.sort(key=priority)
        tie = yield tell.visit(node, goal)
    yield tell.end(goal)


def _checked_estimates(
    graph: Graph, goal: Node, estimate: Callable[[Node], float] | Mapping[Node, float]
) -> dict[Node, float]:
    check_nodes(graph, "goal", [goal])
    if not (callable(estimate) or isinstance(estimate, Mapping)):
        raise InputError(f"the estimate is a function of a node or a dict, not {quoted(estimate)}.")
    guess = estimate if callable(estimate) else estimate.get
    return {node: checked_amount(f"the estimate for {name(graph, node)}", guess(node)) for node in graph}


def _take_front(queue: deque[Node] | list[Node], tie: Node) -> Node:
    """Remove the first node and return it. In predict mode, a student may pick an equally good one."""
    node = queue[0] if tie is None else tie
    queue.remove(node)
    return node


def _checked(graph: Graph, starts: tuple[Node, ...], goal: Node) -> tuple[Node, ...]:
    check_nodes(graph, "start", starts)
    check_nodes(graph, "goal", [] if goal is None else [goal])
    if not starts:
        raise InputError("a search needs at least one start, given after the graph.")
    return starts
