"""The board as a widget of a notebook."""

from collections.abc import Callable, Sequence
from typing import Any

from IPython.core.getipython import get_ipython

from gamekit.core.match import Match
from gamekit_widgets.board.controller import Controller
from gamekit_widgets.board.session import Session
from gamekit_widgets.canvas import BoardCanvas
from gamekit_widgets.work import WorkPanel


class Board(WorkPanel):
    """What `play` returns. Code may change `match`; the board catches up when the cell ends."""

    def __init__(self, session: Session) -> None:
        self._session, self.canvas = session, BoardCanvas()
        if session.autosave and not session.seated.is_set_position:
            self.canvas.recovery = "Run the cell again and press Resume."
        super().__init__([self.canvas], layout={"max_width": "964px", "width": "100%"})
        self.controller = Controller(session, self.canvas)
        self._shell: Any = get_ipython()
        if self._shell:
            self._shell.events.register("post_run_cell", self._after_cell)

    @property
    def match(self) -> Match:
        """The game on the board. New game, Open and Resume put another one here."""
        return self._session.match

    def refresh(self) -> None:
        """Catch up with what code did to `match`: play what is forced, draw, and let bots move."""
        with self.canvas.lock:
            self.controller.refresh()

    def on_change(self, watcher: Callable[[Match], None]) -> None:
        """Call `watcher(match)` whenever a click, a button or a bot's reply to one has changed the game."""
        self.controller.on_change(watcher)

    def replay(self, actions: Sequence[str]) -> None:
        """Play these actions from the match's first state, in place of those played so far.

        If one is illegal, this raises `IllegalAction` and changes nothing.
        """
        with self.canvas.lock:
            self._session.replay(actions)
            self.controller.follow()

    def close(self) -> None:
        """Remove the board from the page and stop its bots. `match` stays readable."""
        if getattr(self, "_shell", None):
            self._shell.events.unregister("post_run_cell", self._after_cell)
            self._shell = None
        if hasattr(self, "controller"):
            self.controller.stop()
        super().close()

    def _words(self) -> list[str]:
        return [str(action) for action in self.match.actions]

    def _take(self, words: Sequence[str]) -> None:
        self.replay(words)

    def _after_cell(self, _result: object) -> None:
        if self._session.is_behind:
            self.refresh()

    def __repr__(self) -> str:
        return f"<Board of {self.match.state.game.TITLE}: {', '.join(self._session.seated.lineup.names)}>"
