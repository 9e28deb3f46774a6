"""A button that copies a field's text."""

import anywidget
import ipywidgets as widgets
import traitlets

from gamekit_widgets.markup import static_text


class CopyButton(anywidget.AnyWidget):
    """Copies the text of the field that stands just before it in their box."""

    _esm = static_text("copy.js") + static_text("copy-button.js")

    label = traitlets.Unicode().tag(sync=True)
    """Its name for a screen reader."""


def with_copy_button(field: widgets.Text, label: str) -> widgets.HBox:
    """A row of the field and a button that copies it."""
    button = CopyButton(label=label, layout={"flex": "none"})
    return widgets.HBox([field, button], layout={"flex": "1 1 280px"})
