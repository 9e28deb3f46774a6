from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import gamekit
from gamekit import IllegalAction, bots, fields_of_green, learning, sanssouci
from gamekit.examples.kuhn_poker import KuhnPoker
from gamekit.examples.pig import Pig
from gamekit.examples.spyglass import Spyglass
from gamekit.learning import encoding
from tests.support import orchard
from tests.support.nim import Nim

# PettingZoo's advice on spaces does not apply to an environment with action masks.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
GAMES = [(sanssouci, 2), (fields_of_green, 2), (fields_of_green, 3), (KuhnPoker, 2), (Pig, 3), (Spyglass, 2)]


@pytest.fixture(autouse=True)
def few_scouting_games(monkeypatch):
    """So that the spare numbers are needed too."""
    monkeypatch.setattr(encoding, "SCOUTING_GAMES", 3)


@pytest.mark.parametrize(("game", "players"), [*GAMES, (Nim, 2), (orchard, 2)])
def test_pettingzoos_own_tests_pass(game, players):
    api_test(gamekit.learning.env(game, players), num_cycles=300)
    seed_test(lambda: learning.env(game, players), num_cycles=100)


@pytest.mark.parametrize(("game", "players"), GAMES)
def test_every_legal_action_has_a_number_and_an_observation_holds_no_secret(game, players):
    env, rng = learning.env(game, players), Random(1)
    env.reset(seed=1)
    while not (state := env.game_state).is_over:
        seen = env.observe(env.agent_selection)
        assert seen["action_mask"].sum() == len(state.legal_actions())
        twin = state.view(state.to_move).sample(rng).view(state.to_move)
        assert (env._games.encoding.observation(twin) == seen["observation"]).all()
        env.step(rng.choice(np.flatnonzero(seen["action_mask"]).tolist()))
    assert {seat for seat in range(players) if env.rewards[f"player_{seat}"] >= 0} == set(state.winners())


def test_one_seat_earns_its_points_and_an_illegal_number_changes_nothing():
    env = learning.solo_env(sanssouci, [bots.greedy_bot], reward="points")
    first, info = env.reset(seed=1)
    start = env._games.state.points(env._seat)
    with pytest.raises(IllegalAction, match="no legal action"):
        env.step(np.argmin(info["action_mask"]))
    total, over = 0, False
    while not over:
        observation, reward, over, _, info = env.step(np.argmax(env.action_masks()))
        total += reward
    assert observation in env.observation_space and total == env._games.state.points(env._seat) - start > 0
    assert (env.reset(seed=1)[0] == first).all()


def test_a_policy_is_an_ordinary_bot():
    class Model:
        def predict(self, observation, action_masks, deterministic):
            return np.argmax(action_masks), None

    for policy in Model(), lambda observation, mask: np.argmax(mask):
        results = gamekit.simulate(KuhnPoker, [learning.as_bot(policy)] * 2, games=2, seed=1)
        assert [record.replay().actions for record in results] == [("bet", "call")] * 2
