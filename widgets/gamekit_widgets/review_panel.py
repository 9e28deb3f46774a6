"""A game's review as a widget of its own."""

from collections.abc import Sequence

from gamekit.core.match import Match
from gamekit_widgets.board.reviewing import OpenReview
from gamekit_widgets.canvas import BoardCanvas
from gamekit_widgets.panel import Panel


def review(
    match: Match, names: Sequence[str] | None = None, seats: Sequence[int] | None = None
) -> "ReviewPanel":
    """A panel with a match's scores over time, and its costliest turns on the board.

    Args:
        match: The game, finished or not.
        names: A name for each seat.
        seats: The seats whose turns are opened. The default is everyone's.
    """
    return ReviewPanel(match, names, seats)


class ReviewPanel(Panel):
    """`review` is the coach's verdict."""

    canvas: BoardCanvas

    def __init__(self, match: Match, names: Sequence[str] | None, seats: Sequence[int] | None) -> None:
        self._open = OpenReview(match, names, seats)
        self.review = self._open.review
        self._selected = ""
        self.canvas = BoardCanvas(self._clicked, self._draw)
        self.canvas.on_press = self._pressed
        super().__init__([self.canvas], layout={"max_width": "964px", "width": "100%"})
        self._draw()

    def _clicked(self, target: str) -> None:
        kind, _, key = target.partition(":")
        if kind == "select":
            self._selected = key
            self._draw()

    def _pressed(self, _name: str, choice: str) -> None:
        self._open.choose(choice)
        self._selected = ""
        self._draw()

    def _draw(self) -> None:
        shown, width = self._open, self.canvas.width
        picture, prompt = shown.picture_and_prompt(self._selected, width) if shown.turns else ("", "")
        self.canvas.show(picture, prompt, review=shown.html(width))
