"""Pure functions that draw cards and farms as SVG. `scene` draws the whole table."""

from gamekit.fields_of_green.drawing.cards import draw_card, draw_deck
from gamekit.fields_of_green.drawing.farms import draw_farm

__all__ = ["draw_card", "draw_deck", "draw_farm"]
