"""What a browser brings to the page: what its link asks for, and the games that it keeps."""

import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from gamekit_widgets.board.autosave import Store


class Link(NamedTuple):
    """What the address of the page asks for. Each part is text from a stranger, and may be empty."""

    game: str = ""
    seed: str = ""
    code: str = ""
    address: str = ""
    """The address without those three."""
    reloaded_during: str = ""
    """The name of the autosaved game that this tab was showing, if this link has been reloaded."""


class BrowserStore(Store):
    """Games in the browser's local storage. Python holds a copy, and sends each change through `send`."""

    def __init__(
        self, games: Mapping[str, Mapping[str, Any]], send: Callable[[dict[str, Any]], None]
    ) -> None:
        self._games, self._send = dict(games), send

    def times(self) -> dict[str, float]:
        return {name: game["time"] for name, game in self._games.items()}

    def read(self, name: str) -> bytes:
        return str(self._games[name]["text"]).encode()

    def write(self, name: str, content: bytes) -> None:
        self._games[name] = {"time": time.time(), "text": content.decode()}
        self._send({"name": name, "game": self._games[name]})

    def remove(self, name: str) -> None:
        self._games.pop(name, None)
        self._send({"name": name})
