"""The WebSocket of a seat's page or the projector's."""

import asyncio
import json
from contextlib import suppress
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from gamekit import bots
from gamekit.bots.score_picture import score_picture
from gamekit.core.errors import InputError
from gamekit.core.match import Match
from gamekit.core.tables.rows import tidy
from gamekit.core.templates import render
from gamekit.host.limits import Rate
from gamekit.host.pages import Page
from gamekit.host.screen import Screen

MAX_CONNECTIONS = 1000
MAX_SCREENS_OF_A_SEAT = 4
MAX_MESSAGE_BYTES = 4096
MESSAGES_IN_10_SECONDS = 400
FOR_GOOD, FOR_NOW = 4000, 4001
"""Codes with which a socket is closed: the page connects again only after the second."""


class Socket(Page, WebSocketHandler):
    """Tornado refuses a page from another origin before `open`."""

    screen: Screen | None = None

    def open(self, *path: str, **_: str) -> None:
        """Show the table that the address names: by a seat's token, or for the host by its number."""
        (self._token,), connected = path, self.settings["connected"]
        found = self.room.seat_of(self._token)
        if not found and not (
            self._token.isdecimal() and self.is_host and int(self._token) in self.room.records
        ):
            return self.close(FOR_GOOD, "This link is no longer valid. Ask the host for a new one.")
        if len(connected) >= MAX_CONNECTIONS:
            return self.close(FOR_NOW, f"This room has {MAX_CONNECTIONS} open pages, which is its limit.")
        # A locked phone leaves a dead connection behind, so the oldest gives way.
        for old in [each for each in connected if each._token == self._token][: 1 - MAX_SCREENS_OF_A_SEAT]:
            old._end(FOR_GOOD, "This seat is open on too many other pages. Reload to play here.")
        self._rate = Rate(MESSAGES_IN_10_SECONDS, 10)
        self.screen = Screen(*found) if found else Screen(self.room.table(int(self._token)), None)
        with suppress(ValueError):
            self.screen.resize(int(self.get_query_argument("width", "")))
        connected.append(self)
        self.room.watchers[self.screen.table.number].append(self.show)
        self.set_nodelay(True)
        self.show()

    def show(self) -> None:
        """Send what has changed, unless the seat has been given to another."""
        screen = self.screen
        if screen and screen.seat is not None and screen.table.record.tokens[screen.seat] != self._token:
            self._end(FOR_GOOD, "The host has given this seat to another player.")
        elif screen:
            self._send(screen.news())

    async def on_message(self, message: str | bytes) -> None:
        """Act on a click, a width or a button."""
        if not self.screen:
            return
        if self._rate.is_used_up:
            return self._end(FOR_NOW, "This page has sent too much too quickly. It will try again.")
        self._rate.count()
        try:
            content = json.loads(message)
            await self._act(self.screen, content)
        except InputError as refusal:
            self.screen.message = str(refusal)
            self.show()
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            self._end(FOR_GOOD, "The server did not understand this page. Reload it.")

    def on_close(self) -> None:
        """Stop showing the table here."""
        if self.screen:
            self.room.leave(self.screen.table, self.show)
            self.settings["connected"].remove(self)
            self.screen = None

    async def _act(self, screen: Screen, content: dict[str, Any]) -> None:
        room, table, seat = self.room, screen.table, screen.seat
        before = table.state, len(table.record.sealed)
        button = content["button"] if "button" in content and seat is not None else None
        if "width" in content:
            screen.resize(int(content["width"]))
        elif "target" in content:
            screen.click(str(content["target"]), int(content["revision"]))
        elif seat is None:
            pass
        elif button == "undo" and table.may_undo(seat):
            table.seated.undo()
        elif button == "start":
            for free in table.free_seats:
                room.give_seat(table, free, room.bot)
        elif button == "answers" and table.state.is_over:
            ratings = [str(content[name]) for name in ("fun", "clear")]
            answers = [rating if rating in list("12345") else "" for rating in ratings]
            table.record.answers[str(seat)] = [*answers, tidy(content["change"])[:500]]
            return room.changed(table)
        elif button == "rematch" and table.state.is_over:
            self._send({"go": f"/seat/{room.rematch(table, seat)}"})
        elif button == "review" and table.state.is_over:
            work = asyncio.get_running_loop().run_in_executor(room.thinkers, self._review, screen, seat)
            self._send({"review": await work})
        if table.state is before[0] and len(table.record.sealed) == before[1]:
            self.show()
        else:
            room.changed(table)

    def _review(self, screen: Screen, seat: int) -> str:
        match = Match.from_json(screen.table.record.game, self.room.house_rules)
        review = bots.review(match, screen.table.seated.lineup.names)
        turns = review.costliest(5, seat)
        chart = score_picture(review.names, review.turns, turns, screen.width)
        return render("gamekit.host", "review", chart=chart, turns=turns)

    def _send(self, values: dict[str, Any]) -> None:
        with suppress(WebSocketClosedError):
            # A page that has gone away fails later, and `on_close` deals with that.
            self.write_message(values).add_done_callback(asyncio.Future.exception)

    def _end(self, code: int, reason: str) -> None:
        """Close, and send nothing more even if the other side never answers."""
        self.on_close()
        self.close(code, reason)
