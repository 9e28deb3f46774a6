"""A game's review: the scores over time, and each costly turn on the board beside the better move."""

from collections.abc import Sequence
from random import Random

import ipywidgets as widgets

from gamekit import bots
from gamekit.bots.judging import Mistake, Turn
from gamekit.bots.score_picture import score_picture
from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import Look
from gamekit.core.match import Match
from gamekit.core.protocol import Action, State
from gamekit.kit.plain_board import board_of
from gamekit_widgets.access import Access
from gamekit_widgets.canvas import Canvas
from gamekit_widgets.markup import as_text, html
from gamekit_widgets.panel import Panel

BEFORE, PLAYED, BETTER = "Before", "As played", "Better move"
MOST_TURNS = 5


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
    """`review` is the coach's verdict. `turn` and `moment` are the buttons that choose what is shown."""

    canvas: Canvas

    def __init__(self, match: Match, names: Sequence[str] | None, seats: Sequence[int] | None) -> None:
        self.review = bots.review(match, names)
        self._states, self._turns = match.states, self.review.costliest(MOST_TURNS, seats)
        self.canvas = Canvas(self._clicked, self._resized)
        self._selected = ""
        self._words = widgets.HTML().add_class("gk-hint")
        labels = [(self._label(rank, turn), rank - 1) for rank, turn in enumerate(self._turns, 1)]
        self.turn = widgets.ToggleButtons(options=labels, style={"button_width": "auto"})
        self.moment = widgets.ToggleButtons(options=[BEFORE, PLAYED, BETTER], style={"button_width": "auto"})
        self.moment.value = BETTER
        for buttons in self.turn, self.moment:
            buttons.observe(lambda _: self._show(""), "value")

        self._chart = widgets.HTML()
        parts = self._chart, self.turn, self._words, self.moment, self.canvas, Access()
        super().__init__(parts, layout={"max_width": "964px"})
        self._draw_chart()
        if self._turns:
            self._show("")
        else:
            self._words.value = as_text("The coach found no mistake.", "b")
            self.moment.layout.display = "none"

    def _label(self, rank: int, turn: Turn) -> str:
        several = len({each.seat for each in self._turns}) > 1
        # A button's label would be typeset between two dollar signs.
        name = svg.shortened(self.review.names[turn.seat], 12).replace("$", "\N{FULLWIDTH DOLLAR SIGN}")
        which = f"{name}, turn" if several else "Turn"
        return f"{rank}. {which} {turn.number}: \N{MINUS SIGN}{turn.cost:.1f} points"

    def _draw_chart(self) -> None:
        picture = score_picture(self.review.names, self.review.turns, self._turns, self.canvas.width)
        self._chart.value = picture._repr_html_()

    def _resized(self) -> None:
        self._draw_chart()
        if self._turns:
            self._show(self._selected)

    def _clicked(self, target: str) -> None:
        kind, _, key = target.partition(":")
        if kind == "select":
            self._show(key)

    def _show(self, selected: str) -> None:
        with self.canvas.guarded():
            self._selected, turn = selected, self._turns[self.turn.value]
            mistake, name = turn.mistake, self.review.names[turn.seat]
            assert mistake
            self._words.value = html("mistake", name=name, mistake=mistake)
            state, caption = self._position(mistake)
            scene = board_of(state.game).scene(
                state.view(turn.seat), Look(self.review.names, False, selected, width=self.canvas.width)
            )
            self.canvas.show(scene.picture.svg, f"Turn {turn.number} {caption}")

    def _position(self, mistake: Mistake) -> tuple[State, str]:
        if self.moment.value == BEFORE:
            return self._states[mistake.at], "before the decision."
        if self.moment.value == PLAYED:
            return self._states[mistake.until], "as it was played."
        return _after(self._states[mistake.at], mistake.better.actions), "after the better move."


def _after(state: State, actions: Sequence[Action]) -> State:
    """Where a plan leads. If other seats must decide in between, the coach decides for them."""
    seat = state.to_move
    for action in actions:
        while state.to_move is not None and state.to_move != seat:
            state = state.apply(bots.heuristic_bot(state.view(state.to_move), Random(0)))
        if action not in state.legal_actions():
            break
        state = state.apply(action)
    return state
