"""Boards, editors and steppers for Jupyter. They draw and listen; the rules live in gamekit."""

from gamekit_widgets.board import Board, play
from gamekit_widgets.editors.games import FarmEditor, GardenEditor, edit_farm, edit_garden
from gamekit_widgets.review_panel import ReviewPanel, review
from gamekit_widgets.stepping import Stepper, stepper
from gamekit_widgets.sweep_panel import SweepPanel, sweep

__all__ = [
    "Board",
    "FarmEditor",
    "GardenEditor",
    "ReviewPanel",
    "Stepper",
    "SweepPanel",
    "edit_farm",
    "edit_garden",
    "play",
    "review",
    "stepper",
    "sweep",
]
