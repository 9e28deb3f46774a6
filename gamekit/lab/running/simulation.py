"""Playing many games, in this process or on any joblib backend."""

import math
import sys
import time
import warnings
from collections.abc import Callable, Generator, Hashable, Iterable, Mapping, Sequence
from contextlib import closing
from numbers import Real
from pickle import PicklingError
from typing import Any, TypedDict, TypeVar, Unpack

import joblib

from gamekit.core.chance import stream
from gamekit.core.checks import whole_number
from gamekit.core.errors import InputError, quoted
from gamekit.core.protocol import Bot, Game
from gamekit.lab.running.lineups import Bots, Lineup, alone, named
from gamekit.lab.running.playing import Failed, Finished, Referee
from gamekit.lab.running.progress import Progress, reporting
from gamekit.lab.running.records import GameRecord, Schedule
from gamekit.lab.running.results import BotError, Results

DEFAULT_GAMES = 200
MAX_GAMES = 1_000_000
MAX_JOBS = 1024

Key = TypeVar("Key", bound=Hashable)


class Options(TypedDict, total=False):
    """What every study takes, as `simulate` does. `games` counts per arm, `seconds` for the whole study."""

    games: int | None
    seed: int | None
    n_jobs: int | None
    seconds: float | None
    progress: bool | Progress


def simulate(
    game: Game,
    bots: Bots,
    games: int | None = None,
    seed: int | None = None,
    n_jobs: int | None = None,
    *,
    rules: Any = None,
    seconds: float | None = None,
    progress: bool | Progress = True,
) -> Results:
    """Play games between a list or a dict of bots, one per player. Each bot plays every deal from every seat.

    games: how many. Left out, it is 200, or as many as fit into `seconds`.
    seed: the same seed gives the same games, with any number of workers.
    n_jobs: worker processes; -1 is one per core. Left out, `joblib.parallel_config` decides.
    seconds: a time budget. The first deal is always played out.
    progress: False for no bar, or a function of (finished, planned).

    An interrupt returns the games finished so far. A bot that fails raises BotError.
    """
    arms = {"": Lineup(game, named(bots), rules)}
    return run(arms, games=games, seed=seed, n_jobs=n_jobs, seconds=seconds, progress=progress)[""]


def self_play(
    game: Game, bot: Bot, *, players: int = 2, rules: Any = None, **options: Unpack[Options]
) -> Results:
    """Play one bot in every seat, with a new deal for every game. Takes the options of `simulate`."""
    return run({"": alone(game, bot, players, rules)}, **options)[""]


def run(
    arms: Mapping[Key, Lineup],
    *,
    games: int | None = None,
    seed: int | None = None,
    n_jobs: int | None = None,
    seconds: float | None = None,
    progress: bool | Progress = True,
) -> dict[Key, Results]:
    """Play all arms on the same deals. They advance together, so a run that stops early is still paired."""
    deadline = None if seconds is None else time.time() + _checked_seconds(seconds)
    if games is None and seconds is None:
        games = DEFAULT_GAMES
    most = MAX_GAMES if games is None else whole_number("games", games, 1, MAX_GAMES)
    seed = stream(None).getrandbits(31) if seed is None else whole_number("seed", seed, -(2**128), 2**128)
    referees = [
        Referee(
            Schedule(arm.example(), tuple(arm.bots), seed, arm.rotate), (*arm.bots.values(),), arm.same_luck
        )
        for arm in arms.values()
    ]
    outcomes = _outcomes(referees, most, deadline, _checked_jobs(n_jobs))
    planned = None if games is None else most * len(arms)
    with closing(outcomes), reporting(progress, planned) as report:
        records, stopped = _collect(referees, outcomes, lambda finished: report(finished, planned))

    kept = min(map(len, records))
    if stopped == "interrupted":
        print(f"Interrupted: keeping the {kept * len(arms):,} finished games.", file=sys.stderr)
    elif stopped:
        kept -= kept % _whole_deal(referees)
    return {
        key: Results(referee.schedule, played[:kept], stopped)
        for key, referee, played in zip(arms, referees, records, strict=True)
    }


def _outcomes(
    referees: Sequence[Referee], games: int, deadline: float | None, n_jobs: int | None
) -> Generator[Finished | Failed | None]:
    """Game 0 of every arm, then game 1 of every arm, and so on, whichever worker finishes first."""
    always = _whole_deal(referees)
    tasks = (
        joblib.delayed(referee.play)(number, None if number < always else deadline)
        for number in range(games)
        for referee in referees
    )
    outcomes = joblib.Parallel(n_jobs, return_as="generator")(tasks)
    try:
        for outcome in outcomes:  # noqa: UP028 (`yield from` would close it outside the filter below)
            yield outcome
    except PicklingError as error:
        raise InputError(
            "a bot cannot be sent to the workers, as it holds an open file, a lock or the like. "
            "Remove that, or play with n_jobs=1."
        ) from error
    finally:
        with warnings.catch_warnings():
            # Leaving early is intended, so joblib need not warn of unused tasks.
            warnings.filterwarnings("ignore", category=UserWarning, module="joblib")
            outcomes.close()


def _collect(
    referees: Sequence[Referee], outcomes: Iterable[Finished | Failed | None], report: Callable[[int], object]
) -> tuple[list[list[GameRecord]], str | None]:
    """Each arm's games, and why they stop early if they do."""
    records: list[list[GameRecord]] = [[] for _ in referees]
    try:
        for index, outcome in enumerate(outcomes):
            number, arm = divmod(index, len(referees))
            schedule = referees[arm].schedule
            if outcome is None:
                return records, "out of time"
            if isinstance(outcome, Failed):
                raise BotError(Results(schedule, records[arm], "a bot failed"), outcome)
            records[arm].append(GameRecord(schedule, number, *outcome))
            report(index + 1)
    except KeyboardInterrupt:
        if not all(records):
            raise
        return records, "interrupted"
    return records, None


def _whole_deal(referees: Sequence[Referee]) -> int:
    return math.lcm(*(referee.schedule.games_per_deal for referee in referees))


def _checked_seconds(seconds: object) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, Real) or not 0 < float(seconds) < math.inf:
        raise InputError(f"seconds must be a number above 0, not {quoted(seconds)}.")
    return float(seconds)


def _checked_jobs(n_jobs: int | None) -> int | None:
    if n_jobs == 0:
        raise InputError("n_jobs cannot be 0: give the number of workers, or -1 for one per core.")
    return None if n_jobs is None else whole_number("n_jobs", n_jobs, -MAX_JOBS, MAX_JOBS)
