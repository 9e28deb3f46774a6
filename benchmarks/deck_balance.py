"""How good play uses our Fields of Green deck.

    python benchmarks/deck_balance.py

Prints Markdown tables: how often each design is taken and built, and how three strategies fare.
"""

import argparse
from itertools import combinations
from statistics import fmean

import gamekit
from gamekit import bots, fields_of_green, lab
from gamekit.fields_of_green import Build, heuristic

STRATEGIES = {
    "orchard": ("Apples", "Vines", "Berries", "Cider House", "Manor", "Bathhouse"),
    "herds": ("Cows", "Cattle", "Sheep", "Pigs", "Sheepdog", "Inn", "Creamery"),
    "village": ("Tool Shed", "Forge", "Crossroads", "Sawmill", "Guildhall", "Village Hall", "Museum"),
}
"""The key cards of each."""
FONDNESS = 2
"""The points that a keen bot will give up to build one of its key cards."""


def specialist(strategy):
    """A bot that may not build the key cards of the other strategies."""
    others = [card for name, cards in STRATEGIES.items() if name != strategy for card in cards]
    return lab.barred(bots.heuristic_bot, *(f"build {card}" for card in others))


def keen(strategy):
    """A bot that goes out of its way for the key cards of one strategy."""
    weights = bots.heuristic_bot.weights(fields_of_green)

    def bot(view, rng):
        def liking(plan):
            name = plan.actions[0].name if view.step == "pick" else view.card.name
            return plan.value + FONDNESS * (name in STRATEGIES[strategy] and Build() in plan.actions)

        if view.step not in ("pick", "act"):
            return bots.heuristic_bot(view, rng)
        return max(heuristic.plans(view, weights), key=liking).actions[0]

    return bot


def key_cards(counts, strategy):
    return sum(counts[f"build {card}"] for card in STRATEGIES[strategy])


def percent(value, low, high):
    return f"{value:.0%} ({low:.0%} to {high:.0%})"


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_header(*cells):
    print()
    print_row(*cells)
    print("|---" * len(cells) + "|")


def report_designs(results):
    score = lab.mean_interval([fmean(record.scores) for record in results])
    print(f"Mean score {score.value:.1f} ({score.low:.1f} to {score.high:.1f})")
    picks, keeps = (lab.pick_rates(results, verb).table["pick_rate"] for verb in ("pick", "keep"))
    print_header("Card", "Taken when on offer", "Built once taken", "Games with one built")
    for name in fields_of_green.Rules().card_names():
        taken, built = (
            [sum(each[f"{verb} {name}"] for each in record.labels) for record in results]
            for verb in ("pick", "build")
        )
        shares = picks[name], sum(built) / sum(taken), fmean(map(bool, built))
        print_row(name, *(f"{share:.0%}" for share in shares))
    print("\nKept when drawn: " + ", ".join(f"{name} {share:.0%}" for name, share in keeps.items()))


def report_leanings(results):
    """Each player counts for the strategy in whose key cards it is furthest above the average."""
    players = [
        (*seat, record.deal) for record in results for seat in zip(record.labels, record.wins, strict=True)
    ]
    usual = {name: fmean(key_cards(counts, name) for counts, _, _ in players) for name in STRATEGIES}
    groups = {name: [] for name in STRATEGIES}
    for counts, win, deal in players:
        groups[max(usual, key=lambda name: key_cards(counts, name) - usual[name])].append((win, deal))
    print_header("Leaning", "Share of players", "Win rate")
    for name, group in groups.items():
        wins = lab.share_interval(*zip(*group, strict=True))
        print_row(name, f"{len(group) / len(players):.0%}", percent(*wins))


def report_duels(**options):
    free = {"free": bots.heuristic_bot}
    only = {name: {f"{name} only": specialist(name)} for name in STRATEGIES}
    duels = [
        *((name, {f"keen on {name}": keen(name)} | free) for name in STRATEGIES),
        *((first, only[first] | only[second]) for first, second in combinations(STRATEGIES, 2)),
        *((name, only[name] | free) for name in STRATEGIES),
    ]
    print_header("First", "Second", "First wins", "Mean scores", "Key cards of the first, built by each")
    for strategy, players in duels:
        results = gamekit.simulate(fields_of_green, players, **options)
        rates = lab.win_rates(results).table
        keys = [fmean(key_cards(r.labels[r.bots.index(name)], strategy) for r in results) for name in players]
        print_row(
            *players,
            percent(*rates.loc[next(iter(players)), ["win_rate", "low", "high"]]),
            " and ".join(f"{rates.loc[name, 'score']:.1f}" for name in players),
            " and ".join(f"{number:.1f}" for number in keys),
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=400, help="of self-play")
    parser.add_argument("--players", type=int, default=2, help="in self-play")
    parser.add_argument("--duels", type=int, default=200, help="games in each duel of strategies")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    given = parser.parse_args()
    options = {"seed": given.seed, "n_jobs": given.jobs, "progress": False}
    if given.games:
        results = lab.self_play(
            fields_of_green, bots.heuristic_bot, players=given.players, games=given.games, **options
        )
        report_designs(results)
        report_leanings(results)
    if given.duels:
        report_duels(games=given.duels, **options)


if __name__ == "__main__":
    main()
