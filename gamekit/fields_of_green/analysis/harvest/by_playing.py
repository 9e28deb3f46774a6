"""Harvests under house rules, which only a game can apply: a beam search that plays legal actions."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from time import monotonic

from gamekit.core import house_rules
from gamekit.core.protocol import Action
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.model.actions import FinishHarvest
from gamekit.fields_of_green.state import State

Line = tuple[Action, ...]


def house_points(state: State) -> int:
    """What the house rules add to the score of the seat to move, if it ends its harvest here."""
    seat = state.to_move or 0
    if state.refusal(FinishHarvest()) is None:
        state = state.apply(FinishHarvest())
    return sum(line.points for line in state.scores()[seat] if line.rule == house_rules.RULE)


def stops(start: State, rate: Callable[[Farm], float], seconds: float) -> dict[State, Line]:
    """States in which the mover may end the harvest, each with the actions from `start` that lead there.

    If `seconds` allow, that is all of them; however short the time, there is one. The search follows first
    the farms that `rate` likes best. A line goes on past a draw of equipment, with the tiles of `start`.
    """
    deadline, seat, width = monotonic() + seconds, start.to_move or 0, 1
    found: dict[State, Line] = {}

    def promise(state: State) -> float:
        farm = state.farms[seat]
        return rate(replace(farm, harvested=frozenset(farm.harvests()))) + house_points(state)

    while True:
        level, is_whole = dict(_between_cards(start, (), set())), True
        while level:
            following: dict[State, Line] = {}
            seen: set[State] = set()
            for state in sorted(level, key=promise, reverse=True)[:width]:
                if width > 1 and monotonic() > deadline:
                    return found
                for action in state.legal_actions():
                    if action == FinishHarvest():
                        found[state] = level[state]
                    else:
                        following.update(_between_cards(state.apply(action), (*level[state], action), seen))
            level, is_whole = following, is_whole and len(level) <= width
        if is_whole:
            return found
        width *= 4


def _between_cards(state: State, line: Line, seen: set[State]) -> Iterator[tuple[State, Line]]:
    """The new states that the decisions about the card under way can lead to."""
    if state in seen:
        return
    seen.add(state)
    if state.step == "harvest":
        yield state, line
        return
    # The tiles that will really be drawn are unknown, so one way past them is as good as another.
    for action in state.legal_actions()[-1 if state.step in ("keep", "equip") else 0 :]:
        yield from _between_cards(state.apply(action), (*line, action), seen)
