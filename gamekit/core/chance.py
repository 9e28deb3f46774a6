"""Random streams that are the same in every process."""

import random


def stream(seed: int | str | None, *purpose: object) -> random.Random:
    """A generator of its own for one purpose, such as the deal or one bot. No seed gives a fresh one."""
    if seed is None:
        return random.Random()
    return random.Random("/".join(map(str, (seed, *purpose))))
