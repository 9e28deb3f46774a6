"""The page itself: a first screen that gives way to a board."""

import os
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

import ipywidgets as widgets

from gamekit.core.catalog import find_game, game_names, load_game
from gamekit.core.errors import InputError, SaveError
from gamekit.core.guide import guide_of
from gamekit.core.match import Match
from gamekit.core.protocol import Game
from gamekit_widgets.access import Access
from gamekit_widgets.board import Board
from gamekit_widgets.board.autosave import FOLDER, Autosave
from gamekit_widgets.board.seated_match import SeatedMatch
from gamekit_widgets.board.seats import ALONE
from gamekit_widgets.board.session import Session
from gamekit_widgets.help import how_to_play, own_words
from gamekit_widgets.markup import as_text
from gamekit_widgets.page import forms
from gamekit_widgets.page.parts import HelpButton, OpenRow, button
from gamekit_widgets.page.preview import preview_html
from gamekit_widgets.page.visitor import Link, Visitor
from gamekit_widgets.panel import Panel, close_all, show_if, wrapping_row


class Page(Panel):
    """Choose a game and play it. With a server, each visitor's games are kept in a folder in `saves`.

    The page's address may say what to play at once: `?game=NAME&seed=N`, or `#code=` and a game code.
    """

    def __init__(self, saves: str | os.PathLike[str] | None = None) -> None:
        self.visitor = Visitor(Path(saves or os.environ.get("GAMEKIT_SAVES") or FOLDER), self._arrived)
        self.board: Board | None = None
        self._link: Link | None = None
        self._forms_by_game: dict[str, forms.GameForms] = {}
        self._is_following = False
        """Whether the choice of game is being set to follow the board, and not by a click."""
        asked_for = os.environ.get("GAMEKIT_GAME")
        self._first = load_game(asked_for).NAME if asked_for else ""
        self.games = widgets.ToggleButtons(options=[(find_game(name).TITLE, name) for name in game_names()])
        self.games.value = self._first or self.games.value
        self.start = button("Start the game", "Deal a new game", button_style="primary").add_class("gk-first")
        self.resume = button("Resume your last game", "Go on where you left off")
        self.leave = button("Back to the set-up", "Choose another game, other players or other rules")
        self.back = button("Back to the board", "Go on with the game that is on the board")
        self.opener = OpenRow(
            lambda read: self._attempt(lambda: self._open(Match.from_json(read()))),
            lambda code: self._attempt(lambda: self._open(Match.from_code(code))),
        )
        self.refusal = widgets.HTML().add_class("gk-answer")
        self._trouble = widgets.HTML()
        self._about, self._picture = widgets.HTML(), widgets.HTML().add_class("gk-preview-picture")
        self._folds, self._table = widgets.VBox(), widgets.VBox()
        buttons = (
            self.start,
            self.resume,
            self.back,
            HelpButton("How to play", lambda: how_to_play(self.game)),
        )
        place = "in this browser" if self.visitor.keeps_games else "on this server, for this browser only"
        note = f"Your games are kept {place}. A game that was downloaded elsewhere opens here:"
        invitation = _words("Play a board game", "h1"), self.games, self._about, wrapping_row(*buttons)
        the_rest = self._folds, _words(note, "p").add_class("gk-small-print"), self.opener
        columns = widgets.VBox([*invitation, self.refusal]), self._picture, widgets.VBox(the_rest)
        self._setup = widgets.Box([*columns, self.visitor]).add_class("gk-setup")
        super().__init__([self._setup, self._trouble, self._table, self.leave, Access()])
        self.add_class("gk-page")

        self.games.observe(lambda _: self._game_clicked(), "value")
        self.visitor.observe(lambda _: self._show_trouble(), "trouble")
        self.start.on_click(lambda _: self._attempt(self._start))
        self.resume.on_click(lambda _: self._attempt(self._resume))
        self.leave.on_click(lambda _: self._show(playing=False))
        self.back.on_click(lambda _: self._show(playing=True))
        self._show_game()
        self._show(playing=False)
        self._show_trouble()

    @property
    def game(self) -> Game:
        """The game that is chosen."""
        return find_game(self.games.value)

    @property
    def seats(self) -> forms.SeatsForm:
        """The form under Players."""
        form: forms.SeatsForm = self._forms.players.form
        return form

    @property
    def options(self) -> forms.RulesForm:
        """The form under House rules."""
        form: forms.RulesForm = self._forms.house_rules.form
        return form

    @property
    def _forms(self) -> forms.GameForms:
        """Those of the chosen game. They are kept while another game is chosen."""
        name = self.games.value
        if name not in self._forms_by_game:
            self._forms_by_game[name] = forms.GameForms(self.game, self._form_changed)
            self._folds.children = tuple(self._forms_by_game.values())
        return self._forms_by_game[name]

    def _show_game(self) -> None:
        guide, chosen = guide_of(self.game), self._forms
        self._about.value = as_text(guide.GOAL if guide else own_words(self.game).partition("\n\n")[0], "p")
        for each in self._forms_by_game.values():
            show_if(each, each is chosen)

    def _game_clicked(self) -> None:
        if not self._is_following:
            self._attempt(self._show_game)

    def _form_changed(self, problem: str) -> None:
        """A refusal that is on show follows the form, and goes when its cause does."""
        if self.refusal.value:
            self._show(playing=False, refusal=problem)

    def _arrived(self, link: Link) -> None:
        if self._link is None:  # A second view of the page must not follow the link again.
            self._link = link
            self._attempt(partial(self._follow, link))

    def _follow(self, link: Link) -> None:
        store = self.visitor.store
        times = store.times() if store else {}
        if (link.code or link.game) and store and link.reloaded_during in times:
            self._open(Match.from_json(store.read(link.reloaded_during)))
        elif link.code:
            self._sit_down(SeatedMatch.opened(Match.from_code(link.code), ALONE), from_link=True)
        elif link.game:
            game, seed = find_game(re.sub("[ -]", "_", link.game.lower())), forms.deal_number(link.seed)
            players = forms.player_counts(game)[0]
            match = Match(game.new_game(players, seed))
            self._sit_down(SeatedMatch(match, ALONE.resized(players), seed), from_link=True)
        elif times and not self._first:
            newest = max(times, key=times.__getitem__)
            self._choose(next((name for name in game_names() if f"-{name}-" in newest), self.games.value))

    def _start(self) -> None:
        try:
            seated = self._forms.deal()
        except InputError:
            self._forms.house_rules.switch.value = True
            raise
        self._sit_down(seated)

    def _resume(self) -> None:
        autosave = self._autosave(self.game.NAME)
        kept = autosave.others() if autosave else {}
        if not autosave or not kept:
            raise SaveError("that game is no longer kept here.")
        self._open(Match.from_json(autosave.store.read(next(iter(kept)))))

    def _open(self, match: Match) -> None:
        self._sit_down(SeatedMatch.opened(match, ALONE))
        self.opener.pasted.value = ""

    def _sit_down(self, seated: SeatedMatch, from_link: bool = False) -> None:
        name = seated.match.state.game.NAME
        autosave = self._autosave(name)
        session = Session(seated, autosave, saves_unplayed=True)
        played_on = autosave.continuation(seated.match) if autosave and from_link else None
        if played_on:
            session.offer(played_on)
        self.board = board = Board(session)
        board.controller.address = self._link.address if self._link else ""
        board.canvas.recovery = "Reload the page. Your game is kept: if it does not open, press Resume."
        if autosave:
            self.visitor.playing = autosave.name
            board.on_change(lambda _: setattr(self.visitor, "playing", autosave.name))
        old, self._table.children = self._table.children, [board]
        for each in old:
            close_all(each)
        self._choose(name)

    def _choose(self, game: str) -> None:
        if game in game_names() and game != self.games.value:
            self._is_following = True
            self.games.value = game
            self._is_following = False
            self._show_game()

    def _autosave(self, game: str) -> Autosave | None:
        store = self.visitor.store
        return Autosave(store, game) if store else None

    def _attempt(self, step: Callable[[], None]) -> None:
        """Show the board that a step has set up, or else the first screen, with any error."""
        before, refusal = self.board, ""
        try:
            step()
        except (InputError, SaveError) as error:
            refusal = str(error)
        except Exception as error:  # In a widget's callback it would appear nowhere.
            refusal = f"{type(error).__name__}: {error}"
        self._show(self.board is not before, refusal)

    def _show(self, playing: bool, refusal: str = "") -> None:
        on_board = self.board and self.board.match.state.game is self.game
        autosave = self._autosave(self.game.NAME)
        self.refusal.value = forms.notice_html(refusal[:1].upper() + refusal[1:], "gk-refusal")
        show_if(self.refusal, refusal)
        show_if(self.resume, not on_board and autosave and autosave.others())
        show_if(self.back, on_board)
        show_if(self._setup, not playing)
        show_if(self._table, playing)
        show_if(self.leave, playing)
        if self._link and not playing:  # Whoever follows a link to a game need not wait for it.
            self._picture.value = preview_html(self.games.value)

    def _show_trouble(self) -> None:
        trouble = self.visitor.trouble
        words = (
            trouble and f"Autosave failed: the browser's storage is full or shut ({trouble}). Use Download."
        )
        self._trouble.value = forms.notice_html(words, "gk-refusal")
        show_if(self._trouble, words)


def _words(text: str, tag: str) -> widgets.HTML:
    return widgets.HTML(as_text(text, tag))
