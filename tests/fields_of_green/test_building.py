"""F11 to F17: the five actions, and the reach of water and food."""

import pytest

from gamekit import IllegalAction
from gamekit.fields_of_green import practice
from tests.support.fields_of_green import DECK, farm, play, refused


def holding(card, text, coins=10, **rules):
    """About to choose an action for this card."""
    return practice(farm(text, coins=coins, **rules), [card, "Inn"]).apply(f"pick {card}")


def test_f11_pay_and_place_next_to_a_location():
    state = holding("Baths", "T3 S1").apply("build")
    assert play(state, "at 2,1").farms[0] == farm("T1 S0 / Baths .", coins=8)
    assert refused(state, "at 2,3") == "F11: (2, 3) is not orthogonally next to one of your locations."
    assert refused(state, "at 1,2") == "F11: (1, 2) is taken by the silo."


def test_f11_a_card_need_not_touch_the_starting_two():
    assert play(holding("Barley", "T3 S1 Hens"), "build", "at 1,4").farms[0].to_text() == "T3 S1 Hens Barley"


def test_f11_an_immediate_ability_applies_now():
    assert play(holding("Stall", "T3 S1", coins=1), "build", "at 2,1").farms[0].coins == 3


def test_f11_a_harvest_cost_need_not_be_in_sight():
    assert "build" in map(str, holding("Mules", "T0 S0").legal_actions())


@pytest.mark.parametrize(
    ("text", "coins", "reason"),
    [
        ("T3 S1", 1, "F11: Baths costs 2 coins, and the farm has 1."),
        ("T3 S0", 2, "F13: Baths costs 1 food, and the silos hold 0."),
        ("T0 S1", 2, "F12: Baths costs 2 water, and no tower has any."),
        ("T1 S1", 2, "F12: Baths costs 2 water, and the towers in reach of (0, 1) hold only 1."),
    ],
)
def test_a_card_that_cannot_be_paid_for_is_refused_with_the_cause(text, coins, reason):
    assert refused(holding("Baths", text, coins), "build") == reason


def test_building_above_or_left_shifts_the_farm():
    grown = farm("T1 S1 T2", coins=9).build_tower((0, 3)).build(DECK["Barley"], (2, 0))
    assert grown.to_text() == ". . . T3 / Barley T1 S1 T2"


def test_f12_a_gap_is_not_a_step():
    position = farm("T3 . Barley / S0 S0 S0")
    assert position.towers_in_reach((1, 3)) == ()
    assert position.path((1, 3), (1, 1)) == ((1, 3), (2, 3), (2, 2), (2, 1), (1, 1))
    reason = "F12: the nearest tower with water is 4 steps away; the gap at (1, 2) is not a step."
    assert refused(practice(position), "harvest 1,3") == reason


def test_f12_two_steps_reach_and_three_do_not_and_open_areas_count():
    position = farm("T3 ~Hens Barley Barley")
    assert position.harvestable() == ((1, 3),)
    assert "3 steps away; its water travels 2 steps" in refused(practice(position), "harvest 1,4")
    assert farm("T3 ~Hens Barley Barley", water_reach=3).harvestable() == ((1, 3), (1, 4))


def test_f12_the_player_splits_a_cost_among_towers():
    state = practice(farm("T2 Rice T2 S0 S0 T3")).apply("harvest 1,2")
    assert [str(action) for action in state.legal_actions()] == ["take 1,1", "take 1,3"]
    assert play(state, "take 1,1", "take 1,3").farms[0].levels == (1, 1, 3)
    assert play(state, "take 1,3", "take 1,3").farms[0].levels == (2, 0, 3)
    assert refused(state, "take 1,6").startswith("F12: the tower at (1, 6) is 4 steps away")
    assert refused(state, "take 1,4") == "F12: water comes from towers, and there is none at (1, 4)."


def test_f12_a_payment_without_a_choice_is_not_asked_about():
    assert practice(farm("T1 Rice T1 S0")).apply("harvest 1,2").farms[0].levels == (0, 0)
    assert play(practice(farm("T1 Rice T2 S0")), "harvest 1,2", "take 1,1").farms[0].levels == (0, 1)


