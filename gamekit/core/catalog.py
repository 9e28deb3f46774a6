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


def part_of(game: Game, part: str) -> Any:
    """A module of a game's package that plain play does not load: its "board" or its "heuristic"."""
    return importlib.import_module(f"{cast(ModuleType, game).__name__}.{part}")
