"""Choosing a search, and keeping it to its time."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from numbers import Real
from time import monotonic

from gamekit.core.checks import of_type
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.fields_of_green.analysis.harvest.beam import BeamSearch
from gamekit.fields_of_green.analysis.harvest.bounded import BoundedSearch
from gamekit.fields_of_green.analysis.harvest.levels import LevelSets, level_ranges
from gamekit.fields_of_green.analysis.harvest.matching import Matching
from gamekit.fields_of_green.analysis.harvest.objectives import Score, Worth, growth
from gamekit.fields_of_green.analysis.harvest.plan import (
    HarvestPlan,
    Step,
    adds_water,
    uses_of,
    ways_to_go_on,
)
from gamekit.fields_of_green.analysis.harvest.subsets import SubsetSearch
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.language.clauses import Amount
from gamekit.fields_of_green.rules import harvest

Objective = str | Score | Worth | Callable[[Farm], float]
Search = SubsetSearch | BeamSearch

OBJECTIVES: dict[str, Score | Worth] = {
    "score": Score(),
    "growth": growth(years_left=2),
    "coins": Worth(coin=1),
    "food": Worth(food=1),
}

_EVERY_SET_OF_TWELVE = math.comb(12, 6)
"""Among twelve cards, no more sets than this have one size."""
_FEW_COMBINATIONS, _MOST_COMBINATIONS = 4**8, 4**10
"""Of water levels. Those of eight ordinary towers are quick to track, and those of ten fit in memory."""


class _OutOfTime(Exception):
    pass


def best_harvest(farm: Farm, objective: Objective = "score", seconds: float | None = None) -> HarvestPlan:
    """The cards to harvest, their order and their towers that leave the best farm, also in mid-harvest.

    `objective` is "score" (F22), "growth" (for the earlier years), "coins", "food", a `Score` or `Worth`
    with other weights, or any function from the finished farm to a number, which is much slower.

    If the search would take more than `seconds`, the plan is the best found and its `proven` is False.
    The default is 2, but 10 for at most 12 cards, so that a busy machine does not lose the proof.

    Equipment on the farm counts in full. A tile not yet drawn is unknown: the plan assumes that it changes
    nothing in this harvest, and for "score" a draw only breaks ties.

    >>> best_harvest(Farm.from_text("Hens S0 Barley T1")).actions
    (<harvest 1,3>, <harvest 1,1>, <finish>)
    """
    start = monotonic()
    searches = _searches(of_type("farm", farm, Farm), objective)
    first = next(searches)
    if seconds is None:
        seconds = 10 if _is_small(first) else 2
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not float(seconds) >= 0:
        raise InputError(f"seconds must be a number from 0 up, not {quoted(seconds)}.")
    deadline = start + seconds

    def check_time() -> None:
        if monotonic() > deadline:
            raise _OutOfTime

    best = _first_plan(farm, first.value)
    with suppress(_OutOfTime):
        for search in chain([first], searches):
            for width in _widths(search):
                plan = search.run(width, check_time)
                if plan.proven:
                    return plan
                best = plan if plan.value >= best.value else best
    return best


def _first_plan(start: Farm, value: Callable[[Farm], float]) -> HarvestPlan:
    """Without any search: always the card that spills least. So there is a plan however short the time."""
    farm, steps = start, []
    while farm.water_due or farm.harvestable():
        firsts = map(next, ways_to_go_on(farm))
        step, farm = min(firsts, key=partial(_spill, farm))
        steps.append(step)
    return HarvestPlan(start, tuple(steps), round(value(farm), 6), proven=False)


def _spill(farm: Farm, way: tuple[Step, Farm]) -> int:
    cell, _, _, option = way[0]
    return harvest.spill(farm, cell, option) if cell else 0


def _widths(search: Search) -> Iterator[int]:
    """Widen by steps, so that a good plan stands when time is up, but leap where the search is small."""
    width = 1
    while width < search.widest:
        yield width
        width = _EVERY_SET_OF_TWELVE if _is_small(search) and width == 4 else 4 * width
    yield search.widest


def _is_small(search: Search) -> bool:
    return (
        isinstance(search, SubsetSearch) and len(search.cards) <= 12 and search.widest >= _EVERY_SET_OF_TWELVE
    )


def _searches(farm: Farm, objective: Objective) -> Iterator[Search]:
    """The searches to try in turn, until one proves its plan."""
    if isinstance(objective, str) and objective in OBJECTIVES:
        objective = OBJECTIVES[objective]
    if not isinstance(objective, Score | Worth):
        yield BeamSearch(farm, _checked(objective))
        return
    cards = uses_of(farm, farm.unharvested())
    harvests = [card.terms for card in cards]
    if any(card.gain.coins < 0 for card in harvests) or _goods_may_hurt(farm):
        yield BeamSearch(farm, objective.value)
        return
    order_matters = farm.water_due or any(map(adds_water, harvests))
    if farm.rules.split_water and not order_matters:
        yield SubsetSearch(farm, objective, Matching(farm, harvests, objective.tower))
        return
    combinations = math.prod(map(len, level_ranges(farm, cards)))
    if combinations > _FEW_COMBINATIONS:
        bounded = BoundedSearch(farm, objective)
        if combinations <= _MOST_COMBINATIONS:
            bounded.widest = min(bounded.widest, _EVERY_SET_OF_TWELVE)
        yield bounded
    if combinations <= _MOST_COMBINATIONS:
        yield SubsetSearch(farm, objective, LevelSets(farm, cards, objective.tower))


def _goods_may_hurt(farm: Farm) -> bool:
    """Whether an ability spoils the search over sets, which needs fixed yields and never wants less food."""
    in_harvest = (amount for _, clause in farm.layout.clauses("harvest") for amount in clause.amounts())
    at_end = [clause for _, clause in farm.layout.clauses("end")]
    return (
        any(count.of_goods for amount in in_harvest for count in amount.counts())
        or any(_counts(amount, "water") for clause in at_end for amount in clause.amounts())
        or any(_counts(amount, "food") for clause in at_end for amount in clause.pays)
        or any(
            _counts(amount, "food")
            and (amount.number < 0 or (amount.condition and amount.condition.most is not None))
            for clause in at_end
            for amount in clause.amounts()
        )
    )


def _counts(amount: Amount, good: str) -> bool:
    return any(count.of == good for count in amount.counts())


def _checked(objective: str | Callable[[Farm], float]) -> Callable[[Farm], float]:
    if not callable(objective):
        hint = did_you_mean(str(objective), OBJECTIVES)
        names = ", ".join(map(repr, OBJECTIVES))
        raise InputError(f"the objective is one of {names} or a function, not {quoted(objective)}.{hint}")
    function = objective

    def value(unfinished: Farm) -> float:
        number = function(unfinished.finish_harvest())
        if not isinstance(number, Real) or math.isnan(number):
            raise InputError(f"the objective must return a number, not {quoted(number)}.")
        return float(number)

    return value
