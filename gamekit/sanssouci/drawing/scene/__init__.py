"""The whole table as one seat sees it. Each module draws one part and says what a click on it means."""

from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import Look, Scene, play_target
from gamekit.sanssouci.drawing.garden import describe
from gamekit.sanssouci.drawing.scene import display, hand, players, sides, spaces
from gamekit.sanssouci.drawing.scene.areas import areas_for
from gamekit.sanssouci.drawing.scene.context import Context
from gamekit.sanssouci.model.actions import PASS, tile_name
from gamekit.sanssouci.model.cards import card_title
from gamekit.sanssouci.state import View

__all__ = ["scene"]


def scene(view: View, look: Look) -> Scene:
    """The table as the view's seat sees it, laid out for `look.width`, and the line that says what to do."""
    areas = areas_for(look.width)
    choosing_side = view.to_move == view.seat and view.phase in ("garden", "overlay")
    if choosing_side:
        areas = sides.with_room(areas)
    context = Context(view, look, areas, view.legal_actions() if look.active else ())
    # In the order in which the keyboard should meet them. A group each, so that a redraw passes over most.
    table = svg.group((sides if choosing_side else spaces).draw(context)), svg.group(display.draw(context))
    window = areas.table._replace(width=min(areas.width, areas.table.width))
    others, bottom = players.draw(context)
    picture = svg.document(
        areas.width,
        max(bottom + 6, areas.table.bottom),
        f"Sanssouci. {describe(view.garden)}",
        svg.group(others),
        svg.frame(window, areas.table, "table", "The garden and the display", *table, zooms=False),
        svg.group(hand.draw(context)),
        svg.group(svg.button(areas.pass_button, "Pass", play_target(PASS)) if PASS in context.legal else ""),
    )
    return Scene(picture, _prompt(view, look))


def _prompt(view: View, look: Look) -> str:
    if view.phase in ("garden", "overlay"):
        return f"Choose a side of your {view.phase}."
    if view.phase == "gardener":
        assert view.tile
        return f"The {tile_name(view.tile)} space is taken: place the gardener on a marked space."
    if view.phase == "noble":
        return "Move one noble: click a marked space to score it. Or pass."
    if look.selected in view.hand:
        return f"Click a marked display tile to take it with “{card_title(look.selected)}”."
    if look.selected:
        return f"Click a marked card to take the {look.selected} with it."
    return "Take a tile: click a marked display tile, then a card from your hand (or the card first)."
