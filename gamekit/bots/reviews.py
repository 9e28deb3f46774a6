"""A look back at a game: how the scores grew, and which turns cost the most."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

from gamekit.bots.heuristic import HeuristicBot, heuristic_bot
from gamekit.bots.judging import Mistake, Turn, judge_turns
from gamekit.bots.tables import html_table
from gamekit.core.checks import of_type, whole_number
from gamekit.core.errors import InputError, quoted
from gamekit.core.match import Match

if TYPE_CHECKING:
    import plotly.graph_objects as go


@dataclass(frozen=True, repr=False)
class Review:
    """What `review` returns: each seat's name, and every turn. It shows its costliest turns as a table."""

    names: tuple[str, ...]
    turns: tuple[Turn, ...]

    def costliest(self, most: int = 5, seats: int | Sequence[int] | None = None) -> tuple[Turn, ...]:
        """At most `most` turns with a mistake, the dearest first: of one seat, of several, or of all."""
        everyone = range(len(self.names))
        given = everyone if seats is None else seats if isinstance(seats, Sequence) else [seats]
        chosen = [whole_number("a seat", seat, 0, len(everyone) - 1) for seat in given]
        faulty = [turn for turn in self.turns if turn.mistake and turn.seat in chosen]
        return tuple(sorted(faulty, key=lambda turn: -turn.cost)[: whole_number("most", most, 0, 10_000)])

    def chart(self, marked: Sequence[Turn] | None = None) -> "go.Figure":
        """A plotly figure of each seat's score, with numbers on the `marked` turns, or on the costliest."""
        from gamekit.bots.chart import score_chart

        return score_chart(self.names, self.turns, self.costliest() if marked is None else marked)

    def __repr__(self) -> str:
        lines = [
            f"{t.cost:5.1f}  {self.names[t.seat]}, turn {t.number}: {m.played}\n       Better: {m.better}"
            for t, m in self._worst()
        ]
        return "\n".join(lines) or "The coach found no mistake."

    def _repr_html_(self) -> str:
        if not self.costliest():
            return escape(repr(self))
        rows = [(self.names[t.seat], t.number, t.cost, m.played, str(m.better)) for t, m in self._worst()]
        return html_table(("Player", "Turn", "Cost", "Played", "Better"), rows)

    def _worst(self) -> list[tuple[Turn, Mistake]]:
        return [(turn, turn.mistake) for turn in self.costliest() if turn.mistake]


def review(
    match: Match, names: Sequence[str] | None = None, *, coach: HeuristicBot = heuristic_bot
) -> Review:
    """Judge every turn of a match so far, by what its seat knew then. Returns a `Review`.

    >>> from gamekit import Match, sanssouci
    >>> match = Match(sanssouci.practice(sanssouci.Garden(), ["vine"], ["vine"] * 10))
    >>> _ = match.apply("take white vine with vine"), match.apply("pass")
    >>> review(match).costliest()[0].mistake.better.actions
    (<noble 2,9>,)

    Args:
        match: The game, finished or not.
        names: A name for each seat.
        coach: The bot whose weights judge.
    """
    players = of_type("match", match, Match).state.players
    if names is None:
        names = [f"Seat {seat}" for seat in range(players)]
    if isinstance(names, str) or not isinstance(names, Sequence) or len(names) != players:
        raise InputError(f"names must list one name for each of the {players} seats, not {quoted(names)}.")
    return Review(tuple(map(str, names)), judge_turns(match, coach))
