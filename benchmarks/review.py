"""How the CPU time of `bots.review` grows with a game, beside the time that the heuristic takes to play it.

python benchmarks/review.py
"""

import time
from random import Random

from gamekit import Match, bots, fields_of_green


def main() -> None:
    deck = fields_of_green.Deck.standard()
    for card in deck:
        deck = deck.changing(card.name, copies=9)
    for rules in (fields_of_green.Rules(), fields_of_green.Rules(years=8, hand_size=12, deck=deck)):
        match, start = Match(fields_of_green.new_game(2, 1, rules)), time.process_time()
        while (seat := match.state.to_move) is not None:
            match.apply(bots.heuristic_bot(match.state.view(seat), Random(0)))
        played = time.process_time()
        bots.review(match)
        print(
            f"{len(match.actions):5} actions, {len(match.state.farms[0].locations)} locations: "
            f"playing {played - start:.2f} s, review {time.process_time() - played:.2f} s"
        )


if __name__ == "__main__":
    main()
