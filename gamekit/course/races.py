"""Three dice races, whose fairness can be worked out exactly."""

from random import Random

from gamekit.core.errors import InputError, quoted

GOAL = 20
HEAD_STARTS = {"A": 0, "B": 0, "C": 1}


def race(rules: str, rng: Random) -> int:
    """Two players take turns to roll a die and move that far. Returns the seat that wins, 0 or 1.

    A: the first to reach 20 wins.
    B: the round is always finished, and whoever is further wins. If they are level, they roll on.
    C: as A, but the second player starts one space ahead.
    """
    if rules not in HEAD_STARTS:
        raise InputError(f'the rules are "A", "B" or "C", not {quoted(rules)}.')
    first, second = 0, HEAD_STARTS[rules]
    while max(first, second) < GOAL or first == second:
        first += int(6 * rng.random()) + 1
        if first >= GOAL and rules != "B":
            return 0
        second += int(6 * rng.random()) + 1
    return 0 if first > second else 1
