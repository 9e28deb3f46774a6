"""The board of a game that has not drawn one yet."""

import textwrap
from collections.abc import Sequence
from typing import Any

from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import Look, Scene, play_target
from gamekit.core.drawing.svg import Box

WIDEST, MARGIN, LINE, BUTTON, LETTER = 640, 12, 18, 40, 8


def plain_scene(position: str, moves: Sequence[Any], look: Look) -> Scene:
    """A position in words and, while the viewer may act, a button for each move."""
    width = min(look.width, WIDEST)
    letters = (width - 2 * MARGIN) // LETTER
    lines = [part for line in position.splitlines() for part in textwrap.wrap(line, letters) or [""]]
    style = {"font_family": "monospace", "style": "white-space:pre"}
    parts = [svg.text(MARGIN, MARGIN + LINE * n, line, **style) for n, line in enumerate(lines, 1)]  # type: ignore[arg-type]
    top = bottom = 2 * MARGIN + LINE * len(lines)
    captions = [svg.shortened(str(move), letters - 4) for move in moves] if look.active else []
    step = LETTER * max(map(len, captions), default=0) + 32
    for number, (move, caption) in enumerate(zip(moves, captions, strict=False)):
        row, column = divmod(number, (width - 2 * MARGIN) // step)
        box = Box(MARGIN + column * step, top + row * BUTTON, step - 6, BUTTON - 6)
        parts.append(svg.button(box, caption, play_target(move)))
        bottom = top + (row + 1) * BUTTON + 6
    return Scene(svg.document(width, bottom, position, *parts), "Click a move.")
