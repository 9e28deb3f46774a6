"""An upper bound for the water in a harvest, from a bipartite matching of what towers hold and cards need.

It pretends that new water always comes in time, into a pool that serves any tower, and that every cost may
be split. No real harvest does better. If no card adds water and costs may be split, the bound is exact.
"""

from collections.abc import Callable, Sequence
from functools import cache
from operator import add

from gamekit.core.frozen import changed
from gamekit.fields_of_green.analysis.harvest.matching import (
    Holders,
    claim,
    claim_all,
    how_many_fit,
    most_emptied,
)
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.rules import supply
from gamekit.fields_of_green.rules.layout import Harvest

Levels = tuple[int, ...]


class WaterBound:
    """Cards and towers are numbers here, and a set of cards is a bit mask. The last tower is the pool.

    `worth` gives the value of a tower by its water. It must value only an empty tower, or each unit alike.
    """

    def __init__(
        self,
        farm: Farm,
        cards: Sequence[Harvest],
        worth: Callable[[int], float],
        check_time: Callable[[], None],
    ) -> None:
        self._farm, self._worth, self._check_time = farm, worth, check_time
        self._capacities = tuple(map(farm.tower_capacity, farm.towers))
        self._needs = [card.cost.water for card in cards]
        self._adds: dict[int, list[int]] = {}  # the most that a card adds to each tower, and to the pool
        for number, card in enumerate(cards):
            if card.gain.water or card.refills:
                refills = [farm.tower_capacity(tower) * (tower in card.refills) for tower in farm.towers]
                self._adds[number] = [*refills, card.gain.water]
        self.adding = sum(1 << number for number in self._adds)
        """The cards that add water."""
        self._thirsty = sum(1 << number for number, need in enumerate(self._needs) if need)

        pool = len(farm.towers)
        wettest = changed(farm, levels=self._capacities) if self.adding or farm.water_due else farm
        self._sources: dict[int, list[int]] = {}
        for number, card in enumerate(cards):
            towers = [farm.towers.index(at) for at in supply.stocks(wettest, card.towers, card.cost.water)]
            self._sources[number] = [*towers, pool] if towers else []
        for tower in range(pool):  # Water that is left over is claimed by its tower, as -1, -2 and so on.
            self._sources[~tower] = [tower, pool]

        self._all_water = self._supplied(farm.levels, farm.water_due, self.adding)
        self._matchings: dict[int, Holders | None] = {0: {}}
        self._ceiling, self._rough_ceiling = cache(self._find_ceiling), cache(self._find_rough_ceiling)
        self._most_drained = cache(self._find_most_drained)

    def may_suffice(self, cards: int, last: int) -> bool:
        """Whether the water may be enough for these cards, given that it may be without the `last`."""
        cards &= self._thirsty
        if cards not in self._matchings:
            before = self._matchings[cards ^ 1 << last] or {}
            self._matchings[cards] = claim_all(
                last, self._needs[last], self._sources, self._all_water, before
            )
        return self._matchings[cards] is not None

    def rough_ceiling(self, cards: int) -> float:
        """The most that the towers can be worth after these cards, if all were in reach of all."""
        return self._rough_ceiling(cards & (self._thirsty | self.adding))

    def _find_rough_ceiling(self, cards: int) -> float:
        farm, needed = self._farm, self._need_of(cards)
        if self._worth(0) > self._worth(1):
            return how_many_fit(sorted(farm.levels), needed) * self._worth(0)
        left = sum(self._supplied(farm.levels, farm.water_due, cards)) - needed
        return min(left, sum(self._capacities)) * self._worth(1)

    def ceiling(self, farm: Farm, cards: int) -> float | None:
        """The most that this farm's towers can be worth after these cards. None if the water falls short."""
        return self._ceiling(farm.levels, farm.water_due, cards & (self._thirsty | self.adding))

    def _find_ceiling(self, levels: Levels, due: int, cards: int) -> float | None:
        water, holders = self._supplied(levels, due, cards), Holders()
        for card in self._thirsty_among(cards):
            for _ in range(self._needs[card]):
                if not claim(card, self._sources, water, holders, set()):
                    return None
        if self._worth(0) > self._worth(1):
            return self._most_empty(levels, water, cards) * self._worth(0)
        left = [0] * len(levels)
        for tower, capacity in enumerate(self._capacities):
            while left[tower] < capacity and claim(~tower, self._sources, water, holders, set()):
                left[tower] += 1
        return sum(map(self._worth, left))

    def _most_empty(self, levels: Levels, water: Levels, cards: int) -> int:
        # New water is lost only when every tower is full, so it takes up what room there is now.
        room = max(0, sum(self._capacities) - sum(levels) - water[-1]) + self._need_of(cards)
        return self._most_drained(tuple(map(min, water, self._capacities)), cards & self._thirsty, room)

    def _find_most_drained(self, levels: Levels, cards: int, room: int) -> int:
        """How many towers these cards can leave empty, if all towers together end with so much `room`."""
        drinkers: dict[int, list[int]] = {tower: [] for tower in range(len(levels))}
        for card in self._thirsty_among(cards):
            for tower in self._sources[card][:-1]:
                # A card pays before it refills, so it cannot help to empty the towers that it fills.
                if not (card in self._adds and self._adds[card][tower]):
                    drinkers[tower].append(card)
        thirst = {tower: sum([self._needs[card] for card in near]) for tower, near in drinkers.items()}
        drainable = [tower for tower in drinkers if levels[tower] <= thirst[tower]]
        limit = how_many_fit(sorted([self._capacities[tower] for tower in drainable]), room)
        wet = {tower: drinkers[tower] for tower in drainable if levels[tower]}
        empty = len(drainable) - len(wet)
        return min(limit, empty + most_emptied(levels, wet, self._needs, limit - empty, self._check_time))

    def _supplied(self, levels: Levels, due: int, cards: int) -> Levels:
        """All the water that passes through each tower, and last the pool's."""
        water = (*levels, due)
        for card, adds in self._adds.items():
            if cards >> card & 1:
                water = tuple(map(add, water, adds))
        return water

    def _thirsty_among(self, cards: int) -> list[int]:
        return [card for card, need in enumerate(self._needs) if need and cards >> card & 1]

    def _need_of(self, cards: int) -> int:
        return sum([self._needs[card] for card in self._thirsty_among(cards)])
