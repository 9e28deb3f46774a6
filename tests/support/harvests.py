"""Random farms with every kind of ability that bears on a harvest, and the best harvest by brute force."""

from functools import lru_cache

from gamekit.core.cells import neighbours
from gamekit.fields_of_green import Card, Deck, Farm, Rules


def _cards(kind, vp, **abilities):
    return [Card(name, kind, vp=vp, ability=ability) for name, ability in abilities.items()]


FIELDS = [
    *_cards(
        "field", 1, Oats="harvest: pay 1 water to gain 2 food", Rice="harvest: pay 2 water to gain 3 food"
    ),
    *_cards(
        "field",
        0,
        Melon="harvest: pay 3 water to gain 2 food and 2 vp",
        Figs="harvest: pay 1 water to gain 1 food, and 1 vp per adjacent field",
        Hops="harvest: pay 2 water and 1 coin to gain 4 coins; end: gain 1 vp per field in this cluster",
    ),
]
HERDS = [
    *_cards(
        "livestock", 1, Cows="harvest: pay 3 food to gain 7 coins", Hens="harvest: pay 1 food to gain 2 coins"
    ),
    *_cards(
        "livestock",
        2,
        Oxen="harvest: pay 1 water and 2 food to gain 4 coins and 1 vp",
        Bees="harvest: pay 4 coins to gain 1 food and 1 equipment",
        Pigs="harvest: pay 1 food per adjacent field to gain 3 coins; always: silos hold 2 more food",
    ),
]
WATERWORKS = _cards(
    "construction",
    0,
    Well="harvest: gain 1 water",
    Pump="harvest: pay 2 coins to refill every tower within 2 steps",
    Mule="harvest: pay 1 food to gain 2 water; always: adjacent towers hold 1 more water",
    Weir="harvest: pay 1 water to refill adjacent towers and gain 1 vp",
)
BUILDINGS = _cards(
    "building",
    1,
    Mill="end: gain 2 vp per adjacent field",
    Inn="end: gain 1 vp per livestock within 2 steps",
    Hall="end: gain 1 vp per field in the largest cluster",
    Hut="end: gain 6 vp if no adjacent livestock",
    Park="end: gain 2 vp per open area within 2 steps",
    Fair="end: pay 7 coins to gain 1 vp per card",
    Echo="end: pay 2 food to use an adjacent building again",
)
CHOOSY = [
    *_cards(
        "field",
        1,
        Plums="harvest: pay 1 water to gain 2 food or 3 coins",
        Peas="harvest: pay 2 water or 2 coins to gain 2 food or 1 vp",
        Flax="harvest: you may pay 1 water to gain 1 food, and 1 vp if you have the most fields",
        Weeds="harvest: gain 3 food and lose 1 vp, or lose 1 food; end: lose 1 vp per adjacent building",
    ),
    *_cards(
        "livestock",
        2,
        Asses="harvest: you may pay 1 food to gain 2 water",
        Yaks="harvest: pay 2 food to gain 5 coins or pay 1 water to either refill towers or gain 1 equipment",
    ),
]
GREEDY = _cards(
    "livestock",
    1,
    Rats="harvest: gain 2 vp and lose 3 coins",
    Mice="harvest: pay 1 food to gain 1 coin per food",
)
"""Their yield depends on the order of the harvest."""
COUNTING = _cards(
    "building",
    0,
    Sets="end: gain 3 vp per set of field, livestock and building",
    Names="end: gain 2 vp per different field or 1 vp per adjacent field or livestock",
    Larder="end: gain 1 vp per 2 food",
    Bank="end: gain 4 vp if at most 5 coins and 1 vp per 4 coins",
    Ring="end: gain 5 vp if you have the most livestock",
    Feast="end: gain 3 vp if you have the most food",
    Pests="end: lose 2 vp per livestock within 2 steps",
    Fast="end: lose 1 vp per food",
    Lake="end: gain 2 vp per water",
)
DECK = Deck([*FIELDS, *HERDS, *WATERWORKS, *BUILDINGS, *CHOOSY, *GREEDY, *COUNTING])


@lru_cache(maxsize=16)
def _rules(deck=DECK, **changes):
    return Rules(deck=deck, **changes)


def random_farm(
    rng, designs, cards, towers, buildings=0, silos=1, others=BUILDINGS, full=False, rules=None, **changes
):
    """A farm in one piece with so many harvest cards drawn from `designs`."""
    words = [rng.choice(designs).name for _ in range(cards)]
    words += [rng.choice(others).name for _ in range(buildings)]
    words += [f"T{3 if full else rng.choice((0, 1, 2, 2, 3, 3, 3))}" for _ in range(towers)]
    words += [f"S{rng.randint(0, 4)}" for _ in range(silos)]
    words = [word.replace(" ", "-") for word in words]
    rng.shuffle(words)
    grid = {(0, 0): words[0]}
    for word in words[1:]:
        grid[rng.choice([near for cell in grid for near in neighbours(cell) if near not in grid])] = word
    rows, columns = (range(min(numbers), max(numbers) + 1) for numbers in zip(*grid, strict=True))
    text = "/".join(" ".join(grid.get((row, column), ".") for column in columns) for row in rows)
    return Farm.from_text(text, coins=rng.randint(0, 8), rules=rules or _rules(**changes))


def every_harvest(farm):
    """Each farm that the engine lets a harvest stop at, before its unpaid cards turn."""
    seen, queue = {farm}, [farm]
    for farm in queue:
        if farm.water_due:
            following = [farm.pour(tower) for tower in farm.towers_with_room()]
        else:
            yield farm
            following = [
                farm.harvest(cell, towers, option)
                for cell in farm.harvestable()
                for option, terms in enumerate(farm.harvest_options(cell), 1)
                if terms.cost.coins <= farm.coins and terms.cost.food <= farm.food * terms.silo
                for towers in farm.water_payments(cell, terms.cost.water)
            ]
        for after in following:
            if after not in seen:
                seen.add(after)
                queue.append(after)
