"""How many cards to draw from each pile."""

from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.settings import INTRODUCTORY_SPLITS


def wanted_split(farm: Farm, year: int) -> list[float]:
    """The introductory split (F7) for this part of the game, tilted towards what the farm lacks."""
    rules, cards = farm.rules, farm.layout.harvests.values()
    part = round((year - 1) * (len(INTRODUCTORY_SPLITS) - 1) / max(1, rules.years - 1))
    food = sum([card.gain.food - card.cost.food for card in cards]) + farm.food
    water = sum(farm.levels) - sum([card.cost.water for card in cards])
    tilts = (water / 4 - food / 6, food / 4, -water / 6, (farm.coins - rules.start_coins) / 15)
    wanted = zip(INTRODUCTORY_SPLITS[part], tilts, strict=True)
    return [(usual + max(-1, min(1, tilt))) * rules.hand_size / 6 for usual, tilt in wanted]
