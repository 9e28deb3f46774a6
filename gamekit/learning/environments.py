"""The PettingZoo environment for all seats, and the Gymnasium one for one seat against bots."""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal

import numpy as np
from numpy.typing import NDArray

from gamekit.bots import random_bot
from gamekit.core.chance import stream
from gamekit.core.errors import InputError, quoted
from gamekit.core.protocol import Bot, Game, State
from gamekit.learning.encoding import encoding_of

try:
    import gymnasium
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError('gamekit.learning needs the extra "rl": pip install ".[rl]"') from error

Reward = Literal["win", "points"]


class _Games:
    """What both environments share: one deal after another, and what a move earns."""

    def __init__(self, game: Game, players: int, rules: Any, reward: Reward) -> None:
        if reward not in ("win", "points"):
            raise InputError(f"reward is 'win' or 'points', not {quoted(reward)}.")
        self.state = game.new_game(players, 0, rules)
        self.encoding, self.reward = encoding_of(self.state.game, players, self.state.rules), reward
        self.rng = stream(None)

    def deal(self, seed: int | None) -> None:
        if seed is not None:
            self.rng = stream(seed, "environment")
        self.state = self.state.game.new_game(self.state.players, self.rng.getrandbits(64), self.state.rules)

    def earned(self, before: State, seat: int) -> float:
        if self.reward == "points":  # As the seat sees them, or a reward would tell it a secret.
            return self.state.view(seat).scores()[seat].total - before.view(seat).scores()[seat].total
        winners = self.state.winners() if self.state.is_over else range(self.state.players)
        return 0 if len(winners) == self.state.players else 1 if seat in winners else -1

    def observation_space(self) -> Any:
        return spaces.Box(-np.inf, np.inf, (len(self.encoding.places),), np.float32)


class GameEnv(AECEnv):  # type: ignore[misc]
    """What `env` returns. `game_state` is the present state, secrets included."""

    metadata: ClassVar[dict[str, Any]] = {"name": "gamekit", "render_modes": ["ansi"]}
    render_mode = "ansi"

    def __init__(self, games: _Games) -> None:
        self._games = games
        self.possible_agents = [f"player_{seat}" for seat in range(games.state.players)]
        self.action_spaces = {agent: spaces.Discrete(games.encoding.size) for agent in self.possible_agents}
        mask = spaces.Box(0, 1, (games.encoding.size,), np.int8)
        observation = spaces.Dict({"observation": games.observation_space(), "action_mask": mask})
        self.observation_spaces = dict.fromkeys(self.possible_agents, observation)

    @property
    def game_state(self) -> State:
        return self._games.state

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        self._games.deal(seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self.game_state.to_move or 0]

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        view, encoding = self.game_state.view(self.possible_agents.index(agent)), self._games.encoding
        return {"observation": encoding.observation(view), "action_mask": encoding.mask(view)}

    def step(self, action: int | None) -> None:
        before = self.game_state
        if before.to_move is None:
            self._was_dead_step(action)
            return
        self._games.state = before.apply(self._games.encoding.action(before.view(before.to_move), action))
        self._cumulative_rewards[self.agent_selection] = 0
        self.rewards = {agent: self._games.earned(before, seat) for seat, agent in enumerate(self.agents)}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, self.game_state.is_over)
        self.agent_selection = self.agents[self.game_state.to_move or 0]

    def render(self) -> str:
        return repr(self.game_state)

    def close(self) -> None:
        """There is nothing to release."""


class SoloEnv(gymnasium.Env[NDArray[np.float32], int]):
    """What `solo_env` returns."""

    def __init__(self, games: _Games, opponents: Sequence[Bot]) -> None:
        self._games, self._opponents, self._seat = games, opponents, 0
        self.observation_space = games.observation_space()
        self.action_space = spaces.Discrete(games.encoding.size)  # type: ignore[assignment]

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action. sb3-contrib looks for this name."""
        return self._games.encoding.mask(self._games.state.view(self._seat))

    def reset(self, *, seed: int | None = None, options: object = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        self._games.deal(seed)
        self._seat = self._games.rng.randrange(self._games.state.players)
        observation, info = self._let_the_bots_play()
        return self.reset() if self._games.state.is_over else (observation, info)

    def step(self, action: int) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        before = self._games.state
        self._games.state = before.apply(self._games.encoding.action(before.view(self._seat), action))
        observation, info = self._let_the_bots_play()
        return observation, self._games.earned(before, self._seat), self._games.state.is_over, False, info

    def _let_the_bots_play(self) -> tuple[NDArray[np.float32], dict[str, Any]]:
        state = self._games.state
        while state.to_move is not None and state.to_move != self._seat:
            bot = self._opponents[(state.to_move - self._seat) % state.players - 1]
            state = state.apply(bot(state.view(state.to_move), self._games.rng))
        self._games.state = state
        return self._games.encoding.observation(state.view(self._seat)), {"action_mask": self.action_masks()}


def env(game: Game, players: int = 2, rules: Any = None, *, reward: Reward = "win") -> GameEnv:
    """A game as a PettingZoo AEC environment. An observation has an "observation" and an "action_mask".

    With `reward="win"` a winner gets 1 at the end and a loser -1, or all 0 if all share the win. With
    "points", each step gives the change in the seat's own score.
    """
    return GameEnv(_Games(game, players, rules, reward))


def solo_env(
    game: Game, opponents: Sequence[Bot] = (random_bot,), rules: Any = None, *, reward: Reward = "win"
) -> SoloEnv:
    """A game as a Gymnasium environment: one seat, drawn anew for each game, against these bots.

    The legal actions are in `action_masks()` and in the info's "action_mask". `reward` is as for `env`.
    """
    opponents = [opponents] if callable(opponents) else list(opponents)
    return SoloEnv(_Games(game, len(opponents) + 1, rules, reward), opponents)
