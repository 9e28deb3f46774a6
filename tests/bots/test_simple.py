from random import Random

import pytest

from gamekit import InputError, bots, fields_of_green, sanssouci
from tests.support import orchard
from tests.support.playing import decisions, mean_lead, played


def best_end_of_turn(state, seat, turn):
    if state.is_over or state.turns_done(seat) > turn:
        return state.points(seat)
    return max(best_end_of_turn(state.apply(action), seat, turn) for action in state.legal_actions())


def test_random_bot_plays_every_legal_action():
    view, rng = sanssouci.practice("#########" + "/........." * 5).view(0), Random(0)
    assert {bots.random_bot(view, rng) for _ in range(200)} == set(view.legal_actions())


@pytest.mark.parametrize("expansion", [False, True])
def test_greedy_bot_ends_every_sanssouci_turn_with_the_most_points_possible(expansion):
    match = played(sanssouci, [bots.greedy_bot] * 2, 3, sanssouci.Rules(expansion=expansion))
    for state, action in zip(match.states, match.actions, strict=False):
        seat = state.to_move
        turn = state.turns_done(seat)
        assert best_end_of_turn(state.apply(action), seat, turn) == best_end_of_turn(state, seat, turn)


def test_greedy_bot_settles_ties_by_chance():
    view = sanssouci.new_game(2, 1).view(0)
    assert {bots.greedy_bot(view, Random(seed)) for seed in range(20)} == set(view.legal_actions())


def test_greedy_bot_plays_a_game_it_has_never_met():
    for view in decisions(played(orchard, [bots.random_bot] * 2)):
        state = view.sample(Random(0))
        ours, best = (state.apply(bot(view, Random(0))) for bot in (bots.greedy_bot, orchard.best_move))
        assert ours.points(view.seat) == best.points(view.seat)


def test_greedy_bot_looks_past_the_other_seats_sealed_picks():
    end = played(fields_of_green, [bots.greedy_bot, bots.random_bot, bots.random_bot], 1).state
    assert end.points(0) > max(end.points(1), end.points(2)) + 10


def test_greedy_bot_beats_random_play():
    assert mean_lead(sanssouci, bots.greedy_bot, bots.random_bot, 2) > 20


@pytest.mark.parametrize("bot", [bots.random_bot, bots.greedy_bot, bots.heuristic_bot, bots.SearchBot(5)])
def test_a_bot_that_is_not_to_move_says_so(bot):
    with pytest.raises(InputError, match="seat 1 has no choice to make: seat 0 is to move"):
        bot(sanssouci.new_game().view(1), Random(0))
