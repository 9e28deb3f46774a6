"""Runs a student's code, which may be endless or broken, without losing the kernel."""

import dis
import math
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import FrameType
from typing import Any

from gamekit.core.errors import InputError

_LIBRARY_FOLDERS = (Path(__file__).parents[1], Path(traceback.__file__).parent)
_JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])
"""`while True: pass` on one line, for which Python 3.11 reports instructions but no lines."""
PATIENCE = 5
"""Seconds on the clock for each second of processor time: a server may be busy, but a loop may sleep."""
MOST_NEW_MEMORY = 256 << 20
"""Bytes that one call may add to the process, on Linux."""
LARGEST_VARIABLE = 64 << 20
"""Bytes in one local list, set, dict or string, not counting what its entries point to. On any platform."""
_SLOW_LINE = 0.001
"""Seconds. No variable grows by many megabytes in less, so only after such a line are they weighed."""


class CutOff(BaseException):
    """Stops code that passed a limit. It is no Exception, so `except Exception` in a loop lets it pass."""

    when_dropped: Callable[[FrameType], None] | None = None

    def __del__(self) -> None:
        if self.when_dropped:
            self.when_dropped(sys._getframe(1))


class Watchdog:
    """Counts the student's lines as a debugger would. A thread could not do this: Python cannot stop one.

    It acts only between lines and calls of Python code. So it cannot end one long operation in C, such as
    `sum(itertools.count())`, and only on Linux can it refuse the memory for one, such as `[0] * 10**10`.

    Args:
        lines: The limit on the student's lines in one call.
        seconds: The limit on processor time, for all calls together.
        most_work: The limit on `work`.
    """

    def __init__(self, lines: int, seconds: float, most_work: float = math.inf) -> None:
        self.lines, self.seconds, self.most_work = lines, seconds, most_work
        self._watching = False
        self._lines = self._calls = 0
        self._memory = _MemoryCap()
        self._last_line = time.monotonic()
        self._deadline = time.process_time() + seconds
        self._clock_deadline = self._last_line + PATIENCE * seconds

    @property
    def work(self) -> int:
        """The student's lines plus the calls of any Python function, in the latest call."""
        return self._lines + self._calls

    def call(self, function: Callable[..., Any], *args: Any) -> Any:
        """Return `function(*args)`, or raise CutOff once it passes a limit."""
        debugger = sys.gettrace()
        self._watching, self._lines, self._calls = True, 0, 0
        self._memory.impose()
        sys.settrace(self._on_call)
        try:
            return function(*args)
        except MemoryError as error:
            raise CutOff("It ran out of memory").with_traceback(error.__traceback__) from None
        finally:
            self._watching = False
            sys.settrace(debugger)
            self._memory.lift()

    def _on_call(self, frame: FrameType, _event: str, _arg: object) -> Any:
        self._calls += 1
        code = frame.f_code
        # A prime, so that the check does not always meet the same call of a loop.
        if self._calls % 251 == 0 and code.co_filename != __file__:
            self._check_limits()
        if is_library(code.co_filename):
            # As it is imported, numpy reserves memory for every core, and ends the process if refused.
            if code.co_name == "<module>":
                self._memory.lift()
            return None
        frame.f_trace_opcodes = _JUMP_TO_ITSELF in code.co_code
        return self._on_line

    def _on_line(self, frame: FrameType, _event: str, _arg: object) -> Any:
        self._lines += 1
        if self._lines > self.lines:
            raise self._cut_off(f"It was still running after {self.lines:,} lines: does some loop never end?")
        before, self._last_line = self._last_line, time.monotonic()
        slow = self._last_line - before > _SLOW_LINE
        if slow:
            self._check_variables(frame)
        if slow or self._lines % 64 == 0:
            self._check_limits()
        return self._on_line

    def _check_limits(self) -> None:
        if self.work > self.most_work:
            raise self._cut_off(f"It was still running after {self.most_work:,} steps")
        if time.process_time() > self._deadline or time.monotonic() > self._clock_deadline:
            raise self._cut_off(
                f"It was still running after {self.seconds:g} seconds: does some loop never end?"
            )

    def _check_variables(self, frame: FrameType) -> None:
        for name, value in frame.f_locals.items():
            is_built_in = type(value).__module__ in ("builtins", "collections")
            if is_built_in and sys.getsizeof(value) > LARGEST_VARIABLE:
                raise self._cut_off(f"`{name}` has grown past {LARGEST_VARIABLE >> 20} MB of memory")

    def _cut_off(self, reason: str) -> CutOff:
        cut_off = CutOff(reason)
        cut_off.when_dropped = self._resume
        if sys.getprofile() is None:
            sys.setprofile(self._resume_at_next_call)
        return cut_off

    def _resume_at_next_call(self, _frame: FrameType, event: str, _arg: object) -> None:
        """Raising ends the tracing, and an error raised in a finaliser or a callback of `gc` goes nowhere."""
        if event in ("call", "c_call"):
            sys.setprofile(None)
            if self._watching:
                sys.settrace(self._on_call)

    def _resume(self, frame: FrameType) -> None:
        """If a bare `except:` swallowed the error, go on from that frame, even if it calls nothing."""
        if self._watching and not is_library(frame.f_code.co_filename):
            frame.f_trace = self._on_line
            sys.settrace(self._on_call)


class _MemoryCap:
    """Has Linux refuse memory beyond MOST_NEW_MEMORY. Elsewhere it does nothing."""

    _turn = threading.Lock()
    """The limit is the whole process's, so only one cap at a time may set it and put it back."""

    def __init__(self) -> None:
        self._before: tuple[int, int] | None = None

    def impose(self) -> None:
        if sys.platform == "linux" and self._turn.acquire(blocking=False):
            import resource

            soft, hard = self._before = resource.getrlimit(resource.RLIMIT_DATA)
            with suppress(OSError):  # /proc need not be mounted
                pages = int(Path("/proc/self/statm").read_bytes().split()[5])
                limit = pages * resource.getpagesize() + MOST_NEW_MEMORY
                if soft == resource.RLIM_INFINITY or limit < soft:
                    resource.setrlimit(resource.RLIMIT_DATA, (limit, hard))

    def lift(self) -> None:
        if sys.platform == "linux" and self._before:
            resource = sys.modules["resource"]  # this may run in the middle of an import
            resource.setrlimit(resource.RLIMIT_DATA, self._before)
            self._before = None
            self._turn.release()


@cache
def is_library(filename: str) -> bool:
    """Whether this file belongs to gamekit, to Python or to an installed package, and so not to a student."""
    path = Path(filename)
    return (
        filename.startswith(("<frozen", "<class"))
        or any(path.is_relative_to(folder) for folder in _LIBRARY_FOLDERS)
        or not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
    )


def described(error: BaseException) -> str:
    """The error in one sentence, with the innermost line of the student's own code."""
    what = str(error) if isinstance(error, InputError | CutOff) else f"{type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(error.__traceback__.tb_next if error.__traceback__ else None)):
        if not is_library(frame.filename):
            code = f": {frame.line}" if frame.line else ""
            return f"{what[:300]} (in {frame.name}, line {frame.lineno}{code})"
    return what[:1].upper() + what[1:300]
