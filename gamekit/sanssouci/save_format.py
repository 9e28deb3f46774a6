"""The rules and the deal of a game as JSON data, for its saved form."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import lru_cache, partial
from typing import Any

from gamekit.core.checks import entry, shuffle_of, whole_number
from gamekit.core.errors import InputError, quoted
from gamekit.core.house_rules import without
from gamekit.sanssouci.dealing import Side, boards_of, first_state
from gamekit.sanssouci.model.components import Layout, Overlay
from gamekit.sanssouci.model.grid import COLUMNS
from gamekit.sanssouci.rules.table import Deal, Kit
from gamekit.sanssouci.settings import Rules
from gamekit.sanssouci.state import State


def write_setup(state: State) -> dict[str, Any]:
    """The rules and the deal of a game as JSON data. A save names the house rules elsewhere."""
    assert state.deal
    seats = [
        {
            "garden": kit.layouts[0].board,
            "overlay": kit.overlays[0].board if kit.overlays else None,
            "orders": kit.orders,
            "deck": deck,
        }
        for kit, deck in zip(state.deal.kits, state.deal.decks, strict=True)
    ]
    return {"rules": _write_rules(without(state.rules)), "deal": {"seats": seats, "tiles": state.deal.tiles}}


@lru_cache(maxsize=4)  # A game is saved after every move, and the layouts are most of the work.
def _write_rules(rules: Rules) -> dict[str, Any]:
    return {name: value for name, value in asdict(rules).items() if name != "house_rules"}


def read_setup(record: Mapping[str, Any]) -> State:
    """The first state of the game that `write_setup` described. Raises InputError."""
    rules = Rules._from_save(
        record, layouts=partial(_read_sides, Layout), overlays=partial(_read_sides, Overlay)
    )
    deal = entry(record, "deal", dict)
    seats = entry(deal, "seats", list)
    players = whole_number("the number of seats", len(seats), 2, 4)
    kits = tuple(_read_kit(seat, rules) for seat in seats)
    orders = [order for kit in kits for order in kit.orders]
    if len(set(orders)) < len(orders):
        raise InputError("S5: an order card was dealt twice.")
    decks = tuple(shuffle_of("S4: a deck", entry(seat, "deck", list), rules.cards()) for seat in seats)
    tiles = shuffle_of("S6: the pile of tiles", entry(deal, "tiles", list), rules.tiles(players))
    return first_state(rules, Deal(kits, decks, tiles))


def _read_sides(kind: type[Side], rows: list[Any]) -> list[Side]:
    try:
        return [kind(**row) for row in rows]
    except TypeError as error:
        raise InputError(f"a layout or an overlay is malformed ({error}).") from None


def _read_kit(seat: object, rules: Rules) -> Kit:
    orders = tuple(whole_number("an order card", each, 1, COLUMNS) for each in entry(seat, "orders", list))
    if len(orders) != rules.order_cards:
        raise InputError(f"S5: a seat has {len(orders)} order cards instead of {rules.order_cards}.")
    overlays = _board(rules.overlays, entry(seat, "overlay", str)) if rules.expansion else ()
    return Kit(orders, _board(rules.layouts, entry(seat, "garden", str)), overlays)


def _board(sides: tuple[Side, ...], name: str) -> tuple[Side, ...]:
    boards = boards_of(sides)
    if name not in boards:
        raise InputError(f"the deal names the board {quoted(name)}, which its rules lack.")
    return boards[name]
