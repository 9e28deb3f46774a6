"""A study that is played in slices of time, so that a page stays live without a thread."""

import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from gamekit.lab.report import Report
from gamekit.lab.running.lineups import Lineup
from gamekit.lab.running.options import Effort
from gamekit.lab.running.results import INTERRUPTED, OUT_OF_TIME, Results, Tally
from gamekit.lab.running.simulation import DEFAULT_GAMES, referees_for


class Study(NamedTuple):
    """The games to play, and what makes a report of them."""

    arms: Mapping[Any, Lineup]
    report: Callable[[dict[Any, Results]], Report]


class Stepwise:
    """Plays a study in this process, as far as `advance` is called. The games are those of a plain run."""

    def __init__(
        self, study: Study, *, games: int | None = None, seed: int | None = None, seconds: float | None = None
    ) -> None:
        self._study = study
        self._effort = Effort.checked(DEFAULT_GAMES, games=games, seed=seed, seconds=seconds)
        self._referees = referees_for(study.arms.values(), self._effort.seed)
        self._tally = Tally([referee.schedule for referee in self._referees])
        self._tally.stopped = INTERRUPTED  # Until the last game is over.
        self._steps = self._decisions()
        self.planned = self._effort.games and self._effort.games * len(study.arms)
        """The games of all arms together. None: as many as time allows."""

    @property
    def finished(self) -> int:
        """The games finished so far, in all arms together."""
        return self._tally.finished

    def advance(self, seconds: float) -> bool:
        """Play for so long, and at least one decision. False once nothing is left. May raise BotError."""
        pause = time.time() + seconds
        return any(time.time() >= pause for _ in self._steps)

    def report(self) -> Report | None:
        """The report on the games so far, or None while some arm has no game."""
        if not self._tally.games:
            return None
        return self._study.report(dict(zip(self._study.arms, self._tally.results(), strict=True)))

    def _decisions(self) -> Iterator[None]:
        tally, deadline = self._tally, self._effort.deadline
        for number in range(self._effort.most):
            for referee in self._referees:
                for outcome in referee.decisions(number):
                    if outcome is not None:
                        tally.add(outcome)
                    elif deadline is not None and number >= tally.whole_deal and time.time() > deadline:
                        tally.stopped = OUT_OF_TIME
                        return
                    else:
                        yield None
        tally.stopped = None
