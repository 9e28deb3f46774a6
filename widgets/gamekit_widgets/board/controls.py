"""The buttons, switches and slider above a board, and the coach's hints below it."""

from collections.abc import Callable, Mapping, Sequence

import ipywidgets as widgets

from gamekit.bots.coach import Choice
from gamekit.bots.heuristic import find_heuristic
from gamekit_widgets.board.session import Session
from gamekit_widgets.help import HelpButton, how_to_play
from gamekit_widgets.markup import html
from gamekit_widgets.panel import close_all, show_if


def button(description: str, tooltip: str, **options: str) -> widgets.Button:
    """A button that is as wide as its words."""
    layout = {"width": "auto", "flex": "none"}
    return widgets.Button(description=description, tooltip=tooltip, layout=layout, **options)


def switch(description: str, tooltip: str) -> widgets.ToggleButton:
    """A button that stays down, and is as wide as its words."""
    return widgets.ToggleButton(
        description=description, tooltip=tooltip, layout={"width": "auto", "flex": "none"}
    )


class Controls(widgets.HBox):  # type: ignore[misc]
    """The row above a board."""

    def __init__(self, session: Session) -> None:
        self.undo = button("Undo", "Take back your last decision")
        self.redo = button("Redo", "Play again what you took back")
        self.hint = button("Hint", "Ask the coach for the best choices")
        self._has_coach = find_heuristic(session.match.state.game) is not None
        show_if(self.hint, self._has_coach)
        self.help = HelpButton(
            "How to play", lambda: how_to_play(session.match.state.game, session.match.state.rules)
        )
        self.graph = switch("Graph", "Lay the graph over the board")
        show_if(self.graph, getattr(session.match.state.game, "HAS_GRAPH", True))
        self.new_game = button("New game", "")
        self.files = switch("Download / Open", "Take this game away as a file or a code, or open one")
        self.resume = button("Resume", "Go on with the last game played here", button_style="info")
        self.review = button("Review", "Find the turns that cost most", button_style="info")
        # It counts back from 0, the present. A value that grew with the game would be overwritten
        # by the browser's late echo of an older one.
        self.history = widgets.IntSlider(
            description="History", max=0, readout=False, layout={"flex": "1 1 120px"}
        )
        self.history.style.description_width = "initial"
        playing = self.undo, self.redo, self.hint, self.help, self.graph
        super().__init__(
            [
                *playing,
                self.new_game,
                self.files.add_class("gk-fold"),
                self.resume,
                self.review,
                self.history,
            ],
            layout={"flex_flow": "row wrap"},
        )

    def show(self, session: Session) -> None:
        """Set every control to what the session says."""
        match, seated = session.match, session.seated
        self.undo.disabled, self.redo.disabled = not seated.can_undo, not match.can_redo
        self.hint.disabled = not session.is_active
        self.graph.value, self.files.value = session.graph, session.files_open
        self.new_game.description, self.new_game.tooltip = (
            ("Start again", "Go back to the first position")
            if seated.is_set_position
            else ("New game", "Deal again; Resume brings this game back")
        )
        self.review.description = "Close review" if session.review_open else "Review"
        self.history.disabled = seated.viewer is None
        self.history.min = -len(match.actions)
        self.history.value = 0 if session.moment is None else session.moment - len(match.actions)
        show_if(self.resume, session.can_resume)
        show_if(self.review, self._has_coach and match.state.is_over and match.state.players > 1)


class Rescue(widgets.HBox):  # type: ignore[misc]
    """What can be done about a bot that fails or takes long."""

    def __init__(self) -> None:
        self.try_again = button("Try again", "Ask the bot once more")
        self.take_over = button("Take over", "Play this seat yourself")
        self.why = button("Show why", "The reason may name the bot's cards, so the log will note it")
        super().__init__([self.try_again, self.take_over, self.why])

    def show(self, session: Session) -> None:
        """Offer what fits the session, or nothing."""
        show_if(self, session.failure or session.is_slow)
        show_if(self.try_again, session.failure)
        show_if(self.why, session.failure and session.failure.secret)


class Hints(widgets.VBox):  # type: ignore[misc]
    """A row for each of the coach's choices. `on_play` gets the rank of one whose Play is pressed."""

    children: Sequence[widgets.Widget]

    def __init__(self, on_play: Callable[[int], None]) -> None:
        super().__init__()
        self.add_class("gk-answer")
        self._on_play = on_play
        self._shown: dict[int, str] = {}

    def show(self, choices: Mapping[int, Choice]) -> None:
        """List these choices, by rank."""
        words = {rank: _choice_html(rank, choice) for rank, choice in choices.items()}
        if words != self._shown:
            old, self._shown = self.children, words
            self.children = [self._row(rank, text) for rank, text in words.items()]
            for row in old:
                close_all(row)
        show_if(self, words)

    def _row(self, rank: int, text: str) -> widgets.HBox:
        play = button(f"Play {rank}", "Play this choice, or what is left of it")
        play.on_click(lambda _: self._on_play(rank))
        return widgets.HBox([play, widgets.HTML(text).add_class("gk-hint")])


def _choice_html(rank: int, choice: Choice) -> str:
    behind = f"about {-choice.value:.1f} points worse" if round(choice.value, 1) else "as good"
    cost = f": {behind}" if rank > 1 else ""
    return html("hint", choice=choice, cost=cost)
