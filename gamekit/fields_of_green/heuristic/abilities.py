"""What an ability will still do as the farm grows, in points, for any sentence of the card language.

What it does on the farm as it stands comes from the rules. This module adds the builds and markets to come.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from gamekit.core.cells import Cell, neighbours
from gamekit.fields_of_green.heuristic.forecast import Forecast
from gamekit.fields_of_green.language.clauses import Amount, Clause, Modifier, Selection
from gamekit.fields_of_green.rules.counting import measure, number_of
from gamekit.fields_of_green.rules.layout import Layout

_ANY_NEIGHBOUR = Selection(frozenset({"location"}), "steps", 1)
_ANYWHERE = Selection(frozenset({"location"}))
ENOUGH = {"water": 16, "food": 20}
"""Stores are small, so however much of these one ability brings, no more than this is of use."""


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


def growth(layout: Layout, origin: Cell, clause: Clause, ahead: Forecast) -> float:
    """The points that the ability at `origin` will probably add to what it does on this layout."""
    points = 0.0
    if _is_anywhere(clause):
        each = _one_use(layout, origin, clause, ahead, _usual_uses(clause, ahead))
        points = each * _uses(clause, ahead, each)
    elif clause.modifier and clause.modifier.verb == "cost":
        return 0  # Discounts overlap, so `savings` takes them all at once.
    gaps = -1
    for wish in wishes(layout, origin, clause, ahead):
        room = wish.most
        if wish.selection.scope == "steps":
            if gaps < 0:
                gaps = sum([near not in layout.locations for near in neighbours(origin)])
            steps = wish.selection.steps
            room = min(room, gaps if steps == 1 else (1 + gaps) * steps)
        if room > 0:
            points += _hope(wish, room, ahead)
    return points


def savings(layout: Layout, ahead: Forecast) -> float:
    """The points that the farm's discounts will save on the cards still to be built."""
    discounts = tuple([modifier for _, modifier in layout.modifiers if modifier.verb == "cost"])
    if discounts and discounts not in ahead.savings:
        ahead.savings[discounts] = _savings(layout, ahead)
    return ahead.savings.get(discounts, 0.0)


def times(clause: Clause, ahead: Forecast) -> float:
    """How often an ability will still apply, if it is in place now."""
    if clause.timing in ("harvest", "always"):
        return ahead.stage.harvests
    if clause.timing == "upkeep":
        return ahead.stage.harvests - 1
    return 1 if clause.timing in ("now", "end") else _usual_uses(clause, ahead)


def wishes(layout: Layout, origin: Cell, clause: Clause, ahead: Forecast) -> list[Wish]:
    """What the ability at `origin` would like to have built, or not built."""
    fixed, open_ended = _sorted_out(clause, ahead)
    if not open_ended:
        return fixed
    found = list(fixed)
    for amount, points in open_ended:
        if amount is None:
            assert clause.trigger
            found.append(Wish(clause.trigger, _one_use(layout, origin, clause, ahead, 3)))
        else:
            found += _wishes_of(layout, origin, amount, points, clause.timing != "end", ahead)
    return found


@lru_cache(maxsize=4096)
def _sorted_out(clause: Clause, ahead: Forecast) -> tuple[list[Wish], list[tuple[Amount | None, float]]]:
    """The wishes that are the same on any farm, and the amounts whose wishes are not, with their points."""
    if clause.modifier:
        return _modifier_wishes(clause.modifier, ahead), []
    if clause.trigger and not _is_anywhere(clause):
        return [], [(None, 0)]
    fixed: dict[Selection, float] = {}  # A cost and a gain that grow with the same count are set off.
    open_ended: list[tuple[Amount | None, float]] = []
    often = 0 if clause.timing == "now" else times(clause, ahead)
    for sign, amounts in ((-often, clause.pays), (often, clause.gains)):
        for amount in amounts if often else ():
            points = sign * amount.number * ahead.prices[amount.good]
            if amount.per and amount.per.of == "locations" and not amount.condition and amount.limit is None:
                fixed[amount.per.among] = fixed.get(amount.per.among, 0) + points / amount.each
            elif amount.per or amount.condition:
                open_ended.append((amount, points))
    return [Wish(among, points, clause.timing != "end") for among, points in fixed.items()], open_ended


def _wishes_of(
    layout: Layout, origin: Cell, amount: Amount, points: float, yearly: bool, ahead: Forecast
) -> list[Wish]:
    found = []
    if condition := amount.condition:
        have, among = measure(layout, origin, condition.measure), condition.measure.among
        if have == condition.most:
            found.append(Wish(among, -points, yearly))
        elif (missing := condition.least - have) > 0:
            return [Wish(among, points / missing, yearly, missing, all_needed=True)]
    if not (count := amount.per) or count.of == "steps to nearest":
        return found
    most = math.inf
    if amount.limit is not None and amount.number:
        most = (amount.limit - abs(number_of(layout, origin, amount))) / abs(amount.number) * amount.each
    points /= amount.each
    if count.of == "gaps":
        found.append(Wish(_ANY_NEIGHBOUR, -points, yearly))
    elif most <= 0 or count.of_goods or count.of in ("sets", "tiles"):
        pass
    elif count.of == "locations":
        found.append(Wish(count.among, points, yearly, most))
    elif count.of == "steps to farthest":
        found.append(Wish(count.among, points, yearly, most, 0.15))
    elif (sorts := _sorts(count.of, count.among, ahead)) > (have := measure(layout, origin, count)):
        found.append(Wish(count.among, points, yearly, min(most, sorts - have), 1 - have / sorts))
    return found


