"""The SQLite file in which `gamekit host` keeps a room's games, and from which the lab reads them."""

import json
import os
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from gamekit.core.errors import InputError
from gamekit.core.match import Match

VERSION = 3
QUESTIONS = (
    "How much did you enjoy the game, from 1 to 5?",
    "How clear were the rules, from 1 to 5?",
    "What would you change?",
)
_OURS = 0x676B6974  # "gkit"


@dataclass
class TableRecord:
    """All that is kept of one table. Lists have an entry for each seat, and a key is a seat's number."""

    game: str
    """The saved game, as `Match.to_json` gives it. Until it is over, some actions may be in `later`."""
    players: list[str]
    """Each is "human" or the name of a bot."""
    names: list[str]
    tokens: list[str]
    """The secret in each person's link. It is empty for a bot, and for a seat that is still free."""
    progress: str = "waiting for players"
    is_over: bool = False
    sealed: dict[str, str] = field(default_factory=dict)
    """Secret choices that were made before their seat's turn came."""
    seconds: list[float] = field(default_factory=list)
    """How long people took over each decision."""
    refusals: list[str] = field(default_factory=list)
    """The rule behind each click that was refused."""
    answers: dict[str, list[str]] = field(default_factory=dict)
    """To the `QUESTIONS`."""
    rematch: int | None = None
    later: list[str] = field(default_factory=list)
    """The actions since `game` was saved."""

    def match(self, house_rules: Iterable[Any] = ()) -> Match:
        """The game as far as it was played. Raises SaveError."""
        match = Match.from_json(self.game, house_rules)
        for action in self.later:
            match.apply(action)
        return match


class Store:
    """Each write is complete when it returns, so a killed server loses nothing."""

    def __init__(self, path: str | os.PathLike[str], *, create: bool = False) -> None:
        self.path = Path(path).expanduser().resolve()
        if create and not self.path.exists():
            self.path.touch(0o600)  # It holds everybody's secrets.
        if not self.path.is_file():
            raise InputError(f"there is no store {self.path}.")
        self._db = sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)
        try:
            self._prepare(create)
        except (sqlite3.DatabaseError, InputError) as error:
            self._db.close()
            raise InputError(f"{self.path.name} cannot be used as a store of games: {error}") from None

    def setting(self, name: str, first: str) -> str:
        """The value kept under this name. `first` is kept if there is none yet."""
        self._db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", (name, first))
        return str(self._db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()[0])

    def replace_setting(self, name: str, value: str) -> None:
        """Keep this value under the name."""
        self._db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))

    def tables(self) -> dict[int, TableRecord]:
        """Every table by its number."""
        rows = self._db.execute("SELECT number, record FROM tables ORDER BY number")
        return {number: TableRecord(**json.loads(record)) for number, record in rows}

    def write(self, number: int, record: TableRecord) -> None:
        """Keep a table."""
        self._db.execute("REPLACE INTO tables VALUES (?, ?)", (number, json.dumps(vars(record))))

    def close(self) -> None:
        """Let go of the file."""
        self._db.close()

    def _prepare(self, create: bool) -> None:
        (owner,), (version,), (pages,) = (
            self._db.execute(f"PRAGMA {name}").fetchone()
            for name in ("application_id", "user_version", "page_count")
        )
        if create and not pages:
            self._db.executescript(
                f"BEGIN; PRAGMA application_id = {_OURS}; PRAGMA user_version = {VERSION};"
                "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT);"
                "CREATE TABLE tables (number INTEGER PRIMARY KEY, record TEXT); COMMIT;"
            )
        elif owner != _OURS:
            raise InputError("`gamekit host` did not make it.")
        elif version > VERSION:
            raise InputError("a newer gamekit made it. Upgrade to open it.")
        if create:
            self._db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
