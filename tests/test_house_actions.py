"""House rules that act: a new action, goods at a moment, and an early end."""

from random import Random

import pytest

import gamekit
from gamekit import HouseRule, IllegalAction, InputError, Match, SaveError, bots, fields_of_green, sanssouci
from gamekit_widgets import play
from tests.support.playing import played

WATER = HouseRule("Water seller", offers=["buy a water"], effect=lambda p, text: {"coins": -2, "water": 1})
FORTY = HouseRule("First to 40", ends=lambda p: max(sheet.total for sheet in p.scores()) >= 40)
LAST = HouseRule(
    "Help the last",
    at="year",
    gives=lambda p, seat: {"coins": 3} if p.points(seat) < p.points(seat - 1 if seat else 1) else None,
)
BY_SEAT = HouseRule("Seat bonus", at="start", gives=lambda p, seat: {"coins": 2 * seat, "food": seat})
GARDENER = HouseRule(
    "Hire a gardener",
    offers=["hire"],
    check=lambda p, text: "that space is taken." if (6, 5) in p.garden.occupied() else None,
    effect=lambda p, text: {"points": 9, "garden": p.garden.with_cell((6, 5), "G")},
)


def farm_rules(*house_rules, **settings):
    return fields_of_green.Rules(house_rules=house_rules, **settings)


def test_a_new_action_is_paid_for_once_in_a_turn_and_the_turn_goes_on():
    farm = fields_of_green.Farm.from_text("T0 S0 T0", rules=farm_rules(WATER), coins=5)
    state = fields_of_green.practice(farm, ["Barley"]).apply("pick Barley")
    assert state.narrate("buy a water") == "uses a house rule: buy a water"
    state = state.apply("Buy a water").apply("pour 1,3")
    assert (state.step, state.farms[0].coins, state.farms[0].water) == ("act", 3, {(1, 1): 0, (1, 3): 1})
    assert "buy a water" not in map(str, state.legal_actions())


def test_one_that_cannot_be_paid_for_is_refused_under_its_name():
    farm = fields_of_green.Farm.from_text("T0 S0", rules=farm_rules(WATER), coins=1)
    state = fields_of_green.practice(farm, ["Barley"]).apply("pick Barley")
    with pytest.raises(IllegalAction, match="Water seller: this costs 2 coins, and you have 1"):
        state.apply("buy a water")


def test_goods_come_at_their_moment():
    rain = HouseRule("Rain", at="harvest", gives=lambda p, seat: {"water": 9})
    assert [f.coins for f in fields_of_green.new_game(3, 1, farm_rules(BY_SEAT)).farms] == [15, 17, 19]
    states = played(
        fields_of_green, [bots.heuristic_bot, bots.random_bot], rules=farm_rules(LAST, rain, years=2)
    ).states
    harvest = next(state for state in states if state.phase == "harvest")
    assert {level for farm in harvest.farms for level in farm.levels} == {3}
    number = next(number for number, state in enumerate(states) if state.year == 2)
    before, after = states[number - 1 : number + 1]
    gains = [after.farms[seat].coins - before.farms[seat].coins for seat in (0, 1)]
    assert gains == [0, 3] and before.points(0) > before.points(1)


@pytest.mark.parametrize("game", [sanssouci, fields_of_green])
def test_the_game_ends_after_the_turn_that_reaches_40(game):
    match = played(game, [bots.heuristic_bot] * 2, rules=game.Rules(house_rules=[FORTY]))
    assert 40 <= max(map(match.state.points, (0, 1))) < 60
    assert Match.from_code(match.to_code(), [FORTY]).state == match.state


@pytest.mark.parametrize(
    ("game", "rules", "players"),
    [(sanssouci, [GARDENER, FORTY], 2), (fields_of_green, [WATER, LAST], 2), (fields_of_green, [WATER], 3)],
)
def test_a_game_with_them_keeps_every_promise(game, rules, players):
    settings = {"years": 2, "hand_size": 3} if game is fields_of_green else {}
    assert gamekit.check_game(game, players, rules=game.Rules(house_rules=rules, **settings), games=1)


