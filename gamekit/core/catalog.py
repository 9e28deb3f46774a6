"""The games that a saved file or a command line may name."""

import importlib
import re
import sys
from pathlib import Path
from types import ModuleType
from typing import Any, cast

from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.protocol import Game

GAME_FORMS = "a game of your own as hex.py or as a module"
_GAME_NAMES = ("NAME", "TITLE", "Rules", "new_game", "write_setup", "read_setup")
_PART_NAMES = {"board": "scene", "heuristic": "plans"}
"""A game that has one of these functions itself needs no module for that part."""

_registered: dict[str, str | Game] = {}
_remembered: dict[str, Game] = {}


def register(name: str, package: str | Game) -> None:
    """Make a game known under its `NAME`, so that its saved games open and the page to play on offers it.

    Args:
        name: the game's `NAME`.
        package: the name to import it by, or the game itself.
    """
    _registered[name] = package


def remember(game: Game) -> None:
    """Let saved games name this game, without offering it anywhere."""
    _remembered[game.NAME] = game


def game_names() -> tuple[str, ...]:
    """The `NAME` of each registered game."""
    return tuple(_registered)


def find_game(name: str) -> Game:
    """The game with this `NAME`. It imports only what was registered, so the name may come from a file."""
    game = _registered.get(name) or _remembered.get(name)
    if game is None:
        raise InputError(f"there is no game {quoted(name)}; the games are {', '.join(_registered)}.")
    if isinstance(game, str):
        module = importlib.import_module(game)
        return cast(Game, module) if hasattr(module, "new_game") else game_in(module)
    return game


def load_game(word: str) -> Game:
    """The game that a user names on a command line: "sanssouci", a file "hex.py" or a module "games.hex".

    It runs that file or module, and registers the game.
    """
    name = re.sub("[ -]", "_", word.lower())
    if name in _registered:
        return find_game(name)
    path = Path(word).expanduser()
    is_file = path.suffix.lower() == ".py" or (path / "__init__.py").is_file()
    game = game_in(_import_file(path.resolve()) if is_file else _import_module(word))
    if _registered.setdefault(game.NAME, game) is not game and find_game(game.NAME) is not game:
        raise InputError(f"the NAME of the game in {word} is {game.NAME!r}, which another game has.")
    return game


def game_in(holder: object) -> Game:
    """`holder` if it is a game, or else the one game that this module defines as a class.

    A class that another there builds on does not count.
    """
    if isinstance(holder, ModuleType) and not hasattr(holder, "new_game"):
        classes = {each for each in vars(holder).values() if _is_game_class(each, holder.__name__)}
        classes -= {base for each in classes for base in each.__mro__[1:]}
        if len(classes) > 1:
            names = ", ".join(sorted(each.__name__ for each in classes))
            raise InputError(f"{holder.__name__} defines several games ({names}); give each its own file.")
        holder = classes.pop() if classes else holder
    missing = [name for name in _GAME_NAMES if not hasattr(holder, name)]
    if missing:
        name = getattr(holder, "__name__", None) or quoted(holder)
        raise InputError(
            f"{name} is no game: it has no subclass of kit.OpenGame, and lacks {', '.join(missing)}."
        )
    return cast(Game, holder)


def part_of(game: Game | str, part: str) -> Any:
    """A module of a game, or of the game with this `NAME`, imported on first use: its "drawing", say.

    This is the one way in which a position reaches a layer that imports it, such as "analysis" or "board".
    Plain play therefore loads none of them. Raises ModuleNotFoundError if the game has no such part.
    """
    game = find_game(game) if isinstance(game, str) else game
    if hasattr(game, _PART_NAMES.get(part, "")):
        return game
    if isinstance(game, ModuleType) and hasattr(game, "__path__"):
        return importlib.import_module(f"{game.__name__}.{part}")
    raise ModuleNotFoundError(f"{game.TITLE} has no {part}.", name=f"{game.NAME}.{part}")


def optional_part(game: Game, part: str) -> Any:
    """`part_of(game, part)`, or None if the game has no such part."""
    try:
        return part_of(game, part)
    except ModuleNotFoundError as error:
        if not (error.name or "").endswith(f".{part}"):
            raise  # The module is there, and something that it imports is not.
        return None


def _is_game_class(thing: object, module: str) -> bool:
    return (
        isinstance(thing, type)
        and hasattr(thing, "new_game")
        and f"{thing.__module__}.".startswith(f"{module}.")
    )


def _import_file(path: Path) -> ModuleType:
    """Import a file. It is found by its name and not by its path, so that worker processes can do so too."""
    if not path.exists():
        raise InputError(f"there is no file {path}.")
    _look_in(path.parent)
    if "." not in path.stem:
        module = importlib.import_module(path.stem)
        if Path(getattr(module, "__file__", None) or "").resolve() in (path, path / "__init__.py"):
            return module
    raise InputError(f"Python cannot import {path.name} under that name. Rename it, to my_game.py, say.")


def _import_module(name: str) -> ModuleType:
    if all(part.isidentifier() for part in name.split(".")):
        _look_in(Path.cwd())
        try:
            return importlib.import_module(name)
        except ModuleNotFoundError as error:
            if not f"{name}.".startswith(f"{error.name}."):
                raise  # The module is there, and something that it imports is not.
    raise InputError(
        f"there is no game {quoted(name)}; the games are {', '.join(_registered)}, or {GAME_FORMS}."
        + did_you_mean(name, _registered)
    )


def _look_in(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
