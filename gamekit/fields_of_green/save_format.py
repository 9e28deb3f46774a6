"""The rules, deck, equipment and deal of a game as JSON data, for its saved form."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import fields
from functools import lru_cache
from typing import Any, TypeVar

from gamekit.core.checks import entry, of_type, whole_number
from gamekit.core.errors import InputError, quoted
from gamekit.fields_of_green.dealing import start
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.language.deck import MAX_DESIGNS, Deck, Equipment
from gamekit.fields_of_green.rules.table import Deal
from gamekit.fields_of_green.settings import Rules
from gamekit.fields_of_green.state import State

D = TypeVar("D", Card, Tile)


def write_setup(state: State) -> dict[str, Any]:
    """The rules and the deal of a game as JSON data.

    Deck and equipment are written in full, and the deal refers to their rows, counted from 0.
    """
    rules, deal = state.rules, state.deal
    if deal is None:
        raise InputError("a sampled state has no deal to write.")
    card_rows = {card.name: row for row, card in enumerate(rules.deck)}
    tile_rows = {tile.name: row for row, tile in enumerate(rules.equipment)}
    return {
        "rules": {
            **{name: value for name, value in vars(rules).items() if name != "house_rules"},
            "deck": _rows(rules.deck),
            "equipment": _rows(rules.equipment),
        },
        "deal": {
            "players": state.players,
            "piles": [[card_rows[card.name] for card in pile] for pile in deal.piles],
            "tiles": [tile_rows[tile.name] for tile in deal.tiles],
            "shuffles": [list(order) for order in deal.shuffles],
        },
    }


@lru_cache(maxsize=8)  # A game is saved after every move, and the rows are most of the work.
def _rows(designs: Deck | Equipment) -> list[list[str | int]]:
    return [list(design.row()) for design in designs]


def read_setup(record: Mapping[str, Any]) -> State:
    """The first state of the game that `write_setup` described. Raises InputError."""
    rules, deal = (
        _read_rules(entry(record, "rules", dict), record.get("house_rules", ())),
        entry(record, "deal", dict),
    )
    players = whole_number("players", entry(deal, "players", object), 2, 4)
    piles, expected = entry(deal, "piles", list), rules.deck.piles
    if len(piles) != len(expected):
        raise InputError(f"a deal has {len(expected)} piles, not {len(piles)}.")
    cards, tiles = list(rules.deck), list(rules.equipment)
    dealt = Deal(
        tuple(
            _read_order("a pile", pile, cards, copies) for pile, copies in zip(piles, expected, strict=True)
        ),
        _read_order("the equipment stack", entry(deal, "tiles", list), tiles, rules.equipment.copies()),
        _read_shuffles(entry(deal, "shuffles", list), rules, players),
    )
    return start(rules, players, dealt)


def _read_rules(record: dict[str, Any], house_rules: Any) -> Rules:
    names = [setting.name for setting in fields(Rules) if setting.name != "house_rules"]
    unknown = [name for name in record if name not in names]
    if unknown:
        raise InputError(f"there is no rule {quoted(unknown[0])}.")
    settings: dict[str, Any] = {name: entry(record, name, object) for name in names}
    settings["deck"] = Deck(_read_designs(entry(record, "deck", list), Card))
    settings["equipment"] = Equipment(_read_designs(entry(record, "equipment", list), Tile))
    return Rules(**settings, house_rules=house_rules)


def _read_designs(rows: list[Any], design: type[D]) -> list[D]:
    if len(rows) > MAX_DESIGNS:
        raise InputError(f"a table has at most {MAX_DESIGNS:,} designs, not {len(rows):,}.")
    for row in rows:
        if not isinstance(row, list) or len(row) != len(design.columns()):
            raise InputError(f"a row lists {', '.join(design.columns())}, not {quoted(row)}.")
    return [_shared(design.stored(*row)) for row in rows]


@lru_cache(maxsize=1024)
def _shared(design: Any) -> Any:
    """An equal design that was read before, so that the games of a room compare their cards by identity."""
    return design


def _read_order(what: str, rows: object, designs: list[D], copies: Sequence[D]) -> tuple[D, ...]:
    last = len(designs) - 1
    order = tuple(
        designs[whole_number(f"a row in {what}", row, 0, last)] for row in of_type(what, rows, list)
    )
    if Counter(design.name for design in order) != Counter(design.name for design in copies):
        raise InputError(f"{what} of the deal does not hold the copies that the saved table lists.")
    return order


def _read_shuffles(orders: list[Any], rules: Rules, players: int) -> tuple[tuple[int, ...], ...]:
    cards, years = 2 * rules.hand_size, rules.years if players == 2 else 0
    shuffles = tuple(
        tuple(
            whole_number("a place in a shuffle", n, 0, cards - 1) for n in of_type("a shuffle", order, list)
        )
        for order in orders
    )
    if len(shuffles) != years or any(sorted(order) != list(range(cards)) for order in shuffles):
        raise InputError(f"this deal needs {years} shuffles, each an order of {cards} cards.")
    return shuffles
