"""The browser's side of the page: who is there, what their link asks for, and where their games are kept."""

import re
import sys
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import traitlets

from gamekit_widgets.board.autosave import FolderStore, Store
from gamekit_widgets.markup import static_text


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


class Visitor(anywidget.AnyWidget):
    """Brings the page's styles, and shows a notice if Python is gone.

    `on_arrival` gets the `Link` once the browser is ready.

    With a server, each visitor's games are in a folder of their own in `saves`. Where Python runs in the
    browser, its files end with the tab, so the games are in the browser's storage.
    """

    _esm = static_text("canvas-connection.js") + static_text("visitor.js")
    _css = static_text("page.css")

    key = traitlets.Unicode()
    """A random name that the browser keeps."""
    keeps_games = traitlets.Bool().tag(sync=True)
    playing = traitlets.Unicode().tag(sync=True)
    """The name under which the game on the board is autosaved."""
    recovery = traitlets.Unicode("Reload the page; your games are kept.").tag(sync=True)
    trouble = traitlets.Unicode()
    """Why the browser could not keep the last change, if it could not."""

    def __init__(self, saves: Path, on_arrival: Callable[[Link], None]) -> None:
        super().__init__(keeps_games=sys.platform == "emscripten")
        self._saves, self._on_arrival = saves, on_arrival
        self._in_browser: BrowserStore | None = None
        self.on_msg(lambda _widget, content, _buffers: self.receive(content))

    @property
    def store(self) -> Store | None:
        """Where this visitor's games are kept. None until the browser has reported."""
        if self.keeps_games:
            return self._in_browser
        # The key comes from the browser, so it must not be able to spell a path.
        return FolderStore(self._saves / self.key) if re.fullmatch("[0-9a-f]{32}", self.key) else None

    def receive(self, report: Mapping[str, Any]) -> None:
        """Take a report from the browser: its `key`, `link` and `games` on arrival, or later a `trouble`.

        An empty one asks for a sign of life.
        """
        if not report:
            self.send("heard")
            return
        if "trouble" in report:
            self.trouble = str(report["trouble"])
            return
        self.key = str(report["key"])
        self._in_browser = self._in_browser or BrowserStore(report.get("games", {}), self.send)
        self._on_arrival(Link(*(str(report.get("link", {}).get(part) or "") for part in Link._fields)))
