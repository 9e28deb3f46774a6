"""A hint that stays while it is being followed."""

from dataclasses import dataclass, replace

from gamekit.bots.coach import Choice
from gamekit.core.match import Match
from gamekit.core.protocol import State


@dataclass(frozen=True)
class StandingHint:
    """The coach's `choices`, as they were given to the seat to move in `state`."""

    state: State
    choices: tuple[Choice, ...]

    def left_in(self, match: Match) -> dict[int, Choice]:
        """The choices that the seat has kept to, by their rank from 1, each with the actions left to play."""
        states, seat = match.states, self.state.to_move
        start = len(self.state.history) - len(states[0].history)
        if not 0 <= start < len(states) or states[start] is not self.state or match.state.to_move != seat:
            return {}
        since = zip(states[start:], match.actions[start:], strict=False)
        done = tuple(action for before, action in since if before.to_move == seat)
        left = {}
        for rank, choice in enumerate(self.choices, 1):
            begun, rest = choice.actions[: len(done)], choice.actions[len(done) :]
            if begun == done and rest and rest[0] in match.state.legal_actions():
                left[rank] = replace(choice, actions=rest)
        return left
