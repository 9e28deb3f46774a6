"""Cards with random sentences, rules far from the standard, and farms made of both."""

from functools import cache
from random import Random

from gamekit import InputError
from gamekit.fields_of_green import TYPES, Card, Deck, Equipment, Rules, Tile
from gamekit.fields_of_green.language.parser import as_played
from tests.support.harvests import random_farm

KINDS = (
    "field",
    "livestock",
    "building",
    "card",
    "tower or silo",
    "field or livestock",
    "open area",
    "location",
)
TIMINGS = (
    *(
        "now",
        "upkeep",
        "harvest",
        "harvest",
        "harvest",
        "end",
        "end",
        "when you go to market",
        "when you build a card",
    ),
    *("when an opponent builds a location", "when an opponent goes to market"),
)
GOODS = ("coins", "water", "food", "vp", "equipment")


def count(rng):
    kind = rng.choice(KINDS)
    return rng.choice(
        [kind, f"adjacent {kind}", f"different {kind}", f"set of field, tower and {kind}", rng.choice(GOODS)]
    )


def amount(rng, goods):
    tails = [
        "",
        "",
        "",
        f" per {count(rng)} up to 3",
        f" if no {count(rng)}",
        f" if you have the most {count(rng)}",
    ]
    return f"{rng.randint(1, 3)} {rng.choice(goods)}{rng.choice(tails)}"


MODIFIERS = (
    "towers reach 1 step further",
    "adjacent towers reach 2 steps further",
    "adjacent fields reach 1 step further",
    "towers hold 1 more water",
    "adjacent silos hold 2 more food",
    "adjacent fields need 1 water less",
    "fields cost 1 coin less",
    "adjacent fields yield 1 more food",
    "livestock yield 2 more coins",
    "cards within 2 steps yield 1 more vp",
)


def clause(rng):
    luck = rng.random()
    if luck < 0.12:
        return f"always: {rng.choice(MODIFIERS)}"
    if luck < 0.15:
        harvested = rng.choice(["a card", "a field", "a livestock next door"])
        return f"when you harvest {harvested}: gain {rng.randint(1, 2)} {rng.choice(['coins', 'food', 'vp'])}"
    timing = rng.choice(TIMINGS)
    goods = ["vp"] if timing == "end" else GOODS
    options = [
        rng.choice(["", f"pay {amount(rng, GOODS[:3])} to "])
        + rng.choice([*[f"gain {amount(rng, goods)}"] * 4, f"lose {amount(rng, goods)}", "refill towers"])
        for _ in range(rng.choice((1, 1, 2, 3)))
    ]
    return f"{timing}: {rng.choice(['', '', 'you may '])}{' or '.join(options)}"


def design(rng, kind, *columns, start=()):
    while True:
        try:
            sentence = "; ".join([*start, *(clause(rng) for _ in range(rng.randint(1, 2)))])
            return kind(*columns, ability=as_played(sentence))
        except InputError:
            continue


def generated_rules(rng):
    """A short game with generated cards and tiles, and other numbers than the standard ones."""
    cards = []
    for kind in TYPES:
        for number in range(3):
            price = rng.randint(0, 3), rng.choice((0, 0, 0, 1, 2)), rng.choice((0, 0, 0, 1))
            thirsty = [f"harvest: pay {number + 1} water to gain 2 food"] * (kind == "field" and number < 2)
            cards.append(design(rng, Card, f"{kind} {number}", kind, "", 4, *price, number, start=thirsty))
    tiles = [design(rng, Tile, f"Tile {n}", "card with a harvest ability") for n in range(4)]
    return Rules(
        Deck(cards),
        Equipment(tiles),
        years=2,
        hand_size=4,
        split_water=rng.random() < 0.6,
        water_reach=rng.randint(1, 3),
        silo_reach=rng.choice((None, None, 1, 2)),
        tower_capacity=rng.randint(3, 5),
        silo_capacity=rng.randint(4, 6),
        tower_water=rng.randint(0, 4),
        coins_per_point=rng.randint(1, 4),
        food_per_point=rng.randint(1, 3),
    )


@cache
def _some_rules(seed):
    """Reading a deck takes longer than most tests of a farm, so farms share a few."""
    return generated_rules(Random(seed))


def generated_farm(rng):
    """A farm under `generated_rules` that is small enough to try every harvest on."""
    rules = _some_rules(rng.randrange(40))
    harvested = [card for card in rules.deck if "harvest" in card.tags]
    others = [card for card in rules.deck if card not in harvested] or harvested
    sizes = rng.randint(1, 4), rng.randint(1, 3), rng.randint(0, 2), rng.randint(0, 2)
    return random_farm(rng, harvested, *sizes, others=others, rules=rules)
