"""How much of the game one seat still has before it."""

from typing import NamedTuple

from gamekit.core.cells import Cell
from gamekit.fields_of_green.model.goods import Goods
from gamekit.fields_of_green.settings import Rules
from gamekit.fields_of_green.state import State, View

ROUGH_PRICES = Goods._make((0.45, 0.8, 0.8, 1.0, 3.0))
"""Points for one of each good, to shortlist choices before the features judge them."""


class Stage(NamedTuple):
    """The time that is left."""

    harvests: int
    """Those still to come, or under way."""
    actions: int
    """Actions left before the next harvest."""
    rivals: int = 1
    """How many other players there are."""

    def all_actions(self, rules: Rules) -> int:
        """The actions left in the whole game."""
        return self.actions + max(0, self.harvests - 1) * rules.hand_size

    def next_year(self, rules: Rules) -> "Stage":
        """The stage after this year's harvest."""
        return Stage(self.harvests - 1, rules.hand_size if self.harvests > 1 else 0, self.rivals)

    def after_an_action(self) -> "Stage":
        """The stage once the action under way is done."""
        return Stage(self.harvests, self.actions - 1, self.rivals)


def turns_this_year(position: State | View, seat: int) -> int:
    """How many turns the seat has finished this year: the draw, each action, and the harvest."""
    return position.turns_done(seat) - (position.year - 1) * (position.rules.hand_size + 2)


def stage_of(position: State | View, seat: int) -> Stage:
    """What is left of the game for this seat."""
    rules, actions_done = position.rules, max(0, turns_this_year(position, seat) - 1)
    harvests = rules.years - position.year + 1
    return Stage(harvests, max(0, rules.hand_size - actions_done), position.players - 1)


def rough_profit(cost: Goods, gain: Goods, refills: tuple[Cell, ...]) -> float:
    """About how many points an option of an ability brings, on any farm."""
    return rough_worth(gain) + len(refills) - rough_worth(cost)


def rough_worth(goods: Goods) -> float:
    """These goods in points, at ROUGH_PRICES."""
    coins, water, food, vp, equipment = ROUGH_PRICES
    return goods[0] * coins + goods[1] * water + goods[2] * food + goods[3] * vp + goods[4] * equipment
