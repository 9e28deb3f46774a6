"""A round robin between a folder of entries."""

import os
import secrets
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gamekit.classroom.contest.entrant import Entrant
from gamekit.classroom.contest.entries import Entry, find_entries
from gamekit.classroom.contest.referee import Played, Referee
from gamekit.classroom.contest.standings import Standings
from gamekit.classroom.pages import progress_bar
from gamekit.classroom.running.folders import existing_folder
from gamekit.classroom.running.limits import MEGABYTES, checked_limits, in_parallel, job_count
from gamekit.core.checks import whole_number
from gamekit.core.errors import InputError
from gamekit.core.protocol import Bot, Game

MOST_ENTRANTS = 200
MOST_GAMES = 100_000


def tournament(
    game: Game,
    folder: str | os.PathLike[str],
    *,
    bots: Mapping[str, Bot] | None = None,
    games: int = 10,
    turn_seconds: float = 2,
    rules: Any = None,
    seed: int | None = None,
    jobs: int | None = None,
    megabytes: int = MEGABYTES,
) -> Standings:
    """Let every entry in a folder play every other. This runs their code, and is no sandbox.

    Each bot lives in a process of its own, is sent only views, and answers only with notation. An error, an
    illegal move or a passed limit forfeits that one game.

    Args:
        game: Such as `gamekit.sanssouci`.
        folder: Each .py, .ipynb or folder in it enters its `my_bot`.
        bots: More entrants, by their names.
        games: For each pair of entrants. They take the first seat in turn.
        turn_seconds: For all decisions of one turn together.
        rules: The game's `Rules`, if not the standard ones.
        seed: The same seed gives the same deals. Without one, nobody can know them beforehand.
        jobs: How many games are played at once. By default, one for each core.
        megabytes: The memory that each entrant may use.
    """
    if os.environ.get("GAMEKIT_UNATTENDED"):
        raise InputError("a notebook that is being marked or entered holds no tournament of its own.")
    limits, jobs = checked_limits(turn_seconds, megabytes), job_count(jobs)
    origins = _origins(existing_folder(folder), bots or {})
    pairs = len(origins) * (len(origins) - 1) // 2
    games = whole_number("games", games, 1, MOST_GAMES // pairs)
    referee = Referee(game, rules, secrets.randbits(48) if seed is None else seed)
    example = referee.first_state(0).view(0)
    referee = referee._replace(rules=example.rules)
    met: list[list[Played]] = []

    def meet(pairing: tuple[int, Entrant, Entrant]) -> list[Played]:
        number, *seats = pairing
        first = number * games + 1
        return [referee.play(n, seats if n % 2 else seats[::-1]) for n in range(first, first + games)]

    with TemporaryDirectory(prefix="gamekit-tournament-", ignore_cleanup_errors=True) as scratch:
        entrants = [
            Entrant(name, origin, Path(scratch, str(number)), example, limits)
            for number, (name, origin) in enumerate(origins.items())
        ]
        try:
            with progress_bar(len(entrants), "entries") as bar:
                in_parallel(Entrant.prepare, entrants, jobs, limits, bar.update)
            with progress_bar(pairs, "pairings") as bar:
                for pairings in _rounds(entrants):
                    met += in_parallel(meet, pairings, jobs, limits, bar.update)
        finally:
            for entrant in entrants:
                entrant.close()
    return Standings(referee, [played for meeting in met for played in meeting])


def _origins(folder: Path, bots: Mapping[str, Bot]) -> dict[str, Entry | Bot]:
    origins: dict[str, Entry | Bot] = {entry.name: entry for entry in find_entries(folder)}
    for name, bot in bots.items():
        origins[f"{name} (added)" if name in origins else name] = bot
    if not 2 <= len(origins) <= MOST_ENTRANTS:
        raise InputError(
            f"a tournament has 2 to {MOST_ENTRANTS} entrants, not {len(origins)}. "
            f"Each .py, .ipynb or folder in {folder} is one."
        )
    return origins


def _rounds(entrants: Sequence[Entrant]) -> Iterator[list[tuple[int, Entrant, Entrant]]]:
    """Numbered pairings, in rounds in which nobody plays twice: those whose places have the same sum."""
    size, numbers = len(entrants), count()
    for total in range(size):
        pairs = [(a, b) for a in range(size) if a < (b := (total - a) % size)]
        yield [(next(numbers), entrants[a], entrants[b]) for a, b in pairs]
