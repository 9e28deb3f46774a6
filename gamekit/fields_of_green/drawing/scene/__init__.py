"""The whole table as one seat sees it. Each module draws one area and says what a click on it means."""

from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import Look, Scene
from gamekit.fields_of_green import View
from gamekit.fields_of_green.drawing.scene import bar, detail, header, land, prompts, seats, tray
from gamekit.fields_of_green.drawing.scene.context import Stage

__all__ = ["draw_scene"]


def draw_scene(view: View, look: Look) -> Scene:
    """The table as the view's seat sees it, laid out for `look.width`, and the line that says what to do."""
    stage = Stage(view, look)
    label = f"Fields of Green, {header.moment(view)}, as {look.names[view.seat]} sees it"
    # In the order in which the keyboard should meet them. A group each, so that a redraw passes over most.
    parts = (svg.group(area.draw(stage)) for area in (tray, land, bar, seats, detail, header))
    return Scene(svg.document(stage.areas.width, stage.areas.height, label, *parts), prompts.prompt(stage))
