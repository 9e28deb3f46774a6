"""The widget without a view that writes clicked work, and still pictures, into the open notebook."""

from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import anywidget
import traitlets


class Keeper(anywidget.AnyWidget):
    """One for each kernel. Its script does nothing in a front end that has no notebook to write to."""

    _esm = (files("gamekit_widgets") / "static" / "keeper.js").read_text(encoding="utf-8")

    work: Any = traitlets.Dict().tag(sync=True)
    """Entries by cell id and name. As state and not as messages, it also reaches a page that is reloaded."""


_keeper: Keeper | None = None


def keeper() -> Keeper:
    """This kernel's keeper, which is started by the first call."""
    global _keeper
    if _keeper is None or _keeper.comm is None:
        _keeper = Keeper()
    return _keeper


def send(work: Mapping[str, Any]) -> None:
    """Hand all of this kernel's work to the notebook."""
    keeper().work = work
