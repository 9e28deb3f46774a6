"""A game's review: the scores over time, and each costly turn on the board beside the better move."""

import json
from collections.abc import Sequence
from random import Random

import ipywidgets as widgets

from gamekit import bots
from gamekit.bots.reviews import Mistake, Turn
from gamekit.core.catalog import part_of
from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import Look
from gamekit.core.match import Match
from gamekit.core.protocol import Action, State
from gamekit_widgets.canvas import Canvas
from gamekit_widgets.panel import Panel, as_text

BEFORE, PLAYED, BETTER = "Before", "As played", "Better move"
MOST_TURNS = 5


def review(
    match: Match, names: Sequence[str] | None = None, seats: Sequence[int] | None = None
) -> "ReviewPanel":
    """Chart a match and open the turns that cost most: those of `seats`, or everyone's."""
    return ReviewPanel(match, names, seats)


class ReviewPanel(Panel):
    """`review` is the coach's verdict. `turn` and `moment` are the buttons that choose what is shown."""

    canvas: Canvas

    def __init__(self, match: Match, names: Sequence[str] | None, seats: Sequence[int] | None) -> None:
        self.review = bots.review(match, names)
        self._states, self._turns = match.states, self.review.costliest(MOST_TURNS, seats)
        self.canvas = Canvas(self._clicked)
        self._words = widgets.HTML().add_class("gk-hint")
        labels = [(self._label(rank, turn), rank - 1) for rank, turn in enumerate(self._turns, 1)]
        self.turn = widgets.ToggleButtons(options=labels, style={"button_width": "auto"})
        self.moment = widgets.ToggleButtons(options=[BEFORE, PLAYED, BETTER], style={"button_width": "auto"})
        self.moment.value = BETTER
        for buttons in self.turn, self.moment:
            buttons.observe(lambda _: self._show(""), "value")

        figure = json.loads(self.review.chart(self._turns).to_json())
        output = {
            "output_type": "display_data",
            "data": {"application/vnd.plotly.v1+json": figure},
            "metadata": {},
        }
        chart = widgets.Output(outputs=(output,))
        super().__init__(
            [chart, self.turn, self._words, self.moment, self.canvas], layout={"max_width": "964px"}
        )
        if self._turns:
            self._show("")
        else:
            self._words.value = as_text("The coach found no mistake.", "b")
            self.moment.layout.display = "none"

    def _label(self, rank: int, turn: Turn) -> str:
        several = len({each.seat for each in self._turns}) > 1
        # A button's label would be typeset between two dollar signs.
        name = svg.shortened(self.review.names[turn.seat], 12).replace("$", "\N{FULLWIDTH DOLLAR SIGN}")
        return (
            f"{rank}. {f'{name}, turn' if several else 'Turn'} {turn.number}: \N{MINUS SIGN}{turn.cost:.1f}"
        )

    def _clicked(self, target: str) -> None:
        kind, _, key = target.partition(":")
        if kind == "select":
            self._show(key)

    def _show(self, selected: str) -> None:
        with self.canvas.guarded():
            turn = self._turns[self.turn.value]
            mistake, name = turn.mistake, self.review.names[turn.seat]
            assert mistake
            self._words.value = "<br>".join(
                [
                    f"<b>As played:</b> {as_text(f'{name} {mistake.played}.')}",
                    f"<b>Better:</b> {as_text(mistake.better)}",
                ]
            )
            state, caption = self._position(mistake)
            scene = part_of(state.game, "board").scene(
                state.view(turn.seat), Look(self.review.names, False, selected)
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
