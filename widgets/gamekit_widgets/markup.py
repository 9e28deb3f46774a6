"""The HTML, scripts and style sheets that widgets send to the browser."""

from importlib.resources import files
from typing import Any

from gamekit.core.templates import render

_CANVAS = ("canvas-patch", "canvas-frames", "canvas-input", "canvas-connection", "canvas")
BOARD_SCRIPTS = (*_CANVAS, "help", "copy", "board")


def static_text(name: str) -> str:
    """A script or style sheet of this package. A widget with a file-backed one would never be freed."""
    return (files("gamekit_widgets") / "static" / name).read_text(encoding="utf-8")


def script(*names: str, render: str = "render") -> str:
    """One module of these scripts, for a widget that `render` shows. As text, it cannot import its parts."""
    return "\n".join(
        [*(static_text(f"{name}.js") for name in names), f"export default {{ render: {render} }};"]
    )


def canvas_script() -> str:
    """The module of a canvas alone."""
    return script(*_CANVAS, render="renderCanvas")


def board_script() -> str:
    """The module of a board, wherever it is shown. Outside Jupyter, call its `mountBoard`."""
    return script(*BOARD_SCRIPTS, render="renderBoard")


def board_style() -> str:
    """The style sheet of a board."""
    return "".join(static_text(f"{name}.css") for name in ("canvas", "help", "board"))


def page_script() -> str:
    """The module of the page to play on, which has a board in it."""
    return script(*BOARD_SCRIPTS, "visitor", "page", render="renderPage")


def page_style() -> str:
    """The style sheet of the page to play on."""
    return board_style() + static_text("page.css")


def html(template: str, **values: Any) -> str:
    """One of this package's templates, filled with these values."""
    return render("gamekit_widgets", template, **values)
