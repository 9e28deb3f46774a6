"""The points to expect from an ability that wants something built: how likely it is to get its way."""

import math
from functools import lru_cache
from typing import NamedTuple

from gamekit.fields_of_green.heuristic.forecast import Forecast
from gamekit.fields_of_green.language.clauses import Count, Selection

_BY_LUCK, _NEXT_DOOR_BY_LUCK = {"farm": 1.0, "largest cluster": 0.5}, 0.1
"""The chance that a new location lands where an ability looks, if nobody tries. Elsewhere it is a quarter."""


class Wish(NamedTuple):
    """An ability gains these points, or loses them, if one more such location is built now."""

    selection: Selection
    points: float
    yearly: bool = False
    """Whether they come bit by bit, so that a later location brings fewer."""
    most: float = math.inf
    """How many more locations would count."""
    share: float = 1
    """The chance that one of them counts."""
    all_needed: bool = False
    """Whether nothing is gained until `most` are built."""


def eagerness(points: float) -> float:
    """From 0 to 1: how far a player goes out of its way for so many points."""
    return points / (points + 3)


def sought(usual: float, points: float, ahead: Forecast) -> float:
    """How many builds of a kind to count on, if each brings these points and `usual` come anyway.

    About three times the usual number are on offer. One that is built only for the points gains half of them.
    """
    return usual + (min(ahead.actions, 3 * usual) - usual) * eagerness(points) / 2


@lru_cache(maxsize=8192)
def hope(wish: Wish, room: float, ahead: Forecast) -> float:
    """The points to expect from a wish, when at most `room` more locations can count for it."""
    builds, scope = ahead.builds(wish.selection.kind), wish.selection.scope
    points = wish.points * (builds.harvests / ahead.stage.harvests if wish.yearly else 1)
    if points <= 0:  # Harm nearby can be avoided, and harm anywhere lessened.
        return points * min(room, 0.6 * builds.number) if scope == "farm" and wish.most > 0 else 0.0
    eager = eagerness(points)
    by_luck = _NEXT_DOOR_BY_LUCK if wish.selection.steps == 1 else _BY_LUCK.get(scope, 0.25)
    in_scope = by_luck + (1 - by_luck) * eager * 0.8
    built = sought(builds.number, points, ahead) if scope == "farm" else builds.number * (1 + 0.4 * eager)
    matches = min(ahead.actions, built) * in_scope * wish.share
    if wish.all_needed:
        needed = int(wish.most)
        if room < needed or needed > ahead.actions:
            return 0.0
        fewer = sum([math.exp(-matches) * matches**count / math.factorial(count) for count in range(needed)])
        return points * needed * (1 - fewer)
    return points * (matches if room == math.inf else room * (1 - math.exp(-matches / room)))


def chance_of_majority(count: Count, lead: int, points: float, ahead: Forecast) -> float:
    """The chance to end with the most of something that is worth these points, given the present lead."""
    # The rivals add as much as we do, but for what we add on purpose.
    to_come = ahead.actions / 2 if count.of_goods else ahead.builds(count.among.kind).number
    spread = math.sqrt(to_come) + 0.1
    edge = lead + 0.5 + 0.5 * to_come * eagerness(max(0, points)) - 0.4 * spread * (ahead.stage.rivals - 1)
    return (1 + math.erf(edge / spread / math.sqrt(2))) / 2


def sets_to_come(count: Count, have: list[int], points: float, ahead: Forecast) -> float:
    """How many more sets a farm will have, which has so many of each member and gets these points for one."""
    pull = 1 + 0.6 * eagerness(max(0, points))
    to_come = [ahead.builds(member).number * pull for member in count.members]
    # The scarcest member decides, and one of them will fall short of its mean.
    ends = [
        now + max(0.4 * more, more - 0.4 * math.sqrt(more)) for now, more in zip(have, to_come, strict=True)
    ]
    return min(ends) - min(have)
