"""Games in progress, kept on disk so that they outlive the kernel."""

import time
import uuid
from pathlib import Path

from gamekit.core.match import Match

FOLDER = "gamekit-saves"
KEPT_PER_GAME = 30


class Autosave:
    """One board's files in a folder. Each game that it starts or opens gets a file of its own."""

    def __init__(self, folder: Path, game: str) -> None:
        self._folder, self._prefix = folder.resolve(), f"auto-{game}-"
        self.start_anew()

    def start_anew(self) -> None:
        name = f"{self._prefix}{time.strftime('%Y%m%d-%H%M%S')}-{uuid.uuid4().hex[:6]}.json"
        self._path = self._folder / name

    def write(self, match: Match) -> None:
        is_new = not self._path.exists()
        self._folder.mkdir(parents=True, exist_ok=True)
        match.save(self._path)
        for old in self.others()[KEPT_PER_GAME - 1 :] if is_new else ():
            old.unlink(missing_ok=True)

    def others(self) -> list[Path]:
        """The other games of this kind, the one played last first."""
        paths = (path for path in self._folder.glob(f"{self._prefix}*.json") if path != self._path)
        return sorted(paths, key=lambda path: path.stat().st_mtime_ns, reverse=True)
