"""F18 to F23: the harvest, equipment and the final score."""

import random
from dataclasses import replace

import pytest

from gamekit.fields_of_green import Card, Equipment, Farm, Goods, Rules, State, Tile, new_game, practice
from tests.support.fields_of_green import EQUIPMENT, RULES, farm, play, play_until, refused

EXAMPLE_CARDS = (
    Card("F1", "field", ability="harvest: pay 1 water to gain 2 food"),
    Card("F2", "field", ability="harvest: pay 1 water to gain 1 vp"),
    Card("F3", "field", ability="harvest: pay 2 water to gain 2 food"),
    *(
        Card(f"H{number}", "livestock", ability=f"harvest: pay 2 food to gain {coins} coins")
        for number, coins in enumerate((4, 3, 5, 4), 1)
    ),
)
EXAMPLE = farm("F1 T2 F2 F3 T2 / S2 H1 H2 H3 H4", *EXAMPLE_CARDS, water_reach=1)


def test_f18_the_rulebook_harvest():
    state = play(practice(EXAMPLE), "harvest 1,1", "harvest 1,3")
    assert (state.farms[0].food, state.farms[0].vp) == (4, 1)
    state = play(state, "harvest 2,2", "harvest 2,3", "harvest 1,4", "harvest 2,4")
    assert refused(state, "harvest 2,5") == "F13: H4 needs 2 food, and the silos hold 0."
    assert state.narrate("finish") == "ends the harvest; H4 turns face down"
    after = state.apply("finish").farms[0]
    assert after.to_text(coins=True) == "F1 T0 F2 F3 T0 / S0 H1 H2 H3 ~H4 | 12 coins, 1 vp"


def test_f18_the_third_field_before_the_herds_loses_its_food():
    full = EXAMPLE.harvest((1, 1))
    assert full.spill((1, 4)) == 2
    assert full.harvest((1, 4)).food == 4


def test_f18_each_card_once_a_year_and_in_year_4_too():
    state = practice(farm("T3 Barley S0"), year=3).apply("harvest 1,2")
    assert refused(state, "harvest 1,2") == "F18: the Barley at (1, 2) has been harvested this year."
    assert refused(state, "harvest 1,3") == "F18: the silo at (1, 3) has no harvest ability."
    state = play_until(
        state, lambda s: "market 0" if s.step == "act" else s.legal_actions()[-1], year=4, step="harvest"
    )
    assert "harvest 1,2" in map(str, state.legal_actions())


def test_f18_equipment_from_one_card_serves_the_next():
    ox = Card("Ox", "livestock", ability="harvest: gain 1 equipment")
    state = practice(farm("Ox T1 Barley S0", ox), tiles=["Hoe"])
    assert play(state, "harvest 1,1", "keep Hoe", "equip 1,3", "harvest 1,3").farms[0].food == 3


def test_f18_water_from_one_card_serves_the_next():
    spring = Card("Spring", "field", ability="harvest: gain 2 water")
    position = farm("Spring T0 Rice T0 S0", spring)
    first = ("harvest 1,1", "pour 1,4", "pour 1,4")
    assert play(practice(position), *first, "harvest 1,3").farms[0].food == 3


def test_f19_an_unpaid_card_becomes_an_open_area():
    state = practice(farm("T3 Barley+Gate Mill S0 | 2 vp")).apply("finish")
    assert state.farms[0] == farm("T3 ~Barley Mill S0 | 2 vp")
    assert state.lost_tiles == (EQUIPMENT["Gate"],)
    assert state.points(0) == 1 + 2  # The mill has no field beside it, and the tokens stay.


def test_f19_an_open_area_takes_no_card_and_gives_no_harvest():
    position = farm("T3 ~Barley", coins=5)
    assert refused(play(practice(position, ["Hens"]), "pick Hens", "build"), "at 1,2").startswith("F19")
    assert refused(practice(position), "harvest 1,2").startswith("F19")


def drawing(text, tiles, hand=("Shed", "Barley", "Hens")):
    return play(practice(farm(text, coins=9), hand, tiles=tiles), "pick Shed", "build", "at 2,1")


def test_f20_draw_three_keep_one_and_put_two_under():
    state = drawing("T3 Barley", ["Lid", "Hoe", "Gate", "Sign"])
    assert [str(action) for action in state.legal_actions()] == ["keep Lid", "keep Hoe", "keep Gate"]
    assert refused(state, "keep Sign").startswith("F20")
    stack = [tile.name for tile in state.apply("keep Hoe").tiles]
    assert (stack[0], stack[-2:], len(stack)) == ("Sign", ["Lid", "Gate"], 9)


def test_f20_hosts_and_two_different_tiles():
    plain = "T3 Barley+Hoe Barley+Gate+Sign Barley ~Rice Hens"
    state = drawing(plain, ["Hoe"]).apply("keep Hoe")
    assert [str(action) for action in state.legal_actions()] == ["equip 1,4", "set aside"]
    assert "must differ" in refused(state, "equip 1,2")
    assert "at most two tiles" in refused(state, "equip 1,3")
    assert refused(state, "equip 1,6").startswith("F20: the host of Hoe is a field with a harvest ability")
    meadow = Card("Meadow", "field")
    assert farm("Meadow", meadow).hosts(EQUIPMENT["Hoe"]) == ()
    assert farm("Meadow", meadow).hosts(EQUIPMENT["Gate"]) == ((1, 1),)


