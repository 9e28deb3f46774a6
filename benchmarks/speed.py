"""Decisions per second in random games, beside three other engines in the same run.

    pip install catanatron chess open_spiel
    python benchmarks/speed.py

Every engine lists its legal actions, one is drawn at random, and it is applied through the public call.
Dealing is timed too. Engines take turns in short rounds, so that a busy machine slows all alike.
"""

import argparse
import importlib.util
import platform
import random
import statistics
import time
from functools import partial

from gamekit import fields_of_green, sanssouci


def gamekit_game(game, players, rng):
    state, decisions = game.new_game(players, seed=rng.randrange(10**9)), 0
    while not state.is_over:
        state = state.apply(rng.choice(state.legal_actions()))
        decisions += 1
    return decisions


def catanatron_game(players, rng):
    from catanatron import Color, Game, RandomPlayer

    game = Game([RandomPlayer(colour) for colour in list(Color)[:players]], seed=rng.randrange(1, 10**9))
    game.play()
    return len(game.state.actions)


def chess_game(rng):
    import chess

    board = chess.Board()
    while not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return board.ply()


def open_spiel_game(name, rng):
    import pyspiel

    state, decisions = pyspiel.load_game(name).new_initial_state(), 0
    while not state.is_terminal():
        decisions += not state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()))
    return decisions


ENGINES = {
    "Sanssouci, 2 players": ("gamekit", partial(gamekit_game, sanssouci, 2)),
    "Sanssouci, 4 players": ("gamekit", partial(gamekit_game, sanssouci, 4)),
    "Fields of Green, 2 players": ("gamekit", partial(gamekit_game, fields_of_green, 2)),
    "Fields of Green, 4 players": ("gamekit", partial(gamekit_game, fields_of_green, 4)),
    "Catanatron, 2 players": ("catanatron", partial(catanatron_game, 2)),
    "Catanatron, 4 players": ("catanatron", partial(catanatron_game, 4)),
    "python-chess": ("chess", chess_game),
    "OpenSpiel backgammon (C++)": ("pyspiel", partial(open_spiel_game, "backgammon")),
    "OpenSpiel hearts (C++)": ("pyspiel", partial(open_spiel_game, "hearts")),
}


def rate(play_one, rng, seconds):
    start, decisions = time.process_time(), 0
    while time.process_time() - start < seconds:
        decisions += play_one(rng)
    return decisions / (time.process_time() - start)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=1, help="CPU seconds per engine and round")
    options = parser.parse_args()
    missing = sorted({package for package, _ in ENGINES.values() if not importlib.util.find_spec(package)})
    engines = {name: play_one for name, (package, play_one) in ENGINES.items() if package not in missing}
    rng = random.Random(1)
    for play_one in engines.values():
        play_one(rng)  # imports and tables
    rates = {name: [] for name in engines}
    for _ in range(options.rounds):
        for name, play_one in engines.items():
            rates[name].append(rate(play_one, rng, options.seconds))
    medians = {name: statistics.median(each) for name, each in rates.items()}
    yardstick = max((median for name, median in medians.items() if "Catanatron" in name), default=None)
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}\n")
    print("| Engine | Decisions per second | Times the faster Catanatron |\n|---|---:|---:|")
    for name, median in medians.items():
        print(f"| {name} | {median:,.0f} | {f'{median / yardstick:.1f}' if yardstick else ''} |")
    if missing:
        print(f"\nNot installed, so left out: {', '.join(missing)}.")


if __name__ == "__main__":
    main()
