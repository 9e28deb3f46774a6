"""Playing many games: in this process, on any joblib backend, or in slices of time."""

import math
import sys
import time
import warnings
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator, Mapping
from concurrent.futures import BrokenExecutor
from contextlib import closing, suppress
from pickle import PicklingError
from typing import Any, Generic, TypeVar

import joblib

from gamekit.core.errors import InputError
from gamekit.lab.running.arms import Arm
from gamekit.lab.running.options import Effort
from gamekit.lab.running.playing import Failed, Finished
from gamekit.lab.running.records import GameRecord
from gamekit.lab.running.results import FAILED, INTERRUPTED, OUT_OF_TIME, BotError, Results

Key = TypeVar("Key", bound=Hashable)


class Experiment(Generic[Key]):
    """Plays game 0 of every arm, then game 1, and so on. So a run that stops early is still paired."""

    def __init__(self, arms: Mapping[Key, Arm], effort: Effort) -> None:
        self.referees = [arm.referee(effort.seed) for arm in arms.values()]
        self.planned = effort.games and effort.games * len(arms)
        """The games of all arms together. None: as many as time allows."""
        self.finished = 0
        """How many of those are over."""
        self.stopped: str | None = None
        self._effort, self._keys = effort, list(arms)
        self._records: list[list[GameRecord]] = [[] for _ in arms]
        # After so many games, no arm is in the middle of a deal.
        self._whole_deal = math.lcm(*(referee.schedule.games_per_deal for referee in self.referees))

    @property
    def games(self) -> int:
        """How many games every arm has finished."""
        return self.finished // len(self.referees)

    def play(self, until: int, tick: Callable[[], object]) -> None:
        """Play on until every arm has `until` games, or `stopped` says why not. Calls `tick` after each."""
        tasks = (
            joblib.delayed(referee.play)(number, self._deadline(number))
            for number in range(self.games, until)
            for referee in self.referees
        )
        try:
            with closing(_outcomes(tasks, self._effort.n_jobs)) as outcomes:
                for outcome in outcomes:
                    if outcome is None:
                        self.stopped = OUT_OF_TIME
                        return
                    self._add(outcome)
                    tick()
        except (KeyboardInterrupt, BrokenExecutor) as error:
            if not self.games:
                raise
            self.stopped = INTERRUPTED
            kept = self.games * len(self.referees)
            cause = "Interrupted" if isinstance(error, KeyboardInterrupt) else "A worker process died"
            with suppress(OSError):  # The terminal may be gone.
                print(f"{cause}: keeping the {kept:,} finished games.", file=sys.stderr)

    def in_slices(self, seconds: float) -> Iterator[None]:
        """Play the same games in this process, and yield every so many seconds. So a page needs no thread."""
        self.stopped = INTERRUPTED  # Until the last game is over.
        pause = time.time() + seconds
        for number in range(self._effort.most):
            for referee in self.referees:
                for outcome in referee.decisions(number):
                    if outcome is not None:
                        self._add(outcome)
                    elif time.time() > (self._deadline(number) or math.inf):
                        self.stopped = OUT_OF_TIME
                        return
                    elif time.time() >= pause:
                        yield
                        pause = time.time() + seconds
        self.stopped = None

    def results(self) -> dict[Key, Results]:
        """The same games of each arm; whole deals, if time ran out."""
        kept = self.games - (self.games % self._whole_deal if self.stopped == OUT_OF_TIME else 0)
        arms = zip(self._keys, self.referees, self._records, strict=True)
        return {key: Results(referee.schedule, games[:kept], self.stopped) for key, referee, games in arms}

    def _deadline(self, number: int) -> float | None:
        """The first deal is always played out."""
        return None if number < self._whole_deal else self._effort.deadline

    def _add(self, outcome: Finished | Failed) -> None:
        """Keep the next game. Raises BotError for one in which a bot failed."""
        number, arm = divmod(self.finished, len(self.referees))
        schedule, records = self.referees[arm].schedule, self._records[arm]
        if isinstance(outcome, Failed):
            raise BotError(Results(schedule, records, FAILED), outcome)
        records.append(GameRecord(schedule, number, *outcome))
        self.finished += 1


def _outcomes(tasks: Iterable[Any], n_jobs: int | None) -> Generator[Finished | Failed | None]:
    """In the order of the tasks, whichever worker finishes first."""
    outcomes = joblib.Parallel(n_jobs, return_as="generator")(tasks)
    try:
        for outcome in outcomes:  # noqa: UP028 (`yield from` would close it outside the filter below)
            yield outcome
    except PicklingError as error:
        raise InputError(
            "a bot cannot be sent to the workers, as it holds an open file, a lock or the like. "
            "Remove that, or play with n_jobs=1."
        ) from error
    finally:
        with warnings.catch_warnings():
            # Leaving early is intended, so joblib need not warn of unused tasks.
            warnings.filterwarnings("ignore", category=UserWarning, module="joblib")
            outcomes.close()
