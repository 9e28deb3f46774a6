"""A small deck for the lessons, farms to try a student's function on, and ways to make them smaller."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import networkx as nx

from gamekit.core.cells import neighbours
from gamekit.course.checking.judges import Supply
from gamekit.fields_of_green import Card, Deck, Equipment, Farm, Rules, Tile
from gamekit.fields_of_green.analysis.water import thirst

__all__ = [
    "DECK",
    "EQUIPMENT",
    "RULES",
    "farm",
    "is_one_piece",
    "random_farm",
    "shuffled",
    "smaller",
    "thirst",
]

DECK = Deck(
    [
        Card("Oats", "field", "cereal", 9, coins=1, vp=1, ability="harvest: pay 1 water to gain 2 food"),
        Card("Rice", "field", "cereal", 9, coins=2, vp=1, ability="harvest: pay 2 water to gain 3 food"),
        Card("Plums", "field", "fruit", 9, coins=3, vp=1, ability="harvest: pay 1 water to gain 1 vp"),
        Card("Peaches", "field", "fruit", 9, coins=4, vp=1, ability="harvest: pay 3 water to gain 2 vp"),
        Card("Turkeys", "livestock", "poultry", coins=2, vp=1, ability="harvest: pay 1 food to gain 2 coins"),
        Card("Ponies", "livestock", "working", coins=3, vp=1, ability="harvest: pay 2 food to gain 5 coins"),
        Card("Hogs", "livestock", "meat", coins=4, vp=2, ability="harvest: pay 3 food to gain 7 coins"),
        Card("Donkey", "livestock", "working", coins=3, vp=2, ability="harvest: pay 1 food to gain 2 water"),
        Card("Shed", "construction", coins=2, vp=1, ability="now: gain 1 equipment"),
        Card("Kiosk", "construction", coins=2, vp=1, ability="upkeep: gain 1 coin"),
        Card("Bakery", "building", coins=6, vp=1, ability="end: gain 2 vp per adjacent field"),
        Card("Villa", "building", coins=9, vp=7),
    ]
)
"""Plain cards that are not in the standard deck, so that tuning that deck changes no lesson."""

EQUIPMENT = Equipment(
    [
        Tile("Hoe", "field with a harvest ability", ability="harvest: gain 1 food"),
        Tile("Bell", "livestock", ability="end: gain 3 vp"),
        Tile("Lid", "tower", ability="always: this tower holds 1 more water"),
    ]
)
RULES = Rules(DECK, EQUIPMENT)


def farm(text: str, coins: int | None = None) -> Farm:
    """A farm with the cards of the lessons, from its text.

    >>> farm("T3 Rice").water
    {(1, 1): 3}
    """
    return Farm.from_text(text, coins=coins, rules=RULES)


def random_farm(rng: Random, words: Sequence[str]) -> Farm:
    """A farm in one piece with these locations. It prefers to grow at its tips, and so leaves gaps."""
    places = {(0, 0): words[0]}
    for word in words[1:]:
        touching = [near for cell in places for near in neighbours(cell) if near not in places]
        sites = [site for site in touching if all(-2 <= number <= 2 for number in site)]
        places[rng.choices(sites, [touching.count(site) ** -3 for site in sites])[0]] = word
    rows, columns = (range(min(numbers), max(numbers) + 1) for numbers in zip(*places, strict=True))
    return farm(" / ".join(" ".join(places.get((r, c), ".") for c in columns) for r in rows))


def shuffled(rng: Random, words: Sequence[str]) -> list[str]:
    """The words in a random order, as a new list."""
    return rng.sample(words, len(words))


def supply(position: Farm) -> Supply:
    """What the farm's fields need, and what they can reach."""
    need = thirst(position)
    return Supply(need, {field: position.towers_in_reach(field) for field in need}, position.water)


def is_one_piece(position: Farm) -> bool:
    """Whether the farm has locations, and a path joins any two of them."""
    return bool(position.locations) and nx.is_connected(position.graph())


def smaller(position: Farm, *rest: Any) -> Iterator[tuple[Any, ...]]:
    """The farm with one location fewer, still in one piece. Cells among the other arguments stay."""
    for cell in reversed(list(position.locations)):
        simpler = position.with_location(cell, None)
        if is_one_piece(simpler) and cell not in rest:
            yield simpler, *rest
