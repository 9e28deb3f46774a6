import itertools
import math
import pickle
from random import Random

import pytest

from gamekit import InputError, bots, fields_of_green, lab, sanssouci
from gamekit.bots.rollouts import GuidedRollouts
from gamekit.bots.search import race
from gamekit.core.advice import Plan
from tests.support import orchard
from tests.support.playing import decisions, mean_lead, played


class Noisy:
    """Rollouts whose luck is all in the seed, and far larger than the differences between plans."""

    trust = 0

    def __init__(self):
        self.played = []

    def result(self, world, plan, seed):
        self.played.append(plan.actions[0])
        return plan.actions[0] + Random(seed).gauss(0, 1000)


@pytest.fixture
def rollouts_played(monkeypatch):
    calls, result = [], GuidedRollouts.result
    monkeypatch.setattr(GuidedRollouts, "result", lambda *args: calls.append(1) or result(*args))
    return calls


def test_the_race_cancels_luck_and_spends_most_on_the_best():
    rollouts, plans = Noisy(), [Plan((worth,), 0) for worth in (3, 1, 8, 5, 2, 7, 4, 6)]
    winner = race(orchard.new_game().view(0), plans, rollouts, lambda played: played / 240, Random(0))
    assert winner.actions == (8,)
    assert [rollouts.played.count(worth) for worth in (8, 7, 5, 1)] == [70, 70, 30, 10]


def test_a_budget_too_small_for_one_round_compares_the_first_few():
    rollouts, plans = Noisy(), [Plan((worth,), 0) for worth in (-3, -1, -2, 9)]
    assert race(orchard.new_game().view(0), plans, rollouts, lambda n: n / 3, Random(0)).actions == (-1,)


@pytest.mark.parametrize("game", [sanssouci, fields_of_green])
def test_iterations_give_the_same_choice_every_time(game):
    bot = bots.SearchBot(iterations=8)
    twin = pickle.loads(pickle.dumps(bot))
    for view in decisions(played(game, [bots.random_bot] * 3))[::25]:
        choice = bot(view, Random(1))
        assert choice in view.legal_actions()
        assert choice == twin(view, Random(1)) == bot(view, Random(1))


def test_a_turns_decisions_share_its_iterations(rollouts_played):
    state, bot = (
        sanssouci.practice("#########/#########" + "/........." * 4, ["white+grey"]),
        bots.SearchBot(50),
    )
    while not state.is_over:
        state = state.apply(bot(state.view(0), Random(0)))
    assert 38 <= len(rollouts_played) <= 50


def test_seconds_are_read_from_the_clock(rollouts_played):
    bot = bots.SearchBot(seconds=1, clock=lambda: len(rollouts_played) / 100)
    bot(sanssouci.practice("#########" + "/........." * 5).view(0), Random(0))
    assert len(rollouts_played) == 76


def test_a_spent_clock_still_gives_the_heuristics_choice():
    ticks = itertools.count()
    bot, view = bots.SearchBot(seconds=0.001, clock=lambda: next(ticks)), sanssouci.new_game(2, 1).view(0)
    assert bot(view, Random(0)) in view.legal_actions()
    assert bot(view, Random(0)) == bots.heuristic_bot(view, Random(0))


def test_search_sees_a_turn_further_than_a_short_sighted_guide():
    """The guide jumps to row 6 at once; three turns are enough to stop in rows 4, 5 and 6."""
    only_points = dict.fromkeys(bots.heuristic_bot.weights(sanssouci), 0) | {"points": 1}
    guide = bots.HeuristicBot(**only_points)
    garden = "#########/#......../........./#......../#......../#........"
    display = ["vine", "vine", "labyrinth", "statue", *["topiary"] * 6]
    state = sanssouci.practice(garden, ["labyrinth", "violet+turquoise", "vine"], display)

    def final_score(bot):
        end = state
        while not end.is_over:
            end = end.apply(bot(end.view(0), Random(0)))
        return end.points(0)

    assert final_score(bots.SearchBot(200, guide=guide)) > final_score(guide)


def test_search_plays_a_game_without_a_heuristic():
    assert mean_lead(orchard, bots.SearchBot(iterations=30), bots.random_bot, 10) > 4


def test_unguided_search_plays_a_game_with_one():
    assert mean_lead(sanssouci, bots.SearchBot(iterations=20, guide=None), bots.random_bot, 1) > 10


def test_search_respects_a_bar():
    bot = lab.barred(bots.SearchBot(iterations=4), "noble jump")
    match = played(sanssouci, [bot, bots.random_bot])
    steps = zip(match.states, match.actions, strict=False)
    labels = {label for state, action in steps if state.to_move == 0 for label in state.labels(action)}
    assert "noble step" in labels and "noble jump" not in labels


@pytest.mark.parametrize(
    "options",
    [
        {"iterations": 0},
        {"iterations": 2.5},
        {"seconds": 0},
        {"seconds": math.nan},
        {"seconds": "1"},
        {"iterations": 5, "seconds": 1},
        {"guide": bots.greedy_bot},
    ],
)
def test_a_wrong_setting_is_refused_by_name(options):
    with pytest.raises(InputError, match=next(iter(options))):
        bots.SearchBot(**options)
