"""A step as SVG: on the board, as a node-link diagram, and with its queue, sets or residual graph."""

from gamekit.graphs.drawing.step_picture import StepDrawer, draw_step
from gamekit.graphs.drawing.step_picture import StepDrawer as Stage  # its name in version 0.1.0

__all__ = ["Stage", "StepDrawer", "draw_step"]
