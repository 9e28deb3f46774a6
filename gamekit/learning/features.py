"""A view as named numbers. Seats are counted from the viewer, so that one policy serves every seat."""

from collections import Counter
from collections.abc import Iterator, Set
from dataclasses import fields, is_dataclass
from typing import Any

from gamekit import fields_of_green, sanssouci
from gamekit.kit import OpenGame

Features = Iterator[tuple[str, float]]


def features(view: Any) -> Counter[str]:
    """The numbers that describe a view, by name. One that is missing is 0."""
    ours = {sanssouci.NAME: _sanssouci, fields_of_green.NAME: _fields_of_green}
    describe = ours.get(view.game.NAME, _any_game)
    found: Counter[str] = Counter({f"seat {view.seat}": 1, "to move": view.to_move == view.seat})
    for name, value in describe(view):
        found[name] += value  # type: ignore[assignment]
    return found


def _seats(view: Any) -> Iterator[tuple[int, int]]:
    """Each seat, after its distance from the viewer."""
    return enumerate((view.seat + step) % view.players for step in range(view.players))


def _sanssouci(view: Any) -> Features:
    yield f"phase {view.phase}", 1
    yield from ((f"hand {card}", 1) for card in view.hand)
    yield from ((f"order {column}", 1) for column in view.orders)
    yield from ((f"display {place} {motif}", 1) for place, motif in enumerate(view.display))
    for who, seat in _seats(view):
        garden = view.gardens[seat]
        yield f"{who} tiles", len(garden.occupied())
        yield from ((f"{who} {garden.kind(cell)} at {cell}", 1) for cell in garden.occupied())
        yield from ((f"{who} noble at {row, column}", 1) for column, row in enumerate(garden.nobles, 1))


def _fields_of_green(view: Any) -> Features:
    yield from [(f"step {view.step}", 1), ("year", view.year), ("round", view.round)]
    yield from ((f"choice {card.name}", 1) for card in (*view.offer, *view.hands[view.seat]))
    yield from ((f"in play {each.name}", 1) for each in (view.card, view.kept, *view.drawn) if each)
    for who, seat in _seats(view):
        farm = view.farms[seat]
        yield f"{who} coins", farm.coins
        yield f"{who} food", farm.food
        yield f"{who} points", view.points(seat)
        yield from ((f"{who} has {location.name}", 1) for location in farm.locations.values())
    for cell, location in view.farm.locations.items():
        yield f"{location.card.type if location.card and location.face_up else location.kind} at {cell}", 1
    yield from ((f"water at {cell}", water) for cell, water in view.farm.water.items())


def _any_game(view: Any) -> Features:
    if isinstance(view, OpenGame):
        yield from _flat("turns", view.turns)
        yield from _flat("dice", view._pieces.dice if view._pieces else ())
        for name, pile in view._PILES.items():
            piles = getattr(view, name) if pile.each_seat else [getattr(view, name)] * view.players
            for who, seat in _seats(view) if pile.each_seat else [(0, 0)]:
                yield from ((f"{who} {name} holds {card}", 1) for card in piles[seat])
                yield from ((f"{who} {name} starts with {card}", 1) for card in piles[seat][:1])
    yield from _flat("", view)


def _flat(path: str, value: Any) -> Features:
    """Every number inside a value, and a 1 for every other part of it."""
    if isinstance(value, int | float):
        yield path, value
    elif is_dataclass(value):
        for name in [each.name for each in fields(value) if each.repr and each.name != "rules"]:
            yield from _flat(f"{path}.{name}", getattr(value, name))
    elif isinstance(value, tuple | list | dict):
        for key, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _flat(f"{path}.{key}", part)
    elif isinstance(value, Set):
        yield from ((f"{path} holds {member}", 1) for member in value)
    else:
        yield f"{path} is {value}", 1
