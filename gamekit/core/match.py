"""A game in progress: the one mutable thing."""

import os
from typing import Self

from gamekit.core import saves
from gamekit.core.errors import InputError, quoted
from gamekit.core.files import write_atomically
from gamekit.core.protocol import Action, State


class Match:
    """A line of states with undo and redo, which can be saved and opened again."""

    def __init__(self, state: State) -> None:
        if not hasattr(state, "history"):
            raise InputError(f"a Match starts from a state, such as new_game() gives, not {quoted(state)}.")
        self._states = [state]
        self._undone: list[State] = []

    @property
    def state(self) -> State:
        return self._states[-1]

    @property
    def states(self) -> tuple[State, ...]:
        """Every state so far, from the first to the present one."""
        return tuple(self._states)

    @property
    def actions(self) -> tuple[Action, ...]:
        """`actions[i]` leads from `states[i]` to `states[i + 1]`."""
        return self.state.history[len(self._states[0].history) :]

    @property
    def can_undo(self) -> bool:
        return len(self._states) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def apply(self, action: Action | str) -> State:
        """Play an action or its notation. A refusal leaves the match as it was."""
        self._states.append(self.state.apply(action))
        self._undone.clear()
        return self.state

    def undo(self) -> State:
        if not self.can_undo:
            raise ValueError("there is no action to undo.")
        self._undone.append(self._states.pop())
        return self.state

    def redo(self) -> State:
        if not self.can_redo:
            raise ValueError("there is no action to redo.")
        self._states.append(self._undone.pop())
        return self.state

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game as JSON. The file is replaced whole or not at all."""
        write_atomically(path, self.to_json().encode())

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Open a saved game. Raises SaveError with the cause."""
        return cls.from_json(saves.read_file(path))

    def to_json(self) -> str:
        return saves.to_json(self.state)

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        return cls._of(saves.from_json(text))

    def to_code(self) -> str:
        """The whole game as one line of text to paste."""
        return saves.to_code(self.state)

    @classmethod
    def from_code(cls, code: str) -> Self:
        return cls._of(saves.from_code(code))

    @classmethod
    def _of(cls, states: list[State]) -> Self:
        match = cls(states[0])
        match._states = states
        return match

    def __repr__(self) -> str:
        standing = "over" if self.state.is_over else f"seat {self.state.to_move} to move"
        return f"<Match of {self.state.game.TITLE}: {len(self.actions)} actions, {standing}>"
