"""What an ability will still do as the farm grows, in points, for any sentence of the card language.

What it does on the farm as it stands comes from the rules. This module adds the builds and markets to come.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from gamekit.core.cells import Cell, neighbours
from gamekit.fields_of_green.heuristic.chances import (
    Wish,
    chance_of_majority,
    eagerness,
    hope,
    sets_to_come,
    sought,
)
from gamekit.fields_of_green.heuristic.forecast import Forecast
from gamekit.fields_of_green.language.clauses import TRIGGERS, Amount, Clause, Modifier, Selection
from gamekit.fields_of_green.rules.counting import measure, most_of_rivals, number_of, select
from gamekit.fields_of_green.rules.layout import FarmLayout

_ANY_NEIGHBOUR = Selection(frozenset({"location"}), "steps", 1)
ENOUGH = {"water": 16, "food": 20}
"""Stores are small, so however much of these one ability brings, no more than this is of use."""


@lru_cache(maxsize=128)
def farm_growth(layout: FarmLayout, ahead: Forecast) -> float:
    """The points that all abilities of a layout will probably add to what they do on it now."""
    if not ahead.actions:
        return 0.0
    places = layout.locations.items()
    points = sum([growth(layout, cell, clause, ahead) for cell, at in places for clause in at.variable])
    # Discounts overlap, so they are taken all at once.
    discounts = tuple([modifier for _, modifier in layout.modifiers if modifier.verb == "cost"])
    if discounts:
        if discounts not in ahead.savings:
            ahead.savings[discounts] = _savings(layout, ahead)
        points += ahead.savings[discounts]
    return points


def growth(layout: FarmLayout, origin: Cell, clause: Clause, ahead: Forecast) -> float:
    """The points that the ability at `origin` will probably add, unless it is a discount."""
    parts, points = _parts(clause, ahead), 0.0
    if parts.usual_uses:
        each = _one_use(layout, origin, clause, ahead, parts.usual_uses)
        points = each * _uses(clause, ahead, parts.usual_uses, each)
    for amount, worth in parts.tallies:
        points += _tally_to_come(layout, origin, amount, worth, ahead)
    if not parts.may_grow:
        return points
    gaps = sum([near not in layout.locations for near in neighbours(origin)])
    for wish in _wishes(layout, origin, clause, parts, ahead):
        room, (_, scope, steps, _) = wish.most, wish.selection
        if scope == "steps":
            room = min(room, gaps if steps == 1 else (1 + gaps) * steps)
        if room > 0:
            points += hope(wish, room, ahead)
    return points


def times(clause: Clause, ahead: Forecast) -> float:
    """How often an ability will still apply, if it is in place now."""
    if clause.timing in ("harvest", "always"):
        return ahead.stage.harvests
    if clause.timing == "upkeep":
        return ahead.stage.harvests - 1
    if clause.timing not in TRIGGERS:
        return 1
    uses = ahead.builds(clause.trigger.kind).number if clause.trigger else ahead.uses["market"]
    return uses * ahead.stage.rivals if clause.timing.startswith("opponent") else uses


def wishes(layout: FarmLayout, origin: Cell, clause: Clause, ahead: Forecast) -> list[Wish]:
    """What the ability at `origin` would like to have built, or not built."""
    return _wishes(layout, origin, clause, _parts(clause, ahead), ahead)


class _Parts(NamedTuple):
    """A clause, sorted out once for all farms. An amount comes with the points that one of it brings."""

    usual_uses: float
    """Of a "when" ability that does not care where things are built."""
    fixed: list[Wish]
    """The wishes that are the same on any farm."""
    open_ended: list[tuple[Amount, float]]
    tallies: list[tuple[Amount, float]]
    """Majorities, sets and tiles, which do not grow with each location of a kind."""
    may_grow: bool


@lru_cache(maxsize=4096)
def _parts(clause: Clause, ahead: Forecast) -> _Parts:
    if clause.modifier:
        found = _modifier_wishes(clause.modifier, ahead)
        return _Parts(0, found, [], [], bool(found))
    if _is_nearby_trigger(clause):
        return _Parts(0, [], [], [], True)
    fixed: dict[Selection, float] = {}  # A cost and a gain that grow with the same count are set off.
    open_ended, tallies = [], []
    often = 0 if clause.timing == "now" else times(clause, ahead)
    option = max(clause.options(), key=lambda option: any(amount.counts() for amount in option.gains))
    for sign, amounts in ((-often, option.pays), (often, option.gains)):
        for amount in amounts if often else ():
            points, of = sign * amount.number * ahead.prices[amount.good], amount.per and amount.per.of
            if of in ("sets", "tiles") or (amount.condition and amount.condition.majority):
                tallies.append((amount, points))
            elif amount.per and of == "locations" and not amount.condition and amount.limit is None:
                fixed[amount.per.among] = fixed.get(amount.per.among, 0) + points / amount.each
            elif any(not count.of_goods and count.of != "steps to nearest" for count in amount.counts()):
                open_ended.append((amount, points))
    found = [Wish(among, points, clause.timing != "end") for among, points in fixed.items()]
    # Gaps and upper limits can only be lost, and that is for the choice of sites to avoid.
    hopeful = [
        a for a, _ in open_ended if (a.per and a.per.of != "gaps") or (a.condition and a.condition.least)
    ]
    usual_uses = often if clause.timing in TRIGGERS else 0
    return _Parts(usual_uses, found, open_ended, tallies, bool(found or hopeful))


def _wishes(layout: FarmLayout, origin: Cell, clause: Clause, parts: _Parts, ahead: Forecast) -> list[Wish]:
    if clause.trigger and _is_nearby_trigger(clause):
        return [Wish(clause.trigger, _one_use(layout, origin, clause, ahead, 3))]
    found = parts.fixed
    for amount, points in parts.open_ended:
        found = found + _wishes_of(layout, origin, amount, points, clause.timing != "end", ahead)
    return found


def _wishes_of(
    layout: FarmLayout, origin: Cell, amount: Amount, points: float, yearly: bool, ahead: Forecast
) -> list[Wish]:
    found = []
    condition = amount.condition
    if condition and not condition.measure.of_goods:
        have, among = measure(layout, origin, condition.measure), condition.measure.among
        missing = condition.least - have
        if have == condition.most:
            found.append(Wish(among, -points, yearly))
        elif missing > 0:
            return [Wish(among, points / missing, yearly, missing, all_needed=True)]
    count = amount.per
    if not count or count.of_goods or count.of == "steps to nearest":
        return found
    points /= amount.each
    if count.of == "gaps":
        return [*found, Wish(_ANY_NEIGHBOUR, -points, yearly)]
    most = _below_limit(layout, origin, amount)
    if most <= 0:
        return found
    if count.of == "locations":
        found.append(Wish(count.among, points, yearly, most))
    elif count.of == "steps to farthest":
        found.append(Wish(count.among, points, yearly, most, 0.15))
    else:
        sorts, have = _sorts(count.of, count.among, ahead), measure(layout, origin, count)
        if sorts > have:
            found.append(Wish(count.among, points, yearly, min(most, sorts - have), 1 - have / sorts))
    return found


def _below_limit(layout: FarmLayout, origin: Cell, amount: Amount) -> float:
    """By how much an amount's count can still rise before "up to" stops it."""
    if amount.limit is None or not amount.number:
        return math.inf
    return (amount.limit - abs(number_of(layout, origin, amount))) / abs(amount.number) * amount.each


