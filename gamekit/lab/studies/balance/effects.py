"""From the trials to what building each card did to the score, with as little noise as they allow."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gamekit.lab.intervals import CONFIDENCE, Estimate, Numbers, around
from gamekit.lab.running.trials import HEADS
from gamekit.lab.studies.balance.evidence import Trials

FEWEST_TOSSES = 10
"""A card needs so many games on each side of the coin to have an interval."""
TRIALS_PER_STAGE, MOST_STAGES = 150, 32
RIDGE = 0.01
"""Keeps the fit solvable where a column is constant or repeats another."""
LEAST_DOUBT, DOUBT_PER_POINT = 0.1, 0.15
"""How far a card's own discards are taken to lie from its type's, in points, before the trials have a say.
It grows with the card's lead over its type, since a strong copy that is gone will be missed."""


class Effects(NamedTuple):
    """For each card, the mean outcome after building it less that after discarding it."""

    value: Numbers
    error: Numbers
    """The standard error. NaN where there are too few trials."""
    freedom: Numbers
    shared: Numbers | float = 0.0
    """The part of the squared error that all cards of a type have in common."""

    def interval(self, card: int, confidence: float = CONFIDENCE) -> Estimate:
        """The effect of the card with this index, with its bounds."""
        return around(float(self.value[card]), float(self.error[card]), self.freedom[card], confidence)


class CoinSide(NamedTuple):
    """For each card, the outcomes on one side of the coin."""

    mean: Numbers
    variance: Numbers
    """Of the mean. NaN where there are too few games."""
    games: Numbers
    size: Numbers
    """The number of trials, less what their unequal weights cost."""


def side(trials: Trials, outcome: Numbers, cards: int) -> CoinSide:
    """The weighted mean of an outcome for each of so many cards.

    An audit tries a card more often while its verdict is open, so a plain mean would be biased.
    Weighted by 1/sqrt(chance), a game adds about the same variance whatever went before, and the estimate is
    normal again.
    """
    card, weight = trials["card"], trials["chance"] ** -0.5
    weights = np.bincount(card, weight, cards)
    with np.errstate(invalid="ignore", divide="ignore"):
        mean = np.bincount(card, weight * outcome, cards) / weights
        size = weights**2 / np.bincount(card, weight**2, cards)
    pull = weight * (outcome - mean[card]) / weights[card]
    # The trials of one game share their luck, so their pulls on the mean are summed first.
    groups, group = np.unique(trials["game"].astype(np.int64) * cards + card, return_inverse=True)
    squares = np.bincount(groups % cards, np.bincount(group, pull) ** 2, cards)
    games = np.bincount(groups % cards, minlength=cards)
    enough = np.where(games >= FEWEST_TOSSES, games, np.nan)
    return CoinSide(mean, squares * enough / (enough - 1), enough, size)


def effects(trials: Trials, outcome: Numbers, cards: int) -> Effects:
    """The effect of each card on an outcome, which has a number for every trial, by its own trials alone."""
    built, discarded = _sides(trials, outcome, cards)
    error = np.sqrt(built.variance + discarded.variance)
    return Effects(built.mean - discarded.mean, error, np.minimum(built.games, discarded.games) - 1)


