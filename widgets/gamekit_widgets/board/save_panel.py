"""Download, Open and the game code. A saved game holds every secret, so it is sent only on request."""

import time
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as widgets

from gamekit.core import saves
from gamekit.core.drawing.svg import data_address
from gamekit.core.errors import SaveError
from gamekit.core.match import Match
from gamekit.core.words import counted
from gamekit_widgets.board.controls import button, switch
from gamekit_widgets.copy_button import with_copy_button
from gamekit_widgets.file_picker import FilePicker
from gamekit_widgets.markup import as_text, html
from gamekit_widgets.panel import show_if, wrapping_row


class OpenRow(widgets.HBox):  # type: ignore[misc]
    """Open, and a field for a code. `on_file` gets a function that reads the file, `on_code` the code."""

    def __init__(
        self, on_file: Callable[[Callable[[], bytes]], None], on_code: Callable[[str], None]
    ) -> None:
        self.upload = FilePicker("Open", ".json", saves.MAX_BYTES, lambda _name, read: on_file(read))
        self.pasted = _field("Paste a code")
        self.restore = button("Restore", "Open the game in this code")
        self.restore.on_click(lambda _: on_code(self.pasted.value))
        code = widgets.HBox([self.pasted, self.restore], layout={"flex": "1 1 260px"}).add_class("gk-code")
        super().__init__([self.upload, code], layout={"flex_flow": "row wrap"})


class SaveDrawer(widgets.VBox):  # type: ignore[misc]
    """What Download / Open unfolds.

    `on_earlier` gets the name of an autosaved game that is chosen. `on_delete` is called to delete them all.

    Attributes:
        address: The address of a page that opens a code after "#code=". With one, a link is offered too.
    """

    def __init__(
        self, opener: OpenRow, on_earlier: Callable[[str], None], on_delete: Callable[[], None]
    ) -> None:
        self._on_earlier, self.address = on_earlier, ""
        self.opener = opener
        self.download = widgets.HTML()
        self.code, self.link = _field("This game's code"), _field("Link to this game")
        self.earlier = widgets.Dropdown(description="Autosaved", style={"description_width": "initial"})
        self.earlier.layout.max_width = "calc(100% - 4px)"
        self.earlier.observe(self._chosen, "value")
        self.delete = switch("Delete…", "Delete the autosaved games, but not the one on the board")
        self.confirm = button("", "This cannot be undone", button_style="danger")
        self.delete.observe(lambda change: show_if(self.confirm, change.new), "value")
        self.confirm.on_click(lambda _: on_delete())
        self._autosaved = wrapping_row(self.earlier, self.delete, self.confirm)
        code_row = with_copy_button(self.code, "Copy the code")
        self._link_row = with_copy_button(self.link, "Copy the link")
        super().__init__([wrapping_row(self.download, code_row, self._link_row), opener, self._autosaved])
        self.add_class("gk-drawer")
        self.hide()

    def show(self, match: Match, earlier: Mapping[str, float]) -> None:
        """Offer this match, and the autosaved games of these names and times."""
        try:
            file = f"{match.state.game.NAME}.json"
            self.download.value = download_link(
                "Download", file, "application/json", match.to_json().encode()
            )
            self.code.value = match.to_code()
        except SaveError as error:
            self.download.value, self.code.value = as_text(error), ""
        self.link.value = f"{self.address}#code={self.code.value}" if self.address and self.code.value else ""
        games = ((time.strftime("%d %b, %H:%M:%S", time.localtime(at)), name) for name, at in earlier.items())
        self.earlier.options = [("choose a game", None), *games]
        self.earlier.index = 0
        show_if(self._link_row, self.link.value)
        self.confirm.description = f"Delete {counted(len(earlier), 'other game')} for good"
        show_if(self.confirm, self.delete.value)
        show_if(self._autosaved, earlier)
        show_if(self, True)

    def hide(self) -> None:
        """Fold the drawer, and take every saved game out of the browser."""
        self.download.value = self.code.value = self.link.value = self.opener.pasted.value = ""
        self.delete.value = False
        show_if(self, False)

    def _chosen(self, change: Any) -> None:
        if change.new:
            self.earlier.index = 0
            self._on_earlier(change.new)


def download_link(words: str, file_name: str, media_type: str, content: bytes) -> str:
    """The HTML of a link that saves `content` as a file."""
    return html("download", words=words, file_name=file_name, address=data_address(media_type, content))


def _field(description: str) -> widgets.Text:
    layout = {"flex": "1 1 220px", "width": "auto", "min_width": "0"}
    return widgets.Text(description=description, style={"description_width": "initial"}, layout=layout)
