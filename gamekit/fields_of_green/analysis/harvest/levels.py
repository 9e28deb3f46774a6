"""Water in a harvest where the order matters: every way the towers could stand, all at once in one integer.

Number the combinations of water levels like a mixed-radix counter, with a digit for each tower. A set of
combinations is then an integer with a bit for each, and taking water from a tower shifts them all at once.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, reduce
from itertools import accumulate
from operator import and_, mul

from gamekit.core.cells import Cell
from gamekit.core.frozen import changed
from gamekit.fields_of_green.analysis.harvest.matching import Levels
from gamekit.fields_of_green.analysis.harvest.plan import Use
from gamekit.fields_of_green.farm import Farm


def level_ranges(farm: Farm, cards: Sequence[Use]) -> list[range]:
    """The levels that each tower can have during this harvest."""
    harvests = [card.terms for card in cards]
    poured = farm.water_due + sum(harvest.gain.water for harvest in harvests)
    ranges = []
    for tower, level in farm.water.items():
        taken = sum(harvest.cost.water for harvest in harvests if tower in harvest.towers)
        most = math.inf if any(tower in harvest.refills for harvest in harvests) else level + poured
        ranges.append(range(max(0, level - taken), int(min(most, farm.tower_capacity(tower))) + 1))
    return ranges


class LevelSets:
    """Fits `subsets.Water`."""

    def __init__(self, farm: Farm, cards: Sequence[Use], worth: Callable[[int], float]) -> None:
        self._farm, self._ranges = farm, level_ranges(farm, cards)
        *self._strides, self.bits = accumulate(map(len, self._ranges), mul, initial=1)
        self._everything = (1 << self.bits) - 1
        towers = range(len(self._ranges))
        self._at = [{level: self._with_level(t, level) for level in self._ranges[t]} for t in towers]
        self._has_room = [self._everything ^ self._at[t][self._ranges[t][-1]] for t in towers]
        self._all_full = reduce(and_, (self._at[t][self._ranges[t][-1]] for t in towers), self._everything)
        self._harvests = [card.terms for card in cards]
        self._refills = [sorted({*map(farm.towers.index, h.refills)}) for h in self._harvests]
        self._payments = [self._instalments(card.cell, card.terms.cost.water) for card in cards]
        self._is_dry = [not (h.cost.water or h.gain.water or h.refills) for h in self._harvests]
        self._by_worth = self._sorted_by(worth)
        self._harvested = lru_cache(maxsize=(1 << 27) // max(self.bits, 1 << 12))(self._harvest)
        self.start = self._pour(1 << self._number(farm.levels), farm.water_due)

    def after(self, states: int, card: int, kept: int) -> int:
        """The states that harvesting one more card can lead to."""
        return states if self._is_dry[card] else self._harvested(states, card)

    def ceiling(self, states: int, kept: int) -> float:
        """What the best of these states is worth."""
        return next(worth for worth, those in self._by_worth if states & those)

    def best(self, states: int, kept: int, check_time: Callable[[], None]) -> Levels:
        """The water levels of the state that is worth most."""
        return self._levels(next(states & those for _, those in self._by_worth if states & those))

    def before(self, states: int, card: int, kept: int, levels: Levels) -> Levels | None:
        """A binary search for one of the states that lead to these levels."""
        target = 1 << self._number(levels)
        if not self._harvest(states, card) & target:
            return None
        low, high = 0, self.bits
        while high - low > 1:
            middle = (low + high) // 2
            if self._harvest(states & (1 << middle) - 1, card) & target:
                high = middle
            else:
                low = middle
        return self._levels(1 << low)

    def _harvest(self, states: int, card: int) -> int:
        paid = states
        for ways in self._payments[card]:
            before, paid = paid, 0
            for able, shift in ways:
                paid |= (before & able) >> shift
        for tower in self._refills[card]:
            brim, stride, before, paid = self._ranges[tower][-1], self._strides[tower], paid, 0
            for level, those in self._at[tower].items():
                paid |= (before & those) << (brim - level) * stride
        return self._pour(paid, self._harvests[card].gain.water)

    def _pour(self, states: int, water: int) -> int:
        for _ in range(min(water, sum(map(len, self._ranges)))):
            before, states = states, states & self._all_full
            for has_room, stride in zip(self._has_room, self._strides, strict=True):
                states |= (before & has_room) << stride
        return states

    def _instalments(self, cell: Cell, water: int) -> list[list[tuple[int, int]]]:
        """A cost that may be split is paid a unit at a time, which is far fewer shifts than every split."""
        if self._farm.rules.split_water:
            return [self._ways_to_pay(cell, 1)] * water
        return [self._ways_to_pay(cell, water)]

    def _ways_to_pay(self, cell: Cell, water: int) -> list[tuple[int, int]]:
        """For each payment that the engine allows from full towers: who can afford it, and its shift."""
        farm = changed(self._farm, levels=tuple(levels[-1] for levels in self._ranges))
        ways = []
        for payment in farm.water_payments(cell, water):
            able, shift = self._everything, 0
            for tower, place in enumerate(farm.towers):
                if taken := payment.count(place):
                    levels = self._ranges[tower]
                    able &= sum(self._at[tower][level] for level in levels[taken:])
                    shift += taken * self._strides[tower]
            ways.append((able, shift))
        return ways

    def _with_level(self, tower: int, level: int) -> int:
        stride, levels = self._strides[tower], self._ranges[tower]
        pattern, length = ((1 << stride) - 1) << stride * levels.index(level), stride * len(levels)
        while length < self.bits:
            pattern, length = pattern | pattern << length, 2 * length
        return pattern & self._everything

    def _sorted_by(self, worth: Callable[[int], float]) -> list[tuple[float, int]]:
        """Each worth that the towers can have together, the highest first, with its combinations."""
        groups = {0.0: self._everything}
        for at in self._at:
            so_far, groups = groups, {}
            for total, these in so_far.items():
                for level, those in at.items():
                    key = round(total + worth(level), 9)
                    groups[key] = groups.get(key, 0) | these & those
        return sorted(groups.items(), reverse=True)

    def _number(self, levels: Levels) -> int:
        digits = (span.index(level) for span, level in zip(self._ranges, levels, strict=True))
        return sum(map(mul, digits, self._strides))

    def _levels(self, states: int) -> Levels:
        """The last combination of a set."""
        number = states.bit_length() - 1
        return tuple(
            r[number // stride % len(r)] for r, stride in zip(self._ranges, self._strides, strict=True)
        )
