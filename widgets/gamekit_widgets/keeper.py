"""The widget without a view that writes clicked work, and still pictures, into the open notebook."""

from collections.abc import Mapping
from typing import Any
from weakref import WeakSet

import anywidget
import traitlets

from gamekit.core import kept_work
from gamekit_widgets.markup import static_text


class Keeper(anywidget.AnyWidget):
    """One for each kernel. Its script does nothing in a front end that has no notebook to write to."""

    _esm = static_text("keeper.js")

    work: Any = traitlets.Dict().tag(sync=True)
    """Entries by cell id and name. As state and not as messages, it also reaches a page that is reloaded."""
    tab = traitlets.Unicode().tag(sync=True)
    """The connection of the browser tab that caused the last change. Only that tab writes it down."""


_keeper: Keeper | None = None
listeners: WeakSet[Any] = WeakSet()
"""The panels whose `tell_if_kept` is called when the notebook has been saved."""


def keeper() -> Keeper:
    """This kernel's keeper, which is started by the first call."""
    global _keeper
    if _keeper is None or _keeper.comm is None:
        _keeper = Keeper()
        _keeper.on_msg(lambda _widget, saved, _buffers: confirm(saved))
    return _keeper


def confirm(saved: Mapping[str, Any]) -> None:
    """Take the browser's report of the work that is in the saved file, by cell id."""
    kept_work.confirm(saved)
    for panel in list(listeners):
        panel.tell_if_kept()


def send(work: Mapping[str, Any], tab: str) -> None:
    """Hand all of this kernel's work to the notebook that is open in this tab."""
    with keeper().hold_sync():
        keeper().tab, keeper().work = tab, work
