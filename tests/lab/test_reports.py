import json
from functools import partial

import pytest

import gamekit
from gamekit import InputError, bots, fields_of_green, lab, sanssouci
from tests.support import orchard
from tests.support.orchard import Rules, any_move, best_move

ONES = (("Apple", 3), ("Pear", 3))
HOSTILE = "<b>$x$</b>"


def rester(view, rng):
    return "rest"


def builder(view, rng):
    return view.legal_actions()[0]


@pytest.fixture(scope="module")
def overtaken():
    """Seat 0 starts 5 ahead and rests; seat 1 builds. The rounds end 6-3, 7-6, 8-9 and 9-12."""

    def by_seat(view, rng):
        return (rester, builder)[view.seat](view, rng)

    return lab.self_play(orchard, by_seat, rules=Rules(cards=ONES, head_start=5), games=3, seed=1)


def test_lead_changes_and_comebacks(overtaken):
    assert overtaken[0].timeline == [[6, 3], [7, 6], [8, 9], [9, 12]]
    report = lab.lead_changes(overtaken)
    assert report.table["value"].tolist() == [1, 0, 1, 3]
    assert report.details["leader_wins"].tolist() == [0, 0, 1, 1]


def test_score_sources(overtaken):
    table = lab.score_sources(overtaken).table
    assert table["points"].to_dict() == {"trees": 6, "head start": 2.5, "rest": 2}
    assert table.loc["trees", ["winners", "others"]].tolist() == [12, 0]
    assert table["share"].sum() == pytest.approx(1)


def test_choices_multiply_within_a_turn():
    results = lab.self_play(orchard, builder, rules=Rules(cards=ONES, trophy_at=6), games=2, seed=1)
    table = lab.choices_per_turn(results).table
    assert table["ways"].tolist() == pytest.approx([3, 3, 6, 3])
    assert table.loc[3, ["decisions", "options"]].tolist() == [2, 2.5]


def test_pick_rates_count_offers():
    results = lab.self_play(orchard, best_move, rules=Rules(cards=(("Fig", 4), ("Weed", 0))), games=5, seed=1)
    table = lab.pick_rates(results, "build").table
    assert table["pick_rate"].to_dict() == {"Fig": 1, "Weed": 0}
    assert table["offers"].tolist() == [40, 40]
    assert lab.win_rate_when(results).table.loc["Fig", ["players", "uses", "win_rate"]].tolist() == [
        10,
        4,
        0.5,
    ]


def test_round_robin_ranks_and_its_pairs_add_up():
    report = lab.round_robin(orchard, [rester, best_move, any_move], games=30, seed=1)
    assert list(report.table.index) == ["best_move", "any_move", "rester"]
    assert report.table["games"].tolist() == [60] * 3
    rates = report.details["win_rate"]
    assert rates["any_move", "rester"] + rates["rester", "any_move"] == pytest.approx(1)


def test_search_gets_stronger_with_its_budget():
    table = lab.strength_by_budget(orchard, [48, 1], any_move, games=30, seed=1).table
    assert table.loc[48, "margin_low"] > table.loc[1, "margin_high"]


def test_sweep_by_name_or_function_with_own_measures():
    measures = {"rests": lambda record: record.uses("rest"), "long": lambda record: len(record.timeline) > 1}
    by_name = lab.sweep(orchard, "turns", [1, 3], rester, measures=measures, games=5, seed=1)
    assert by_name.table["mean"].tolist() == [2, 6, 0, 1]
    assert by_name.table.loc[("long", 3), "low"] < 0.5
    by_function = lab.sweep(orchard, lambda n: Rules(turns=n), [1, 3], rester, measures=measures, games=5)
    assert by_function.table["mean"].tolist() == [2, 6, 0, 1]