def _tally_to_come(layout: FarmLayout, origin: Cell, amount: Amount, points: float, ahead: Forecast) -> float:
    condition = amount.condition
    if condition and condition.majority:
        have, theirs = measure(layout, origin, condition.measure), most_of_rivals(layout, condition.measure)
        won = number_of(layout, origin, amount._replace(condition=None)) / (amount.number or 1) * points
        chance = chance_of_majority(condition.measure, have - max(1, theirs), won, ahead)
        return won * (chance - bool(number_of(layout, origin, amount)))
    assert amount.per
    more = 0.08 * ahead.actions
    if amount.per.of == "sets":
        members = [amount.per.among._replace(kind=member) for member in amount.per.members]
        have_of_each = [len(select(layout, origin, member)) for member in members]
        more = sets_to_come(amount.per, have_of_each, points, ahead)
    if amount.per.among.scope != "farm":
        more = min(1, more / 3)
    return points / amount.each * min(more, _below_limit(layout, origin, amount))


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
    cards = [(card, builds.number) for card, builds in ahead.cards() if subject.kind <= card.tags]
    if verb == "yield":
        saved = sum([count * number for card, count in cards if "harvest" in card.tags])
    else:
        saved = sum([count * min(number, _harvest_cost(card.clauses, good)) for card, count in cards])
    each = saved / sum([count for _, count in cards]) if saved else 0
    return [Wish(subject, each * ahead.prices[good] * ahead.stage.harvests, yearly=True)]


def _harvest_cost(clauses: Iterable[Clause], good: str) -> int:
    paid = [amount for clause in clauses if clause.timing == "harvest" for amount in clause.pays]
    return sum([amount.number for amount in paid if amount.good == good])


def _savings(layout: FarmLayout, ahead: Forecast) -> float:
    points = 0.0
    for card, builds in ahead.cards():
        saved = card.cost.less(layout.price(card))
        each = sum([number * ahead.prices[good] for good, number in saved._asdict().items()])
        points += each * builds.number * (1 + 0.3 * eagerness(each))
    return points


def _is_nearby_trigger(clause: Clause) -> bool:
    return clause.trigger is not None and clause.trigger.scope != "farm"


def _uses(clause: Clause, ahead: Forecast, usual: float, points: float) -> float:
    """How often a "when" ability will apply, given that the player seeks or shuns it for these points."""
    if clause.timing.startswith("opponent"):
        return usual
    if points <= 0:
        return 0.8 * usual
    if clause.timing == "market":  # It is always on offer.
        return usual + (ahead.actions - usual) * eagerness(points) / 2
    return sought(usual, points, ahead)


def _one_use(layout: FarmLayout, origin: Cell, clause: Clause, ahead: Forecast, uses: float) -> float:
    """The points from one of so many uses of a "when" ability, by its best option."""
    best = 0.0 if clause.optional else -math.inf
    for option in clause.options():
        points = 0.0
        for amount in option.gains:
            number, enough = number_of(layout, origin, amount), ENOUGH.get(amount.good)
            useful = enough / (enough + number * uses) if enough and number > 0 else 1
            points += number * useful * ahead.prices[amount.good]
        if option.refills:
            points += min(3, len(layout.refills(origin, option))) * ahead.prices["water"]
        if option.pays:
            points -= sum([number_of(layout, origin, a) * ahead.prices[a.good] for a in option.pays])
            points *= 0.7  # It applies only when it can be paid.
        best = max(best, points)
    return best
