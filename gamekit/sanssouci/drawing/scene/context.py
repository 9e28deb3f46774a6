"""What the parts of a scene share."""

from typing import NamedTuple

from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import Look
from gamekit.core.drawing.svg import Box
from gamekit.core.protocol import Action
from gamekit.sanssouci.drawing.scene.areas import Areas
from gamekit.sanssouci.state import View


class Context(NamedTuple):
    """A view, how it is looked at, where its parts lie, and the actions that a click may play."""

    view: View
    look: Look
    areas: Areas
    legal: tuple[Action, ...]


def ring(box: Box, colour: str, dashes: str | None = None) -> str:
    """An outline just inside a box. All of the box takes a click."""
    outline = svg.rect(box.inset(2), radius=7, stroke=colour, stroke_width=3, stroke_dasharray=dashes)
    return svg.rect(box, "transparent") + outline
