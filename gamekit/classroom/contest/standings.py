"""The result of a tournament: a table with intervals, a chart, and games to replay."""

import os
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from gamekit import lab
from gamekit.classroom.contest.referee import Played, Referee
from gamekit.classroom.pages import render, write_page
from gamekit.classroom.running.folders import results_folder
from gamekit.core.drawing import svg
from gamekit.core.errors import SaveError
from gamekit.core.files import write_atomically
from gamekit.core.match import Match
from gamekit.core.tables import write_table
from gamekit.core.words import counted


class Standing(NamedTuple):
    """One entrant's row. `low` and `high` bound the win rate with 95% confidence."""

    rank: int
    entrant: str
    games: int
    wins: float
    win_rate: float
    low: float
    high: float
    forfeits: int
    reason: str
    """Its commonest cause of a forfeit."""


class Standings:
    """What `tournament` returns. It shows itself at the end of a cell, and prints as a table.

    Attributes:
        rows: A `Standing` for each entrant, the best first.
        games: Every game, in the order of their numbers, which start at 1.
        seed: Gives the same deals again.
    """

    def __init__(self, referee: Referee, games: Sequence[Played]) -> None:
        self._referee, self.seed = referee, referee.seed
        self.games = tuple(sorted(games))
        names = sorted({name for game in games for name in game.entrants})
        rows = sorted((self._row(name) for name in names), key=lambda row: -row.wins)
        self.rows = tuple(row._replace(rank=1 + sum(other.wins > row.wins for other in rows)) for row in rows)

    @property
    def summary(self) -> str:
        """What was played, and how sure the first place is."""
        first, second = self.rows[:2]
        if first.wins == second.wins:
            top = "The first place is shared."
        elif first.low > second.high:
            top = f"{first.entrant} is clearly first."
        else:
            top = f"{first.entrant} is first, but its interval overlaps that of {second.entrant}."
        played = f"{counted(len(self.games), 'game')} of {self._referee.game.TITLE}"
        return f"{played} between {len(self.rows)} entrants, seed {self.seed}. {top}"

    @property
    def chart(self) -> svg.Picture:
        """Each entrant's win rate as a dot, with its interval as a line."""
        left, span, top, step = 170, 380, 44, 24
        bottom = top + step * len(self.rows)
        parts = [svg.text(left, 24, "Win rate, with its 95% interval", 14, bold=True)]
        for quarter in range(5):
            x = left + span * quarter / 4
            parts.append(
                svg.polyline([(x, top - 6), (x, bottom)], svg.MUTED if quarter == 2 else svg.LINE, 1)
            )
            parts.append(svg.text(x, bottom + 18, f"{quarter / 4:.0%}", 13, svg.MUTED, "middle"))
        for place, row in enumerate(self.rows):
            y, colour = top + step * (place + 0.4), svg.SEAT_COLOURS[1]
            parts.append(svg.text(left - 14, y + 4, svg.shortened(row.entrant, 20), anchor="end"))
            parts.append(svg.polyline([(left + span * row.low, y), (left + span * row.high, y)], colour))
            parts.append(svg.circle((left + span * row.win_rate, y), 5, colour))
        return svg.document(left + span + 30, bottom + 32, "Win rates of the entrants", *parts)

    def replay(self, number: int) -> Match:
        """The game with this number, for `play` or `review`. One that was forfeited ends where it stopped."""
        return self._referee.replay({game.number: game for game in self.games}[number])

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        """Write the rows as CSV, or as a workbook if the name ends in .xlsx."""
        rows = [[round(cell, 4) if isinstance(cell, float) else cell for cell in row] for row in self.rows]
        write_table(path, Standing._fields, rows)

    def save(self, folder: str | os.PathLike[str]) -> Path:
        """Write a page with the standings, and a saved game for each game. Returns the page's path."""
        home = results_folder(folder)
        (home / "games").mkdir(exist_ok=True)
        for earlier in home.glob("games/game-*.json"):
            earlier.unlink()
        files = {}
        for game in self.games:
            with suppress(SaveError):  # A game of one's own need not be one that can be saved.
                name = f"games/game-{game.number:04}.json"
                write_atomically(home / name, self._referee.replay(game).to_json().encode())
                files[game.number] = name
        title = f"{self._referee.game.TITLE} tournament"
        write_page(home / "standings.html", "tournament", title=title, standings=self, files=files)
        return home / "standings.html"

    def _row(self, name: str) -> Standing:
        seats = [(game, game.entrants.index(name)) for game in self.games if name in game.entrants]
        wins = [game.wins[seat] for game, seat in seats]
        reasons = Counter(game.forfeits[seat] for game, seat in seats if game.forfeits[seat])
        reason = max(reasons, key=reasons.__getitem__, default="")
        rate, low, high = lab.share_interval(wins)
        return Standing(0, name, len(wins), sum(wins), rate, low, high, reasons.total(), reason)

    def __repr__(self) -> str:
        width = max(len("entrant"), *(len(row.entrant) for row in self.rows))
        lines = [self.summary, f"rank  {'entrant':<{width}}  win rate  95% interval  forfeits"]
        for row in self.rows:
            figures = f"{row.win_rate:>8.0%}  {row.low:>4.0%} to {row.high:>4.0%}  {row.forfeits:>8}"
            lines.append(f"{row.rank:>4}  {row.entrant:<{width}}  {figures}")
        return "\n".join(lines + [f"{row.entrant} {row.reason}" for row in self.rows if row.reason])

    def _repr_html_(self) -> str:
        return f'<div class="tex2jax_ignore mathjax_ignore">{render("standings", standings=self)}</div>'
