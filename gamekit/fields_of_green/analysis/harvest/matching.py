"""Water in a harvest that adds none. The order then does not matter, and watering is a bipartite matching."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate

from gamekit.core.cells import Cell
from gamekit.fields_of_green.farm import Farm

Levels = tuple[int, ...]
_Holders = dict[int, tuple[int, ...]]
"""Who holds each place's units: cards that claim a tower's water, or towers that claim a card's need."""


class Matching:
    """Fits `subsets.Water`. Cards and towers are numbered, and the only state is 1: the water suffices."""

    start, bits = 1, 1

    def __init__(self, farm: Farm, cards: Sequence[Cell], worth: Callable[[int], float]) -> None:
        harvests = [farm.harvests()[cell] for cell in cards]
        self._levels, self._worth = farm.levels, worth
        self._needs = [harvest.cost.water for harvest in harvests]
        self._thirsty = sum(1 << card for card, need in enumerate(self._needs) if need)
        self._towers = {card: [*map(farm.towers.index, h.towers)] for card, h in enumerate(harvests)}
        self._watered: dict[int, _Holders | None] = {0: {}}
        self._best: dict[int, Levels] = {}

    def after(self, states: int, card: int, kept: int) -> int:
        kept &= self._thirsty
        if kept not in self._watered:
            holders = self._watered[kept ^ 1 << card] or {}
            self._watered[kept] = _claim_all(card, self._needs[card], self._towers, self._levels, holders)
        return self._watered[kept] is not None

    def ceiling(self, states: int, kept: int) -> float:
        """As if the water came from whichever towers suit best, in reach or not."""
        used = sum(self._needs[card] for card in self._cards_of(kept))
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
            holders = self._most_emptied(kept, reached, check_time) if self._worth(0) > self._worth(1) else {}
            levels = []
            for tower, level in enumerate(self._levels):
                level -= sum(held.count(tower) for held in holders.values())
                while level and _claim(tower, reached, self._needs, holders, set()):
                    level -= 1
                levels.append(level)
            self._best[kept] = tuple(levels)
        return self._best[kept]

    def before(self, states: int, card: int, kept: int, levels: Levels) -> Levels | None:
        reached, holders = self._reached(kept), dict[int, tuple[int, ...]]()
        for tower, (full, left) in enumerate(zip(self._levels, levels, strict=True)):
            holders = _claim_all(tower, full - left, reached, self._needs, holders) or holders
        return tuple(left + holders.get(card, ()).count(tower) for tower, left in enumerate(levels))

    def _most_emptied(
        self, kept: int, reached: Mapping[int, Sequence[int]], check_time: Callable[[], None]
    ) -> _Holders:
        """Branch and bound over the towers, the lowest first."""
        best: tuple[int, _Holders] = 0, {}

        def extend(emptied: int, holders: _Holders, towers: Iterable[int], unmet: int) -> None:
            nonlocal best
            check_time()
            if emptied > best[0]:
                best = emptied, holders
            claims = ((t, _claim_all(t, self._levels[t], reached, self._needs, holders)) for t in towers)
            options = [(tower, claimed) for tower, claimed in claims if claimed]
            for place, (tower, claimed) in enumerate(options):
                later = [other for other, _ in options[place:]]
                at_most = sum(used <= unmet for used in accumulate(self._levels[other] for other in later))
                if emptied + at_most <= best[0]:
                    return
                extend(emptied + 1, claimed, later[1:], unmet - self._levels[tower])

        wet = sorted((t for t, level in enumerate(self._levels) if level), key=self._levels.__getitem__)
        extend(0, {}, wet, sum(self._needs[card] for card in self._cards_of(kept)))
        return best[1]

    def _cards_of(self, kept: int) -> list[int]:
        return [card for card, need in enumerate(self._needs) if need and kept >> card & 1]

    def _reached(self, kept: int) -> dict[int, list[int]]:
        cards = self._cards_of(kept)
        return {t: [card for card in cards if t in self._towers[card]] for t in range(len(self._levels))}


def _claim_all(
    who: int, units: int, places: Mapping[int, Sequence[int]], room: Sequence[int], holders: _Holders
) -> _Holders | None:
    holders = dict(holders)
    return holders if all(_claim(who, places, room, holders, set()) for _ in range(units)) else None


def _claim(
    who: int, places: Mapping[int, Sequence[int]], room: Sequence[int], holders: _Holders, tried: set[int]
) -> bool:
    """An augmenting path: take a free unit, or one whose holder can find another."""
    for place in places[who]:
        if place not in tried:
            tried.add(place)
            held = holders.get(place, ())
            if len(held) < room[place]:
                holders[place] = (*held, who)
                return True
            for unit, other in enumerate(held):
                if _claim(other, places, room, holders, tried):
                    holders[place] = (*held[:unit], who, *held[unit + 1 :])
                    return True
    return False
