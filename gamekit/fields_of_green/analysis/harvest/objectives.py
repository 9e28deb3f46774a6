"""What a harvest can aim for. The search is fast for these because more coins or food never hurt."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from numbers import Real
from typing import NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.errors import InputError, quoted
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.model.goods import Goods
from gamekit.fields_of_green.rules import scoring
from gamekit.fields_of_green.rules.layout import EndAbility, Harvest
from gamekit.fields_of_green.settings import Rules


class Outcome(NamedTuple):
    """What a finished harvest leaves, apart from the water."""

    coins: int
    food: int
    points: int
    """Those of `scoring.points_won`."""
    end_abilities: Sequence[EndAbility]
    draws: int
    """Tiles of equipment that are yet to be drawn."""
    face_up: Sequence[Sequence[Harvest]]
    """The options of each harvest card that stays face up."""
    turned: Sequence[Cell]
    """The cards that turn face down."""


class Objective:
    """Gives a number for a finished harvest: so much for its `Outcome`, plus so much for each tower."""

    def of_outcome(self, outcome: Outcome, rules: Rules) -> float:
        """What this outcome is worth."""
        raise NotImplementedError

    def of_tower(self, water: int) -> float:
        """What a tower with so much water is worth."""
        return 0

    def value(self, farm: Farm) -> float:
        """What a farm is worth if its harvest ends here."""
        finished, turned = farm.finish_harvest(), farm.unpaid()
        outcome = Outcome(
            finished.coins,
            finished.food,
            scoring.points_won(finished),
            finished.layout_now.end_abilities,
            finished.equipment_due,
            [options for cell, options in farm.layout_now.options.items() if cell not in turned],
            turned,
        )
        return self.of_outcome(outcome, farm.rules) + sum(map(self.of_tower, finished.levels))


class _Weighted(Objective):
    def __post_init__(self) -> None:
        for field in fields(self):  # type: ignore[arg-type]
            weight = getattr(self, field.name)
            if not isinstance(weight, Real) or not 0 <= float(weight) < math.inf:
                raise InputError(
                    f"the weight {field.name} must be a number from 0 up, not {quoted(weight)}. "
                    "For any other aim, pass a function from a farm to a number."
                )


@dataclass(frozen=True)
class Score(_Weighted):
    """The final score (F22), plus so much for each tile of equipment that is yet to be drawn."""

    equipment: float = 0
    card: float = 0
    """What is taken off for each card that turns face down."""

    def of_outcome(self, outcome: Outcome, rules: Rules) -> float:
        """The score without the empty towers, with the weights for equipment and turned cards."""
        score = outcome.points + scoring.end_points(outcome.end_abilities, outcome.coins, outcome.food, rules)
        return score + self.equipment * outcome.draws - self.card * len(outcome.turned)

    def of_tower(self, water: int) -> float:
        """What a tower with so much water scores."""
        return scoring.tower_points(water)


@dataclass(frozen=True)
class Worth(_Weighted):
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

    def of_outcome(self, outcome: Outcome, rules: Rules) -> float:
        """The price of the goods, the end abilities and the harvests to come, less the turned cards."""
        total = self._price(Goods(outcome.coins, 0, outcome.food, outcome.points, outcome.draws))
        for end in outcome.end_abilities:
            worth = self.point * end.points
            total += max(0, worth - self._price(end.cost)) if any(end.cost) else worth
        if self.harvests_ahead:
            for options in outcome.face_up:
                total += self.harvests_ahead * max(0, *[self._profit(option, rules) for option in options])
        return total - self.card * len(outcome.turned)

    def of_tower(self, water: int) -> float:
        """The price of so much water."""
        return self.water * water

    def _profit(self, card: Harvest, rules: Rules) -> float:
        profit = self._price(card.gain) - self._price(card.cost)
        if card.refills:  # We expect the towers to be half empty.
            profit += self.water * len(set(card.refills)) * rules.tower_capacity / 2
        return profit

    def _price(self, goods: Goods) -> float:
        coins, water, food, points, draws = goods
        stores = self.coin * coins + self.water * water + self.food * food
        return stores + self.point * points + self.equipment * draws


@dataclass(frozen=True)
class Keeping(Objective):
    """How many of the cards on these cells stay face up."""

    cells: frozenset[Cell]

    def of_outcome(self, outcome: Outcome, rules: Rules) -> float:
        """The number of `cells` that do not turn."""
        return len(self.cells.difference(outcome.turned))


def growth(years_left: int) -> Worth:
    """The objective for a harvest with so many years to follow.

    Goods are worth what they will buy or feed, and cards what they will yield. A card that turns face down
    also costs the action and the coin that it takes to restore it (F17), whatever it yields today.
    """
    return Worth(
        point=1, coin=0.5, water=0.7, food=0.7, equipment=2, harvests_ahead=0.75 * years_left, card=2.5
    )
