import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from gamekit import InputError
from gamekit.lab import mean_interval, share_interval
from gamekit.lab.intervals import share_change_interval


@pytest.mark.parametrize(("wins", "games"), [(0, 1), (0, 10), (10, 10), (3, 10), (120, 200)])
def test_plain_wins_get_the_clopper_pearson_interval(wins, games):
    exact = stats.binomtest(wins, games).proportion_ci()
    assert share_interval([1] * wins + [0] * (games - wins)) == pytest.approx((wins / games, *exact))


def test_a_mean_gets_students_interval_over_deals():
    expected = stats.ttest_1samp([2, 5, 11], 0).confidence_interval()
    assert mean_interval([1, 3, 5, 5, 10, 12], [0, 0, 1, 1, 2, 2]) == pytest.approx((6, *expected))


@pytest.mark.parametrize("interval", [mean_interval, share_interval])
def test_repeating_a_deal_adds_no_certainty(interval):
    wins = [1, 0, 1, 1, 0, 1]
    assert interval(wins * 4, list(range(6)) * 4) == pytest.approx(interval(wins))


def test_deals_that_all_split_evenly_give_a_narrow_interval_but_not_a_point():
    split = share_interval([1, 0] * 50, np.repeat(range(50), 2))
    assert share_interval([1, 0] * 50).low < split.low < 0.49


@pytest.mark.parametrize("values", [[], [4], [0.1] * 7])
def test_a_mean_without_spread_claims_nothing(values):
    estimate = mean_interval(values)
    assert math.isnan(estimate.low) and not estimate.excludes(1000)


@pytest.mark.parametrize("deals", [2, 5, 30])
@pytest.mark.parametrize("chances", [(0.25, 0.5, 0.25), (0.5, 0, 0.5), (0.01, 0.08, 0.91), (0, 0.9, 0.1)])
def test_coverage_is_at_least_95_percent_with_few_deals(deals, chances):
    """Exact, over all the ways to lose, split and win that many two-game deals."""
    truth = chances[1] / 2 + chances[2]
    outcomes = [
        (lost, split, deals - lost - split) for lost in range(deals + 1) for split in range(deals + 1 - lost)
    ]
    missed = [counts for counts in outcomes if share_interval(np.repeat([0, 0.5, 1], counts)).excludes(truth)]
    assert sum(stats.multinomial.pmf(missed, deals, chances)) <= 0.05 if missed else deals < 30


@pytest.mark.parametrize(("deals", "chance"), [(100, 0.01), (100, 0.03), (100, 0.1), (20, 0.3), (100, 0.3)])
@pytest.mark.parametrize(("law", "mean"), [("poisson", 1), ("exponential", 1), ("lognormal", math.exp(0.5))])
def test_coverage_is_at_least_95_percent_for_a_card_that_is_seldom_built(deals, chance, law, mean):
    rng = np.random.default_rng(1)
    samples = getattr(rng, law)(size=(300, deals)) * (rng.random((300, deals)) < chance)
    shown = [estimate for estimate in map(mean_interval, samples) if not math.isnan(estimate.low)]
    assert np.mean([estimate.excludes(mean * chance) for estimate in shown]) <= 0.05


def test_no_change_in_a_few_deals_is_no_proof_of_none():
    change = share_change_interval([0] * 10)
    assert change.low < -0.2 and change.value == 0 and change.high > 0.2


@given(st.lists(st.tuples(st.sampled_from([0, 0.25, 1 / 3, 0.5, 1]), st.integers(0, 5)), min_size=1))
def test_a_share_lies_in_its_interval_which_is_never_a_point(games):
    value, low, high = share_interval(*zip(*games, strict=True))
    assert 0 <= low <= value <= high <= 1 and high - low > 0.1


@pytest.mark.parametrize("arguments", [([2],), (["x"],), ([math.nan],), ([1], [0, 1]), ([1], None, 95)])
def test_bad_numbers_are_refused(arguments):
    with pytest.raises(InputError):
        share_interval(*arguments)
