"""Puts the board, the diagrams and the strip into one picture, laid out for the width at hand."""

import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from gamekit.core.answers import Drawable
from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import WIDTH
from gamekit.core.drawing.svg import Box, Picture
from gamekit.core.errors import InputError, quoted
from gamekit.graphs.drawing import diagrams, queue_strip
from gamekit.graphs.drawing.colours import board_marks, latest_nodes
from gamekit.graphs.drawing.layout import lay_out
from gamekit.graphs.drawing.nodes_and_edges import RIM, Pen
from gamekit.graphs.step import Step
from gamekit.graphs.stepping.student_steps import read_step
from gamekit.graphs.words import Graph, check_graph

MAX_NODES, MAX_EDGES = 400, 2000
FINISHED = "finished"
"""The target by which a student claims that no augmenting path is left."""

_MARGIN, _TITLE = 8, 24
_TALLEST, _NARROWEST_DIAGRAM = 520, 340
_MOST_NAMED = 120
"""A diagram of more nodes is watched whole, and so too small for their names."""


class _Panel(NamedTuple):
    width: float
    """The least that it needs."""
    height: float
    draw: Callable[[Box], str]
    grows: bool


class StepDrawer:
    """Draws the steps of one run, with every node always in the same place."""

    def __init__(self, graph: Graph, steps: Sequence[Step], board: Drawable | None = None) -> None:
        check_drawable(graph, board)
        flow = next((step.flow for step in steps if step.flow is not None), None)
        self.graph, self.board = graph, board
        self.layout = lay_out(graph, (flow.source, flow.sink)) if flow else lay_out(graph)
        self.has_frontier = any(step.frontier for step in steps)
        self.has_strip = any(s.visited or s.frontier or s.flow or s.groups or s.edges for s in steps)
        self.container = next((step.container for step in steps if step.frontier), Step.container)

    def draw(
        self,
        step: Step,
        question: str = "",
        problem: str = "",
        caption: bool = False,
        width: float | None = None,
    ) -> Picture:
        """Return the picture of one step.

        Args:
            step: the step.
            question: what is asked. With one, the nodes can be clicked.
            problem: why the run ended early.
            caption: whether to write the step's sentence into the picture.
            width: the pixels at hand, for a live picture. What is too large for them pans, where a
                still picture shrinks it.
        """
        parts: list[str] = []
        page = width or WIDTH
        if width is None and self.board is None and step.flow is None:
            # A phone shrinks a still picture, empty margins and all.
            page = min(WIDTH, max(420, 140 + 60 * self.layout.span[0]))
        area = Box(_MARGIN, _MARGIN, page - 2 * _MARGIN, 0)

        def add(markup: str, height: float) -> None:
            nonlocal area
            parts.append(markup)
            area = area._replace(y=area.y + height + _MARGIN)

        if problem:
            add(*_band(area, problem, svg.BAD, "#fff1ec"))
        if question:
            add(*_band(area, question, svg.CHOICE, "#e8f1fd", claim=step.flow is not None, spare_line=True))
        if caption and step.sentence:
            add(*_band(area, step.sentence, svg.INK, svg.PANEL))
        panels = self._panels(step, bool(question), live=width is not None, width=area.width)
        for row in _rows(panels, area.width):
            add(*_draw_row(row, area))
        if self.has_strip:
            if self.has_frontier and not step.frontier and step.container != "Components":
                step = replace(step, container=self.container)
            add(*queue_strip.draw_strip(self.graph, step, area, self.has_frontier))
        return svg.document(page, area.y, step.sentence or "A graph", *parts)

    def _panels(self, step: Step, clickable: bool, live: bool, width: float) -> list[_Panel]:
        panels = [] if self.board is None else [self._board(self.board, step, clickable, live, width)]
        flow = step.flow

        def diagram(title: str, note: str, draw: Callable[[Pen], str]) -> _Panel:
            pans = live and (clickable or len(self.graph) <= _MOST_NAMED)
            return self._diagram(title, note, draw, pans, step)

        if flow is None:
            return [*panels, diagram("Graph", "", lambda pen: diagrams.graph_diagram(pen, step, clickable))]
        network = diagram(
            "Network", "flow / capacity", lambda pen: diagrams.flow_diagram(pen, step, flow, clickable)
        )
        residual = diagram(
            "Residual graph",
            "room that is left; dashed edges take flow back",
            lambda pen: diagrams.residual_diagram(pen, step, flow, clickable),
        )
        # The board shows the flow too, so the network comes along only if it costs no row of its own.
        without, everything = [*panels, residual], [*panels, network, residual]
        fits = len(_rows(everything, width)) == len(_rows(without, width))
        return everything if fits or not panels else without

    def _board(self, board: Drawable, step: Step, clickable: bool, live: bool, room: float) -> _Panel:
        marks = board_marks(self.graph, step, clickable)
        width, height, markup = _opened(board.draw(marks))
        if live and width > room:
            width, height, markup = _opened(board.draw(replace(marks, width=room)))
            if width <= room:
                return _Panel(
                    room, height, lambda box: _moved(markup, box.centre[0] - width / 2, box.y), False
                )
        scale = 1 if live else min(1, room / width, _TALLEST / height)
        extent, content = Box(0, 0, width * scale, height * scale), svg.placed(0, 0, scale, markup)

        def draw(box: Box) -> str:
            return svg.frame(box, extent, "board", "The board", content)

        return _Panel(min(extent.width, room), min(extent.height, _TALLEST), draw, grows=False)

    def _diagram(self, title: str, note: str, draw: Callable[[Pen], str], pans: bool, step: Step) -> _Panel:
        (wide, high), (across, down) = self.layout.span, (60, 46) if self.layout.stretches else (44, 44)
        least = Box(0, 0, across * wide + RIM[0], down * high + RIM[1])
        height = min(_TALLEST, max(210, min(310, 84 * high + 90), least.height + _TITLE))

        def panel(box: Box) -> str:
            window = Box(box.x, box.y + _TITLE - 4, box.width, box.height - _TITLE)
            extent = Box(0, 0, window.width, window.height)
            if pans:
                extent = Box(0, 0, max(least.width, window.width), max(least.height, window.height))
            words = note if 6.4 * len(title + note) + 30 < box.width else note.partition(";")[0]
            pen = Pen(self.graph, self.layout, extent)
            focus = next((pen.places[node] for node in latest_nodes(step) if node in pen.places), None)
            return (
                svg.rect(box, svg.PANEL, 8, stroke=svg.LINE)
                + queue_strip.heading(box.x + 12, box.y + 18, title, words)
                + svg.frame(window, extent, title, title, draw(pen), focus=focus)
            )

        return _Panel(max(_NARROWEST_DIAGRAM, least.width), height, panel, grows=True)


