"""The base of every widget that a cell shows. It has a still picture, and closes when its cell reruns."""

import re
import textwrap
from typing import Any, cast

import anywidget
import ipywidgets as widgets
from IPython.core.getipython import get_ipython

from gamekit.core.drawing import svg
from gamekit.core.kept_work import Slot, running_cell
from gamekit_widgets.canvas import Canvas
from gamekit_widgets.keeper import keeper
from gamekit_widgets.markup import html

MOST_PER_CELL = 16
"""A frontend that does not name its cells counts as one cell, so the oldest panels must go at some point."""

INSTALL = "run `pip install anywidget` where the Jupyter server is installed, and restart the server"
STILL_NOTE = f"A still picture. Run the cell in Jupyter to click on it. If it stays still, {INSTALL}."

_live: dict["Panel", tuple[str, str]] = {}
"""The open panels, oldest first, each with the ids of the cell and of the run that made it."""


class Panel(widgets.VBox):  # type: ignore[misc]
    """A column of widgets around a `canvas`.

    ipywidgets keeps every widget until it is closed, so a new run of a cell closes the last run's panels.
    """

    canvas: Canvas | None = None
    kept: Slot | None = None
    """Where the notebook keeps what is clicked here, if it does."""
    _missing: Any = None

    def __init__(self, children: Any = (), **options: Any) -> None:
        self._missing = widgets.HTML(html("missing", install=INSTALL), _dom_classes=["gk-missing"])
        super().__init__(children, **options)
        self.add_class("gk-panel").add_class(f"gk-{self.model_id}")
        cell, run, *_ = running_cell()
        if cell:
            keeper()
        same_cell = [(panel, its_run) for panel, (its_cell, its_run) in _live.items() if its_cell == cell]
        for age, (panel, its_run) in enumerate(reversed(same_cell), 1):
            is_outdated = its_run != run if cell else age >= MOST_PER_CELL
            if is_outdated and panel in _live:  # Closing one panel closes those inside it.
                panel.close()
        _live[self] = cell, run

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        """The state for the browser, whose children end in a note that shows if anywidget is missing."""
        state = super().get_state(key, drop_defaults)
        if "children" in state and self._missing.comm:
            state["children"] = [*state["children"], f"IPY_MODEL_{self._missing.model_id}"]
        return state

    def close(self) -> None:
        """Release this panel and every widget in it."""
        _live.pop(self, None)
        _close_parts(self)
        super().close()

    _ipython_display_ = None  # With that of ipywidgets 7, IPython would not ask for the bundle.

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # Unlike a box's own, anywidget's bundle has the metadata that switches on Colab's widget manager.
        bundle, metadata = cast(Any, anywidget.AnyWidget)._repr_mimebundle_(self, **options)
        bundle["application/vnd.gamekit.panel+json"] = {
            "keeps_work": self.kept is not None,
            "cell": running_cell().cell,  # by which keeper.js knows a copy of this output
        }
        still = self._still()
        if still:
            bundle["image/svg+xml"] = _with_note(still)
        return bundle, metadata

    def _still(self) -> str:
        """The SVG for a reader without widgets."""
        return self.canvas.svg if self.canvas else ""

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


def wrapping_row(*children: widgets.Widget, **layout: str) -> widgets.HBox:
    """A row that wraps when it runs out of room."""
    return widgets.HBox(children, layout={"flex_flow": "row wrap", **layout})


def show_if(widget: widgets.Widget, visible: object) -> None:
    """Show or hide a widget."""
    widget.layout.display = "" if visible else "none"  # None would not reach the browser in JupyterLite


def in_kernel() -> bool:
    """Whether this code runs in a Jupyter kernel."""
    return hasattr(get_ipython(), "kernel")


def _close_parts(widget: widgets.Widget) -> None:
    """Close the widgets that belong to this one, which its own `close` would leave behind."""
    own = [getattr(widget, name, None) for name in ("layout", "style", "_missing")]
    for part in (*getattr(widget, "children", ()), *own):
        if isinstance(part, widgets.Widget):
            _close_parts(part)
            part.close()


def _with_note(drawing: str) -> str:
    size = re.search(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', drawing)
    if not size:
        return drawing
    width, height = float(size[1]), float(size[2])
    lines = textwrap.wrap(STILL_NOTE, max(20, int(width / 5.8)), break_on_hyphens=False)
    note = (svg.text(8, height + 14 * n, line, 11, svg.MUTED) for n, line in enumerate(lines, 1))
    return svg.document(width, height + 14 * len(lines) + 6, "A still picture", drawing, *note).svg
