"""Random games for tests."""

import random


def random_states(state, seed=0):
    """Every state of a random game from `state` to its end."""
    rng, states = random.Random(seed), [state]
    while not states[-1].is_over:
        assert len(states) < 5000, "the game does not end"
        states.append(states[-1].apply(rng.choice(states[-1].legal_actions())))
    return states
