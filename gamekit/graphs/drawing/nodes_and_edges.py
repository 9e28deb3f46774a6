"""Draws nodes, and edges that stop at their rims, inside one panel."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks, badge
from gamekit.core.drawing.svg import Box, Point
from gamekit.graphs.drawing.layout import NodePositions
from gamekit.graphs.words import Graph, Node, is_cell, name

EDGE = "#a59d88"
RIM = 76, 56
"""The pixels across and down that a diagram needs besides those between its nodes."""


class Line(NamedTuple):
    """How an edge is drawn."""

    colour: str = EDGE
    width: float = 1.6
    head: bool = False
    bent: bool = False
    dashes: str | None = None
    label: str = ""
    target: str = ""
    """What a click on the label reports."""


def node_target(index: int) -> str:
    """The name that a click on the graph's node of this number reports."""
    return f"node:{index}"


def edge_target(index: int) -> str:
    """The name that a click on the graph's edge of this number reports."""
    return f"edge:{index}"


def target_node(graph: Graph, target: str) -> Node:
    """The node behind a name from `node_target`, or the edge behind one from `edge_target`."""
    if target.startswith("edge:"):
        return list(graph.edges())[int(target.removeprefix("edge:"))]
    return list(graph)[int(target.removeprefix("node:"))]


def short_name(graph: Graph, node: Node) -> str:
    """What is written inside a node."""
    return f"{node[0]},{node[1]}" if is_cell(graph, node) else svg.shortened(name(graph, node), 10)


