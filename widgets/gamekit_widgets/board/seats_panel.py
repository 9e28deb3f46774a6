"""Choosing the player in a seat: on the page's form, and where a saved game does not say."""

from collections.abc import Callable, Mapping, Sequence

import ipywidgets as widgets

from gamekit_widgets.board.controls import button
from gamekit_widgets.board.seated_match import SeatedMatch
from gamekit_widgets.board.seats import PERSON, Lineup, Player, players_for, saved_name, title_of
from gamekit_widgets.panel import close_all, show_if

MAX_NAME_LENGTH = 20


class SeatRow(widgets.HBox):  # type: ignore[misc]
    """One seat: `kind` chooses among the keys of `offered`, and `name` takes a name."""

    def __init__(self, seat: int, chosen: str, offered: Mapping[str, Player], name: str = "") -> None:
        self._offered = offered
        self.kind = widgets.Dropdown(
            description=f"Player {seat + 1}",
            options=list(offered),
            value=chosen,
            style={"description_width": "64px"},
            layout={"flex": "2 1 320px", "min_width": "0"},
        )
        self.name = widgets.Text(
            name,
            description="Name",
            placeholder="optional",
            style={"description_width": "64px"},
            layout={"flex": "1 1 170px", "min_width": "0"},
        )
        super().__init__([self.kind, self.name], layout={"flex_flow": "row wrap"})

    def choice(self) -> tuple[Player, str]:
        """The player and the name, which may be empty."""
        return self._offered[self.kind.value], self.name.value.strip()[:MAX_NAME_LENGTH]


class SeatsQuestion(widgets.VBox):  # type: ignore[misc]
    """Asks who sits in the seats that a saved game leaves open. `on_answer` gets the whole line-up."""

    children: Sequence[widgets.Widget]

    def __init__(self, on_answer: Callable[[Lineup], None]) -> None:
        super().__init__()
        self.add_class("gk-seats")
        self._on_answer = on_answer
        self._about: SeatedMatch | None = None
        self.rows: dict[int, SeatRow] = {}

    def show(self, seated: SeatedMatch, at_hand: Lineup) -> None:
        """Ask about this match if it needs that. The bots of `at_hand` are offered too."""
        about = seated if seated.must_ask_seats else None
        if about is not self._about:
            old, self._about = self.children, about
            self.children = self._form(seated, at_hand) if about else ()
            for part in old:
                close_all(part)
        show_if(self, about)

    def _form(self, seated: SeatedMatch, at_hand: Lineup) -> list[widgets.Widget]:
        offered = players_for(seated.match.state.game)
        labels = {saved_name(player): label for label, player in offered.items()}
        for number, bot in enumerate(at_hand.players, 1):
            if saved_name(bot) not in labels:
                labels[saved_name(bot)] = label = f"{title_of(bot)}: the bot of player {number} in the cell"
                offered[label] = bot
        self.rows = {}
        for seat in seated.unknown:
            suggested = labels.get(saved_name(seated.lineup.players[seat]), PERSON)
            self.rows[seat] = SeatRow(seat, suggested, offered, seated.match.seats[seat].name)
        self.confirm = button("Play on", "Go on with these players", button_style="info")
        self.confirm.on_click(lambda _: self._on_answer(self._lineup(seated)))
        return [*self.rows.values(), self.confirm]

    def _lineup(self, seated: SeatedMatch) -> Lineup:
        seats: list[tuple[Player, str]] = list(zip(*seated.lineup, strict=True))
        for seat, row in self.rows.items():
            seats[seat] = row.choice()
        return Lineup.of([player for player, _ in seats], [name for _, name in seats])
