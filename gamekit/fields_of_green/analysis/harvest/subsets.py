"""The fast exact search: dynamic programming over the sets of cards harvested so far.

Twelve cards have 479 million orders but only 4,096 sets. A set fixes the coins and points; the order decides
only food and water. So each set keeps the states that the towers can be in, with the most food for each.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from gamekit.core.cells import Cell
from gamekit.fields_of_green.analysis.harvest.levels import LevelSets, level_ranges
from gamekit.fields_of_green.analysis.harvest.matching import Levels, Matching
from gamekit.fields_of_green.analysis.harvest.objectives import Score, Worth
from gamekit.fields_of_green.analysis.harvest.outlooks import Outlooks
from gamekit.fields_of_green.analysis.harvest.plan import HarvestPlan, adds_water, step_to
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.immutable import changed

MAX_COMBINATIONS = 4**10
"""Of water levels. Ten ordinary towers have so many."""
_MEMORY_BITS = 8 * 64_000_000
_BITS_PER_SET = 8 * 1_000

Rank = tuple[float, int, int, int]
"""The value, then as tie-breaks the equipment drawn, the cards kept face up and the coins (F23)."""


class Water(Protocol):
    """Sets of states of the towers, as integers that `|` joins. `kept` is the set of cards harvested."""

    start: int
    bits: int

    def after(self, states: int, card: int, kept: int) -> int:
        """The states that harvesting one more card, the last of `kept`, can lead to."""

    def ceiling(self, states: int, kept: int) -> float:
        """None of the states is worth more."""

    def best(self, states: int, kept: int, check_time: Callable[[], None]) -> Levels: ...

    def before(self, states: int, card: int, kept: int, levels: Levels) -> Levels | None:
        """One of the states from which `after` leads to these levels, if there is one."""


class _Reached(NamedTuple):
    coins: int
    by_food: dict[int, int]


class _End(NamedTuple):
    ceiling: Rank
    food: int
    kept: int


class SubsetSearch:
    def __init__(self, farm: Farm, objective: Score | Worth, water: Water) -> None:
        self.farm, self.objective, self.water = farm, objective, water
        self.cards, self.value = farm.unharvested(), objective.value
        self.widest = _MEMORY_BITS // (_BITS_PER_SET + 2 * water.bits) * 4 // max(4, len(self.cards))
        self._outlooks = Outlooks(farm, self.cards)
        self._harvests = [farm.harvests()[cell] for cell in self.cards]
        self._food = [_FoodTable(farm, cell) for cell in self.cards]

    def run(self, width: int, check_time: Callable[[], None]) -> HarvestPlan:
        """Keep at most `width` sets of each size. The plan is proven if that never left one out."""
        layer = {0: _Reached(self.farm.coins, {self.farm.food: self.water.start})}
        table: dict[int, _Reached] = {}
        ends: list[_End] = []
        proven = True
        while layer:
            ranked = []
            for kept, reached in layer.items():
                check_time()
                ranked.append(sorted(self._ends(kept, reached), reverse=True))
            if len(ranked) > width:
                proven, ranked = False, sorted(ranked, reverse=True)[:width]
            layer = {own[0].kept: layer[own[0].kept] for own in ranked}
            ends += (end for own in ranked for end in own)
            table |= layer
            layer = self._grown(layer, check_time)
        end, levels = self._best(ends, table, check_time)
        return self._plan(self._retraced(end, levels, table), proven)

    def _grown(self, layer: dict[int, _Reached], check_time: Callable[[], None]) -> dict[int, _Reached]:
        """The sets with one more card."""
        grown: dict[int, _Reached] = {}
        after = self.water.after
        for kept, (coins, by_food) in layer.items():
            check_time()
            for card, (cost, gain, _, _, _) in enumerate(self._harvests):
                more = kept | 1 << card
                if more == kept or cost.coins > coins:
                    continue
                for food, states in by_food.items():
                    if (left := self._food[card][food]) is not None and (states := after(states, card, more)):
                        if more not in grown:
                            grown[more] = _Reached(coins - cost.coins + gain.coins, {})
                        found = grown[more].by_food
                        found[left] = found[left] | states if left in found else states
        for _, by_food in grown.values():
            _drop_hungrier(by_food)
        return grown

    def _ends(self, kept: int, reached: _Reached) -> Iterator[_End]:
        outlook = self._outlooks.of(kept)
        for food, states in reached.by_food.items():
            most = self.objective.ceiling(outlook, food, self.farm.rules) + self.water.ceiling(states, kept)
            yield _End((round(most, 6), outlook.draws, len(outlook.kept), outlook.coins), food, kept)

    def _best(
        self, ends: list[_End], table: dict[int, _Reached], check_time: Callable[[], None]
    ) -> tuple[_End, Levels]:
        """Let the engine value the ends, the most promising first, until no ceiling is above the best."""
        best: tuple[_End, Levels] = _End((-math.inf, 0, 0, 0), 0, 0), ()
        for end in sorted(ends, reverse=True):
            if end.ceiling <= best[0].ceiling:
                break
            check_time()
            levels = self.water.best(table[end.kept].by_food[end.food], end.kept, check_time)
            cells = [cell for card, cell in enumerate(self.cards) if end.kept >> card & 1]
            farm = changed(
                self.farm,
                harvested=self.farm.harvested.union(cells),
                levels=levels,
                food=end.food,
                coins=table[end.kept].coins,
                vp=self.farm.vp + sum(self.farm.harvests()[cell].gain.vp for cell in cells),
                equipment_due=end.ceiling[1],
            )
            rank = (round(self.objective.value(farm), 6), *end.ceiling[1:])
            if rank > best[0].ceiling:
                best = end._replace(ceiling=rank), levels
        return best

    def _retraced(
        self, end: _End, levels: Levels, table: dict[int, _Reached]
    ) -> list[tuple[Cell | None, Levels]]:
        """Each card on a way to this end, with the water levels after it."""
        kept, food = end.kept, end.food
        way: list[tuple[Cell | None, Levels]] = []
        while kept:
            card, food, earlier = next(self._last_steps(kept, food, levels, table))
            way.append((self.cards[card], levels))
            kept, levels = kept ^ 1 << card, earlier
        return [*[(None, levels)] * bool(self.farm.water_due), *reversed(way)]

    def _last_steps(
        self, kept: int, food: int, levels: Levels, table: dict[int, _Reached]
    ) -> Iterator[tuple[int, int, Levels]]:
        for card in reversed(range(len(self.cards))):
            reached = table.get(kept ^ 1 << card) if kept >> card & 1 else None
            if reached and reached.coins >= self._harvests[card].cost.coins:
                for had, states in reached.by_food.items():
                    if self._food[card][had] == food:
                        earlier = self.water.before(states, card, kept, levels)
                        if earlier is not None:
                            yield card, had, earlier

    def _plan(self, way: Sequence[tuple[Cell | None, Levels]], proven: bool) -> HarvestPlan:
        farm, steps = self.farm, []
        for cell, levels in way:
            steps.append(step_to(farm, cell, levels))
            farm = steps[-1].play(farm)
        return HarvestPlan(self.farm, tuple(steps), round(self.objective.value(farm), 6), proven)


def subset_search(farm: Farm, objective: Score | Worth) -> SubsetSearch | None:
    """None if the order matters to so many towers that their states do not fit in memory."""
    cards = farm.unharvested()
    order_matters = farm.water_due or any(adds_water(farm.harvests()[cell]) for cell in cards)
    if farm.rules.split_water and not order_matters:
        return SubsetSearch(farm, objective, Matching(farm, cards, objective.tower))
    if math.prod(map(len, level_ranges(farm, cards))) <= MAX_COMBINATIONS:
        return SubsetSearch(farm, objective, LevelSets(farm, cards, objective.tower))
    return None


class _FoodTable(dict[int, int | None]):
    """The food after a card for each food before, or None if it cannot be paid. The engine is asked once."""

    def __init__(self, farm: Farm, cell: Cell) -> None:
        full = tuple(map(farm.tower_capacity, farm.towers))
        self._cell = cell
        self._rich = changed(farm, levels=full, coins=farm.harvests()[cell].cost.coins, water_due=0)

    def __missing__(self, food: int) -> int | None:
        farm = changed(self._rich, food=food)
        self[food] = left = farm.harvest(self._cell).food if self._cell in farm.harvestable() else None
        return left


def _drop_hungrier(by_food: dict[int, int]) -> None:
    """A state of the towers that can be had with more food is of no use with less."""
    if len(by_food) > 1:
        better = 0
        for food in sorted(by_food, reverse=True):
            joined = better | by_food[food]
            if joined == better:
                del by_food[food]
            else:
                by_food[food] = joined ^ better
            better = joined
