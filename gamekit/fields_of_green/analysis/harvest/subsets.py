"""The fast exact search: dynamic programming over the sets of cards harvested so far.

Twelve cards have 479 million orders but only 4,096 sets. A set fixes the coins and points; the order decides
only food and water. So each set keeps the states that the towers can be in, with the most food for each.
Each option of a card counts as a card here, and no set holds two options of the same card.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from gamekit.core.frozen import changed
from gamekit.fields_of_green.analysis.harvest.matching import Levels
from gamekit.fields_of_green.analysis.harvest.objectives import Score, Worth
from gamekit.fields_of_green.analysis.harvest.outlooks import Outlooks
from gamekit.fields_of_green.analysis.harvest.plan import HarvestPlan, Use, step_to, uses_of
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.model.goods import NOTHING
from gamekit.fields_of_green.rules import supply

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

    def best(self, states: int, kept: int, check_time: Callable[[], None]) -> Levels:
        """The water levels of the state that is worth most."""

    def before(self, states: int, card: int, kept: int, levels: Levels) -> Levels | None:
        """One of the states from which `after` leads to these levels, if there is one."""


class _Reached(NamedTuple):
    coins: int
    by_food: dict[int, int]


class End(NamedTuple):
    """A set of cards with the food that it leaves, and the most that ending there can be worth."""

    ceiling: Rank
    food: int
    kept: int


class SubsetSearch:
    """Finds the best set of cards for an objective, with `water` keeping track of the towers."""

    def __init__(self, farm: Farm, objective: Score | Worth, water: Water) -> None:
        self.farm, self.objective, self.water = farm, objective, water
        self.cards, self.value = uses_of(farm, farm.unharvested()), objective.value
        self.widest = _MEMORY_BITS // (_BITS_PER_SET + 2 * water.bits) * 4 // max(4, len(self.cards))
        self._outlooks = Outlooks(farm, self.cards)
        self.harvests = [card.terms for card in self.cards]
        self.food_after = [_FoodTable(farm, card) for card in self.cards]

    def run(self, width: int, check_time: Callable[[], None]) -> HarvestPlan:
        """Keep at most `width` sets of each size. The plan is proven if that never left one out."""
        ends, table, proven = self._explored(width, check_time)
        end, levels = self._best(ends, table, check_time)
        return self._plan(self._retraced(end, levels, table), proven)

    def _explored(
        self, width: int, check_time: Callable[[], None]
    ) -> tuple[list[End], dict[int, _Reached], bool]:
        """The ends, the most promising first; what each set reaches; and whether no set was left out."""
        layer = {0: _Reached(self.farm.coins, {self.farm.food: self.water.start})}
        table: dict[int, _Reached] = {}
        ends: list[End] = []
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
        return sorted(ends, reverse=True), table, proven

    def _grown(self, layer: dict[int, _Reached], check_time: Callable[[], None]) -> dict[int, _Reached]:
        """The sets with one more card."""
        grown: dict[int, _Reached] = {}
        after = self.water.after
        same_card = [self._outlooks.masks[card.cell] for card in self.cards]
        for kept, (coins, by_food) in layer.items():
            check_time()
            for card, (cost, gain, _, _, _) in enumerate(self.harvests):
                more = kept | 1 << card
                if kept & same_card[card] or cost.coins > coins:
                    continue
                for food, states in by_food.items():
                    if (left := self.food_after[card][food]) is not None and (
                        states := after(states, card, more)
                    ):
                        if more not in grown:
                            grown[more] = _Reached(coins - cost.coins + gain.coins, {})
                        found = grown[more].by_food
                        found[left] = found[left] | states if left in found else states
        for _, by_food in grown.values():
            _drop_hungrier(by_food)
        return grown

    def _ends(self, kept: int, reached: _Reached) -> Iterator[End]:
        outlook = None
        for food, states in reached.by_food.items():
            if not outlook or self.farm.layout.looks_beyond:
                outlook = self._outlooks.of(kept, food)
            most = self.objective.ceiling(outlook, food, self.farm.rules) + self.water.ceiling(states, kept)
            yield End((round(most, 6), outlook.draws, len(outlook.kept), outlook.coins), food, kept)

    def _best(
        self, ends: list[End], table: dict[int, _Reached], check_time: Callable[[], None]
    ) -> tuple[End, Levels]:
        """Let the engine value the ends, the most promising first, until no ceiling is above the best."""
        best: tuple[End, Levels] = End((-math.inf, 0, 0, 0), 0, 0), ()
        for end in ends:
            if end.ceiling <= best[0].ceiling:
                break
            check_time()
            levels = self.water.best(table[end.kept].by_food[end.food], end.kept, check_time)
            rank = (round(self.value_at(end, levels), 6), *end.ceiling[1:])
            if rank > best[0].ceiling:
                best = end._replace(ceiling=rank), levels
        return best

    def value_at(self, end: End, levels: Levels) -> float:
        """What the objective makes of the farm at this end, with its towers at these levels."""
        used = [card for number, card in enumerate(self.cards) if end.kept >> number & 1]
        farm = changed(
            self.farm,
            harvested=self.farm.harvested.union(card.cell for card in used),
            levels=levels,
            food=end.food,
            coins=end.ceiling[3],
            vp=self.farm.vp + sum(card.terms.gain.vp for card in used),
            equipment_due=end.ceiling[1],
        )
        return self.objective.value(farm)

    def _retraced(
        self, end: End, levels: Levels, table: dict[int, _Reached]
    ) -> list[tuple[Use | None, Levels]]:
        """Each card on a way to this end, with the water levels after it."""
        kept, food = end.kept, end.food
        way: list[tuple[Use | None, Levels]] = []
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
            if reached and reached.coins >= self.harvests[card].cost.coins:
                for had, states in reached.by_food.items():
                    if self.food_after[card][had] == food:
                        earlier = self.water.before(states, card, kept, levels)
                        if earlier is not None:
                            yield card, had, earlier

    def _plan(self, way: Sequence[tuple[Use | None, Levels]], proven: bool) -> HarvestPlan:
        farm, steps = self.farm, []
        for card, levels in way:
            steps.append(step_to(farm, card, levels))
            farm = steps[-1].play(farm)
        return HarvestPlan(self.farm, tuple(steps), round(self.objective.value(farm), 6), proven)


class _FoodTable(dict[int, int | None]):
    """The food after a card for each food before, or None if it cannot be paid. The engine is asked once."""

    def __init__(self, farm: Farm, card: Use) -> None:
        full = tuple(map(farm.tower_capacity, farm.towers))
        self._card = card
        self._rich = changed(farm, levels=full, coins=card.terms.cost.coins, water_due=0)

    def __missing__(self, food: int) -> int | None:
        farm = changed(self._rich, food=food)
        cell, option, terms = self._card
        payable = supply.lacking(farm, terms.cost, terms.towers, terms.silo) is NOTHING
        self[food] = left = farm.harvest(cell, option=option).food if payable else None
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
