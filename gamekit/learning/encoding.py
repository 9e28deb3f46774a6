"""Views and actions as the fixed arrays and numbers that a policy takes and gives."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gamekit.bots.simple import choices
from gamekit.core.chance import stream
from gamekit.core.errors import IllegalAction
from gamekit.core.protocol import Action, Bot, Game, View
from gamekit.learning.features import features

SCOUTING_GAMES = 100


class Encoding:
    """A number for each action, and a place for each feature, that came up in some seeded random games.

    A game need not list its actions, and a farm has no last cell. So there are spare numbers too, which
    stand for the legal actions that have none, in their order.
    """

    def __init__(self, game: Game, players: int, rules: Any) -> None:
        notations: set[str] = set()
        largest: dict[str, float] = defaultdict(float)
        self.spare = 0
        for seed in range(SCOUTING_GAMES):
            state, rng = game.new_game(players, seed, rules), stream(seed, "scouting")
            while state.to_move is not None:
                for name, value in features(state.view(state.to_move)).items():
                    largest[name] = max(largest[name], abs(value))
                legal = state.legal_actions()
                notations.update(map(str, legal))
                self.spare = max(self.spare, 2 * len(legal))
                state = state.apply(rng.choice(legal))
        self.numbers = {notation: number for number, notation in enumerate(sorted(notations))}
        self.places = {name: place for place, name in enumerate(sorted(largest))}
        self.scales = np.array([largest[name] or 1 for name in self.places], dtype=np.float32)
        self.size = len(self.numbers) + self.spare

    def observation(self, view: View) -> NDArray[np.float32]:
        """The view's features, each as a share of the largest value that it had in the random games."""
        values = np.zeros(len(self.places), dtype=np.float32)
        for name, value in features(view).items():
            if name in self.places:
                values[self.places[name]] = value
        return values / self.scales

    def actions(self, view: View) -> dict[int, Action]:
        """The legal actions by their numbers."""
        spare = iter(range(len(self.numbers), self.size))
        numbered = {}
        for action in view.legal_actions():
            number = self.numbers[str(action)] if str(action) in self.numbers else next(spare, None)
            if number is not None:
                numbered[number] = action
        return numbered

    def mask(self, view: View) -> NDArray[np.int8]:
        """1 for the number of each legal action, and 0 for all others."""
        mask = np.zeros(self.size, dtype=np.int8)
        mask[list(self.actions(view))] = 1
        return mask

    def action(self, view: View, number: Any) -> Action:
        """The legal action with this number. Raises IllegalAction if there is none."""
        actions = self.actions(view)
        if int(number) not in actions:
            raise IllegalAction("action mask", f"{int(number)} is no legal action here.")
        return actions[int(number)]


encoding_of: Callable[..., Encoding] = lru_cache(maxsize=8)(Encoding)


def as_bot(policy: Any) -> Bot:
    """An ordinary bot that plays as a trained policy does, with the game and rules that it was trained on.

    `policy` is a function from an observation and an action mask to an action's number, or a model with
    `predict(observation, action_masks=...)`, such as sb3-contrib's `MaskablePPO`.
    """

    def policy_bot(view: View, rng: Any) -> Action:
        choices(view)
        encoding = encoding_of(view.game, view.players, view.rules)
        observation, mask = encoding.observation(view), encoding.mask(view)
        if hasattr(policy, "predict"):
            number, _ = policy.predict(observation, action_masks=mask, deterministic=True)
            return encoding.action(view, number)
        return encoding.action(view, policy(observation, mask))

    return policy_bot
