"""The canvas: a `Screen` whose messages travel through Jupyter."""

import time
from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from gamekit_widgets.markup import board_script, board_style, canvas_script, static_text
from gamekit_widgets.screen import Screen


class Canvas(Screen, anywidget.AnyWidget):
    """A status line over a drawing. `Screen` explains the arguments."""

    _esm = canvas_script()
    _css = static_text("canvas.css")

    svg = traitlets.Unicode()
    """The drawing on show, as a trait that code can observe."""
    queue = traitlets.Bool().tag(sync=True)
    recovery = traitlets.Unicode("Run the cell again to go on.").tag(sync=True)
    """How to get the work back. The browser says it if the kernel or the server is gone."""

    def __init__(
        self,
        on_target: Callable[[str], None] | None = None,
        on_resize: Callable[[], object] | None = None,
        queue: bool = False,
    ) -> None:
        Screen.__init__(self, self._sync, on_target, on_resize)
        anywidget.AnyWidget.__init__(self, queue=queue)
        self.on_msg(lambda _widget, message, _buffers: self.receive(message))

    def show(self, svg: str | None, *words: str, **more: Any) -> None:
        """As `Screen.show`, and keep the drawing in `svg`."""
        super().show(svg, *words, **more)
        if svg is not None:
            self.svg = svg

    def get_state(self, key: Any = None, drop_defaults: bool = False) -> Any:
        """The state for the browser: the traits, and the screen's values."""
        if key is None:
            return super().get_state(None, drop_defaults) | self.values
        names = {key} if isinstance(key, str) else set(key)
        own = {name: self.values[name] for name in names & self.values.keys()}
        return super().get_state(names - own.keys(), drop_defaults) | own

    def close(self) -> None:
        """Remove the canvas from the page, and let go of its callbacks."""
        self.on_target = self.on_resize = self.on_press = None
        super().close()

    def _sync(self, news: dict[str, Any]) -> None:
        if not news:
            self.send("heard")
            return
        self.values |= news  # With the drawing, which a reloaded page asks for again.
        self.send_state(list(news))
        # The kernel sends from another thread, which would wait for the GIL behind whatever we do next.
        time.sleep(0.001)

    def __repr__(self) -> str:
        return "<Canvas>"


class BoardCanvas(Canvas):
    """A canvas with a board's controls round it."""

    _esm = board_script()
    _css = board_style()
