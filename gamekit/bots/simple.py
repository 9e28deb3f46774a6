"""Two bots that know nothing about any game. A bot is a function from a view and a generator to an action."""

from random import Random
from typing import NamedTuple

from gamekit.core.errors import InputError, quoted
from gamekit.core.protocol import Action, State, View

FULL_DEPTH = 3
"""The greedy bot tries every way to make this many decisions in a row."""
BEAM = 6
"""In a longer turn, such as a harvest, it goes on with only this many of the best."""


def choices(view: View) -> tuple[Action, ...]:
    """A view's legal actions. Raises InputError, with the reason, if there are none."""
    if not hasattr(view, "sample"):
        raise InputError(f"a bot or a hint needs a view, such as state.view(0), not {quoted(view)}.")
    actions = view.legal_actions()
    if actions:
        return actions
    cause = "the game is over" if view.is_over else f"seat {view.to_move} is to move"
    raise InputError(f"seat {view.seat} has no choice to make: {cause}.")


def random_bot(view: View, rng: Random) -> Action:
    """One of the view's legal actions, drawn with `rng`, each as likely as the next.

    >>> from gamekit import sanssouci
    >>> view = sanssouci.new_game(2, seed=1).view(0)
    >>> random_bot(view, Random(1)) in view.legal_actions()
    True
    """
    return rng.choice(choices(view))


class Branch(NamedTuple):
    """Some decisions in a row: the first of them, and where they lead."""

    first: Action
    state: State


def greedy_bot(view: View, rng: Random) -> Action:
    """The action that leads to the seat's highest score at the end of this turn. `rng` settles ties.

    >>> from gamekit import sanssouci
    >>> state = sanssouci.practice(sanssouci.Garden(), ["vine"], ["vine"] * 10)
    >>> greedy_bot(state.apply("take white vine with vine").view(0), Random(1))
    <noble 2,9>
    """
    actions = choices(view)
    if len(actions) == 1:
        return actions[0]
    seat = view.seat
    start = view.sample(rng)  # A guess at the hidden cards, so that actions can be tried out.
    turn = start.turns_done(seat)

    def points(branch: Branch) -> int:
        return branch.state.points(seat)

    def turn_is_over(state: State) -> bool:
        return state.is_over or state.turns_done(seat) > turn

    branches = [Branch(action, start.apply(action)) for action in rng.sample(actions, len(actions))]
    finished: list[Branch] = []
    depth = 1
    while branches:
        unfinished: list[Branch] = []
        for first, state in branches:
            while state.to_move != seat and not turn_is_over(state):  # Others decide in between.
                state = state.apply(rng.choice(state.legal_actions()))
            (finished if turn_is_over(state) else unfinished).append(Branch(first, state))
        if depth >= FULL_DEPTH:
            unfinished = sorted(unfinished, key=points, reverse=True)[:BEAM]
        branches = [
            Branch(first, state.apply(a)) for first, state in unfinished for a in state.legal_actions()
        ]
        depth += 1
    scores = [points(branch) for branch in finished]
    best = max(scores)
    return rng.choice([branch.first for branch, score in zip(finished, scores, strict=True) if score == best])
