"""Numbers that describe one game, for comparing rules."""

import math
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from statistics import fmean
from typing import NamedTuple

import numpy as np

from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.lab.intervals import Numbers
from gamekit.lab.running.lineups import listed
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


class Measured(NamedTuple):
    """What one measure found in the games of one arm."""

    values: Numbers
    """One for each game."""
    is_share: bool


def chosen(measures: Measures | None, several_bots: bool) -> dict[str, Measure]:
    """Measures by name: the caller's own, some of the standard ones, or all that apply."""
    if measures is None:
        return {name: each for name, each in MEASURES.items() if several_bots or name != FIRST_BOT}
    names = listed("measures", [measures] if isinstance(measures, str) else measures)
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


def measured(results: Results, name: str, measure: Measure) -> Measured:
    """Apply a measure to every game. One that answers True or False is a share."""
    values: list[object] = [measure(record) for record in results]
    for value in values:
        if not isinstance(value, Real | np.bool_) or not math.isfinite(value):
            raise InputError(f"the measure {quoted(name)} must give a finite number, not {quoted(value)}.")
    is_share = measure in SHARES.values() or all(isinstance(value, bool | np.bool_) for value in values)
    return Measured(np.array(values, dtype=float), is_share)
