"""Reading numbers off a farm for an ability: "2 vp per adjacent field"."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple, Protocol

from gamekit.core.cells import Cell, neighbours
from gamekit.fields_of_green.language.clauses import Amount, Condition, Count, Either, Selection, Tags
from gamekit.fields_of_green.model.goods import NOTHING, Goods
from gamekit.fields_of_green.model.grid import search
from gamekit.fields_of_green.rules.location import Location
from gamekit.fields_of_green.settings import Rules

_goods = lru_cache(maxsize=1024)(Goods)
_PLACE_OF_GOOD = {good: place for place, good in enumerate(Goods._fields)}


class Known(NamedTuple):
    """What an ability may count besides the locations of its farm."""

    coins: int = 0
    water: int = 0
    food: int = 0
    rivals: tuple[int, ...] = ()
    """The most that any opponent has of each of `rules.majorities`."""


class Built(Protocol):
    """What counting needs of a `FarmLayout`."""

    rules: Rules
    locations: dict[Cell, Location]
    known: Known


def select(layout: Built, origin: Cell, selection: Selection) -> list[Cell]:
    """The cells that a selection names, seen from the card at `origin`."""
    kind, scope, locations = selection.kind, selection.scope, layout.locations
    if scope == "steps":
        near = neighbours(origin) if selection.steps == 1 else search(origin, locations, selection.steps)
        return [
            cell for cell in near if cell in locations and kind <= locations[cell].tags and cell != origin
        ]
    if scope == "this":
        return [origin] if origin in locations and kind <= locations[origin].tags else []
    cells = [cell for cell, location in locations.items() if kind <= location.tags]
    if scope == "row":
        cells = [cell for cell in cells if cell[0] == origin[0]]
    elif scope == "column":
        cells = [cell for cell in cells if cell[1] == origin[1]]
    elif scope == "cluster":
        joined = search(origin, cells)
        cells = [cell for cell in cells if cell in joined]
    elif scope == "largest cluster":
        cells = _largest_cluster(cells)
    return [cell for cell in cells if cell != origin] if selection.other else cells


def _largest_cluster(cells: list[Cell]) -> list[Cell]:
    largest: list[Cell] = []
    unvisited = dict.fromkeys(cells)
    while len(unvisited) > len(largest):
        cluster = list(search(next(iter(unvisited)), unvisited))
        largest = max(largest, cluster, key=len)
        for cell in cluster:
            del unvisited[cell]
    return largest


def measure(layout: Built, origin: Cell, count: Count) -> int:
    """The number that a count comes to, seen from the card at `origin`."""
    cells = select(layout, origin, count.among)
    if count.of == "locations":
        return len(cells)
    if count.of == "gaps":
        return len(neighbours(origin)) - len(cells)
    if count.of_goods:
        return int(getattr(layout.known, count.of))
    if count.of == "sets":
        return _sets([layout.locations[cell].tags for cell in cells], count.members)
    if count.of == "tiles":
        return sum(len(layout.locations[cell].equipment) for cell in cells)
    if count.of == "names":
        return len({layout.locations[cell].name for cell in cells})
    if count.of in ("types", "subtypes"):
        locations = [layout.locations[cell] for cell in cells]
        cards = [location.card for location in locations if location.card and location.face_up]
        return len({card.type if count.of == "types" else card.subtype for card in cards} - {""})
    steps = search(origin, layout.locations)
    distances = [steps[cell] for cell in cells if cell in steps]
    return min(distances, default=0) if count.of == "steps to nearest" else max(distances, default=0)


def _sets(locations: list[Tags], members: tuple[Tags, ...]) -> int:
    """The most sets that use no location twice. By Hall's theorem, the scarcest group of members decides."""
    most = len(locations)
    for size in range(1, len(members) + 1):
        for group in combinations(members, size):
            fitting = [tags for tags in locations if Either(group) <= tags]
            most = min(most, len(fitting) // size)
    return most


def most_of_rivals(layout: Built, count: Count) -> int:
    """F26: the most that any opponent has."""
    return dict(zip(layout.rules.majorities, layout.known.rivals, strict=False)).get(count, 0)


def holds(layout: Built, origin: Cell, condition: Condition) -> bool:
    """Whether a condition holds, seen from the card at `origin`."""
    found = measure(layout, origin, condition.measure)
    least = condition.least
    if condition.majority:
        least = max(least, most_of_rivals(layout, condition.measure))
    passes = found >= least and (condition.most is None or found <= condition.most)
    if not condition.others:
        return passes
    results = [passes, *(holds(layout, origin, other) for other in condition.others)]
    return any(results) if condition.any_will_do else all(results)


def number_of(layout: Built, origin: Cell, amount: Amount) -> int:
    """How much of its good an amount comes to, seen from the card at `origin`."""
    if amount.condition and not holds(layout, origin, amount.condition):
        return 0
    number = amount.number
    if amount.per:
        number *= measure(layout, origin, amount.per) // amount.each
    return number if amount.limit is None else max(-amount.limit, min(number, amount.limit))


def total(layout: Built, origin: Cell, amounts: Iterable[Amount]) -> Goods:
    """The goods that these amounts add up to, seen from the card at `origin`."""
    if not amounts:
        return NOTHING
    numbers = [0, 0, 0, 0, 0]
    for amount in amounts:
        varies = amount.per or amount.condition or amount.limit is not None
        numbers[_PLACE_OF_GOOD[amount.good]] += number_of(layout, origin, amount) if varies else amount.number
    return _goods(*numbers)
