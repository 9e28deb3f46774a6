"""Whether the heuristic bot plays for a house rule: against a copy of itself that ignores the rule.

python benchmarks/house_rules.py
"""

from gamekit import HouseRule, bots, lab, sanssouci


def most_gardeners(position, seat):
    counts = [garden.gardeners.bit_count() for garden in position.gardens]
    return 10 if counts.pop(seat) > max(counts) else 0


def blind(view, rng):
    return bots.heuristic_bot(view.without_house_rules(), rng)


if __name__ == "__main__":
    rules = sanssouci.Rules(house_rules=[HouseRule("Most gardeners", points=most_gardeners)])
    results = lab.simulate(sanssouci, [bots.heuristic_bot, blind], 120, seed=1, rules=rules, progress=False)
    for name in results[0].bots:
        earned = sum(game.categories[game.bots.index(name)]["Most gardeners"] > 0 for game in results)
        print(f"{name} earned the bonus in {earned} of {len(results)} games.")
    print(lab.win_rates(results).summary)
