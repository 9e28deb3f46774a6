"""A game in progress: the one mutable thing."""

import os
from collections.abc import Iterable
from typing import Any, Self

from gamekit.core import saves
from gamekit.core.errors import InputError, quoted
from gamekit.core.files import write_atomically
from gamekit.core.house_rules import effects_in
from gamekit.core.protocol import Action, State
from gamekit.core.seats import Note, Seat


class Match:
    """A game from `state` onwards, with undo and redo. It can be saved and opened again.

    >>> from gamekit import sanssouci
    >>> match = Match(sanssouci.new_game(2, seed=1))
    >>> match.apply("garden A").to_move
    1
    >>> match.actions
    (<garden A>,)
    >>> match.undo().to_move
    0

    Attributes:
        seats: The name and kind of player in each seat. A board fills it in, and it is saved with the
            game. It is empty in a match that no board has seated and that was not opened from a save.
        notes: What a board has noted in the log for all players to see. These are saved too.
    """

    def __init__(self, state: State) -> None:
        if not hasattr(state, "history"):
            raise InputError(f"a Match starts from a state, such as new_game() gives, not {quoted(state)}.")
        self._states = [state]
        self._undone: list[State] = []
        self._effects: list[list[int]] = []
        self.seats: tuple[Seat, ...] = ()
        self.notes: tuple[Note, ...] = ()

    @property
    def state(self) -> State:
        """The present state."""
        return self._states[-1]

    @property
    def states(self) -> tuple[State, ...]:
        """Every state so far, from the first to the present one."""
        return tuple(self._states)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The actions played so far. `actions[i]` leads from `states[i]` to `states[i + 1]`."""
        return self.state.history[len(self._states[0].history) :]

    @property
    def can_undo(self) -> bool:
        """Whether there is an action to take back."""
        return len(self._states) > 1

    @property
    def can_redo(self) -> bool:
        """Whether an action was taken back, and none has been played since."""
        return bool(self._undone)

    def apply(self, action: Action | str) -> State:
        """Play an action or its notation, and return the new state.

        An illegal action raises `IllegalAction` and leaves the match as it was.
        """
        self._states.append(self.state.apply(action))
        self._undone.clear()
        return self.state

    def undo(self) -> State:
        """Take back the last action, and return the state before it. Raises ValueError if there is none."""
        if not self.can_undo:
            raise ValueError("there is no action to undo.")
        self._undone.append(self._states.pop())
        del self._effects[len(self._states) :]
        now = len(self.state.history)
        self.notes = tuple(dict.fromkeys(Note(min(after, now), text) for after, text in self.notes))
        return self.state

    def redo(self) -> State:
        """Play again the action that `undo` took back, and return the new state. Raises ValueError."""
        if not self.can_redo:
            raise ValueError("there is no action to redo.")
        self._states.append(self._undone.pop())
        return self.state

    def note(self, text: str) -> None:
        """Add a sentence to `notes`, unless it stands at this point of the game already. Undo keeps it."""
        note = Note(len(self.state.history), text)
        if note not in self.notes:
            self.notes += (note,)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game to a file, as JSON. The file is replaced whole or not at all."""
        write_atomically(path, self.to_json().encode())

    @classmethod
    def load(cls, path: str | os.PathLike[str], house_rules: Iterable[Any] = ()) -> Self:
        """The match in a file that `save` or a board's Download wrote. Raises SaveError with the cause.

        A file holds only the names of its house rules, so give each such `HouseRule` in `house_rules`.
        One that was edited, so that this game would go otherwise, is refused.
        """
        return cls.from_json(saves.read_file(path), house_rules)

    def to_json(self) -> str:
        """The text that `save` writes. Raises SaveError for a practice position, which has no deal."""
        return saves.to_json(self._saved())

    @classmethod
    def from_json(cls, text: str | bytes, house_rules: Iterable[Any] = ()) -> Self:
        """The match in a text that `to_json` gave. It is opened as by `load`."""
        return cls._of(saves.from_json(text, house_rules))

    def to_code(self) -> str:
        """The whole game as one line of text to paste.

        >>> from gamekit import sanssouci
        >>> match = Match(sanssouci.new_game(2, seed=1))
        >>> Match.from_code(match.to_code()).state == match.state
        True
        """
        return saves.to_code(self._saved())

    @classmethod
    def from_code(cls, code: str, house_rules: Iterable[Any] = ()) -> Self:
        """The match in a line that `to_code` gave. It is opened as by `load`."""
        return cls._of(saves.from_code(code, house_rules))

    def _saved(self) -> saves.SavedGame:
        # A board saves after every move, so the effects in earlier states are not worked out again.
        self._effects += map(effects_in, self._states[len(self._effects) :])
        return saves.SavedGame(self._states, self.seats, self.notes, self._effects)

    @classmethod
    def _of(cls, saved: saves.SavedGame) -> Self:
        match = cls(saved.states[0])
        match._states, match.seats, match.notes, match._effects = saved
        return match

    def __repr__(self) -> str:
        standing = "over" if self.state.is_over else f"seat {self.state.to_move} to move"
        return f"<Match of {self.state.game.TITLE}: {len(self.actions)} actions, {standing}>"
