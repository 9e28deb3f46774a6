"""Play bots against each other, two at a time, with every deal played from both seats.

Without arguments it plays the quick rungs of both games. Search takes far longer, so ask for it by name:

    python benchmarks/ladder.py --game sanssouci --pair search heuristic --games 80
"""

import argparse
import sys
import time
from random import Random

import pandas as pd

import gamekit
from gamekit import bots, lab
from gamekit.core.catalog import find_game, game_names
from gamekit.core.protocol import Action, Bot, View
from gamekit.sanssouci.heuristic import FEATURES

# A one-turn planner that values only its nobles' remaining stops. Its weights are fitted too, by
# fit_sanssouci.py --rounds 6 --games 200 --only open_stops deep_stops near_stops far_stops
STOPS_ONLY = {"points": 1, "open_stops": 0.38, "deep_stops": 0.37, "near_stops": 1.24, "far_stops": 0.35}

BOTS: dict[str, Bot] = {
    "random": bots.random_bot,
    "greedy": bots.greedy_bot,
    "planner": bots.HeuristicBot(**{f.name: STOPS_ONLY.get(f.name, 0) for f in FEATURES}),
    "heuristic": bots.heuristic_bot,
    "search-50": bots.SearchBot(iterations=50),
    # A second of its own CPU time, so that other work on the machine does not weaken it.
    "search": bots.SearchBot(seconds=1, clock=time.process_time),
}
QUICK_RUNGS = {
    "sanssouci": [
        ("greedy", "random", 200),
        ("planner", "greedy", 600),
        ("heuristic", "greedy", 1000),
        ("heuristic", "planner", 1000),
    ],
    "fields_of_green": [("greedy", "random", 100), ("heuristic", "greedy", 300)],
}
HEADER = "| Game | Bot | Against | Games | Wins | Scores | Lead | CPU ms a turn |\n" + "|---" * 8 + "|"
BATCH = 10


class Timed:
    """A bot, and the CPU time that it has used."""

    def __init__(self, bot: Bot) -> None:
        self.bot, self.seconds = bot, 0.0

    def __call__(self, view: View, rng: Random) -> Action | str:
        started = time.process_time()
        action = self.bot(view, rng)
        self.seconds += time.process_time() - started
        return action


def rung(name: str, first: str, second: str, games: int, seed: int) -> str:
    """A row of the table. A slow one is also reported on stderr as it grows."""
    game, timed = find_game(name), Timed(BOTS[first])
    frames, turns, reported = [], 0, time.monotonic()
    for batch, played in enumerate(range(0, games, BATCH)):
        seats = {"first": timed, "second": BOTS[second]}
        results = gamekit.simulate(
            game, seats, min(BATCH, games - played), seed + batch, n_jobs=1, progress=False
        )
        turns += sum(len(record.choices[record.bots.index("first")]) for record in results)
        frame = results.to_frame()
        frames.append(frame.assign(deal=frame["deal"] + played))
        if played + BATCH >= games or time.monotonic() > reported + 60:
            figures = summary(pd.concat(frames))
            row = f"| {game.TITLE} | {first} | {second} | {figures} | {1000 * timed.seconds / turns:.1f} |"
            if played + BATCH < games:
                print("so far", row, file=sys.stderr, flush=True)
                reported = time.monotonic()
    return row


def summary(frame: pd.DataFrame) -> str:
    own, other = frame[frame["bot"] == "first"], frame[frame["bot"] == "second"]
    wins, lead = lab.share_interval(own["win"], own["deal"]), lab.mean_interval(own["margin"], own["deal"])
    return (
        f"{len(own)} | {wins.value:.0%} ({wins.low:.0%} to {wins.high:.0%})"
        f" | {own['score'].mean():.1f} to {other['score'].mean():.1f}"
        f" | {lead.value:.1f} ({lead.low:.1f} to {lead.high:.1f})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--game", choices=game_names())
    parser.add_argument("--pair", nargs=2, choices=BOTS, metavar="BOT", help=f"two of: {', '.join(BOTS)}")
    parser.add_argument("--games", type=int, default=80, help="for --pair")
    parser.add_argument("--seed", type=int, default=900_000, help="no fitting or tuning used the default")
    options = parser.parse_args()

    print(HEADER)
    for name in [options.game] if options.game else QUICK_RUNGS:
        for first, second, games in [(*options.pair, options.games)] if options.pair else QUICK_RUNGS[name]:
            print(rung(name, first, second, games, options.seed), flush=True)


if __name__ == "__main__":
    main()