def effects_by_type(trials: Trials, outcome: Numbers, types: Sequence[str]) -> Effects:
    """As `effects`, but each card's discards are helped out by those of its type.

    A discard leaves the same farm whichever card it was, and the cards of a type come up at the same times.
    So their discards are nearly alike. How nearly is measured, as in a random-effects meta-analysis
    (DerSimonian and Laird), and what may differ stays in the error.
    """
    built, discarded = _sides(trials, outcome, len(types))
    value, error, freedom, _ = effects(trials, outcome, len(types))
    groups = [np.flatnonzero((np.array(types) == kind) & ~np.isnan(error)) for kind in sorted(set(types))]
    groups = [group for group in groups if len(group) > 1]
    noise, doubt, shared = np.zeros((3, len(types)))
    unexplained = all_weights = 0.0
    for group in groups:
        noise[group] = np.mean(discarded.variance[group] * discarded.size[group]) / discarded.size[group]
        lead = np.maximum(0, built.mean[group] - np.median(built.mean[group]))
        doubt[group] = LEAST_DOUBT**2 + (DOUBT_PER_POINT * lead) ** 2
        weights = 1 / (noise[group] + doubt[group])
        apart = discarded.mean[group] - np.average(discarded.mean[group], weights=weights)
        unexplained += float(weights @ apart**2) - (len(group) - 1)
        all_weights += float(weights.sum() - weights @ weights / weights.sum())
    for group in groups:
        doubt[group] += max(0, unexplained / all_weights)
        weights = 1 / (noise[group] + doubt[group])
        own_share = doubt[group] * weights
        of_the_type = np.average(discarded.mean[group], weights=weights)
        value[group] = built.mean[group] - own_share * discarded.mean[group] - (1 - own_share) * of_the_type
        shared[group] = (1 - own_share) ** 2 / weights.sum()
        error[group] = np.sqrt(built.variance[group] + own_share * noise[group] + shared[group])
        freedom[group] = built.games[group] - 1
    return Effects(value, error, freedom, shared)


def _sides(trials: Trials, outcome: Numbers, cards: int) -> tuple[CoinSide, CoinSide]:
    built = trials["built"]
    return side(trials[built], outcome[built], cards), side(trials[~built], outcome[~built], cards)


def without_luck(trials: Trials, outcome: Numbers, cards: int) -> Numbers:
    """An outcome, less what the position before the toss and the seat's later lots and tosses account for.

    None of them can depend on this toss on average, so the effects stay what they are, with less noise.
    """
    if len(trials) < TRIALS_PER_STAGE:
        return outcome
    turn, heads = trials["turn"], trials["built"] - HEADS
    stages = min(MOST_STAGES, len(trials) // TRIALS_PER_STAGE)
    starts = np.unique(turn)
    if len(starts) > stages:
        starts = np.unique(np.quantile(turn, np.arange(stages) / stages))
    known = [turn >= start for start in starts[1:]]
    for name in ("points", "outlook", "rivals_outlook", "waiting", "later_lots"):
        known += [trials[name], trials[name] * turn]
    known.append(_later_sums(trials, heads))
    unexpected, luck = _residuals(trials, outcome, known), np.zeros(len(trials))
    for parity in (0, 1):  # By the worths in the other games, or a trial would help to explain itself.
        here = trials["game"] % 2 == parity
        rough = effects(trials[~here], unexpected[~here], cards)
        worths = np.where(np.isnan(rough.error), 0, rough.value)
        luck[here] = heads[here] * worths[trials["card"][here]]
    return _residuals(trials, outcome, [*known, _later_sums(trials, luck)])


def _residuals(trials: Trials, outcome: Numbers, columns: list[NDArray[Any]]) -> Numbers:
    """The slopes are fitted among trials of the same card and side, so that they take no effect away."""
    known = np.array(columns, dtype=float)
    group = 2 * trials["card"] + trials["built"]
    sizes = np.maximum(1, np.bincount(group))
    centred = np.array([column - (np.bincount(group, column) / sizes)[group] for column in known])
    # The normal equations, by einsum: the threads of `@` and `lstsq` would fight the workers for the cores.
    products = np.einsum("it,jt->ij", centred, centred) + RIDGE * np.eye(len(known))
    slopes = np.linalg.solve(products, np.einsum("it,t->i", centred, outcome))
    return np.asarray(outcome - np.einsum("i,it->t", slopes, known), dtype=float)


def _later_sums(trials: Trials, values: Numbers) -> Numbers:
    """For each trial, the sum over the same seat's later trials in its game."""
    seats = trials["game"].astype(np.int64) * 1024 + trials["seat"]
    running = np.cumsum(values)
    return np.asarray(running[np.searchsorted(seats, seats, side="right") - 1] - running, dtype=float)
