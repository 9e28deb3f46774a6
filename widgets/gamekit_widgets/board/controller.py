"""A board without a widget: it passes each event to a session, and shows what the session then says."""

import base64
from collections.abc import Callable
from functools import partial
from typing import Any

from gamekit.core import saves
from gamekit.core.errors import InputError
from gamekit.core.match import Match
from gamekit_widgets.board import controls, reports
from gamekit_widgets.board.bot_turns import BotTurns
from gamekit_widgets.board.session import Session
from gamekit_widgets.help import how_to_play
from gamekit_widgets.screen import Screen


class Controller:
    """Plays a session on a screen, from now until `stop`.

    Attributes:
        address: The address of a page that opens a code after "#code=". With one, a link is offered too.
    """

    def __init__(self, session: Session, screen: Screen) -> None:
        self.session, self.screen, self.address = session, screen, ""
        self._watchers: list[Callable[[Match], None]] = []
        self._played_here = False
        self._bots = BotTurns(session, partial(self._act, by_bot=True), screen.lock)
        screen.on_target = lambda target: self._act(partial(session.click, target))
        screen.on_press, screen.on_resize = self._pressed, self._draw
        self.follow()

    def on_change(self, watcher: Callable[[Match], None]) -> None:
        """Call `watcher(match)` whenever a click, a button or a bot's reply to one has changed the game."""
        self._watchers.append(watcher)

    def refresh(self) -> None:
        """Catch up with what code did to the match."""
        self._played_here = False
        self.session.catch_up()
        self.follow()

    def follow(self) -> None:
        """After a change of the session: the picture first, then what may lag a moment behind it."""
        session, unsaved = self.session, self.session.unsaved
        try:
            self._draw()
        finally:
            session.keep()
        if session.unsaved != unsaved:
            self.screen.show(None, self.screen.prompt, reports.message(session))
        self._bots.wake()

    def stop(self) -> None:
        """Let no bot move any more."""
        self._bots.stop()

    def _pressed(self, name: str, value: Any) -> None:
        session, state = self.session, self.session.match.state
        events: dict[str, Callable[[], object]] = {
            "undo": session.undo,
            "redo": session.redo,
            "hint": session.ask_hint,
            "play_hint": lambda: session.play_hint(int(value)),
            "help": lambda: self.screen.update(help=how_to_play(state.game, state.rules)),
            "graph": lambda: session.show_graph(not session.graph),
            "history": lambda: session.look_back(-int(value)),
            "new_game": session.new_game,
            "resume": session.resume,
            "files": lambda: session.show_files(not session.files_open),
            "open_file": lambda: session.open_file(file_content(value, saves.MAX_BYTES)),
            "open_code": lambda: session.open_code(value["code"]),
            "open_earlier": lambda: session.open_earlier(value),
            "delete_earlier": session.delete_earlier,
            "seat": lambda: session.seat(controls.chosen_lineup(session, value)),
            "try_again": session.catch_up,
            "take_over": session.take_over,
            "why": session.tell_failure,
            "review": lambda: session.show_review(not session.review),
            "reviewed": lambda: session.review.choose(value) if session.review else None,
        }
        self._act(events[name])

    def _act(self, event: Callable[[], object], by_bot: bool = False) -> None:
        """Every event comes through here, one at a time. A refusal or an error is shown on the screen."""
        session = self.session
        with self.screen.guarded():
            match, state = session.match, session.match.state
            event()
            has_changed = session.match is not match or session.match.state is not state
            self._played_here |= has_changed and not by_bot
            self.follow()
            if has_changed and self._played_here:
                for watcher in self._watchers:
                    watcher(session.match)

    def _draw(self) -> None:
        session, width = self.session, self.screen.width
        picture, prompt = reports.picture_and_prompt(session, width)
        self.screen.show(
            picture,
            prompt,
            reports.message(session),
            bar=controls.bar_of(session),
            extras=controls.extras_html(session),
            files=controls.files_html(session, self.address),
            question=controls.question_html(session),
            review=session.review.html(width) if session.review else "",
            sheet=reports.final_sheet_html(session.shown_state, session.seated.lineup.names),
            hints=controls.hints_html(session),
            log=reports.log_html(session),
        )


def file_content(file: dict[str, Any], most_bytes: int) -> bytes:
    """The bytes of a chosen file. The browser does not send one that is too large."""
    if file["size"] > most_bytes:
        raise InputError(f"this file has {file['size']:,} bytes, and the limit is {most_bytes:,}.")
    if file["base64"] is None:
        raise InputError("the browser could not read this file.")
    return base64.b64decode(file["base64"])
