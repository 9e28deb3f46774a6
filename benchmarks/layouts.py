"""The mean score of each garden layout when the heuristic bot plays itself."""

import argparse
from dataclasses import replace

from gamekit import bots, lab, sanssouci


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--file", help="a table of layouts other than the standard ones")
    parser.add_argument("--games", type=int, default=2400)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--seed", type=int, default=7001)
    options = parser.parse_args()

    layouts = sanssouci.read_layouts(options.file) if options.file else sanssouci.Rules().layouts
    # Each side becomes a board of its own, so that the bot cannot turn a weak one over.
    boards = tuple(replace(each, board=f"{each.board} {each.side}", side="A") for each in layouts)
    results = lab.self_play(
        sanssouci,
        bots.heuristic_bot,
        players=options.players,
        rules=sanssouci.Rules(layouts=boards),
        games=options.games,
        seed=options.seed,
        progress=False,
    )
    scores: dict[str, list[int]] = {board.board: [] for board in boards}
    for record in results:
        for labels, score in zip(record.labels, record.scores, strict=True):
            scores[next(name for name in scores if labels[f"garden {name} A"])].append(score)

    print("| Layout | Games | Mean score | 95% interval |\n|---|---|---|---|")
    estimates = {name: lab.mean_interval(points) for name, points in scores.items() if points}
    for name, (mean, low, high) in estimates.items():
        print(f"| {name} | {len(scores[name])} | {mean:.1f} | {low:.1f} to {high:.1f} |")
    means = [estimate.value for estimate in estimates.values()]
    print(f"\nBest less worst: {max(means) - min(means):.1f} points")


if __name__ == "__main__":
    main()
