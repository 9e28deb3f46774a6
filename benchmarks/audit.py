"""How often lab.audit is right, and what it costs.

python -m benchmarks.audit known --runs 300   # made-up trials with known worths: intervals, false alarms
python -m benchmarks.audit planted            # the standard deck with faulty cards of every kind
python -m benchmarks.audit rebalance          # better prices for another such deck
python -m benchmarks.audit cost               # CPU time beside card_worth
"""

import argparse
import time

import numpy as np

from gamekit import bots, fields_of_green, lab
from gamekit.fields_of_green import Card, Deck, Rules
from gamekit.lab.running.simulation import DEFAULT_GAMES
from gamekit.lab.studies.balance.audit import AUDIT_GAMES
from tests.support.made_up_trials import made_up_audit

HAGGLER = Card("Haggler", "construction", coins=3, ability="always: cards cost 3 coins less")
UNSEEN_STRONG = (
    Card("Mason", "construction", coins=2, vp=2, ability="always: buildings cost 6 coins less"),
    Card("Surveyor", "field", coins=2, vp=1, ability="when you build a construction: gain 2 vp"),
    Card("Gossip", "construction", coins=2, vp=1, ability="when an opponent builds a building: gain 2 vp"),
    Card("Dovecote", "livestock", coins=3, vp=2, ability="upkeep: gain 3 coins and 1 vp"),
    Card("Truffles", "field", coins=3, vp=1, ability="harvest: pay 1 water to gain 3 food or 3 vp"),
    Card("Market Hall", "building", coins=6, vp=3, ability="end: gain 2 vp per different field"),
    Card("Prize Bull", "livestock", copies=1, coins=4, vp=9),
)
UNSEEN_WEAK = (
    Card("Folly", "construction", coins=7, ability="now: gain 1 water"),
    Card("Old Nag", "livestock", coins=5, ability="harvest: pay 3 food to gain 1 coin"),
)
"""Written after the audit was finished. Tune nothing to them."""
STRONG = (
    Card("Chronicle", "construction", coins=3, ability="when you build a card: gain 1 vp"),
    Card("Fairground", "construction", coins=3, vp=1, ability="when you go to market: gain 2 vp"),
    Card("Toll Road", "field", coins=2, vp=1, ability="upkeep: gain 5 coins"),
    Card("Abbey", "building", coins=7, vp=2, ability="end: gain 2 vp per livestock"),
    Card("Crown", "building", copies=1, coins=5, vp=10),
)
WEAK = (
    Card("Ruin", "building", coins=8),
    Card("Nettles", "field", coins=4, ability="harvest: pay 2 water to gain 1 coin"),
)
KNOWN = np.array([[*np.linspace(-1, 1, 7), -2, 2, -far, far] for far in (3, 4, 6, 6)]).ravel()
"""Four types of eleven cards. The fair band of each is from -2 to 2, so two of them lie right on its edge."""
TYPES = [kind for kind in "abcd" for _ in range(11)]


def known(options):
    print("| Games | Audits | Intervals that hold | Any false alarm | Found at 3, 4 and 6 | Called fair |")
    print("|--:|--:|--:|--:|--:|--:|")
    for games, runs in ((300, 4 * options.runs), (1000, 2 * options.runs), (3000, options.runs)):
        audits = [
            list(made_up_audit(KNOWN, games, options.seed + n, types=TYPES).cards.values())
            for n in range(runs)
        ]
        verdicts = np.array([[finding.verdict for finding in found] for found in audits])
        low, high = np.moveaxis([[finding.worth[1:] for finding in found] for found in audits], 2, 0)
        held = ((low <= KNOWN) & (high >= KNOWN))[~np.isnan(low)].mean()
        right = verdicts == np.where(KNOWN > 0, "too strong", "too weak")
        accused = np.char.startswith(verdicts, "too")
        alarms = (accused & ((abs(KNOWN) <= 2) | ~right)).any(axis=1).mean()
        hits = ", ".join(f"{right[:, abs(KNOWN) == size].mean():.0%}" for size in (3, 4, 6))
        fair = [(verdicts[:, cards] == "fair").mean() for cards in (abs(KNOWN) <= 1, abs(KNOWN) > 2)]
        cells = f"{held:.1%} | {alarms:.1%} | {hits} | {fair[0]:.0%} within 1, {fair[1]:.2%} of the faulty"
        print(f"| {games:,} | {runs:,} | {cells} |", flush=True)


def with_plants(study, strong, weak, options):
    """Run a study on the standard deck with these cards, and count what its first audit finds."""
    rules, start = Rules(deck=Deck.standard().adding(*strong, *weak)), time.process_time()
    report = study(fields_of_green, rules=rules, games=options.games, seed=options.seed, progress=False)
    verdicts = getattr(report, "before", report).table["verdict"]
    truth = {card.name: "too strong" for card in strong} | {card.name: "too weak" for card in weak}
    hits = sum(verdicts[card] == verdict for card, verdict in truth.items())
    print(f"{report}\nFound {hits} of {len(truth)} in {time.process_time() - start:.0f} CPU seconds.")
    print("The standard cards:", verdicts.drop(list(truth)).value_counts().to_dict())
    return report


def planted(options):
    return with_plants(lab.audit, (HAGGLER, *UNSEEN_STRONG), UNSEEN_WEAK, options)


def rebalance(options):
    return with_plants(lab.rebalance, (HAGGLER, *STRONG), WEAK, options)


def cost(options):
    """The two take turns, so that a busy machine slows both alike. Each is scaled up from a sample."""
    cards, spent = Rules().card_names(), np.zeros(3)
    for turn, card in enumerate(cards[::9]):
        given = {"games": 20, "seed": options.seed + turn, "progress": False}
        times = [time.process_time()]
        lab.audit(fields_of_green, **given)
        times.append(time.process_time())
        lab.card_worth(fields_of_green, bots.heuristic_bot, [card], **given)
        times.append(time.process_time())
        lab.self_play(fields_of_green, bots.heuristic_bot, **given)
        spent += np.diff([*times, time.process_time()])
    audit, with_ban_and_without, without = spent / (20 * len(cards[::9])) / 60
    whole = DEFAULT_GAMES * (without + len(cards) * (with_ban_and_without - without))
    print(f"audit: {AUDIT_GAMES * audit:.1f} CPU minutes; card_worth on {len(cards)} cards: {whole:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    tests = {test.__name__: test for test in (known, planted, rebalance, cost)}
    parser.add_argument("test", choices=tests)
    parser.add_argument("--runs", type=int, default=300, help="of 3,000 games; there are more of the shorter")
    parser.add_argument("--games", type=int, help="with planted cards; the study's default if left out")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    tests[options.test](options)


if __name__ == "__main__":
    main()
