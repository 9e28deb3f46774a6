"""From the trials to a verdict on each card."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamekit.lab.intervals import CONFIDENCE, UNKNOWN, Estimate, Numbers, among, around, share_interval
from gamekit.lab.studies.balance.effects import Effects, effects, effects_by_type, without_luck
from gamekit.lab.studies.balance.evidence import Evidence, Trials

TOO_STRONG, TOO_WEAK, FAIR, UNCLEAR = VERDICTS = "too strong", "too weak", "fair", "unclear"
FAULTY = TOO_STRONG, TOO_WEAK
ON_RIVALS, NEVER_BUILT = "changes the rivals' scores", "can hardly ever be built"
OUT_OF_REACH = 0.05
"""A card is dead if fewer than this share of the players who are offered it can ever pay for it."""
FEWEST_PEERS = 3
"""A type with fewer measured designs has no median to go by: of two that differ, either may be the fault."""
ALONE, WIDER_ALONE = "too few of its type", 5
"""Its cards get a band so many times as wide round the whole deck, since types differ by several points."""
OR_ITS_PEER = "or the other design of its type is the fault"
REDRAWS = 1000
ONE_TAIL = 1.645 / 1.96
"""A faulty card lies beyond one edge only. So this much of the distance's 95% interval calls it fair at
most 5% of the time."""


class Band(NamedTuple):
    """The worths, in points, between which a card is fair."""

    low: float
    high: float

    @property
    def middle(self) -> float:
        """The worth of the median card."""
        return (self.low + self.high) / 2


class Finding(NamedTuple):
    """What an audit has found out about one card."""

    verdict: str
    band: Band
    peers: str
    """The type whose median card it is compared with. Empty for the whole deck, or ALONE."""
    worth: Estimate
    strict: Estimate
    """The wider interval that allows for the number of cards. It must miss the band to accuse a card."""
    error: float
    trials: int = 0
    early: float = math.nan
    """Its worth in the earlier half of its trials, by the turn."""
    late: float = math.nan
    reach: Estimate = UNKNOWN
    """Of the players who were offered it, the share who could pay for it."""
    note: str = ""


class Findings(NamedTuple):
    """The band around the median of the whole deck, and a finding for each card by name."""

    band: Band
    cards: dict[str, Finding]

    @property
    def bands(self) -> dict[str, Band]:
        """The fair band of each group of peers."""
        return {finding.peers: finding.band for finding in self.cards.values()}


def judge(
    evidence: Evidence, tolerance: float, by_margin: bool = False, only: Sequence[str] = (), look: int = 0
) -> Findings:
    """Judge each card, or `only` some, against a band of `tolerance` points around its type's median.

    The outcome is the builder's score or, `by_margin`, its lead over the rivals. A `look` at an audit that
    is under way, counted from 1, may err only 1/(look * (look + 1)) as often. Those shares add up to 1.
    """
    trials, count, looks = evidence.trials, len(evidence.cards), look * (look + 1) or 1
    judged = len(only) or count
    own, rivals = (without_luck(trials, trials[score], count) for score in ("score", "rivals_score"))
    outcome = own - rivals if by_margin else own
    raw = _worths(evidence, outcome)
    peers = _peers(evidence, raw, tolerance)
    worths, whole_deck = against_medians(raw, peers, tolerance, judged, looks)
    margins, _ = against_medians(_worths(evidence, own - rivals), peers, tolerance, judged, looks)
    on_rivals, is_early = effects(trials, rivals, count), _in_earlier_half(trials, count)
    early, late = (effects(trials[half], outcome[half], count) for half in (is_early, ~is_early))
    tosses, strictly = np.bincount(trials["card"], minlength=count), among(judged * looks)
    designs = Counter(evidence.types.get(card) for card in evidence.cards if evidence.types)
    found = {}
    for index, card in enumerate(evidence.cards):
        if only and card not in only:
            continue
        placed, margin = worths[index], margins[index]
        band, verdict, note = placed.band, placed.verdict, ""
        if peers[index] == ALONE and verdict in (FAIR, UNCLEAR):
            verdict, note = UNCLEAR, ALONE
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
            differs = _side(margin.worth.value, margin.band) != _side(placed.worth.value, band)
            if differs and (verdict != UNCLEAR or margin.verdict != UNCLEAR):
                verdict, note = UNCLEAR, ON_RIVALS
        if verdict in FAULTY and designs[evidence.types.get(card)] == 2:
            note = OR_ITS_PEER
        offered, tried = evidence.offered[card], evidence.tried[card]
        reach = share_interval(np.arange(offered) < tried, confidence=among(looks))
        if reach.high < OUT_OF_REACH and verdict != TOO_STRONG:
            verdict, note = TOO_WEAK, NEVER_BUILT
        elif math.isnan(placed.error):
            note = "too few trials"
        placed = placed._replace(early=float(early.value[index]), late=float(late.value[index]))
        found[card] = placed._replace(verdict=verdict, trials=int(tosses[index]), reach=reach, note=note)
    return Findings(whole_deck, found)


def _worths(evidence: Evidence, outcome: Numbers) -> Effects:
    if evidence.shares_discards:
        return effects_by_type(evidence.trials, outcome, [evidence.types[card] for card in evidence.cards])
    return effects(evidence.trials, outcome, len(evidence.cards))


def _side(worth: float, band: Band) -> int:
    return int(worth > band.high) - int(worth < band.low)


def _strict_confidence(cards: int) -> float:
    """A fair card can lie close to only one edge of the band, so only one tail of each interval counts."""
    return max(CONFIDENCE, 2 * among(cards) - 1)


def _peers(evidence: Evidence, found: Effects, tolerance: float) -> list[str]:
    """Each type stands apart, since an action is worth more or less at the time when it comes up."""
    types = [evidence.types.get(card, "") for card in evidence.cards]
    measured = Counter(kind for kind, error in zip(types, found.error, strict=True) if not math.isnan(error))
    groups = {kind: kind if count < measured.total() else "" for kind, count in measured.items()}
    peers = {kind: groups[kind] for kind in measured if measured[kind] >= FEWEST_PEERS}
    if peers:
        known = ~np.isnan(found.error)
        off_median = found.value - np.median(found.value[known])
        by_type = {kind: off_median[known & (np.array(types) == kind)] for kind in measured}
        # Where no type is seen to differ, a pair with one ordinary card is judged by the whole deck.
        if all(abs(np.median(by_type[kind])) <= tolerance for kind in peers):
            for kind, offsets in by_type.items():
                if len(offsets) == 2 and abs(offsets).min() <= tolerance:
                    peers[kind] = ""
    return [peers.get(kind, ALONE) for kind in types]


def against_medians(
    found: Effects, peers: list[str], tolerance: float, judged: int, looks: int = 1
) -> tuple[list[Finding], Band]:
    """A first finding on each card, by its worth beside its peers' band. Also the whole deck's band.

    A verdict rests on the distance from the median. That has the median's error too, but not the part
    that the card and the median share.
    """
    bands, of_distance, groups = {}, found.error.copy(), np.array(peers)
    own = np.sqrt(found.error**2 - found.shared)
    redrawn = found.value + own * np.random.default_rng(0).standard_normal((REDRAWS, len(peers)))
    for group in {"", *peers}:
        known = ~np.isnan(found.error) & ((groups == group) | (group in ("", ALONE)))
        bands[group] = Band(math.nan, math.nan)
        if known.any():
            middle = float(np.median(found.value[known]))
            reach = tolerance * WIDER_ALONE if group == ALONE else tolerance
            bands[group] = Band(middle - reach, middle + reach)
            distances = redrawn - np.median(redrawn[:, known], axis=1, keepdims=True)
            of_distance[groups == group] = distances.std(axis=0)[groups == group]
    usual = found._replace(error=np.maximum(found.error, ONE_TAIL * of_distance))
    wide = found._replace(error=np.maximum(found.error, of_distance))
    placed = []
    for card, group in enumerate(peers):
        band, worth = bands[group], usual.interval(card, among(looks))
        strict = wide.interval(card, _strict_confidence(judged * looks))
        verdict = _verdict(band, worth, strict)
        placed.append(Finding(verdict, band, group, worth, strict, float(usual.error[card])))
    return placed, bands[""]


def _verdict(band: Band, worth: Estimate, strict: Estimate) -> str:
    if strict.low > band.high:
        return TOO_STRONG
    if strict.high < band.low:
        return TOO_WEAK
    return FAIR if band.low <= worth.low and worth.high <= band.high else UNCLEAR


def _in_earlier_half(trials: Trials, cards: int) -> np.ndarray[tuple[int, ...], np.dtype[np.bool_]]:
    order, sizes = np.lexsort((trials["turn"], trials["card"])), np.bincount(trials["card"], minlength=cards)
    rank: Numbers = np.zeros(len(trials))
    rank[order] = np.arange(len(trials))
    return np.asarray(rank < (np.cumsum(sizes) - sizes / 2)[trials["card"]])
