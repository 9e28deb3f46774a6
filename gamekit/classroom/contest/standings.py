"""The result of a tournament: the lab's standings, a page with a chart, and games to replay."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from gamekit.classroom.contest.games import Played
from gamekit.classroom.pages import page, render
from gamekit.core.drawing import svg
from gamekit.core.drawing.axes import SHARES, Axes
from gamekit.core.errors import SaveError
from gamekit.core.match import Match
from gamekit.core.outputs import OutputFolder, PathLike
from gamekit.core.tables import TableFile
from gamekit.core.words import counted
from gamekit.lab.running.records import Schedule
from gamekit.lab.studies.standings import Side, Standing, first_place, standings

RESULTS = "the standings"


class Standings:
    """What `tournament` returns. It shows itself at the end of a cell, and prints as a table.

    Attributes:
        rows: A `Standing` for each entrant, the best first.
        games: Every game, in the order of their numbers, which start at 1.
        seed: Gives the same deals again.
        stopped: Why the tournament ended before its last game, or "".
        unmatched: The files of a download that belong to no student.
        summary: What was played, and how sure the first place is.
    """

    def __init__(
        self,
        entries: Path,
        schedule: Schedule,
        games: Iterable[Played],
        stopped: str,
        unmatched: Sequence[str] = (),
    ) -> None:
        self.unmatched = list(unmatched)
        self._entries, self._schedule = entries, schedule
        self.games, self.seed, self.stopped = tuple(sorted(games)), schedule.seed, stopped
        sides = []
        for game in self.games:
            for seat, name in enumerate(game.entrants):
                opponent = game.entrants[1 - seat]
                sides.append(Side(name, opponent, game.number, game.wins[seat], game.forfeits[seat]))
        self.rows = tuple(standings(sorted(sides)))
        played = f"{counted(len(self.games), 'game')} of {schedule.example.game.TITLE}"
        unfair = f"The entrants have not all met, since the tournament was {stopped}."
        verdict = unfair if stopped else first_place(self.rows, sides)
        self.summary = f"{played} between {len(self.rows)} entrants, seed {self.seed}. {verdict}"

    @property
    def chart(self) -> svg.Picture:
        """Each entrant's win rate as a dot, with its interval as a line."""
        names = ["", *(svg.shortened(row.entrant, 20) for row in self.rows), ""]
        area, colour = svg.Box(170, 36, 380, 24 * (len(self.rows) + 1)), svg.SEAT_COLOURS[1]
        axes = Axes(area, SHARES, range(len(names))[::-1])
        parts = [svg.text(area.x, 24, "Win rate, with its 95% interval", 14, bold=True)]
        parts.append(axes.grid("{:.0%}".format, names.__getitem__))
        parts.append(svg.polyline([axes.at(0.5, 0), axes.at(0.5, len(names))], svg.MUTED, 1))
        for place, row in enumerate(self.rows, 1):
            parts.append(svg.polyline([axes.at(row.low, place), axes.at(row.high, place)], colour))
            parts.append(svg.circle(axes.at(row.win_rate, place), 5, colour))
        return svg.document(area.right + 30, area.bottom + 32, "Win rates of the entrants", *parts)

    def replay(self, number: int) -> Match:
        """The game with this number, for `play` or `review`. One that was forfeited ends where it stopped."""
        return {game.number: game for game in self.games}[number].replay(self._schedule)

    def to_csv(self, path: PathLike | TableFile) -> Path:
        """Write the rows as CSV, or as a workbook if the name ends in .xlsx. Returns where they went."""
        file = path if isinstance(path, TableFile) else TableFile(path, RESULTS, self._entries)
        rows = [
            row._replace(win_rate=round(row.win_rate, 4), low=round(row.low, 4), high=round(row.high, 4))
            for row in self.rows
        ]
        return file.write(file.content(Standing._fields, rows), unfinished=bool(self.stopped))

    def save(self, folder: PathLike) -> Path:
        """Write standings.html, whose path is returned, and each game. Those of other seeds stay."""
        with OutputFolder(folder, RESULTS, self._entries).open(unfinished=bool(self.stopped)) as outputs:
            files = {}
            try:
                for game in self.games:
                    with suppress(SaveError):  # A game of one's own need not be one that can be saved.
                        saved = game.replay(self._schedule).to_json().encode()
                        path = outputs.write(f"games/game-{self.seed}-{game.number:04}.json", saved)
                        files[game.number] = f"games/{path.name}"
            finally:  # Thousands of games take a while, and Ctrl+C among them must not cost the page.
                title = f"{self._schedule.example.game.TITLE} tournament"
                content = page("tournament", title=title, standings=self, files=files)
                path = outputs.write("standings.html", content)
            return path

    def __repr__(self) -> str:
        width = max(len("entrant"), *(len(row.entrant) for row in self.rows))
        lines = [self.summary, f"rank  {'entrant':<{width}}  win rate  95% interval  forfeits"]
        for row in self.rows:
            figures = f"{row.win_rate:>8.0%}  {row.low:>4.0%} to {row.high:>4.0%}  {row.forfeits:>8}"
            lines.append(f"{row.rank:>4}  {row.entrant:<{width}}  {figures}")
        return "\n".join(lines + [f"{row.entrant} {row.reason}" for row in self.rows if row.reason])

    def _repr_html_(self) -> str:
        return render("standings", standings=self)
