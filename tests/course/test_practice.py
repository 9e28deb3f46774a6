"""The puzzles on a board are checked against every way to play them."""

import pytest

from gamekit import Match, sanssouci
from gamekit.course import lesson01
from gamekit.course.checking.verdict import Status

PUZZLES = [
    (lesson01.first_turn, lesson01.FIRST_TURN, 4, {0, 3}),
    (lesson01.detour, lesson01.DETOUR, 6, {5}),
    (lesson01.bridge, lesson01.BRIDGE, 5, {2, 4}),
    (lesson01.last_turn, lesson01.LAST_TURN, 16, {9, 13}),
    (lesson01.overlay, lesson01.OVERLAY, 6, {2}),
]


def endings(state):
    if state.is_over:
        yield state
    for action in state.legal_actions():
        yield from endings(state.apply(action))


def played(start, actions):
    match = Match(start)
    for action in actions:
        match.apply(action)
    return match


@pytest.mark.parametrize(("puzzle", "start", "best", "explained"), PUZZLES, ids=[p[0].title for p in PUZZLES])
def test_exactly_the_best_play_passes(puzzle, start, best, explained):
    verdicts = {
        end.points(0) - start.points(0): puzzle.check(played(start, end.history)) for end in endings(start)
    }
    assert [gain for gain, verdict in verdicts.items() if verdict.passed] == [best] == [max(verdicts)]
    assert {gain for gain, verdict in verdicts.items() if verdict.cause} == explained


def test_an_unplayed_board_is_not_attempted():
    assert lesson01.bridge.check(Match(lesson01.BRIDGE)).status is Status.NOT_ATTEMPTED


def test_half_a_turn_is_sent_back_to_the_board():
    verdict = lesson01.bridge.check(played(lesson01.BRIDGE, ["take white vine with vine"]))
    assert "not finished" in verdict.message


@pytest.mark.parametrize("other", [Match(sanssouci.new_game(2, 1)), Match(lesson01.DETOUR), 5])
def test_another_game_does_not_count(other):
    assert "another game" in lesson01.bridge.check(other).message
