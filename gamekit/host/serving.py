"""Starting and stopping the server, on a thread of its own so that a notebook goes on."""

import asyncio
import os
import socket
import sqlite3
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import psutil
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application

from gamekit.classroom.running.jobs import open_files
from gamekit.core.catalog import game_in
from gamekit.core.checks import whole_number
from gamekit.core.errors import InputError
from gamekit.core.protocol import Game
from gamekit.core.templates import render
from gamekit.host.pages import Files, HostPage, Lobby, SeatPage, qr_code
from gamekit.host.room import Room
from gamekit.host.sockets import FOR_NOW, MAX_MESSAGE_BYTES, Socket
from gamekit.lab.running.store import Store

PORT = 8765
_running: dict[Path, "Host"] = {}


class Host:
    """A running server. At the end of a cell it shows its code and its links.

    Attributes:
        address: Where it is reached.
        code: What a visitor needs to join.
        host_link: The host's own page. Keep it secret.
        links: The link of each person at the table that `seats` opened, now or in an earlier run.
    """

    def __init__(
        self, game: Game, rules: Any, store: Path, port: int, room: bool | str, seats: Sequence[str]
    ) -> None:
        self.is_local, started = not room, Future[None]()
        serving = self._serve(game, rules, store, port, room, seats, started)
        self._thread = threading.Thread(target=asyncio.run, args=(serving,), daemon=True, name="gamekit-host")
        self._thread.start()
        started.result()

    def stop(self) -> None:
        """End the server. Every game is in its store."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stopping.set)
            self._thread.join()

    def wait(self) -> None:
        """Return when the server has ended."""
        while self._thread.is_alive():
            self._thread.join(0.5)  # On Windows, only a wait that ends can be interrupted.

    async def _serve(
        self,
        game: Game,
        rules: Any,
        path: Path,
        port: int,
        room: bool | str,
        seats: Sequence[str],
        started: Future[None],
    ) -> None:
        self._loop, self._stopping = asyncio.get_running_loop(), asyncio.Event()
        with ExitStack() as stack:
            try:
                sockets = [stack.enter_context(each) for each in _listen(port, everywhere=bool(room))]
                store = stack.enter_context(closing(Store(path, create=True)))
                stack.enter_context(closing(_lock(path)))
                self._open(Room(game, rules, store), sockets[0].getsockname()[1], room, seats)
            except Exception as error:
                return started.set_exception(error)
            application = self._application()
            server = HTTPServer(application, max_body_size=MAX_MESSAGE_BYTES, idle_connection_timeout=30)
            server.add_sockets(sockets)
            started.set_result(None)
            await self._stopping.wait()
            server.stop()
            for each in list(application.settings["connected"]):
                each._end(FOR_NOW, "The server has stopped. Your game is kept.")
            await server.close_all_connections()
            for pool in self._room.thinkers, self._room.coach:
                pool.shutdown(wait=False, cancel_futures=True)

    def _open(self, room: Room, port: int, address: bool | str, seats: Sequence[str]) -> None:
        machine = address if isinstance(address, str) else _address_in_the_room() if address else "127.0.0.1"
        self._room, self.code, self.address = room, room.code, f"http://{machine}:{port}"
        self.host_link = f"{self.address}/host/{room.host_token}"
        room.game.new_game(len(seats) or min(getattr(room.game, "PLAYERS", [2])), 0, room.rules)
        room.wake()
        if seats:
            names = [f"Player {seat}" if player == "human" else "" for seat, player in enumerate(seats, 1)]
            room.store.replace_setting("linked", str(room.open_table(seats, names).number))
        linked = room.records.get(int(room.store.setting("linked", "0")))
        self.links = [f"{self.address}/seat/{token}" for token in linked.tokens if token] if linked else []

    def _application(self) -> Application:
        return Application(
            [
                ("/", Lobby),
                (r"/seat/([\w-]+)", SeatPage),
                (r"/host/([\w-]*)", HostPage),
                (r"/socket/([\w-]{1,40})", Socket),
                (r"/files/([\w.]+)", Files),
            ],
            room=self._room,
            address=self.address,
            is_local=self.is_local,
            connected=[],
            rates={},
            compress_response=True,
            websocket_max_message_size=MAX_MESSAGE_BYTES,
            websocket_ping_interval=20,
            log_function=lambda handler: None,  # An address holds a token.
        )

    def __repr__(self) -> str:
        reach = (
            "Only this computer can connect. For phones, add --room (in Python, room=True)."
            if self.is_local
            else "It is open to everybody on this network, without encryption."
        )
        return (
            f"Players join at {self.address}/?code={self.code}\n"
            f"Your own page, with the QR code: {self.host_link}\n{reach}"
        )

    def _repr_html_(self) -> str:
        return render(
            "gamekit.host", "in_notebook", host=self, image=qr_code(f"{self.address}/?code={self.code}")
        )


def serve(
    game: Game,
    rules: Any = None,
    *,
    store: str | os.PathLike[str] | None = None,
    port: int = PORT,
    room: bool | str = False,
    seats: Sequence[str] = (),
) -> Host:
    """Start a server for a game, and return at once. A server that this process has on that store is stopped.

    Args:
        game: Any game.
        rules: Its `Rules` for new tables, house rules included.
        store: The SQLite file of the games. By default it is named after the game.
        port: With 0, any free one.
        room: Whether other devices may connect. Text is the address by which they know this computer.
        seats: Opens one table at once. Each is "human" or a bot's name, such as "greedy".
    """
    game = game_in(game)
    path = store_path(game, store)
    if path in _running:
        _running.pop(path).stop()
    open_files()  # Each phone needs one.
    rules = game.Rules() if rules is None else rules
    _running[path] = Host(game, rules, path, whole_number("port", port, 0, 65535), room, list(seats))
    return _running[path]


def store_path(game: Game, store: str | os.PathLike[str] | None) -> Path:
    """The file that was named for a game's store, or else the usual one."""
    return Path(store or f"{game.NAME}-games.sqlite").expanduser().resolve()


def _listen(port: int, everywhere: bool) -> list[socket.socket]:
    try:
        return bind_sockets(port, "0.0.0.0" if everywhere else "127.0.0.1", backlog=1024)
    except OSError as error:
        raise InputError(f"port {port} cannot be used ({error.strerror}). Choose another.") from None


def _lock(store: Path) -> sqlite3.Connection:
    """Two servers on one store would overwrite each other's moves. The lock ends with its process."""
    lock = sqlite3.connect(store.with_name(f".{store.name}.lock"), timeout=0)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        lock.close()
        raise InputError(f"another server is using {store.name}.") from None
    return lock


def _address_in_the_room() -> str:
    """This computer's address on its network. Of several, the one that home and school routers give."""
    cards = [address for addresses in psutil.net_if_addrs().values() for address in addresses]
    found = [each.address for each in cards if each.family == socket.AF_INET]
    found = [address for address in found if not address.startswith(("127.", "169.254."))]
    if not found:
        raise InputError("this computer is on no network. Connect it to the room's Wi-Fi.")
    return max(found, key=lambda address: (address.startswith("192.168."), address.startswith("10.")))
