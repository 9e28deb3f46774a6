"""A step as SVG: on the board, as a node-link diagram, and with its queue, sets or residual graph."""

from gamekit.graphs.drawing.step_picture import StepDrawer, draw_step

__all__ = ["StepDrawer", "draw_step"]
