"""What a harvest can aim for. The search is fast for these two because more coins or food never hurt."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from numbers import Real
from typing import NamedTuple

from gamekit.core.errors import InputError, quoted
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.model.goods import Goods
from gamekit.fields_of_green.rules.layout import Harvest
from gamekit.fields_of_green.settings import Rules


class Outlook(NamedTuple):
    """What harvesting a set of cards leaves in any order. Only food and water depend on the order."""

    coins: int
    points: int
    """Printed points, tokens, tiles set aside, and end abilities that cost nothing."""
    offers: Sequence[tuple[Goods, int]]
    """The cost and the points of each end ability that has a price."""
    draws: int
    kept: Sequence[Sequence[Harvest]]
    """The options of each harvest card that stays face up."""
    turned: int
    """How many cards turn face down."""


class _Weights:
    def __post_init__(self) -> None:
        for name in (field.name for field in fields(self)):  # type: ignore[arg-type]
            weight = getattr(self, name)
            if not isinstance(weight, Real) or not 0 <= float(weight) < math.inf:
                raise InputError(
                    f"the weight {name} must be a number from 0 up, not {quoted(weight)}. "
                    "For any other aim, pass a function from a farm to a number."
                )


@dataclass(frozen=True)
class Score(_Weights):
    """The final score (F22), plus so much for each tile of equipment that is yet to be drawn."""

    equipment: float = 0
    card: float = 0
    """What is taken off for each card that turns face down."""

    def tower(self, level: int) -> float:
        """What a tower with so much water is worth."""
        return 0 if level else 1

    def ceiling(self, outlook: Outlook, food: int, rules: Rules) -> float:
        """No harvest with this outlook and food is worth more, leaving its towers aside."""
        coins, per_coin, per_food = outlook.coins, rules.coins_per_point, rules.food_per_point
        total = outlook.points + coins // per_coin + food // per_food + self.equipment * outlook.draws
        for cost, points in outlook.offers:
            if cost.coins <= coins and cost.food <= food:
                total += max(0, points - cost.coins // per_coin - cost.food // per_food)
        return total - self.card * outlook.turned

    def value(self, farm: Farm) -> float:
        """What a farm is worth if its harvest ends here."""
        extras = self.equipment * farm.equipment_due - self.card * len(farm.unpaid())
        return farm.finish_harvest().points() + extras


@dataclass(frozen=True)
class Worth(_Weights):
    """A price for everything that a harvest leaves. `Worth(coin=1)` wants coins and nothing else."""

    point: float = 0
    """Points that last: those of cards, tokens and tiles, not those for leftovers and empty towers."""
    coin: float = 0
    water: float = 0
    food: float = 0
    equipment: float = 0
    harvests_ahead: float = 0
    """How many more times each card that stays face up is expected to yield its profit."""
    card: float = 0
    """What is taken off for each card that turns face down."""

    def tower(self, level: int) -> float:
        """What a tower with so much water is worth."""
        return self.water * level

    def ceiling(self, outlook: Outlook, food: int, rules: Rules) -> float:
        """What a harvest with this outlook and food is worth, leaving its towers aside."""
        total = self._price(Goods(outlook.coins, 0, food, outlook.points, outlook.draws))
        total += sum(max(0, self.point * points - self._price(cost)) for cost, points in outlook.offers)
        for options in outlook.kept if self.harvests_ahead else ():
            total += self.harvests_ahead * max(0, *[self._profit(option, rules) for option in options])
        return total - self.card * outlook.turned

    def value(self, farm: Farm) -> float:
        """What a farm is worth if its harvest ends here."""
        finished = farm.finish_harvest()
        abilities = finished.layout_now.end_abilities
        free = sum(ability.points for ability in abilities if not any(ability.cost))
        outlook = Outlook(
            farm.coins,
            finished.layout.printed_points + farm.vp + len(farm.spare) + free,
            [(ability.cost, ability.points) for ability in abilities if any(ability.cost)],
            farm.equipment_due,
            [
                options
                for cell, options in farm.layout_now.options.items()
                if finished.locations[cell].face_up
            ],
            len(farm.unpaid()),
        )
        return self.ceiling(outlook, finished.food, farm.rules) + self.tower(sum(farm.levels))

    def _profit(self, card: Harvest, rules: Rules) -> float:
        half_filled = self.water * len(set(card.refills)) * rules.tower_capacity / 2
        return self._price(card.gain) + half_filled - self._price(card.cost)

    def _price(self, goods: Goods) -> float:
        coins, water, food, points, draws = goods
        stores = self.coin * coins + self.water * water + self.food * food
        return stores + self.point * points + self.equipment * draws


def growth(years_left: int) -> Worth:
    """The objective for a harvest with so many years to follow.

    Goods are worth what they will buy or feed, and cards what they will yield. A card that turns face down
    also costs the action and the coin that it takes to restore it (F17), whatever it yields today.
    """
    return Worth(
        point=1, coin=0.5, water=0.7, food=0.7, equipment=2, harvests_ahead=0.75 * years_left, card=2.5
    )
