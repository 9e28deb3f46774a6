"""All that one device is sent, which is the drawing and the words of its seat, and what its controls do."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import Look
from gamekit.core.errors import IllegalAction, InputError
from gamekit.core.protocol import State
from gamekit.core.tables.rows import tidy
from gamekit.core.templates import render
from gamekit.core.words import listed
from gamekit.host.room import Room
from gamekit.host.table import HostedTable, SeatSession
from gamekit.lab.running.store import QUESTIONS
from gamekit_widgets.board import controls, reports
from gamekit_widgets.board.reviewing import OpenReview
from gamekit_widgets.board.thinking import plan_shortcut
from gamekit_widgets.help import how_to_play
from gamekit_widgets.screen import Screen

LOG_ACTIONS = 40
KEPT_PIECES = 600
"""A device is never passed on, so it may keep pieces of earlier drawings. Many are needed again."""


class TableScreen(Screen):
    """What the projector shows of a table. A seat's screen adds to it."""

    def __init__(self, room: Room, table: HostedTable, send: Callable[[dict[str, Any]], object]) -> None:
        super().__init__(send, self._clicked, self.draw)
        self.room, self.table, self.on_press = room, table, self._pressed
        self._selected = ""
        self._pieces.most = KEPT_PIECES

    def draw(self) -> None:
        """Send what has changed."""
        bar = controls.bar_html(f"Table {self.table.number}", help=True)
        self.show(*self._picture_and_prompt(), bar=bar, sheet=self._sheet(), log=self._log())

    def guarded(self) -> AbstractContextManager[None]:  # type: ignore[override]
        """The words of an error may hold a secret, so none is shown here."""
        return nullcontext()

    def _clicked(self, target: str) -> None:
        if target.startswith("select:"):
            self._selected = target.removeprefix("select:")
            self.draw()

    def _pressed(self, name: str, _value: Any) -> None:
        if name == "help":
            self.update(help=how_to_play(self.room.game, self.table.state.rules, has_hint=False))

    def _picture_and_prompt(self) -> tuple[str | None, str]:
        table, names = self.table, self.table.seated.lineup.names
        if table.free_seats:
            here = [name for seat, name in enumerate(names) if seat not in table.free_seats]
            words = f"{len(here)} of {len(names)} seats are taken"
            return self._notice(words), f"Waiting for players. Here: {listed(here)}."
        return self._game()

    def _game(self) -> tuple[str | None, str]:
        state, seated = self.table.state, self.table.seated
        if not hasattr(state, "public_view"):
            return self._notice("This game has no public view."), self._news()
        look = Look(seated.lineup.names, selected=self._selected, width=self.width)
        return seated.surface.scene(state.public_view(), look).picture.svg, self._news()

    def _news(self) -> str:
        table, names = self.table, self.table.seated.lineup.names
        if table.state.is_over:
            return reports.result(table.state, names)
        people = [seat for seat in table.seated.humans if table.may_decide(seat)]
        return f"Waiting for {listed(names[seat] for seat in people or [table.state.to_move or 0])}."

    def _notice(self, words: str) -> str:
        title, middle = f"Table {self.table.number}", self.width / 2
        parts = (
            svg.text(middle, 70, title, 26, anchor="middle", bold=True),
            svg.text(middle, 105, words, 15, anchor="middle"),
        )
        return svg.document(self.width, 160, f"{title}. {words}", *parts).svg

    def _sheet(self) -> str:
        return reports.final_sheet_html(self.table.state, self.table.seated.lineup.names)

    def _log(self) -> str:
        return reports.story_html(self.table.story[-LOG_ACTIONS:], self.table.seated.lineup.names)