def test_with_several_bots_a_comparison_follows_the_first():
    poor = Rules(cards=(("Apple", 0), ("Pear", 0)))
    table = lab.compare_rules(orchard, Rules(cards=ONES), poor, [builder, rester], games=20, seed=1).table
    assert table.loc["first bot wins", ["before", "after", "clear"]].tolist() == [1, 0, True]


def every_report(games):
    """With markup for a bot's, a card's and a measure's name."""
    rules = Rules(cards=((HOSTILE, 9), ("Pear", 3), ("Weed", 0)))
    options = {"games": games, "seed": 1, "rules": rules}
    pair = {HOSTILE: best_move, "other": any_move}
    results = gamekit.simulate(orchard, pair, **options)
    for analysis in (lab.win_rates, lab.seat_advantage, lab.score_sources, lab.lead_changes):
        yield analysis(results)
    yield from (lab.choices_per_turn(results), lab.win_rate_when(results), lab.pick_rates(results, "build"))
    yield lab.round_robin(orchard, pair, **options)
    yield lab.luck_and_skill(orchard, best_move, [1], **options)
    yield lab.strength_by_budget(orchard, [1], **options)
    yield lab.restricted_play(orchard, best_move, [f"build {HOSTILE}"], **options)
    yield lab.card_worth(orchard, best_move, **options)
    yield lab.card_prices(orchard, best_move, [HOSTILE], **options)
    yield lab.sweep(orchard, "turns", [1, 2], pair, measures={HOSTILE: lambda record: 1}, **options)
    yield lab.compare_rules(orchard, rules, Rules(), pair, measures={HOSTILE: lambda record: 1}, games=games)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("games", [1, 9])
def test_every_report_shows_a_chart_and_a_table_and_keeps_names_as_text(games):
    for report in every_report(games):
        chart, words = report._outputs()
        assert chart["application/vnd.plotly.v1+json"]["data"], report.title
        assert "$" not in json.dumps(chart) and "<table" in words["text/html"]
        assert HOSTILE not in words["text/html"] and report.summary in repr(report)
        assert "nan" not in report.summary


@pytest.mark.parametrize("game", [sanssouci, fields_of_green])
def test_the_real_games_can_be_analysed(game):
    results = lab.self_play(game, bots.random_bot, players=3, games=4, seed=1)
    points = lab.score_sources(results).table["points"].sum()
    assert points == pytest.approx(results.to_frame()["score"].mean())
    assert lab.lead_changes(results).details["leader_wins"].iloc[-1] == 1
    assert lab.choices_per_turn(results).table["ways"].max() > 5


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (partial(lab.win_rates, "results"), "Results"),
        (partial(lab.round_robin, orchard, [any_move]), "at least 2"),
        (partial(lab.card_worth, orchard, any_move, ["Aple"]), "Did you mean 'Apple'"),
        (partial(lab.card_worth, sanssouci, any_move), "no cards to build"),
        (partial(lab.card_prices, orchard, any_move, by=[1.5]), "whole number"),
        (partial(lab.sweep, orchard, "turn", [1], any_move), "Did you mean 'turns'"),
        (partial(lab.sweep, orchard, "turns", [], any_move), "empty"),
        (partial(lab.sweep, orchard, "turns", [1, 1], any_move), "twice"),
        (partial(lab.sweep, orchard, "turns", [1, 99], any_move), "turns must be"),
        (partial(lab.sweep, orchard, "turns", [1], any_move, measures="score"), "Did you mean 'mean score'"),
        (partial(lab.sweep, orchard, "turns", [1], any_move, measures={"m": str}, games=1), "finite number"),
        (
            lambda: lab.win_rate_when(lab.self_play(orchard, builder, games=1), "biuld"),
            "Did you mean 'build'",
        ),
    ],
)
def test_bad_questions_are_refused_with_the_cause(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_cards_are_found_in_any_letter_case():
    report = lab.card_worth(orchard, any_move, ["apple", "APPLE"], games=4)
    assert list(report.table.index) == ["Apple"]
