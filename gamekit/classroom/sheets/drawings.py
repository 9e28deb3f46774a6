"""The pictures of problems. Their layouts are fixed, so that nobody gets a more tangled one than another."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import mean
from typing import Any

from gamekit.core.cells import Cell
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks, arrow, badge, target_cell
from gamekit.core.drawing.svg import Box, Picture, Point
from gamekit.course.checking import typed
from gamekit.course.checking.question import Drawing

TICK = "✓"
_CHOSEN = "#bcd8fa"
_ANSWERS = {
    "": ("", typed.NUMBER),
    "order": ("Click the nodes in order.", typed.PATH),
    "path": ("Click the nodes in order.", typed.PATH),
    "nodes": ("Click each node.", typed.LETTERS),
    "edges": ("Click the price of each edge.", typed.PAIRS),
}
"""For each thing that can be chosen in a graph: what to click, and the kind of answer that this gives."""


def on_cells(
    position: Any,
    clicks: str = "",
    *,
    stars: Iterable[Cell] = (),
    choices: Iterable[Cell] = (),
    offered: bool = False,
) -> Drawing:
    """A garden, a farm or a game of Hex. With `offered`, the choices are ringed. It prints well in grey."""
    starred, cells = tuple(stars), tuple(choices)

    def draw(chosen: Sequence[str], width: int | None) -> Picture:
        ticked = list(map(target_cell, chosen))
        marks = Marks(
            tints=dict.fromkeys(ticked, svg.CHOICE),
            rings=dict.fromkeys(cells if offered else (), svg.MUTED)
            | dict.fromkeys(ticked, svg.CHOICE)
            | dict.fromkeys(starred, svg.SELECTED),
            labels=dict.fromkeys(ticked, TICK) | {cell: "★" + TICK * (cell in ticked) for cell in starred},
        )
        if width:
            targets = {c: f"row {c[0]}, column {c[1]}{', chosen' * (c in ticked)}" for c in cells}
            marks = replace(marks, targets=targets, width=width)
        picture: Picture = position.draw(marks)
        return picture

    return Drawing(draw, position, clicks, typed.CELLS)


def _spot(name: str, at: Point, words: object, chosen: bool, live: bool, *, node: bool = True) -> str:
    """A node, or the price on an edge."""
    rim = svg.CHOICE if chosen else svg.INK if node else "none"
    fill = _CHOSEN if chosen else svg.PANEL if node else svg.PAPER
    face = svg.circle(at, 16 if node else 12, fill, stroke=rim, stroke_width=3.5 if chosen else 1)
    face += svg.text(at[0], at[1] + 5, words, 15 if node else 14, anchor="middle", bold=node)
    if not live:
        return face
    return svg.target(name, name + ", chosen" * chosen, svg.circle(at, 18, "transparent"), face)


def _line(a: Point, b: Point, chosen: bool) -> str:
    return svg.polyline([a, b], *((svg.CHOICE, 5) if chosen else (svg.MUTED, 1.5)))


def _arrow(a: Point, b: Point, chosen: bool) -> str:
    """It ends at the rim of the node."""
    share = 1 - 17 / math.dist(a, b)
    tip = a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
    return arrow([a, tip], *((svg.CHOICE, 3.5) if chosen else (svg.MUTED, 1.8)))


def _nodes(at: Mapping[str, Point], chosen: Sequence[str], live: Collection[str], ordered: bool) -> list[str]:
    spots = [_spot(node, point, node, node in chosen, node in live) for node, point in at.items()]
    turns = [badge((at[node][0] + 16, at[node][1] - 15), str(n)) for n, node in enumerate(chosen, 1)]
    return [*spots, svg.group(*turns if ordered else (), pointer_events="none")]


def road_map(graph: Any, choose: str = "") -> Drawing:
    """A graph from `road_graph`, with any prices. One may `choose` "order", "path", "nodes" or "edges"."""
    at = {node: (30 + 104 * x, 32 - 84 * y) for node, (x, y) in graph.nodes(data="pos")}
    directed = graph.is_directed()

    def draw(chosen: Sequence[str], width: int | None) -> Picture:
        prices = {a + b: price for a, b, price in graph.edges(data="weight")}
        taken = {"".join(sorted(step)) for step in pairwise(chosen)} if choose == "path" else set(chosen)
        line = _arrow if directed else _line
        parts = [line(at[road[0]], at[road[1]], road in taken) for road in prices]
        for road, price in prices.items():
            (x1, y1), (x2, y2), live = at[road[0]], at[road[1]], bool(width) and choose == "edges"
            if price is not None:
                parts.append(
                    _spot(road, ((x1 + x2) / 2, (y1 + y2) / 2), price, road in taken, live, node=False)
                )
        nodes = [] if choose == "edges" else chosen
        parts += _nodes(at, nodes, at if width and choose != "edges" else (), ordered=choose != "nodes")
        edges = ", ".join(road if price is None else f"{road} {price}" for road, price in prices.items())
        return svg.document(376, 226, f"A {'directed ' * directed}graph with the edges {edges}", *parts)

    return Drawing(draw, graph, *_ANSWERS[choose])


def two_rows(reach: Mapping[str, str], towers: str, used: Mapping[str, str] | None = None) -> Drawing:
    """Fields over the towers that they reach. With `used` pairs one chooses a path, and else fields."""
    at: dict[str, Point] = {field: (28 + 56 * n, 32) for n, field in enumerate(reach)}
    at |= {tower: (28 + 56 * n, 192) for n, tower in enumerate(towers)}

    def draw(chosen: Sequence[str], width: int | None) -> Picture:
        parts = []
        for field in reach:
            for tower in reach[field]:
                style = (svg.INK, 5) if used and used.get(field) == tower else (svg.MUTED, 1.2)
                parts.append(svg.polyline([at[field], at[tower]], *style))
        clickable = at if used else reach
        parts += _nodes(at, chosen, clickable if width else (), ordered=bool(used))
        return svg.document(396, 218, _in_words(reach), *parts)

    clicks, shape = _ANSWERS["order"] if used else ("Click each field.", typed.LETTERS)
    return Drawing(draw, reach, clicks, shape)


def pairings(reach: Mapping[str, str], towers: str) -> Drawing:
    """A row for each field, a column for each tower, and a circle for each pair that may be chosen."""

    def draw(chosen: Sequence[str], width: int | None) -> Picture:
        parts = [svg.text(58 + 40 * n, 22, t, 15, anchor="middle", bold=True) for n, t in enumerate(towers)]
        for row, field in enumerate(reach):
            y = 48 + 36 * row
            parts += [svg.rect(Box(6, y - 18, 316, 36), svg.PAPER if row % 2 else "#e9e2cf", 0)]
            parts += [svg.text(20, y + 5, field, 15, anchor="middle", bold=True)]
            for tower in reach[field]:
                pair, x = field + tower, 58 + 40 * towers.index(tower)
                parts.append(_spot(pair, (x, y), pair, pair in chosen, bool(width)))
        return svg.document(328, 288, _in_words(reach), *parts)

    return Drawing(draw, reach, "Click each pair.", typed.PAIRS)


def _in_words(reach: Mapping[str, str]) -> str:
    return "; ".join(f"{field} reaches {' '.join(towers)}" for field, towers in reach.items())


def game_tree(tree: Sequence[Any], clicks: str = "") -> Drawing:
    """Three levels of choices, by you, your rival and you, over 18 leaves that may be chosen."""

    def draw(chosen: Sequence[str], width: int | None) -> Picture:
        lines, spots, leaves = list[str](), list[str](), iter(range(18))

        def place(node: Any, depth: int) -> Point:
            y = 20.0 + 48 * depth
            if isinstance(node, int):
                leaf = 26 + 30 * next(leaves), y
                spots.append(_spot(str(node), leaf, node, str(node) in chosen, bool(width), node=False))
                return leaf
            below = [place(child, depth + 1) for child in node]
            here = mean(x for x, _ in below), y
            lines.extend(_line(here, child, False) for child in below)
            spots.append(badge(here, "rival" if depth % 2 else "you", svg.BAD if depth % 2 else svg.INK))
            return here

        place(tree, 0)
        return svg.document(562, 186, f"A tree of choices with the leaves {list(tree)}", *lines, *spots)

    return Drawing(draw, tree, clicks, typed.NUMBER_SET)
