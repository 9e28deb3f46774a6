"""Choices, sets, counts of goods, losses, majorities and opponents' actions, worked out by hand."""

from dataclasses import replace
from random import Random

import pytest

from gamekit import IllegalAction, Match, bots
from gamekit import fields_of_green as game
from gamekit.fields_of_green import Card, Deck, Equipment, Farm, Goods, Rules, State, Tile, practice
from tests.support.fields_of_green import DECK, EQUIPMENT, RULES, farm, play, refused

ORCHARD = "harvest: pay 1 water to gain 2 food or 3 coins"


def with_x(ability, text, kind="building"):
    return farm(text, Card("X", kind, ability=ability))


def legal(state):
    return [str(action) for action in state.legal_actions()]


LAND = """
    Barley Barley+Gate X    Hens  .
    Rice   .           T1+Lid Mules Rice
    S3     ~Rice       Mill .     Barley | 7 coins
"""


@pytest.mark.parametrize(
    ("words", "points"),
    [
        ("gain 3 vp per set of field, livestock and building", 6),
        ("gain 3 vp per set of field and construction", 0),
        ("gain 1 vp per set of field, field and livestock", 2),
        ("gain 1 vp per set of field and cereal", 2),  # five cards, and none counts twice
        ("gain 1 vp per set of field and livestock next door", 1),
        ("gain 2 vp per different field", 4),
        ("gain 1 vp per different adjacent card", 2),
        ("gain 1 vp per adjacent field or livestock", 2),
        ("gain 1 vp per field or cereal", 5),
        ("gain 1 vp per field or tower with equipment", 2),
        ("gain 1 vp per 2 food", 1),
        ("gain 1 vp per 3 coins and 5 vp per water", 7),
        ("gain 4 vp if no food", 0),
        ("gain 1 vp per equipment", 2),
        ("lose 2 vp per livestock", -4),
        ("lose 2 vp per field up to 7 vp", -7),
        ("gain 5 vp and lose 1 vp per adjacent location", 2),
        ("gain 1 vp per field or 3 vp per livestock", 6),
        ("you may lose 1 vp", 0),
        ("gain 5 vp if you have the most livestock", 5),
        ("gain 5 vp if you have the most constructions", 0),
    ],
)
def test_what_an_end_ability_scores(words, points):
    assert [line.points for line in with_x(f"end: {words}", LAND).score() if "X at" in line.label] == [points]


def test_goods_are_counted_before_end_abilities_are_paid_for():
    position = with_x("end: gain 1 vp per coin; end: pay 3 coins to gain 2 vp", "X | 3 coins")
    assert position.points() == 3 + 2


def test_a_harvest_that_counts_goods_counts_them_before_it_pays():
    position = with_x("harvest: pay 1 food to gain 1 coin per food", "X S1 Barley T1")
    assert (position.harvest((1, 1)).coins, position.harvest((1, 3)).harvest((1, 1)).coins) == (1, 3)


def test_f25_coins_and_food_are_lost_down_to_nothing_and_points_below():
    after = with_x("upkeep: lose 9 coins and 9 food and 2 vp", "X S1").upkeep()
    assert after.to_text(coins=True) == "X S0 | -2 vp" and after.points() == -2
    assert Farm.from_text("X S0 | -2 vp", rules=after.rules) == after


def test_f24_a_harvest_asks_for_the_option_and_then_for_the_towers():
    state = practice(with_x(ORCHARD, "T1 X T1 S0")).apply("harvest 1,2")
    assert legal(state) == ["choose 1", "choose 2"]
    assert [*map(str, state.view(0).choice.options)] == [
        "pay 1 water to gain 2 food",
        "pay 1 water to gain 3 coins",
    ]
    assert state.narrate("choose 2") == "chooses to pay 1 water to gain 3 coins with X at (1, 2)"
    assert refused(state, "choose 3").startswith("F24") and refused(state, "finish").startswith("F24")
    end = play(state, "choose 2", "take 1,3", "finish")
    assert end.farms[0].to_text(coins=True) == "T1 X T0 S0 | 3 coins"
    assert end.harvest_report(0).gained == Goods(coins=3)


def test_f24_the_only_option_that_can_be_paid_is_taken_unasked():
    position = with_x("harvest: pay 1 water or 2 coins to gain 1 vp", "T0 X | 2 coins")
    assert practice(position).apply("harvest 1,2").farms[0].to_text(coins=True) == "T0 X* | 1 vp"
    with pytest.raises(IllegalAction, match="option 1 costs 1 water"):
        position.harvest((1, 2), option=1)


