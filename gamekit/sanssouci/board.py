"""Sanssouci for the board widget: what it draws, and what it plays without a click."""

from gamekit.core.protocol import Action
from gamekit.sanssouci.drawing.scene import scene
from gamekit.sanssouci.state import View

__all__ = ["forced", "scene"]


def forced(view: View) -> Action | None:
    """The only legal action, if there is just one. A take always needs a click, so that each turn is seen."""
    legal = view.legal_actions()
    return legal[0] if len(legal) == 1 and view.phase != "take" else None
