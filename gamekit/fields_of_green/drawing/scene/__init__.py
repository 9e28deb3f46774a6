"""The whole table as one seat sees it. Each module draws one area and says what a click on it means."""

from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import HEIGHT, WIDTH, Look, Scene
from gamekit.fields_of_green import View
from gamekit.fields_of_green.drawing.scene import bar, detail, header, land, prompts, seats, tray
from gamekit.fields_of_green.drawing.scene.context import Stage

__all__ = ["draw_scene"]


def draw_scene(view: View, look: Look) -> Scene:
    stage = Stage(view, look)
    label = f"Fields of Green, {header.moment(view)}, as {look.names[view.seat]} sees it"
    # In the order in which the keyboard should meet them.
    areas = (tray.draw, land.draw, bar.draw, seats.draw, detail.draw, header.draw)
    return Scene(svg.document(WIDTH, HEIGHT, label, *(draw(stage) for draw in areas)), prompts.prompt(stage))
