"""Puts the board, the diagrams and the strip on one sheet."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.scene import WIDTH
from gamekit.core.drawing.svg import Box, Picture
from gamekit.core.errors import InputError, quoted
from gamekit.graphs.drawing import diagrams, queue_strip
from gamekit.graphs.drawing.colours import board_marks
from gamekit.graphs.drawing.layout import lay_out
from gamekit.graphs.drawing.nodes_and_edges import Pen
from gamekit.graphs.step import Step
from gamekit.graphs.stepping.student_steps import read_step
from gamekit.graphs.words import Graph, check_graph

MAX_NODES, MAX_EDGES = 400, 2000
FINISHED = "finished"
"""The target by which a student claims that no augmenting path is left."""

_MARGIN, _TITLE = 8, 24
_HALF = (WIDTH - 3 * _MARGIN) / 2


class Drawable(Protocol):
    def draw(self, marks: Marks, /) -> Picture: ...


class StepDrawer:
    """Draws the steps of one run, with every node always in the same place."""

    def __init__(self, graph: Graph, steps: Sequence[Step], board: Drawable | None = None) -> None:
        check_drawable(graph, board)
        flow = next((step.flow for step in steps if step.flow is not None), None)
        self.graph, self.board = graph, board
        self.layout = lay_out(graph, (flow.source, flow.sink)) if flow else lay_out(graph)
        self.has_frontier = any(step.frontier for step in steps)
        self.container = next((step.container for step in steps if step.frontier), Step.container)

    def draw(self, step: Step, question: str = "", problem: str = "", caption: bool = False) -> Picture:
        """With a question, the nodes can be clicked. `caption` writes the step's sentence on the sheet."""
        parts: list[str] = []
        y = float(_MARGIN)
        notes = ((problem, svg.BAD, "#fff1ec"), (question, svg.CHOICE, "#e8f1fd"))
        for words, colour, fill in (*notes, (step.sentence * caption, svg.INK, svg.PANEL)):
            if words:
                claim = words == question and step.flow is not None
                band, height = _band(y, words, colour, fill, claim)
                parts, y = [*parts, band], y + height + _MARGIN
        panels, height = self._panels(step, y, bool(question))
        parts, y = [*parts, panels], y + height + _MARGIN
        if step != Step(weight=step.weight) or self.has_frontier:
            box = Box(_MARGIN, y, WIDTH - 2 * _MARGIN, queue_strip.HEIGHT)
            step = step if step.frontier else replace(step, container=self.container)
            parts.append(queue_strip.draw_strip(self.graph, step, box, self.has_frontier))
            y += queue_strip.HEIGHT + _MARGIN
        return svg.document(WIDTH, y, step.sentence or "A graph", *parts)

    def _panels(self, step: Step, y: float, clickable: bool) -> tuple[str, float]:
        needed = min(600, max(210, min(330, 84 * self.layout.span[1] + 90), 34 * self.layout.span[1] + 80))
        board, board_height = self._board(step, clickable)
        height = max(needed, board_height)
        left, right = Box(_MARGIN, y, _HALF, height), Box(2 * _MARGIN + _HALF, y, _HALF, height)
        parts = []
        if step.flow is None:
            box = right if board else left._replace(width=WIDTH - 2 * _MARGIN)
            parts += [_panel(box, "Graph"), diagrams.graph_diagram(self._pen(box), step, clickable)]
        else:
            if not board or board_height + needed <= 410:
                # A flat farm leaves room for the network under it.
                above = board_height + _MARGIN if board else 0
                height = above + needed
                box, right = Box(_MARGIN, y + above, _HALF, needed), right._replace(height=height)
                left = left._replace(height=board_height)
                network = diagrams.flow_diagram(self._pen(box), step, step.flow, clickable)
                parts += [_panel(box, "Network", "flow / capacity"), network]
            residual = diagrams.residual_diagram(self._pen(right), step, step.flow, clickable)
            parts += [
                _panel(right, "Residual graph", "room that is left; dashed edges take flow back"),
                residual,
            ]
        if board:
            parts.insert(0, svg.placed(left.x, y + (left.height - board_height) / 2, 1, board))
        return "".join(parts), height

    def _board(self, step: Step, clickable: bool) -> tuple[str, float]:
        """The board's drawing, scaled and centred in half of the sheet, and its height."""
        if self.board is None:
            return "", 0
        drawing = self.board.draw(board_marks(self.graph, step, clickable)).svg
        found = re.search(r'<svg[^>]* viewBox="0 0 ([\d.]+) ([\d.]+)"[^>]*>(.*)</svg>', drawing, re.DOTALL)
        if not found:
            raise InputError("a board's draw(marks) must give a Picture with a viewBox.")
        width, height = float(found[1]), float(found[2])
        scale = min(1.25, _HALF / width, 330 / height)
        return svg.placed((_HALF - scale * width) / 2, 0, scale, found[3]), scale * height

    def _pen(self, box: Box) -> Pen:
        return Pen(self.graph, self.layout, Box(box.x, box.y + _TITLE - 4, box.width, box.height - _TITLE))


def draw_step(graph: Graph, step: object = None, board: Drawable | None = None) -> Picture:
    """One step as a fixed drawing, with its sentence. Without a step, just the graph."""
    check_drawable(graph, board)
    full = Step(weight=diagrams.main_attribute(graph)) if step is None else read_step(graph, step, Step(), {})
    return StepDrawer(graph, [full], board).draw(full, caption=True)


def check_drawable(graph: Graph, board: object) -> None:
    check_graph(graph)
    if len(graph) > MAX_NODES or graph.number_of_edges() > MAX_EDGES:
        raise InputError(
            f"a diagram shows at most {MAX_NODES} nodes and {MAX_EDGES} edges, "
            f"not {len(graph)} and {graph.number_of_edges()}."
        )
    if board is not None and not callable(getattr(board, "draw", None)):
        raise InputError(f"a board is a garden, a farm or anything with draw(marks), not {quoted(board)}.")


def _panel(box: Box, title: str, note: str = "") -> str:
    return svg.rect(box, svg.PANEL, 8, stroke=svg.LINE) + queue_strip.heading(
        box.x + 12, box.y + 18, title, note
    )


def _band(y: float, words: str, colour: str, fill: str, claim: bool) -> tuple[str, float]:
    lines = textwrap.wrap(words, 116 if claim else 138, max_lines=5, placeholder="…")
    box = Box(_MARGIN, y, WIDTH - 2 * _MARGIN, 17 * len(lines) + 17)
    parts = [
        svg.rect(box, fill, 8, stroke=svg.LINE if colour == svg.INK else colour),
        *(svg.text(box.x + 12, y + 22 + 17 * n, line, 13.5, colour) for n, line in enumerate(lines)),
        svg.button(Box(WIDTH - 146, y + 4, 134, 26), "No path is left", FINISHED) if claim else "",
    ]
    return svg.group(*parts, class_="gk-problem" if colour == svg.BAD else None), box.height
