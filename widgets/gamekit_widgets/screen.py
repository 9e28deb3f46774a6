"""A drawing in a browser, seen from Python: what it is sent, and what its messages do.

It has no widget and no socket. A notebook, the host and the static site each carry its messages in their way.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from gamekit.core.drawing.scene import NARROWEST, WIDTH
from gamekit.core.errors import IllegalAction, InputError, SaveError
from gamekit_widgets.pieces import Pieces


class Screen:
    """A status line over a drawing, and on a board the controls round it.

    Args:
        send: Gets the values that have changed, as JSON data. With none, it tells that a message was heard.
        on_target: Called with the name of each target that is clicked.
        on_resize: Called when `width` has changed. It should draw the same thing again for that width.

    Attributes:
        on_press: Called with the name and the value of each control that is used.
        values: What the browser has been sent, apart from the drawing.
        message: A refusal or an error. It stands until the next `show`.
        width: The pixels that a drawing may take across, as last reported by the browser.
        queue: If false, as for moves, a click on an outdated drawing and the second half of a double
            click are dropped. If true, as for edits, every click arrives, in order.
        clicked_on: The revision of the drawing that the latest click was made on.
    """

    queue: Any = False

    def __init__(
        self,
        send: Callable[[dict[str, Any]], object],
        on_target: Callable[[str], None] | None = None,
        on_resize: Callable[[], object] | None = None,
    ) -> None:
        self._publish, self.on_target, self.on_resize = send, on_target, on_resize
        self.on_press: Callable[[str, Any], None] | None = None
        self.values: dict[str, Any] = {}
        self.prompt = self.message = ""
        self.width = WIDTH
        self.revision = self.clicked_on = 0
        self.lock = threading.RLock()
        self._pieces, self._resizing = Pieces(), False
        self._current_since = 0  # the revisions from this one on offer the same decision

    def show(
        self, svg: str | None, prompt: str = "", message: str = "", *, outdates: bool = True, **more: Any
    ) -> None:
        """Replace the drawing unless it is None, the line that says what to do, the message, and `more`.

        Unless `outdates` is false, clicks that were made on earlier drawings no longer count.
        """
        self.prompt = prompt
        self.message = message or (self.message if self._resizing else "")
        self.revision += 1
        if outdates and not self._resizing:
            self._current_since = self.revision
        more |= {"prompt": prompt, "message": self.message, "revision": self.revision}
        pieces = {} if svg is None else self._pieces.values(svg)
        self._publish(pieces | self._unsent(more))

    def update(self, **values: Any) -> None:
        """Send those of these values that the browser does not have yet."""
        news = self._unsent(values)
        if news:
            self._publish(news)

    def receive(self, message: dict[str, Any]) -> None:
        """Act on a message from the browser. An empty one asks for a sign of life."""
        with self.guarded():
            before = self.revision
            if "width" in message:
                self.resize(message["width"])
            elif "press" in message:
                self.press(str(message["press"]), message.get("value"))
            # A move on an older drawing waited on its way, and no longer means what it did.
            elif message and (self.queue or self._current_since <= message["revision"] <= self.revision):
                self.click(str(message["target"]), message["revision"])
            if self.revision == before:
                self._publish({})  # or the browser would go on waiting for an answer

    def click(self, name: str, revision: int | None = None) -> None:
        """Act as if the target of this name was clicked, on the present drawing or an earlier one."""
        with self.guarded():
            self.clicked_on = self.revision if revision is None else revision
            if self.on_target:
                self.on_target(name)

    def press(self, name: str, value: Any = None) -> None:
        """Act as if the control with this `data-press` was used. The value of a form is its fields."""
        with self.guarded():
            if self.on_press:
                self.on_press(name, value)

    def resize(self, width: int) -> None:
        """Act as if the browser had reported room for this many pixels across."""
        with self.guarded():
            width = usable_width(width)
            if width != self.width:
                self.width, self._resizing = width, True
                try:
                    if self.on_resize:
                        self.on_resize()
                finally:
                    self._resizing = False

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Hold the lock, and show an error here: one raised in a callback would appear nowhere."""
        with self.lock:
            try:
                yield
            except (IllegalAction, InputError, SaveError) as refusal:
                self.show(None, self.prompt, str(refusal))
            except Exception as error:
                self.show(None, self.prompt, f"{type(error).__name__}: {error}")

    def _unsent(self, values: dict[str, Any]) -> dict[str, Any]:
        """Those of the values that differ from what was sent. They count as sent from now on."""
        news = {name: value for name, value in values.items() if self.values.get(name) != value}
        self.values |= news
        return news


def usable_width(room: int | str) -> int:
    """The width of a drawing for which the browser reports this much room."""
    return max(NARROWEST, min(WIDTH, int(room)))
