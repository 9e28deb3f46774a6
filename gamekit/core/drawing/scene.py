"""What a game's `board` module gives the board widget, which knows no rule.

A scene says what each click means through the names of its targets:

- `play_target(a, b)` plays these actions, all or none. An illegal one is refused with its rule,
  so illegal spots are targets too.
- `select_target(key)` redraws with `Look.selected == key`. Playing an action clears the selection.
- `shortcut_target(name)` plays whatever `Board.shortcut(view, name)` returns.
- `note_target(sentence)` shows a sentence, for a click that stands for no action.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from gamekit.core.drawing.svg import Picture
from gamekit.core.protocol import Action

WIDTH, HEIGHT = 960, 490
"""With the controls around it, a scene of this size fits JupyterLab in a 1280 by 720 window."""
NARROWEST = 250
"""The least width that a drawing is laid out for. With less room it is shrunk."""


@dataclass(frozen=True)
class Look:
    """How a view is being looked at."""

    names: tuple[str, ...] = ("Seat 0", "Seat 1", "Seat 2", "Seat 3")
    active: bool = False
    """Whether the viewer may act now. If not, a scene offers selections at most."""
    selected: str = ""
    graph: bool = False
    width: int = WIDTH
    """The pixels at hand, from NARROWEST to WIDTH. A scene that is wider is shrunk to fit."""


class Scene(NamedTuple):
    """A drawing of a view, and the words over it."""

    picture: Picture
    prompt: str
    """One line that says what to do next. It is shown while the look is active."""


class Board(Protocol):
    """The functions of a game's `board` module. It may also have these:

    - `is_sealed(view)`: true where the seats choose in secret, one after another, and so may choose at once.
    - `is_mid_move(view)`: true where Undo should not stop.
    - `question(view, name)`: a selection to show in place of playing a shortcut, or "" to play it.
    """

    def scene(self, view: Any, look: Look) -> Scene:
        """The drawing of a view, with its targets."""

    def forced(self, view: Any) -> Action | None:
        """An action that is no decision, which the board plays without a click."""

    def shortcut(self, view: Any, name: str) -> Sequence[Action]:
        """The actions behind a `shortcut_target`; needed only by a board that has one.

        It may take a moment. If they stop short because something is revealed, the player goes on.
        """


def play_target(*actions: Action | str) -> str:
    """The name of a target that plays these actions, all or none."""
    return "play:" + "\n".join(map(str, actions))


def select_target(key: str) -> str:
    """The name of a target that draws the scene again with `Look.selected == key`."""
    return f"select:{key}"


def shortcut_target(name: str) -> str:
    """The name of a target that plays what `Board.shortcut(view, name)` returns."""
    return f"shortcut:{name}"


def note_target(sentence: str) -> str:
    """The name of a target that only shows a sentence."""
    return f"note:{sentence}"
