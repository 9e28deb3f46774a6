"""Whether some moves showed a seat a secret, which Undo cannot take back."""

from collections.abc import Sequence
from typing import Any

from gamekit.core.protocol import State


def reveals(states: Sequence[State], seat: int) -> bool:
    """Whether a run of states shows a seat something that it could not have worked out in the first.

    Each state answers for its own action, through `state.reveals(action, seat)`. If a game has secrets and
    its states lack that method, nothing rules a reveal out, so any action counts as one.
    """
    first = states[0]
    actions = states[-1].history[len(first.history) :]
    if not hasattr(first, "reveals"):
        return bool(actions) and getattr(first.game, "HAS_SECRETS", True)
    asked: Sequence[Any] = states
    return any(state.reveals(action, seat) for state, action in zip(asked, actions, strict=False))
