"""Runs a generator that may be endless or broken, and keeps the steps that it gave."""

import sys
import time
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from gamekit.core.errors import InputError, quoted
from gamekit.graphs.reading import read_step
from gamekit.graphs.step import Step
from gamekit.graphs.words import Graph, Node, count

MAX_STEPS = 1000
MAX_LINES = 1_000_000
"""Lines of Python that may run between two steps."""
MAX_SECONDS = 10

_END = object()


class Recording(NamedTuple):
    steps: tuple[Step, ...]
    problem: str
    """Why the steps end early, or "" if the generator finished."""


class _CutOff(BaseException):
    """Not an Exception, so that `except Exception` in the student's loop lets it pass."""


def record(graph: Graph, run: Callable[[], Any], ties: Mapping[int, Node]) -> Recording:
    """The steps of `run()`. After step i, `ties[i]` is sent into the generator."""
    steps: list[Step] = []
    deadline = time.monotonic() + MAX_SECONDS
    source: Any = None
    try:
        with _watchdog(deadline):
            source = _iterator(run())
        while True:
            with _watchdog(deadline):
                value = _advance(source, ties.get(len(steps) - 1))
            if value is _END:
                return Recording(tuple(steps), "" if steps else "The generator finished without a step.")
            if len(steps) == MAX_STEPS:
                raise _CutOff("It may be endless: does it remember which nodes it has seen?")
            frame = getattr(source, "gi_frame", None)
            steps.append(
                read_step(graph, value, steps[-1] if steps else Step(), frame.f_locals if frame else {})
            )
    except _CutOff as reason:
        return Recording(tuple(steps), f"Cut off after {count(len(steps), 'step')}. {reason}")
    except KeyboardInterrupt:
        return Recording(tuple(steps), f"Interrupted after {count(len(steps), 'step')}.")
    except (Exception, SystemExit) as error:
        return Recording(tuple(steps), f"Stopped after {count(len(steps), 'step')}. {_described(error)}")
    finally:
        if isinstance(source, Generator):
            with suppress(Exception, _CutOff), _watchdog(deadline):
                source.close()


def _iterator(result: Any) -> Iterator[Any]:
    if not isinstance(result, Iterable):
        raise InputError(f"the function returned {quoted(result)} and no steps. Is a `yield` missing?")
    return iter(result)


def _advance(source: Any, tie: Node) -> Any:
    try:
        return next(source) if tie is None or not isinstance(source, Generator) else source.send(tie)
    except StopIteration:
        return _END


@contextmanager
def _watchdog(deadline: float) -> Iterator[None]:
    """Count lines as a debugger would. A thread could not do this job: Python cannot stop one."""
    lines = 0

    def on_line(frame: FrameType, event: str, _arg: object) -> Any:
        nonlocal lines
        lines += 1
        if lines > MAX_LINES:
            raise _CutOff(f"It ran {MAX_LINES:,} lines without a yield: does some loop never end?")
        if time.monotonic() > deadline:
            raise _CutOff(f"It ran for more than {MAX_SECONDS} seconds: does some loop never end?")
        return on_line

    def on_call(frame: FrameType, _event: str, _arg: object) -> Any:
        # The way out of this context manager must stay clear.
        return (
            None if frame.f_code.co_filename in (__file__, contextmanager.__code__.co_filename) else on_line
        )

    debugger = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(debugger)


def _described(error: BaseException) -> str:
    """The error, with the innermost line of the student's own code."""
    what = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    libraries = (str(Path(__file__).parents[1]), str(Path(traceback.__file__).parent))
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(libraries) and "site-packages" not in frame.filename:
            code = f": {frame.line}" if frame.line else ""
            return f"{what[:300]} (in {frame.name}, line {frame.lineno}{code})"
    return what[:1].upper() + what[1:300]
