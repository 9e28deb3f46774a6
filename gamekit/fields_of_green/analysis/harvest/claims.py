"""Bipartite matching of units of water, with cards and towers as numbers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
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
    return holders if all(claim(who, places, room, holders, set()) for _ in range(units)) else None


def most_emptied(
    levels: Sequence[int], reached: Places, needs: Sequence[int], check_time: Callable[[], None]
) -> Holders:
    """The claims of as many towers as the cards' needs can empty. Branch and bound, the lowest first."""
    best: tuple[int, Holders] = 0, {}

    def extend(emptied: int, holders: Holders, towers: Iterable[int], unmet: int) -> None:
        nonlocal best
        check_time()
        if emptied > best[0]:
            best = emptied, holders
        claims = ((tower, claim_all(tower, levels[tower], reached, needs, holders)) for tower in towers)
        options = [(tower, claimed) for tower, claimed in claims if claimed]
        for place, (tower, claimed) in enumerate(options):
            later = [other for other, _ in options[place:]]
            at_most = sum(used <= unmet for used in accumulate(levels[other] for other in later))
            if emptied + at_most <= best[0]:
                return
            extend(emptied + 1, claimed, later[1:], unmet - levels[tower])

    wet = sorted((tower for tower, level in enumerate(levels) if level), key=levels.__getitem__)
    extend(0, {}, wet, sum(needs[card] for card in set().union(*reached.values())))
    return best[1]
