"""Where the nodes of a graph go. The same graph always gets the same places."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

import networkx as nx

from gamekit.core.drawing.svg import Point
from gamekit.graphs.words import Graph, Node, cells_among, is_cell

MAX_SPRINGS = 400
"""Larger graphs without places of their own go on a ring, since springs would take minutes."""
_MOST_FROM_A_RING = 60
"""Springs start from a ring by default, and then need minutes to straighten a long path."""


class NodePositions(NamedTuple):
    """Places with y growing downward, in units of about one edge."""

    places: dict[Node, Point]
    stretches: bool = False
    """Whether the two axes may be scaled apart."""
    bar: Node = None
    """A lone node above a grid, such as a garden's terrace, which a diagram draws across the whole width."""

    @property
    def span(self) -> Point:
        """The width and the height that the places take."""
        xs, ys = zip((0, 0), *self.places.values(), strict=True)
        return max(xs), max(ys)


def lay_out(graph: Graph, ends: Sequence[Node] = ("source", "sink")) -> NodePositions:
    """By "pos" if every node has one; else in layers, in two rows, on a grid or by springs, as fits."""
    cells = cells_among(graph, graph)
    if len(graph) <= 1:
        return NodePositions(dict.fromkeys(graph, (0, 0)))
    given: dict[Node, Any] = {node: data.get("pos") for node, data in graph.nodes(data=True)}
    if all(map(_is_point, given.values())):
        return _normalised({node: (float(x), -float(y)) for node, (x, y) in given.items()})
    if all(end in graph for end in ends):
        return _from_origin(_columns(graph, _depths(graph, *ends)), stretches=True)
    sides: dict[Node, Any] = {node: data.get("bipartite") for node, data in graph.nodes(data=True)}
    if set(sides.values()) == {0, 1}:
        rows = {node: (y, 2 * x) for node, (x, y) in _columns(graph, sides).items()}
        return _from_origin(rows, stretches=True)
    if cells and len(graph) - len(cells) <= 2:
        others = [node for node in graph if not is_cell(graph, node)]
        return _from_origin(_grid(cells, others))._replace(bar=others[0] if len(others) == 1 else None)
    return _normalised(_springs(graph) if len(graph) <= MAX_SPRINGS else _ring(graph))


def _is_point(pos: Any) -> bool:
    try:
        x, y = pos
        return math.isfinite(x + y)
    except (TypeError, ValueError):
        return False


def _grid(cells: list[Node], others: list[Node]) -> dict[Node, Point]:
    """Nodes that are no cells go in a row above."""
    places: dict[Node, Point] = {cell: (cell[1], cell[0]) for cell in cells}
    top, columns = min(row for row, _ in cells), [column for _, column in cells]
    left = (min(columns) + max(columns)) / 2 - (len(others) - 1)
    return places | {node: (left + 2 * n, top - 1) for n, node in enumerate(others)}


def _depths(graph: Graph, source: Node, sink: Node) -> dict[Node, int]:
    """The layer of each node in a network: the source's is the first, and the sink is alone in the last."""
    inner = nx.restricted_view(graph, [sink], [])
    depth: dict[Node, int] = dict(nx.single_source_shortest_path_length(inner, source))
    cut_off = [node for node in inner if node not in depth]
    deepest = max(1, *depth.values())
    if any(graph.has_edge(node, sink) for node in cut_off):
        deepest = max(2, deepest)
    depth |= {node: deepest if graph.has_edge(node, sink) else 1 for node in cut_off}
    return depth | {sink: deepest + 1}


def _columns(graph: Graph, depth: dict[Node, int]) -> dict[Node, Point]:
    """A column for each depth, in which each node is near its neighbours in the columns before."""
    tallest = max(Counter(depth.values()).values())
    places: dict[Node, Point] = {}

    def height(node: Node) -> float:
        return fmean(
            [places[other][1] for other in nx.all_neighbors(graph, node) if other in places] or [1e9]
        )

    for x, level in enumerate(sorted(set(depth.values()))):
        layer = sorted((node for node in graph if depth[node] == level), key=height)
        places |= {node: (x, (n + 0.5) * tallest / len(layer)) for n, node in enumerate(layer)}
    return places


def _springs(graph: Graph) -> dict[Node, Point]:
    """Kamada-Kawai, with separate components kept close and the long side of the result lying flat."""
    import numpy as np
    import scipy  # noqa: F401 (networkx needs it, and a browser fetches only what gamekit itself imports)

    plain = nx.convert_node_labels_to_integers(nx.Graph(graph))
    steps = dict(nx.all_pairs_shortest_path_length(plain))
    apart = 1 + max(1, max(max(row.values()) for row in steps.values()) / 2)
    distances = {u: {v: steps[u].get(v, apart) for v in plain} for u in plain}
    start = _rough_places(distances) if len(plain) > _MOST_FROM_A_RING else None
    found = nx.kamada_kawai_layout(plain, dist=distances, pos=start, weight=None)
    points = np.array([found[index] for index in plain])
    turned = points @ np.linalg.svd(points, full_matrices=False)[2].T
    turned *= np.where(turned[0] > 0, -1, 1)
    return {
        node: (round(float(x), 3), round(float(y), 3)) for node, (x, y) in zip(graph, turned, strict=True)
    }


def _rough_places(distances: dict[int, dict[int, float]]) -> dict[int, Point]:
    """Classical multidimensional scaling, with a nudge that parts the nodes that it puts in one place."""
    import numpy as np

    squares = np.array([list(row.values()) for row in distances.values()]) ** 2
    centred = squares - squares.mean(0) - squares.mean(1, keepdims=True) + squares.mean()
    values, vectors = np.linalg.eigh(-centred / 2)
    points = vectors[:, -2:] * np.sqrt(values[-2:].clip(0))
    points += np.random.default_rng(0).normal(scale=1e-3, size=points.shape)
    return {node: (x, y) for node, (x, y) in zip(distances, points, strict=True)}


def _ring(graph: Graph) -> dict[Node, Point]:
    turn = math.tau / len(graph)
    return {node: (math.cos(n * turn), math.sin(n * turn)) for n, node in enumerate(graph)}


def _normalised(places: dict[Node, Point]) -> NodePositions:
    """Scaled so that a typical node is one unit from its nearest neighbour."""
    points = list(places.values())
    gaps = sorted(min((math.dist(p, q) for q in points if q != p), default=1) for p in points[:100])
    unit = gaps[len(gaps) // 4]
    return _from_origin({node: (x / unit, y / unit) for node, (x, y) in places.items()}, stretches=True)


def _from_origin(places: dict[Node, Point], stretches: bool = False) -> NodePositions:
    left, top = min(x for x, _ in places.values()), min(y for _, y in places.values())
    return NodePositions({node: (x - left, y - top) for node, (x, y) in places.items()}, stretches)
