"""Confidence intervals that count deals, not games: the games of one deal share their luck."""

import math
from array import array
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import betaincinv, stdtrit

from gamekit.core.errors import InputError, quoted

CONFIDENCE = 0.95

Numbers = NDArray[np.float64]


class Estimate(NamedTuple):
    """A measured value, and the lower and upper end of its confidence interval."""

    value: float
    low: float
    high: float

    def excludes(self, value: float) -> bool:
        """Whether the interval rules this value out. One that could not be computed rules out nothing."""
        return value < self.low or value > self.high


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def mean_interval(
    values: ArrayLike, deals: ArrayLike | None = None, confidence: float = CONFIDENCE
) -> Estimate:
    """The mean, with Student's t interval over deals. Without `deals`, each value is a deal of its own.

    Where all deals agree there is no spread to go by, and the bounds are NaN. Where half agree, as when a
    card is seldom built, the interval is wider than Student's.

    >>> [round(number, 1) for number in mean_interval([61, 64, 58, 70, 66])]
    [63.8, 58.1, 69.5]
    """
    _tail(confidence)
    totals, sizes = _by_deal(_numbers(values), deals)
    if not len(sizes):
        return UNKNOWN
    mean, variance = _mean_and_variance(totals, sizes)
    if math.sqrt(variance) <= 1e-12 * max(1, abs(mean)):
        return Estimate(mean, math.nan, math.nan)
    usual, counts = np.unique((totals / sizes).round(9), return_counts=True)
    if counts.max() >= max(3, len(sizes) / 2):
        return _rare_changes_interval(totals, sizes, float(usual[counts.argmax()]), confidence)
    freedom = len(sizes) - 1
    return around(mean, math.sqrt(variance * len(sizes) / freedom), freedom, confidence)


def _rare_changes_interval(totals: Numbers, sizes: Numbers, usual: float, confidence: float) -> Estimate:
    """For deals of which many have the `usual` value, so that the others alone show the spread.

    A large change may not have come up yet. So each bound imagines one more deal that went its way, twice as
    far as the furthest, and only the deals that differ count as degrees of freedom.
    """
    changes = totals / sizes - usual
    differing, size = int((abs(changes) > 1e-9).sum()), sizes.mean()
    bounds = []
    for side in (-1, 1):
        imagined = (usual + side * 2 * abs(changes).max()) * size
        mean, variance = _mean_and_variance(np.append(totals, imagined), np.append(sizes, size))
        bounds.append(around(mean, math.sqrt(variance), differing, confidence))
    return Estimate(float(totals.sum() / sizes.sum()), bounds[0].low, bounds[1].high)


def around(value: float, error: float, freedom: float, confidence: float = CONFIDENCE) -> Estimate:
    """Student's t interval for a value with this standard error and so many degrees of freedom."""
    reach = float(stdtrit(freedom, 1 - _tail(confidence))) * error
    return Estimate(value, value - reach, value + reach)


def is_beyond_chance(changes: ArrayLike, deals: ArrayLike, confidence: float) -> bool:
    """Whether paired changes show that their mean is not 0.

    It takes enough deals that changed for their signs alone to be able to show it. Given those, a change
    that is the same in every deal counts too, though it has no interval.
    """
    totals, _ = _by_deal(_numbers(changes), deals)
    if 0.5 ** int((abs(totals) > 1e-9).sum()) > _tail(confidence):
        return False
    estimate = mean_interval(changes, deals, confidence)
    return math.isnan(estimate.low) or estimate.excludes(0)


def share_interval(
    values: ArrayLike, deals: ArrayLike | None = None, confidence: float = CONFIDENCE
) -> Estimate:
    """The mean of values from 0 to 1, such as wins, with an interval that holds for few deals too.

    Each bound imagines one more deal that went wholly its way, so ten wins in ten are no proof of 100%.
    For plain wins and losses this is exactly the Clopper-Pearson interval.

    >>> [round(number, 2) for number in share_interval([1] * 10)]
    [1.0, 0.69, 1.0]
    """
    tail = _tail(confidence)
    shares = _numbers(values)
    if ((shares < 0) | (shares > 1)).any():
        raise InputError("a share is from 0 to 1; use mean_interval for other numbers.")
    totals, sizes = _by_deal(shares, deals)
    if not len(sizes):
        return UNKNOWN
    share = float(totals.sum() / sizes.sum())
    return Estimate(share, _lower_bound(totals, sizes, tail), 1 - _lower_bound(sizes - totals, sizes, tail))


def share_change_interval(
    changes: ArrayLike, deals: ArrayLike | None = None, confidence: float = CONFIDENCE
) -> Estimate:
    """As `share_interval`, for paired differences of shares, which lie from -1 to 1."""
    halfway = share_interval((_numbers(changes) + 1) / 2, deals, confidence)
    return Estimate(*(2 * bound - 1 for bound in halfway))


class Sample:
    """Values that are collected one by one, each with the number of its deal."""

    def __init__(self) -> None:
        self.values, self.deals = array("d"), array("l")  # Flat, since there can be millions.

    def add(self, value: float, deal: int) -> None:
        """Note one more value."""
        self.values.append(value)
        self.deals.append(deal)

    def __len__(self) -> int:
        return len(self.values)

    def share(self) -> Estimate:
        """Their `share_interval`."""
        return share_interval(self.values, self.deals)


def percent(value: float, low: float, high: float) -> str:
    """A share with its interval, for a sentence."""
    return f"{value:.0%} (95% interval {low:.0%} to {high:.0%})"


def among(comparisons: int) -> float:
    """The confidence that each of several intervals needs for all to hold together (Bonferroni)."""
    return 1 - (1 - CONFIDENCE) / comparisons


def _lower_bound(totals: Numbers, sizes: Numbers, tail: float) -> float:
    """Add a lost deal, and take the tail of the beta distribution with the resulting mean and variance."""
    typical_size = (sizes**2).sum() / sizes.sum()
    totals, sizes = np.append(totals, 0), np.append(sizes, typical_size)
    mean, variance = _mean_and_variance(totals, sizes)
    if mean < 1e-12:
        return 0.0
    weight = mean * (1 - mean) / (variance * len(sizes) / (len(sizes) + 1)) - 1
    return float(betaincinv(mean * weight, (1 - mean) * weight, tail))


def _mean_and_variance(totals: Numbers, sizes: Numbers) -> tuple[float, float]:
    """The mean per value, and the variance of that mean from deal to deal."""
    mean = totals.sum() / sizes.sum()
    return float(mean), float(((totals - mean * sizes) ** 2).sum() / sizes.sum() ** 2)


def _by_deal(values: Numbers, deals: ArrayLike | None) -> tuple[Numbers, Numbers]:
    """Each deal's total and its number of values."""
    if deals is None:
        return values, np.ones(len(values))
    if np.shape(deals) != values.shape:
        raise InputError(f"there are {len(values)} values but {np.size(deals)} deals; give one for each.")
    _, index = np.unique(np.asarray(deals), return_inverse=True)
    return np.bincount(index, values).astype(float), np.bincount(index).astype(float)


def _numbers(values: ArrayLike) -> Numbers:
    try:
        numbers = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        numbers = None
    if numbers is None or numbers.ndim != 1 or not np.isfinite(numbers).all():
        raise InputError(f"values must be a list of finite numbers, not {quoted(values)}.")
    return numbers


def _tail(confidence: float) -> float:
    if not isinstance(confidence, float) or not 0 < confidence < 1:
        raise InputError(f"confidence must lie between 0 and 1, such as 0.95, not {quoted(confidence)}.")
    return (1 - confidence) / 2
