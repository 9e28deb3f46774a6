"""The search for one card's price, from what it was worth at the prices tried so far."""

import math
from typing import Any

import numpy as np

from gamekit.lab.intervals import Estimate
from gamekit.lab.studies.balance.verdicts import FAIR, TOO_STRONG, TOO_WEAK, Finding
from gamekit.lab.studies.cards import MAX_PRICE_CHANGE

MENDED, UNCONFIRMED, NOT_MENDED, HOPELESS = "mended", "unconfirmed", "not yet mended", "no price mends"
POINTS_PER_COIN, DOUBT_OF_THAT = 0.5, 0.3
"""A first guess at what a coin more takes off a card's worth. The trials soon outweigh it."""
LONGEST_FIRST_STEP = 6
TOO_DEAR = 0.2
"""No price is proposed that fewer than this share of the players who are offered the card can pay."""


class PriceSearch:
    """Prices are counted as changes from the card's first price."""

    def __init__(self, rules: Any, card: str, first: Finding) -> None:
        steps = range(MAX_PRICE_CHANGE)
        lowest = next((n for n in steps if rules.repriced(card, -n) == rules.repriced(card, -n - 1)), None)
        self.price = lowest
        """The first price. None in a game whose prices have no floor."""
        self._floor = -(MAX_PRICE_CHANGE if lowest is None else lowest)
        self._too_dear = MAX_PRICE_CHANGE - (lowest or 0) + 1
        # A card that few could pay for from the start may stay so.
        self._least_reach = TOO_DEAR if first.verdict == TOO_WEAK else min(TOO_DEAR, first.reach.value / 2)
        self._aim = first.band.middle
        self._seen: list[tuple[int, float, float]] = []
        self._reach: dict[int, Estimate] = {}
        # Everybody can pay the coins that they start with.
        self._surely_paid = self._floor + getattr(rules, "start_coins", 0)
        if first.verdict == TOO_STRONG:  # It was built at its first price.
            self._surely_paid = max(0, self._surely_paid)
        self.note(0, first)

    def note(self, change: int, finding: Finding) -> None:
        """Remember what the card was found to be at this price."""
        self._reach[change] = finding.reach
        if finding.reach.value < self._least_reach and finding.reach.high < 2 * self._least_reach:
            self._too_dear = min(self._too_dear, change)
        elif not math.isnan(finding.error):
            self._seen.append((change, finding.worth.value, max(0.05, finding.error)))

    def next_change(self, last: bool = False) -> int:
        """The price to try next or, at `last`, to propose."""
        wanted = self._wanted(last)
        if not last:
            return wanted
        # A short run may show no price to be too dear. So propose none above one that was seen to be paid.
        paid = [
            change
            for change, reach in self._reach.items()
            if reach.value >= self._least_reach and reach.low >= self._least_reach / 2
        ]
        return min(wanted, max([self._surely_paid, *paid]))

    def paid_by(self, change: int) -> float | None:
        """The share of the players who could pay this price, if it was tried."""
        share = self._reach[change].value if change in self._reach else math.nan
        return None if math.isnan(share) else share

    def _wanted(self, last: bool) -> int:
        paid = [change for change, _, _ in self._seen if change < self._too_dear]
        if not paid:
            return max(self._floor, (self._floor + self._too_dear - 1) // 2)
        at_first_price, slope = self._line()
        wanted = round((at_first_price - self._aim) / slope) if not math.isnan(self._aim) else paid[-1]
        wanted = min(wanted, max(paid) + max(LONGEST_FIRST_STEP, max(paid)))
        if wanted >= self._too_dear:
            return max(paid) if last else (max(paid) + self._too_dear) // 2
        return max(self._floor, wanted)

    def outcome(self, change: int, finding: Finding) -> str:
        """What has become of the card, given what fresh deals made of it at the proposed price."""
        if finding.verdict == TOO_WEAK:
            return HOPELESS if change == self._floor else NOT_MENDED
        if finding.verdict == TOO_STRONG:
            at_dearest = finding.worth.low - self._line()[1] * (self._too_dear - 1 - change)
            return HOPELESS if at_dearest > finding.band.high else NOT_MENDED
        return MENDED if finding.verdict == FAIR else UNCONFIRMED

    def _line(self) -> tuple[float, float]:
        """The worth at the first price, and what each coin takes off it, by weighted least squares."""
        rows = [(1 / error, -change / error, worth / error) for change, worth, error in self._seen]
        known = np.array([*rows, (0, 1 / DOUBT_OF_THAT, POINTS_PER_COIN / DOUBT_OF_THAT)])
        start, slope = np.linalg.lstsq(known[:, :2], known[:, 2])[0]
        return float(start), max(0.1, float(slope))
