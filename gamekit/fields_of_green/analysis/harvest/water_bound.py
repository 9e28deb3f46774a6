"""Water in a harvest that adds some, as if it always came at the right time and into the right tower.

That is a matching again, and no true harvest does better. New water lies in a pool that serves any tower.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from operator import add

from gamekit.fields_of_green.analysis.harvest.claims import Holders, claim, most_emptied
from gamekit.fields_of_green.analysis.harvest.matching import Levels, Matching
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.rules.layout import Harvest


class Optimism(Matching):
    """Fits `subsets.Water`, with a bound in place of the true states."""

    def __init__(self, farm: Farm, cards: Sequence[Harvest], worth: Callable[[int], float]) -> None:
        super().__init__(farm, cards, worth)
        self._capacities = [*map(farm.tower_capacity, farm.towers)]
        self._adds = {}
        for card, harvest in enumerate(cards):
            adds = [farm.tower_capacity(tower) * (tower in harvest.refills) for tower in farm.towers]
            if any(adds) or harvest.gain.water:
                self._adds[card] = [*adds, harvest.gain.water]
        self._due, pool = farm.water_due, len(farm.towers)
        self._supply = self._supplied(farm.levels, self._due, (1 << len(cards)) - 1)
        self._towers = {card: [*towers, pool] if towers else [] for card, towers in self._towers.items()}
        # Water that is left over is claimed by the tower that holds it, numbered below the cards.
        self._towers |= {~tower: [tower, pool] for tower in range(pool)}
        self._most: dict[tuple[Levels, int, int], float | None] = {}
        self._watery = self._thirsty | sum(1 << card for card in self._adds)

    def ceiling(self, states: int, kept: int) -> float:
        """The most that the towers can be worth after these cards."""
        unit = self._worth(1) - self._worth(0)
        if unit <= 0:
            return super().ceiling(states, kept)
        left = sum(self._supplied(self._levels, self._due, kept)) - self._need_of(kept)
        return unit * min(left, sum(self._capacities))

    def most_worth(self, farm: Farm, cards: int, check_time: Callable[[], None]) -> float | None:
        """What the towers are worth at best once these cards are harvested. None if the water falls short."""
        key = farm.levels, farm.water_due, cards & self._watery
        if key not in self._most:
            self._most[key] = self._most_worth(*key, check_time)
        return self._most[key]

    def _most_worth(
        self, levels: Levels, due: int, cards: int, check_time: Callable[[], None]
    ) -> float | None:
        supply, holders = self._supplied(levels, due, cards), Holders()
        for card in self._cards_of(cards):
            if not all(claim(card, self._towers, supply, holders, set()) for _ in range(self._needs[card])):
                return None
        if self._worth(0) > self._worth(1):
            empty = self._most_empty(levels, supply, cards, check_time)
            return empty * self._worth(0) + (len(levels) - empty) * self._worth(1)
        left = [0] * len(levels)
        for tower, capacity in enumerate(self._capacities):
            while left[tower] < capacity and claim(~tower, self._towers, supply, holders, set()):
                left[tower] += 1
        return sum(map(self._worth, left))

    def _most_empty(self, levels: Levels, supply: Levels, cards: int, check_time: Callable[[], None]) -> int:
        # A card pays before it refills, so it cannot help to empty the towers that it fills.
        reached = {
            tower: [card for card in near if not (card in self._adds and self._adds[card][tower])]
            for tower, near in self._reached(cards).items()
        }
        to_empty = [*map(min, supply, self._capacities)]
        emptied = set().union(*most_emptied(to_empty, reached, self._needs, check_time).values())
        # New water is lost only when every tower is full, so it takes up what room there is now.
        room = max(0, sum(self._capacities) - sum(levels) - supply[-1]) + self._need_of(cards)
        fitting = sum(needed <= room for needed in accumulate(sorted(self._capacities)))
        return min(fitting, len(emptied) + to_empty.count(0))

    def _supplied(self, levels: Levels, due: int, cards: int) -> Levels:
        """All the water that passes through each tower, and last the pool's."""
        supply = (*levels, due)
        for card, adds in self._adds.items():
            if cards >> card & 1:
                supply = tuple(map(add, supply, adds))
        return supply
