"""Whether some moves showed a seat a secret, which Undo cannot take back."""

from collections.abc import Sequence
from random import Random

from gamekit.core.protocol import State

GUESSES = 6
"""Worlds in which an Undo's actions are played again, to find out whether they revealed something."""


def reveals(states: Sequence[State], seat: int) -> bool:
    """Whether a run of states shows a seat something that it could not have known in the first.

    It does if the same actions, in a world that merely fits the seat's first view, look different to it.
    """
    if not getattr(states[0].game, "HAS_SECRETS", True):
        return False
    if states[-1].is_over:
        return True
    actions = states[-1].history[len(states[0].history) :]
    for guess in range(GUESSES):
        world = states[0].view(seat).sample(Random(guess))
        for real, action in zip(states, actions, strict=False):
            legal = world.legal_actions()
            # A sealed pick of a card that this world has dealt elsewhere looks like any other pick.
            alike = (each for each in legal if world.narrate(each) == real.narrate(action))
            stand_in = action if action in legal else next(alike, None)
            if stand_in is None:
                return True
            world = world.apply(stand_in)
        if world.view(seat) != states[-1].view(seat):
            return True
    return False
