"""The page without a widget: a first screen that gives way to a board."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from gamekit.core import saves
from gamekit.core.catalog import find_game, game_names, load_game
from gamekit.core.errors import InputError, SaveError
from gamekit.core.guide import guide_of, read_page
from gamekit.core.match import Match
from gamekit_widgets.board.autosave import Autosave, FolderStore, Store
from gamekit_widgets.board.controller import Controller, file_content
from gamekit_widgets.board.seated_match import SeatedMatch
from gamekit_widgets.board.seats import ALONE
from gamekit_widgets.board.session import Session
from gamekit_widgets.help import how_to_play, own_words
from gamekit_widgets.markup import html
from gamekit_widgets.page.form import Form, deal_number, player_counts
from gamekit_widgets.page.preview import preview_html
from gamekit_widgets.page.visitor import BrowserStore, Link
from gamekit_widgets.screen import Screen

RECOVERY = "Reload the page. Your game is kept: if it does not open, press Resume."


class PageController:
    """Shows the first screen, and plays each game that is set up there, all on one `Screen`.

    Args:
        screen: Its browser runs page.js.
        folder: Each visitor's games are kept in a folder of their own in it. With None the browser keeps
            them, as it must where Python's files end with the tab.
        first: The game to offer first, as `load_game` takes it.
        preview: Gives the picture of the game with a name. The static site has drawn them beforehand.

    Attributes:
        board: The controller of the game on the board, if there is one.
        chosen: The name of the game that the first screen is about.
        refusal: Why the last thing that was asked for on the first screen did not happen.
    """

    def __init__(
        self,
        screen: Screen,
        folder: Path | None = None,
        first: str = "",
        preview: Callable[[str], str] = preview_html,
    ) -> None:
        self.screen, self._folder, self._preview = screen, folder, preview
        self._first = load_game(first).NAME if first else ""
        self.board: Controller | None = None
        self.chosen, self.refusal = self._first or game_names()[0], ""
        self._forms: dict[str, Form] = {}
        self._link: Link | None = None
        self._store: Store | None = None
        self._is_playing = False
        self._press_on_board: Callable[[str, Any], None] | None = None
        screen.on_press = self._pressed
        screen.update(recovery=RECOVERY, keeps_games=folder is None)

    @property
    def form(self) -> Form:
        """That of the chosen game. It is kept while another game is chosen."""
        if self.chosen not in self._forms:
            self._forms[self.chosen] = Form(find_game(self.chosen))
        return self._forms[self.chosen]

    def _pressed(self, name: str, value: Any) -> None:
        """The page's own controls have names that begin with "page:". All others are the board's."""
        if not name.startswith("page:"):
            if self._press_on_board:
                self._press_on_board(name, value)
            return
        event, _, field = name.removeprefix("page:").partition(":")
        events: dict[str, Callable[[], object]] = {
            "arrive": lambda: self._arrive(value),
            "game": lambda: self._choose(value),
            "start": self._start,
            "resume": self._resume,
            "leave": lambda: self._switch(to_board=False),
            "back": lambda: self._switch(to_board=True),
            "open_file": lambda: self._open(Match.from_json(file_content(value, saves.MAX_BYTES))),
            "open_code": lambda: self._open(Match.from_code(value["code"])),
            "read": lambda: self._read(value),
            "set": lambda: self._edit(lambda form: form.set(field, value)),
            "table": lambda: self._edit(lambda form: form.choose_file(field, value)),
            "second": lambda: self._edit(lambda form: form.choose_second(field)),
            "standard": lambda: self._edit(lambda form: form.files.pop(field, None)),
        }
        try:
            events[event]()
        except Exception as error:  # In a callback it would appear nowhere.
            is_refusal = isinstance(error, InputError | SaveError)
            self.refusal = str(error) if is_refusal else f"{type(error).__name__}: {error}"
            self._is_playing = False
        self._show()

    def _arrive(self, report: Mapping[str, Any]) -> None:
        if self._link is not None:  # A second view of the page must not follow the link again.
            return
        if self._folder is None:
            self._store = BrowserStore(report["games"], lambda change: self.screen.update(kept=change))
        elif re.fullmatch("[0-9a-f]{32}", report["key"]):  # It comes from outside, and must spell no path.
            self._store = FolderStore(self._folder / report["key"])
        self._link = Link(*(str(report["link"].get(part) or "") for part in Link._fields))
        self.screen.resize(report["width"] or self.screen.width)
        self._follow(self._link)

    def _follow(self, link: Link) -> None:
        times = self._store.times() if self._store else {}
        if (link.code or link.game) and self._store and link.reloaded_during in times:
            self._open(Match.from_json(self._store.read(link.reloaded_during)))
        elif link.code:
            self._sit_down(SeatedMatch.opened(Match.from_code(link.code), ALONE), from_link=True)
        elif link.game:
            game, seed = find_game(re.sub("[ -]", "_", link.game.lower())), deal_number(link.seed)
            players = next(player_counts(game))
            match = Match(game.new_game(players, seed))
            self._sit_down(SeatedMatch(match, ALONE.resized(players), seed), from_link=True)
        elif times and not self._first:
            newest = max(times, key=times.__getitem__)
            self.chosen = next((name for name in game_names() if f"-{name}-" in newest), self.chosen)

    def _choose(self, game: str) -> None:
        self.chosen, self.refusal = find_game(game).NAME, ""

    def _edit(self, change: Callable[[Form], object]) -> None:
        """A refusal that is on show follows the form, and goes when its cause does."""
        change(self.form)
        self.refusal = self.refusal and self.form.problem()

    def _read(self, page: str) -> None:
        guide = guide_of(self.form.game)
        words = read_page(guide, page) if guide and page in guide.PAGES else how_to_play(self.form.game)
        self.screen.update(reading={"about": f"{self.chosen}:{page}", "html": words})

    def _start(self) -> None:
        try:
            seated = self.form.deal()
        except InputError:
            self.form.set("show_rules", "true")
            raise
        self._sit_down(seated)

    def _resume(self) -> None:
        autosave = self._autosave(self.chosen)
        kept = autosave.others() if autosave else {}
        if not autosave or not kept:
            raise SaveError("that game is no longer kept here.")
        self._open(Match.from_json(autosave.store.read(next(iter(kept)))))

    def _open(self, match: Match) -> None:
        self._sit_down(SeatedMatch.opened(match, ALONE))

    def _sit_down(self, seated: SeatedMatch, from_link: bool = False) -> None:
        name = seated.match.state.game.NAME
        autosave = self._autosave(name)
        session = Session(seated, autosave, saves_unplayed=True)
        played_on = autosave.continuation(seated.match) if autosave and from_link else None
        if played_on:
            session.offer(played_on)
        if self.board:
            self.board.stop()
        self.screen.update(help="")
        try:
            self.board = Controller(session, self.screen)
        finally:  # The board has taken every press for itself.
            self._press_on_board, self.screen.on_press = self.screen.on_press, self._pressed
        self.board.address = self._link.address if self._link else ""
        if autosave:
            self.screen.update(autosaved_as=autosave.name)
            self.board.on_change(lambda _: self.screen.update(autosaved_as=autosave.name))
        self.chosen = name if name in game_names() else self.chosen
        self._switch(to_board=True)

    def _switch(self, to_board: bool) -> None:
        self._is_playing, self.refusal = to_board, ""

    def _autosave(self, game: str) -> Autosave | None:
        return Autosave(self._store, game) if self._store else None

    def _show(self) -> None:
        if self._is_playing:  # Whoever follows a link to a game need not wait for the first screen.
            self.screen.update(showing="board")
            return
        self.screen.update(setup=self._setup_html(), showing="setup")
        self.screen.update(preview=self._preview(self.chosen))

    def _setup_html(self) -> str:
        game, autosave = self.form.game, self._autosave(self.chosen)
        guide = guide_of(game)
        on_board = bool(self.board and self.board.session.match.state.game is game)
        return html(
            "setup",
            games=list(map(find_game, game_names())),
            chosen=game,
            about=guide.GOAL if guide else own_words(game).partition("\n\n")[0],
            can_go_back=on_board,
            can_resume=not on_board and autosave and autosave.others(),
            refusal=self.refusal[:1].upper() + self.refusal[1:],
            form=self.form.html(),
            in_browser=self._folder is None,
            most_bytes=saves.MAX_BYTES,
        )
