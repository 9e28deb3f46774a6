"""What an analysis, an editor or a stepper lays over a garden or a farm."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.drawing import svg
from gamekit.core.drawing.svg import Box, Point

_WASH: dict[str, Any] = {"fill_opacity": 0.45, "style": "mix-blend-mode:multiply"}  # names stay legible


class Trail(NamedTuple):
    """An arrow through the centres of cells."""

    cells: Sequence[Cell]
    colour: str = svg.CHOICE
    label: str = ""


@dataclass(frozen=True)
class Marks:
    """What to lay over a position, for its `draw`. Each field may be left out."""

    tints: Mapping[Cell, str] = field(default_factory=dict)
    """A colour washed over a cell."""
    rings: Mapping[Cell, str] = field(default_factory=dict)
    """A colour drawn around a cell."""
    labels: Mapping[Cell, str] = field(default_factory=dict)
    """A few characters in a badge on a cell."""
    trails: Sequence[Trail] = ()
    edges: Sequence[tuple[Cell, Cell]] = ()
    """Drawn as a graph, with a node at each end. (cell, cell) is a lone node."""
    targets: Mapping[Cell, str] = field(default_factory=dict)
    """Clickable cells with their screen-reader labels. A click reports `cell_target(cell)`."""
    caption: str = ""
    """A sentence under the drawing."""
    width: float | None = None
    """The pixels at hand, for a live drawing. A position too large for them pans inside a frame."""
    focus: Cell | None = None
    """The cell that such a frame brings into view."""

    def cells(self) -> set[Cell]:
        """Every cell that is marked, for a drawing that must make room for them."""
        lines = [*(trail.cells for trail in self.trails), *self.edges]
        return {*self.tints, *self.rings, *self.labels, *self.targets, *(c for line in lines for c in line)}


def cell_target(cell: Cell) -> str:
    """The name that a click on this cell reports, such as "cell:2,3"."""
    return f"cell:{cell[0]},{cell[1]}"


def target_cell(name: str) -> Cell:
    """The cell that a name from `cell_target` stands for."""
    row, column = name.removeprefix("cell:").split(",")
    return int(row), int(column)


def draw_marks(marks: Marks, box_of: Callable[[Cell], Box]) -> str:
    """The marks as SVG, on a board that has each cell at `box_of(cell)`. The board draws the caption."""
    nodes = sorted({cell for edge in marks.edges for cell in edge})
    layers = [
        *(svg.rect(box_of(cell), colour, **_WASH) for cell, colour in marks.tints.items()),
        *(svg.rect(box_of(c).inset(1.5), stroke=colour, stroke_width=3) for c, colour in marks.rings.items()),
        *(svg.polyline([box_of(a).centre, box_of(b).centre], svg.INK, 3) for a, b in marks.edges),
        *(svg.circle(box_of(cell).centre, 6, "#fff", stroke=svg.INK, stroke_width=2.5) for cell in nodes),
        *(_trail(trail, box_of) for trail in marks.trails),
        *(_corner_badge(box_of(cell), label) for cell, label in marks.labels.items()),
    ]
    targets = (
        svg.target(cell_target(cell), label, svg.rect(box_of(cell), "transparent"))
        for cell, label in marks.targets.items()
    )
    return svg.group(*layers, pointer_events="none") + "".join(targets)


def arrow(points: Sequence[Point], colour: str, width: float = 3.5) -> str:
    """A line with a head at its last point, outlined so that it shows on any ground."""
    return _arrow(tuple(points), colour, width) if len(points) > 1 else ""


@lru_cache(maxsize=2048)
def _arrow(points: tuple[Point, ...], colour: str, width: float) -> str:
    (x0, y0), (x1, y1) = points[-2:]
    angle, size = math.atan2(y1 - y0, x1 - x0), 5 + 1.5 * width
    left, right = ((x1 - size * math.cos(angle + t), y1 - size * math.sin(angle + t)) for t in (-0.55, 0.55))
    lines = (points, [left, (x1, y1), right])
    outline = "".join(svg.polyline(line, "#fff", width + 3) for line in lines)
    return outline + "".join(svg.polyline(line, colour, width) for line in lines)


def badge(centre: Point, words: str, fill: str = svg.INK, size: float = 12) -> str:
    """A few white letters on a pill of the colour `fill`."""
    x, y = centre
    height = size + 6
    width = max(height, 0.62 * size * len(words) + 8)
    pill = svg.rect(Box(x - width / 2, y - height / 2, width, height), fill, height / 2, stroke="#fff")
    return pill + svg.text(x, y + size * 0.36, words, size, "#fff", "middle", bold=True)


def _corner_badge(box: Box, label: str) -> str:
    return badge((box.x + box.width - 6 - max(5, 3.7 * len(label)), box.y + 11), label)


def _trail(trail: Trail, box_of: Callable[[Cell], Box]) -> str:
    points = [box_of(cell).centre for cell in trail.cells]
    if not trail.label or len(points) < 2:
        return arrow(points, trail.colour)
    (x0, y0), (x1, y1) = points[-2:]
    return arrow(points, trail.colour) + badge(((x0 + x1) / 2, (y0 + y1) / 2), trail.label, trail.colour)
