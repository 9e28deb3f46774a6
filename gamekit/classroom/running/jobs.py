"""Supervising several workers at once."""

import os
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from typing import TypeVar

from gamekit.classroom.running.limits import Limits
from gamekit.core.checks import whole_number

T = TypeVar("T")
FILES_PER_JOB = 16
ENOUGH_FILES = 4096


def job_count(jobs: int | None) -> int:
    """How many things to do at once. None and -1 mean one for each core, up to 8."""
    if jobs is None or jobs == -1:
        jobs = min(8, os.cpu_count() or 1)
    return min(whole_number("jobs", jobs, 1, 256), max(1, open_files() // FILES_PER_JOB - 2))


def open_files() -> int:
    """Ask for the right to have many files open, of which macOS starts with 256. Returns how many."""
    if sys.platform == "win32":
        return ENOUGH_FILES
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    now, most = (ENOUGH_FILES if each == resource.RLIM_INFINITY else each for each in limits)
    if now < min(most, ENOUGH_FILES):
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, ENOUGH_FILES), limits[1]))
            now = min(most, ENOUGH_FILES)
    return now


def in_parallel(
    work: Callable[[T], object], things: Iterable[T], jobs: int, limits: Limits, tick: Callable[[], object]
) -> None:
    """Call `work(thing)` for each thing, and `tick()` after it. An error or Ctrl+C cancels the rest.

    Threads suffice, since the work is done in other processes.
    """
    with ThreadPoolExecutor(jobs) as pool:
        try:
            for future in as_completed([pool.submit(work, thing) for thing in things]):
                future.result()
                tick()
        except BaseException:
            limits.cancelled.set()
            pool.shutdown(cancel_futures=True)
            raise


def why_stopped(error: BaseException) -> str:
    """What ended a run early, for its result's `stopped`."""
    return "interrupted" if isinstance(error, KeyboardInterrupt) else f"stopped by an error: {error}"
