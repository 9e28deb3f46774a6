"""Download, Open and the game code. A saved game holds every secret, so it is sent only on request."""

import base64
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from gamekit.core.errors import SaveError
from gamekit.core.match import Match
from gamekit_widgets.panel import as_text, show_if


class SaveDrawer(widgets.VBox):  # type: ignore[misc]
    """`open_game` is given a function that loads a match, and deals with what that returns or raises."""

    def __init__(self, open_game: Callable[[Callable[[], Match]], None]) -> None:
        self._open_game = open_game
        self.download = widgets.HTML()
        self.code = widgets.Text(description="This game's code", layout={"flex": "1"})
        self.upload = widgets.FileUpload(description="Open", accept=".json", layout={"width": "112px"})
        self.pasted = widgets.Text(description="Paste a code", layout={"flex": "1"})
        self.restore = widgets.Button(description="Restore", layout={"width": "auto"})
        self.earlier = widgets.Dropdown(description="Autosaved", layout={"width": "290px"})
        for field in (self.code, self.pasted, self.earlier):
            field.style.description_width = "initial"
        self.upload.observe(self._uploaded, "value")
        self.earlier.observe(self._chosen, "value")
        self.restore.on_click(lambda _: open_game(lambda: Match.from_code(self.pasted.value)))
        rows = [self.download, self.code], [self.upload, self.pasted, self.restore, self.earlier]
        super().__init__([widgets.HBox(row) for row in rows])
        self.add_class("gk-drawer")
        self.hide()

    def show(self, match: Match, earlier: Sequence[Path]) -> None:
        try:
            content = base64.b64encode(match.to_json().encode()).decode()
            link = f'download="{match.state.game.NAME}.json" href="data:application/json;base64,{content}"'
            self.download.value = f'<a class="gk-download" {link}>Download</a>'
            self.code.value = match.to_code()
        except SaveError as error:
            self.download.value, self.code.value = as_text(error), ""
        times = (time.strftime("%d %b, %H:%M:%S", time.localtime(path.stat().st_mtime)) for path in earlier)
        self.earlier.options = [("choose a game", None), *zip(times, earlier, strict=True)]
        show_if(self.earlier, earlier)
        show_if(self, True)

    def hide(self) -> None:
        self.download.value = self.code.value = ""
        show_if(self, False)

    def _uploaded(self, change: Any) -> None:
        if change.new:
            content = bytes(change.new[0].content)
            self.upload.value = ()
            self._open_game(lambda: Match.from_json(content))

    def _chosen(self, change: Any) -> None:
        if change.new:
            self.earlier.index = 0
            self._open_game(lambda: Match.load(change.new))
