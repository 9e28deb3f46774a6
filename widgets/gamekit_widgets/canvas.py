"""The canvas: it shows SVG drawn in Python, and reports clicks on its targets and the width at hand."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import anywidget
import traitlets

from gamekit.core.drawing.scene import NARROWEST, WIDTH
from gamekit.core.errors import IllegalAction, InputError, SaveError
from gamekit_widgets.markup import static_text

_SCRIPTS = ("canvas-patch", "canvas-frames", "canvas-input", "canvas-connection", "canvas")
_MOST_NEW = 0.5
"""When a greater share of a drawing is not among the browser's pieces, all of them are replaced.

So the cover between two people leaves no piece of a hand behind.
"""


def assembled(svg: str, pieces: list[str]) -> tuple[list[str], list[int | str]]:
    """The pieces that the browser should have, and the drawing as their numbers and new markup."""
    parts = svg.replace("<g", "\0<g").split("\0")  # Far quicker than a regex. XML holds no NUL.
    known = set(pieces)
    if sum(len(part) for part in parts if part not in known) > _MOST_NEW * len(svg):
        pieces = list(dict.fromkeys(parts))
    numbers = {piece: number for number, piece in enumerate(pieces)}
    return pieces, [numbers.get(part, part) for part in parts]


class Canvas(anywidget.AnyWidget):
    """A status line over a drawing.

    Args:
        on_target: Called with the name of each target that is clicked.
        on_resize: Called when `width` has changed. It should draw the same thing again for that width.
        queue: If false, as for moves, a click on an outdated drawing and the second half of a double
            click are dropped. If true, as for edits, every click arrives, in order, and
            `clicked_on` tells on which drawing it was made.
    """

    # Strings, because a file-backed module keeps closed widgets alive. A string cannot import its parts.
    _esm = "\n".join(static_text(f"{name}.js") for name in _SCRIPTS)
    _css = static_text("canvas.css")

    svg = traitlets.Unicode()
    """The drawing on show. The browser puts it together from the next two, so that a redraw sends little."""
    _pieces: Any = traitlets.List().tag(sync=True)
    _assembly: Any = traitlets.List().tag(sync=True)
    prompt = traitlets.Unicode().tag(sync=True)
    message = traitlets.Unicode().tag(sync=True)
    """A refusal or an error. It stands until the next `show`."""
    revision = traitlets.Int().tag(sync=True)
    queue = traitlets.Bool().tag(sync=True)
    recovery = traitlets.Unicode("Run the cell again to go on.").tag(sync=True)
    """How to get the work back. The browser says it if the kernel or the server is gone."""

    def __init__(
        self,
        on_target: Callable[[str], None] | None = None,
        on_resize: Callable[[], object] | None = None,
        queue: bool = False,
    ) -> None:
        super().__init__(queue=queue)
        self.on_target, self.on_resize = on_target, on_resize
        self.width = WIDTH
        """The pixels that a drawing may take across, as last reported by the browser."""
        self.clicked_on = 0
        """The revision of the drawing that the latest click was made on."""
        self.lock = threading.RLock()
        self._resizing = False
        self._current_since = 0  # the revisions from this one on differ only in their width
        self.on_msg(self._receive)

    def show(self, svg: str, prompt: str = "", message: str = "") -> None:
        """Replace the drawing, the line that says what to do, and the refusal or error over it."""
        with self.hold_sync():
            self.svg, self.prompt = svg, prompt
            self.message = message or (self.message if self._resizing else "")
            self.revision += 1
            if not self._resizing:
                self._current_since = self.revision
        # The kernel sends from another thread, which would wait for the GIL behind whatever we do next.
        time.sleep(0.001)

    def click(self, name: str, revision: int | None = None) -> None:
        """Act as if the target of this name was clicked, on the present drawing or an earlier one."""
        with self.guarded():
            self.clicked_on = self.revision if revision is None else revision
            if self.on_target:
                self.on_target(name)

    def resize(self, width: int) -> None:
        """Act as if the browser had reported room for this many pixels across."""
        with self.guarded():
            width = max(NARROWEST, min(WIDTH, int(width)))
            if width != self.width:
                self.width, self._resizing = width, True
                try:
                    if self.on_resize:
                        self.on_resize()
                finally:
                    self._resizing = False

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Hold the lock, and show an error here: one raised in a widget callback would appear nowhere."""
        with self.lock:
            try:
                yield
            except (IllegalAction, InputError, SaveError) as refusal:
                self.show(self.svg, self.prompt, str(refusal))
            except Exception as error:
                self.show(self.svg, self.prompt, f"{type(error).__name__}: {error}")

    def close(self) -> None:
        """Remove the canvas from the page, and let go of its callbacks."""
        self.on_target = self.on_resize = None
        super().close()

    @traitlets.observe("svg")
    def _cut_up(self, _change: object) -> None:
        self._pieces, self._assembly = assembled(self.svg, self._pieces)

    def _receive(self, _widget: object, content: Any, _buffers: object) -> None:
        with self.guarded():
            if "width" in content:
                self.resize(content["width"])
                return
            before = self.revision
            # A move on an older drawing waited in the queue and no longer means what it did.
            if content and (self.queue or content["revision"] >= self._current_since):
                self.click(str(content["target"]), content["revision"])
            if self.revision == before:
                self.send("heard")  # or the browser would go on waiting for an answer

    def __repr__(self) -> str:
        return "<Canvas>"