def draw_step(graph: Graph, step: object = None, board: Drawable | None = None) -> Picture:
    """Return one step as a fixed picture, with its sentence. Without a step, it is just the graph.

    `step` is a `Step` or anything else that a generator may yield to a stepper. `board` is the garden or
    farm whose cells are the graph's nodes.

    >>> import networkx as nx
    >>> "Visit B." in draw_step(nx.Graph(["AB"]), "B").svg
    True
    """
    check_drawable(graph, board)
    full = Step(weight=diagrams.main_attribute(graph)) if step is None else read_step(graph, step, Step(), {})
    return StepDrawer(graph, [full], board).draw(full, caption=True)


def check_drawable(graph: Graph, board: object) -> None:
    """Raise InputError if the graph is too large for a diagram, or the board cannot draw itself."""
    check_graph(graph)
    if len(graph) > MAX_NODES or graph.number_of_edges() > MAX_EDGES:
        raise InputError(
            f"a diagram shows at most {MAX_NODES} nodes and {MAX_EDGES} edges, "
            f"not {len(graph)} and {graph.number_of_edges()}."
        )
    if board is not None and not callable(getattr(board, "draw", None)):
        raise InputError(f"a board is a garden, a farm or anything with draw(marks), not {quoted(board)}.")


def _opened(picture: Picture) -> tuple[float, float, str]:
    """A picture's width, height and contents."""
    found = re.search(r'<svg[^>]* viewBox="0 0 ([\d.]+) ([\d.]+)"[^>]*>(.*)</svg>', picture.svg, re.DOTALL)
    if not found:
        raise InputError("a board's draw(marks) must give a Picture with a viewBox.")
    return float(found[1]), float(found[2]), found[3]


def _moved(markup: str, x: float, y: float) -> str:
    """The canvas lifts a frame out of its group, so a frame must be told its place on the paper."""

    def frame(found: re.Match[str]) -> str:
        return f'<svg x="{float(found[1]) + x:g}" y="{float(found[2]) + y:g}"'

    return svg.placed(
        x, y, 1, re.sub(r'<svg x="([-\d.]+)" y="([-\d.]+)"(?=[^>]* data-frame=)', frame, markup)
    )


def _rows(panels: list[_Panel], width: float) -> list[list[_Panel]]:
    """The panels in order, side by side as far as they fit."""
    rows: list[list[_Panel]] = []
    for panel in panels:
        if rows and sum(other.width + _MARGIN for other in rows[-1]) + panel.width <= width:
            rows[-1].append(panel)
        else:
            rows.append([panel])
    return rows


def _draw_row(row: list[_Panel], area: Box) -> tuple[str, float]:
    height = max(panel.height for panel in row)
    spare = area.width + _MARGIN - sum(panel.width + _MARGIN for panel in row)
    growing = [panel for panel in row if panel.grows] or row
    x, parts = area.x, []
    for panel in row:
        width = panel.width + (spare / len(growing) if panel in growing else 0)
        parts.append(panel.draw(Box(x, area.y, width, height)))
        x += width + _MARGIN
    return "".join(parts), height


def _band(
    area: Box, words: str, colour: str, fill: str, claim: bool = False, spare_line: bool = False
) -> tuple[str, float]:
    narrow = area.width < 600
    room = area.width - 24 - (146 if claim and not narrow else 0)
    lines = textwrap.wrap(words, int(room / 6.7), max_lines=12 if narrow else 5, placeholder="…")
    # A question keeps room for a longer one, so that the nodes stay where the finger is.
    height = 17 * max(len(lines), 3 if spare_line and narrow else 1) + 17
    height = height + 36 if claim and narrow else max(height, 40 * claim)
    box = area._replace(height=height)
    top = area.y + 22 + 3 * (claim and not narrow and len(lines) == 1)
    claim_box = Box(box.x + box.width - 138, box.y + height - 36, 134, svg.SMALLEST_TARGET)
    parts = [
        svg.rect(box, fill, 8, stroke=svg.LINE if colour == svg.INK else colour),
        *(svg.text(box.x + 12, top + 17 * n, line, 13.5, colour) for n, line in enumerate(lines)),
        svg.button(claim_box, "No path is left", FINISHED) if claim else "",
    ]
    return svg.group(*parts, class_="gk-problem" if colour == svg.BAD else None), height
