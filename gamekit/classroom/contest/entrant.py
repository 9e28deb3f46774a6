"""An entrant as the referee sees it: something that answers a view in time, or forfeits."""

from pathlib import Path
from random import Random

import cloudpickle

from gamekit.classroom.contest.entries import BOT, Entry, bot_file
from gamekit.classroom.contest.views import without_rules
from gamekit.classroom.exchange.downloads import Delivery
from gamekit.classroom.running.collecting import collect
from gamekit.classroom.running.folders import copy_work
from gamekit.classroom.running.limits import Limits, OutOfTime, Stopped
from gamekit.classroom.running.notebooks import read_notebook
from gamekit.classroom.running.parcels import packed
from gamekit.classroom.running.worker import SECONDS_TO_START, Raised, Worker
from gamekit.core.errors import InputError
from gamekit.core.protocol import Bot, View
from gamekit.lab.running.records import Recorder

SECONDS_TO_LOAD = 30
"""For a file, and for each cell of a notebook."""


class Entrant:
    """A bot for the referee, which passes each view on to the entry's own process.

    Args:
        name: Its name in the standings.
        origin: Its entry, or the bot itself.
        folder: Where to make the scratch copy of its files.
        example: Any view of the game, from a deal that is not played.
        limits: For each turn.
    """

    def __init__(self, name: str, origin: Entry | Bot, folder: Path, example: View, limits: Limits) -> None:
        self.name, self._origin, self._folder, self._limits = name, origin, folder, limits
        self._example, self._rules = cloudpickle.dumps(example), example.rules
        self.worker = Worker(f"{__package__}.player", folder, limits)
        self._unfit = ""
        self.forfeit = ""
        """Why it has lost the present game, if it has."""
        self.last_answer = ""

    def prepare(self) -> None:
        """Find the bot and start its process. If that fails, it forfeits every game."""
        try:
            self._source = self._find_source()
            self.get_ready()
        except InputError as error:
            self.forfeit = str(error)
        self._unfit = self.forfeit and f"did not start: {self.forfeit}"

    def get_ready(self) -> None:
        """Before each game: start its process, if it has none. If that fails, `forfeit` says why."""
        self._limits.check_cancelled()
        self.forfeit = self._unfit
        if self._unfit or self.worker.is_running:
            return
        try:
            self.worker.ask("open", self._example, seconds=SECONDS_TO_START)
        except (Raised, Stopped) as error:  # No entry has run yet, so none is to blame.
            raise OSError(
                f"the game does not load in a process of its own, which {error}. If it reads files that lie "
                "beside it, put them into one folder with it, and call the game's file __init__.py."
            ) from None
        try:
            self.worker.ask("load", self._source, seconds=SECONDS_TO_LOAD)
        except (Raised, Stopped) as error:
            self.worker.close()
            self.forfeit = f"loading it {error}"

    def sit_down(self, recorder: Recorder) -> None:
        """Begin the game that this recorder follows."""
        self._recorder = recorder
        self._seconds_by_turn: dict[int, float] = {}

    def __call__(self, view: View, rng: Random) -> str:
        seed = None if self._seconds_by_turn else rng.getrandbits(63)
        turn = self._recorder.state.turns_done(view.seat)
        sent, used = without_rules(view, self._rules), self._seconds_by_turn.get(turn, 0)
        try:
            self.last_answer = str(
                self.worker.ask("decide", sent, seed, seconds=self._limits.seconds, used=used)
            )
        except (Raised, Stopped) as error:
            self.forfeit = f"{error} for a turn" if isinstance(error, OutOfTime) else str(error)
            raise
        self._seconds_by_turn[turn] = self.worker.used
        return self.last_answer

    def _find_source(self) -> bytes | str:
        if not isinstance(self._origin, Entry):
            self._folder.mkdir()
            return packed(self._origin)
        entry, unpacked = self._origin, self._folder.with_name(f"{self._folder.name} unpacked")
        if entry.path.is_dir() or entry.path.suffix.lower() == ".zip":
            problems = Delivery(entry.name, parts=[(entry.path, "", entry.path.name)]).copy_to(unpacked)
            if problems:
                raise InputError(problems[0])
            file = bot_file(Entry(entry.name, unpacked))
            copy_work(file.parent, self._folder)
        else:
            file = entry.path
            for path in (file, *entry.helpers):
                copy_work(path, self._folder / path.name)
        if file.suffix.lower() == ".py":
            return file.name
        limits = self._limits._replace(seconds=SECONDS_TO_LOAD)
        notebook = read_notebook(file)
        found = collect(notebook, self._folder, {BOT: BOT}, limits, module="", titles={})
        if BOT in found.parcels:
            return found.parcels[BOT][0]
        causes = [f"its cell {why}" for cell, why in found.troubles.items() if BOT in notebook.cells[cell]]
        causes.append(f"asking for it {found.unfetched.get(BOT, 'gave nothing')}")
        raise InputError(f"{file.name} gives no {BOT}: {causes[0]}")
