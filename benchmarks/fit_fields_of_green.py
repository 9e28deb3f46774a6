"""Tune the weights of the Fields of Green planner by self-play.

    python benchmarks/fit_fields_of_green.py --rounds 4 --deals 150

Each deal is played from both seats by two bots whose weights are nudged in opposite, random directions. The
margin between them estimates the slope of each weight, and every round takes a step uphill.
"""

import argparse
import random
from statistics import fmean, stdev

from gamekit import bots, fields_of_green
from gamekit.fields_of_green.heuristic import FEATURES

FIXED = ("points", "actions_left")
"""One sets the unit. The other changes no choice; it is set so that the first outlook is the mean score."""
NUDGE = 0.4
"""As a share of each weight."""


def scores(players, seed):
    state, rng = fields_of_green.new_game(len(players), seed), random.Random(seed)
    while not state.is_over:
        state = state.apply(players[state.to_move](state.view(state.to_move), rng))
    return [sheet.total for sheet in state.scores()]


def slopes(weights, seeds):
    """For each weight, the margin won on each deal by the bot that had more of it."""
    margins = {name: [] for name in weights}
    for seed in seeds:
        rng = random.Random(seed)
        signs = {name: rng.choice((-1, 1)) for name in weights}
        up, down = (
            bots.HeuristicBot(**{name: weights[name] * (1 + way * NUDGE * signs[name]) for name in weights})
            for way in (1, -1)
        )
        first, second = scores([up, down], seed), scores([down, up], seed)
        for name, sign in signs.items():
            margins[name].append(sign * (first[0] - first[1] + second[1] - second[0]) / 2)
    return margins


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--deals", type=int, default=150)
    parser.add_argument("--seed", type=int, default=10_000)
    options = parser.parse_args()
    weights = {feature.name: feature.weight for feature in FEATURES if feature.name not in FIXED}
    for done in range(options.rounds):
        start = options.seed + done * options.deals
        print(f"round {done + 1}")
        for name, margins in slopes(weights, range(start, start + options.deals)).items():
            slope, error = fmean(margins), stdev(margins) / len(margins) ** 0.5
            weights[name] *= 1 + max(-NUDGE, min(NUDGE, 0.1 * slope))
            print(f"  {name:14} slope {slope:+.2f} ± {2 * error:.2f}  weight {weights[name]:.2f}", flush=True)


if __name__ == "__main__":
    main()
