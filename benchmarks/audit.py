"""How often lab.audit is right, and what it costs.

python -m benchmarks.audit speed OTHER_CHECKOUT   # squared interval width times CPU seconds, side by side
python -m benchmarks.audit known                  # made-up trials with known worths: intervals, false alarms
python -m benchmarks.audit resampled audit.html   # the same with the real games of an audit's page
python -m benchmarks.audit planted                # the standard deck with faulty cards of every kind
python -m benchmarks.audit rebalance              # better prices for that deck
"""

import argparse
import os
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import numpy as np

from gamekit import fields_of_green, lab
from gamekit.fields_of_green import Card, Deck, Rules
from gamekit.lab.report import kept_in
from gamekit.lab.studies.balance.audit import AUDIT_GAMES
from gamekit.lab.studies.balance.effects import effects, without_luck
from gamekit.lab.studies.balance.evidence import Evidence
from gamekit.lab.studies.balance.verdicts import judge
from tests.support.made_up_trials import made_up_audit

STRONG = (
    Card("Notary", "construction", coins=3, vp=1, ability="when you build a card: gain 1 vp"),
    Card("Drover", "construction", coins=2, vp=2, ability="always: livestock cost 4 coins less"),
    Card("Eavesdropper", "livestock", coins=2, vp=1, ability="when an opponent goes to market: gain 1 vp"),
    Card("Saffron", "field", coins=3, vp=2, ability="harvest: pay 1 water to gain 2 food and 2 vp"),
    Card("Peacocks", "livestock", coins=3, vp=2, ability="harvest: pay 1 food to gain 3 vp or 5 coins"),
    Card("Observatory", "building", coins=7, vp=2, ability="end: gain 1 vp per card up to 9 vp"),
    Card("Obelisk", "building", copies=1, coins=6, vp=10),
)
WEAK = (
    Card("Thistles", "field", coins=4, ability="harvest: pay 1 water to gain 1 coin"),
    Card("Gatehouse", "building", coins=11, vp=1, ability="end: gain 1 vp per adjacent silo"),
    Card("Sundial", "construction", coins=7, vp=1),
)
"""Written after the method was settled. Tune nothing to them."""
KNOWN = np.array([[*np.linspace(-1, 1, 7), -2, 2, -far, far] for far in (3, 4, 6, 6)]).ravel()
"""Four types of eleven cards. The fair band of each is from -2 to 2, so two of them lie right on its edge."""
TYPES = [kind for kind in "abcd" for _ in range(11)]


HEADER = """| Games | Audits | Intervals that hold | Any false alarm | Found at 3, 4 and 6 | Called fair |
|--:|--:|--:|--:|--:|--:|"""

TIMED_AUDIT = """
import sys, time
from gamekit import fields_of_green, lab
lab.audit(fields_of_green, games=2, progress=False)  # Imports are not timed.
start = time.process_time()
table = lab.audit(fields_of_green, games=int(sys.argv[1]), seed=int(sys.argv[2]), progress=False).table
print(((table["high"] - table["low"]) ** 2).median(), time.process_time() - start)
"""


def speed(options):
    """Both run at once, so that a busy machine slows them alike."""
    command = [sys.executable, "-c", TIMED_AUDIT, str(options.games or 600), str(options.seed)]
    folders = [Path(__file__).parent.parent, *filter(None, [options.path])]
    runs = [
        subprocess.Popen(
            command, cwd=folder, env=os.environ | {"PYTHONPATH": str(folder)}, stdout=subprocess.PIPE
        )
        for folder in folders
    ]
    for folder, run in zip(folders, runs, strict=True):
        squared, seconds = map(float, run.communicate()[0].split())
        print(f"{folder}: median squared width {squared:.2f} x {seconds:.0f} CPU s = {squared * seconds:.0f}")


