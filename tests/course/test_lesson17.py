from dataclasses import dataclass, replace
from random import Random

import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from gamekit import Match, bots, check_game
from gamekit.course import lesson17
from gamekit.course.material import hexes
from gamekit.course.material.hexes import Hex
from gamekit_widgets.board.reports import result
from tests.support.playing import played


def test_our_hex_keeps_every_promise():
    assert not check_game(Hex, games=1).untried


@given(st.integers(1, 6), st.integers())
def test_a_full_board_has_exactly_one_winner_as_networkx_sees_it(size, seed):
    rng = Random(seed)
    red = frozenset(cell for cell in hexes.cells(size) if rng.random() < 0.5)
    graph = lesson17.red_graph(Hex(red, rules=Hex.Rules(size)))
    blue_wins = hexes.connects(hexes.mirrored(set(hexes.cells(size)) - red), size)
    assert hexes.connects(red, size) == nx.has_path(graph, "top", "bottom") != blue_wins


def test_only_a_win_against_the_novice_counts():
    def strong(view, rng):
        return hexes.quick_bot(view, rng, 300)

    def last_cell(view, rng):
        return view.legal_actions()[-1]

    check = lesson17.first_game.check
    assert "Play on the board" in check(Match(lesson17.START)).message
    assert check(played(Hex, [strong, lesson17.novice])).passed
    assert "not the novice's" in check(played(Hex, [strong, bots.random_bot])).message
    assert "Blue joined" in check(played(Hex, [last_cell, lesson17.novice])).message


def test_a_game_that_gives_red_every_stone_is_told_so():
    @dataclass(frozen=True)
    class AllRed(Hex):
        def after(self, move):
            return replace(self, red=self.red | {move})

    assert "After Blue plays" in lesson17.own_game.check(AllRed).message


def test_a_game_without_points_names_only_its_winner():
    assert result(Hex.from_text("RB/R."), ["Red", "Blue"]) == "Game over: Red wins."
