"""From the trials to a verdict on each card."""

import math
from typing import NamedTuple

import numpy as np

from gamekit.lab.intervals import CONFIDENCE, Estimate, Numbers, among, around, share_interval
from gamekit.lab.studies.balance.evidence import Effects, Evidence, Trials, effects, without_luck

TOO_STRONG, TOO_WEAK, FAIR, UNCLEAR = "too strong", "too weak", "fair", "unclear"
ON_RIVALS, NEVER_BUILT = "changes the rivals' scores", "can hardly ever be built"
OUT_OF_REACH = 0.05
"""A card is dead if fewer than this share of the players who are offered it can ever pay for it."""


class Band(NamedTuple):
    """The worths, in points, between which a card is fair."""

    low: float
    high: float

    @property
    def middle(self) -> float:
        """The worth of the deck's median card."""
        return (self.low + self.high) / 2


class Finding(NamedTuple):
    """What an audit has found out about one card."""

    verdict: str
    worth: Estimate
    strict: Estimate
    """The wider interval that allows for the number of cards. It must miss the band to accuse a card."""
    error: float
    trials: int
    early: float
    """Its worth in the earlier half of its trials, by the turn."""
    late: float
    reach: Estimate
    """Of the players who were offered it, the share who could pay for it."""
    note: str


class Findings(NamedTuple):
    """The fair band, and a finding for each card by name."""

    band: Band
    cards: dict[str, Finding]


def judge(evidence: Evidence, tolerance: float, by_margin: bool = False) -> Findings:
    """Judge each card against a band of `tolerance` points around the median card.

    The outcome is the builder's score or, `by_margin`, its lead over the rivals.
    """
    trials, count = evidence.trials, len(evidence.cards)
    own, rivals = (without_luck(trials, trials[score], count) for score in ("score", "rivals_score"))
    outcome = own - rivals if by_margin else own
    worths, band = _against_median(effects(trials, outcome, count), tolerance)
    margins, margin_band = _against_median(effects(trials, own - rivals, count), tolerance)
    on_rivals, is_early = effects(trials, rivals, count), _in_earlier_half(trials, count)
    early, late = (effects(trials[half], outcome[half], count) for half in (is_early, ~is_early))
    tosses, strictly = np.bincount(trials["card"], minlength=count), among(count)
    found = {}
    for index, card in enumerate(evidence.cards):
        verdict, note = _verdict(worths, index, band), ""
        worse, better = sorted((early.interval(index), late.interval(index)))
        gap = around(
            better.value - worse.value,
            math.hypot(early.error[index], late.error[index]),
            min(early.freedom[index], late.freedom[index]),
            strictly,
        )
        if gap.excludes(0):
            note = f"better {'early' if early.value[index] > late.value[index] else 'late'}"
            # A player can pass a card over at its bad time, so the mean alone would mislead.
            if (verdict == TOO_WEAK and better.low > band.low) or (
                verdict == FAIR and (better.value + max(0, worse.value)) / 2 > band.high
            ):
                verdict = UNCLEAR
        if on_rivals.interval(index, strictly).excludes(0):
            by_the_margin = _side(margins.interval(index).value, margin_band)
            if by_the_margin != _side(worths.interval(index).value, band):
                verdict, note = UNCLEAR, ON_RIVALS
        offered, tried = evidence.offered[card], evidence.tried[card]
        reach = share_interval(np.arange(offered) < tried)
        if reach.high < OUT_OF_REACH and verdict != TOO_STRONG:
            verdict, note = TOO_WEAK, NEVER_BUILT
        elif math.isnan(worths.error[index]):
            note = "too few trials"
        found[card] = Finding(
            verdict,
            worths.interval(index),
            worths.interval(index, _strict_confidence(count)),
            float(worths.error[index]),
            int(tosses[index]),
            float(early.value[index]),
            float(late.value[index]),
            reach,
            note,
        )
    return Findings(band, found)


def _verdict(worths: Effects, card: int, band: Band) -> str:
    usual, strict = worths.interval(card), worths.interval(card, _strict_confidence(len(worths.value)))
    if strict.low > band.high:
        return TOO_STRONG
    if strict.high < band.low:
        return TOO_WEAK
    return FAIR if band.low <= usual.low and usual.high <= band.high else UNCLEAR


def _side(worth: float, band: Band) -> int:
    return (worth > band.high) - (worth < band.low)


def _strict_confidence(cards: int) -> float:
    """A fair card can lie close to only one edge of the band, so only one tail of each interval counts."""
    return max(CONFIDENCE, 2 * among(cards) - 1)


def _against_median(found: Effects, tolerance: float) -> tuple[Effects, Band]:
    """The band around the median card, and the effects with that median's own error added to theirs."""
    known = ~np.isnan(found.error)
    if not known.any():
        return found, Band(math.nan, math.nan)
    redrawn = np.random.default_rng(0).normal(found.value[known], found.error[known], (200, known.sum()))
    middle, error = float(np.median(found.value[known])), np.median(redrawn, axis=1).std()
    return found._replace(error=np.hypot(found.error, error)), Band(middle - tolerance, middle + tolerance)


def _in_earlier_half(trials: Trials, cards: int) -> np.ndarray[tuple[int, ...], np.dtype[np.bool_]]:
    order, sizes = np.lexsort((trials["turn"], trials["card"])), np.bincount(trials["card"], minlength=cards)
    rank: Numbers = np.zeros(len(trials))
    rank[order] = np.arange(len(trials))
    return np.asarray(rank < (np.cumsum(sizes) - sizes / 2)[trials["card"]])
