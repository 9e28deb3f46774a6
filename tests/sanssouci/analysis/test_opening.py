import copy
import pickle
from itertools import combinations, product

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit.core.errors import InputError
from gamekit.sanssouci import Garden, analysis
from tests.support.gardens import fragments, joined_to_row_1, spaces

DETOUR = Garden.from_text("###/..#/..#/#.#")
TRUNK = Garden.from_text("###/.../.../#.#")


def fewest_by_brute_force(garden, targets):
    empty = [cell for cell in spaces(garden) if not garden.is_occupied(cell)]
    for size in range(len(empty) + 1):
        for more in combinations(empty, size):
            if set(targets) <= joined_to_row_1(garden.occupied() | set(more)):
                return size


def test_a_detour_is_cheaper_than_straight_down():
    assert DETOUR.tiles_needed((4, 1)) == {(4, 2)}
    assert len(Garden.from_text("#/././#").tiles_needed((4, 1))) == 2


def test_two_corners_share_a_trunk():
    assert len(TRUNK.tiles_needed((4, 1))) == len(TRUNK.tiles_needed((4, 3))) == 2
    assert len(TRUNK.tiles_needed((4, 1), (4, 3))) == 3


def test_an_empty_target_counts_itself_and_an_open_one_needs_nothing():
    assert DETOUR.tiles_needed((2, 1)) == {(2, 1)}
    assert DETOUR.tiles_needed((4, 3)) == DETOUR.tiles_needed() == set()


@given(fragments(), st.data())
def test_tiles_needed_is_a_smallest_set_that_joins(garden, data):
    targets = data.draw(st.lists(st.sampled_from(spaces(garden)), min_size=1, max_size=5))
    tiles = garden.tiles_needed(*targets)
    assert not tiles & garden.occupied()
    assert set(targets) <= joined_to_row_1(garden.occupied() | tiles)
    assert len(tiles) == fewest_by_brute_force(garden, targets)


@given(fragments(most_rows=3))
def test_the_heat_map_agrees_with_brute_force(garden):
    assert analysis.heat_map(garden) == {c: fewest_by_brute_force(garden, [c]) for c in spaces(garden)}


def test_a_full_size_garden():
    assert len(Garden().tiles_needed((6, 1), (6, 3), (6, 7), (6, 9))) == 13
    assert len(Garden().tiles_needed(*product([6], range(1, 10)))) == 13


def test_the_cost_graph_carries_node_weights_on_edges():
    graph = analysis.cost_graph(DETOUR)
    assert nx.shortest_path_length(graph, analysis.TERRACE, (4, 1), weight="weight") == 1


def test_the_answer_behaves_as_a_plain_set():
    tiles = Garden.from_text("#/././#").tiles_needed((4, 1))
    plain = {(2, 1), (3, 1)}
    assert tiles == plain and plain == tiles and hash(tiles) == hash(frozenset(plain))
    assert list(tiles) == [(2, 1), (3, 1)] and tiles - {(2, 1)} == {(3, 1)}
    assert repr(tiles) == "{(2, 1), (3, 1)}"
    assert str(tiles) == "Opening (4, 1) takes 2 tiles: (2, 1) and (3, 1)."
    for twin in pickle.loads(pickle.dumps(tiles)), copy.deepcopy(tiles):
        assert twin == tiles and str(twin) == str(tiles)


@pytest.mark.parametrize("cell", [(5, 1), (1, 4), (0, 1), (1.5, 1), "a1", 3, None])
def test_a_cell_outside_the_fragment_is_refused(cell):
    with pytest.raises(InputError):
        DETOUR.tiles_needed(cell)


def test_too_many_targets_are_refused():
    with pytest.raises(InputError, match="at most 9"):
        DETOUR.tiles_needed(*spaces(DETOUR))
