"""The one custom widget: it shows SVG drawn in Python and reports clicks and keys on its targets."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from gamekit.core.errors import IllegalAction, InputError, SaveError

_STATIC = files("gamekit_widgets") / "static"


class Canvas(anywidget.AnyWidget):
    """A status line over a drawing. `on_target` gets the name of each target that is clicked."""

    # Strings, because a file-backed module keeps closed widgets alive.
    _esm = (_STATIC / "canvas.js").read_text(encoding="utf-8")
    _css = (_STATIC / "canvas.css").read_text(encoding="utf-8")

    svg = traitlets.Unicode().tag(sync=True)
    prompt = traitlets.Unicode().tag(sync=True)
    message = traitlets.Unicode().tag(sync=True)
    """A refusal or an error. It stands until the next `show`."""
    revision = traitlets.Int().tag(sync=True)

    def __init__(self, on_target: Callable[[str], None] | None = None) -> None:
        super().__init__()
        self.on_target = on_target
        self.lock = threading.RLock()
        self.on_msg(self._receive)

    def show(self, svg: str, prompt: str = "", message: str = "") -> None:
        with self.hold_sync():
            self.svg, self.prompt, self.message = svg, prompt, message
            self.revision += 1

    def click(self, name: str) -> None:
        """Act as if the target of this name was clicked."""
        with self.guarded():
            if self.on_target:
                self.on_target(name)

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
        self.on_target = None
        super().close()

    def _receive(self, _widget: object, content: Any, _buffers: object) -> None:
        with self.lock:
            # A click on an older drawing waited in the queue and no longer means what it did.
            if content.get("revision") == self.revision:
                self.click(str(content.get("target")))

    def __repr__(self) -> str:
        return "<Canvas>"