def test_f24_an_optional_harvest_card_stays_face_up():
    position = with_x("harvest: you may pay 1 food to gain 2 water", "T0 X+Sign S1 Rice")
    state = practice(position)
    assert position.unpaid() == ((1, 4),) and state.narrate("finish").endswith("; Rice turns face down")
    assert (
        state.apply("finish").farms[0].to_text() == "T0 X+Sign S1 ~Rice"
        and not state.apply("finish").lost_tiles
    )
    assert position.harvest((1, 2)).to_text() == "T2 X+Sign* S0 Rice"


def test_f24_the_options_of_a_tile_combine_with_those_of_its_host():
    tile = Tile("Cart", "card with a harvest ability", ability="harvest: you may pay 1 coin to gain 1 vp")
    options = with_x(ORCHARD, "T1 X").equip(tile, (1, 2)).harvest_options((1, 2))
    assert [(str(each.cost), str(each.gain)) for each in options] == [
        ("1 coin and 1 water", "2 food and 1 vp"),
        ("1 water", "2 food"),
        ("1 coin and 1 water", "3 coins and 1 vp"),
        ("1 water", "3 coins"),
    ]


def test_f24_an_optional_power_outside_the_harvest_may_be_declined():
    def built(text):
        position = with_x("now: you may pay 2 food to gain 5 coins", text)
        return play(practice(position, ["X"]), "pick X", "build", "at 0,1")

    state = built("S2")
    assert [*map(str, state.choice.options)] == ["pay 2 food to gain 5 coins", "do nothing"]
    assert [state.apply(f"choose {n}").farms[0].coins for n in (1, 2)] == [5, 0]
    assert built("S1").step == "harvest"
    waiting = state.farms[0].build_silo((0, 1))
    assert waiting.choice.cell == (2, 1) and Farm.from_text(waiting.to_text(), rules=state.rules) == waiting
    assert waiting.with_location((2, 1), None).choice is None


def seated(ability, *texts):
    """A game in which seat 0 has picked a Mill, and every seat has one of these farms."""
    rules = replace(RULES, deck=DECK.adding(Card("X", "construction", ability=ability)))
    table = game.new_game(len(texts), 0, rules)._table.copy()
    table.farms = tuple(Farm.from_text(text, rules=rules) for text in texts)
    table.phase, table.step, table.picks = "draft", "act", (DECK["Mill"],) * len(texts)
    return State(table)


def test_f26_a_majority_follows_the_other_farms_and_a_tie_counts():
    state = seated("end: gain 5 vp if you have the most buildings", "X Inn | 7 coins", "X Inn", "X")
    tied = state.apply("market 0")
    assert [tied.points(seat) for seat in range(3)] == [2 + 3 + 5, 2 + 5, 0]
    ahead = play(state, "build", "at 2,1")
    assert [ahead.view(2).points(seat) for seat in range(3)] == [3 + 5, 2, 0]
    assert ahead.farms[1].to_text() == "X Inn | rivals 2"
    assert Farm.from_text("X Inn | rivals 2", rules=state.rules) == ahead.farms[1]


def test_f27_only_opponents_gain_and_only_from_the_kind_that_is_named():
    state = seated("when an opponent builds a building: gain 1 coin", "X | 9 coins", "X X", "~X")
    assert [each.coins for each in play(state, "build", "at 2,1").farms] == [2, 2, 0]
    assert [each.coins for each in play(state, "tower", "at 2,1").farms] == [7, 0, 0]


def test_f27_opponents_decide_in_seat_order_and_then_the_round_goes_on():
    state = seated("when an opponent goes to market: gain 1 coin or 1 water", "X", "X", "T0 X T0")
    state = play(state, "market 0")
    assert (state.to_move, state.step, state.interrupted, state.turns_done(0)) == (1, "choose", 0, 0)
    state = play(state, "choose 1", "choose 2")
    assert (state.to_move, legal(state)) == (2, ["pour 1,1", "pour 1,3"])
    state = state.apply("pour 1,3")
    assert (state.to_move, state.step, state.interrupted) == (1, "act", None)
    assert [state.turns_done(seat) for seat in range(3)] == [1, 0, 0]


@pytest.mark.parametrize("players", [2, 4])
def test_bots_play_the_second_deck_and_the_game_is_saved(players):
    tiles = Equipment(
        [
            *EQUIPMENT,
            Tile("Cart", "field or livestock with a harvest ability", ability="harvest: gain 1 vp or 1 food"),
        ]
    )
    match, rng = Match(game.new_game(players, 1, Rules(Deck.second(), tiles, years=2))), Random(0)
    seats = [bots.heuristic_bot, bots.greedy_bot, bots.random_bot, bots.heuristic_bot]
    while not match.state.is_over:
        view = match.state.view(match.state.to_move)
        assert view.sample(rng).view(view.seat) == view
        match.apply(seats[view.seat](view, rng))
    assert any(state.step == "choose" for state in match.states)
    assert Match.from_json(match.to_json()).state == match.state
