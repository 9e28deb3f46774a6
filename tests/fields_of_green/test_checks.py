"""An action is listed as legal exactly when its check passes, in a game and on a farm alone."""

from functools import partial
from itertools import product
from random import Random

import pytest

from gamekit import IllegalAction
from gamekit.fields_of_green import Farm
from gamekit.fields_of_green.model import actions
from gamekit.fields_of_green.rules import building, choosing, harvest
from gamekit.fields_of_green.rules.decisions import RULES
from gamekit.fields_of_green.state import RULEBOOK
from tests.support.fields_of_green import VARIANTS, busy_choice, random_states

ON_CELL = (actions.Place, actions.TakeWater, actions.Pour, actions.Equip, actions.HarvestCard)
PLAIN = (
    "upkeep",
    "build",
    "tower",
    "silo",
    "restore",
    "set aside",
    "finish",
    *(f"market {n}" for n in range(4)),
)


def cells_of(farm):
    return [*farm.locations, *farm.sites(), (40, 40)]


def candidates(state):
    cells, rules = cells_of(state.farms[state.to_move or 0]), state.rules
    yield from map(actions.parse, PLAIN)
    yield from map(actions.Choose, range(5))
    yield from (kind(cell) for kind in ON_CELL for cell in cells)
    yield from (actions.Pick(card.name) for card in (rules.deck if state.step == "pick" else state.choices))
    yield from (kind(tile.name) for kind in (actions.Keep, actions.Attach) for tile in rules.equipment)
    yield from map(actions.Draw, product(range(7 if state.step == "draw" else 1), repeat=4))


def some_states(per_step):
    by_step = {}
    for seed, rules in enumerate(VARIANTS * 3):
        for state in random_states(2 + seed % 3, seed, rules, busy_choice if seed % 3 else Random.choice):
            by_step.setdefault(state.step, []).append(state)
    assert by_step.keys() == RULES.keys()
    return [
        state for those in by_step.values() for state in Random(0).sample(those, min(per_step, len(those)))
    ]


def test_a_game_lists_exactly_the_actions_that_pass_their_check():
    for state in some_states(30):
        passing = accepted(partial(RULEBOOK.checked, state._table), candidates(state))
        assert passing == set(state.legal_actions()), state


def accepted(action, options):
    found = set()
    for option in options:
        try:
            action(option)
        except IllegalAction:
            continue
        found.add(option)
    return found


def check_farm(farm, card, tile):
    cells = cells_of(farm)
    assert accepted(farm.harvest, cells) == set(farm.harvestable())
    assert accepted(lambda cell: farm.build(card, cell), cells) == set(building.card_sites(farm, card))
    assert accepted(lambda cell: farm.equip(tile, cell), cells) == set(farm.hosts(tile))
    assert accepted(farm.build_silo, cells) == set(farm.sites())
    assert accepted(farm.market, range(5)) == set(building.sales(farm))
    assert accepted(farm.pour, cells) == set(farm.towers_with_room() if farm.water_due else ())
    for cell in farm.harvestable():
        owed = harvest.terms(farm, cell).cost.water
        paying = accepted(lambda towers, at=cell: farm.harvest(at, towers), product(farm.towers, repeat=owed))
        assert {tuple(sorted(towers)) for towers in paying} == set(farm.water_payments(cell, owed))
    assert accepted(farm.choose, range(6)) == set(choosing.payable(farm, farm.choice) if farm.choice else ())
    assert farm.points() == farm.score().total


def test_a_farm_lists_exactly_what_its_methods_accept():
    rng = Random(0)
    for state in some_states(12):
        farm, rules = state.farms[state.to_move or 0], state.rules
        check_farm(farm, rng.choice(list(rules.deck)), rng.choice(list(rules.equipment)))


def test_f5_nothing_is_harvestable_while_new_water_waits():
    farm = Farm.from_text("T1 Barley T1 / S1 . .", coins=5).upkeep()
    assert farm.harvestable() == ()
    with pytest.raises(IllegalAction, match="F5"):
        farm.harvest((1, 2))
    assert farm.pour((1, 1)).pour((1, 1)).harvestable() == ((1, 2),)
