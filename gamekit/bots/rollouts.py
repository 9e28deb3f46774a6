"""Two ways for search to play a guessed world on: by the game's heuristic, or at random."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from gamekit.core.advice import Heuristic, Plan, Weights
from gamekit.core.protocol import Action, State, View

CANDIDATES = 8
HOPELESS = 4.0
"""A plan this many points behind the heuristic's favourite is not searched."""


def lead(seat: int, players: int, points: Callable[[int], float]) -> float:
    """A seat's `points` less those of the best other seat."""
    return points(seat) - max((points(other) for other in range(players) if other != seat), default=0)


def mover(state: State) -> int:
    """The seat to move in a game that is not over."""
    assert state.to_move is not None
    return state.to_move


@dataclass(frozen=True)
class GuidedRollouts:
    """Every seat follows the heuristic, on its own view, for a few turns. Then the heuristic judges."""

    heuristic: Heuristic
    weights: Weights
    trust: float = 3
    """How many rollouts a plan's own value counts as."""

    def effort(self, view: View, rng: Random) -> float:
        """The heuristic's share of a turn's budget for this decision."""
        return self.heuristic.effort(view)

    def candidates(self, view: View, rng: Random) -> Sequence[Plan]:
        """The heuristic's best few plans."""
        plans = self.heuristic.plans(view, self.weights, CANDIDATES if self.heuristic.effort(view) else 1)
        return [plan for plan in plans if plan.value > plans[0].value - HOPELESS]

    def result(self, world: State, plan: Plan, seed: int) -> float:
        """The mover's expected lead, a few turns after following a plan."""
        seat, state = mover(world), world
        last_turn = state.turns_done(seat) + self.heuristic.LOOKAHEAD
        intentions: dict[int, tuple[Action, ...]] = {seat: plan.actions}
        while not state.is_over and state.turns_done(seat) <= last_turn:
            acting = mover(state)
            actions = intentions.pop(acting, ())
            if not actions or actions[0] not in state.legal_actions():  # Done, or overtaken by events.
                actions = self.heuristic.plans(state.view(acting), self.weights, 1)[0].actions
            state, intentions[acting] = state.apply(actions[0]), actions[1:]
        if state.is_over:
            return lead(seat, state.players, state.points)
        return lead(seat, state.players, lambda s: self.heuristic.outlook(state, s, self.weights))


class RandomRollouts:
    """Every seat plays at random to the end of the game."""

    trust = 0.0

    def effort(self, view: View, rng: Random) -> float:
        """This decision's share of a turn's budget: turns per decision, in one random game from here."""
        state = start = view.sample(rng)
        decisions = 0
        while not state.is_over:
            actions = state.legal_actions()
            decisions += state.to_move == view.seat and len(actions) > 1
            state = state.apply(rng.choice(actions))
        turns = state.turns_done(view.seat) - start.turns_done(view.seat)
        return min(1, max(1, turns) / decisions)

    def candidates(self, view: View, rng: Random) -> Sequence[Plan]:
        """Every legal action, in random order."""
        actions = view.legal_actions()
        return [Plan((action,), 0) for action in rng.sample(actions, len(actions))]

    def result(self, world: State, plan: Plan, seed: int) -> float:
        """The mover's lead at the end of one random game after the plan's first action."""
        rng, state = Random(seed), world.apply(plan.actions[0])
        while not state.is_over:
            state = state.apply(rng.choice(state.legal_actions()))
        return lead(mover(world), state.players, state.points)


Rollouts = GuidedRollouts | RandomRollouts
