"""Finishing a seat's harvest in a game, as the board's "Finish harvest" does."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import reduce
from random import Random
from typing import NamedTuple

from gamekit.core.advice import default_weights
from gamekit.core.catalog import part_of
from gamekit.core.cells import Cell
from gamekit.core.protocol import Action
from gamekit.fields_of_green.analysis.harvest import by_playing
from gamekit.fields_of_green.analysis.harvest.objectives import Score, growth
from gamekit.fields_of_green.analysis.harvest.planner import Objective, best_harvest
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.model.actions import FinishHarvest, HarvestCard
from gamekit.fields_of_green.state import State, View

_ABOVE_ALL = 10_000
"""A weight that nothing else in a harvest makes up for."""


class FinishPlan(NamedTuple):
    """How to finish a harvest, and what to ask the player first."""

    actions: tuple[Action, ...] = ()
    """The best way. It stops where equipment is drawn."""
    given_up: tuple[Cell, ...] = ()
    """The cards that turn face down that way, although they can be paid for now or in another order."""
    keeping: tuple[Action, ...] = ()
    """The best of the ways that turn the fewest cards, if those are fewer."""


class _Way(NamedTuple):
    actions: tuple[Action, ...]
    fallow: tuple[Cell, ...]
    rating: float


def finish_plan(view: View, seconds: float = 2) -> FinishPlan:
    """The best way for this seat to finish its harvest, found in about so many seconds at most.

    In the last year that is the highest score. Before, it is the farm that the heuristic rates highest, so
    that a hint does not disagree. The plan is empty outside this seat's harvest, or with a tile in hand.
    It keeps to the bans of house rules, and counts their points.

    >>> from gamekit.fields_of_green import practice
    >>> finish_plan(practice("Barley T1 Barley / . S0 .").view(0))
    FinishPlan(actions=(<harvest 1,3>, <finish>), given_up=((1, 1),), keeping=())
    """
    if view.phase != "harvest" or view.to_move != view.seat or view.step in ("keep", "equip"):
        return FinishPlan()
    ways, payable = (_ways_under_house_rules if view.rules.house_rules else _ways)(view, seconds)
    best = max(ways, key=lambda way: (way.rating, -len(way.fallow)))
    fullest = max(ways, key=lambda way: (-len(way.fallow), way.rating))
    return FinishPlan(
        tuple(_playable(view, best.actions)),
        tuple(cell for cell in best.fallow if cell in payable),
        () if fullest is best else tuple(_playable(view, fullest.actions)),
    )


def finish_harvest(view: View, seconds: float = 2) -> tuple[Action, ...]:
    """The actions that finish this seat's harvest best: those of `finish_plan`."""
    return finish_plan(view, seconds).actions


def _ways(view: View, seconds: float) -> tuple[list[_Way], set[Cell]]:
    """The ways worth comparing, and the cards that can be paid for somewhere along them."""
    starts, (rate, objectives) = _starts(view), _aims(view)
    ways, payable = [], set()
    for farm, leading in starts.items():
        for objective in objectives:
            plan = best_harvest(farm, objective, seconds / len(starts) / len(objectives))
            stages = plan.stages()
            payable |= {cell for stage in stages for cell in stage.harvestable()}
            ways.append(_Way((*leading, *plan.actions), plan.fallow, round(rate(stages[-1]), 6)))
    if view.year < view.rules.years:
        ways.append(_hinted(view))
    return ways, payable


def _ways_under_house_rules(view: View, seconds: float) -> tuple[list[_Way], set[Cell]]:
    """The same by playing. On a farm too large for that, the usual ways help, where they are allowed."""
    start, rate = view.sample(Random(0)), _aims(view)[0]
    stops = by_playing.stops(start, rate, seconds / 2)
    for way in _ways(view.without_house_rules(), seconds / 2)[0]:
        *line, last = way.actions
        if last == FinishHarvest() and tuple(_playable(view, way.actions)) == way.actions:
            stops[reduce(State.apply, line, start)] = tuple(line)
    ways, payable = [], set()
    for state, actions in stops.items():
        farm = state.farms[view.seat]
        rating = round(rate(farm) + by_playing.house_points(state), 6)
        ways.append(_Way((*actions, FinishHarvest()), tuple(farm.unpaid()), rating))
        open_to_it = (*actions, *state.legal_actions())
        payable |= {action.cell for action in open_to_it if isinstance(action, HarvestCard)}
    return ways, payable


def _aims(view: View) -> tuple[Callable[[Farm], float], list[Objective]]:
    """What rates the farm at the end of a harvest, and the objectives whose best plans are worth rating."""
    years_left = view.rules.years - view.year
    if not years_left:
        score = Score(equipment=1)  # F22: a tile set aside scores 1
        return score.value, [score, replace(score, card=_ABOVE_ALL)]
    rate = part_of(view.game, "heuristic.planner").judge_for(view, _weights(view)).value
    # The first two are exact on large farms too, where trying every harvest on the third takes too long.
    return rate, [
        growth(years_left),
        replace(growth(years_left), card=_ABOVE_ALL),
        lambda finished: rate(replace(finished, harvested=frozenset(finished.harvests()))),
    ]


def _weights(view: View) -> dict[str, float]:
    return default_weights(part_of(view.game, "heuristic").FEATURES)


def _hinted(view: View) -> _Way:
    """The way that a hint gives, in case the searches run out of time before they find it."""
    actions, rating = part_of(view.game, "heuristic").plans(view, _weights(view))[0]
    fallow = (
        cell for cell in view.farms[view.seat].unpaid() if HarvestCard(cell) not in (view.job, *actions)
    )
    return _Way(actions, tuple(fallow), round(rating, 6))


def _starts(view: View) -> dict[Farm, tuple[Action, ...]]:
    """The farms that a card under way can leave, each with the actions that lead there."""
    if view.step not in ("pay", "choose"):
        return {view.farms[view.seat]: ()}
    state = view.sample(Random(0))  # only this seat's farm matters, and that is the same in every sample
    return {
        farm: (action, *later)
        for action in reversed(view.legal_actions())
        for farm, later in _starts(state.apply(action).view(view.seat)).items()
    }


def _playable(view: View, actions: Iterable[Action]) -> Iterator[Action]:
    """The actions up to the first that cannot be played, or up to a draw of equipment."""
    state = view.sample(Random(0))
    for action in actions:
        if state.step in ("keep", "equip") or state.refusal(action):
            return
        yield action
        state = state.apply(action)
