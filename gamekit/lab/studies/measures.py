"""Numbers that describe one game, for comparing rules."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from numbers import Real
from statistics import fmean

import numpy as np

from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.lab.intervals import (
    CONFIDENCE,
    Estimate,
    is_beyond_chance,
    mean_interval,
    share_change_interval,
    share_interval,
)
from gamekit.lab.running.arms import distinct
from gamekit.lab.running.records import GameRecord
from gamekit.lab.running.results import Results
from gamekit.lab.studies.leads_and_choices import changes_of_lead, leaders_of

Measure = Callable[[GameRecord], float]
Measures = str | Iterable[str] | Mapping[str, Measure]

FIRST_BOT = "first bot wins"


def _winning_margin(record: GameRecord) -> float:
    *_, second, best = sorted(record.scores)
    return best - second


def _options(record: GameRecord) -> float:
    return fmean(count for turns in record.choices for counts in turns for count in counts)


SHARES: dict[str, Measure] = {
    "first seat wins": lambda record: record.wins[0],
    FIRST_BOT: lambda record: record.wins[record._schedule.seating(record.number).index(0)],
}
MEASURES: dict[str, Measure] = {
    "mean score": lambda record: fmean(record.scores),
    "winning margin": _winning_margin,
    "lead changes": lambda record: changes_of_lead(leaders_of(record)),
    "options per decision": _options,
    "decisions per game": lambda record: sum(len(counts) for turns in record.choices for counts in turns),
    **SHARES,
}


def chosen(measures: Measures | None, several_bots: bool) -> dict[str, Measure]:
    """Measures by name: the caller's own, some of the standard ones, or all that apply."""
    if measures is None:
        return {name: each for name, each in MEASURES.items() if several_bots or name != FIRST_BOT}
    names = distinct("measures", [measures] if isinstance(measures, str) else measures)
    if isinstance(measures, Mapping):
        for name, measure in measures.items():
            if not callable(measure):
                raise InputError(f"the measure {quoted(name)} must be a function of a game's record.")
        return {str(name): measure for name, measure in measures.items()}
    for name in names:
        if not isinstance(name, str) or name not in MEASURES:
            raise InputError(
                f"there is no measure {quoted(name)}.{did_you_mean(str(name), MEASURES)} "
                f"The standard ones are {', '.join(MEASURES)}; give your own as a dict of functions."
            )
    return {name: MEASURES[name] for name in names}


class Measured:
    """What one measure finds in each game of each arm. Here the arms are numbered from 0."""

    def __init__(self, name: str, measure: Measure, arms: Sequence[Results]) -> None:
        found: list[object] = [measure(record) for record in chain(*arms)]
        for value in found:
            if not isinstance(value, Real | np.bool_) or not math.isfinite(value):
                raise InputError(
                    f"the measure {quoted(name)} must give a finite number, not {quoted(value)}."
                )
        self.is_share = measure in SHARES.values() or all(isinstance(each, bool | np.bool_) for each in found)
        self._values = np.array(found, dtype=float).reshape(len(arms), -1)
        self._deals = [record.deal for record in arms[0]]
        self.means = self._values.mean(axis=1)

    def interval(self, arm: int) -> Estimate:
        """The mean of one arm."""
        return (share_interval if self.is_share else mean_interval)(self._values[arm], self._deals)

    def change(self, old: int, new: int, confidence: float = CONFIDENCE) -> Estimate:
        """The change from one arm to another, deal by deal."""
        interval = share_change_interval if self.is_share else mean_interval
        return interval(self._values[new] - self._values[old], self._deals, confidence)

    def differ(self, old: int, new: int, confidence: float) -> bool:
        """Whether that change is beyond chance."""
        if self.is_share:
            return self.change(old, new, confidence).excludes(0)
        return is_beyond_chance(self._values[new] - self._values[old], self._deals, confidence)

    def amount(self, arm: int) -> str:
        """The mean of one arm, for a sentence."""
        return f"{self.means[arm]:.0%}" if self.is_share else f"{self.means[arm]:.2f}"
