"""A check of the work that a function does, for exercises in which the algorithm is the point."""

import dis
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from random import Random
from types import CodeType, FrameType
from typing import Any

from gamekit.core.watchdog import Watchdog
from gamekit.course.checking.attempts import Attempt, Case, attempt
from gamekit.course.checking.shapes import ANYTHING, Shape

SECONDS = 20
_SEQUENCES = (list, tuple, deque)
_SCANNING_METHODS = ("index", "count", "remove", "sort")
_SCANNING_FUNCTIONS = ("min", "max", "sum", "sorted")
_VARIABLES = ("LOAD_FAST", "LOAD_DEREF", "LOAD_GLOBAL")


@dataclass(frozen=True)
class Growth:
    """How much more work a large case may take than a small one.

    Work is counted, not timed: the student's lines, every call of a Python function, and the entries that
    `in`, `min` and the like go through. A ratio does not depend on how wordy the code is. The answer to the
    large case must be right too. A function that raises an error on either case is not judged.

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

    def fault(
        self,
        function: Callable[..., Any],
        rng: Random,
        shape: Shape = ANYTHING,
        is_wrong: Callable[[Attempt], bool] = lambda _: False,
    ) -> str:
        """What is wrong with the function at a larger size, or "" if nothing is."""
        small, large = self.cases(rng)
        attempt(function, small, ANYTHING, _up_to(self.ceiling))  # imports are no work of its own
        watchdog = _up_to(self.ceiling)
        first = attempt(function, small, ANYTHING, watchdog)
        little = watchdog.work
        if little > self.ceiling:
            return self._too_much(f"over {self.ceiling:,} steps, many times what the lesson's method needs")
        if first.problem:
            return ""
        allowed = int(self.most * little)
        watchdog = _up_to(allowed)
        second = attempt(function, large, shape, watchdog)
        if watchdog.work > allowed:
            return self._too_much(f"{little:,} steps, and a large one over {self.most:g} times as many")
        if not second.problem and is_wrong(second):
            return "but wrong in a much larger one. Does the code assume a limit on the size?"
        return ""

    def _too_much(self, steps: str) -> str:
        return f"but with too much work. A small case takes {steps}. {self.advice}"


class _Meter(Watchdog):
    """Also counts the loops that Python runs inside one line, as for `node in some_list`."""

    scanned = 0

    @property
    def work(self) -> int:
        return super().work + self.scanned

    def _on_line(self, frame: FrameType, event: str, arg: object) -> Any:
        for name, kinds in _scans(frame.f_code).get(frame.f_lineno, ()) if event == "line" else ():
            value = frame.f_locals.get(name, frame.f_globals.get(name))
            if type(value) in kinds:
                self.scanned += len(value)
        return super()._on_line(frame, event, arg)


@lru_cache(maxsize=256)
def _scans(code: CodeType) -> dict[int | None, list[tuple[str, tuple[type, ...]]]]:
    """For each line, the variables that it goes through in full if they have one of these types."""
    scans: dict[int | None, list[tuple[str, tuple[type, ...]]]] = {}
    steps = (step for step in dis.get_instructions(code) if step.opname != "PUSH_NULL")
    for first, second in pairwise(steps):
        is_method = second.opname in ("LOAD_METHOD", "LOAD_ATTR") and second.argval in _SCANNING_METHODS
        line = scans.setdefault(second.positions.lineno if second.positions else None, [])
        if second.opname == "CONTAINS_OP" or is_method:
            line += [(name, _SEQUENCES) for name in _loaded(first)[-1:]]
        elif first.opname == "LOAD_GLOBAL" and first.argval in _SCANNING_FUNCTIONS:
            line += [(name, (*_SEQUENCES, set, dict)) for name in _loaded(second)[:1]]
    return scans


def _loaded(step: dis.Instruction) -> tuple[str, ...]:
    """The variables that an instruction reads. From Python 3.13 on, one instruction may read two."""
    if not step.opname.startswith(_VARIABLES):
        return ()
    return step.argval if isinstance(step.argval, tuple) else (step.argval,)


def _up_to(work: int) -> Watchdog:
    return _Meter(work, SECONDS, work)
