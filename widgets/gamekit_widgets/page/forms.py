"""The two forms of the page: who plays, and by which rules. Both are built from what a game declares."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

from gamekit import bots
from gamekit.core.errors import InputError, quoted
from gamekit.core.options import standard_values, table_readers
from gamekit.core.protocol import Game
from gamekit_widgets.board.session import HUMAN, Player
from gamekit_widgets.page.visitor import Seating
from gamekit_widgets.panel import show_if, wrapping_row

PERSON = "A person at this screen"
PLAYERS: dict[str, Player] = {
    PERSON: HUMAN,
    "Random bot: plays anything": bots.random_bot,
    "Greedy bot: takes the most points now": bots.greedy_bot,
    "Heuristic bot: plans ahead": bots.heuristic_bot,
    "Search bot: thinks for a second": bots.SearchBot(seconds=1),
}
FIRST_OPPONENT = list(PLAYERS)[2]
MOST_SEATS = 8
MAX_NAME_LENGTH = 20


class SeatsForm(widgets.VBox):  # type: ignore[misc]
    def __init__(self, game: Game) -> None:
        counts = [count for count in range(1, MOST_SEATS + 1) if _can_seat(game, count)]
        self.count = widgets.ToggleButtons(options=[(f"{count} players", count) for count in counts])
        self.kinds = [
            widgets.Dropdown(
                description=f"Player {seat + 1}",
                options=list(PLAYERS),
                value=FIRST_OPPONENT if seat else PERSON,
                style={"description_width": "70px"},
                layout={"flex": "2", "min_width": "280px"},
            )
            for seat in range(counts[-1])
        ]
        self.names = [
            widgets.Text(placeholder="Name (optional)", layout={"flex": "1", "min_width": "140px"})
            for _ in self.kinds
        ]
        self._rows = [wrapping_row(*row) for row in zip(self.kinds, self.names, strict=True)]
        super().__init__([self.count, *self._rows])
        self.count.observe(self._show_rows, "value")
        self._show_rows()

    def seating(self) -> Seating:
        seats = zip(self.kinds[: self.count.value], self.names, strict=False)
        return [(kind.value, name.value.strip()[:MAX_NAME_LENGTH]) for kind, name in seats]

    def _show_rows(self, _change: object = None) -> None:
        for seat, row in enumerate(self._rows):
            show_if(row, seat < self.count.value)


class RulesForm(widgets.VBox):  # type: ignore[misc]
    """A box to tick for each switch of the game's `Rules`; folded away, its numbers and spreadsheets."""

    def __init__(self, game: Game) -> None:
        self._game, self._readers = game, table_readers(game)
        standard = standard_values(game)
        self.switches = {
            name: widgets.Checkbox(value, description=_label(name), indent=False, layout={"width": "200px"})
            for name, value in standard.items()
            if isinstance(value, bool)
        }
        self.numbers = {
            name: widgets.IntText(value, description=_label(name), **_small_field())
            for name, value in standard.items()
            if type(value) is int
        }
        self.tables = {
            name: widgets.FileUpload(
                description=f"Your own {_label(name).lower()}",
                tooltip="A CSV or xlsx file",
                layout={"width": "200px"},
            )
            for name in self._readers
        }
        self.deal = widgets.Text(
            description="Deal number",
            placeholder="any",
            tooltip="The same number deals alike",
            **_small_field(),
        )
        more = widgets.VBox(
            [wrapping_row(*self.numbers.values(), self.deal), wrapping_row(*self.tables.values())]
        )
        folded = widgets.Accordion([more], titles=["House rules"])
        super().__init__([wrapping_row(*self.switches.values()), folded])

    def rules(self) -> Any:
        values = {name: field.value for name, field in (self.switches | self.numbers).items()}
        for name, upload in self.tables.items():
            if upload.value:
                values[name] = _read_upload(upload, self._readers[name])
        return self._game.Rules(**values)

    def seed(self) -> int | None:
        text = self.deal.value.strip()
        if text and not (text.isdecimal() and len(text) <= 18):
            raise InputError(f"a deal number is a whole number of up to 18 digits, not {quoted(text)}.")
        return int(text) if text else None


def names_of(seating: Seating) -> list[str]:
    """The name typed for each seat, or else its kind of player; numbered where two would be alike."""
    names = [
        name or (f"Player {seat}" if kind == PERSON else kind.partition(":")[0])
        for seat, (kind, name) in enumerate(seating, 1)
    ]
    return [f"{name} {seat}" if names.count(name) > 1 else name for seat, name in enumerate(names, 1)]


def _read_upload(upload: widgets.FileUpload, read: Callable[[bytes], Any]) -> Any:
    (file,) = upload.value
    try:
        return read(bytes(file.content))
    except InputError as error:
        # The button has no way to drop a file, and a wrong one would block every start.
        upload.value = ()
        raise InputError(*(f"{file.name}: {problem}" for problem in error.problems)) from None


def _can_seat(game: Game, players: int) -> bool:
    try:
        game.new_game(players, 0)
    except InputError:
        return False
    return True


def _label(name: str) -> str:
    return name.replace("_", " ").capitalize()


def _small_field() -> dict[str, Any]:
    return {"style": {"description_width": "120px"}, "layout": {"width": "200px"}}