def test_f12_without_splitting_one_tower_pays_all():
    assert "from one tower" in refused(practice(farm("T1 Rice T1", split_water=False)), "harvest 1,2")
    state = play(practice(farm("T2 Rice T3 / . T1 .", split_water=False)), "harvest 1,2")
    assert refused(state, "take 2,2") == "F12: one tower must pay all 2 water, and this holds 1."
    assert state.apply("take 1,3").farms[0].levels == (2, 1, 1)


def test_f12_holds_for_the_cost_of_building():
    state = holding("Baths", "T3 S1 Hens").apply("build")
    assert refused(state, "at 1,4").startswith("F12")
    assert "at 2,2" in map(str, state.legal_actions())


def test_payments_can_be_listed_and_named_on_a_farm_alone():
    position = farm("T1 Rice T2 S0")
    assert position.water_payments((1, 2), 2) == (((1, 1), (1, 3)), ((1, 3), (1, 3)))
    assert position.harvest((1, 2), [(1, 3), (1, 3)]).levels == (1, 0)
    with pytest.raises(IllegalAction, match="no water left"):
        position.harvest((1, 2), [(1, 1), (1, 1)])
    with pytest.raises(IllegalAction, match="2 water is owed"):
        position.harvest((1, 2), [(1, 1)])


def test_f13_food_travels_any_distance_unless_the_rules_limit_it():
    assert farm("S1 T0 T0 T0 T0 Hens").harvest((1, 6)).coins == 2
    limited = farm("S1 T0 T0 Hens", silo_reach=2)
    assert limited.silos_in_reach((1, 4)) == ()
    assert refused(practice(limited), "harvest 1,4").startswith("F13")


def test_f14_a_tower_costs_2_and_comes_full():
    state = play(holding("Mill", "T0 S1"), "tower", "at 1,3")
    assert state.farms[0] == farm("T0 S1 T3", coins=8)
    assert state.discards == (DECK["Mill"],)
    assert refused(holding("Mill", "T0 S1", coins=1), "tower").startswith("F14: a tower costs 2 coins")


def test_f15_a_silo_is_free_empty_and_without_a_type():
    state = play(holding("Mill", "T0 S1", coins=0), "silo", "at 1,3")
    assert state.farms[0] == farm("T0 S1 S0")
    assert state.farms[0].locations[1, 3].tags == {"location", "silo"}
    assert refused(holding("Mill", "T0 S1").apply("silo"), "at 5,5").startswith("F15")


@pytest.mark.parametrize(("food", "coins"), [(0, 2), (1, 4), (2, 6)])
def test_f16_the_market(food, coins):
    state = holding("Mill", "T0 S4", coins=0).apply(f"market {food}")
    assert state.farms[0] == farm(f"T0 S{4 - food}", coins=coins)


def test_f16_sells_at_most_two_and_only_what_there_is():
    assert refused(holding("Mill", "T0 S4"), "market 3") == "F16: the market buys 0 to 2 food, not 3."
    assert refused(holding("Mill", "T0 S1"), "market 2").startswith("F16")


def test_f17_restoring_costs_1_and_repeats_no_immediate_ability():
    state = holding("Mill", "T0 ~Stall").apply("restore")
    assert refused(state, "at 1,1").startswith("F17")
    assert state.apply("at 1,2").farms[0] == farm("T0 Stall", coins=9)
    assert state.apply("at 1,2").view(0).discards == (DECK["Mill"],)
    assert refused(holding("Mill", "T0 Stall"), "restore") == "F17: the farm has no open area to restore."
    assert refused(holding("Mill", "T0 ~Stall", coins=0), "restore").startswith("F17: restoring costs 1 coin")


def test_a_preview_tells_points_and_water_without_shifting_cells():
    position = farm("T1 Barley . / S0 Mill .", coins=7)
    beside_mill = position.preview(DECK["Barley"], (2, 3))
    assert (beside_mill.refusal, beside_mill.points, beside_mill.watered) == (None, 3, False)
    above = position.preview(DECK["Barley"], (0, 1))
    assert (above.points, above.towers, above.water, above.watered) == (1, ((1, 1),), 1, True)
    assert not position.preview(DECK["Rice"], (0, 1)).watered
    assert position.preview(DECK["Inn"], (0, 1)).refusal.rule == "F11"
