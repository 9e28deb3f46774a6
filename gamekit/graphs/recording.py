"""Runs a generator that may be endless or broken, and keeps the steps that it gave."""

import dis
import sys
import time
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import suppress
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
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
"""`while True: pass` on one line, for which Python 3.11 reports instructions but no lines."""


class Recording(NamedTuple):
    steps: tuple[Step, ...]
    problem: str
    """Why the steps end early, or "" if the generator finished."""


class _CutOff(BaseException):
    """Not an Exception, so that `except Exception` in the student's loop lets it pass."""

    when_dropped: Callable[[FrameType], None] | None = None

    def __del__(self) -> None:
        if self.when_dropped:
            self.when_dropped(sys._getframe(1))


def record(graph: Graph, run: Callable[[], Any], ties: Mapping[int, Node]) -> Recording:
    """The steps of `run()`. After step i, `ties[i]` is sent into the generator."""
    steps: list[Step] = []
    watchdog = _Watchdog()
    source: Any = None
    try:
        source = _iterator(watchdog.call(run))
        while True:
            value = watchdog.call(_advance, source, ties.get(len(steps) - 1))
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
            with suppress(Exception, _CutOff):
                watchdog.call(source.close)


def _iterator(result: Any) -> Iterator[Any]:
    if not isinstance(result, Iterable):
        raise InputError(f"the function returned {quoted(result)} and no steps. Is a `yield` missing?")
    return iter(result)


def _advance(source: Any, tie: Node) -> Any:
    try:
        return next(source) if tie is None or not isinstance(source, Generator) else source.send(tie)
    except StopIteration:
        return _END


class _Watchdog:
    """Counts lines as a debugger would. A thread could not do this job: Python cannot stop one."""

    def __init__(self) -> None:
        self._deadline = time.monotonic() + MAX_SECONDS
        self._watching = False
        self._lines = 0

    def call(self, function: Callable[..., Any], *args: Any) -> Any:
        debugger = sys.gettrace()
        self._watching, self._lines = True, 0
        sys.settrace(self._on_line)
        try:
            return function(*args)
        finally:
            sys.settrace(debugger)
            self._watching = False

    def _on_line(self, frame: FrameType, event: str, _arg: object) -> Any:
        if frame.f_code.co_filename == __file__:
            return None
        if event == "call" and _JUMP_TO_ITSELF in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        self._lines += 1
        if self._lines > MAX_LINES:
            raise self._cut_off(f"It ran {MAX_LINES:,} lines without a yield")
        if time.monotonic() > self._deadline:
            raise self._cut_off(f"It ran for more than {MAX_SECONDS} seconds")
        return self._on_line

    def _cut_off(self, reason: str) -> _CutOff:
        cut_off = _CutOff(f"{reason}: does some loop never end?")
        cut_off.when_dropped = self._resume
        return cut_off

    def _resume(self, frame: FrameType) -> None:
        """Raising ends the tracing. If a bare `except:` swallowed the error, go on from that frame."""
        if self._watching:
            frame.f_trace = self._on_line
            sys.settrace(self._on_line)


def _described(error: BaseException) -> str:
    """The error, with the innermost line of the student's own code."""
    what = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
    libraries = (str(Path(__file__).parents[1]), str(Path(traceback.__file__).parent))
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(libraries) and "site-packages" not in frame.filename:
            code = f": {frame.line}" if frame.line else ""
            return f"{what[:300]} (in {frame.name}, line {frame.lineno}{code})"
    return what[:1].upper() + what[1:300]