class SeatScreen(TableScreen):
    """One open page of a seat."""

    def __init__(
        self, room: Room, table: HostedTable, send: Callable[[dict[str, Any]], object], seat: int
    ) -> None:
        super().__init__(room, table, send)
        self.seat, self.session = seat, SeatSession(table, seat)
        self._drawn: tuple[State, object] | None = None
        self._asks = ""
        self._planning: asyncio.Task[None] | None = None
        self._review: asyncio.Future[OpenReview] | None = None

    def draw(self) -> None:
        """Send what has changed. A rival's move outdates no click, unless it changes this seat's decision."""
        table, session = self.table, self.session
        outdates = session.follow()
        bar = controls.bar_html(
            table.seated.lineup.names[self.seat],
            session.is_active,
            bool(session.review),
            undo=None if table.state.is_over else table.may_undo(self.seat),
            help=True,
            review=controls.can_review(table.state) or None,
        )
        self.show(
            *self._picture_and_prompt(),
            session.remark,
            outdates=outdates,
            bar=bar,
            review=session.review.html(self.width) if session.review else "",
            sheet=self._sheet(),
            log=self._log(),
            yourTurn=session.is_active,
        )

    def _game(self) -> tuple[str | None, str]:
        session, picture = self.session, None
        look = session.is_active, session.selected, self.width, self.table.seated.lineup
        # A rival's early pick changes only the line that says who is waited for.
        if (
            session.review
            or self._drawn is None
            or self._drawn[0] is not session.shown_state
            or self._drawn[1] != look
        ):
            picture, self._asks = reports.picture_and_prompt(session, self.width)
            self._drawn = None if session.review else (session.shown_state, look)
        if self._review and not self._review.done():
            return picture, "The coach is going through the game…"
        if self.session.is_active or self.session.review:
            return picture, self._asks
        chosen = self.table.record.sealed.get(str(self.seat))
        return picture, f"You chose “{chosen}”. {self._news()}" if chosen else self._news()

    def _sheet(self) -> str:
        """Before the game, the button that starts it. After it, the scores, the rematch and the questions."""
        table = self.table
        if not table.free_seats and not table.state.is_over:
            return ""
        values = {"room": self.room, "table": table, "seat": self.seat, "questions": QUESTIONS}
        return super()._sheet() + render("gamekit.host", "before_and_after", **values)

    def _log(self) -> str:
        """What has happened since this seat's last turn. It is one line until it is unfolded."""
        story, names = self.table.story[-LOG_ACTIONS:], self.table.seated.lineup.names
        own = [place for place, (seat, _) in enumerate(story) if seat == self.seat]
        last_other = max((place for place, (seat, _) in enumerate(story) if seat != self.seat), default=0)
        story = story[max((place + 1 for place in own if place < last_other), default=0) :]
        news = [f"{names[seat]} {words}" for seat, words in story if words and seat != self.seat]
        return reports.story_html(
            story, names, f"Since your last turn: {news[-1] if news else 'nothing yet'}"
        )

    def _clicked(self, target: str) -> None:
        kind, _, name = target.partition(":")
        if kind != "shortcut" or not self.session.is_active:
            self._act(partial(self.session.click, target))
        elif self._planning is None or self._planning.done():
            self._planning = asyncio.create_task(self._play_shortcut(name))

    async def _play_shortcut(self, name: str) -> None:
        """The plan of a harvest can take seconds, for which no other table may wait."""
        state, loop = self.table.state, asyncio.get_running_loop()
        plan = await loop.run_in_executor(self.room.thinkers, plan_shortcut, self.table.seated, state, name)
        if self.table.state is state:
            self._act(partial(self.session.follow_plan, plan))

    def _act(self, event: Callable[[], None]) -> None:
        table = self.table
        before = table.state, len(table.record.sealed)
        try:
            event()
        except IllegalAction as refusal:
            self.session.remark = str(refusal)
            self.room.refused(table, refusal.rule)
        if table.state is before[0] and len(table.record.sealed) == before[1]:
            self.draw()
        else:
            self.room.changed(table)

    def _pressed(self, name: str, value: Any) -> None:
        room, table, is_over = self.room, self.table, self.table.state.is_over
        if name == "undo" and table.may_undo(self.seat):
            table.seated.undo()
            room.changed(table)
        elif name == "start":
            for free in table.free_seats:
                room.give_seat(table, free, room.bot)
        elif name == "answers" and is_over:
            ratings = [
                value[key] if key in value and value[key] in list("12345") else "" for key in ("fun", "clear")
            ]
            table.record.answers[str(self.seat)] = [*ratings, tidy(value["change"])[:500]]
            room.changed(table)
        elif name == "rematch" and is_over:
            self._go_to_the_rematch()
        elif name == "review" and controls.can_review(table.state):
            self._open_or_close_review()
        elif name == "reviewed" and self.session.review:
            self.session.review.choose(value)
            self.draw()
        else:
            super()._pressed(name, value)

    def _go_to_the_rematch(self) -> None:
        try:
            self.update(go=f"/seat/{self.room.rematch(self.table, self.seat)}")
        except InputError as refusal:
            self.session.remark = str(refusal)
            self.draw()

    def _open_or_close_review(self) -> None:
        """The coach thinks once, and off the event loop."""
        if self._review is None:
            self._review = asyncio.get_running_loop().run_in_executor(self.room.coach, self._judge)
            self._review.add_done_callback(
                lambda work: None if work.cancelled() else self._open_or_close_review()
            )
        elif self._review.done():
            self.session.review = None if self.session.review else self._review.result()
        self.draw()

    def _judge(self) -> OpenReview:
        match = self.table.record.match(self.room.house_rules)
        return OpenReview(match, self.table.seated.lineup.names, [self.seat])
