"""Goods that house rules keep from turn to turn."""

import pytest

from gamekit import HouseRule, IllegalAction, InputError, Match, bots
from gamekit.fields_of_green import Farm, Rules, new_game, practice

CHANGES = {"put by": {"food": -1, "store": {"Cellar": 1}}, "take out": {"food": 2, "store": {"Cellar": -1}}}
CELLAR = HouseRule(
    "Cellar",
    offers=list(CHANGES),
    effect=lambda position, text: CHANGES[text],
    points=lambda position, seat: 5 * position.store(seat)["Cellar"],
)


def test_a_store_is_filled_kept_and_emptied_but_never_overdrawn():
    state = practice(Farm.from_text("T3 S1", rules=Rules(house_rules=[CELLAR])), ["Barley"]).apply(
        "pick Barley"
    )
    with pytest.raises(IllegalAction, match="the store 'Cellar' holds 1 too few"):
        state.apply("take out")
    stored = state.apply("put by").apply("market 0")
    assert (stored.store(0), stored.farms[0].food, stored.points(0)) == ({"Cellar": 1}, 0, 5)
    assert not state.store(0) and not stored.apply("take out").store(0)


def test_stores_are_each_seats_own_and_come_back_with_a_saved_game():
    rent = HouseRule(
        "Rent", at="start", gives=lambda position, seat: {"store": {"Cellar": 10 * seat, "Debt": -1}}
    )
    match = Match(new_game(seed=1, rules=Rules(years=1, house_rules=[CELLAR, rent])))
    assert [match.state.view(0).store(seat) for seat in (0, 1)] == [{}, {"Cellar": 10}]
    while not match.state.is_over:
        match.apply(bots.heuristic_bot(match.state.view(match.state.to_move), None))
    assert match.state.store(0)["Cellar"] > 0
    assert Match.from_json(match.to_json(), [CELLAR, rent]).state == match.state


@pytest.mark.parametrize("store", [3, {"Cellar": "one"}, {1: 1}])
def test_a_store_takes_names_and_whole_numbers(store):
    with pytest.raises(InputError, match="store"):
        new_game(rules=Rules(house_rules=[HouseRule("Odd", at="start", gives=lambda *_: {"store": store})]))
