import math
import pickle
from random import Random

import pytest

from gamekit import InputError, bots, fields_of_green, lab, sanssouci
from gamekit.bots.heuristic import heuristic_of
from tests.support import orchard
from tests.support.playing import decisions, mean_lead, played

GAMES = [sanssouci, fields_of_green]


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("game", GAMES)
def test_a_games_heuristic_keeps_the_contract(game, players):
    heuristic, weights = heuristic_of(game), bots.heuristic_bot.weights(game)
    match = played(game, [lab.careless(bots.heuristic_bot, 0.3)] * players, players)
    for view in decisions(match)[::3]:
        plans = heuristic.plans(view, weights)
        assert sorted(str(plan.actions[0]) for plan in plans) == sorted(map(str, view.legal_actions()))
        assert [plan.value for plan in plans] == sorted((plan.value for plan in plans), reverse=True)
        assert plans == heuristic.plans(view, weights)
        assert len(heuristic.plans(view, weights, 1)) == 1
        for plan in plans[0], plans[-1]:
            what, why = heuristic.explain(view, plan, weights)
            assert what[0].isupper() and not what.endswith(".") and why.endswith(".")
    efforts = {}
    for state in match.states[:-1]:
        seat = state.to_move
        turn = seat, state.turns_done(seat)
        efforts[turn] = efforts.get(turn, 0) + heuristic.effort(state.view(seat))
        assert math.isfinite(heuristic.outlook(state, 0, weights))
    assert max(efforts.values()) <= 1 + 1e-9


@pytest.mark.parametrize("game", GAMES)
def test_heuristic_bot_beats_greedy(game):
    assert mean_lead(game, bots.heuristic_bot, bots.greedy_bot, 2) > 5


def test_a_changed_weight_changes_the_play():
    keeper, spender = bots.HeuristicBot(free_card=100), bots.HeuristicBot(free_card=-100)
    view = sanssouci.practice("#########" + "/........." * 5, ["free", "white+grey"]).view(0)
    assert keeper(view, Random(0)).card == "white+grey"
    assert spender(view, Random(0)).card == "free"


def test_weights_show_as_a_table_and_survive_pickling():
    bot = pickle.loads(pickle.dumps(bots.HeuristicBot(rows=2.5)))
    assert bot.__name__ == "HeuristicBot(rows=2.5)"
    assert bot.weights(sanssouci) == bots.heuristic_bot.weights(sanssouci) | {"rows": 2.5}
    assert "2.50" in repr(bot.features(sanssouci))
    assert "2.50" in bot.features(sanssouci)._repr_html_()


def test_an_unknown_feature_is_named_with_the_nearest():
    with pytest.raises(InputError, match=r"no feature 'colums'\. Did you mean 'columns'"):
        bots.HeuristicBot(colums=1)(sanssouci.new_game().view(0), Random(0))


@pytest.mark.parametrize("weight", ["2", None, math.nan, math.inf, 10**400])
def test_a_weight_must_be_a_number(weight):
    with pytest.raises(InputError, match="the weight rows"):
        bots.HeuristicBot(rows=weight)


def test_a_game_without_a_heuristic_says_so():
    with pytest.raises(InputError, match="Orchard has no heuristic"):
        bots.heuristic_bot(orchard.new_game().view(0), Random(0))