@pytest.mark.parametrize(("copies", "step"), [(2, "keep"), (0, "harvest")])
def test_f20_draw_what_there_is(copies, step):
    rules = replace(RULES, equipment=Equipment([Tile("Hoe", "field", copies)]))
    state = play(
        practice(Farm.from_text("T3", coins=1, rules=rules), ["Shed"]), "pick Shed", "build", "at 1,2"
    )
    assert (state.step, len(state.drawn), state.farms[0].equipment_due) == (step, copies, 0)


def test_f20_only_the_drawer_remembers_the_tiles_put_under():
    def build_sheds(state):
        wanted = [a for a in state.legal_actions() if str(a) in ("draw 1-1-4-0", "pick Shed")]
        return (wanted or state.legal_actions())[0]

    state = play_until(new_game(2, 1, RULES), build_sheds, step="keep")
    seat = state.to_move
    assert all(tile.is_hidden for tile in state.view(1 - seat).drawn)
    state = state.apply(state.legal_actions()[0])
    own, other = (
        {state.view(s).sample(random.Random(n)).tiles[-2:] for n in range(9)} for s in (seat, 1 - seat)
    )
    assert own == {state.tiles[-2:]}
    assert len(other) > 1


def test_f21_a_tile_set_aside_goes_only_on_a_location_as_it_is_built():
    state = play(drawing("T3 Barley", ["Hoe"]), "keep Hoe", "set aside")
    assert state.farms[0].spare == (EQUIPMENT["Hoe"],)
    assert refused(state, "equip 1,2").startswith("F21")
    assert play(state, "pick Hens", "build", "at 1,3").step == "pick"
    built = play(state, "pick Barley", "build", "at 0,1")
    assert built.apply("attach Hoe").farms[0].to_text() == "Barley+Hoe . / T3 Barley / Shed ."
    assert built.apply("set aside").farms[0].spare == (EQUIPMENT["Hoe"],)


def test_f21_effects_on_placing_and_ongoing():
    assert farm("T3 Hens").equip(EQUIPMENT["Sign"], (1, 2)).coins == 2
    assert farm("T3").equip(EQUIPMENT["Lid"], (1, 1)).upkeep().levels == (4,)


def example_farm(printed, tiles, ends, stores, goods):
    cards = [
        Card("P", "field", vp=printed),
        *(Card(f"E{n}", "building", ability=f"end: gain {n} vp") for n in set(ends)),
    ]
    equipment = [Tile(f"Q{n}", "card", ability=f"end: gain {n} vp") for n in (2, 3, 8)]
    row = ["+".join(["P", *(f"Q{n}" for n in tiles)]), *(f"E{n}" for n in ends)]
    return Farm.from_text(f"{' '.join(row)} / {stores} | {goods}", rules=Rules(cards, equipment))


def test_f22_the_rulebook_final_scores():
    first = example_farm(23, [8], [6, 3, 3, 5], "T0 T0 T0 T1 S4 S4", "22 coins")
    second = example_farm(22, [3, 2], [6, 5, 4], "T0 T2 S3", "32 coins, 4 vp, Q8 aside")
    assert list(first.score().by_category().values()) == [23, 0, 8, 0, 7, 4, 3, 17]
    assert list(second.score().by_category().values()) == [22, 4, 5, 1, 10, 1, 1, 15]
    assert (first.score().total, second.score().total) == (first.points(), second.points()) == (62, 59)


@pytest.mark.parametrize(("coins", "equipment", "coin_points"), [(2, 0, 0), (3, 4, 0), (8, 6, 0), (9, 6, 1)])
def test_f22_equipment_is_paid_for_before_coins_count(coins, equipment, coin_points):
    sheet = farm("Mill+Plaque Barley Mill+Plaque Barley", coins=coins).score().by_category()
    assert (sheet.get("equipment", 0), sheet["coins"]) == (equipment, coin_points)


def test_f22_an_end_payment_that_loses_points_is_not_made():
    assert farm("Mill+Plaque", coins=3).score().by_category()["coins"] == 1


@pytest.mark.parametrize(
    ("farms", "winners"),
    [
        (["T1 | 3 coins", "T1 S0 S0 | 2 coins"], (0,)),
        (["T1 | 2 coins", "T1 ~Hens"], (1,)),
        (["T1 | 2 coins", "T1 | 1 coin"], (0,)),
        (["T1 | 2 coins", "S0 | 2 coins"], (0, 1)),
    ],
)
def test_f23_points_then_locations_then_coins_then_shared(farms, winners):
    table = new_game(2, 1, RULES)._table.copy()
    table.farms = tuple(map(farm, farms))
    assert State(table).winners() == winners


def test_the_report_tells_what_was_gained_and_what_each_turned_card_lacked():
    state = practice(farm("Barley T2 Rice+Gate Hens / . S3 Mules ."), year=1)
    assert state.harvest_report(0) is None
    report = play(state, "harvest 1,1", "harvest 1,4", "finish").view(0).harvest_report(0)
    assert report[:5] == (1, ((1, 1), (1, 4)), Goods(water=1, food=1), Goods(coins=2, food=2), 1)
    assert [(turned.card.name, turned.lacked, turned.tiles) for turned in report.turned] == [
        ("Rice", Goods(water=1), (EQUIPMENT["Gate"],)),
        ("Mules", Goods(), ()),
    ]
