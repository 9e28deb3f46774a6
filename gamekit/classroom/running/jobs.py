"""Supervising several workers at once."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import TypeVar

from gamekit.classroom.running.limits import Limits
from gamekit.core.checks import whole_number

T = TypeVar("T")


def job_count(jobs: int | None) -> int:
    """How many things to do at once. None and -1 mean one for each core, up to 8."""
    if jobs is None or jobs == -1:
        return min(8, os.cpu_count() or 1)
    return whole_number("jobs", jobs, 1, 256)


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
