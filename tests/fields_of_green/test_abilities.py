"""Each kind of ability, on a farm worked out by hand. X is the card under test."""

import pytest

from gamekit.fields_of_green import Card, Goods
from tests.support.fields_of_green import DECK, farm


def with_x(ability, text, kind="building", coins=0):
    return farm(text, Card("X", kind, ability=ability), coins=coins)


def build(position, name, cell):
    return position.build(position.rules.deck[name], cell)


LAND = """
    Barley Barley X    Hens  .
    Rice   .      T1   Mules Rice
    S0     ~Rice  Mill .     Barley
"""


@pytest.mark.parametrize(
    ("words", "points"),
    [
        ("3 vp", 3),
        ("2 vp per adjacent field", 2),
        ("1 vp per field next door", 1),
        ("1 vp per adjacent location", 3),
        ("1 vp for each adjacent card", 2),
        ("1 vp per adjacent gap", 1),
        ("1 vp per livestock within 2 steps", 2),
        ("1 vp per cereal within 3 steps", 4),
        ("1 vp per cereal field on the farm", 5),
        ("1 vp per 2 fields", 2),
        ("1 vp per field up to 4", 4),
        ("1 vp per building", 2),
        ("1 vp per other building", 1),
        ("1 vp per open area", 1),
        ("1 vp per water tower and 2 vp per silo", 3),
        ("1 vp per card with a harvest ability", 7),
        ("1 vp per other card with an end ability", 1),
        ("1 vp per location in this row", 4),
        ("1 vp per location in this column", 3),
        ("1 vp per field in the largest cluster", 3),
        ("1 vp per livestock in this cluster", 2),
        ("1 vp per type of adjacent card", 2),
        ("1 vp per subtype of livestock", 2),
        ("1 vp per step to the nearest silo", 4),
        ("1 vp per step to the farthest livestock", 2),
        ("1 vp per step to the nearest construction", 0),
        ("5 vp if at least 5 fields", 5),
        ("5 vp if there are at least 6 fields", 0),
        ("5 vp if at most 2 livestock", 5),
        ("5 vp if at most 1 livestock", 0),
        ("4 vp if no adjacent building", 4),
        ("1 vp and 4 more vp if no building within 2 steps", 1),
    ],
)
def test_counts_thresholds_isolation_and_clusters(words, points):
    assert [line.points for line in with_x(f"end: gain {words}", LAND).score() if "X at" in line.label] == [
        points
    ]


def test_fixed_gain():
    after = build(with_x("now: gain 2 coins, and 1 food and 3 vp", "T0 S0"), "X", (2, 1))
    assert after.to_text(coins=True) == "T0 S1 / X . | 2 coins, 3 vp"


def test_conversion():
    assert farm("T1 Mules S2").harvest((1, 2)).to_text(coins=True) == "T0 Mules* S0 | 4 coins, 1 vp"


@pytest.mark.parametrize(("food", "after"), [(1, (1, 0)), (2, (0, 5))])
def test_a_conversion_outside_the_harvest_happens_if_it_can_be_paid(food, after):
    built = build(with_x("now: pay 2 food to gain 5 coins", f"S{food}"), "X", (1, 2))
    assert (built.food, built.coins) == after


def test_gain_equipment():
    assert build(with_x("now: gain 2 equipment", "T0"), "X", (1, 2)).equipment_due == 2


def test_refill_towers():
    assert build(with_x("now: refill adjacent towers", "T0 T1 . T2"), "X", (1, 3)).levels == (0, 3, 3)
    assert with_x("harvest: refill every tower", "T0 T1 X").harvest((1, 3)).levels == (3, 3)


def test_a_harvest_cost_that_grows_with_a_count():
    ability = "harvest: pay 1 food per livestock in this cluster to gain 9 coins"
    assert with_x(ability, "X Hens Mules S0 Hens", "livestock").harvests()[1, 1].cost == Goods(food=3)


