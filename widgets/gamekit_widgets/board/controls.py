"""The buttons, switches and slider above a board, and the coach's hints below it."""

from collections.abc import Callable, Sequence

import ipywidgets as widgets

from gamekit.bots.coach import Choice
from gamekit_widgets.panel import as_text, close_all, show_if


def button(description: str, tooltip: str, **options: str) -> widgets.Button:
    layout = {"width": "auto", "flex": "none"}
    return widgets.Button(description=description, tooltip=tooltip, layout=layout, **options)


def switch(description: str, tooltip: str) -> widgets.ToggleButton:
    return widgets.ToggleButton(
        description=description, tooltip=tooltip, layout={"width": "auto", "flex": "none"}
    )


class Controls(widgets.HBox):  # type: ignore[misc]
    def __init__(self) -> None:
        self.undo = button("Undo", "Take back your last decision")
        self.redo = button("Redo", "Play again what you took back")
        self.hint = button("Hint", "Ask the coach for the best choices")
        self.graph = switch("Graph", "Lay the graph over the board")
        self.new_game = button("New game", "Deal again; Resume brings this game back")
        self.files = switch("Download / Open", "Take this game away as a file or a code, or open one")
        self.resume = button("Resume", "Go on with the last game played here", button_style="info")
        self.review = button("Review", "Find the turns that cost most", button_style="info")
        # It counts back from 0, the present. A value that grew with the game would be overwritten
        # by the browser's late echo of an older one.
        self.history = widgets.IntSlider(
            description="History", max=0, readout=False, layout={"flex": "1", "min_width": "160px"}
        )
        self.history.style.description_width = "initial"
        buttons = (
            self.undo,
            self.redo,
            self.hint,
            self.graph,
            self.new_game,
            self.files,
            self.resume,
            self.review,
        )
        super().__init__([*buttons, self.history], layout={"flex_flow": "row wrap"})


class Hints(widgets.VBox):  # type: ignore[misc]
    children: Sequence[widgets.Widget]

    def show(self, choices: Sequence[Choice], on_play: Callable[[Choice], None]) -> None:
        old, rows = self.children, []
        for rank, choice in enumerate(choices, 1):
            play = button(f"Play {rank}", "Play this choice")
            play.on_click(lambda _, choice=choice: on_play(choice))
            behind = f"{-choice.value:.1f} worse" if round(choice.value, 1) else "as good"
            cost = f" ({behind})" if rank > 1 else ""
            words = widgets.HTML(f"{as_text(choice.description + cost + '.', 'b')} {as_text(choice.reason)}")
            rows.append(widgets.HBox([play, words.add_class("gk-hint")]))
        self.children = rows
        show_if(self, rows)
        for row in old:
            close_all(row)

    def clear(self) -> None:
        if self.children:
            self.show((), lambda _: None)
