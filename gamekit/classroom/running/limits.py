"""Limits of time and memory for a process, watched from outside it."""

import os
import signal
import sys
import time
from contextlib import suppress
from numbers import Real
from threading import Event
from typing import NamedTuple

import psutil

from gamekit.classroom.running.confinement import Confinement
from gamekit.core.checks import whole_number
from gamekit.core.errors import InputError, quoted

MEGABYTES = 2000
MOST_SECONDS = 3600
PATIENCE = 30
"""Seconds on the clock for each second of the limit, however busy the machine is."""


class Stopped(Exception):
    """A process gave no answer. The message says why, and follows a subject: "took more than 3 s"."""


class OutOfTime(Stopped):
    """It passed its limit of time."""


class Limits(NamedTuple):
    """What one piece of a student's code may use."""

    seconds: float
    megabytes: int
    cancelled: Event
    """Set when the whole run is given up, as after Ctrl+C."""
    confinement: Confinement | None = None
    """No process starts without one."""

    def check_cancelled(self) -> None:
        """Raise KeyboardInterrupt if the run was given up, to end the thread that asks."""
        if self.cancelled.is_set():
            raise KeyboardInterrupt


def checked_limits(seconds: object, megabytes: object) -> Limits:
    """Limits from a user's values. Raises InputError for one that is out of range."""
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not 0 < float(seconds) <= MOST_SECONDS:
        raise InputError(f"seconds must be above 0 and at most {MOST_SECONDS}, not {quoted(seconds)}.")
    return Limits(float(seconds), whole_number("megabytes", megabytes, 200, 1_000_000), Event())


class Meter:
    """Charges a process for computing and for sleeping, but not for waiting for a busy machine."""

    def __init__(self, pid: int, limits: Limits) -> None:
        self.limits = limits
        self._process = psutil.Process(pid)
        self._children: list[psutil.Process] = []
        self._next_census = time.monotonic() + 1
        self.start(limits.seconds)

    def start(self, seconds: float, *, used: float = 0) -> None:
        """Begin to time a piece of work that may take `seconds`, of which `used` are gone."""
        self._seconds, self.used = seconds, used
        self._began = self._clock = time.monotonic()
        self._computed = self._processor_time()

    def check(self) -> None:
        """Add the time since the last call to `used`. Raises Stopped beyond a limit."""
        self.limits.check_cancelled()
        with suppress(psutil.Error):  # Whoever waits for its answer notices that it is gone.
            clock, computed = time.monotonic(), self._processor_time()
            # Only Linux tells a process that waits for its turn from one that sleeps.
            queued = psutil.LINUX and self._process.status() != psutil.STATUS_SLEEPING
            busy = queued or computed > self._computed
            self.used += max(0, computed - self._computed) if busy else clock - self._clock
            self._clock, self._computed = clock, computed
            if self._megabytes() > self.limits.megabytes:
                raise Stopped(f"needed more than {self.limits.megabytes:,} MB of memory")
        if self.used > self._seconds or self._clock - self._began > PATIENCE * (self._seconds + 1):
            raise OutOfTime(f"took more than {self._seconds:g} s")

    def kill(self) -> None:
        """End the process, and those that it has started."""
        with suppress(psutil.Error):
            self._children += self._process.children(recursive=True)
        if sys.platform != "win32":
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        for process in (self._process, *self._children):
            with suppress(psutil.Error):
                process.kill()

    def _processor_time(self) -> float:
        try:
            return float(sum(self._process.cpu_times()[:2]))
        except psutil.Error:
            return 0.0

    def _megabytes(self) -> float:
        if self._clock > self._next_census:  # Finding them means reading every process of the machine.
            self._children, self._next_census = self._process.children(recursive=True), self._clock + 1
        total = self._process.memory_info().rss
        for child in self._children:
            with suppress(psutil.Error):
                total += child.memory_info().rss
        return float(total / 1e6)
