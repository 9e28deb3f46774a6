"""The two ways to start a simulation, and the `run` behind every study."""

from collections.abc import Mapping
from typing import Any, Unpack

from gamekit.core.protocol import Bot, Game
from gamekit.lab.running.arms import Arm, Bots, alone, named
from gamekit.lab.running.experiment import Experiment, Key
from gamekit.lab.running.options import Effort, Options
from gamekit.lab.running.progress import Progress, reporting
from gamekit.lab.running.results import FAILED, Results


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
    arms = {"": Arm(game, named(bots), rules)}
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


def run(arms: Mapping[Key, Arm], **options: Unpack[Options]) -> dict[Key, Results]:
    """Play all arms on the same deals. An error that ends the run carries the games so far as `finished`."""
    effort = Effort.of(options)
    experiment = Experiment(arms, effort)
    try:
        with reporting(effort.progress, experiment.planned) as tick:
            experiment.play(effort.most, tick)
    except Exception as error:
        experiment.stopped = FAILED
        vars(error)["finished"] = [results for results in experiment.results().values() if results]
        raise
    return experiment.results()
