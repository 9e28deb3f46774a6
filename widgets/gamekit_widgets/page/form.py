"""The page's form: who plays, and by which rules. It is built from what a game declares."""

import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

from gamekit.core.drawing.svg import data_address
from gamekit.core.errors import InputError, InputWarning, quoted
from gamekit.core.guide import guide_of
from gamekit.core.match import Match
from gamekit.core.options import standard_values, table_readers
from gamekit.core.protocol import Game
from gamekit.core.tables.sheets import MAX_BYTES
from gamekit.core.tables.table import refusal
from gamekit_widgets.board.controller import file_content
from gamekit_widgets.board.seated_match import SeatedMatch
from gamekit_widgets.board.seats import MAX_NAME_LENGTH, PERSON, PLAYERS, Lineup, players_for
from gamekit_widgets.help import option_label
from gamekit_widgets.markup import html

FIRST_OPPONENT = list(PLAYERS)[2]
MOST_SEATS = 8


class File(NamedTuple):
    """A file that was chosen: the table in it and any warnings, or else why it was refused."""

    name: str
    table: Any = None
    refusal: str = ""
    doubts: Sequence[str] = ()


class Form:
    """The form of one game.

    Attributes:
        counts: The numbers of players on offer.
        standard: The standard value of each switch and number of the `Rules`.
        readers: What reads each table of the `Rules` from a spreadsheet.
        fields: The text of each field, by its name. That of a field of `Rules` is "rule:" and its own.
        files: The spreadsheets that replace standard tables. A refused one stays until it is removed.
    """

    def __init__(self, game: Game) -> None:
        self.game, self.guide, self.readers = game, guide_of(game), table_readers(game)
        self.counts = list(player_counts(game))
        self.standard = {name: each for name, each in standard_values(game).items() if isinstance(each, int)}
        self.fields = {
            "show_players": "false",
            "show_rules": "false",
            "count": str(self.counts[0]),
            "deal": "",
        }
        for seat in range(self.counts[-1]):
            self.fields |= {f"player{seat}": FIRST_OPPONENT if seat else PERSON, f"name{seat}": ""}
        self.fields |= {f"rule:{name}": str(value).lower() for name, value in self.standard.items()}
        self.files: dict[str, File] = {}

    def set(self, field: str, text: str) -> None:
        """Take what was typed or chosen in a field."""
        self.fields[field] = text

    def choose_file(self, table: str, file: dict[str, Any]) -> None:
        """Take a file from the browser in place of a standard table."""
        self._read(table, file["name"], lambda: file_content(file, MAX_BYTES))

    def choose_second(self, table: str) -> None:
        """Take the second table of this name that comes with the game."""
        second = self.shipped(f"second-{table}")
        assert second
        self._read(table, second.name, second.read_bytes)

    def deal(self, without_table: str = "") -> SeatedMatch:
        """A new game as the form describes it, or with one table left standard. Raises InputError."""
        seats, offered = range(int(self.fields["count"])), players_for(self.game)
        players = [offered[self.fields[f"player{seat}"]] for seat in seats]
        names = [self.fields[f"name{seat}"].strip()[:MAX_NAME_LENGTH] for seat in seats]
        try:
            seed = deal_number(self.fields["deal"])
            values = {name: self._value(name) for name in self.standard}
            values |= {name: self._table(name) for name in self.files if name != without_table}
            state = self.game.new_game(len(players), seed, self.game.Rules(**values))
        except InputError as error:
            raise InputError(self._in_the_forms_words(error)) from None
        return SeatedMatch(Match(state), Lineup.of(players, names), seed)

    def problem(self, without_table: str = "") -> str:
        """Why `deal` would fail, or "" if it would not."""
        try:
            self.deal(without_table)
        except InputError as error:
            return str(error)
        return ""

    def html(self) -> str:
        """The form as it stands."""
        limits = {"longest": MAX_NAME_LENGTH, "most_bytes": MAX_BYTES}
        return html("form", form=self, offered=players_for(self.game), data_address=data_address, **limits)

    def notice(self, table: str) -> tuple[str, str]:
        """The CSS class and the words of the notice about the file that was chosen for a table, if any."""
        file = self.files.get(table)
        if not file:
            return "", ""
        if file.refusal:
            return "gk-refusal", file.refusal
        # Whether a table is large enough depends on the players and on the other settings.
        problem = self.problem()
        if problem and problem != self.problem(without_table=table):
            return "gk-refusal", f"{file.name} cannot be played with these settings: {problem}"
        words = "\n".join([f"{file.name} will be your {self.label(table).lower()}.", *file.doubts])
        return "gk-doubt" if file.doubts else "gk-accepted", words

    def shipped(self, stem: str) -> Traversable | None:
        """The CSV file of this name that comes with the game, if there is one."""
        file = self.guide.DATA / f"{stem}.csv" if self.guide else None
        return file if file and file.is_file() else None

    def label(self, name: str) -> str:
        """What the form calls a field of the `Rules`."""
        return option_label(self.game, name)

    def _value(self, name: str) -> int:
        text = self.fields[f"rule:{name}"]
        if isinstance(self.standard[name], bool):
            return text == "true"
        if not re.fullmatch("-?[0-9]{1,18}", text):
            raise InputError(f"{name} must be a whole number.")
        return int(text)

    def _table(self, name: str) -> Any:
        file = self.files[name]
        if file.refusal:
            advice = f"Choose a corrected file, or press “Use the standard {self.label(name).lower()}”."
            raise InputError(f"{file.refusal}\n{advice}")
        return file.table

    def _read(self, table: str, name: str, content: Callable[[], bytes]) -> None:
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always", InputWarning)
            try:
                read = self.readers[table](content())
            except Exception as error:  # Whatever it is, the standard table must not be played in its place.
                causes = error.problems if isinstance(error, InputError) else [repr(error)]
                self.files[table] = File(name, refusal=str(refusal(name, causes)))
            else:
                doubts = [str(each.message) for each in caught if issubclass(each.category, InputWarning)]
                self.files[table] = File(name, read, doubts=doubts)

    def _in_the_forms_words(self, error: InputError) -> str:
        """An error about the `Rules`, with each field's label where it has the field's name in Python."""
        # A name without an underscore, such as "towers", is a field only as the subject of "must".
        names = [name if "_" in name else f"{name}(?= must)" for name in standard_values(self.game)]
        pattern = rf"(?<![\w'])({'|'.join(names) or '$^'})(?![\w.]\w)"
        return re.sub(pattern, lambda name: f"“{self.label(name[1])}”", str(error))


def deal_number(text: str) -> int | None:
    """The seed that was typed, or None if none was. Raises InputError."""
    text = text.strip()
    if text and not (text.isdecimal() and len(text) <= 18):
        raise InputError(f"a deal number is a whole number of up to 18 digits, not {quoted(text)}.")
    return int(text) if text else None


def player_counts(game: Game) -> Iterator[int]:
    """The numbers of players for which the standard game can be dealt, the least first."""
    for count in range(1, MOST_SEATS + 1):
        try:
            game.new_game(count, 0)
        except InputError:
            continue
        yield count
