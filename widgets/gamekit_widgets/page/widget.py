"""The page itself: a set-up form that gives way to a board."""

import os
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path

import ipywidgets as widgets

from gamekit.core.catalog import find_game, game_names, part_of
from gamekit.core.chance import stream
from gamekit.core.drawing.scene import Look
from gamekit.core.errors import InputError, SaveError
from gamekit.core.match import Match
from gamekit.core.protocol import Game
from gamekit_widgets.board import Board, play
from gamekit_widgets.board.autosave import FOLDER
from gamekit_widgets.board.controls import button
from gamekit_widgets.page.forms import PLAYERS, RulesForm, SeatsForm, names_of
from gamekit_widgets.page.visitor import Seating, Visitor
from gamekit_widgets.panel import Panel, as_text, close_all, show_if, wrapping_row

PICTURED_TURN = 12
NOTE = (
    "Your games are kept on this server, for this browser only. To take one away or bring one along, "
    "use Download / Open above the board."
)


class Page(Panel):
    """Choose a game, its players and its rules, then play. Each visitor has a folder in `saves`."""

    def __init__(self, saves: str | os.PathLike[str] | None = None) -> None:
        self.visitor = Visitor(Path(saves or os.environ.get("GAMEKIT_SAVES") or FOLDER))
        self.board: Board | None = None
        self.games = widgets.ToggleButtons(options=[(find_game(name).TITLE, name) for name in game_names()])
        self.start = button("Start the game", "Deal a new game", button_style="primary")
        self.resume = button("Resume your last game", "Go on where you left off")
        self.leave = button("Back to the set-up", "Choose another game, other players or other rules")
        self.back = button("Back to the board", "Go on with the game that is on the board")
        self.refusal = widgets.HTML().add_class("gk-refusal")
        self._forms, self._table = widgets.VBox(), widgets.VBox()
        buttons = wrapping_row(self.start, self.resume, self.back)
        parts = _words("gamekit", "h1"), self.games, self._forms, self.refusal, buttons, _words(NOTE, "p")
        self._picture = widgets.HTML().add_class("gk-preview-picture")
        self._setup = widgets.HBox([widgets.VBox(parts), self._picture]).add_class("gk-setup")
        super().__init__([self._setup, self._table, self.leave, self.visitor])
        self.add_class("gk-page")

        self.games.observe(lambda _: self._build_forms(), "value")
        self.visitor.observe(lambda _: self._show(playing=False), "key")
        self.start.on_click(lambda _: self._attempt(self._start))
        self.resume.on_click(lambda _: self._attempt(self._resume))
        self.leave.on_click(lambda _: self._show(playing=False))
        self.back.on_click(lambda _: self._show(playing=True))
        self._build_forms()

    @property
    def game(self) -> Game:
        return find_game(self.games.value)

    def _build_forms(self) -> None:
        self.seats, self.options = SeatsForm(self.game), RulesForm(self.game)
        self._picture.value = _picture_of(self.game)
        about = _words((self.game.__doc__ or self.game.TITLE).splitlines()[0], "p")
        _replace(
            self._forms, about, _words("Players", "h2"), self.seats, _words("Options", "h2"), self.options
        )
        self._show(playing=False)

    def _start(self) -> None:
        seating, seed = self.seats.seating(), self.options.seed()
        self._sit_down(Match(self.game.new_game(len(seating), seed, self.options.rules())), seating, seed)

    def _resume(self) -> None:
        saved = self.visitor.last_game(self.game.NAME)
        if not saved:
            raise SaveError("that game is no longer on this server.")
        match, seating = Match.load(saved), self.visitor.last_seating(self.game.NAME)
        if len(seating) != match.state.players or any(kind not in PLAYERS for kind, _ in seating):
            self.seats.count.value = match.state.players
            seating = self.seats.seating()
        self._sit_down(match, seating, None)

    def _sit_down(self, match: Match, seating: Seating, seed: int | None) -> None:
        self.visitor.remember(self.game.NAME, seating)
        seats = [PLAYERS[kind] for kind, _ in seating]
        self.board = play(match, seats, seed, names=names_of(seating), autosave=self.visitor.folder or False)
        _replace(self._table, self.board)
        self._show(playing=True)

    def _attempt(self, step: Callable[[], None]) -> None:
        """An error in a widget's callback would appear nowhere."""
        try:
            step()
        except (InputError, SaveError) as error:
            self._show(playing=False, refusal=str(error))
        except Exception as error:
            self._show(playing=False, refusal=f"{type(error).__name__}: {error}")

    def _show(self, playing: bool, refusal: str = "") -> None:
        self.refusal.value = as_text(refusal, "p")
        on_board = self.board and self.board.match.state.game is self.game
        show_if(self.refusal, refusal)
        show_if(self.resume, not on_board and self.visitor.last_game(self.game.NAME))
        show_if(self.back, on_board)
        show_if(self._setup, not playing)
        show_if(self._table, playing)
        show_if(self.leave, playing)


def _picture_of(game: Game) -> str:
    """A game some way in, to show what is on offer."""
    state, rng = game.new_game(2, 0), stream(0)
    while state.turns_done(0) < PICTURED_TURN and not state.is_over:
        state = state.apply(rng.choice(state.legal_actions()))
    svg = part_of(game, "board").scene(state.view(0), Look(names=("You", "Opponent"))).picture.svg
    # Not the Image widget, which fails to load under Voila.
    return (
        f'<img alt="A game in progress" src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}">'
    )


def _words(text: str, tag: str) -> widgets.HTML:
    return widgets.HTML(as_text(text, tag))


def _replace(box: widgets.Box, *children: widgets.Widget) -> None:
    old, box.children = box.children, children
    for child in old:
        close_all(child)
