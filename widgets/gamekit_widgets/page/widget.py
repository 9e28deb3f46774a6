"""The page as a widget, which Voila serves."""

import os
from pathlib import Path

from gamekit_widgets.board.autosave import FOLDER
from gamekit_widgets.canvas import Canvas
from gamekit_widgets.markup import page_script, page_style
from gamekit_widgets.page.controller import PageController
from gamekit_widgets.panel import Panel


class _PageCanvas(Canvas):
    _esm = page_script()
    _css = page_style()


class Page(Panel):
    """Choose a game and play it. Each visitor's games are kept in a folder below GAMEKIT_SAVES.

    The page's address may say what to play at once: `?game=NAME&seed=N`, or `#code=` and a game code.
    """

    def __init__(self) -> None:
        self.canvas = _PageCanvas()
        super().__init__([self.canvas])
        folder = Path(os.environ.get("GAMEKIT_SAVES") or FOLDER)
        self.controller = PageController(self.canvas, folder, os.environ.get("GAMEKIT_GAME", ""))

    def close(self) -> None:
        """Remove the page and stop its bots."""
        if hasattr(self, "controller") and self.controller.board:
            self.controller.board.stop()
        super().close()
