"""Boards, editors and steppers for Jupyter. They draw and listen; the rules live in gamekit."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gamekit_widgets.board import Board, play
from gamekit_widgets.editors.games import FarmEditor, GardenEditor, edit_farm, edit_garden
from gamekit_widgets.picker import Picker, pick
from gamekit_widgets.review_panel import ReviewPanel, review
from gamekit_widgets.sweep_panel import SweepPanel, sweep

if TYPE_CHECKING:
    from gamekit_widgets.stepping import Stepper, stepper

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


def __getattr__(name: str) -> Any:
    # The stepper brings networkx, which a browser need not fetch in order to play.
    if name in ("Stepper", "stepper"):
        return getattr(import_module("gamekit_widgets.stepping"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
