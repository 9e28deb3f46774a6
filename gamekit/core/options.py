"""The values of any game's `Rules`, for a command line or a form that knows no game."""

import dataclasses
from collections.abc import Callable
from typing import Any

from gamekit.core.protocol import Game
from gamekit.core.tables import Source


def standard_values(game: Game) -> dict[str, Any]:
    """Each value that can be typed or chosen, by name, as the standard game has it. House rules are code."""
    rules = game.Rules()
    names = [field.name for field in dataclasses.fields(rules) if field.init and field.name != "house_rules"]
    return {name: getattr(rules, name) for name in names}


def table_readers(game: Game) -> dict[str, Callable[[Source], Any]]:
    """The values that come from a spreadsheet: through the game's `read_<name>`, or their own `from_csv`."""
    readers = {
        name: getattr(game, f"read_{name}", None) or getattr(value, "from_csv", None)
        for name, value in standard_values(game).items()
    }
    return {name: reader for name, reader in readers.items() if reader}
