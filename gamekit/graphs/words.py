"""Nodes and numbers as they appear in sentences, and the checks on a user's graph."""

import math
from collections.abc import Iterable
from typing import Any, TypeAlias

import networkx as nx

from gamekit.core import words
from gamekit.core.cells import Cell
from gamekit.core.errors import InputError, quoted

Node: TypeAlias = Any
"""Anything hashable but None, as in networkx."""
Edge: TypeAlias = tuple[Node, Node]
Graph: TypeAlias = "nx.Graph[Any]"


def is_cell(graph: Graph, node: Node) -> bool:
    """Whether it is a (row, column) on the board. A node can opt out with the attribute on_board=False."""
    pair = isinstance(node, tuple) and len(node) == 2 and all(isinstance(part, int) for part in node)
    return pair and (node not in graph or bool(graph.nodes[node].get("on_board", True)))


def cells_among(graph: Graph, nodes: Iterable[Node]) -> list[Cell]:
    """Those of the nodes that are cells of the board."""
    return [node for node in nodes if is_cell(graph, node)]


def cells_of(graph: Graph, node: Node) -> list[Cell]:
    """Where a node lies on the board: on its own cell, or on those of its "cells" attribute."""
    if is_cell(graph, node):
        return [node]
    return list(graph.nodes[node].get("cells", ())) if node in graph else []


def node_on(graph: Graph, cell: Cell) -> Node:
    """The node that lies on this cell of the board. If none does, the cell itself."""
    return next((node for node in graph if cell in cells_of(graph, node)), cell)


def name(graph: Graph, node: Node) -> str:
    """A cell is (1, 2), or Barley (1, 2) if its "label" attribute says so."""
    label = graph.nodes[node].get("label") if node in graph else None
    if is_cell(graph, node):
        return f"{label or ''} ({node[0]}, {node[1]})".lstrip()
    return str(label or node)


def names(graph: Graph, nodes: Iterable[Node], most: int = 4) -> str:
    """Such as "A, B and C", with a count in place of those beyond `most`."""
    return listed([name(graph, node) for node in nodes], most)


def route(graph: Graph, path: Iterable[Node]) -> str:
    """Such as "A → B → C", with the middle of a long path left out."""
    stops = [name(graph, node) for node in path]
    return " → ".join(stops if len(stops) <= 7 else [*stops[:3], "…", *stops[-3:]])


def listed(items: list[str], most: int = 4) -> str:
    """The items as a phrase, with a count in place of those beyond `most`."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return words.listed(items)


def number(value: float) -> str:
    """A number without needless digits."""
    if value == math.inf:
        return "∞"
    return str(value) if isinstance(value, int) else f"{float(value):g}"


def check_graph(graph: object) -> None:
    """Raise InputError unless this is a networkx graph."""
    if not isinstance(graph, nx.Graph):
        hint = " Pass its .graph()." if callable(getattr(graph, "graph", None)) else ""
        raise InputError(f"a networkx graph is needed, not {quoted(graph)}.{hint}")


def check_undirected(graph: Graph, algorithm: str) -> None:
    """Raise InputError unless this is an undirected graph. `algorithm` is what the message calls the job."""
    check_graph(graph)
    if graph.is_directed():
        raise InputError(f"{algorithm} needs edges that run both ways; pass graph.to_undirected().")


def check_directed(graph: Graph, algorithm: str) -> None:
    """Raise InputError unless this is a directed graph. `algorithm` is what the message calls the job."""
    check_graph(graph)
    if not graph.is_directed():
        raise InputError(f"{algorithm} needs edges with a direction, as in an nx.DiGraph.")


def check_nodes(graph: Graph, role: str, nodes: Iterable[Node]) -> None:
    """Raise InputError if any of the nodes is not in the graph. `role` is what the message calls it."""
    check_graph(graph)
    for node in nodes:
        if node not in graph:
            several = isinstance(node, list | set | tuple) and node and all(part in graph for part in node)
            hint = " Pass several nodes one by one, or with a star: *nodes." if several else ""
            raise InputError(f"the {role} {quoted(node)} is not a node of the graph.{hint}")
