"""Turns whatever a student's generator yields into a full step."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice, pairwise
from numbers import Real
from typing import Any

from gamekit.core.errors import InputError, quoted
from gamekit.graphs.algorithms.maximum_flow import sending
from gamekit.graphs.flow import Flow
from gamekit.graphs.step import Step
from gamekit.graphs.words import Graph, Node, check_nodes, name, names, route

WATCHED = ("queue", "stack", "frontier")
"""A generator's variable of such a name is shown without being yielded."""
MAX_FRONTIER = 1000

_COLLECTIONS = (list, tuple, deque, set, frozenset)


def read_step(graph: Graph, value: Any, before: Step, variables: Mapping[str, Any]) -> Step:
    """The step that `value` stands for. What it does not say is carried over from the step `before`."""
    step = value if isinstance(value, Step) else _shorthand(graph, value, before)
    parent = {node: above for node, above in step.parent.items() if above is not None}
    step = replace(step, frontier=_nodes_among(graph, step.frontier), parent=parent)
    _check(graph, step)
    if step.flow is not None or step.groups or step.edges or step.container == "Matching":
        return step
    visited = step.visited or dict.fromkeys([*before.visited, step.node])
    step = replace(step, visited=[node for node in visited if node is not None])
    for variable in WATCHED:
        waiting = variables.get(variable)
        if not step.frontier and isinstance(waiting, _COLLECTIONS):
            step = replace(step, frontier=_nodes_among(graph, waiting), container=_title(step, variable))
    if step.sentence or step.node is None:
        return step
    again = " again" if step.node in before.visited else ""
    return replace(step, sentence=f"Visit {name(graph, step.node)}{again}.")


def _title(step: Step, variable: str) -> str:
    return variable.capitalize() if step.container == Step.container else step.container


def _shorthand(graph: Graph, value: Any, before: Step) -> Step:
    known = Step(distance=before.distance, parent=before.parent)
    if value in graph:
        return replace(known, node=value)
    if isinstance(value, str):
        return replace(known, sentence=value, flow=before.flow)
    if isinstance(value, Flow):
        return Step(sentence=f"The flow is now {value.value}.", flow=value)
    if isinstance(value, Mapping):
        return replace(known, sentence="The distances so far.", distance=value)
    if isinstance(value, _COLLECTIONS) and all(node in graph for node in value):
        return _several(graph, value, before, known)
    if isinstance(value, tuple) and value and value[0] in graph:
        return _with_details(replace(known, node=value[0]), value[1:])
    raise InputError(
        f"{quoted(value)} is not a node of the graph. Yield a node, a node with a sentence or a distance, "
        "an edge, a list of nodes or a Step."
    )


def _several(graph: Graph, value: Any, before: Step, known: Step) -> Step:
    """An edge, a path, or nodes that are visited together."""
    nodes = _nodes_among(graph, value)
    in_order = len(nodes) > 1 and not isinstance(value, set | frozenset)
    if in_order and (nodes[0], nodes[-1]) == ("source", "sink"):
        flow = before.flow or Flow(graph)
        return sending(flow, flow.pushed(nodes))
    if in_order and all(graph.has_edge(*edge) for edge in pairwise(nodes)):
        if isinstance(value, tuple) and len(nodes) == 2:
            u, v = nodes
            sentence = f"Go from {name(graph, u)} to {name(graph, v)}."
            visited = dict.fromkeys([*before.visited, u, v])
            return replace(known, node=v, sentence=sentence, visited=visited, parent={v: u, **known.parent})
        return replace(known, node=nodes[-1], sentence=f"Follow {route(graph, nodes)}.", path=nodes)
    if isinstance(value, tuple) and len(nodes) == 2 and isinstance(nodes[1], Real):
        return _with_details(replace(known, node=nodes[0]), nodes[1:])
    sentence = f"Visit {names(graph, nodes) or 'no node'}."
    return replace(known, sentence=sentence, visited=dict.fromkeys([*before.visited, *nodes]))


def _with_details(step: Step, details: Any) -> Step:
    for detail in details:
        if isinstance(detail, str):
            step = replace(step, sentence=detail)
        elif isinstance(detail, Mapping):
            step = replace(step, distance=detail)
        elif isinstance(detail, list | deque | set):
            step = replace(step, frontier=detail)
        elif isinstance(detail, Real):
            distance: dict[Node, Any] = {**step.distance, step.node: detail}
            step = replace(step, distance=distance)
        else:
            raise InputError(f"a node may come with a sentence, a distance or a queue, not {quoted(detail)}.")
    return step


def _nodes_among(graph: Graph, entries: Any) -> list[Node]:
    """The nodes in a queue, whose entries may be pairs such as (cost, node), or whole paths."""
    if isinstance(entries, set | frozenset):
        order = {node: place for place, node in enumerate(graph)}
        return sorted(_nodes_among(graph, list(entries)), key=order.__getitem__)
    nodes = []
    for entry in islice(entries, MAX_FRONTIER):
        parts = [entry] if entry in graph or not isinstance(entry, list | tuple) else entry
        nodes += [part for part in parts if part in graph][-1:]
    return nodes


def _check(graph: Graph, step: Step) -> None:
    current = [] if step.node is None else [step.node]
    grouped = [
        node for group in (*step.groups, *step.cut, *step.edges, step.marked, step.labels) for node in group
    ]
    mentioned = [*current, *step.visited, *step.distance, *step.parent, *step.parent.values(), *step.path]
    check_nodes(graph, "value", [*mentioned, *grouped, *step.choices])
    if step.flow is not None and not isinstance(step.flow, Flow):
        raise InputError(f"a step's flow is a graphs.Flow, not {quoted(step.flow)}.")
    for node, distance in step.distance.items():
        if not isinstance(distance, Real):
            raise InputError(f"the distance of {name(graph, node)} must be a number, not {quoted(distance)}.")
