"""The rules, deck, equipment and deal of a game as JSON data, for its saved form."""

from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from typing import Any, TypeVar

from gamekit.core.checks import entry, shuffle_of, whole_number
from gamekit.core.errors import InputError, quoted
from gamekit.fields_of_green.dealing import start
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.language.clauses import TYPES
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
    return {
        "rules": {
            **{name: value for name, value in vars(rules).items() if name != "house_rules"},
            "deck": _rows(rules.deck),
            "equipment": _rows(rules.equipment),
        },
        "deal": {
            "players": state.players,
            "piles": [_row_numbers(rules.deck, pile) for pile in deal.piles],
            "tiles": _row_numbers(rules.equipment, deal.tiles),
            "shuffles": [list(order) for order in deal.shuffles],
        },
    }


@lru_cache(maxsize=8)  # A game is saved after every move, and the rows are most of the work.
def _rows(designs: Deck | Equipment) -> list[list[str | int]]:
    return [list(design.row()) for design in designs]


def read_setup(record: Mapping[str, Any]) -> State:
    """The first state of the game that `write_setup` described. Raises InputError."""
    rules = Rules._from_save(
        record, deck=partial(_read_designs, Card), equipment=partial(_read_designs, Tile)
    )
    deal = entry(record, "deal", dict)
    players = whole_number("players", entry(deal, "players", object), 2, 4)
    piles = [
        _read_order("a pile", rows, rules.deck, copies)
        for rows, copies in zip(_lists(deal, "piles", len(TYPES)), rules.deck.piles, strict=True)
    ]
    tiles = _read_order(
        "the equipment stack", entry(deal, "tiles", list), rules.equipment, rules.equipment.copies()
    )
    orders = _lists(deal, "shuffles", rules.years if players == 2 else 0)
    shuffles = [shuffle_of("a shuffle", order, range(2 * rules.hand_size)) for order in orders]
    return start(rules, players, Deal(tuple(piles), tiles, tuple(shuffles)))


def _lists(deal: dict[str, Any], name: str, count: int) -> list[Any]:
    found = entry(deal, name, list)
    if len(found) != count:
        raise InputError(f"this deal needs {count} {name}, not {len(found)}.")
    return found


def _read_designs(design: type[D], rows: list[Any]) -> list[D]:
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


def _read_order(name: str, rows: object, table: Iterable[D], copies: Iterable[D]) -> tuple[D, ...]:
    """These copies, in the order that a save gives as rows of their table."""
    designs = list(table)
    return tuple(designs[row] for row in shuffle_of(name, rows, _row_numbers(designs, copies)))


def _row_numbers(table: Iterable[D], copies: Iterable[D]) -> list[int]:
    row_of = {design.name: row for row, design in enumerate(table)}
    return [row_of[design.name] for design in copies]
