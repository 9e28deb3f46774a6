"""Playing many games, in this process or on any joblib backend."""

import sys
import warnings
from collections.abc import Callable, Generator, Hashable, Iterable, Mapping, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, suppress
from pickle import PicklingError
from typing import Any, TypeVar, Unpack

import joblib

from gamekit.core.errors import InputError
from gamekit.core.protocol import Bot, Game
from gamekit.lab.running.lineups import Bots, Lineup, alone, named
from gamekit.lab.running.options import Effort, Options
from gamekit.lab.running.playing import Failed, Finished, Referee
from gamekit.lab.running.progress import Progress, reporting
from gamekit.lab.running.records import Schedule
from gamekit.lab.running.results import FAILED, INTERRUPTED, OUT_OF_TIME, Results, Tally

DEFAULT_GAMES = 200

Key = TypeVar("Key", bound=Hashable)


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

    Args:
        game: A game's package, such as `gamekit.sanssouci`.
        bots: One bot for each player.
        games: How many. Left out, it is 200, or as many as fit into `seconds`.
        seed: The same seed gives the same games, with any number of workers.
        n_jobs: Worker processes; -1 is one per core. Left out, `joblib.parallel_config` decides.
        rules: The game's `Rules`, if not the standard ones.
        seconds: A time budget. The first deal is always played out.
        progress: False for no bar, or a function of (finished, planned).

    Returns:
        The games. After an interrupt, those that were finished.

    Raises:
        BotError: A bot raised an error or chose an illegal action.

    >>> from gamekit import bots, sanssouci
    >>> simulate(sanssouci, {"Ann": bots.random_bot, "Bob": bots.random_bot}, games=2, seed=1)
    <Results: 2 games of Sanssouci, Ann v Bob>
    """
    arms = {"": Lineup(game, named(bots), rules)}
    return run(arms, games=games, seed=seed, n_jobs=n_jobs, seconds=seconds, progress=progress)[""]


def self_play(
    game: Game, bot: Bot, *, players: int = 2, rules: Any = None, **options: Unpack[Options]
) -> Results:
    """Play one bot in every seat, with a new deal for every game. Takes the options of `simulate`.

    >>> from gamekit import bots, sanssouci
    >>> results = self_play(sanssouci, bots.random_bot, players=3, games=2, seed=1)
    >>> [(record.deal, len(record.scores)) for record in results]
    [(0, 3), (1, 3)]
    """
    return run({"": alone(game, bot, players, rules)}, **options)[""]


def run(arms: Mapping[Key, Lineup], **options: Unpack[Options]) -> dict[Key, Results]:
    """Play all arms on the same deals. They advance together, so a run that stops early is still paired."""
    effort = Effort.checked(DEFAULT_GAMES, **options)
    referees = referees_for(arms.values(), effort.seed)
    tally = Tally([referee.schedule for referee in referees])
    try:
        with reporting(effort.progress, effort.games and effort.games * len(arms)) as tick:
            play(referees, effort.most, effort, tally, tick)
    except Exception as error:
        tally.stopped = FAILED
        vars(error)["finished"] = tally.results()
        raise
    return dict(zip(arms, tally.results(), strict=True))


def finished_before(error: Exception) -> list[Results]:
    """The games of each arm that were finished when this error ended a run."""
    return [results for results in vars(error).get("finished", ()) if results]


def referees_for(arms: Iterable[Lineup], seed: int) -> list[Referee]:
    """A referee for each arm, all with the same deals."""
    return [
        Referee(
            Schedule(arm.example(), tuple(arm.bots), seed, arm.rotate), (*arm.bots.values(),), arm.same_luck
        )
        for arm in arms
    ]


def play(
    referees: Sequence[Referee], until: int, effort: Effort, tally: Tally, tick: Callable[[], object]
) -> None:
    """Play on until every arm of the tally has `until` games, or `tally.stopped` says why not."""
    tasks = (
        joblib.delayed(referee.play)(number, None if number < tally.whole_deal else effort.deadline)
        for number in range(tally.games, until)
        for referee in referees
    )
    try:
        with closing(_outcomes(tasks, effort.n_jobs)) as outcomes:
            for outcome in outcomes:
                if outcome is None:
                    tally.stopped = OUT_OF_TIME
                    return
                tally.add(outcome)
                tick()
    except (KeyboardInterrupt, BrokenExecutor) as error:
        if not tally.games:
            raise
        tally.stopped = INTERRUPTED
        kept = tally.games * len(referees)
        cause = "Interrupted" if isinstance(error, KeyboardInterrupt) else "A worker process died"
        with suppress(OSError):  # The terminal may be gone.
            print(f"{cause}: keeping the {kept:,} finished games.", file=sys.stderr)


def _outcomes(tasks: Iterable[Any], n_jobs: int | None) -> Generator[Finished | Failed | None]:
    """In the order of the tasks, whichever worker finishes first."""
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
