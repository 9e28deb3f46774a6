"""A step as SVG: on the board, as a node-link diagram, and with its queue, sets or residual graph."""

from gamekit.graphs.drawing.sheet import Stage, draw_step

__all__ = ["Stage", "draw_step"]
