"""The puzzles and judges of lessons 2 to 4, and their answers against independent ones."""

from functools import reduce
from random import Random

import networkx as nx
import pytest

from gamekit import Match
from gamekit.course import lesson02, lesson03, lesson04
from gamekit.course.checking.verdict import Status


def with_tiles(garden, *cells):
    return reduce(lambda grown, cell: grown.with_cell(cell, "#"), cells, garden)


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([], "not attempted"),
        ([(5, 4)], "correct"),
        ([(4, 5)], "correct"),
        ([(2, 1)], "No noble reaches row 6"),
        ([(5, 4), (4, 5)], "exactly one"),
    ],
)
def test_one_tile(cells, words):
    assert words in repr(lesson02.one_tile.check(with_tiles(lesson02.GARDEN, *cells)))


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ([(3, 3), (3, 4), (6, 5)], "correct"),
        ([(4, 2), (6, 4), (6, 5)], "correct"),
        ([(2, 7), (3, 7), (4, 7), (5, 7)], "fewer are enough"),
        ([(3, 3)], "not joined"),
    ],
)
def test_opening(cells, words):
    assert words in repr(lesson03.opening.check(with_tiles(lesson03.GARDEN, *cells)))


def test_removing_a_tile_is_refused():
    assert "never removed" in lesson03.opening.check(lesson03.GARDEN.with_cell((2, 2), ".")).message


@pytest.mark.parametrize("pick", [min, max])
def test_any_shortest_route_is_accepted(pick):
    assert lesson02.route.check(lambda g, a, b: pick(nx.all_shortest_paths(g.graph(), a, b))).passed


@pytest.mark.parametrize(
    ("route", "words"),
    [
        (lambda g, a, b: nx.shortest_path(nx.dfs_tree(g.graph(), a), a, b), "are enough"),
        (lambda g, a, b: [a, b], "cannot step"),
        (lambda g, a, b: [], "must begin"),
        (lambda g, a, b: nx.shortest_path(g.graph(), b, a), "back to front"),
        (lambda g, a, b: nx.shortest_path(g.graph(), a, b)[1:] or [a], "one step after the start"),
        (lambda g, a, b: nx.shortest_path(g.graph(), a, b)[:-1] or [a], "one step before the goal"),
    ],
)
def test_other_routes_are_refused(route, words):
    assert words in repr(lesson02.route.check(route))


def test_the_best_fork_is_the_exact_steiner_tree():
    for garden, a, b in list(lesson03.trunk.cases(Random(1)))[::2]:
        assert lesson03.trunk.expected(garden, a, b) == len(garden.tiles_needed(a, b))


def test_no_order_of_moves_beats_the_best_stops():
    def best(garden, turns):
        stops = garden.noble_moves() if turns else ()
        return max((stop[0] + best(garden.with_cell(stop, "N"), turns - 1) for stop in stops), default=0)

    for garden, turns in list(lesson04.most_points.cases(Random(1)))[:20]:
        assert lesson04.most_points.expected(garden, min(turns, 3)) == best(garden, min(turns, 3))


def test_jumping_down_the_ladder_is_explained():
    match = Match(lesson04.LADDER)
    while not match.state.is_over:
        actions = match.state.legal_actions()
        match.apply("noble 6,8" if "noble 6,8" in map(str, actions) else actions[-1])
    assert "straight to row 6" in lesson04.ladder.check(match).cause


@pytest.mark.parametrize(
    ("habit", "words"),
    [
        (lambda stops, turns_left: max(stops), "jumping too"),
        (lambda stops, turns_left: min(stops), "rows 1 and 2"),
        (lambda stops, turns_left: (7, 7), "not one of the stops"),
        (lambda stops, turns_left: stops[99], "IndexError"),
        (lambda stops, turns_left: [*(0 for _ in iter(int, 1))], "never end"),
        (lambda stops: stops[0], "must take 2 arguments"),
    ],
)
def test_habits_that_do_not_beat_the_jumper(habit, words, monkeypatch):
    monkeypatch.setattr(lesson04, "GAMES", 3)
    monkeypatch.setattr(lesson04, "_jumping_score", lesson04._jumping_score.__wrapped__)
    monkeypatch.setattr(lesson04.habit, "seconds", 0.2)
    verdict = lesson04.habit.check(habit)
    assert verdict.status is Status.FAILED
    assert words in repr(verdict)
