"""The two forms of the page: who plays, and by which rules. Both are built from what a game declares."""

import re
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import ipywidgets as widgets

from gamekit.core.errors import InputError, InputWarning, quoted
from gamekit.core.guide import guide_of, read_page
from gamekit.core.match import Match
from gamekit.core.options import standard_values, table_readers
from gamekit.core.protocol import Game
from gamekit.core.tables.sheets import MAX_BYTES
from gamekit_widgets.board.seated_match import SeatedMatch
from gamekit_widgets.board.seats import ALONE, PERSON, PLAYERS, Lineup, players_for
from gamekit_widgets.file_picker import FilePicker
from gamekit_widgets.help import option_label
from gamekit_widgets.markup import as_text, html
from gamekit_widgets.page.parts import HelpButton, SeatRow, button, download_link, switch
from gamekit_widgets.panel import show_if, wrapping_row

FIRST_OPPONENT = list(PLAYERS)[2]
MOST_SEATS = 8


class Fold(widgets.VBox):  # type: ignore[misc]
    """A title that unfolds a form, which `build` makes when it is first needed."""

    def __init__(self, title: str, build: Callable[[], widgets.Widget]) -> None:
        self._build, self._body = build, widgets.VBox()
        self.switch = switch(title, "").add_class("gk-fold")
        self.switch.observe(lambda _: self._show(), "value")
        super().__init__([self.switch, self._body])
        self._show()

    @property
    def is_built(self) -> bool:
        """Whether anyone has looked at the form."""
        return bool(self._body.children)

    @property
    def form(self) -> Any:
        """The form."""
        if not self.is_built:
            self._body.children = [self._build()]
        return self._body.children[0]

    def _show(self) -> None:
        show_if(self._body, self.switch.value and self.form)


class GameForms(widgets.VBox):  # type: ignore[misc]
    """Both forms of one game. After each change, `on_change` gets why no game can be dealt, or ""."""

    def __init__(self, game: Game, on_change: Callable[[str], None]) -> None:
        self._game, self._on_change = game, on_change
        self.players = Fold("Players: people and bots", partial(SeatsForm, game, self._changed))
        self.house_rules = Fold("House rules", partial(RulesForm, game, self._changed))
        super().__init__([self.players, self.house_rules])

    def deal(self, without_table: str = "") -> SeatedMatch:
        """A new game as the forms describe it, or with one table left standard. Raises InputError."""
        lineup = ALONE.resized(player_counts(self._game)[0])
        if self.players.is_built:
            lineup = self.players.form.lineup()
        seed = rules = None
        try:
            if self.house_rules.is_built:
                seed, rules = self.house_rules.form.seed(), self.house_rules.form.rules(without_table)
            state = self._game.new_game(len(lineup.players), seed, rules)
        except InputError as error:
            raise InputError(_in_the_forms_words(self._game, error)) from None
        return SeatedMatch(Match(state), lineup, seed)

    def _changed(self) -> None:
        problem = self._problem()
        if self.house_rules.is_built:
            # Whether a table is large enough depends on the players and on the other settings.
            for name, field in self.house_rules.form.tables.items():
                is_its_fault = problem and problem != self._problem(without_table=name)
                field.show(problem if is_its_fault else "")
        self._on_change(problem)

    def _problem(self, without_table: str = "") -> str:
        try:
            self.deal(without_table)
        except InputError as error:
            return str(error)
        return ""


class SeatsForm(widgets.VBox):  # type: ignore[misc]
    """How many play, and who sits in each seat."""

    def __init__(self, game: Game, on_change: Callable[[], None]) -> None:
        counts, offered = player_counts(game), players_for(game)
        self.count = widgets.ToggleButtons(options=[(f"{count} players", count) for count in counts])
        self.rows = [SeatRow(seat, FIRST_OPPONENT if seat else PERSON, offered) for seat in range(counts[-1])]
        super().__init__([self.count, *self.rows])
        self.count.observe(self._show_rows, "value")
        self.count.observe(lambda _: on_change(), "value")
        self._show_rows()

    def lineup(self) -> Lineup:
        """The players and names that the form shows."""
        players, names = zip(*(row.choice() for row in self.rows[: self.count.value]), strict=True)
        return Lineup.of(players, names)

    def _show_rows(self, _change: object = None) -> None:
        for seat, row in enumerate(self.rows):
            show_if(row, seat < self.count.value)


class _File(NamedTuple):
    """A file that was chosen: the table in it and any warnings, or else why it was refused."""

    name: str = ""
    table: Any = None
    problems: Sequence[str] = ()
    doubts: Sequence[str] = ()


