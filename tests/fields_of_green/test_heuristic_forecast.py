"""The heuristic values a sentence by what it will do in the time left."""

import pytest

from gamekit.core.advice import default_weights
from gamekit.core.frozen import changed
from gamekit.fields_of_green import Card, Deck, Farm, Rules, heuristic, practice
from gamekit.fields_of_green.heuristic.forecast import forecast
from gamekit.fields_of_green.heuristic.planner import Judge
from gamekit.fields_of_green.heuristic.time_left import Stage

WEIGHTS = default_weights(heuristic.FEATURES)
FIRST_TURN, LAST_YEAR, LAST_TURN = Stage(4, 5), Stage(1, 5), Stage(1, 0)


def farm_with(ability, text="T3 S1 X", kind="construction", **goods):
    rules = Rules(Deck.standard().adding(Card("X", kind, ability=ability)))
    return changed(Farm.from_text(text, coins=9, rules=rules), **goods)


def worth(ability, stage, text="T3 S1 X", kind="construction", **goods):
    """What the sentence adds to a card that has none."""
    judge = Judge(stage, tuple(WEIGHTS.values()))
    return judge.value(farm_with(ability, text, kind, **goods)) - judge.value(farm_with("", text, kind))


def test_a_player_goes_to_market_about_six_times_and_builds_nothing_that_the_deck_lacks():
    whole = forecast(Rules(), Stage(4, 6))
    assert 5.5 < whole.uses["market"] < 6.5 and sum(whole.uses.values()) == pytest.approx(24, abs=0.1)
    houses = forecast(Rules(Deck([Card("Hut", "building", copies=60)])), Stage(4, 6))
    assert houses.builds(frozenset({"field"})).number == 0
    assert houses.builds(frozenset({"building"})).number > 14


@pytest.mark.parametrize(
    ("ability", "least", "most"),
    [
        ("always: cards cost 3 coins less", 12, 25),  # 15 cards, each nearly 3 coins, at half a point
        ("when you go to market: gain 1 vp", 5, 9),
        ("when you build a card: gain 1 vp", 11, 17),
        ("when you build a card next door: gain 2 vp", 3, 6),  # three gaps
        ("always: livestock need 1 food less", 8, 18),  # five herds or more, for nearly three harvests
        ("end: gain 2 vp per field", 4, 9),
        ("end: gain 2 vp per field up to 4 vp", 2, 4),
        ("end: gain 2 vp per different field", 4, 8),
        ("end: gain 3 vp per set of field, livestock and building", 6, 12),
        ("end: gain 9 vp if at least 3 livestock", 5, 9),
        ("when an opponent builds a building: gain 2 vp", 5, 8),
        ("when an opponent goes to market: gain 1 vp or 1 coin", 4, 7),
    ],
)
def test_an_ability_is_worth_what_the_turns_to_come_will_make_of_it(ability, least, most):
    assert least < worth(ability, FIRST_TURN) < most
    assert worth(ability, LAST_TURN) == pytest.approx(0) and worth(ability, LAST_YEAR) < worth(
        ability, FIRST_TURN
    )


def test_discounts_save_no_more_than_the_price():
    twice = worth("always: fields cost 9 coins less; always: fields cost 9 coins less", FIRST_TURN)
    assert twice == pytest.approx(worth("always: fields cost 4 coins less", FIRST_TURN))


def test_more_opponents_set_off_an_ability_more_often():
    ability = "when an opponent goes to market: gain 1 vp"
    assert worth(ability, Stage(4, 5, rivals=3)) == pytest.approx(3 * worth(ability, FIRST_TURN))


def test_losses_and_goods_count_at_the_end():
    assert worth("end: lose 2 vp per adjacent silo", LAST_TURN) == pytest.approx(-2)
    assert worth("end: gain 1 vp per 2 food", LAST_TURN, "T3 S4 X") == pytest.approx(2)
    assert worth("when you go to market: lose 1 vp", FIRST_TURN) < -3


def test_a_majority_is_as_sure_as_the_lead_and_the_time_make_it():
    def given(theirs, stage):
        return worth("end: gain 6 vp if you have the most fields", stage, "Millet T3 S1 X", rivals=(theirs,))

    assert (given(1, LAST_TURN), given(2, LAST_TURN)) == pytest.approx((6, 0))
    assert 0 <= given(9, FIRST_TURN) < 0.5 < given(2, FIRST_TURN) < given(1, FIRST_TURN) < 6


def test_a_harvest_counts_by_the_option_that_the_farm_can_use():
    def given(ability, text):
        return worth(f"harvest: {ability}", LAST_TURN, text, "livestock")

    assert given("you may pay 3 food to gain 1 vp", "T3 S0 X") == pytest.approx(0)
    assert given("you may pay 2 food to gain 5 vp", "T3 S2 X") == pytest.approx(4)
    assert given("pay 2 food or 3 coins to gain 5 vp", "T3 S0 X") == pytest.approx(4)


@pytest.mark.parametrize(
    ("ability", "score"),
    [("you may pay 2 food to gain 1 coin", 4), ("pay 1 water to gain 1 vp or 6 coins", 6)],
)
def test_it_takes_the_best_option_and_leaves_a_bad_one(ability, score):
    state = practice(farm_with(f"harvest: {ability}", "T3 S2 X", "livestock"))
    while not state.is_over:
        view = state.view(0)
        plan = heuristic.plans(view, WEIGHTS, 1)[0]
        assert view.step != "choose" or heuristic.explain(view, plan, WEIGHTS).what.endswith("6 coins with X")
        state = state.apply(plan.actions[0])
    assert state.points(0) == score
