"""A check of the work that a function does, for exercises in which the algorithm is the point."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from gamekit.core.watchdog import Watchdog
from gamekit.course.checking.attempts import Case, attempt
from gamekit.course.checking.shapes import ANYTHING

SECONDS = 20


@dataclass(frozen=True)
class Growth:
    """How much more work a large case may take than a small one.

    Work is counted, not timed: the student's lines, and every call of a Python function. A ratio does not
    depend on how wordy the code is. A function that raises an error on either case is not judged.

    Attributes:
        cases: Takes a random generator, and returns the arguments of a small and of a large call.
        most: The largest ratio that passes. Leave room: about twice that of the model answer.
        advice: Says how the two cases differ, and how the lesson's method copes.
        ceiling: The most work on the small case, against methods that repeat a fixed number of times.
    """

    cases: Callable[[Random], tuple[Case, Case]]
    most: float
    advice: str
    ceiling: int = 500_000

    def fault(self, function: Callable[..., Any], rng: Random) -> str:
        """What is wrong with the function's work, or "" if nothing is."""
        small, large = self.cases(rng)
        attempt(function, small, ANYTHING, _up_to(self.ceiling))  # imports are no work of its own
        watchdog = _up_to(self.ceiling)
        first = attempt(function, small, ANYTHING, watchdog)
        little = watchdog.work
        if little > self.ceiling:
            return (
                f"A small case takes over {self.ceiling:,} steps, many times what the lesson's method needs."
            )
        if first.problem:
            return ""
        allowed = int(self.most * little)
        watchdog = _up_to(allowed)
        attempt(function, large, ANYTHING, watchdog)
        if watchdog.work > allowed:
            return f"A small case takes {little:,} steps, and a large one over {self.most:g} times as many."
        return ""


def _up_to(work: int) -> Watchdog:
    return Watchdog(work, SECONDS, work)
