"""An entrant as the referee sees it: something that answers a view in time, or forfeits."""

import os
import sys
from pathlib import Path
from typing import Any

import cloudpickle

from gamekit.classroom.contest.entries import BOT, Entry, bot_file
from gamekit.classroom.contest.views import without_rules
from gamekit.classroom.pages import one_line
from gamekit.classroom.running.folders import copy_work
from gamekit.classroom.running.kernels import collect
from gamekit.classroom.running.limits import Limits, OutOfTime, Stopped
from gamekit.classroom.running.notebooks import read_notebook
from gamekit.classroom.running.parcels import packed
from gamekit.classroom.running.worker import Worker
from gamekit.core.errors import InputError
from gamekit.core.protocol import Bot, View

SECONDS_TO_LOAD = 30
"""For a file, and for each cell of a notebook."""


class Forfeit(Exception):
    """An entrant loses this game. The message says why."""


class Entrant:
    """A bot in a process of its own, which is started anew after it was lost.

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
        self._worker: Worker | None = None
        self._source: bytes | str = ""
        self.unfit = ""
        """Why it cannot play at all."""

    def prepare(self) -> None:
        """Find the bot and start its process. If that fails, `unfit` says why."""
        try:
            self._source = self._find_source()
            self.start()
        except (InputError, Stopped, Forfeit) as error:
            self.unfit = one_line(f"did not start: {error}")

    def start(self) -> None:
        """Start its process, unless it is running. Raises Forfeit."""
        if self._worker:
            return
        self._worker = Worker(f"{__package__}.player", self._folder, self._limits)
        search_path = [os.path.abspath(folder) for folder in sys.path]
        try:
            self._ask("load", search_path, self._example, self._source, seconds=SECONDS_TO_LOAD)
        except (Forfeit, Stopped) as error:
            self.close()
            raise Forfeit(f"loading it {error}") from None

    def decide(self, view: View, seed: int | None, used: float) -> tuple[str, float]:
        """Its answer, and the seconds of this turn, which had `used` so far. Raises Forfeit."""
        assert self._worker
        sent = without_rules(view, self._rules)
        try:
            notation = self._ask("decide", sent, seed, seconds=self._limits.seconds, used=used)
        except Stopped as stop:
            self.close()
            raise Forfeit(f"{stop} for a turn" if isinstance(stop, OutOfTime) else str(stop)) from None
        return notation, self._worker.meter.used

    def close(self) -> None:
        """End its process."""
        if self._worker:
            self._worker.close()
        self._worker = None

    def _ask(self, method: str, *arguments: Any, seconds: float, used: float = 0) -> str:
        assert self._worker
        match self._worker.ask(method, *arguments, seconds=seconds, used=used):
            case {"value": str(value)}:
                return value
            case {"error": str(error)}:
                raise Forfeit(f"raised {error}")
        raise Stopped("answered with something other than notation")

    def _find_source(self) -> bytes | str:
        if not isinstance(self._origin, Entry):
            self._folder.mkdir()
            return packed(self._origin)
        file = bot_file(self._origin)
        # A single file may import the modules beside it, but gets nothing from other entrants' folders.
        copy_work(file.parent, self._folder, deep=self._origin.path.is_dir())
        if file.suffix.lower() == ".py":
            return file.name
        limits = self._limits._replace(seconds=SECONDS_TO_LOAD)
        notebook = read_notebook(file)
        found = collect(notebook, self._folder, "", {BOT: BOT}, limits)
        if BOT in found.parcels:
            return found.parcels[BOT]
        causes = [f"its cell {why}" for cell, why in found.troubles.items() if BOT in notebook.cells[cell]]
        causes.append(f"asking for it {found.unfetched.get(BOT, 'gave nothing')}")
        raise InputError(f"{file.name} gives no {BOT}: {causes[0]}")
