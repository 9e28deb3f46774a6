"""Choosing a search, and keeping it to its time."""

import math
import time
from collections.abc import Callable
from numbers import Real
from random import Random
from typing import TYPE_CHECKING

from gamekit.core.checks import of_type
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.protocol import Action
from gamekit.fields_of_green.analysis.harvest.beam import BeamSearch
from gamekit.fields_of_green.analysis.harvest.objectives import Score, Worth, growth
from gamekit.fields_of_green.analysis.harvest.plan import HarvestPlan, ways_to_harvest
from gamekit.fields_of_green.analysis.harvest.subsets import SubsetSearch, subset_search
from gamekit.fields_of_green.farm import Farm

if TYPE_CHECKING:
    from gamekit.fields_of_green import View

Objective = str | Score | Worth | Callable[[Farm], float]

OBJECTIVES: dict[str, Score | Worth] = {
    "score": Score(),
    "growth": growth(years_left=2),
    "coins": Worth(coin=1),
    "food": Worth(food=1),
}

_EVERY_SET_OF_TWELVE = math.comb(12, 6)
"""Among twelve cards, no more sets than this have one size."""


class _OutOfTime(Exception):
    pass


def best_harvest(farm: Farm, objective: Objective = "score", seconds: float | None = None) -> HarvestPlan:
    """The cards to harvest, their order and their towers that leave the best farm, also in mid-harvest.

    `objective` is "score" (F22), "growth" (for the earlier years), "coins", "food", a `Score` or `Worth`
    with other weights, or any function from the finished farm to a number, which is much slower.

    If the search would take more than `seconds`, the plan is the best found and its `proven` is False.
    The default is 2, but 10 where the proof needs less than one, so that a busy machine does not lose it.

    Equipment on the farm counts in full. A tile not yet drawn is unknown: the plan assumes that it changes
    nothing in this harvest, and for "score" a draw only breaks ties.
    """
    start = time.monotonic()
    search = _search(of_type("farm", farm, Farm), objective)
    if seconds is None:
        seconds = 10 if _is_small(search) else 2
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not float(seconds) >= 0:
        raise InputError(f"seconds must be a number from 0 up, not {quoted(seconds)}.")
    deadline = start + seconds

    def check_time() -> None:
        if time.monotonic() > deadline:
            raise _OutOfTime

    best, width = _first_plan(farm, search.value), 0
    while not best.proven and width < search.widest:
        width = min(search.widest, _next_width(width, search))
        try:
            plan = search.run(width, check_time)
        except _OutOfTime:
            break
        best = plan if plan.proven or plan.value >= best.value else best
    return best


def _first_plan(start: Farm, value: Callable[[Farm], float]) -> HarvestPlan:
    """Without any search: always the card that spills least. So there is a plan however short the time."""
    farm, steps = start, []
    while farm.water_due or farm.harvestable():
        cell = None if farm.water_due else min(farm.harvestable(), key=farm.spill)
        step, farm = next(ways_to_harvest(farm, cell))
        steps.append(step)
    return HarvestPlan(start, tuple(steps), round(value(farm), 6), proven=False)


def _next_width(width: int, search: SubsetSearch | BeamSearch) -> int:
    """Widen by steps, so that a good plan stands when time is up, but leap where the search is small."""
    return _EVERY_SET_OF_TWELVE if _is_small(search) and width > 1 else max(1, 4 * width)


def _is_small(search: SubsetSearch | BeamSearch) -> bool:
    return (
        isinstance(search, SubsetSearch) and len(search.cards) <= 12 and search.widest >= _EVERY_SET_OF_TWELVE
    )


def finish_harvest(view: "View", seconds: float = 2) -> tuple[Action, ...]:
    """The actions that finish this seat's harvest well: for the score in the last year, for growth before.

    They stop where equipment is drawn. There are none outside this seat's harvest, or with a tile in hand.
    """
    if view.phase != "harvest" or view.to_move != view.seat or view.step not in ("harvest", "pay", "pour"):
        return ()
    years_left = view.rules.years - view.year
    objective = growth(years_left) if years_left else Score(equipment=1)  # F22: a tile set aside scores 1
    starts = _payments_completed(view)
    plans = {farm: best_harvest(farm, objective, seconds / len(starts)) for farm in starts}
    farm = max(plans, key=lambda farm: plans[farm].value)
    paying, goes_on = starts[farm]
    return (*paying, *plans[farm].actions) if goes_on else paying


def _payments_completed(view: "View") -> dict[Farm, tuple[tuple[Action, ...], bool]]:
    """The farms that a payment under way can leave, each with its actions and whether no draw follows."""
    if view.step != "pay":
        return {view.farms[view.seat]: ((), view.step in ("harvest", "pour"))}
    state = view.sample(Random(0))  # only this seat's farm matters, and that is the same in every sample
    return {
        farm: ((action, *later), goes_on)
        for action in reversed(view.legal_actions())
        for farm, (later, goes_on) in _payments_completed(state.apply(action).view(view.seat)).items()
    }


def _search(farm: Farm, objective: Objective) -> SubsetSearch | BeamSearch:
    if isinstance(objective, str) and objective in OBJECTIVES:
        objective = OBJECTIVES[objective]
    if isinstance(objective, Score | Worth):
        return subset_search(farm, objective) or BeamSearch(farm, objective.value)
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

    return BeamSearch(farm, value)
