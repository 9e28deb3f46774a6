"""The bot that follows a game's own planner, with weights that a student can change."""

from dataclasses import dataclass
from numbers import Real
from random import Random
from typing import cast

from gamekit.bots.house_rules import WithHouseRules
from gamekit.bots.simple import choices
from gamekit.bots.tables import html_table
from gamekit.core.advice import Feature, Heuristic, Weights, default_weights
from gamekit.core.catalog import optional_part
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.protocol import Action, Game, View

MAX_WEIGHT = 1e6


def find_heuristic(game: Game) -> Heuristic | None:
    """A game's `heuristic` module, if it has one."""
    printed = optional_part(game, "heuristic")
    return None if printed is None else cast(Heuristic, WithHouseRules(printed))


def heuristic_of(game: Game) -> Heuristic:
    """A game's `heuristic` module. Raises InputError if it has none."""
    heuristic = find_heuristic(game)
    if heuristic is None:
        raise InputError(f"{game.TITLE} has no heuristic module. SearchBot and greedy_bot play without one.")
    return heuristic


@dataclass(frozen=True, repr=False)
class FeatureTable:
    """A game's features with a bot's weights. It shows as a table."""

    features: tuple[Feature, ...]

    def __repr__(self) -> str:
        width = max(len(feature.name) for feature in self.features)
        return "\n".join(f"{f.name:{width}} {f.weight:7.2f}  {f.meaning}" for f in self.features)

    def _repr_html_(self) -> str:
        return html_table(("Feature", "Weight", "What it counts"), self.features, digits=2)


class HeuristicBot:
    """Plays the turn that leaves the best position, by a weighted sum of the game's features.

    Keywords replace the fitted weights: `HeuristicBot(open_stops=0)`. `features(game)` lists the names.
    `heuristic_bot` is the one with the fitted weights.

    >>> from gamekit import sanssouci
    >>> HeuristicBot(rows=3).weights(sanssouci)["rows"]
    3.0
    """

    def __init__(self, **weights: float) -> None:
        for name, weight in weights.items():
            if not isinstance(weight, Real) or not abs(weight) <= MAX_WEIGHT:
                raise InputError(
                    f"the weight {name} must be a number within ±{MAX_WEIGHT:,.0f}, not {quoted(weight)}."
                )
        self._changes = {name: float(weight) for name, weight in weights.items()}
        self.__name__ = repr(self)

    def __call__(self, view: View, rng: Random) -> Action:
        """The first action of the best plan for this view. It does not use `rng`."""
        actions = choices(view)
        if len(actions) == 1:
            return actions[0]
        return heuristic_of(view.game).plans(view, self.weights(view.game), 1)[0].actions[0]

    def weights(self, game: Game) -> Weights:
        """The weight that this bot gives to each feature of a game."""
        weights = default_weights(heuristic_of(game).FEATURES)
        for name in self._changes:
            if name not in weights:
                raise InputError(
                    f"{game.TITLE} has no feature {quoted(name)}.{did_you_mean(name, weights)}"
                    f" Its features are {', '.join(weights)}."
                )
        return weights | self._changes

    def features(self, game: Game) -> FeatureTable:
        """A table of a game's features: each one's name, this bot's weight for it, and what it counts."""
        weights = self.weights(game)
        return FeatureTable(tuple(f._replace(weight=weights[f.name]) for f in heuristic_of(game).FEATURES))

    def __repr__(self) -> str:
        changes = ", ".join(f"{name}={weight:g}" for name, weight in self._changes.items())
        return f"HeuristicBot({changes})" if changes else "heuristic_bot"


heuristic_bot = HeuristicBot()
