"""Does `simulate` take time in proportion to its games, and little memory? Needs Linux or macOS.

python benchmarks/scaling.py [--games 1000 10000] [--players 2]
"""

import argparse
import multiprocessing
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import gamekit
from gamekit import bots, lab
from gamekit.core.catalog import find_game, game_names

MOST_MEGABYTES = 400
MOST_SLOWDOWN = 1.3


def measure(name: str, games: int, players: int) -> tuple[float, float]:
    """CPU seconds to play random games, and the peak megabytes of a process that also analyses them."""
    game, seats = find_game(name), [bots.random_bot] * players
    gamekit.simulate(game, seats, games=20, seed=0, progress=False)  # Imports and caches are paid once.
    started = time.process_time()
    results = gamekit.simulate(game, seats, games=games, seed=1, progress=False)
    seconds = time.process_time() - started
    for analysis in (lab.win_rates, lab.score_sources, lab.lead_changes, lab.choices_per_turn):
        analysis(results).figure.to_json()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--players", type=int, default=2)
    options = parser.parse_args()

    print(f"{'game':16} {'games':>7} {'CPU s':>7} {'ms a game':>10} {'peak MB':>8}")
    missed = []
    # A fresh process for each run, so that each has its own peak.
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for name in game_names():
            paces = []
            for games in sorted(options.games):
                seconds, megabytes = pool.submit(measure, name, games, options.players).result()
                paces.append(1000 * seconds / games)
                print(f"{name:16} {games:7,} {seconds:7.1f} {paces[-1]:10.2f} {megabytes:8.0f}", flush=True)
                if megabytes > MOST_MEGABYTES:
                    missed.append(f"{name}: {games:,} games take more than {MOST_MEGABYTES} MB.")
            if paces[-1] > MOST_SLOWDOWN * paces[0]:
                missed.append(
                    f"{name}: a game takes {paces[-1] / paces[0]:.1f} times as long in the longest run."
                )
    sys.exit("\n".join(missed) or None)


if __name__ == "__main__":
    main()
