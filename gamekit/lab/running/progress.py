"""A progress bar that appears only once a run has taken a while, and is gone afterwards."""

import itertools
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from tqdm import tqdm

QUIET_SECONDS = 2.0

Progress = Callable[[int, int | None], object]
"""Hears after each game how many are finished and how many are planned (None: as many as time allows)."""


class _Bar(tqdm):  # type: ignore[type-arg]
    """tqdm without its monitor thread and its lock between processes. A browser has neither."""

    monitor_interval = 0


_Bar.set_lock(threading.RLock())


@contextmanager
def reporting(
    progress: bool | Progress, planned: int | None, things: str = "games"
) -> Iterator[Callable[[], object]]:
    """Gives a function to call after each game. It moves a bar, or tells the caller's own `progress`."""
    if callable(progress):
        finished = itertools.count(1)
        yield lambda: progress(next(finished), planned)
        return
    # A line of text leaves no dead widget in a saved notebook.
    with _Bar(
        total=planned,
        unit=f" {things}",
        file=_stream(),
        ncols=90 if _stream() is sys.stdout else None,
        delay=QUIET_SECONDS,
        mininterval=0.5,
        miniters=1,
        smoothing=0,
        leave=False,
        disable=not progress,
    ) as bar:
        yield bar.update


def telling(progress: bool | Progress) -> Callable[[str], None]:
    """Gives a function that prints a line above the bar, once there is a bar."""
    quiet_until = time.monotonic() + QUIET_SECONDS

    def tell(news: str) -> None:
        if progress is True and time.monotonic() >= quiet_until:
            with suppress(OSError):  # The terminal may be gone.
                _Bar.write(news, file=_stream())

    return tell


def _stream() -> TextIO:
    """A notebook would paint stderr as an error."""
    return sys.stdout if "ipykernel" in sys.modules else sys.stderr
