"""What each turn of a match cost, in the coach's opinion."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from gamekit.bots.coach import Choice, explained
from gamekit.bots.heuristic import HeuristicBot, heuristic_of
from gamekit.core.advice import Heuristic, Plan, Weights
from gamekit.core.match import Match
from gamekit.core.protocol import Action, View

SLIGHT = 0.25
"""A loss of fewer points than this is within the coach's own error, and is not called a mistake."""
MOST_TOLD = 6
MOST_RANKED = 24
"""With more choices than this, only the one played and the coach's own are valued.

The choices on a farm grow with its size, and so does the work of valuing one.
"""


class Mistake(NamedTuple):
    """Where a turn first went wrong."""

    at: int
    """The decision was made in `match.states[at]`."""
    until: int
    """The turn was over in `match.states[until]`."""
    played: str
    """What the seat did from there on, in words that follow its name."""
    better: Choice


@dataclass(frozen=True)
class Turn:
    """One turn of one seat, with what it scored and what it gave away."""

    seat: int
    number: int
    """How many turns the seat had finished. Turn 0 is its opening, such as choosing a side."""
    actions: tuple[Action, ...]
    score: int
    """The seat's points after this turn, secret ones included."""
    cost: float
    """Expected points given away over the turn's decisions, by what the seat knew at each."""
    mistake: Mistake | None


def judge_turns(match: Match, coach: HeuristicBot) -> tuple[Turn, ...]:
    """Every turn of a match so far, in the order in which they began."""
    steps: dict[tuple[int, int], list[int]] = {}
    for index, state in enumerate(match.states[:-1]):
        assert state.to_move is not None
        steps.setdefault((state.to_move, state.turns_done(state.to_move)), []).append(index)
    return tuple(_judged(match, seat, number, indices, coach) for (seat, number), indices in steps.items())


def _judged(match: Match, seat: int, number: int, steps: list[int], coach: HeuristicBot) -> Turn:
    """One turn, whose decisions were made in the states with the indices `steps`."""
    states, actions, game = match.states, match.actions, match.state.game
    heuristic, weights = heuristic_of(game), coach.weights(game)
    cost, mistake, until = 0.0, None, steps[-1] + 1
    for at in steps:
        view = states[at].view(seat)
        if len(view.legal_actions()) == 1:
            continue
        plans = _plans(heuristic, view, weights, actions[at])
        best, played = plans[0], next(plan for plan in plans if plan.actions[0] == actions[at])
        cost += best.value - played.value
        if not mistake and best.value - played.value >= SLIGHT:
            story = [states[step].narrate(actions[step]) for step in steps if step >= at]
            told = "; ".join(story[:MOST_TOLD]) + ("; and so on" if len(story) > MOST_TOLD else "")
            mistake = Mistake(at, until, told, explained(view, best, best, coach))
    return Turn(seat, number, tuple(actions[at] for at in steps), states[until].points(seat), cost, mistake)


def _plans(heuristic: Heuristic, view: View, weights: Weights, played: Action) -> Sequence[Plan]:
    """Plans, best first, of which one starts with the action that was played."""
    if len(view.legal_actions()) <= MOST_RANKED:
        return heuristic.plans(view, weights)
    (own,) = heuristic.plans(view, weights, 1)
    if own.actions[0] == played:
        return [own]
    return heuristic.plans(_Narrowed(view, (own.actions[0], played)), weights)


@dataclass(frozen=True)
class _Narrowed:
    """A view that lists only some of its legal actions."""

    view: View
    actions: tuple[Action, ...]

    def legal_actions(self) -> tuple[Action, ...]:
        return self.actions

    def __getattr__(self, name: str) -> Any:
        return getattr(self.view, name)
