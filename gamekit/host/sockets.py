"""The WebSocket of a seat's page or the projector's."""

import asyncio
import json
from contextlib import suppress
from itertools import chain
from typing import Any

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from gamekit.host.limits import Rate
from gamekit.host.pages import Page
from gamekit.host.screen import SeatScreen, TableScreen
from gamekit_widgets.screen import usable_width

MAX_CONNECTIONS = 1000
MAX_SCREENS_OF_A_SEAT = 4
MAX_MESSAGE_BYTES = 4096
MESSAGES_IN_10_SECONDS = 400
FOR_GOOD, FOR_NOW = 4000, 4001
"""Codes with which a socket is closed: the page connects again only after the second."""


class Socket(Page, WebSocketHandler):
    """Tornado refuses a page from another origin before `open`."""

    screen: TableScreen | None = None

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
        table = found[0] if found else self.room.table(int(self._token))
        screen = (
            SeatScreen(self.room, table, self._send, found[1])
            if found
            else TableScreen(self.room, table, self._send)
        )
        with suppress(ValueError):
            screen.width = usable_width(self.get_query_argument("width", ""))
        self.screen = screen
        connected.append(self)
        self.room.watchers[table.number].append(self.show)
        self.set_nodelay(True)
        self.show()

    def show(self) -> None:
        """Send what has changed, unless the seat has been given to another."""
        screen = self.screen
        if isinstance(screen, SeatScreen) and screen.table.record.tokens[screen.seat] != self._token:
            self._end(FOR_GOOD, "The host has given this seat to another player.")
        elif screen:
            screen.draw()

    def on_message(self, message: str | bytes) -> None:
        """Act on a click, a width or a button."""
        if not self.screen:
            return
        if self._rate.is_used_up:
            return self._end(FOR_NOW, "This page has sent too much too quickly. It will try again.")
        self._rate.count()
        try:
            self.screen.receive(json.loads(message))
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            self._end(FOR_GOOD, "The server did not understand this page. Reload it.")

    def on_close(self) -> None:
        """Stop showing the table here."""
        if self.screen:
            self.room.leave(self.screen.table, self.show)
            self.settings["connected"].remove(self)
            self.screen = None

    def _send(self, values: dict[str, Any]) -> None:
        """Send JSON, and after it the name and the text of each piece, which would be slow to escape."""
        pieces = {name: values.pop(name) for name in list(values) if name[1:].isdecimal()}
        message = "\0".join([json.dumps(values, separators=(",", ":")), *chain(*pieces.items())])
        with suppress(WebSocketClosedError):
            # A page that has gone away fails later, and `on_close` deals with that.
            self.write_message(message).add_done_callback(asyncio.Future.exception)

    def _end(self, code: int, reason: str) -> None:
        """Close, and send nothing more even if the other side never answers."""
        self.on_close()
        self.close(code, reason)
