"""Sanssouci as SVG. Every function here is pure."""

from gamekit.sanssouci.drawing.garden import draw_garden

__all__ = ["draw_garden"]
