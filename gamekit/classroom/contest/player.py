"""The process of one entrant. It is sent views, never a state or the seed, and answers with notation."""

import importlib.machinery
import importlib.util
import os
import pickle
import sys
from pathlib import Path
from random import Random
from typing import Any

from gamekit.classroom.contest.views import with_rules
from gamekit.classroom.running.parcels import unpacked
from gamekit.classroom.running.worker import serve
from gamekit.core.errors import quoted

MOST_LETTERS = 500


class Player:
    """`open` and `load` come first, and then `decide` for each decision."""

    def open(self, example: bytes) -> None:
        """Import the game of this view, before the entry's files are in reach."""
        self._rules = pickle.loads(example).rules

    def load(self, source: bytes | str) -> None:
        """Take the bot from a parcel, or from the file of this name in the working directory."""
        sys.path.insert(0, os.getcwd())
        self._bot = unpacked(source) if isinstance(source, bytes) else _bot_in(source)
        if not callable(self._bot):
            raise TypeError(f"my_bot must be a function of a view and an rng, not {quoted(self._bot)}")

    def decide(self, view: bytes, seed: int | None) -> str:
        """The bot's action as notation. A seed comes with the first decision of each game."""
        if seed is not None:
            self._rng = Random(seed)
        return str(self._bot(with_rules(view, self._rules), self._rng))[:MOST_LETTERS]


def _bot_in(name: str) -> Any:
    """The file runs as a module, so what it does under `if __name__ == "__main__":` is left out."""
    loader = importlib.machinery.SourceFileLoader("entry", str(Path(name).resolve()))
    spec = importlib.util.spec_from_file_location(
        "entry", loader.path, loader=loader, submodule_search_locations=[os.getcwd()]
    )
    assert spec
    sys.modules["entry"] = module = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    if not hasattr(module, "my_bot"):
        raise NameError(f"{name} defines no my_bot")
    return module.my_bot


if __name__ == "__main__":
    serve(Player())
