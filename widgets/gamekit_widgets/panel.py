"""The base of every widget that a cell shows. It has a still picture, and closes when its cell reruns."""

from html import escape
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from gamekit_widgets.canvas import Canvas

MOST_PER_CELL = 16
"""A frontend that does not name its cells counts as one cell, so the oldest panels must go at some point."""

_live: dict["Panel", tuple[str | None, str | None]] = {}


class Panel(widgets.VBox):  # type: ignore[misc]
    """A column of widgets around a `canvas`.

    ipywidgets keeps every widget until it is closed, so a new run of a cell closes the last run's panels.
    """

    canvas: Canvas | None = None

    def __init__(self, children: Any = (), **options: Any) -> None:
        super().__init__(children, **options)
        self.add_class("gk-panel")
        cell, run = _running_cell()
        same_cell = [panel for panel, (its_cell, _) in _live.items() if its_cell == cell]
        for age, panel in enumerate(reversed(same_cell), 1):
            if panel in _live and (age >= MOST_PER_CELL or (cell and _live[panel][1] != run)):
                panel.close()
        _live[self] = cell, run

    def close(self) -> None:
        _live.pop(self, None)
        _close_parts(self)
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options)
        if self.canvas and self.canvas.svg:
            bundle["image/svg+xml"] = self.canvas.svg
        return bundle

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def close_all(widget: widgets.Widget) -> None:
    """Close a widget with its children, layout and style, which `close` alone leaves behind."""
    _close_parts(widget)
    widget.close()


def as_text(words: object, tag: str = "span") -> str:
    """HTML in which users' words stay words: neither markup nor mathematics."""
    return f'<{tag} class="tex2jax_ignore mathjax_ignore">{escape(str(words))}</{tag}>'


def wrapping_row(*children: widgets.Widget, **layout: str) -> widgets.HBox:
    """A row that wraps when it runs out of room."""
    return widgets.HBox(children, layout={"flex_flow": "row wrap", **layout})


def show_if(widget: widgets.Widget, visible: object) -> None:
    widget.layout.display = None if visible else "none"


def in_kernel() -> bool:
    return hasattr(get_ipython(), "kernel")


def _close_parts(widget: widgets.Widget) -> None:
    for part in (
        *getattr(widget, "children", ()),
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
    ):
        if isinstance(part, widgets.Widget):
            close_all(part)


def _running_cell() -> tuple[str | None, str | None]:
    """The ids of the cell and of this run of it."""
    shell: Any = get_ipython()
    request = shell.kernel.get_parent() if in_kernel() else {}
    return request.get("metadata", {}).get("cellId"), request.get("header", {}).get("msg_id")
