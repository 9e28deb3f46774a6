"""A game's review: the scores over time, and each costly turn on the board beside the better move."""

from collections.abc import Sequence
from random import Random

from gamekit import bots
from gamekit.bots.judging import Turn
from gamekit.bots.score_picture import score_picture
from gamekit.core.drawing.scene import Look
from gamekit.core.match import Match
from gamekit.core.protocol import Action, State
from gamekit.kit.plain_board import board_of
from gamekit_widgets.markup import html

MOMENTS = {
    "Before": "before the decision",
    "As played": "as it was played",
    "Better move": "after the better move",
}
MOST_TURNS = 5


class OpenReview:
    """The coach's `review` of a match, and which of the costliest `turns` of these seats is looked at."""

    def __init__(self, match: Match, names: Sequence[str] | None, seats: Sequence[int] | None) -> None:
        self.review = bots.review(match, names)
        self.turns = self.review.costliest(MOST_TURNS, seats)
        self._positions = [_positions(match.states, turn) for turn in self.turns]
        self.index, self.moment = 0, "Better move"

    def choose(self, choice: str) -> None:
        """Look at another of `MOMENTS`, or at the turn with this index."""
        if choice in MOMENTS:
            self.moment = choice
        elif int(choice) in range(len(self.turns)):
            self.index = int(choice)

    def html(self, width: int) -> str:
        """The chart, the buttons, and the words on the chosen turn."""
        chart = score_picture(self.review.names, self.review.turns, self.turns, width)
        several = len({turn.seat for turn in self.turns}) > 1
        return html("review", shown=self, chart=chart, several=several, moments=MOMENTS)

    def picture_and_prompt(self, selected: str, width: int) -> tuple[str, str]:
        """The chosen moment of the chosen turn, as its player saw it. There must be a turn."""
        turn, state = self.turns[self.index], self._positions[self.index][self.moment]
        look = Look(self.review.names, False, selected, width=width)
        scene = board_of(state.game).scene(state.view(turn.seat), look)
        return scene.picture.svg, f"Turn {turn.number} {MOMENTS[self.moment]}."


def _positions(states: Sequence[State], turn: Turn) -> dict[str, State]:
    """The state at each of `MOMENTS`."""
    assert turn.mistake
    before, played = states[turn.mistake.at], states[turn.mistake.until]
    return dict(zip(MOMENTS, (before, played, _after(before, turn.mistake.better.actions)), strict=True))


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
