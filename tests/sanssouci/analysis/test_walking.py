from itertools import pairwise

import pytest
from hypothesis import given

from gamekit.core.cells import neighbours
from gamekit.core.errors import InputError
from gamekit.sanssouci import Garden, analysis
from tests.support.gardens import fragments, joined_to_row_1, spaces, spread


@given(fragments())
def test_components_are_what_spreading_from_each_tile_finds(garden):
    tiles = garden.occupied()
    assert list(analysis.components(garden)) == sorted({spread({cell}, tiles) for cell in tiles}, key=min)


@given(fragments())
def test_reach_agrees_with_the_engine(garden):
    columns = range(1, garden.columns + 1)
    assert [analysis.reach(garden, c) for c in columns] == [garden.reach(c) for c in columns]
    everyone = analysis.reach(garden)
    assert everyone == set().union(*map(garden.reach, columns))
    assert everyone.stops == garden.noble_moves() <= everyone


@given(fragments())
def test_a_route_is_a_shortest_walk(garden):
    for cell in spaces(garden):
        route = analysis.route(garden, cell)
        assert len(route) == len(garden.route(cell))
        assert all(b in neighbours(a) and garden.is_occupied(b) for a, b in pairwise(route))


def test_routes_in_words():
    garden = Garden.from_text("N##/..#/#G#")
    assert analysis.route(garden, (3, 1)).cells == ((1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (3, 2), (3, 1))
    assert str(analysis.route(garden, (3, 1))) == "The noble of column 1 walks to (3, 1) in 6 steps."
    assert "may not end a move there" in str(analysis.route(garden, (3, 2)))
    assert "no way" in str(analysis.route(garden, (2, 1)))
    assert "already stands" in str(analysis.route(garden, (1, 1)))


@given(fragments())
def test_best_joins_agrees_with_trying_every_cell(garden):
    tiles = garden.occupied()
    before = joined_to_row_1(tiles)
    gains = {c: len(joined_to_row_1(tiles | {c}) - before - {c}) for c in spaces(garden) if c not in tiles}
    best = analysis.best_joins(garden)
    assert best.gains == gains
    assert best == {cell for cell, gain in gains.items() if gain and gain == max(gains.values())}


def test_reach_refuses_a_missing_column():
    with pytest.raises(InputError, match="column"):
        analysis.reach(Garden.from_text("###"), 4)
