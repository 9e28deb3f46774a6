"""Two tests of the Fields of Green heuristic.

    python benchmarks/heuristic.py insist --decks 4 --deals 40
    python benchmarks/heuristic.py duel OTHER_CHECKOUT --deals 300

`insist` adds generated cards to the standard deck. For each, it measures what a copy of the bot gains by
building that card whenever it can: more than 0 means that the bot underrates the card. `duel` plays the
standard game against the heuristic of another checkout, each deal from both seats, and compares their time.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from itertools import pairwise
from operator import itemgetter
from statistics import fmean

from gamekit import bots, lab
from gamekit.fields_of_green import Build, Card, Deck, Pick, Rules, new_game

SENTENCES = (
    "always: {cards} cost {2-4} coins less",
    "always: {kinds} cost {2-4} coins less",
    "always: fields need {1-2} water less",
    "always: livestock need {1-2} food less",
    "always: towers hold {1-4} more water",
    "always: towers reach {1-4} steps further",
    "when you go to market: gain {goods}",
    "when you go to market: gain 1 coin per {kind}",
    "when you build a {card}: gain {goods}",
    "when you build a {kind}: gain {goods}",
    "when you build a {card} next door: gain {2-4} vp",
    "when you build a {card} in this row: gain {goods}",
    "when you build a {kind}: pay 1 food to gain {3-5} vp",
    "upkeep: gain {goods}, and {goods}",
    "upkeep: gain 1 coin per {kind}",
    "harvest: gain 1 vp per {kind}",
    "end: gain {1-3} vp per {kind}",
    "end: gain {2-4} vp per adjacent {kind}",
    "end: gain {8-14} vp if at least {3-6} {kinds}",
    "harvest: pay 1 water to gain {2-3} food or {3-6} coins",
    "harvest: you may pay 1 food to gain {goods}",
    "upkeep: gain {goods} or {goods}",
    "when you go to market: you may pay 2 coins to gain {2-4} vp",
    "end: gain {2-4} vp per set of field, livestock and building",
    "end: gain {1-3} vp per different {kind}",
    "end: gain {2-3} vp per adjacent field or livestock",
    "end: gain {1-2} vp per 2 food",
    "end: gain 1 vp per {2-3} coins",
    "now: gain {4-7} vp; end: lose 2 vp per adjacent {kind}",
    "end: gain {5-10} vp if you have the most {kinds}",
    "when an opponent builds a {kind}: gain {goods}",
    "when an opponent goes to market: gain {goods}",
)
WORDS = {
    "card": ["card", "location"],
    "cards": ["cards"],
    "kind": ["field", "livestock", "construction", "building"],
    "kinds": ["fields", "livestock", "constructions", "buildings"],
    "goods": ["2 coins", "4 coins", "1 vp", "2 vp", "2 food", "2 water", "1 equipment"],
}
CARDS_PER_DECK, RETESTED = 8, 3
HAGGLER = Card("Haggler", "construction", coins=3, ability="always: cards cost 3 coins less")

OTHER_BOT = """
import random, sys, time
from gamekit import bots, fields_of_green
for line in sys.stdin:
    seed, seat, *actions = line.strip().split(";")
    if seed != "on":
        state = fields_of_green.new_game(2, int(seed))
    for action in actions:
        state = state.apply(action)
    answers, spent = [], 0
    while state.to_move == int(seat):
        view, start = state.view(int(seat)), time.process_time()
        answers.append(bots.heuristic_bot(view, random))
        spent += time.process_time() - start
        state = state.apply(answers[-1])
    print(spent, *answers, sep=";", flush=True)
