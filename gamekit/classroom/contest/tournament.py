"""A round robin between a folder of entries."""

import math
import os
import secrets
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from gamekit.classroom.contest.entrant import Entrant
from gamekit.classroom.contest.entries import Entry, find_entries
from gamekit.classroom.contest.games import Played, play
from gamekit.classroom.contest.standings import Standings
from gamekit.classroom.contest.views import own_modules
from gamekit.classroom.exchange.downloads import deliveries_in, existing_source, opened
from gamekit.classroom.exchange.sorting import sort_out
from gamekit.classroom.running.confinement import confined
from gamekit.classroom.running.jobs import FILES_PER_JOB, in_parallel, job_count, open_files, why_stopped
from gamekit.classroom.running.limits import MEGABYTES, Limits, checked_limits
from gamekit.core.checks import whole_number
from gamekit.core.errors import InputError
from gamekit.core.protocol import Bot, Game
from gamekit.lab.running.progress import reporting
from gamekit.lab.running.records import Schedule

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
    trust_the_code: bool = False,
) -> Standings:
    """Let every entry in a folder play every other. Their code runs confined.

    Each bot lives in a process of its own, is sent only views, and answers only with notation. An error, an
    illegal move or a passed limit forfeits that one game.

    Args:
        game: Such as `gamekit.sanssouci`.
        folder: Each .py, .ipynb or folder in it enters its `my_bot`. Or the ZIP file from Canvas or Moodle.
        bots: More entrants, by their names.
        games: For each pair of entrants. They take the first seat in turn.
        turn_seconds: For all decisions of one turn together.
        rules: The game's `Rules`, if not the standard ones.
        seed: The same seed gives the same deals. Without one, nobody can know them beforehand.
        jobs: How many games are played at once. By default, one for each core.
        megabytes: The memory that each entrant may use.
        trust_the_code: Run the entries unconfined, with all your rights.

    Returns:
        The standings. After Ctrl+C or an error, those of the finished games, and `stopped` says so.
    """
    if os.environ.get("GAMEKIT_UNATTENDED"):
        raise InputError("a notebook that is being marked or entered holds no tournament of its own.")
    limits, jobs = checked_limits(turn_seconds, megabytes), job_count(jobs)
    source, bots = existing_source(folder), bots or {}
    seed = secrets.randbits(48) if seed is None else whole_number("seed", seed, -(2**128), 2**128)
    # No deal is played twice, since a bot could remember the order of its piles.
    schedule = Schedule(game.new_game(2, 0, rules), ("first", "second"), seed, rotate=False, deal_bits=63)
    example = schedule.example.view(0)
    with (
        confined(trust_the_code, source, own_modules(example, *bots.values())) as confinement,
        TemporaryDirectory(prefix="gamekit-tournament-", ignore_cleanup_errors=True) as scratch,
    ):
        entries, unmatched = _entries(source, Path(scratch))
        origins = _origins(source, entries, bots)
        games = whole_number("games", games, 1, MOST_GAMES // math.comb(len(origins), 2))
        limits = limits._replace(confinement=confinement)
        entrants = [
            Entrant(name, origin, Path(scratch, str(number)), example, limits)
            for number, (name, origin) in enumerate(origins.items())
        ]
        finished, stopped = _play_all(entrants, schedule, games, jobs, limits)
    return Standings(source, schedule, finished, stopped, unmatched)


def _entries(source: Path, scratch: Path) -> tuple[list[Entry], list[str]]:
    """The entries, and the files of a download that are nobody's."""
    folder = opened(source, scratch)
    deliveries, others = deliveries_in(folder)
    if len(deliveries) < len(others) or not deliveries:
        return find_entries(folder), []
    found = sort_out(folder, scratch / "entries", (), None)
    people = [name for name, person in found.people.items() if person.deliveries[0].system]
    return [Entry(name, scratch / "entries" / name) for name in people], found.unmatched


def _play_all(
    entrants: Sequence[Entrant], schedule: Schedule, games: int, jobs: int, limits: Limits
) -> tuple[list[Played], str]:
    """The finished games, and what stopped the tournament, if anything did."""
    finished: list[Played] = []
    # A waiting process holds two pipes. Where that is too many, each is started anew for each pairing.
    may_wait = 2 * len(entrants) + FILES_PER_JOB * (jobs + 2) < open_files()

    def prepare(entrant: Entrant) -> None:
        entrant.prepare()
        if not may_wait:
            entrant.worker.close()

    def meet(pairing: tuple[int, Entrant, Entrant]) -> None:
        number, *seats = pairing
        for each in range(number * games + 1, (number + 1) * games + 1):
            finished.append(play(schedule, each, seats if each % 2 else seats[::-1]))
        for entrant in () if may_wait else seats:
            entrant.worker.close()

    try:
        with reporting(True, len(entrants), "entries") as tick:
            in_parallel(prepare, entrants, jobs, limits, tick)
        with reporting(True, math.comb(len(entrants), 2), "pairings") as tick:
            for pairings in _rounds(entrants):
                in_parallel(meet, pairings, jobs, limits, tick)
    except (Exception, KeyboardInterrupt) as error:
        if not finished:
            raise
        return finished, why_stopped(error)
    finally:
        for entrant in entrants:
            entrant.worker.close()
    return finished, ""


def _origins(folder: Path, entries: Sequence[Entry], bots: Mapping[str, Bot]) -> dict[str, Entry | Bot]:
    origins: dict[str, Entry | Bot] = {}
    found: list[tuple[str, Entry | Bot]] = [(entry.name, entry) for entry in entries]
    for name, origin in found + list(bots.items()):
        while name in origins:
            name += " (another)" if isinstance(origin, Entry) else " (added)"
        origins[name] = origin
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
        partners = [(total - place) % size for place in range(size)]
        yield [(next(numbers), entrants[a], entrants[b]) for a, b in enumerate(partners) if a < b]