@lru_cache(maxsize=1024)
def _sorts(of: str, among: Selection, ahead: Forecast) -> int:
    """How many different types, subtypes or names the deck has of a kind."""
    column = of.removesuffix("s")
    return len({getattr(card, column) for card, _ in ahead.cards() if among.kind <= card.tags} - {""})


def _modifier_wishes(modifier: Modifier, ahead: Forecast) -> list[Wish]:
    subject, verb, number, good = modifier
    if subject.scope == "this" or verb in ("hold", "cost"):
        return []
    if verb == "reach":
        return [Wish(subject, 0.2 * min(number, 2))]
    cards = [(card, builds.count) for card, builds in ahead.cards() if subject.kind <= card.tags]
    saved = sum([count * min(number, _harvest_cost(card.clauses, good)) for card, count in cards])
    each = saved / sum([count for _, count in cards]) if saved else 0
    return [Wish(subject, each * ahead.prices[good] * ahead.stage.harvests, yearly=True)]


def _harvest_cost(clauses: Iterable[Clause], good: str) -> int:
    return sum(
        [a.number for clause in clauses if clause.timing == "harvest" for a in clause.pays if a.good == good]
    )


def _savings(layout: Layout, ahead: Forecast) -> float:
    points = 0.0
    for card, builds in ahead.cards():
        saved = card.cost.less(layout.price(card))
        each = sum([number * ahead.prices[good] for good, number in saved._asdict().items()])
        points += each * builds.count * (1 + 0.3 * _eagerness(each))
    return points


def _is_anywhere(clause: Clause) -> bool:
    """Whether this is a "when" ability that does not care where things are built."""
    return clause.timing == "market" or (clause.trigger is not None and clause.trigger.scope == "farm")


@lru_cache(maxsize=1024)
def _usual_uses(clause: Clause, ahead: Forecast) -> float:
    return ahead.builds(clause.trigger.kind).count if clause.trigger else ahead.uses["market"]


def _uses(clause: Clause, ahead: Forecast, points: float) -> float:
    """How often a "when" ability will apply, given that the player seeks or shuns it for these points."""
    usual = _usual_uses(clause, ahead)
    # An action that is changed for the ability's sake gains about half of what the ability gives.
    within_reach = ahead.actions if clause.timing == "market" else min(ahead.actions, 2 * usual)
    return usual + (within_reach - usual) * _eagerness(points) / 2 if points > 0 else 0.8 * usual


def _one_use(layout: Layout, origin: Cell, clause: Clause, ahead: Forecast, uses: float) -> float:
    """The points from one of so many uses of a "when" ability."""
    points = 0.0
    for amount in clause.gains:
        number, enough = number_of(layout, origin, amount), ENOUGH.get(amount.good)
        useful = enough / (enough + number * uses) if enough and number > 0 else 1
        points += number * useful * ahead.prices[amount.good]
    if clause.refills:
        points += min(3, len(layout.refills(origin, clause))) * ahead.prices["water"]
    if clause.pays:
        points -= sum([number_of(layout, origin, a) * ahead.prices[a.good] for a in clause.pays])
        points *= 0.7  # It applies only when it can be paid.
    return points


def _eagerness(points: float) -> float:
    """From 0 to 1: how far a player goes out of its way for so many points."""
    return points / (points + 3)


@lru_cache(maxsize=8192)
def _hope(wish: Wish, room: float, ahead: Forecast) -> float:
    """The points to expect from a wish, when at most `room` more locations can count for it."""
    builds, scope = ahead.builds(wish.selection.kind), wish.selection.scope
    points = wish.points * (builds.harvests / ahead.stage.harvests if wish.yearly else 1)
    if points <= 0:  # Harm nearby can be avoided, and harm anywhere lessened.
        return points * min(room, 0.6 * builds.count) if scope == "farm" and wish.most > 0 else 0.0
    eagerness = _eagerness(points)
    by_luck = (
        1
        if scope == "farm"
        else 0.5
        if scope == "largest cluster"
        else 0.1
        if wish.selection.steps == 1
        else 0.25
    )
    in_scope = by_luck + (1 - by_luck) * eagerness * 0.8
    matches = min(ahead.actions, builds.count * (1 + 0.4 * eagerness)) * in_scope * wish.share
    if wish.all_needed:
        needed = int(wish.most)
        if room < needed or needed > ahead.actions:
            return 0.0
        fewer = sum([math.exp(-matches) * matches**count / math.factorial(count) for count in range(needed)])
        return points * needed * (1 - fewer)
    return points * (matches if room == math.inf else room * (1 - math.exp(-matches / room)))
