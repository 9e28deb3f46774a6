"""Every text form of a farm reads back, over the whole allowed range."""

from dataclasses import replace

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from gamekit import InputError
from gamekit.fields_of_green import SILO, TOWER, Card, Deck, Equipment, Farm, Location, Rules, Tile
from gamekit.fields_of_green.rules.farm_text import MAX_GOODS, MAX_SIDE

AMOUNTS = st.sampled_from([0, 1, 999, 1000, 12_345, MAX_GOODS]) | st.integers(0, MAX_GOODS)
PIECES = [*"Ts3 0.,;/|+~*%-_'\"(é…\uff0c\uff0f\u00a0\u200b", " aside", " set", "%2F", "000", "coins"]
NAMES = st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join) | st.text(
    min_size=1, max_size=6
)
CELLS = st.tuples(*[st.sampled_from([1, 2, 3])] * 2)


@settings(max_examples=100)
@given(NAMES, st.lists(st.tuples(CELLS, st.integers(0, 3)), max_size=4), st.tuples(*[AMOUNTS] * 6))
@example("T3", [((1, MAX_SIDE), 2), ((MAX_SIDE, 1), 1)], (1000,) * 6)
def test_any_farm_reads_back(name, placed, amounts):
    try:
        card, tile = Card(name, "field", ability="harvest: gain 1 vp"), Tile(name, "location")
    except InputError:
        assume(False)
    rules = Rules(Deck([card]), Equipment([tile]), tower_capacity=20, silo_capacity=20)
    kinds = TOWER, SILO.with_tile(tile), Location.of(card).with_tile(tile), Location.of(card, face_up=False)
    coins, food, vp, water, water_due, equipment_due = amounts
    farm = Farm.from_text(".", rules=rules)
    for cell, kind in placed:
        farm = farm.with_location(cell, kinds[kind], water)
    farm = replace(
        farm.with_goods(coins, food, vp),
        spare=(tile, tile),
        harvested=frozenset(farm.unharvested()[:1]),
        water_due=water_due,
        equipment_due=equipment_due,
    )
    assert Farm.from_text(farm.to_text(coins=True), rules=rules) == farm
    assert Farm.from_text(farm.to_text(), coins=farm.coins, rules=rules) == farm


@pytest.mark.parametrize("goods", ["1,000 coins, 200 vp", "200 vp,1,000 coins", "1000 coins,200 vp"])
def test_a_comma_between_thousands_is_read(goods):
    farm = Farm.from_text(f"T3 | {goods}")
    assert (farm.coins, farm.vp) == (1000, 200)
