"""Everything about Sanssouci that a designer may vary."""

import math
import os
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any

from gamekit.core.checks import of_type, true_or_false, whole_number, without_numpy
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.house_rules import HouseRules
from gamekit.core.settings import Between, Settings
from gamekit.sanssouci.model.cards import FREE, PAIR_CARDS, SLOT_ROWS
from gamekit.sanssouci.model.components import MAX_POINTS, Layout, Overlay
from gamekit.sanssouci.model.grid import COLOURS, COLUMNS, MOTIFS, ROWS
from gamekit.sanssouci.model.spreadsheets import standard_layouts, standard_overlays

MAX_SIDES = 100


def _sequence(name: str, value: Any) -> tuple[Any, ...]:
    value = without_numpy(value)
    if not isinstance(value, tuple | list | range):
        raise InputError(f"{name} must be a tuple or a list, not {quoted(value)}.")
    if len(value) > MAX_SIDES:
        raise InputError(f"{name} has {len(value)} entries; the limit is {MAX_SIDES}.")
    return tuple(value)


def _per_row(name: str, value: Any) -> tuple[int, ...]:
    numbers = _sequence(name, value)
    if len(numbers) != ROWS:
        raise InputError(f"{name} needs one number for each of the {ROWS} rows, not {len(numbers)}.")
    return tuple(whole_number(f"each of {name}", number, 0, MAX_POINTS) for number in numbers)


def _colour_pairs(name: str, value: Any) -> tuple[tuple[str, str], ...]:
    pairs = tuple(_sequence("a colour pair", pair) for pair in _sequence(name, value))
    for pair in pairs:
        for colour in pair:
            if colour not in COLOURS[1:]:
                hint = did_you_mean(str(colour), COLOURS[1:])
                raise InputError(f"{quoted(colour)} is no colour of rows 2 to 6.{hint}")
        if len(pair) != 2 or pair[0] == pair[1]:
            raise InputError(f"a colour pair is two different colours, not {quoted(pair)}.")
    if len(set(map(frozenset, pairs))) < len(pairs):
        raise InputError("colour_pairs names a pair twice.")
    return pairs


def _sides(name: str, value: Any) -> tuple[Any, ...]:
    kind = Layout if name == "layouts" else Overlay
    if isinstance(value, str | os.PathLike):
        raise InputError(f"{name} is {quoted(value)}; read a file with sanssouci.read_{name}.")
    sides: list[Any] = [of_type(f"each of {name}", side, kind) for side in _sequence(name, value)]
    if not sides:
        raise InputError(f"{name} is empty; at least one is needed.")
    for (board, side), count in Counter((each.board, each.side) for each in sides).items():
        if count > 1:
            raise InputError(f"{name} has side {side} of {quoted(board)} {count} times.")
    return tuple(sides)


@dataclass(frozen=True)
class Rules(Settings):
    """The rules in force. Name what you change; the rest is the standard game. Raises InputError.

    >>> Rules(column_bonus=8).column_bonus
    8
    """

    _GAME = "sanssouci"

    row_values: Annotated[tuple[int, ...], _per_row] = (1, 2, 3, 4, 5, 6)
    """What a noble scores in rows 1 to 6, for a move (S12) and for an order card (S16)."""
    row_bonuses: Annotated[tuple[int, ...], _per_row] = (0, 8, 7, 6, 5, 4)
    """S14: what rows 1 to 6 score when full."""
    column_bonus: Annotated[int, Between(0, MAX_POINTS)] = 5
    """S15: what a full column scores."""
    colour_pairs: Annotated[tuple[tuple[str, str], ...], _colour_pairs] = (
        ("white", "grey"),
        ("white", "orange"),
        ("white", "violet"),
        ("white", "turquoise"),
        ("grey", "orange"),
        ("grey", "violet"),
        ("orange", "turquoise"),
        ("violet", "turquoise"),
    )
    """S4: the two-colour cards. Each card is a turn, so their number sets the game's length."""
    hand_size: Annotated[int, Between(1, 6)] = 2
    order_cards: Annotated[int, Between(0, 4)] = 2
    layouts: Annotated[tuple[Layout, ...], _sides] = field(default_factory=standard_layouts, repr=False)
    overlays: Annotated[tuple[Overlay, ...], _sides] = field(default_factory=standard_overlays, repr=False)
    expansion: Annotated[bool, true_or_false] = False
    stop_on_gardeners: Annotated[bool, true_or_false] = False
    house_rules: HouseRules = ()

    @property
    def turns(self) -> int:
        """How many turns each player has: one per card (S13)."""
        return len(MOTIFS) + len(self.colour_pairs) + 1

    def cards(self) -> tuple[str, ...]:
        """The cards of one player's deck, by name (S4)."""
        return (*MOTIFS, *[PAIR_CARDS[pair] for pair in self.colour_pairs], FREE)

    def tiles(self, players: int) -> tuple[int, ...]:
        """The tiles for this many players, each as its column: enough to keep the display full (S6)."""
        needed = players * self.turns + len(SLOT_ROWS) - 1
        return tuple(range(1, COLUMNS + 1)) * math.ceil(needed / COLUMNS)


@cache
def standard_rules() -> Rules:
    """`Rules()`, made once."""
    return Rules()
