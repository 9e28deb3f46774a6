"""The board widget: it passes each event to a session, and shows what the session then says."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from gamekit.core.match import Match
from gamekit_widgets.access import Access
from gamekit_widgets.board import reports
from gamekit_widgets.board.bot_turns import BotTurns
from gamekit_widgets.board.controls import Controls, Hints, Rescue
from gamekit_widgets.board.save_panel import OpenRow, SaveDrawer
from gamekit_widgets.board.seats_panel import SeatsQuestion
from gamekit_widgets.board.session import Session
from gamekit_widgets.canvas import Canvas
from gamekit_widgets.panel import close_all, show_if
from gamekit_widgets.review_panel import review
from gamekit_widgets.work import WorkPanel


class Board(WorkPanel):
    """What `play` returns. Code may change `match`; the board catches up when the cell ends."""

    canvas: Canvas

    def __init__(self, session: Session) -> None:
        self._session = session
        self._watchers: list[Callable[[Match], None]] = []
        self._drawing = self._played_here = False
        self.canvas = Canvas(lambda target: self._act(partial(session.click, target)), self._draw)
        if session.autosave and not session.seated.is_set_position:
            self.canvas.recovery = "Run the cell again and press Resume."
        self._bots = BotTurns(session, partial(self._act, by_bot=True), self.canvas.lock)
        self.controls, self._rescue = Controls(session), Rescue()
        opener = OpenRow(
            lambda read: self._act(lambda: session.open_file(read())), self._handler(session.open_code)
        )
        self.drawer = SaveDrawer(
            opener, self._handler(session.open_earlier), lambda: self._act(session.delete_earlier)
        )
        self._seats = SeatsQuestion(self._handler(session.seat))
        self._hints = Hints(self._handler(session.play_hint))
        self._log, self._sheet, self._review = widgets.HTML(), widgets.HTML(), widgets.VBox()
        self._listen()
        above = self.controls, self.drawer, self._seats, self._rescue, self._review, self._sheet
        below = self._hints, self._log, Access()
        super().__init__([*above, self.canvas, *below], layout={"max_width": "964px"})
        self.add_class("gk-board")
        self._shell: Any = get_ipython()
        if self._shell:
            self._shell.events.register("post_run_cell", self._after_cell)
        self._follow()

    @property
    def match(self) -> Match:
        """The game on the board. New game, Open and Resume put another one here."""
        return self._session.match

    def refresh(self) -> None:
        """Catch up with what code did to `match`: play what is forced, draw, and let bots move."""
        with self.canvas.lock:
            self._played_here = False
            self._session.catch_up()
            self._follow()

    def on_change(self, watcher: Callable[[Match], None]) -> None:
        """Call `watcher(match)` whenever a click, a button or a bot's reply to one has changed the game."""
        self._watchers.append(watcher)

    def replay(self, actions: Sequence[str]) -> None:
        """Play these actions from the match's first state, in place of those played so far.

        If one is illegal, this raises `IllegalAction` and changes nothing.
        """
        with self.canvas.lock:
            self._session.replay(actions)
            self._follow()

    def close(self) -> None:
        """Remove the board from the page and stop its bots. `match` stays readable."""
        if getattr(self, "_shell", None):
            self._shell.events.unregister("post_run_cell", self._after_cell)
            self._shell = None
        if hasattr(self, "_bots"):
            self._bots.stop()
        super().close()

    def _words(self) -> list[str]:
        return [str(action) for action in self.match.actions]

    def _take(self, words: Sequence[str]) -> None:
        self.replay(words)

    def _listen(self) -> None:
        session, controls = self._session, self.controls
        presses = {
            controls.undo: session.undo,
            controls.redo: session.redo,
            controls.hint: session.ask_hint,
            controls.new_game: session.new_game,
            controls.resume: session.resume,
            controls.review: lambda: session.show_review(not session.review_open),
            self._rescue.try_again: session.catch_up,
            self._rescue.take_over: session.take_over,
            self._rescue.why: session.tell_failure,
        }
        for button, event in presses.items():
            button.on_click(lambda _, event=event: self._act(event))
        controls.files.observe(self._handler(lambda change: session.show_files(change.new)), "value")
        controls.graph.observe(self._handler(lambda change: session.show_graph(change.new)), "value")
        controls.history.observe(self._handler(lambda change: session.look_back(-change.new)), "value")

    def _handler(self, event: Callable[[Any], None]) -> Callable[[Any], None]:
        return lambda argument: self._act(partial(event, argument))

    def _act(self, event: Callable[[], object], by_bot: bool = False) -> None:
        """Every event comes through here, one at a time. A refusal or an error is shown on the canvas."""
        with self.canvas.guarded():
            if self._drawing:  # The board is setting its own controls.
                return
            match, state = self.match, self.match.state
            event()
            has_changed = self.match is not match or self.match.state is not state
            self._played_here |= has_changed and not by_bot
            self._follow()
            if has_changed and self._played_here:
                for watcher in self._watchers:
                    watcher(self.match)

    def _follow(self) -> None:
        """The picture first, then what may lag a moment behind it."""
        session, unsaved = self._session, self._session.unsaved
        try:
            self._draw()
        finally:
            session.keep()
        if session.unsaved != unsaved:
            self.canvas.show(self.canvas.svg, self.canvas.prompt, reports.message(session))
        self._bots.wake()

    def _draw(self) -> None:
        session, self._drawing = self._session, True
        try:
            self.canvas.show(
                *reports.picture_and_prompt(session, self.canvas.width), reports.message(session)
            )
            state, hints = session.shown_state, session.hints
            self.controls.show(session)
            self._rescue.show(session)
            self._seats.show(session.seated, session.at_hand)
            self._hints.show(hints)
            self._log.value = reports.log_html(session)
            self._sheet.value = (
                reports.final_sheet_html(state, session.seated.lineup.names) if state.is_over else ""
            )
            show_if(self._log, not hints)
            show_if(self._sheet, state.is_over)
            if session.files_open:
                self.drawer.show(self.match, session.earlier())
            else:
                self.drawer.hide()
            self._draw_review()
        finally:
            self._drawing = False

    def _draw_review(self) -> None:
        session, old = self._session, self._review.children
        if old and not session.review_open:
            self._review.children = ()
            close_all(old[0])
        elif session.review_open and not old:
            try:
                seated = session.seated
                self._review.children = [review(self.match, seated.lineup.names, seated.humans or None)]
            finally:
                session.show_review(bool(self._review.children))

    def _after_cell(self, _result: object) -> None:
        if self._session.is_behind:
            self.refresh()

    def __repr__(self) -> str:
        return f"<Board of {self.match.state.game.TITLE}: {', '.join(self._session.seated.lineup.names)}>"
