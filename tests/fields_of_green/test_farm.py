"""The farm's graph against networkx, editing, and what must hold through whole games."""

import pickle
from dataclasses import replace

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.random_farms import check_games
from gamekit import InputError
from gamekit.fields_of_green import SILO, TOWER, Card, Location, Rules, Tile, practice
from tests.support.fields_of_green import DECK, RULES, farm, random_states

GRIDS = st.lists(
    st.lists(st.sampled_from([".", ".", "T1", "S0", "Barley", "~Hens"]), min_size=5, max_size=5),
    min_size=1,
    max_size=5,
)


@given(GRIDS, st.integers(0, 5), st.none() | st.integers(0, 4))
def test_reach_equals_what_networkx_finds(rows, water_reach, silo_reach):
    position = farm(" / ".join(map(" ".join, rows)), water_reach=water_reach, silo_reach=silo_reach)
    grid = nx.grid_2d_graph(range(7), range(7))
    assert nx.utils.edges_equal(position.graph().edges, grid.subgraph(position.locations).edges)
    assert set(position.sites()) == nx.node_boundary(grid, position.locations)
    for cell in (*position.locations, *position.sites()):
        steps = nx.shortest_path_length(grid.subgraph([*position.locations, cell]), cell)
        assert position.steps_from(cell) == steps
        assert position.towers_in_reach(cell) == tuple(
            t for t in position.towers if steps.get(t, 99) <= water_reach
        )
        silos = tuple(s for s in position.silos if silo_reach is None or steps.get(s, 99) <= silo_reach)
        assert position.silos_in_reach(cell) == silos
        assert all(len(position.path(cell, t)) == steps.get(t, -1) + 1 for t in position.towers)


def test_sites_carried_through_a_game_equal_those_found_afresh():
    for state in random_states(2, 1, RULES):
        assert state.farms[0].sites() == farm(state.farms[0].to_text()).sites()


def test_editing_pays_nothing_and_keeps_stores_within_capacity():
    position = farm("T1 S4 S4")
    assert position.with_location((0, 1), Location.of(DECK["Stall"])) == farm("Stall / T1 S4 S4")
    assert position.with_location((1, 3), None) == farm("T1 S4")
    assert position.with_location((1, 3), SILO) == position
    assert position.with_location((1, 2), TOWER, water=2) == farm("T1 T2 S4")
    assert position.with_water((1, 1), 9).with_goods(food=99, coins=2) == farm("T3 S4 S4", coins=2)
    assert position.with_rules(replace(RULES, silo_capacity=1)).food == 2
    with pytest.raises(InputError, match="100 rows"):
        position.with_location((101, 1), SILO)
    with pytest.raises(InputError, match="a cell is"):
        position.towers_in_reach("a1")


def test_farms_and_states_cannot_be_changed():
    state = practice(farm("T1 Barley+Hoe"))
    for value, name in [
        (state, "farms"),
        (state.view(0), "seat"),
        (state.farms[0], "coins"),
        (RULES, "years"),
    ]:
        with pytest.raises(AttributeError):
            setattr(value, name, 0)
    with pytest.raises(TypeError):
        state.farms[0].locations[1, 3] = SILO
    assert {pickle.loads(pickle.dumps(state.farms[0]))} == {state.farms[0]}


def test_no_card_makes_a_game_endless():
    greedy = "now: gain 99 equipment per card; harvest: gain 99 water; when you build a card: gain 9 water"
    rules = Rules(
        [Card("X", "field", copies=99, ability=greedy)], [Tile("Y", "location", 20, "now: gain 99 equipment")]
    )
    *_, last = random_states(2, 1, rules)
    assert last.is_over and not last.tiles


@pytest.mark.parametrize("players", [2, 3, 4])
def test_random_games_conserve_cards_and_respect_capacities(players):
    tally = check_games(players, games=30)
    assert len(tally.built) >= 40
