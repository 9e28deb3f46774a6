"""The whole table as one seat sees it. Each module draws one area and says what a click on it means."""

from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import Look, Scene
from gamekit.fields_of_green import View
from gamekit.fields_of_green.drawing.scene import buttons, detail, farm_area, header, players, prompts, tray
from gamekit.fields_of_green.drawing.scene.context import Context

__all__ = ["scene"]


def scene(view: View, look: Look) -> Scene:
    """The table as the view's seat sees it, laid out for `look.width`, and the line that says what to do."""
    context = Context(view, look)
    label = f"Fields of Green, {header.moment(view)}, as {look.names[view.seat]} sees it"
    # In the order in which the keyboard should meet them. A group each, so that a redraw passes over most.
    parts = (svg.group(area.draw(context)) for area in (tray, farm_area, buttons, players, detail, header))
    return Scene(
        svg.document(context.areas.width, context.areas.height, label, *parts), prompts.prompt(context)
    )