@pytest.mark.parametrize("bot", [bots.heuristic_bot, bots.greedy_bot])
def test_bots_take_a_good_action_and_leave_a_bad_one_and_the_lab_counts_it(bot):
    gift = HouseRule(
        "Gift", offers=["gift", "fine"], effect=lambda p, text: {"vp": 2 if text == "gift" else -2}
    )
    (record,) = gamekit.simulate(
        fields_of_green, [bot] * 2, 1, seed=1, rules=farm_rules(gift, years=1, hand_size=3)
    )
    assert (record.uses("gift"), record.uses("fine"), record.uses("Gift")) == (8, 0, 8)
    (record,) = gamekit.simulate(
        sanssouci, [bot] * 2, 1, seed=1, rules=sanssouci.Rules(house_rules=[GARDENER])
    )
    assert record.uses("hire") == 2


def test_the_board_offers_it_and_an_edited_effect_is_noticed():
    board = play(
        sanssouci, ["human", bots.random_bot], 1, sanssouci.Rules(house_rules=[GARDENER]), autosave=False
    )
    while board.match.state.phase != "noble":
        board.canvas.click(f"play:{board.match.state.legal_actions()[0]}")
    assert 'data-target="play:hire"' in board.canvas.svg
    assert str(bots.hint(board.match.state.view(0))[0].description) == "Play “hire”"
    board.canvas.click("play:hire")
    assert board.match.state.gardens[0].kind((6, 5)) == "G"
    edited = HouseRule(GARDENER.name, offers="hire", effect=lambda p, text: {"points": 1})
    with pytest.raises(SaveError, match="has changed"):
        Match.from_code(board.match.to_code(), [edited])


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"offers": ["x"]}, "needs both offers= and effect="),
        ({"at": "dawn", "gives": lambda p, seat: {}}, "needs at='start', 'year', 'turn' or 'harvest'"),
        ({"at": "start", "gives": lambda p, seat: {"coin": 1}}, "Did you mean 'coins'"),
        ({"at": "start", "gives": lambda p, seat: 3}, "must give a dict"),
        ({"at": "start", "gives": lambda p, seat: {"water": -1}}, "no water"),
        ({"offers": "x", "effect": lambda p, text: {}, "check": lambda p, text: True}, "a reason or None"),
        ({"ends": lambda p: 1 / 0}, "failed on.*ZeroDivisionError"),
    ],
)
def test_a_slip_is_named(parts, cause):
    with pytest.raises(InputError, match=cause):
        state, rng = fields_of_green.new_game(2, 1, farm_rules(HouseRule("Mine", **parts))), Random(1)
        while not state.is_over:
            state = state.apply(rng.choice(state.legal_actions()))


def test_a_gift_at_the_start_reaches_every_garden_and_one_of_another_size_is_refused():
    def started(gift):
        rule = HouseRule("Gift", at="start", gives=lambda position, seat: gift)
        state = sanssouci.new_game(seed=1, rules=sanssouci.Rules(house_rules=[rule]))
        return state.apply("garden A").apply("garden A")

    assert [seat.house_points for seat in started({"points": 3}).seats] == [3, 3]
    with pytest.raises(InputError, match="a garden must keep its size"):
        started({"garden": sanssouci.Garden.from_text("##/..")})


def test_a_gift_of_water_goes_to_the_tower_with_most_room():
    rule = HouseRule("Rain", at="harvest", gives=lambda position, seat: {"water": 2})
    farm = fields_of_green.Farm.from_text("T2 S1 T0", rules=fields_of_green.Rules(house_rules=[rule]))
    state = fields_of_green.practice(farm, hand=["Barley"]).apply("pick Barley").apply("market 0")
    assert state.farms[0].levels == (2, 2)
