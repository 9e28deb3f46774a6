"""Water in a harvest that adds none. The order then does not matter, and watering is a bipartite matching."""

from collections.abc import Callable, Sequence

from gamekit.fields_of_green.analysis.harvest.claims import Holders, claim, claim_all, most_emptied
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.rules.layout import Harvest

Levels = tuple[int, ...]


class Matching:
    """Fits `subsets.Water`. Cards and towers are numbered, and the only state is 1: the water suffices."""

    start, bits = 1, 1

    def __init__(self, farm: Farm, harvests: Sequence[Harvest], worth: Callable[[int], float]) -> None:
        self._levels, self._worth = farm.levels, worth
        self._supply = farm.levels
        self._needs = [harvest.cost.water for harvest in harvests]
        self._thirsty = sum(1 << card for card, need in enumerate(self._needs) if need)
        self._towers = {card: [*map(farm.towers.index, h.towers)] for card, h in enumerate(harvests)}
        self._watered: dict[int, Holders | None] = {0: {}}
        self._best: dict[int, Levels] = {}

    def after(self, states: int, card: int, kept: int) -> int:
        """1 if the water also suffices for one more card, the last of `kept`, and else 0."""
        kept &= self._thirsty
        if kept not in self._watered:
            holders = self._watered[kept ^ 1 << card] or {}
            self._watered[kept] = claim_all(card, self._needs[card], self._towers, self._supply, holders)
        return self._watered[kept] is not None

    def ceiling(self, states: int, kept: int) -> float:
        """As if the water came from whichever towers suit best, in reach or not."""
        used = self._need_of(kept)
        levels = []
        for level in sorted(self._levels):
            levels.append(max(0, level - used))
            used -= level - levels[-1]
        return sum(map(self._worth, levels))

    def best(self, states: int, kept: int, check_time: Callable[[], None]) -> Levels:
        """Empty as many towers as can be. A claim only moves others, so the first to claim stay empty."""
        kept &= self._thirsty
        if kept not in self._best:
            reached = self._reached(kept)
            holders: Holders = {}
            if self._worth(0) > self._worth(1):
                holders = most_emptied(self._levels, reached, self._needs, check_time)
            levels = []
            for tower, level in enumerate(self._levels):
                level -= sum(held.count(tower) for held in holders.values())
                while level and claim(tower, reached, self._needs, holders, set()):
                    level -= 1
                levels.append(level)
            self._best[kept] = tuple(levels)
        return self._best[kept]

    def before(self, states: int, card: int, kept: int, levels: Levels) -> Levels | None:
        """The water levels before this card paid its share."""
        reached, holders = self._reached(kept), dict[int, tuple[int, ...]]()
        for tower, (full, left) in enumerate(zip(self._levels, levels, strict=True)):
            holders = claim_all(tower, full - left, reached, self._needs, holders) or holders
        return tuple(left + holders.get(card, ()).count(tower) for tower, left in enumerate(levels))

    def _need_of(self, kept: int) -> int:
        return sum(need for card, need in enumerate(self._needs) if kept >> card & 1)

    def _cards_of(self, kept: int) -> list[int]:
        return [card for card, need in enumerate(self._needs) if need and kept >> card & 1]

    def _reached(self, kept: int) -> dict[int, list[int]]:
        cards = self._cards_of(kept)
        return {t: [card for card in cards if t in self._towers[card]] for t in range(len(self._levels))}
