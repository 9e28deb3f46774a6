"""The pages: the lobby, a seat's, and the host's."""

import secrets
from functools import cache
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

import segno
from tornado.web import HTTPError, RequestHandler

from gamekit.core.errors import InputError
from gamekit.core.tables.rows import has_control_characters, tidy
from gamekit.core.templates import render
from gamekit.host.limits import Rate
from gamekit.host.room import Room
from gamekit_widgets.board.seats import HUMAN, MAX_NAME_LENGTH
from gamekit_widgets.markup import board_script, board_style

WRONG_CODES_A_MINUTE = 20
NEW_TABLES_A_MINUTE = 120
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


def qr_code(address: str) -> str:
    """An image of the address that a phone can scan, as the `src` of an `img`."""
    return str(segno.make(address, error="m").svg_data_uri(scale=6, light="#fff"))


class Page(RequestHandler):
    """What all handlers share. An InputError becomes a page that says it."""

    @property
    def room(self) -> Room:
        """The one room of this server."""
        room: Room = self.settings["room"]
        return room

    @property
    def is_host(self) -> bool:
        """Whether this browser has opened the host's link."""
        given = self.get_cookie(f"host-{self.room.code}") or ""
        return secrets.compare_digest(given.encode(), self.room.host_token.encode())

    def set_default_headers(self) -> None:
        """An address holds a token, so no other site may learn it or frame the page."""
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("Cache-Control", "no-store")

    def prepare(self) -> None:
        """Refuse a form that another site has sent."""
        if (
            self.request.method == "POST"
            and urlsplit(self.request.headers.get("Origin", "")).netloc != self.request.host
        ):
            raise HTTPError(403, "This form came from another site.")

    def page(self, template: str, **values: Any) -> None:
        """Answer with a template."""
        self.finish(render("gamekit.host", template, room=self.room, **values))

    def log_exception(self, *error: Any) -> None:
        """A refusal is no fault of the server, and the log must not hold a token."""
        if not isinstance(error[1], HTTPError | InputError):
            super().log_exception(*error)

    def write_error(self, status_code: int, **more: Any) -> None:
        """Say a refusal in words."""
        error = more.get("exc_info", [None, None])[1]
        words = getattr(error, "log_message", None) or "This page cannot be shown."
        if isinstance(error, InputError):
            self.set_status(400)
            words = str(error)[:1].upper() + str(error)[1:]
        self.page("refusal", words=words)

    def _limited(self, what: str, most: int) -> Rate:
        rate: Rate = self.settings["rates"].setdefault((what, self.request.remote_ip), Rate(most, 60))
        if rate.is_used_up:
            raise HTTPError(429, f"Too many {what}. Wait a minute.")
        return rate

    def _number(self, name: str) -> int:
        text = self.get_argument(name)
        if not (text.isascii() and text.isdecimal() and len(text) < 7):
            raise InputError(f"{name} must be a number.")
        return int(text)


class Lobby(Page):
    """Type a name, and join a table or open one. It needs the room's code."""

    def get(self) -> None:
        """The tables with a free seat."""
        if not self.get_argument("code", ""):
            return self.page("code")
        self._check_code()
        unfinished = [self.room.table(n) for n, record in self.room.records.items() if not record.is_over]
        own = self.room.seat_of(self._own_token)
        self.page(
            "lobby",
            tables=[table for table in unfinished if table.free_seats],
            sizes=[size for size in getattr(self.room.game, "PLAYERS", (2, 3, 4)) if size > 1],
            own=self._own_token if own and not own[0].record.is_over else "",
            longest=MAX_NAME_LENGTH,
        )

    def post(self) -> None:
        """Take a seat."""
        self._check_code()
        name, own = tidy(self.get_argument("name", "")), self.room.seat_of(self._own_token)
        if not 0 < len(name) <= MAX_NAME_LENGTH or has_control_characters(name):
            raise InputError(f"type a name of 1 to {MAX_NAME_LENGTH} letters.")
        # Someone who went back to the lobby must not wait at a table for their own empty chair.
        if own and own[0].record.names[own[1]] == name:
            if self.get_argument("table", "") == str(own[0].number):
                return self.redirect(f"/seat/{self._own_token}", status=303)
            self.room.stand_up(*own)
        if self.get_argument("table", ""):
            token = self.room.join(self.room.table(self._number("table")), name)
        else:
            self._limited("new tables", NEW_TABLES_A_MINUTE).count()
            token = self.room.open_table([HUMAN] * min(99, self._number("size")), [name]).record.tokens[0]
        self.redirect(f"/seat/{token}", status=303)

    @property
    def _own_token(self) -> str:
        return self.get_cookie(f"seat-{self.room.code}") or ""

    def _check_code(self) -> None:
        rate = self._limited("wrong codes", WRONG_CODES_A_MINUTE)
        given = self.get_argument("code", "").replace(" ", "").upper()
        if not secrets.compare_digest(given.encode(), self.room.code.encode()):
            rate.count()
            raise HTTPError(403, "That is not this room's code. It stands on the host's screen.")


class SeatPage(Page):
    """The board of one seat. The game itself comes through the socket."""

    def get(self, token: str) -> None:
        """The empty page, and a cookie with which the lobby leads back here."""
        if not self.room.seat_of(token):
            raise HTTPError(403, "This link is no longer valid. Ask the host for a new one.")
        self.set_cookie(f"seat-{self.room.code}", token, httponly=True, samesite="Lax", expires_days=7)
        self.page("table", token=token)


class HostPage(Page):
    """The code, the tables, and the buttons that give a seat away."""

    def get(self, rest: str) -> None:
        """The host's link becomes a cookie at once, since this page is shown on a projector."""
        if secrets.compare_digest(rest.encode(), self.room.host_token.encode()):
            self.set_cookie(f"host-{self.room.code}", rest, httponly=True, samesite="Lax")
            return self.redirect("/host/")
        self._check_host()
        if rest.isdecimal():
            return self.page("table", token=rest)
        address = f"{self.settings['address']}/?code={self.room.code}"
        self.page(
            "host",
            address=self.settings["address"],
            image=qr_code(address),
            is_local=self.settings["is_local"],
        )

    def post(self, _rest: str) -> None:
        """Give a seat to a new phone or to a bot."""
        self._check_host()
        table, seat = self.room.table(self._number("table")), self._number("seat")
        if seat >= len(table.record.players) or table.record.is_over:
            raise InputError("that seat is not in play.")
        token = self.room.give_seat(
            table, seat, HUMAN if self.get_argument("to") == "phone" else self.room.bot
        )
        if not token:
            return self.redirect("/host/", status=303)
        link = f"{self.settings['address']}/seat/{token}"
        self.page("new_link", name=table.seated.lineup.names[seat], link=link, image=qr_code(link))

    def _check_host(self) -> None:
        if not self.is_host:
            raise HTTPError(403, "This page needs the host's link, which the command printed.")


class Files(Page):
    """The scripts and styles. Those of the board are the notebook's own."""

    def get(self, name: str) -> None:
        """One file."""
        kind = "text/css" if name.endswith(".css") else "text/javascript"
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        if name not in _files():
            raise HTTPError(404)
        self.finish(_files()[name])


@cache
def _files() -> dict[str, str]:
    own = {file.name: file.read_text("utf-8") for file in (files("gamekit.host") / "static").iterdir()}
    return own | {"board.js": board_script(), "host.css": board_style() + own["host.css"]}
