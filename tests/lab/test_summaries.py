"""A report's sentences claim no more than its games show."""

import threading
from dataclasses import replace

import pytest

import gamekit
from gamekit import bots, fields_of_green, lab
from gamekit.fields_of_green import Card, Deck
from gamekit.lab.changed_rules import rules_in_words
from gamekit.lab.running.arms import alone
from gamekit.lab.running.experiment import Experiment
from gamekit.lab.running.options import Effort
from gamekit.lab.studies.measures import chosen
from gamekit.lab.studies.rule_changes import sweep_report
from tests.support import orchard
from tests.support.orchard import Rules, any_move, best_move


def rester(view, rng):
    return "rest"


def test_a_sweep_sees_a_peak_between_equal_ends():
    def rules(value):
        return Rules(cards=(("Apple", (5, 99, 5)[value]), ("Pear", 3), ("Weed", 0)))

    report = lab.sweep(orchard, rules, [0, 1, 2], best_move, measures="mean score", games=20, seed=1)
    assert report.significant and " at 0 to " in report.summary and "3 comparisons" in report.summary


def test_a_change_that_is_the_same_in_every_deal_counts_once_there_are_enough_deals():
    def compared(games):
        return lab.compare_rules(orchard, Rules(), Rules(turns=8), rester, measures="mean score", games=games)

    assert "mean score goes from 4.00 to 8.00" in compared(6).summary
    assert not compared(5).significant and "in 5 deals" in compared(5).summary


def test_a_sweep_of_one_value_gives_no_verdict():
    report = lab.sweep(orchard, "turns", [2], rester, games=3)
    assert report.significant is None and "nothing to compare" in report.summary


def test_a_game_without_a_leader_has_no_rate_of_comebacks():
    report = lab.lead_changes(lab.self_play(orchard, rester, games=20, seed=1))
    assert report.table["value"].isna().all() and "%" not in report.summary


def test_comebacks_are_counted_among_the_games_with_a_halfway_leader():
    results = lab.self_play(orchard, best_move, games=60, seed=1)
    led = [(record, a > b) for record in results for a, b in [record.timeline[1]] if a != b]
    lost = sum((0 if first else 1) not in record.winners for record, first in led)
    report = lab.lead_changes(results)
    assert 0 < len(led) < 60 and f"of the {len(led)} games" in report.summary
    assert report.table.loc["comebacks from halfway", "value"] == pytest.approx(lost / len(led))


def test_a_card_that_is_seldom_built_is_warned_of_and_not_headlined():
    rules = Rules(cards=(*Rules().cards, ("Mango", 9)), trophy_at=23)
    report = lab.card_worth(orchard, best_move, ["Mango", "Trophy"], rules=rules, games=8, seed=1)
    assert report.table.loc["Trophy", "win_rate_when_built"] == 1
    assert "seldom builds Trophy" in report.summary and "point to Trophy" not in report.summary


def test_no_card_or_bot_is_put_first_by_chance_alone():
    equal = lab.card_worth(orchard, best_move, ["Apple", "Pear"], games=30, seed=1)
    assert "costs most" not in equal.summary and "order is uncertain" in equal.summary
    assert "does not show" in lab.round_robin(orchard, [any_move] * 3, games=10, seed=1).summary
    results = lab.self_play(orchard, any_move, games=3, seed=1)
    assert "No rate is clearly above" in lab.win_rate_when(results).summary
    assert "do not tell the rates apart" in lab.pick_rates(results, "build").summary


def test_without_losers_nothing_is_said_of_winners():
    assert "winners" not in lab.score_sources(lab.self_play(orchard, rester, games=3)).summary


def test_every_form_of_a_report_names_the_changed_rules(tmp_path):
    report = lab.sweep(orchard, "turns", [1, 2, 3], rester, rules=Rules(head_start=2), games=2)
    report.to_html(tmp_path / "report.html")
    chart, words = report._outputs()
    for shown in (
        repr(report),
        str(chart),
        words["text/html"],
        (tmp_path / "report.html").read_text("utf-8"),
    ):
        assert "Changed rules: head_start=2. Varied: turns." in shown
    assert "sendChartToCloud" in report.figure.layout.modebar.remove


def test_a_changed_deck_is_told_by_its_cards():
    deck = Deck.standard().adding(Card("Bees", "livestock")).without("Inn").changing("Mill", coins=1)
    assert rules_in_words({"": fields_of_green.Rules(deck=deck, years=3)}) == (
        "Changed rules: deck with Bees; deck with changed Mill; deck without Inn; years=3."
    )
    assert rules_in_words({"": fields_of_green.Rules()}) == "Standard rules."


def test_a_study_in_slices_stops_after_one_decision_and_ends_like_a_plain_one():
    decisions = []

    def counting(view, rng):
        decisions.append(view)
        return any_move(view, rng)

    arms = {turns: alone(orchard, counting, 2, Rules(turns=turns)) for turns in (1, 2)}
    experiment = Experiment(arms, Effort.of({"games": 3, "seed": 1}))
    slices = experiment.in_slices(0)

    def report():
        return repr(sweep_report("turns", chosen(None, several_bots=False), experiment.results()))

    next(slices), next(slices)
    assert len(decisions) == 1 and not any(experiment.results().values())
    while experiment.finished < 3:
        next(slices)
    assert "2 games" in report() and "interrupted" in report()
    list(slices)
    assert report() == repr(lab.sweep(orchard, "turns", [1, 2], any_move, games=3, seed=1))


@pytest.mark.filterwarnings("error")
def test_without_threads_one_process_plays(monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    rules = replace(Rules(), turns=1)
    assert len(gamekit.simulate(orchard, [bots.random_bot] * 2, games=4, n_jobs=2, rules=rules)) == 4


def test_a_misspelt_option_is_named():
    with pytest.raises(TypeError, match="no option 'seeds', only games, seed"):
        lab.self_play(orchard, any_move, seeds=1)


def test_the_words_above_a_chart_fit_a_phone_and_get_room():
    rules = Rules(head_start=2, turns=1, trophy_at=20, cards=Rules().cards[:2])
    long = lab.win_rates(lab.self_play(orchard, rester, rules=rules, games=2, seed=1))
    short = lab.win_rates(lab.self_play(orchard, rester, games=2, seed=1))
    lines = long.figure.layout.title.subtitle.text.split("<br>")
    assert len(lines) == 3 and max(map(len, lines)) <= 45
    assert long.figure.layout.margin.t > short.figure.layout.margin.t
