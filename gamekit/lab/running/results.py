"""What a simulation gives back: its games, or the error of a bot."""

from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from gamekit.core.checks import whole_number
from gamekit.core.match import Match
from gamekit.core.outputs import OutputFile
from gamekit.core.protocol import Game, View
from gamekit.lab.running.playing import Failed
from gamekit.lab.running.records import GameRecord, Schedule

if TYPE_CHECKING:
    import pandas as pd

OUT_OF_TIME, INTERRUPTED, FAILED = "out of time", "interrupted", "a bot failed"


class Results:
    """The games of a simulation, in order. At the end of a cell it shows the win rates."""

    def __init__(self, schedule: Schedule, records: Iterable[GameRecord], stopped: str | None = None) -> None:
        self._schedule = schedule
        self._records = tuple(records)
        self.rules = schedule.example.rules
        """The Rules under which the games were played."""
        self.bots = schedule.names
        """The bots' names, one per player."""
        self.seed = schedule.seed
        """The seed that gives these games again, also when none was passed."""
        self.stopped = stopped
        """Why there are fewer games than planned: "out of time", "interrupted", "a bot failed" or None."""

    @property
    def game(self) -> Game:
        """The package of the game that was played."""
        return self._schedule.example.game

    def to_frame(self) -> "pd.DataFrame":
        """A row per game and seat. `win` is 1, 0 or a share; `margin` is the lead over the others' mean."""
        import pandas as pd

        rows = []
        for record in self:
            seats = zip(record.bots, record.scores, record.wins, record.margins, strict=True)
            for seat, outcome in enumerate(seats):
                rows.append((record.number, record.deal, seat, *outcome))
        return pd.DataFrame(rows, columns=["game", "deal", "seat", "bot", "score", "win", "margin"])

    def replay(self, game: int) -> Match:
        """The game with this number, to step through, save or open on a board."""
        return self[whole_number("game", game, 0, len(self) - 1)].replay()

    def __len__(self) -> int:
        return len(self._records)

    def __iter__(self) -> Iterator[GameRecord]:
        return iter(self._records)

    def __getitem__(self, game: int) -> GameRecord:
        return self._records[game]

    def __repr__(self) -> str:
        stopped = f", {self.stopped}" if self.stopped else ""
        return f"<Results: {len(self):,} games of {self.game.TITLE}, {' v '.join(self.bots)}{stopped}>"

    def _ipython_display_(self) -> None:
        if self._records:
            from gamekit.lab.studies.outcomes import win_rates  # not earlier, since it imports this module

            win_rates(self)._ipython_display_()
        else:
            print(self)


def write_result(file: OutputFile, content: bytes, arms: Collection[Results], earlier: int = 0) -> Path:
    """Write what these games have shown, and return where it went. A run that was cut short replaces nothing.

    Running out of time is how a run with `seconds` ends. It is cut short only beside twice as many games.
    `earlier` counts the games of other runs that it was added to.
    """
    games = earlier + sum(map(len, arms))
    stops = {results.stopped for results in arms if results.stopped}
    unfinished = 2 * games < file.earlier_size if stops == {OUT_OF_TIME} else bool(stops)
    return file.write(content, unfinished=unfinished, size=games)


class BotError(ValueError):
    """A bot raised an error or chose an illegal action.

    `match` stands at that decision, `my_bot(error.view, error.rng)` repeats it, and `results` has the
    games that were finished before.
    """

    def __init__(self, results: Results, failure: Failed) -> None:
        super().__init__(results, failure)
        self.results = results
        self.game = len(results)
        self.seat = failure.seat
        self.bot = results.bots[results._schedule.seating(self.game)[self.seat]]
        self.match = results._schedule.replay(self.game, failure.actions)
        self._failure = failure
        self.add_note(f"\n{failure.trace}")

    @property
    def view(self) -> View:
        """What the bot saw when it failed."""
        return self.match.state.view(self.seat)

    @property
    def rng(self) -> Random:
        """A copy of the bot's stream as it was just before the failure."""
        rng = Random()
        rng.setstate(self._failure.rng_state)
        return rng

    def __str__(self) -> str:
        return (
            f"{self.bot!r} failed in seat {self.seat} at action {len(self._failure.actions) + 1} "
            f"of game {self.game} (seed {self.results.seed}). {self._failure.cause}\n"
            "This error's .match replays the game up to there; call the bot with its .view and .rng to "
            "see the failure again. In a notebook, the last error is sys.last_value."
        )
