"""A button that takes a file from the user, and checks its size in the browser."""

from collections.abc import Callable, Sequence
from typing import Any

import anywidget
import traitlets

from gamekit.core.errors import InputError
from gamekit_widgets.markup import static_text


class FilePicker(anywidget.AnyWidget):
    """Calls `on_file` with a chosen file's name and a function that gives its content or raises InputError.

    A file of more than `most_bytes` is never sent: past 10 MB, Jupyter would close the connection.
    """

    _esm = static_text("file-picker.js")

    description = traitlets.Unicode().tag(sync=True)
    accept = traitlets.Unicode().tag(sync=True)
    most_bytes = traitlets.Int().tag(sync=True)

    def __init__(
        self,
        description: str,
        accept: str,
        most_bytes: int,
        on_file: Callable[[str, Callable[[], bytes]], None],
    ) -> None:
        super().__init__(description=description, accept=accept, most_bytes=most_bytes)
        self._on_file = on_file
        self.on_msg(self._receive)

    def choose(self, name: str, content: bytes | None, size: int | None = None) -> None:
        """Act as if this file was chosen. The content is None if the browser did not send it."""
        length = len(content or b"") if size is None else size

        def read() -> bytes:
            if length > self.most_bytes:
                raise InputError(f"this file has {length:,} bytes, and the limit is {self.most_bytes:,}.")
            if content is None:
                raise InputError("the browser could not read this file.")
            return content

        self._on_file(name, read)

    def _receive(self, _widget: object, file: Any, buffers: Sequence[memoryview]) -> None:
        content = bytes(buffers[0]) if buffers else None
        if file["size"] == 0:  # The browser sends no buffer for an empty file.
            content = b""
        self.choose(str(file["name"]), content, int(file["size"]))
