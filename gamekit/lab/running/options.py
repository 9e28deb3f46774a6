"""The options that every simulation and study takes: how many games, which seed, how many workers."""

import math
import threading
import time
from dataclasses import dataclass
from numbers import Real
from typing import Self, TypedDict

from gamekit.core.chance import stream
from gamekit.core.checks import whole_number
from gamekit.core.errors import InputError, quoted
from gamekit.core.words import listed
from gamekit.lab.running.progress import Progress

DEFAULT_GAMES = 200
MAX_GAMES = 1_000_000
MAX_JOBS = 1024


class Options(TypedDict, total=False):
    """What every study takes, as `simulate` does. `games` counts per arm, `seconds` for the whole study."""

    games: int | None
    seed: int | None
    n_jobs: int | None
    seconds: float | None
    progress: bool | Progress


@dataclass(frozen=True)
class Effort:
    """Options, checked and settled."""

    games: int | None
    """None: as many as time allows."""
    seed: int
    n_jobs: int | None
    deadline: float | None
    """A `time.time()`."""
    progress: bool | Progress

    @classmethod
    def of(cls, options: Options, usual_games: int = DEFAULT_GAMES) -> Self:
        """Check the options and start the clock. With neither games nor seconds, `usual_games` are played."""
        unknown = sorted(options.keys() - Options.__optional_keys__)
        if unknown:
            raise TypeError(f"there is no option {unknown[0]!r}, only {listed(Options.__annotations__)}.")
        games, seed, seconds = options.get("games"), options.get("seed"), options.get("seconds")
        deadline = None if seconds is None else time.time() + above_zero("seconds", seconds)
        if games is None and seconds is None:
            games = usual_games
        return cls(
            None if games is None else whole_number("games", games, 1, MAX_GAMES),
            stream(None).getrandbits(31) if seed is None else whole_number("seed", seed, -(2**128), 2**128),
            _checked_jobs(options.get("n_jobs")),
            deadline,
            options.get("progress", True),
        )

    @property
    def most(self) -> int:
        """The number of games at which to stop, if time has not run out before."""
        return self.games or MAX_GAMES


def above_zero(name: str, value: object) -> float:
    """The value as a float. Raises InputError unless it is a finite number above 0."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < math.inf:
        raise InputError(f"{name} must be a number above 0, not {quoted(value)}.")
    return float(value)


def _checked_jobs(n_jobs: int | None) -> int | None:
    if n_jobs is None:
        return None
    if n_jobs == 0:
        raise InputError("n_jobs cannot be 0: give the number of workers, or -1 for one per core.")
    n_jobs = whole_number("n_jobs", n_jobs, -MAX_JOBS, MAX_JOBS)
    return n_jobs if n_jobs == 1 or _has_threads() else 1


def _has_threads() -> bool:
    """Workers are managed from a thread, and Python in a browser has none."""
    try:
        threading.Thread().start()
    except RuntimeError:
        return False
    return True
