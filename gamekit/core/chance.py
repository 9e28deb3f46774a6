"""Random streams that are the same in every process."""

import random

from gamekit.core.checks import without_numpy
from gamekit.core.errors import InputError, quoted


def stream(seed: int | str | None, *purpose: object) -> random.Random:
    """A generator of its own for one purpose, such as the deal or one bot. No seed gives a fresh one."""
    if seed is None:
        return random.Random()
    # Any object has a text, so `new_game(2, my_rules)` would otherwise deal a standard game without a word.
    if not isinstance(without_numpy(seed), int | str):
        advice = " Give rules as rules=..." if type(seed).__name__ == "Rules" else ""
        raise InputError(f"a seed is a whole number or text, not {quoted(seed)}.{advice}")
    return random.Random("/".join(map(str, (seed, *purpose))))
