"""How long `best_harvest` takes to prove its plan on farms with 12 harvest cards.

Run from the repository: python -m benchmarks.best_harvest [--farms N] [--cards N] [--seconds S]
"""

import argparse
import statistics
import time
from random import Random

from gamekit.fields_of_green import Rules
from tests.support.harvests import FIELDS, HERDS, WATERWORKS, random_farm

MIXED = FIELDS + HERDS
STANDARD = [card for card in Rules().deck if "harvest" in card.tags]
STANDARD_BUILDINGS = [card for card in Rules().deck if card.type == "building" and card not in STANDARD]
OUR_DECK = {"deck": Rules().deck, "others": STANDARD_BUILDINGS}

KINDS = {
    "standard deck, 2 to 7 towers": (STANDARD, (2, 7), OUR_DECK),
    "standard deck, 8 to 13 towers": (STANDARD, (8, 13), OUR_DECK),
    "fields and herds, 2 to 7 towers": (MIXED, (2, 7), {}),
    "fields only, 8 to 13 towers": (FIELDS, (8, 13), {}),
    "water reach 4, 4 to 10 towers": (MIXED, (4, 10), {"water_reach": 4}),
    "no split payments, 2 to 7 towers": (MIXED, (2, 7), {"split_water": False}),
    "wells and pumps, 2 to 6 towers": (MIXED + WATERWORKS, (2, 6), {}),
    "wells and pumps, 7 or 8 towers": (MIXED + WATERWORKS, (7, 8), {}),
    "the same, full and with reach 4": (MIXED + WATERWORKS, (7, 8), {"full": True, "water_reach": 4}),
    "wells and pumps, 9 to 12 towers": (MIXED + WATERWORKS, (9, 12), {}),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--farms", type=int, default=30, help="of each kind")
    parser.add_argument("--cards", type=int, default=12)
    parser.add_argument("--seconds", type=float, default=20, help="the budget of each search")
    options = parser.parse_args()
    print("CPU seconds per farm; the objective alternates between score and growth")
    print(f"{'':34} {'median':>7} {'worst':>7} {'proven':>7} {'in 1 s':>7}")
    for kind, (designs, towers, rules) in KINDS.items():
        times, proven = [], []
        for seed in range(options.farms):
            rng = Random(seed)
            sizes = options.cards, rng.randint(*towers), rng.randint(2, 7), rng.randint(1, 3)
            farm = random_farm(rng, designs, *sizes, **rules)
            start = time.process_time()
            proven.append(farm.best_harvest(("score", "growth")[seed % 2], options.seconds).proven)
            times.append(time.process_time() - start)
        quick = sum(ok and seconds <= 1 for ok, seconds in zip(proven, times, strict=True))
        print(
            f"{kind:34} {statistics.median(times):7.2f} {max(times):7.2f} {sum(proven):7} {quick:7}",
            flush=True,
        )


if __name__ == "__main__":
    main()
