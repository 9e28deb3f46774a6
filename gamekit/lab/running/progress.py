"""A progress bar that appears only once a run has taken a while, and is gone afterwards."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

QUIET_SECONDS = 2.0

Progress = Callable[[int, int | None], object]
"""Hears after each game how many are finished and how many are planned (None: as many as time allows)."""


@contextmanager
def reporting(progress: bool | Progress, planned: int | None) -> Iterator[Progress]:
    if callable(progress):
        yield progress
        return
    # A line of text leaves no dead widget in a saved notebook. There, stderr would be painted as an error.
    in_notebook = "ipykernel" in sys.modules
    with tqdm(
        total=planned,
        unit=" games",
        file=sys.stdout if in_notebook else sys.stderr,
        ncols=90 if in_notebook else None,
        delay=QUIET_SECONDS,
        mininterval=0.5,
        smoothing=0,
        leave=False,
        disable=not progress,
    ) as bar:
        yield lambda _finished, _planned: bar.update()
