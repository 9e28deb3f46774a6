"""What ipywidgets leaves undone for the keyboard and for screen readers."""

import anywidget

from gamekit_widgets.markup import static_text


class Access(anywidget.AnyWidget):
    """Shows nothing. As a child of a `Panel`, it looks after the controls in that panel.

    Each slider is named after its label and each switch tells its state. Enter presses a button and is not
    taken by Jupyter. When the control with the focus goes away, the focus moves to the drawing.
    """

    _esm = static_text("access.js")
    _css = static_text("access.css")

    def __init__(self) -> None:
        super().__init__(layout={"display": "none"})
