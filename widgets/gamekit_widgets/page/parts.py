"""The small widgets of which the page's first screen is made."""

from collections.abc import Callable, Mapping

import anywidget
import ipywidgets as widgets
import traitlets

from gamekit.core import saves
from gamekit.core.drawing.svg import data_address
from gamekit_widgets.board.seats import MAX_NAME_LENGTH, Player
from gamekit_widgets.file_picker import FilePicker
from gamekit_widgets.markup import as_text, html, script, static_text


def button(description: str, tooltip: str, **options: str) -> widgets.Button:
    """A button that is as wide as its words."""
    layout = {"width": "auto", "flex": "none"}
    return widgets.Button(description=description, tooltip=tooltip, layout=layout, **options)


def switch(description: str, tooltip: str) -> widgets.ToggleButton:
    """A button that stays down, and is as wide as its words."""
    return widgets.ToggleButton(
        description=description, tooltip=tooltip, layout={"width": "auto", "flex": "none"}
    )


def download_link(words: str, file_name: str, media_type: str, content: bytes) -> str:
    """The HTML of a link that saves `content` as a file."""
    return html("download", words=words, file_name=file_name, address=data_address(media_type, content))


def _field(description: str) -> widgets.Text:
    layout = {"flex": "1 1 220px", "width": "auto", "min_width": "0"}
    return widgets.Text(description=description, style={"description_width": "initial"}, layout=layout)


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


class SeatRow(widgets.HBox):  # type: ignore[misc]
    """One seat: `kind` chooses among the keys of `offered`, and `name` takes a name."""

    def __init__(self, seat: int, chosen: str, offered: Mapping[str, Player], name: str = "") -> None:
        self._offered = offered
        self.kind = widgets.Dropdown(
            description=f"Player {seat + 1}",
            options=list(offered),
            value=chosen,
            style={"description_width": "64px"},
            layout={"flex": "2 1 320px", "min_width": "0"},
        )
        self.name = widgets.Text(
            name,
            description="Name",
            placeholder="optional",
            style={"description_width": "64px"},
            layout={"flex": "1 1 170px", "min_width": "0"},
        )
        super().__init__([self.kind, self.name], layout={"flex_flow": "row wrap"})

    def choice(self) -> tuple[Player, str]:
        """The player and the name, which may be empty."""
        return self._offered[self.kind.value], self.name.value.strip()[:MAX_NAME_LENGTH]


class HelpButton(anywidget.AnyWidget):
    """A button that opens a page. `write` gives its HTML, and is not called until then."""

    _esm = script("help", "help-button")
    _css = static_text("help.css")

    description = traitlets.Unicode().tag(sync=True)
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, description: str, write: Callable[[], str]) -> None:
        super().__init__(description=description)
        self._write = write
        self.on_msg(lambda *_: self.click())

    def click(self) -> None:
        """Fill in `html`, as a click does."""
        try:
            self.html = self._write()
        except Exception as error:  # It would appear nowhere.
            self.html = as_text(f"This page cannot be shown. {type(error).__name__}: {error}", "p")
