"""Games in progress, kept where they outlive the kernel."""

import json
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from gamekit.core import saves
from gamekit.core.errors import SaveError
from gamekit.core.files import write_atomically
from gamekit.core.match import Match

FOLDER = "gamekit-saves"


class Store(Protocol):
    """A place for saved games, each under a name. Any method may raise OSError."""

    def times(self) -> dict[str, float]:
        """The name of each game, and when it was last written, in seconds since 1970."""

    def read(self, name: str) -> bytes:
        """What was written under a name."""

    def write(self, name: str, content: bytes) -> None:
        """Keep a game under a name, whole or not at all."""

    def remove(self, name: str) -> None:
        """Forget a game, if it is still there."""


class FolderStore(Store):
    """A file for each game. The folder is made when the first is written."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()

    def times(self) -> dict[str, float]:
        times = {}
        for path in self._folder.glob("auto-*.json"):
            with suppress(FileNotFoundError):  # another kernel has just cleared it away
                times[path.name] = path.stat().st_mtime
        return times

    def read(self, name: str) -> bytes:
        return saves.read_file(self._folder / name)

    def write(self, name: str, content: bytes) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)
        write_atomically(self._folder / name, content)

    def remove(self, name: str) -> None:
        (self._folder / name).unlink(missing_ok=True)


class Autosave:
    """One board's games in a store. Each gets a name of its own, so two boards never write to one."""

    def __init__(self, store: Store, game: str) -> None:
        self.store, self._prefix = store, f"auto-{game}-"
        self.start_anew()

    def start_anew(self) -> None:
        """Take a new `name` for what is written from here on."""
        self.name = f"{self._prefix}{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:6]}.json"
        self._is_new = True

    def write(self, text: str) -> None:
        """Keep a game. Its first save replaces exact copies, such as the one that it was opened from."""
        content = text.encode()
        self.store.write(self.name, content)
        if self._is_new:
            self._is_new = False
            for name in self.others():
                with suppress(OSError, SaveError):  # Another board may have just replaced it.
                    if self.store.read(name) == content:
                        self.store.remove(name)

    def others(self) -> dict[str, float]:
        """The other games of this kind with their times, the one played last first."""
        newest_first = sorted(self.store.times().items(), key=lambda entry: entry[1], reverse=True)
        return {name: at for name, at in newest_first if name.startswith(self._prefix) and name != self.name}

    def continuation(self, match: Match) -> Match | None:
        """The last autosaved game that began as `match` did and has moves that it lacks, if there is one."""
        deal, moves = json.loads(match.to_json()).get("deal"), match.actions
        for name in self.others():
            with suppress(OSError, SaveError, ValueError, AttributeError):  # A damaged file is no candidate.
                content = self.store.read(name)
                if json.loads(content).get("deal") != deal:  # This is far quicker than opening it.
                    continue
                other = Match.from_json(content)
                if other.states[0] == match.states[0] and other.actions != moves[: len(other.actions)]:
                    return other
        return None
