"""Finishing a seat's harvest in a game, as the board's "Finish harvest" does."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

from gamekit.core import house_rules
from gamekit.core.advice import default_weights
from gamekit.core.cells import Cell
from gamekit.core.protocol import Action
from gamekit.fields_of_green import heuristic
from gamekit.fields_of_green.analysis.harvest.objectives import Keeping, Objective, Score, Worth, growth
from gamekit.fields_of_green.analysis.harvest.plan import HarvestPlan, rank_of
from gamekit.fields_of_green.analysis.harvest.planner import best_harvest
from gamekit.fields_of_green.analysis.harvest.search import Node, OutOfBudget, Search
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.heuristic.planner import judge_for
from gamekit.fields_of_green.model.actions import FINISH
from gamekit.fields_of_green.state import State, View

_ABOVE_ALL = 10_000
"""A weight that nothing else in a harvest makes up for."""
_DRAWING = ("keep", "equip")
_WEIGHTS = default_weights(heuristic.FEATURES)


class FinishPlan(NamedTuple):
    """How to finish a harvest, and what to ask the player first."""

    actions: tuple[Action, ...] = ()
    """The best way. It stops where equipment is drawn."""
    given_up: tuple[Cell, ...] = ()
    """The cards that turn face down that way, although another way pays for them, or is not ruled out."""
    keeping: tuple[Action, ...] = ()
    """The best of the ways that turn the fewest cards, if those are fewer."""
    turning: tuple[Cell, ...] = ()
    """All the cards that turn face down in the best way, `given_up` or not."""


def finish_plan(view: View, seconds: float = 2) -> FinishPlan:
    """The best way for this seat to finish its harvest, found in about so many seconds at most.

    In the last year that is the highest score. Before, it is the farm that the heuristic rates highest, so
    that a hint does not disagree. The plan is empty outside this seat's harvest, or with a tile in hand.
    It keeps to the bans of house rules, and counts their points.

    >>> from gamekit.fields_of_green import practice
    >>> plan = finish_plan(practice("Barley T1 Barley / . S0 .").view(0))
    >>> plan.actions, plan.given_up
    ((<harvest 1,1>, <finish>), ((1, 3),))
    """
    if view.phase != "harvest" or view.to_move != view.seat or view.step in _DRAWING:
        return FinishPlan()
    ways = _Ways(view)
    if view.year == view.rules.years and not view.rules.house_rules:
        is_every_way = False  # The plans are exact here, and far quicker.
    else:
        is_every_way = ways.add_all(seconds / 4)
    if not is_every_way:
        ways.add_plans(seconds / 2)

    best = max(ways.found, key=lambda way: way.rating)
    fullest = max(ways.found, key=lambda way: (-len(way.turning), way.rating))
    never_paid = frozenset(best.turning).intersection(*[way.turning for way in ways.found])
    if not is_every_way:
        never_paid = ways.surely_unpayable(never_paid, seconds / 4)
    given_up = tuple(cell for cell in best.turning if cell not in never_paid)
    keeping = fullest.actions if len(fullest.turning) < len(best.turning) else ()
    return FinishPlan(ways.until_a_draw(best.actions), given_up, ways.until_a_draw(keeping), best.turning)


def finish_harvest(view: View, seconds: float = 2) -> tuple[Action, ...]:
    """The actions that finish this seat's harvest best: those of `finish_plan`."""
    return finish_plan(view, seconds).actions


class _Way(NamedTuple):
    actions: tuple[Action, ...]
    turning: tuple[Cell, ...]
    rating: tuple[float, ...]


