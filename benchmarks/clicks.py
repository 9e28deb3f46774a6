"""Milliseconds from a click to the redrawn board, in real JupyterLab and Chromium.

    python -m benchmarks.clicks

It plays one game of each kind by random legal clicks. The page's own clock runs from the click event
to the first animation frame after the new drawing is in place.
"""

import random
import statistics

from gamekit.core.catalog import game_names
from tests.support.jupyter import running_lab

STOPWATCH = """canvas => {
    window.delays = [];
    let clicked = null;
    canvas.addEventListener("click", () => (clicked = performance.now()), true);
    new MutationObserver(() => {
        const start = clicked;
        clicked = null;
        if (start) requestAnimationFrame(() => window.delays.push(performance.now() - start));
    }).observe(canvas, { attributeFilter: ["data-revision"] });
}"""
GLANCE_MS = 150  # nobody clicks sooner than this after a redraw


def delays(lab, game):
    cell = f"from gamekit import {game}\nfrom gamekit_widgets import play\nplay({game}, seed=1)"
    notebook, rng = lab.open(cell), random.Random(1)
    board = notebook.canvas()
    board.locator.evaluate(STOPWATCH)
    while not board.prompt.startswith("Game over"):
        legal = board.legal()
        board.click(rng.choice([name for name in legal if not name.startswith("select:")] or legal))
        board.wait_for_turn()
        notebook.page.wait_for_timeout(GLANCE_MS)
    return notebook.page.evaluate("window.delays")


def main():
    print("| Board | Clicks | Median, ms | 90th percentile, ms |\n|---|---:|---:|---:|")
    with running_lab() as lab:
        for game in game_names():
            times = delays(lab, game)
            median, ninetieth = statistics.median(times), statistics.quantiles(times, n=10)[-1]
            print(f"| {game} | {len(times)} | {median:.0f} | {ninetieth:.0f} |")


if __name__ == "__main__":
    main()
