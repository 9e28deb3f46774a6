"""A check of the work that a function does, for exercises in which the algorithm is the point."""

import ast
import linecache
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from types import CodeType, FrameType
from typing import Any

from gamekit.core.watchdog import Watchdog
from gamekit.course.checking.attempts import Attempt, Case, attempt
from gamekit.course.checking.shapes import ANYTHING, Shape

SECONDS = 20
_SEQUENCES = (list, tuple, deque)
_Scan = tuple[str, tuple[type, ...]]
"""A variable's name, and the types for which a line reads all its entries."""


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
        scans = _scans(frame.f_code, frame.f_code.co_filename) if event == "line" else {}
        for name, kinds in scans.get(frame.f_lineno, ()):
            value: Any = frame.f_locals.get(name, frame.f_globals.get(name))
            if type(value) in kinds:
                self.scanned += len(value)
        return super()._on_line(frame, event, arg)


@lru_cache(maxsize=256)
def _scans(code: CodeType, filename: str) -> dict[int, list[_Scan]]:
    """For each line of the file, the variables that it goes through in full.

    `code` is only a key for the cache, since a file's text can change.
    """
    try:
        tree = ast.parse("".join(linecache.getlines(filename)))
    except SyntaxError:
        return {}
    # A loop's line is reported in every round, but what it loops over is computed once.
    loops = [node for node in ast.walk(tree) if isinstance(node, ast.For | ast.comprehension)]
    once = {node for loop in loops for node in ast.walk(loop.iter)}
    scans: dict[int, list[_Scan]] = {}
    for node in ast.walk(tree):
        scan = None if node in once else _scan_in(node)
        if scan and isinstance(node, ast.expr):
            scans.setdefault(node.lineno, []).append(scan)
    return scans


def _scan_in(node: ast.AST) -> _Scan | None:
    match node:
        case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[ast.Name(name)]):
            return name, _SEQUENCES
        case ast.Call(ast.Attribute(ast.Name(name), "index" | "count" | "remove" | "sort")):
            return name, _SEQUENCES
        case ast.Call(ast.Name("min" | "max" | "sum" | "sorted"), [ast.Name(name)]):
            return name, (*_SEQUENCES, set, dict)
    return None


def _up_to(work: int) -> Watchdog:
    return _Meter(work, SECONDS, work)