def test_a_trigger_next_door():
    position = with_x("when you build a field next door: gain 4 coins", "T0 X", coins=1)
    assert build(position, "Barley", (0, 2)).coins == 4
    assert build(position, "Barley", (2, 1)).coins == build(position, "Hens", (2, 2)).coins == 0


def test_a_trigger_is_not_set_off_by_its_own_card_but_by_the_next_copy():
    one = build(with_x("when you build a location: gain 1 vp", "T0"), "X", (1, 2))
    assert (one.vp, build(one, "X", (1, 3)).vp, one.build_silo((1, 3)).vp) == (0, 1, 1)


def test_market_and_upkeep_abilities():
    position = with_x("when you go to market: gain 1 vp; upkeep: gain 2 coins", "X")
    assert (position.market().vp, position.market().coins) == (1, 2)
    assert (position.upkeep().vp, position.upkeep().coins) == (0, 5)


def test_more_reach_for_a_tower_or_a_card():
    pump = with_x("always: adjacent towers reach 1 step further", "T3 S0 X T3 S0 S0 Barley Barley")
    assert (pump.towers_in_reach((1, 7)), pump.towers_in_reach((1, 8))) == (((1, 4),), ())
    hose = with_x("always: this card reaches 2 steps further", "T3 S0 S0 Barley X")
    assert (hose.towers_in_reach((1, 4)), hose.towers_in_reach((1, 5))) == ((), ((1, 1),))


def test_more_capacity_lasts_while_the_card_is_face_up():
    ability = "always: towers hold 2 more water; always: adjacent silos hold 1 more food; harvest: gain 1 vp"
    position = with_x(ability, "T5 X S5 S4")
    assert position.food_capacity == 9
    assert position.finish_harvest().to_text() == "T3 ~X S4 S4"


def test_smaller_costs():
    position = with_x(
        "always: adjacent fields need 3 water less; always: buildings cost 2 coins less", "X Rice Rice"
    )
    assert [card.cost.water for card in position.harvests().values()] == [0, 2]
    assert (position.price(DECK["Mill"]), position.price(DECK["Hens"])) == (Goods(5), Goods(1))


def test_paying_at_the_end_to_use_the_best_building_again():
    position = with_x("end: pay 2 coins to use an adjacent building again", "Barley Mill X Inn Hens")
    assert position.with_goods(coins=2).points() - position.points() == 2


def test_repeats_do_not_repeat_each_other():
    position = with_x("end: gain 1 vp and use an adjacent building again", "X X X")
    assert position.points() == 3 * 2


def test_paying_food_at_the_end():
    assert with_x("end: pay 2 food to gain 3 vp", "X X S3").points() == 3


def test_a_subtype_of_the_designers_own():
    tulips, shop = (
        Card("Tulips", "field", "Flower"),
        Card("Shop", "building", ability="end: gain 2 vp per flower field"),
    )
    assert farm("Tulips Shop Barley Tulips", tulips, shop).points() == 4 + 1


@pytest.mark.parametrize(
    ("ability", "near", "far"),
    [
        ("always: adjacent fields yield 1 more food", Goods(food=1), Goods()),
        ("always: cereals yield 2 more coins", Goods(coins=2), Goods(coins=2)),
        ("when you harvest an adjacent card: gain 1 vp", Goods(vp=1), Goods()),
        ("when you harvest a livestock: gain 1 coin", Goods(), Goods()),
    ],
)
def test_a_card_makes_others_yield_more_while_it_is_face_up(ability, near, far):
    up, down = (with_x(ability, f"{x} Barley Barley / S0 T3 S0") for x in ("X", "~X"))
    for cell, more in ((1, 2), near), ((1, 3), far):
        after, plain = up.harvest(cell), down.harvest(cell)
        assert (
            Goods(coins=after.coins - plain.coins, food=after.food - plain.food, vp=after.vp - plain.vp)
            == more
        )
