"""The statistics, tried on a game whose true balance is known."""

from dataclasses import replace

import pytest
from scipy import stats

import gamekit
from gamekit import lab
from tests.support import orchard
from tests.support.orchard import Rules, any_move, best_move

SHORT = Rules(turns=1)
PLANTED = Rules(cards=(*Rules().cards, ("Mango", 9)), trophy_at=21, turns=5)


def assert_one_in_twenty(alarms):
    """At most the stated 5% within sampling error, and not so cautious as never to happen."""
    assert 0 < sum(alarms) <= stats.binom.ppf(0.95, len(alarms), 0.05)


@pytest.mark.parametrize("players", [2, 3])
def test_a_fair_game_comes_out_fair_at_the_stated_rate(players):
    tests = (
        lab.self_play(orchard, any_move, players=players, rules=SHORT, games=40, seed=n) for n in range(150)
    )
    assert_one_in_twenty([lab.seat_advantage(results).significant for results in tests])


def test_equal_bots_come_out_equal_at_the_stated_rate():
    tests = (gamekit.simulate(orchard, [any_move] * 2, 60, seed, rules=SHORT) for seed in range(150))
    assert_one_in_twenty([lab.win_rates(results).significant for results in tests])


def test_a_change_without_effect_comes_out_so_at_the_stated_rate():
    reordered = replace(SHORT, cards=SHORT.cards[::-1])
    measures = ["mean score", "winning margin"]
    reports = (
        lab.compare_rules(orchard, SHORT, reordered, any_move, measures=measures, games=20, seed=seed)
        for seed in range(150)
    )
    assert_one_in_twenty([report.significant for report in reports])


@pytest.mark.parametrize("players", [2, 4])
def test_a_planted_seat_bias_is_found(players):
    results = lab.self_play(orchard, any_move, players=players, rules=Rules(head_start=2), games=400, seed=1)
    report = lab.seat_advantage(results)
    assert report.significant and report.table.loc[0, "low"] > 1 / players
    assert report.summary.startswith("Seat 0 wins")


def test_rotation_keeps_a_seat_bias_out_of_the_win_rates():
    results = gamekit.simulate(orchard, [any_move] * 2, games=100, seed=1, rules=Rules(head_start=50))
    assert lab.win_rates(results).table["win_rate"].tolist() == [0.5, 0.5]
    assert lab.seat_advantage(results).table["win_rate"].tolist() == [1, 0]


def test_a_planted_card_is_found_where_win_rate_when_built_is_fooled():
    report = lab.card_worth(orchard, best_move, rules=replace(PLANTED, trophy_at=25), games=200, seed=1)
    table = report.table
    assert table.index[0] == "Mango" and table.loc["Mango", "clear"]
    assert table.loc["Mango", "worth_low"] > table["worth_high"].iloc[1:].max()
    assert table["win_rate_when_built"].idxmax() == "Trophy"
    assert table.loc["Trophy", "worth"] == 0 and not table.loc["Trophy", "clear"]
    # Mango is on offer in a third of 5 turns, beside a card that is worth 19/5 on average (or a rest).
    assert table.loc["Mango", "worth_low"] < 5 / 3 * (9 - 19 / 5) < table.loc["Mango", "worth_high"]


def test_repricing_takes_the_planted_card_down():
    table = lab.card_prices(orchard, best_move, ["Mango"], (0, 4, 9), rules=PLANTED, games=100, seed=1).table
    worth, builds = table.loc["Mango", "worth"], table.loc["Mango", "builds"]
    assert worth[0] > worth[4] > worth[9] == 0
    assert builds[0] > builds[4] > builds[9] == 0


def test_a_planted_rule_change_is_measured_and_pairing_removes_the_noise():
    report = lab.compare_rules(orchard, Rules(), Rules(head_start=4), any_move, games=150, seed=1)
    assert report.table.loc["mean score", "change"] == 2
    assert report.table.loc["first seat wins", "clear"]
    assert report.table.loc["decisions per game", "change"] == 0


def test_a_game_of_pure_luck_shows_no_skill_and_a_game_of_skill_does():
    lottery = Rules(cards=(("Apple", 1), ("Pear", 1)))
    flat = lab.luck_and_skill(orchard, best_move, [1], rules=lottery, games=40, seed=1).table
    assert flat.loc[1, "win_rate"] == 0.5
    report = lab.luck_and_skill(orchard, best_move, [0, 0.25, 1], games=200, seed=1)
    table = report.table
    assert table["win_rate"].is_monotonic_increasing and table.loc[1, "low"] > 0.9
    assert table.loc[0, ["skill", "deal", "play"]].tolist() == [0, 1, 0]
    assert table.loc[1, "skill"] > report.details.loc[(1, "skill"), "low"] > 0.7
