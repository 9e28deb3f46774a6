"""How often search beats random play in the kit's three examples.

python benchmarks/kit_examples.py [GAMES]
"""

import sys

from gamekit import bots, lab
from gamekit.examples.kuhn_poker import KuhnPoker
from gamekit.examples.pig import Pig
from gamekit.examples.spyglass import Spyglass


def main(games: int = 60) -> None:
    for game in KuhnPoker, Pig, Spyglass:
        results = lab.simulate(
            game, {"search": bots.SearchBot(100), "random": bots.random_bot}, games, seed=1
        )
        print(game.TITLE, lab.win_rates(results).summary, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
