"""The motifs, the gardener and the noble, each in a 48 by 48 square."""

from functools import lru_cache

from gamekit.core.drawing.svg import Box, circle, element, group, placed

HEDGE, LEAF, WOOD = "#2c6b35", "#4f9b44", "#7a4e2a"
STONE, SHADE, WATER = "#fbf8f0", "#77705f", "#2f8fd8"
ROSE, GRAPE, STRAW, SKIN = "#dc3d67", "#69359c", "#f2c94c", "#f6d2b0"


def _shape(outline: str, fill: str, edge: str | None = None) -> str:
    return element("path", d=outline, fill=fill, stroke=edge)


def _line(course: str, colour: str, width: float) -> str:
    return element("path", d=course, fill="none", stroke=colour, stroke_width=width)


def _dots(colour: str, radius: float, *centres: tuple[float, float]) -> str:
    """Many discs as one element: round caps on strokes of no length."""
    return _line("".join(f"M{x} {y}h0" for x, y in centres), colour, 2 * radius)


_MOTIFS = (
    # labyrinth
    _shape("M8 8h32v32H8z", "#efe3bd")
    + _line("M20 8H8v32h20M27 8h13v32h-5M15 22v-7h18v18H15v-4M22 22h4v4h-4M33 26h7M22 33v7", HEDGE, 3.4),
    # statue
    _shape("M17 31h14v8h3v4H14v-4h3z", "#d9d2c0", SHADE)
    + _shape("M20 31l1-10-4 2-2-3 6-5h6l4-7 3 1-5 10-1 12z", STONE, SHADE)
    + circle((23.5, 10), 3.8, STONE, stroke=SHADE),
    # pavilion
    _shape("M12 22h4v16h-4zM22 22h4v16h-4zM32 22h4v16h-4zM8 38h32v4H8z", STONE, SHADE)
    + _shape("M7 22q9-3 11-9t6-5q4-1 6 5t11 9z", "#2a9d8f", "#17615a")
    + _dots(STRAW, 2.4, (24, 6)),
    # topiary
    _line("M24 12v24", WOOD, 2.6)
    + _dots(HEDGE, 8.5, (24, 24))
    + _dots(HEDGE, 5.2, (24, 9.5))
    + _dots("#7cc066", 1.7, (21, 21), (22.3, 8))
    + _shape("M16 35h16l-3 9H19z", "#cf6b3c", "#8a3f1c"),
    # stairway
    _shape("M17 11h14v7H17zM14 18h20v7H14zM11 25h26v7H11zM7 32h34v8H7z", STONE, SHADE)
    + _line("M18 16.5h12M15 23.5h18M12 30.5h24M8 38.5h32", "#cfc7b2", 2)
    + _line("M15 9L6 29M33 9l9 20", SHADE, 2)
    + _dots(SHADE, 2.3, (15, 8), (33, 8), (6, 29), (42, 29)),
    # fountain
    _line("M24 24V6M24 16c-2-12-13-8-14 11M24 16c2-12 13-8 14 11", WATER, 2.3)
    + _shape("M6 33a18 4.5 0 0 1 36 0z", "#7cc4f2", SHADE)
    + _shape("M16 21h16q-1 5-6 5v7h-4v-7q-5 0-6-5zM6 33h36q-2 9-11 9H17q-9 0-11-9z", STONE, SHADE),
    # rose arch
    _line("M12 41V22a12 13 0 0 1 24 0v19", HEDGE, 7)
    + _dots(ROSE, 3.3, (11, 34), (13, 24), (15, 13), (24, 9), (33, 13), (35, 24), (37, 34))
    + _dots("#ffd3de", 1.1, (11, 34), (13, 24), (15, 13), (24, 9), (33, 13), (35, 24), (37, 34)),
    # herb spiral
    circle((24, 24), 17, "#8a6238")
    + _line("M24 24a3 3 0 0 1 6 0a7 7 0 0 1-14 0a10.5 10.5 0 0 1 21 0a14 15 0 0 1-27 6", "#a5dc6e", 4)
    + _dots("#c9a7f5", 1.9, (26, 13.5), (23, 31), (35, 32), (15, 36))
    + _dots(STRAW, 1.7, (17, 20), (36, 20), (25, 39)),
    # vine
    _line("M23 17q0-8-8-9M23 12q-8 0-11 5", WOOD, 2.2)
    + _shape("M24 13l3-8 5 3 7-1-2 6 3 5-8 0-3 2z", LEAF, HEDGE)
    + _dots(GRAPE, 4.3, (15, 21), (23, 20), (31, 22), (19, 28), (27, 29), (23, 37))
    + _dots("#c7a6e8", 1.2, (14, 20), (22, 19), (30, 21), (18, 27), (26, 28), (22, 36)),
)

_GARDENER = (
    _line("M38 13v30M33 8v5h10V8M38 8v5", "#4a3520", 2)
    + _shape("M11 43q0-18 11-19t11 19z", "#fdf6e3", "#4a3520")
    + _shape("M17 27h10l2 16H15z", HEDGE)
    + circle((22, 18), 6, SKIN, stroke="#4a3520")
    + _shape("M9 16q4-3 7-3 1-7 6-7t6 7q3 0 7 3z", STRAW, "#4a3520")
    + _dots(SKIN, 2.3, (36.5, 31))
)


def motif(column: int, box: Box, faint: bool = False) -> str:
    """The motif of a column, filling a square box. A `faint` one marks an empty space."""
    return _fitted(_MOTIFS[column - 1], box, 0.13 if faint else None)


@lru_cache(maxsize=512)
def gardener(box: Box) -> str:
    """A gardener, filling a square box."""
    return _fitted(_GARDENER, box)


@lru_cache(maxsize=256)
def noble(box: Box, colour: str) -> str:
    """A noble in a coat of this colour, filling a square box."""
    coat = "M13 45q4-8 5-16-3-6 3-8h6q6 2 3 8 1 8 5 16z"
    hat = "M13 11q3-1 5-6 6 2 12 0 2 5 5 6-6-1-11 2-5-3-11-2z"
    return _fitted(
        _line(coat + hat + "M17 14h14v5H17z", "#fff", 4.5)
        + _shape(coat, colour, "#222")
        + _shape("M21 21h6l-3 8z", "#fff")
        + _line("M19 32h10", STRAW, 2)
        + _line("M18 13v6M30 13v6", "#d8d8de", 4)
        + circle((24, 15.5), 5.2, SKIN, stroke="#222", stroke_width=0.8)
        + _shape(hat, "#26222b", STRAW),
        box,
    )


def _fitted(drawing: str, box: Box, opacity: float | None = None) -> str:
    rounded = {"stroke_linecap": "round", "stroke_linejoin": "round"}
    styled = group(drawing, fill_opacity=opacity, stroke_opacity=opacity, **rounded)
    return placed(box.x, box.y, box.width / 48, styled)
