"""Fit the weights of Sanssouci's features by self-play, and print them.

Each round plays games with the present weights and a little noise. It then finds the weights under which
a garden's promise best predicts the next turn's points plus the next turn's promise (least-squares temporal
differences), and goes halfway there; going all the way oscillates.
"""

import argparse
from random import Random

import numpy as np

from gamekit import sanssouci
from gamekit.sanssouci.heuristic import FEATURES, plans
from gamekit.sanssouci.heuristic.features import count_features

NAMES = [feature.name for feature in FEATURES]
NOISE = 1.0
"""Up to this many points are added to each plan's value, so that second-best gardens are seen too."""
TRACE = 0.4
"""How much of a turn's surprise is also blamed on the turn before it."""


def self_play(weights: dict[str, float], seed: int) -> list[list[tuple[float, ...]]]:
    """For each seat, its features at the end of each turn, before the new card and tile are seen."""
    rules = sanssouci.Rules(expansion=seed % 4 == 0)
    state, rng = sanssouci.new_game(2, seed, rules), Random(seed)
    features: list[list[tuple[float, ...]]] = [[], []]
    while state.to_move is not None:
        seat, before = state.to_move, state
        plan = max(plans(state.view(seat), weights, 6), key=lambda plan: plan.value + NOISE * rng.random())
        for action in plan.actions:
            before, state = state, state.apply(action)
        if before.phase == "noble":
            planned = state.seats[seat]._replace(hand=before.seats[seat].hand, deck=before.seats[seat].deck)
            features[seat].append(count_features(rules, planned, before.display))
    return features


def least_squares(games: np.ndarray, names: list[str]) -> dict[str, float]:
    """`games` is indexed by seat of a game, turn and feature."""
    games = games - games.mean(axis=0)  # What is usual at each turn needs no explaining.
    gains = np.diff(games[:, :, NAMES.index("points")])
    promise = games[:, :, [NAMES.index(name) for name in names]]
    promise[:, -1] = 0
    traces = promise[:, :-1].copy()
    for turn in range(1, traces.shape[1]):
        traces[:, turn] += TRACE * traces[:, turn - 1]
    spent = np.einsum("gti,gtj->ij", traces, -np.diff(promise, axis=1))
    solution = np.linalg.solve(spent + 0.1 * np.eye(len(names)), np.einsum("gti,gt->i", traces, gains))
    return dict(zip(names, solution.tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=8)
    parser.add_argument("--games", type=int, default=400, help="in each round")
    parser.add_argument("--only", nargs="+", choices=NAMES[1:], default=NAMES[1:], metavar="FEATURE")
    options = parser.parse_args()

    weights = dict.fromkeys(NAMES, 0.0) | dict.fromkeys(options.only, 0.3) | {"points": 1.0}
    for number in range(options.rounds):
        seeds = range(number * options.games, (number + 1) * options.games)
        games = np.array([seat for seed in seeds for seat in self_play(weights, seed)])
        for name, fitted in least_squares(games, options.only).items():
            weights[name] = (weights[name] + fitted) / 2
        table = ", ".join(f"{name}={weights[name]:.2f}" for name in options.only)
        print(f"round {number + 1}: mean score {games[:, -1, 0].mean():.1f}; {table}", flush=True)


if __name__ == "__main__":
    main()