class Pen:
    """Draws the nodes and edges of a graph whose layout is fitted into `box`."""

    def __init__(self, graph: Graph, layout: NodePositions, box: Box) -> None:
        self.graph = graph
        (wide, high), (x, y) = layout.span, box.centre
        across, down = (box.width - RIM[0]) / (wide or 1e-9), (box.height - RIM[1]) / (high or 1e-9)
        if layout.stretches:
            across, down = min(across, 170), min(down, 96)
        else:
            across = down = min(across, down, 84)
        self.places = {
            node: (x + (px - wide / 2) * across, y + (py - high / 2) * down)
            for node, (px, py) in layout.places.items()
        }
        self.gap = min(across, down)
        self.radius = max(4, min(17, self.gap * (0.38 if layout.stretches else 0.31)))
        self._size = max(svg.SMALLEST_TEXT if self.radius >= 12 else 9, self.radius * 0.72)
        self._layout = layout
        self._half_widths = {
            node: max(self.radius, (0.29 * len(short_name(graph, node)) + 0.45) * self._size)
            for node in graph
        }
        if layout.bar is not None:
            self._half_widths[layout.bar] += wide * across / 2
        self._labels: list[str] = []
        self._taken: list[Point] = []

    def edge(self, u: Node, v: Node, line: Line) -> str:
        """The edge itself. Its label is drawn later by `nodes`, above every edge."""
        if u == v:
            x, y = self.places[u]
            return svg.circle((x - self.radius, y - self.radius), self.radius * 0.7, stroke=line.colour)
        curve = self._curve(u, v, line.bent)
        points = [p for p in curve if not self._covers(u, p) and not self._covers(v, p)]
        if len(points) < 2:
            return ""
        head = ""
        if line.head:
            size = min(6 + 1.5 * line.width, self.radius * 0.75, 0.7 * math.dist(points[0], points[-1]))
            head = _head(points[-2], points[-1], size, line.colour)
            points = [p for p in points if math.dist(p, points[-1]) >= size * 0.7] or points[:1]
        if line.label:
            self._label(points, line, f"{name(self.graph, u)} to {name(self.graph, v)}")
        middle = points[len(points) // 2]
        stroke = points[::4] if math.dist(middle, _along(points[0], points[-1], 0.5)) > 1.5 else points[:1]
        return (
            svg.polyline([*stroke, points[-1]], line.colour, line.width, stroke_dasharray=line.dashes) + head
        )

    def nodes(self, marks: Marks, weights: Mapping[Node, str], clickable: bool) -> str:
        """The labels of the edges drawn so far, and over them every node with its marks."""
        drawn = []
        for index, node in enumerate(self.graph):
            shape, title = self._node(node, marks, weights.get(node, "")), name(self.graph, node)
            plain = svg.group(svg.element("title", svg.safe(title)), shape)
            (x, y), side = self.places[node], min(self.gap, svg.SMALLEST_TARGET + 2)
            pad = svg.rect(Box(x - side / 2, y - side / 2, side, side), "transparent")
            drawn.append(svg.target(node_target(index), title, pad, shape) if clickable else plain)
        return "".join([*self._labels, *drawn])

    def _node(self, node: Node, marks: Marks, weight: str) -> str:
        (x, y), half, radius = self.places[node], self._half_widths[node], self.radius
        box, ring = Box(x - half, y - radius, 2 * half, 2 * radius), marks.rings.get(node)
        fill, rim = marks.tints.get(node, "#fff"), 3.5 if ring else 1.2
        parts = [svg.rect(box, fill, radius, stroke=ring or svg.MUTED, stroke_width=rim)]
        if radius < 9:
            return parts[0]
        parts.append(
            svg.text(x, y + self._size * 0.36, short_name(self.graph, node), self._size, anchor="middle")
        )
        if node in marks.labels:
            parts.append(
                badge(
                    (x + half - radius * 0.15, y - radius - 1),
                    marks.labels[node],
                    size=min(svg.SMALLEST_TEXT, self._size),
                )
            )
        if weight:
            parts.append(
                _outlined(x + half - radius * 0.3, y + radius + 4, weight, self._size, svg.BAD, "start")
            )
        caption = self._caption(node)
        if caption:
            parts.append(
                _outlined(x, y + radius + 11, caption, svg.SMALLEST_TEXT, svg.MUTED, "middle", bold=False)
            )
        return svg.group(*parts)

    def _caption(self, node: Node) -> str:
        """A cell's label, where there is room under it."""
        roomy = self.gap >= (48 if self._layout.stretches else 66)
        label = self.graph.nodes[node].get("label", "") if roomy and is_cell(self.graph, node) else ""
        return svg.shortened(str(label), 12)

    def _covers(self, node: Node, point: Point) -> bool:
        x, y = self.places[node]
        if abs(point[0] - x) < 8 and 0 < point[1] - y < self.radius + 15 and self._caption(node):
            return True
        straight = self._half_widths[node] - self.radius
        return math.hypot(max(0, abs(point[0] - x) - straight), point[1] - y) < self.radius + 1.5

    def _curve(self, u: Node, v: Node, bent: bool) -> list[Point]:
        start, end = self._anchor(u, v), self._anchor(v, u)
        length = math.dist(start, end) or 1
        bend = min(26, length * 0.3) if bent else 0
        if length > 1.5 * self.gap and len(self.places) <= 80 and self._blocked(u, v):
            bend = 4.5 * self.radius
        x, y = _along(start, end, 0.5)
        control = x + (end[1] - start[1]) * bend / length, y - (end[0] - start[0]) * bend / length
        pieces = max(8, min(120, int(length / 2)))
        times = (n / pieces for n in range(pieces + 1))
        return [_along(_along(start, control, t), _along(control, end, t), t) for t in times]

    def _anchor(self, node: Node, other: Node) -> Point:
        """Where an edge leaves a node: at its centre, but anywhere along a bar."""
        return self.places[other if node == self._layout.bar else node][0], self.places[node][1]

    def _blocked(self, u: Node, v: Node) -> bool:
        """Whether a straight edge would run through a third node."""
        start, end = self._anchor(u, v), self._anchor(v, u)
        slack = 1.4 * self.radius**2 / math.dist(start, end)
        return any(
            math.dist(start, place) + math.dist(place, end) < math.dist(start, end) + slack
            for node, place in self.places.items()
            if node not in (u, v)
        )

    def _label(self, points: list[Point], line: Line, title: str) -> None:
        """Off the middle, where edges outside a grid tend to cross, and clear of other labels."""
        if self.radius < 9:
            return
        shares = (0.36, 0.64, 0.2, 0.8) if self._layout.stretches else (0.5, 0.3, 0.7)
        spots = [points[int(share * len(points))] for share in shares]
        free = (spot for spot in spots if all(math.dist(spot, other) > 19 for other in self._taken))
        x, y = spot = next(free, spots[0])
        self._taken.append(spot)
        half = 3.3 * len(line.label) + 3
        parts = [
            svg.rect(Box(x - half, y - 7, 2 * half, 14), svg.PANEL, 6),
            svg.text(
                x, y + 4, line.label, 11.5, svg.MUTED if line.colour == EDGE else line.colour, "middle", True
            ),
        ]
        if line.target:
            side = svg.SMALLEST_TARGET
            pad = svg.rect(Box(x - side / 2, y - side / 2, side, side), "transparent")
            parts = [svg.target(line.target, title, pad, *parts)]
        self._labels += parts


def _along(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _head(before: Point, tip: Point, size: float, colour: str) -> str:
    angle = math.atan2(tip[1] - before[1], tip[0] - before[0])
    wings = [
        (tip[0] - size * math.cos(angle + t), tip[1] - size * math.sin(angle + t)) for t in (-0.45, 0.45)
    ]
    return svg.polygon([tip, *wings], colour)


def _outlined(x: float, y: float, words: str, size: float, fill: str, anchor: str, bold: bool = True) -> str:
    return svg.text(
        x, y, words, size, fill, anchor, bold, stroke=svg.PANEL, stroke_width=3, paint_order="stroke"
    )
