"""The trials of many games as arrays, and what building each card did to the score."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamekit.lab.intervals import CONFIDENCE, Estimate, Numbers, around
from gamekit.lab.running.records import GameRecord
from gamekit.lab.running.trials import BUILD, trials_of

FEWEST_TOSSES = 10
"""A card needs so many games on each side of the coin to have an interval."""

TRIAL = np.dtype(
    [(name, np.int32) for name in ("game", "seat", "card", "turn")]
    + [("built", np.bool_)]
    + [(name, np.float64) for name in ("chance", "outlook", "rivals_outlook", "score", "rivals_score")]
)
Trials = NDArray[Any]
"""Rows of TRIAL, in the order of play. `card` is an index into the deck's names."""


class Evidence:
    """All that an audit has seen so far. Each Counter counts, for every card, seats in games."""

    def __init__(self, cards: Sequence[str], types: Mapping[str, str] | None = None) -> None:
        self.cards = list(cards)
        self.types = types or {}
        """The type of each card, in a game that has several."""
        self.games = 0
        self.trials: Trials = np.zeros(0, TRIAL)
        self.on_trial: Counter[str] = Counter()
        self.offered: Counter[str] = Counter()
        """Of those that had it on trial, the seats that could take it."""
        self.tried: Counter[str] = Counter()
        """Of those, the seats that could also pay for it."""
        self.seats = 0
        self.free_builds: Counter[str] = Counter()
        """The copies built by seats that did not have it on trial."""

    def add(self, records: Iterable[GameRecord]) -> None:
        """Take in more games of a TrialReferee."""
        index, rows = {card: place for place, card in enumerate(self.cards)}, []
        for record in records:
            notes, scores = trials_of(record), record.scores
            self.games += 1
            for on_trial, offered, labels in zip(notes.on_trial, notes.offered, record.labels, strict=True):
                self.seats += 1
                self.on_trial.update(on_trial.keys())
                self.offered.update(offered)
                for label, count in labels.items():
                    verb, _, card = label.partition(" ")
                    if verb == BUILD and card not in on_trial:
                        self.free_builds[card] += count
            self.tried.update(card for _, card in {(trial.seat, trial.card) for trial in notes.trials})
            for seat, card, built, turn, *outlooks in notes.trials:
                outcome = scores[seat], fmean(scores[:seat] + scores[seat + 1 :])
                chance = notes.on_trial[seat][card]
                rows.append((record.number, seat, index[card], turn, built, chance, *outlooks, *outcome))
        self.trials = np.concatenate([self.trials, np.array(rows, TRIAL)])


class Effects(NamedTuple):
    """For each card, the mean outcome after building it less that after discarding it."""

    value: Numbers
    error: Numbers
    """The standard error. NaN where there are too few trials."""
    freedom: Numbers

    def interval(self, card: int, confidence: float = CONFIDENCE) -> Estimate:
        """The effect of the card with this index, with its bounds."""
        return around(float(self.value[card]), float(self.error[card]), self.freedom[card], confidence)


def effects(trials: Trials, outcome: Numbers, cards: int) -> Effects:
    """The effect of each of so many cards on an outcome, which has a number for every trial.

    An audit tries a card more often while its results look doubtful, so a plain mean would be biased.
    Weighted by 1/sqrt(chance), a game adds about the same variance whatever went before, and the estimate is
    normal again.
    """
    weight, side = trials["chance"] ** -0.5, 2 * trials["card"].astype(np.int64) + trials["built"]
    weights = np.bincount(side, weight, 2 * cards)
    with np.errstate(invalid="ignore", divide="ignore"):
        means = np.bincount(side, weight * outcome, 2 * cards) / weights
    pull = np.where(trials["built"], 1, -1) * weight * (outcome - means[side]) / weights[side]
    # The trials of one game share their luck, so their pulls on the estimate are summed first.
    games = trials["game"].astype(np.int64)
    groups, group = np.unique(games * cards + trials["card"], return_inverse=True)
    variance = np.bincount(groups % cards, np.bincount(group, pull) ** 2, cards)
    by_side = np.bincount(np.unique(games * 2 * cards + side) % (2 * cards), minlength=2 * cards)
    fewest = by_side.reshape(-1, 2).min(axis=1)
    freedom = np.where(fewest >= FEWEST_TOSSES, fewest - 1, np.nan)
    return Effects(means[1::2] - means[0::2], np.sqrt(variance * fewest / freedom), freedom)


def without_luck(trials: Trials, outcome: Numbers, cards: int) -> Numbers:
    """An outcome, less what the position before the toss and the seat's later tosses account for.

    Neither can depend on this toss on average, so the effects stay what they are, with less noise.
    """
    if len(trials) < 10 * FEWEST_TOSSES:
        return outcome
    before = [np.ones(len(trials)), trials["turn"], trials["outlook"], trials["rivals_outlook"]]
    unexpected = _residuals(outcome, before)
    luck = np.zeros(len(trials))
    for parity in (0, 1):  # By the worths in the other games, or a trial would help to explain itself.
        here = trials["game"] % 2 == parity
        rough = effects(trials[~here], unexpected[~here], cards)
        worths = np.where(np.isnan(rough.error), 0, rough.value)
        luck[here] = (trials["built"][here] - 0.5) * worths[trials["card"][here]]
    return _residuals(outcome, [*before, _later_sums(trials, luck)])


def _residuals(outcome: Numbers, columns: list[Any]) -> Numbers:
    known = np.column_stack(columns)
    return np.asarray(outcome - known @ np.linalg.lstsq(known, outcome)[0], dtype=float)


def _later_sums(trials: Trials, values: Numbers) -> Numbers:
    """For each trial, the sum over the same seat's later trials in its game."""
    order = np.lexsort((trials["seat"], trials["game"]))
    seats = (trials["game"].astype(np.int64) * 1024 + trials["seat"])[order]
    running, sums = np.cumsum(values[order]), np.zeros(len(trials))
    sums[order] = running[np.searchsorted(seats, seats, side="right") - 1] - running
    return sums