def print_rates(games, audits, truth, told=()):
    """`audits` are Findings. `told` has, for each, the verdicts that were announced on the way."""
    audits = [list(found.cards.values()) for found in audits]
    verdicts = np.array([[finding.verdict for finding in found] for found in audits])
    low, high = np.moveaxis([[finding.worth[1:] for finding in found] for found in audits], 2, 0)
    held = ((low <= truth) & (high >= truth))[~np.isnan(low)].mean()
    deserved = np.where(truth > 2, "too strong", np.where(truth < -2, "too weak", "fair"))
    alarms = (np.char.startswith(verdicts, "too") & (verdicts != deserved)).any(axis=1)
    for audit, news in enumerate(told):
        alarms[audit] |= any(said.startswith("too") and said != deserved[int(card)] for card, said in news)
    hits = ", ".join(f"{(verdicts == deserved)[:, abs(truth) == size].mean():.0%}" for size in (3, 4, 6))
    fair = [(verdicts[:, cards] == "fair").mean() for cards in (abs(truth) <= 1, abs(truth) > 2)]
    cells = f"{held:.1%} | {alarms.mean():.1%} | {hits} | {fair[0]:.0%} within 1, {fair[1]:.2%} of the faulty"
    print(f"{HEADER}\n| {games:,} | {len(audits):,} | {cells} |", flush=True)


def known(options):
    games, told = options.games or AUDIT_GAMES, [[] for _ in range(options.runs)]
    audits = [
        made_up_audit(KNOWN, games, options.seed + n, types=TYPES, told=news) for n, news in enumerate(told)
    ]
    print_rates(games, audits, KNOWN, told)


def resampled(options):
    """Games are drawn again from a real audit, with the builders' scores shifted to give known worths.

    The truth is what each card's own builds and discards come to, so the discards differ by chance too.
    """
    real, rng = (
        Evidence.from_json(kept_in(options.path.read_text("utf-8"))),
        np.random.default_rng(options.seed),
    )
    trials, count = real.trials, len(real.cards)
    measured = effects(trials, without_luck(trials, trials["score"], count), count).value
    types, truth = np.array([real.types[card] for card in real.cards]), np.zeros(count)
    for kind, worths in zip(np.unique(types), KNOWN.reshape(4, 11), strict=True):
        truth[types == kind] = rng.permutation(worths)
    trials = trials.astype([(name, float if name == "score" else kind) for name, kind in trials.dtype.descr])
    trials["score"] += trials["built"] * (truth - measured)[trials["card"]]
    by_game = np.split(trials, np.flatnonzero(np.diff(trials["game"])) + 1)
    games, audits = options.games or AUDIT_GAMES, []
    for _ in range(options.runs):
        drawn = [by_game[game] for game in rng.integers(len(by_game), size=games)]
        sample = np.concatenate(drawn)
        sample["game"] = np.repeat(np.arange(games), [len(game) for game in drawn])
        audits.append(judge(replace(real, trials=sample), 2.0))
    print_rates(games, audits, truth)


def with_plants(study, options):
    """Run a study on the standard deck with the faulty cards, and count what its first audit finds."""
    rules, start = Rules(deck=Deck.standard().adding(*STRONG, *WEAK)), time.process_time()
    report = study(fields_of_green, rules=rules, games=options.games, seed=options.seed, progress=False)
    verdicts = getattr(report, "before", report).table["verdict"]
    truth = {card.name: "too strong" for card in STRONG} | {card.name: "too weak" for card in WEAK}
    hits = sum(verdicts[card] == verdict for card, verdict in truth.items())
    print(f"{report}\nFound {hits} of {len(truth)} in {time.process_time() - start:.0f} CPU seconds.")
    print("The standard cards:", verdicts.drop(list(truth)).value_counts().to_dict())
    return report


def planted(options):
    return with_plants(lab.audit, options)


def rebalance(options):
    return with_plants(lab.rebalance, options)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    tests = {test.__name__: test for test in (speed, known, resampled, planted, rebalance)}
    parser.add_argument("test", choices=tests)
    parser.add_argument("path", nargs="?", type=lambda path: Path(path).resolve())
    parser.add_argument("--runs", type=int, default=100, help="audits, for known and resampled")
    parser.add_argument("--games", type=int, help="in each audit")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.test == "resampled" and not options.path:
        parser.error("resampled needs the page of an audit of the standard deck")
    tests[options.test](options)


if __name__ == "__main__":
    main()
