"""The widget without a view that writes clicked work, and still pictures, into the open notebook."""

from collections.abc import Mapping
from typing import Any

import anywidget
import traitlets

from gamekit_widgets.markup import static_text


class Keeper(anywidget.AnyWidget):
    """One for each kernel. Its script does nothing in a front end that has no notebook to write to."""

    _esm = static_text("keeper.js")

    work: Any = traitlets.Dict().tag(sync=True)
    """Entries by cell id and name. As state and not as messages, it also reaches a page that is reloaded."""
    tab = traitlets.Unicode().tag(sync=True)
    """The connection of the browser tab that caused the last change. Only that tab writes it down."""


_keeper: Keeper | None = None


def keeper() -> Keeper:
    """This kernel's keeper, which is started by the first call."""
    global _keeper
    if _keeper is None or _keeper.comm is None:
        _keeper = Keeper()
    return _keeper


def send(work: Mapping[str, Any], tab: str) -> None:
    """Hand all of this kernel's work to the notebook that is open in this tab."""
    with keeper().hold_sync():
        keeper().tab, keeper().work = tab, work
