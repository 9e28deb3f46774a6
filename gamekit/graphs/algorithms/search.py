"""Four searches. They differ only in which waiting node they take next.

Each yields a step for the set-up, one per visit and one for the result; a `Narrator` words them.
`tie` is None in a plain loop. In predict mode it is the student's pick among equally good nodes.
"""

import math
from collections import deque

from gamekit.core.errors import InputError
from gamekit.graphs.algorithms.narrator import Narrator, StackNarrator
from gamekit.graphs.costs import Costs, Weight
from gamekit.graphs.step import Steps
from gamekit.graphs.words import Graph, Node, check_nodes


def breadth_first(graph: Graph, *starts: Node, goal: Node = None) -> Steps:
    """Visit nodes in order of their distance in steps: first found, first visited."""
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
    """Go on from the newest node for as long as possible, and back up only at a dead end."""
    depth: dict[Node, float] = {}
    parent: dict[Node, Node] = {}
    stack: list[Node] = []
    tell = StackNarrator(graph, stack, depth, parent, _checked(graph, starts, goal))
    tie = yield tell.start()
    while goal not in depth:
        ways_on = [node for node in (graph[stack[-1]] if stack else starts) if node not in depth]
        if ways_on:
            node = ways_on[0] if tie is None else tie
            depth[node] = len(stack)
            if stack:
                parent[node] = stack[-1]
            stack.append(node)
            tie = yield tell.visit(node, goal)
        elif stack:
            stack.pop()
        else:
            break
    yield tell.end(goal)


def zero_one_search(graph: Graph, *starts: Node, goal: Node = None, weight: Weight = "weight") -> Steps:
    """Cheapest paths when every step costs 0 or 1: free steps jump the queue.

    `weight` names an attribute of edges, of nodes or of both, or is a function of (u, v, data).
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
    """Cheapest paths for any costs that are not negative: always visit the cheapest waiting node.

    `weight` names an attribute of edges, of nodes or of both, or is a function of (u, v, data).
    """
    costs = Costs(graph, weight)
    distance = {start: costs.of_node[start] for start in _checked(graph, starts, goal)}
    parent: dict[Node, Node] = {}
    queue = sorted(distance, key=distance.__getitem__)
    tell = Narrator(graph, queue, distance, parent, "Priority queue", weight)
    tie = yield tell.start()
    while queue and goal not in tell.visited:
        node = _take_front(queue, tie)
        for neighbour, cost in costs.steps_from(node):
            if distance[node] + cost < distance.get(neighbour, math.inf):
                if neighbour not in distance:
                    queue.append(neighbour)
                distance[neighbour] = distance[node] + cost
                parent[neighbour] = node
        queue.sort(key=distance.__getitem__)  # A heap is faster, but a sorted list can be watched.
        tie = yield tell.visit(node, goal)
    yield tell.end(goal)


def _take_front(queue: deque[Node] | list[Node], tie: Node) -> Node:
    node = queue[0] if tie is None else tie
    queue.remove(node)
    return node


def _checked(graph: Graph, starts: tuple[Node, ...], goal: Node) -> tuple[Node, ...]:
    check_nodes(graph, "start", starts)
    check_nodes(graph, "goal", [] if goal is None else [goal])
    if not starts:
        raise InputError("a search needs at least one start, given after the graph.")
    return starts
