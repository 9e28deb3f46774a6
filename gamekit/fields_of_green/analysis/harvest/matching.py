"""Bipartite matching of units of water, with cards and towers as numbers."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate

Holders = dict[int, tuple[int, ...]]
"""Who holds each place's units: cards that claim a tower's water, or towers that claim a card's need."""
Places = Mapping[int, Sequence[int]]
"""Where each claimant may claim."""


def claim(who: int, places: Places, room: Sequence[int], holders: Holders, tried: set[int]) -> bool:
    """An augmenting path: take a free unit, or one whose holder can find another."""
    for place in places[who]:
        if place not in tried:
            tried.add(place)
            held = holders.get(place, ())
            if len(held) < room[place]:
                holders[place] = (*held, who)
                return True
            for unit, other in enumerate(held):
                if claim(other, places, room, holders, tried):
                    holders[place] = (*held[:unit], who, *held[unit + 1 :])
                    return True
    return False


def claim_all(who: int, units: int, places: Places, room: Sequence[int], holders: Holders) -> Holders | None:
    """The holders after so many more claims, or None if they cannot all be met."""
    holders = dict(holders)
    for _ in range(units):
        if not claim(who, places, room, holders, set()):
            return None
    return holders


def how_many_fit(sizes: Sequence[int], room: int) -> int:
    """How many of these sizes, taken from the front, fit into the room together."""
    return bisect_right(list(accumulate(sizes)), room)


def most_emptied(
    levels: Sequence[int], drinkers: Places, needs: Sequence[int], limit: int, check_time: Callable[[], None]
) -> int:
    """How many of the towers in `drinkers` their cards can empty, up to `limit`, by branch and bound."""
    most = 0

    def extend(emptied: int, holders: Holders, towers: list[int], unmet: int) -> None:
        nonlocal most
        check_time()
        most = max(most, emptied)
        for place, tower in enumerate(towers):
            at_most = how_many_fit([levels[other] for other in towers[place:]], unmet)
            if min(limit, emptied + at_most) <= most:
                return
            claimed = claim_all(tower, levels[tower], drinkers, needs, holders)
            if claimed:
                extend(emptied + 1, claimed, towers[place + 1 :], unmet - levels[tower])

    all_needs = sum(needs[card] for card in set().union(*drinkers.values()))
    extend(0, {}, sorted(drinkers, key=levels.__getitem__), all_needs)
    return most
