import copy
import pickle
from random import Random

import pytest

import gamekit
from gamekit import IllegalAction, InputError, bots, fields_of_green, lab, sanssouci
from tests.support import orchard
from tests.support.orchard import any_move, best_move


def uses(results, bot, label):
    return sum(record.labels[record.bots.index(bot)][label] for record in results)


def test_the_bar_holds_in_every_future_of_the_barred_seat_and_no_other():
    offered = {0: set(), 1: set()}

    def dreamer(view, rng):
        state = copy.deepcopy(view).sample(rng)
        with pytest.raises(IllegalAction, match="may not play 'rest'"):
            state.apply("rest")
        while not state.is_over:
            mover = state.to_move
            assert state.view(mover).legal_actions() == state.legal_actions()
            offered[mover] |= set(map(str, state.view(mover).sample(rng).legal_actions()))
            state = state.apply(rng.choice(state.legal_actions()))
        return any_move(view, rng)

    lab.barred(dreamer, "rest")(orchard.new_game(2, 1).view(0), Random(1))
    assert "rest" in offered[1] - offered[0]


@pytest.mark.parametrize("bot", [bots.random_bot, bots.greedy_bot, bots.heuristic_bot, bots.SearchBot(3)])
@pytest.mark.parametrize(("game", "label"), [(sanssouci, "noble jump"), (fields_of_green, "tower")])
def test_every_kind_of_bot_keeps_to_its_bar(bot, game, label):
    results = gamekit.simulate(game, {"barred": lab.barred(bot, label), "free": any_move}, games=1, seed=1)
    assert uses(results, "barred", label) == 0 < uses(results, "free", label)


def test_a_first_step_that_would_force_a_barred_second_is_barred_too():
    players = {"barred": lab.barred(any_move, "gardener"), "free": any_move}
    for state in gamekit.simulate(sanssouci, players, games=1, seed=1).replay(0).states:
        if state.to_move == 0 and state.phase == "take":
            before = state
        elif state.to_move == 0 and state.phase == "gardener":
            assert {before.apply(action).phase for action in before.legal_actions()} == {"gardener"}
    results = gamekit.simulate(sanssouci, players, games=4, seed=1)
    assert uses(results, "barred", "gardener") < uses(results, "free", "gardener")


@pytest.mark.parametrize("bot", [bots.greedy_bot, bots.heuristic_bot])
def test_a_planner_does_not_pick_a_card_that_it_may_not_build(bot):
    rules = fields_of_green.Rules(deck=fields_of_green.Deck.standard().changing("Stall", coins=1, vp=20))
    games = lab.self_play(fields_of_green, any_move, rules=rules, games=3, seed=1)
    offers = [
        state.view(state.to_move)
        for record in games
        for state in record.replay().states
        if "pick Stall" in map(str, state.legal_actions())
        and len(state.legal_actions()) > 3
        and state.farms[state.to_move].coins > 8
    ]
    picks = [
        sum(str(player(view, Random(1))) == "pick Stall" for view in offers)
        for player in (bot, lab.barred(bot, "build Stall"))
    ]
    assert picks[0] == len(offers) > 2 * picks[1]


def test_with_nothing_else_left_a_barred_action_is_played_and_counted():
    table = lab.restricted_play(orchard, best_move, [("build", "rest")], games=4, seed=1).table
    assert table.loc["build + rest", ["worth", "forced"]].tolist() == [0, 4]


def test_bars_add_up():
    twice = lab.barred(lab.barred(any_move, "rest"), "build Weed")
    results = gamekit.simulate(orchard, {"barred": twice, "free": any_move}, games=20, seed=1)
    assert uses(results, "barred", "rest") == uses(results, "barred", "build Weed") == 0


def test_a_bot_that_ignores_its_bar_is_reported():
    with pytest.raises(lab.BotError, match="may not play 'rest'"):
        lab.restricted_play(orchard, lambda view, rng: "rest", ["rest"])


def test_a_bar_that_changes_nothing_costs_exactly_nothing_even_for_a_bot_that_draws_lots():
    def builder(view, rng):
        return rng.choice([action for action in view.legal_actions() if str(action) != "rest"] or ["rest"])

    table = lab.restricted_play(orchard, builder, ["rest", "build"], players=3, games=31, seed=1).table
    assert table.loc["rest", ["worth", "win_rate"]].tolist() == pytest.approx([0, 1 / 3])
    assert table["clear"].to_dict() == {"build": True, "rest": False}


def test_a_misspelt_label_is_refused():
    with pytest.raises(InputError, match="Did you mean 'build Apple'"):
        lab.restricted_play(orchard, best_move, ["build Aple"])


def test_a_careless_bot_errs_as_often_as_asked():
    bot, view, rng = (
        lab.careless(lambda view, rng: "planned", 0.25),
        orchard.new_game(2, 1).view(0),
        Random(1),
    )
    assert 210 < sum(bot(view, rng) != "planned" for _ in range(1000)) < 290
    with pytest.raises(InputError, match="from 0 to 1"):
        lab.careless(any_move, 25)


def test_a_handicapped_bot_shows_its_name_and_can_be_pickled():
    """A user's own pool of processes has only plain pickle, which cannot send an inner function."""
    bot = lab.careless(lab.barred(bots.greedy_bot, "market"), 0.25)
    assert repr(pickle.loads(pickle.dumps(bot))) == "greedy_bot without market, 25% random"