class _Ways:
    """Collects ways to finish a harvest. Each is played in the game, so it keeps to the house rules."""

    def __init__(self, view: View) -> None:
        self.view, self.found = view, list[_Way]()
        self.start = view.sample(Random(0))  # This seat's farm is the same in every sample.
        self.rate: Callable[[Farm], float]
        self.aim: Score | Worth
        if view.year == view.rules.years:
            self.aim = Score(equipment=1)  # F22: a tile set aside scores 1
            self.rate = self.aim.value
        else:
            self.aim = growth(view.rules.years - view.year)
            self.rate = judge_for(view, _WEIGHTS).value

    def add_all(self, seconds: float) -> bool:
        """Search through the legal actions. Returns whether there was time for all of them."""

        def children(parent: Node) -> Iterator[Node]:
            for action in parent.position.legal_actions():
                if action != FINISH:
                    yield node(_past_draws(parent.position.apply(action)), (*parent.steps, action), parent)

        def node(state: State, actions: tuple[Action, ...], parent: Node | None) -> Node:
            if state in nodes:
                return nodes[state]
            if FINISH in state.legal_actions():
                nodes[state] = Node(state, actions, self._add(state, actions), may_end=True)
            else:
                nodes[state] = Node(state, actions, parent.rank if parent else (0, 0, 0, 0), may_end=False)
            return nodes[state]

        nodes: dict[State, Node] = {}
        try:
            Search(seconds).run(node(self.start, (), None), children)
        except OutOfBudget:
            return False
        return True

    def add_plans(self, seconds: float) -> None:
        """Add the plans of `best_harvest` for the year's aim and for the most cards, and that of Hint."""
        for objective in self.aim, replace(self.aim, card=_ABOVE_ALL):
            for leading, plan in self._plans(objective, seconds / 2):
                self._add_if_legal((*leading, *plan.all_actions()))
        if self.view.year < self.view.rules.years:
            self._add_if_legal(heuristic.plans(self.view, _WEIGHTS)[0].actions)

    def surely_unpayable(self, cells: frozenset[Cell], seconds: float) -> frozenset[Cell]:
        """Those of these cards that no harvest pays for. Without the time to prove it, none."""
        while cells:
            plans = [plan for _, plan in self._plans(Keeping(cells), seconds / 2)]
            unpaid = cells.intersection(*[plan.fallow for plan in plans])
            if unpaid == cells:
                return cells if all(plan.proven for plan in plans) else frozenset()
            cells = unpaid
        return cells

    def until_a_draw(self, actions: Iterable[Action]) -> tuple[Action, ...]:
        """The actions up to the first draw of equipment, after which the player must choose."""
        state, before = self.start, []
        for action in actions:
            if state.step in _DRAWING:
                break
            state = state.apply(action)
            before.append(action)
        return tuple(before)

    def _plans(
        self, objective: Objective, seconds: float
    ) -> Iterator[tuple[tuple[Action, ...], HarvestPlan]]:
        """A plan under the printed rules for each way to complete the card that is being paid for."""
        starts = dict(_between_cards(self.view.without_house_rules().sample(Random(0)), ()))
        for farm, leading in starts.items():
            farm = farm.with_rules(house_rules.without(farm.rules))
            yield leading, best_harvest(farm, objective, seconds / len(starts))

    def _add_if_legal(self, actions: tuple[Action, ...]) -> None:
        state = self.start
        for action in actions[:-1]:
            if state.refusal(action):
                return
            state = _past_draws(state.apply(action))
        if FINISH in state.legal_actions():
            self._add(state, actions[:-1])

    def _add(self, state: State, actions: tuple[Action, ...]) -> tuple[float, int, int, int]:
        """Add the way that ends the harvest in this state, and return its rating."""
        seat = self.view.seat
        farm, spare = state.farms[seat], self.view.farm.spare
        # The tiles of the sample are not the real ones, so they count as draws that are still to come.
        farm = replace(farm, spare=spare, equipment_due=len(farm.spare) - len(spare))
        value = self.rate(farm)
        if self.view.rules.house_rules:
            sheet = state.apply(FINISH).scores()[seat]
            value += sum(line.points for line in sheet if line.rule == house_rules.RULE)
        rating = rank_of(farm, value)
        self.found.append(_Way((*actions, FINISH), farm.unpaid(), rating))
        return rating


def _past_draws(state: State) -> State:
    """The state after any drawn tiles are set aside."""
    while state.step in _DRAWING:
        state = state.apply(state.legal_actions()[-1])
    return state


def _between_cards(state: State, actions: tuple[Action, ...]) -> Iterator[tuple[Farm, tuple[Action, ...]]]:
    """The farms that the card under way can leave, each with the actions that lead there."""
    if state.step not in ("pay", "choose"):
        yield _past_draws(state).farms[state.to_move or 0], actions
        return
    for action in state.legal_actions():
        yield from _between_cards(state.apply(action), (*actions, action))