"""


class Blanks(dict):
    """Fills the blanks of a sentence: a word from WORDS, or a number from a range."""

    def __init__(self, rng):
        self.rng = rng

    def __missing__(self, key):
        return self.rng.choice(WORDS[key]) if key in WORDS else self.rng.randint(*map(int, key.split("-")))


def generated_decks(count, rng):
    """Lists of new cards, which go through all the sentences before any comes again."""
    sentences = []
    for _ in range(count):
        cards = []
        for number in range(CARDS_PER_DECK):
            sentences = sentences or rng.sample(SENTENCES, len(SENTENCES))
            ability = sentences.pop().format_map(Blanks(rng))
            kind = "livestock" if ability.startswith("harvest") else rng.choice(("field", "construction"))
            cards.append(
                Card(f"New {number}", kind, coins=rng.randint(2, 7), vp=rng.randint(0, 1), ability=ability)
            )
        yield cards


def insisting(state, name):
    """The next step towards building this card, if there is one."""
    if state.step == "act" and state.card.name == name and Build() in state.legal_actions():
        return Build()
    if Pick(name) in state.legal_actions() and Build() in state.apply(Pick(name)).legal_actions():
        return Pick(name)
    return None


def played_out(state, seat=None, name=None):
    states = [state]
    while not state.is_over:
        forced = insisting(state, name) if state.to_move == seat else None
        states.append(state := state.apply(forced or bots.heuristic_bot(state.view(state.to_move), random)))
    return states


def gain_by_insisting(states, seat, name):
    """Up to the first decision in which insisting matters, the game is the same and need not be replayed."""
    for state, after in pairwise(states):
        if state.to_move == seat and insisting(state, name) not in (None, after.history[-1]):
            return lead(played_out(state, seat, name)[-1], seat) - lead(states[-1], seat)
    return 0


def lead(state, seat):
    return state.points(seat) - state.points(1 - seat)


def gains(rules, cards, deals):
    """For each card, what insisting on it gains in each deal, as the mean of both seats."""
    found = {card: [] for card in cards}
    for deal in deals:
        states = played_out(new_game(2, deal, rules))
        for card in cards:
            found[card].append(fmean(gain_by_insisting(states, seat, card.name) for seat in (0, 1)))
    return found


def print_gain(card, values):
    gain = "{:+.1f} ({:+.1f} to {:+.1f})".format(*lab.mean_interval(values)) if any(values) else "0"
    print(f"| {card.type}, {card.coins} coins, {card.vp} vp, {card.ability} | {gain} |", flush=True)


def insist(options):
    """The highest of many noisy means is too high, so those cards are measured again on fresh deals."""
    deals, means = range(options.seed * 10_000, (options.seed + 1) * 10_000), []
    print("| Card | Gain by insisting |\n|---|---|")
    for cards in generated_decks(options.decks, random.Random(options.seed)):
        rules = Rules(deck=Deck.standard().adding(*cards))
        for card, values in gains(rules, cards, deals[: options.deals]).items():
            print_gain(card, values)
            means.append((fmean(values), card, rules))
    print(f"\nMean {fmean(mean for mean, *_ in means):+.1f}. The highest again, and a large discount:\n")
    highest = [pair for _, *pair in sorted(means, key=itemgetter(0), reverse=True)[:RETESTED]]
    for card, rules in [*highest, (HAGGLER, Rules(deck=Deck.standard().adding(HAGGLER)))]:
        print_gain(card, gains(rules, [card], deals[options.deals : 4 * options.deals])[card])


def duel(options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    environment = {**os.environ, "PYTHONPATH": options.checkout}
    leads, wins, deals, ours, theirs = [], [], [], 0, 0
    with subprocess.Popen(
        [sys.executable, "-c", OTHER_BOT], cwd=options.checkout, env=environment, **pipes
    ) as other:
        for game in range(2 * options.deals):
            deal, seat = options.seed * 10_000 + game // 2, game % 2
            state, news = new_game(2, deal), [deal, 1 - seat]
            while not state.is_over:
                if state.to_move == seat:
                    view, start = state.view(seat), time.process_time()
                    news.append(bots.heuristic_bot(view, random))
                    ours += time.process_time() - start
                    state = state.apply(news[-1])
                    continue
                print(*news, sep=";", file=other.stdin, flush=True)
                spent, *answers = other.stdout.readline().strip().split(";")
                theirs, news = theirs + float(spent), ["on", 1 - seat]
                for answer in answers:
                    state = state.apply(answer)
            leads.append(lead(state, seat))
            wins.append((seat in state.winners()) / len(state.winners()))
            deals.append(deal)
    print(
        "This checkout leads by {:+.1f} points ({:+.1f} to {:+.1f})".format(*lab.mean_interval(leads, deals))
    )
    print(
        "and wins {:.0%} ({:.0%} to {:.0%})".format(*lab.share_interval(wins, deals)),
        f"of {len(wins)} games,",
    )
    print(f"thinking {ours / len(wins):.3f} CPU seconds a game against {theirs / len(wins):.3f}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("test", choices=("insist", "duel"))
    parser.add_argument("checkout", nargs="?", type=os.path.abspath, help="for the duel")
    parser.add_argument("--decks", type=int, default=4)
    parser.add_argument("--deals", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.test == "duel" and not options.checkout:
        parser.error("a duel needs the folder of another checkout")
    (insist if options.test == "insist" else duel)(options)


if __name__ == "__main__":
    main()
