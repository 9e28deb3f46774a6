"""The games that a saved file or a command line may name."""

import importlib
from types import ModuleType
from typing import Any, cast

from gamekit.core.errors import InputError, quoted
from gamekit.core.protocol import Game

_packages: dict[str, str] = {}


def register(name: str, package: str) -> None:
    """Make the game in an importable package known under its `NAME`."""
    _packages[name] = package


def game_names() -> tuple[str, ...]:
    return tuple(_packages)


def find_game(name: str) -> Game:
    if name not in _packages:
        raise InputError(f"there is no game {quoted(name)}; the games are {', '.join(_packages)}.")
    return cast(Game, importlib.import_module(_packages[name]))


def part_of(game: Game | str, part: str) -> Any:
    """A module of a game, or of the game with this `NAME`, imported on first use: its "drawing", say.

    This is the one way in which a position reaches a layer that imports it, such as "analysis" or "board".
    Plain play therefore loads none of them.
    """
    package = _packages[game] if isinstance(game, str) else cast(ModuleType, game).__name__
    return importlib.import_module(f"{package}.{part}")
