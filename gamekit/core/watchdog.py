"""Runs a student's code, which may be endless or broken, without losing the kernel."""

import dis
import sys
import time
import traceback
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from gamekit.core.errors import InputError

_LIBRARIES = (str(Path(__file__).parents[1]), str(Path(traceback.__file__).parent), "<frozen", "<class")
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
"""`while True: pass` on one line, for which Python 3.11 reports instructions but no lines."""
PATIENCE = 5
"""Seconds on the clock for each second of processor time: a server may be busy, but a loop may sleep."""


class CutOff(BaseException):
    """Not an Exception, so that `except Exception` in the student's loop lets it pass."""

    when_dropped: Callable[[FrameType], None] | None = None

    def __del__(self) -> None:
        if self.when_dropped:
            self.when_dropped(sys._getframe(1))


class Watchdog:
    """Counts the student's lines as a debugger would. A thread could not do this: Python cannot stop one.

    `lines` is the limit for one call, and bounds the memory that a runaway queue can take.
    `seconds` of processor time are for all calls together.
    """

    def __init__(self, lines: int, seconds: float) -> None:
        self.lines, self.seconds = lines, seconds
        self._watching = False
        self._lines = self._events = 0
        self._deadline = time.process_time() + seconds
        self._clock_deadline = time.monotonic() + PATIENCE * seconds

    def call(self, function: Callable[..., Any], *args: Any) -> Any:
        debugger = sys.gettrace()
        self._watching, self._lines = True, 0
        sys.settrace(self._on_call)
        try:
            return function(*args)
        finally:
            sys.settrace(debugger)
            self._watching = False

    def _on_call(self, frame: FrameType, _event: str, _arg: object) -> Any:
        self._events += 1
        if self._events % 256 == 0 and frame.f_code.co_filename != __file__:
            self._check_time()
        if is_library(frame.f_code.co_filename):
            return None
        frame.f_trace_opcodes = _JUMP_TO_ITSELF in frame.f_code.co_code
        return self._on_line

    def _on_line(self, _frame: FrameType, _event: str, _arg: object) -> Any:
        self._lines += 1
        if self._lines > self.lines:
            raise self._cut_off(f"It was still running after {self.lines:,} lines")
        if self._lines % 64 == 0 or time.monotonic() > self._clock_deadline:
            self._check_time()
        return self._on_line

    def _check_time(self) -> None:
        if time.process_time() > self._deadline or time.monotonic() > self._clock_deadline:
            raise self._cut_off(f"It was still running after {self.seconds:g} seconds")

    def _cut_off(self, reason: str) -> CutOff:
        cut_off = CutOff(f"{reason}: does some loop never end?")
        cut_off.when_dropped = self._resume
        return cut_off

    def _resume(self, frame: FrameType) -> None:
        """Raising ends the tracing. If a bare `except:` swallowed the error, go on from that frame."""
        if self._watching and not is_library(frame.f_code.co_filename):
            frame.f_trace = self._on_line
            sys.settrace(self._on_call)


@cache
def is_library(filename: str) -> bool:
    return filename.startswith(_LIBRARIES) or "site-packages" in filename


def described(error: BaseException) -> str:
    """The error, with the innermost line of the student's own code."""
    what = str(error) if isinstance(error, InputError | CutOff) else f"{type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(error.__traceback__.tb_next if error.__traceback__ else None)):
        if not is_library(frame.filename):
            code = f": {frame.line}" if frame.line else ""
            return f"{what[:300]} (in {frame.name}, line {frame.lineno}{code})"
    return what[:1].upper() + what[1:300]
