"""What a game's `heuristic` module gives the heuristic bot, the search bot and the coach."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from gamekit.core.protocol import Action

Weights = Mapping[str, float]
"""A weight for every feature, by name."""


class Feature(NamedTuple):
    """Something to count in a position, and the points that one of it is worth."""

    name: str
    """A Python name, so that it can be a keyword: "open_stops"."""
    weight: float
    meaning: str


class Plan(NamedTuple):
    actions: tuple[Action, ...]
    """The first is legal now. The rest finish the turn, as far as the seat can foresee it."""
    value: float
    """In points. Only the differences between the plans for one view mean anything."""


class Explanation(NamedTuple):
    what: str
    """The plan as an order: "Take the grey vine with the vine card, then walk its noble to row 3"."""
    why: str
    """What it gains, in the game's terms: "Scores 3 now and opens a way to row 5."."""


class Heuristic(Protocol):
    """Every function is pure: no chance, no clock, and no cache that changes an answer."""

    FEATURES: tuple[Feature, ...]
    LOOKAHEAD: int
    """How many more of its own turns search should play, after this one, before it asks `outlook`."""

    def plans(self, view: Any, weights: Weights, most: int | None = None) -> Sequence[Plan]:
        """The best plan that starts with each legal action, best first, for the seat to move.

        With `most`, only that many are wanted, so the planner may skip hopeless actions.
        """

    def explain(self, view: Any, plan: Plan, weights: Weights) -> Explanation:
        """One of `plans(view, weights)` in words, for that seat's eyes only."""

    def outlook(self, state: Any, seat: int, weights: Weights) -> float:
        """The final score that a seat can expect from any unfinished state."""

    def effort(self, view: Any) -> float:
        """The share of a turn's search budget that this decision deserves. One turn's add up to 1 at most.

        At 0, search takes the best plan on trust.
        """


def default_weights(features: Sequence[Feature]) -> dict[str, float]:
    return {feature.name: feature.weight for feature in features}


def barred_labels(view: object) -> frozenset[str]:
    """The labels of actions that restricted play keeps from this seat. No plan should count on one."""
    return getattr(view, "barred", frozenset())
