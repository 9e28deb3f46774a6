from .board import Board, play
from .editors.games import FarmEditor, GardenEditor, edit_farm, edit_garden
from .picker import Picker, pick
from .review_panel import ReviewPanel, review
from .stepping import Stepper, stepper
from .sweep_panel import SweepPanel, sweep

__all__ = [
    "Board",
    "FarmEditor",
    "GardenEditor",
    "Picker",
    "ReviewPanel",
    "Stepper",
    "SweepPanel",
    "edit_farm",
    "edit_garden",
    "pick",
    "play",
    "review",
    "stepper",
    "sweep",
]
