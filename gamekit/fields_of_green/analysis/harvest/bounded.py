"""Branch and bound, for a harvest that adds water on a farm with too many towers to track their levels.

The search over sets runs on optimistic water, which gives each set a ceiling. The most promising sets are
played on the engine, depth first. With many towers the optimism is usually right, so little is undone.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from gamekit.fields_of_green.analysis.harvest.objectives import Score, Worth
from gamekit.fields_of_green.analysis.harvest.plan import HarvestPlan, Step, uses_of, ways_to_harvest
from gamekit.fields_of_green.analysis.harvest.subsets import End, Rank, SubsetSearch
from gamekit.fields_of_green.analysis.harvest.water_bound import Optimism
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.model.goods import NOTHING
from gamekit.fields_of_green.rules import supply

_FIRST_STEPS, _STEPS_PER_WIDTH = 500, 2


class _OutOfSteps(Exception):
    pass


class _Node(NamedTuple):
    ceiling: Rank
    farm: Farm
    left: int
    """The cards of the set that are still to be harvested."""
    steps: tuple[Step, ...]


class BoundedSearch(SubsetSearch):
    """Finds the best harvest by playing the sets that promise most."""

    water: Optimism

    def __init__(self, farm: Farm, objective: Score | Worth) -> None:
        harvests = [card.terms for card in uses_of(farm, farm.unharvested())]
        super().__init__(farm, objective, Optimism(farm, harvests, objective.tower))
        self.best = _Node((-math.inf, 0, 0, 0), farm, 0, ())
        self.steps_left = 0

    def run(self, width: int, check_time: Callable[[], None]) -> HarvestPlan:
        """The plan is proven if no set was left out, and the steps that `width` allows were enough."""
        ends, _, proven = self._explored(width, check_time)
        self.steps_left = _FIRST_STEPS + _STEPS_PER_WIDTH * width
        try:
            for end in ends:
                if end.ceiling <= self.best.ceiling:
                    break
                _Descent(self, end, check_time).run()
        except _OutOfSteps:
            proven = False
        return HarvestPlan(self.farm, self.best.steps, self.best.ceiling[0], proven)


class _Descent:
    """Looks among the harvests of exactly one set of cards for a better one than the search has found."""

    def __init__(self, search: BoundedSearch, end: End, check_time: Callable[[], None]) -> None:
        self._search, self._end, self._check_time = search, end, check_time
        self._seen: set[tuple[int, tuple[int, ...], int]] = set()
        self._foods: dict[tuple[int, int], int] = {}
        self._dry_values: dict[int, float] = {}

    def run(self) -> None:
        """Make any better harvest the search's `best`."""
        if root := self._node(self._search.farm, self._end.kept, ()):
            self._descend(root)

    def _descend(self, node: _Node) -> None:
        if node.ceiling <= self._search.best.ceiling:
            return
        if not node.left and not node.farm.water_due:
            self._search.best = node
            return
        poorer = []
        for child in self._children(node):
            if child.ceiling < node.ceiling:
                poorer.append(child)
                continue
            self._descend(child)
            if node.ceiling <= self._search.best.ceiling:
                return
        for child in sorted(poorer, key=lambda child: child.ceiling, reverse=True):
            self._descend(child)

    def _children(self, node: _Node) -> Iterator[_Node]:
        search, farm = self._search, node.farm
        payable = [
            (1 << number, use)
            for number, use in enumerate(search.cards)
            if node.left >> number & 1
            and supply.lacking(farm, use.terms.cost, use.terms.towers, use.terms.silo) is NOTHING
        ]
        for card, use in [(0, None)] if farm.water_due else payable:
            for step, after in ways_to_harvest(farm, use):
                self._check_time()
                search.steps_left -= 1
                if search.steps_left < 0:
                    raise _OutOfSteps
                if (key := (node.left ^ card, after.levels, after.food)) not in self._seen:
                    self._seen.add(key)
                    if child := self._node(after, node.left ^ card, (*node.steps, step)):
                        yield child

    def _node(self, farm: Farm, left: int, steps: tuple[Step, ...]) -> _Node | None:
        """None if the cards that are left cannot all be paid for."""
        towers = self._search.water.most_worth(farm, left, self._check_time)
        if towers is None or (food := self._most_food(left, farm.food, farm.coins)) < 0:
            return None
        return _Node((round(self._dry_value(food) + towers, 6), *self._end.ceiling[1:]), farm, left, steps)

    def _most_food(self, left: int, food: int, coins: int) -> int:
        """After harvesting all that is left, water aside; -1 if no order can pay for it."""
        if (left, food) not in self._foods:
            self._check_time()
            most = -1 if left else food
            for card, (cost, gain, _, _, _) in enumerate(self._search.harvests):
                if most < self._end.food and left >> card & 1 and cost.coins <= coins:
                    after = self._search.food_after[card][food]
                    if after is not None:
                        rest = self._most_food(left ^ 1 << card, after, coins - cost.coins + gain.coins)
                        most = max(most, rest)
            self._foods[left, food] = most
        return self._foods[left, food]

    def _dry_value(self, food: int) -> float:
        """The value of the set with so much food, leaving its towers aside."""
        if food not in self._dry_values:
            search, levels = self._search, self._search.farm.levels
            value = search.value_at(self._end._replace(food=food), levels)
            self._dry_values[food] = value - sum(map(search.objective.tower, levels))
        return self._dry_values[food]
