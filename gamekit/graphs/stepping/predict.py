"""Predict mode: what is asked, which answers are right, and why the others are wrong."""

from collections.abc import Sequence
from itertools import pairwise

import networkx as nx

from gamekit.graphs.flow import Flow
from gamekit.graphs.step import Step
from gamekit.graphs.words import Graph, Node, name, number, route


class WrongGuess(ValueError):
    """The algorithm could not do this next. The message says why."""


def why_not(graph: Graph, step: Step, node: Node) -> str:
    """Why `node` is none of the step's choices, without giving one of them away."""
    it = name(graph, node)
    reason = step.why_not(node) if step.why_not else ""
    if reason:
        return reason
    if step.container == "Sets" and step.choices:
        return _why_not_root(graph, step, node)
    if not step.choices:
        return f"This generator does not go to {it} next. {_hint_from_frontier(step, node)}".strip()
    if node in step.visited:
        return f"{it} has been visited already, and no node is visited twice."
    if step.container == "Stack":
        return _why_not_deeper(graph, step, node)
    if node not in step.frontier:
        return f"{it} is not in the {step.container.lower()}: the search has not found a way to it yet."
    best = min((step.distance[choice] for choice in step.choices if choice in step.distance), default=None)
    if best is None or node not in step.distance:
        return f"{it} is waiting, but another node comes before it."
    measure, reason = "cost", "The cheapest goes first, since it might open a cheaper way to the others."
    if step.container == "Queue":
        measure, reason = "distance", "Breadth-first search finishes one ring before it starts the next."
    return f"{it} waits at {measure} {number(step.distance[node])}, but another at {number(best)}. {reason}"


def _hint_from_frontier(step: Step, node: Node) -> str:
    if node in step.visited:
        return "It has been there already."
    if node in step.frontier:
        return f"That node is in the {step.container.lower()}, but another comes out first."
    return ""


def _why_not_deeper(graph: Graph, step: Step, node: Node) -> str:
    it = name(graph, node)
    open_ends = [end for end in step.frontier if any(other not in step.visited for other in graph[end])]
    if not open_ends:
        return f"{it} is not a start, and no node on the stack leads to it."
    newest = name(graph, open_ends[-1])
    if any(graph.has_edge(end, node) for end in open_ends):
        return f"{it} must wait. {newest} is higher on the stack and still has a way on: go deep first."
    return f"No edge leads to {it} from {newest}, the highest node on the stack with a way on."


def _why_not_root(graph: Graph, step: Step, node: Node) -> str:
    it = name(graph, node)
    root, *members = next((tuple(group) for group in step.groups if node in group), (node,))
    if not any(end in (root, *members) for end in step.frontier):
        return f"{it} is in neither of the sets at the ends of this edge."
    if node != root:
        return f"{it} is not a root: it has a parent. Follow the arrows until they end."
    return f"{it} is the root of the smaller set. That one goes under the larger, which keeps the trees flat."


def extended(flow: Flow, path: Sequence[Node], node: Node) -> tuple[Node, ...]:
    """A hand-made path after a click. A click on a node of the path goes back to that node."""
    path = tuple(path) or (flow.source,)
    if node in path:
        return path[: path.index(node) + 1]
    obstacle = flow.obstacle(path[-1], node)
    if obstacle:
        raise WrongGuess(obstacle)
    return (*path, node)


def routing_question(flow: Flow, path: Sequence[Node]) -> str:
    """What to ask of a student who has routed the flow along `path` so far."""
    graph = flow.graph
    if len(path) > 1:
        if all(node in path for node in flow.residual()[path[-1]]):
            return f"{route(graph, path)} is a dead end. Click an earlier node of the path to go back."
        room = number(flow.bottleneck(path))
        return f"{route(graph, path)} has room for {room}. Click on towards {name(graph, flow.sink)}."
    if flow.paths and not any(flow.spare(node, flow.sink) for node in graph):
        return f"Every edge into {name(graph, flow.sink)} is full. Is any path left?"
    if flow.paths and not _has_forward_path(flow):
        return "Stuck going forward. Can a dashed backward edge reroute some flow, or is no path left?"
    return (
        f"Route the flow: click node after node, from {name(graph, flow.source)} to {name(graph, flow.sink)}."
    )


def why_not_finished(flow: Flow) -> str:
    """Why the claim that no path is left is wrong, or "" if it is right."""
    path = flow.shortest_path()
    if not path:
        return ""
    if _has_forward_path(flow):
        return f"A path with room is left. Try going to {name(flow.graph, path[1])} first."
    u, v = next(edge for edge in pairwise(path) if not flow.spare(*edge))
    taker, giver = name(flow.graph, u), name(flow.graph, v)
    return f"More can flow. If {taker} were supplied another way, {giver} could send its share elsewhere."


def _has_forward_path(flow: Flow) -> bool:
    forward = nx.subgraph_view(flow.residual(), filter_edge=lambda u, v: flow.spare(u, v) > 0)
    return nx.has_path(forward, flow.source, flow.sink)
