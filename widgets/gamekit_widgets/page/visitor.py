"""Who is at the page, so that visitors of one server each have autosaves of their own."""

import contextlib
import json
import re
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import anywidget
import traitlets

from gamekit.core.files import write_atomically
from gamekit_widgets.board.autosave import Autosave

_STATIC = files("gamekit_widgets") / "static"

Seating = Sequence[tuple[str, str]]
"""For each seat, the kind of player and its name."""


class Visitor(anywidget.AnyWidget):
    """Shows nothing. The browser sets `key`, and brings the page's styles."""

    _esm = (_STATIC / "visitor.js").read_text(encoding="utf-8")
    _css = (_STATIC / "page.css").read_text(encoding="utf-8")

    key = traitlets.Unicode().tag(sync=True)

    def __init__(self, saves: Path) -> None:
        super().__init__()
        self._saves = saves

    @property
    def folder(self) -> Path | None:
        # The key comes from the browser, so it must not be able to spell a path.
        return self._saves / self.key if re.fullmatch("[0-9a-f]{32}", self.key) else None

    def last_game(self, game: str) -> Path | None:
        saved = Autosave(self.folder, game).others() if self.folder else []
        return saved[0] if saved else None

    def remember(self, game: str, seating: Seating) -> None:
        """A saved game does not say who sat where. If this fails, the board tells that autosave is off."""
        if self.folder:
            with contextlib.suppress(OSError):
                self.folder.mkdir(parents=True, exist_ok=True)
                write_atomically(self.folder / f"seating-{game}.json", json.dumps(seating).encode())

    def last_seating(self, game: str) -> Seating:
        if self.folder:
            with contextlib.suppress(OSError, ValueError, TypeError):
                seats = json.loads((self.folder / f"seating-{game}.json").read_bytes())
                return [(str(kind), str(name)) for kind, name in seats]
        return []