class TableField(widgets.VBox):  # type: ignore[misc]
    """A spreadsheet in place of a standard table. A refused file stays refused until it is removed."""

    def __init__(
        self, game: Game, name: str, read: Callable[[bytes], Any], on_change: Callable[[], None]
    ) -> None:
        self._on_change = on_change
        self._read, self._noun, guide = read, option_label(game, name).lower(), guide_of(game)
        self._file = _File()
        self.upload = FilePicker(f"Your own {self._noun}", ".csv,.tsv,.txt,.xlsx", MAX_BYTES, self._chosen)
        self.remove = button(f"Use the standard {self._noun}", "Remove the file")
        self.remove.on_click(lambda _: self._hold(_File()))
        self.report = widgets.HTML()
        row = [self.upload, self.remove]
        if guide:
            content, words = (guide.DATA / f"{name}.csv").read_bytes(), f"Download the standard {self._noun}"
            row.append(widgets.HTML(download_link(words, f"{name}.csv", "text/csv", content)))
            second = guide.DATA / f"second-{name}.csv"
            if second.is_file():
                self.second = button(f"Use the second {self._noun}", "Another one that comes with the game")
                self.second.on_click(lambda _: self._chosen(second.name, second.read_bytes))
                row.insert(1, self.second)
        super().__init__([_help(game, name), wrapping_row(*row), self.report])
        self.show()

    def table(self) -> Any:
        """The table in the file, or None without a file. Raises InputError if the file was refused."""
        if self._file.problems:
            advice = f"Choose a corrected file, or press “{self.remove.description}”."
            raise InputError(f"{InputError(*self._file.problems)}\n{advice}")
        return self._file.table

    def show(self, unplayable: str = "") -> None:
        """Report on the file. `unplayable` says why no game can be dealt with it, if none can."""
        name, _, problems, doubts = self._file
        if problems:
            report = notice_html(str(InputError(*problems)), "gk-refusal")
        elif unplayable:
            report = notice_html(f"{name} cannot be played with these settings: {unplayable}", "gk-refusal")
        else:
            words = "\n".join([f"{name} will be your {self._noun}.", *doubts])
            report = notice_html(words, "gk-doubt" if doubts else "gk-accepted")
        self.report.value = report if name else ""
        show_if(self.remove, name)
        show_if(self.report, name)

    def _chosen(self, file: str, content: Callable[[], bytes]) -> None:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", InputWarning)
            try:
                table = self._read(content())
            except Exception as error:  # It would appear nowhere, and the standard table would be played.
                causes = error.problems if isinstance(error, InputError) else [repr(error)]
                chosen = _File(file, problems=[f"{file}: {cause}" for cause in causes])
            else:
                doubts = [str(each.message) for each in caught if issubclass(each.category, InputWarning)]
                chosen = _File(file, table, doubts=doubts)
        self._hold(chosen)

    def _hold(self, file: _File) -> None:
        self._file = file
        self._on_change()


class RulesForm(widgets.VBox):  # type: ignore[misc]
    """The switches, spreadsheets and numbers of a game's `Rules`, each with what it does."""

    def __init__(self, game: Game, on_change: Callable[[], None]) -> None:
        self._game, standard, guide = game, standard_values(game), guide_of(game)
        self.switches = {
            name: widgets.Checkbox(value, description=option_label(game, name), indent=False)
            for name, value in standard.items()
            if isinstance(value, bool)
        }
        self.numbers = {
            name: widgets.IntText(value, description=option_label(game, name))
            for name, value in standard.items()
            if type(value) is int
        }
        self.tables = {
            name: TableField(game, name, read, on_change) for name, read in table_readers(game).items()
        }
        self.deal = widgets.Text(description="Deal number", placeholder="any")
        for field in (*self.switches.values(), *self.numbers.values(), self.deal):
            field.observe(lambda _: on_change(), "value")
        fields = [
            *(widgets.VBox([field, _help(game, name)]) for name, field in self.switches.items()),
            widgets.VBox([self.deal, _small_print("The same number deals the same game.")]),
            *(widgets.VBox([field, _help(game, name)]) for name, field in self.numbers.items()),
        ]
        pages = guide.PAGES.items() if guide else ()
        reading = [HelpButton(title, partial(read_page, guide, page)) for page, title in pages if guide]
        super().__init__([*self.tables.values(), *reading, widgets.Box(fields).add_class("gk-options")])

    def rules(self, without_table: str = "") -> Any:
        """The game's `Rules` as the form has them, or with one table left standard. Raises InputError."""
        values = {name: field.value for name, field in (self.switches | self.numbers).items()}
        for name, field in self.tables.items():
            if name != without_table and field.table() is not None:
                values[name] = field.table()
        return self._game.Rules(**values)

    def seed(self) -> int | None:
        """The deal number, or None for any deal. Raises InputError."""
        return deal_number(self.deal.value)


def deal_number(text: str) -> int | None:
    """The seed that was typed, or None if none was. Raises InputError."""
    text = text.strip()
    if text and not (text.isdecimal() and len(text) <= 18):
        raise InputError(f"a deal number is a whole number of up to 18 digits, not {quoted(text)}.")
    return int(text) if text else None


def _in_the_forms_words(game: Game, error: InputError) -> str:
    """An error about a game's `Rules`, with each field's label where it has the field's name in Python."""
    # A name without an underscore, such as "towers", is a field only as the subject of "must".
    names = "|".join(name if "_" in name else f"{name}(?= must)" for name in standard_values(game)) or "$^"
    return re.sub(
        rf"(?<![\w'])({names})(?![\w.]\w)", lambda name: f"“{option_label(game, name[1])}”", str(error)
    )


def notice_html(words: str, kind: str) -> str:
    """A box of the CSS class `kind` that a screen reader announces."""
    return html("notice", words=words, kind=kind) if words else ""


def player_counts(game: Game) -> list[int]:
    """The numbers of players for which the standard game can be dealt."""
    return [count for count in range(1, MOST_SEATS + 1) if _can_seat(game, count)]


def _can_seat(game: Game, players: int) -> bool:
    try:
        game.new_game(players, 0)
    except InputError:
        return False
    return True


def _help(game: Game, name: str) -> widgets.HTML:
    guide = guide_of(game)
    return _small_print(guide.OPTIONS[name].help if guide and name in guide.OPTIONS else "")


def _small_print(words: str) -> widgets.HTML:
    return widgets.HTML(as_text(words, "p")).add_class("gk-small-print")
