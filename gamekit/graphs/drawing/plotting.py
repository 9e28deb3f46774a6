"""Any graph as a plotly figure, to hover over and zoom into. It brings its own paper for any theme."""

import math
from collections.abc import Mapping
from itertools import cycle
from typing import TYPE_CHECKING, Any

from gamekit.core.drawing import svg
from gamekit.core.drawing.svg import Point, plotly_text
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.graphs.drawing.diagrams import main_attribute, shown_weights
from gamekit.graphs.drawing.layout import NodePositions, lay_out
from gamekit.graphs.drawing.nodes_and_edges import EDGE, short_name
from gamekit.graphs.words import Edge, Graph, Node, cells_among, check_graph, name, names

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

MAX_NODES = 5000

_FILLS = ("#9cc9ef", "#ffd95e", "#a8dba0", "#f4b0c8", "#d3c3f0", "#f7bd8a", "#9fe0d8", "#ddd6c2")
_LAYOUT_ATTRIBUTES = ("label", "pos", "on_board")


def plot(graph: Graph, colour_by: str | None = None, title: str = "") -> "Figure":
    """Return a plotly figure of the graph. Hovering shows the attributes of a node or an edge.

    `colour_by` names a node attribute; it is "kind" if the nodes have one.
    """
    from gamekit.core.drawing.chart import PAPER, Chart

    check_graph(graph)
    if len(graph) > MAX_NODES:
        raise InputError(f"a plot shows at most {MAX_NODES} nodes, not {len(graph)}.")
    kinds, layout = _kinds(graph, colour_by), lay_out(graph)
    wide, high = layout.span
    height = min(720, max(260, 190 + 64 * high))
    size = max(7, min(36, 0.58 * (height - 110) / (high + 1), 0.58 * 760 / (wide + 1)))
    figure = Chart(
        [*_edges(graph, layout.places, size), *_nodes(graph, layout.places, size, kinds)], layout=PAPER
    )
    if size >= 22:
        figure.add_traces([_captions(graph, layout, size)])
    figure.update_layout(
        title={"text": plotly_text(title), "x": 0.02},
        height=height,
        margin={"l": 16, "r": 16, "t": 48, "b": 16},
        plot_bgcolor=svg.PAPER,
        hoverlabel={"bordercolor": svg.MUTED, "align": "left"},
        showlegend=len(kinds) > 1,
        legend={"orientation": "h", "x": 0, "y": 0, "itemsizing": "constant"},
        xaxis={"visible": False, "range": [-0.6, wide + 0.6]},
        yaxis={
            "visible": False,
            "range": [high + 0.6, -0.6],
            "scaleanchor": None if layout.stretches else "x",
        },
    )
    return figure


def _kinds(graph: Graph, attribute: str | None) -> dict[str, list[Node]]:
    known = [str(key) for _, data in graph.nodes(data=True) for key in data]
    if attribute is not None and attribute not in known:
        raise InputError(
            f"no node has the attribute {quoted(attribute)}.{did_you_mean(str(attribute), known)}"
        )
    kinds: dict[str, list[Node]] = {}
    for node, data in graph.nodes(data=True):
        kinds.setdefault(str(data.get(attribute or "kind", "other")), []).append(node)
    return kinds


def _nodes(
    graph: Graph, places: Mapping[Node, Point], size: float, kinds: dict[str, list[Node]]
) -> list[Any]:
    def hover(node: Node) -> str:
        heading = "leads to" if graph.is_directed() else "neighbours"
        neighbours = names(graph, graph[node], most=6) or "none"
        return _details(name(graph, node), [*graph.nodes[node].items(), (heading, neighbours)])

    return [
        {
            **_scatter([places[node] for node in nodes], "markers+text" if size >= 22 else "markers"),
            "name": plotly_text(kind),
            "showlegend": True,
            "marker": {"size": size, "color": fill, "line": {"color": svg.MUTED, "width": 1.2}},
            "text": [plotly_text(short_name(graph, node)) for node in nodes],
            "textfont": {"size": 11},
            "hovertext": [hover(node) for node in nodes],
        }
        for (kind, nodes), fill in zip(kinds.items(), cycle(_FILLS))
    ]


def _captions(graph: Graph, layout: NodePositions, size: float) -> dict[str, Any]:
    """A cell's label and a node's weight, under the node."""
    weights = shown_weights(graph, main_attribute(graph))[1]
    labels = {node: graph.nodes[node].get("label", "") for node in cells_among(graph, graph)}
    return {
        **_scatter([layout.places[node] for node in graph], "markers+text"),
        "marker": {"size": size * 0.8, "opacity": 0},
        "text": [plotly_text(f"{labels.get(node, '')} {weights.get(node, '')}".strip()) for node in graph],
        "textposition": "bottom center" if layout.stretches else "bottom right",
        "textfont": {"size": 11, "color": svg.MUTED},
        "hoverinfo": "skip",
    }


def _edges(graph: Graph, places: Mapping[Node, Point], size: float) -> list[Any]:
    """Lines, arrowheads, and a spot on each edge that shows its number and answers to hovering."""
    directed, figures = graph.is_directed(), shown_weights(graph, main_attribute(graph))[0]
    facts: dict[Edge, list[tuple[Any, Any]]] = {}
    for u, v, data in graph.edges(data=True):
        if u != v:
            facts.setdefault((u, v), []).extend(data.items())
    joint, spots = "→" if directed else "to", _spots([(places[u], places[v]) for u, v in facts], directed)
    lines = _scatter([end for u, v in facts for end in (places[u], places[v], (None, None))], "lines")
    lines |= {"line": {"color": EDGE, "width": 1.6}, "hoverinfo": "skip"}
    if directed:
        head = {"symbol": "arrow", "angleref": "previous", "standoff": size / 2, "color": svg.MUTED}
        lines |= {"mode": "lines+markers", "marker": head | {"size": [0, 11, 0] * len(facts)}}
    labels = {
        **_scatter(spots, "markers+text"),
        "marker": {"color": svg.PAPER, "size": 17, "opacity": [int(edge in figures) for edge in facts]},
        "text": [figures.get(edge, "") for edge in facts],
        "hovertext": [_details(f"{name(graph, u)} {joint} {name(graph, v)}", facts[u, v]) for u, v in facts],
    }
    return [lines, labels]


def _spots(lines: list[tuple[Point, Point]], directed: bool) -> list[Point]:
    """A point on each line, moved along it if another line has one close by."""
    spots: list[Point] = []
    for (x0, y0), (x1, y1) in lines:
        shares = (0.38, 0.58, 0.24, 0.72) if directed else (0.5, 0.32, 0.68)
        options = [(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share) for share in shares]
        free = (spot for spot in options if all(math.dist(spot, other) > 0.18 for other in spots[-60:]))
        spots.append(next(free, options[0]))
    return spots


def _scatter(points: list[Any], mode: str) -> dict[str, Any]:
    xs, ys = [x for x, _ in points], [y for _, y in points]
    return {"type": "scatter", "x": xs, "y": ys, "mode": mode, "hoverinfo": "text", "showlegend": False}


def _details(heading: str, facts: list[tuple[Any, Any]]) -> str:
    lines = [svg.shortened(f"{key}: {value}", 90) for key, value in facts if key not in _LAYOUT_ATTRIBUTES]
    return "<br>".join([f"<b>{plotly_text(heading)}</b>", *map(plotly_text, lines)])
