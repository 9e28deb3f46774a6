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
FIRST_CENSUS = 0.25
"""Seconds until descendants are first looked for. By then a launcher has started its Python."""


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
    """Charges a process for computing and for sleeping, but not for waiting for a busy machine.

    Its descendants count as part of it. On Windows, a venv's python.exe only starts the one that computes.
    """

    def __init__(self, pid: int, limits: Limits) -> None:
        self.limits = limits
        self._process = psutil.Process(pid)
        self._children: list[psutil.Process] = []
        self._next_census = time.monotonic() + FIRST_CENSUS
        self._times: dict[int, float] = {}
        """The processor time of each process at the last look."""
        self.start(limits.seconds)

    def start(self, seconds: float, *, used: float = 0) -> None:
        """Begin to time a piece of work that may take `seconds`, of which `used` are gone."""
        self._seconds, self.used = seconds, used
        self._began = self._clock = time.monotonic()
        self._newly_computed()

    def check(self) -> None:
        """Add the time since the last call to `used`. Raises Stopped beyond a limit."""
        self.limits.check_cancelled()
        with suppress(psutil.Error):  # Whoever waits for its answer notices that it is gone.
            clock = time.monotonic()
            if clock > self._next_census:  # Finding them means reading every process of the machine.
                self._children, self._next_census = self._process.children(recursive=True), clock + 1
            computed = self._newly_computed()
            self.used += computed if computed or self._is_queued() else clock - self._clock
            self._clock = clock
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

    def _newly_computed(self) -> float:
        """The processor time since the last call. A descendant counts from when it was found."""
        before, self._times = self._times, {}
        for process in (self._process, *self._children):
            with suppress(psutil.Error):
                self._times[process.pid] = sum(process.cpu_times()[:2])
        return sum(max(0, now - before.get(pid, now)) for pid, now in self._times.items())

    def _is_queued(self) -> bool:
        """Only Linux tells a process that waits for its turn from one that sleeps."""
        if not psutil.LINUX:
            return False
        for child in self._children:
            with suppress(psutil.Error):
                if child.status() == psutil.STATUS_RUNNING:
                    return True
        return self._process.status() != psutil.STATUS_SLEEPING

    def _megabytes(self) -> float:
        total = self._process.memory_info().rss
        for child in self._children:
            with suppress(psutil.Error):
                total += child.memory_info().rss
        return float(total / 1e6)
