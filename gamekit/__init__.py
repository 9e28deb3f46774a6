"""Two board games to play, take apart and redesign: Sanssouci and Fields of Green."""

import sys
from typing import TYPE_CHECKING

import lazy_loader

from gamekit.core.catalog import register
from gamekit.core.errors import IllegalAction, InputError, InputWarning, MalformedAction, SaveError
from gamekit.core.house_rules import HouseRule
from gamekit.core.match import Match
from gamekit.kit import check_game

if TYPE_CHECKING:
    from gamekit.lab import simulate

__all__ = [
    "HouseRule",
    "IllegalAction",
    "InputError",
    "InputWarning",
    "MalformedAction",
    "Match",
    "SaveError",
    "check_game",
    "register",
    "simulate",
]

if sys.platform == "emscripten":
    from gamekit.core.browser_imports import Fetcher

    sys.meta_path.append(Fetcher())

register("sanssouci", "gamekit.sanssouci")
register("fields_of_green", "gamekit.fields_of_green")
for _name in ("pig", "kuhn_poker", "spyglass"):
    register(_name, f"gamekit.examples.{_name}")

# These bring numpy, pandas and more, which playing does not need.
__getattr__, _, _ = lazy_loader.attach(
    __name__, ["host", "lab", "learning"], submod_attrs={"lab": ["simulate"]}
)
