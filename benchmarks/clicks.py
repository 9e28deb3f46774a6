"""Milliseconds from a click to the redrawn board, against a bare anywidget, in real JupyterLab and Chromium.

    python -m benchmarks.clicks

Each game is played by random legal clicks. After each, a bare anywidget in the same notebook is clicked,
which only sends a message to Python and shows the count that comes back. The page's own clock runs from
the click event until the frame with the answer has been laid out and painted.
"""

import argparse
import random
import statistics

from tests.support.browser import hurried_click
from tests.support.jupyter import running_lab

BARE = """
import anywidget, traitlets

class Bare(anywidget.AnyWidget):
    _esm = '''export default { render({ model, el }) {
        el.classList.add("bare");
        el.onclick = () => model.send({});
        const draw = () => (el.textContent = el.dataset.revision = model.get("revision"));
        model.on("change:revision", draw);
        draw();
    } }'''
    revision = traitlets.Int().tag(sync=True)

bare = Bare()
bare.on_msg(lambda *_: setattr(bare, "revision", bare.revision + 1))
"""
BOARD = """
from gamekit import {game}
from gamekit_widgets import play
display(bare, play({game}, seed=1))
"""
# A message posted from an animation frame arrives once that frame is done.
STOPWATCH = """widget => {
    widget.delays = [];
    let clicked = null;
    widget.addEventListener("click", () => (clicked = performance.now()), true);
    new MutationObserver(() => {
        const [start, channel] = [clicked, new MessageChannel()];
        clicked = null;
        channel.port1.onmessage = () => widget.delays.push(performance.now() - start);
        if (start) requestAnimationFrame(() => channel.port2.postMessage(0));
    }).observe(widget, { attributeFilter: ["data-revision"] });
}"""
GLANCE_MS = 120  # nobody clicks sooner than this after a redraw


def delays(lab, game, clicks):
    """The times of at most so many clicks on the board, and of as many on the bare widget."""
    notebook, rng = lab.open(BARE, BOARD.format(game=game)), random.Random(1)
    board, bare, page = notebook.canvas(), notebook.page.locator(".bare"), notebook.page
    bare.evaluate("bare => bare.scrollIntoView()")
    for widget in (board.locator, bare):
        widget.evaluate(STOPWATCH)
    for count in range(1, clicks + 1):
        if board.prompt.startswith("Game over"):
            break
        board.click(hurried_click(board, rng))
        board.wait_for_turn()
        page.wait_for_timeout(GLANCE_MS)
        bare.click()
        page.wait_for_function("([bare, n]) => bare.delays.length >= n", arg=[bare.element_handle(), count])
        page.wait_for_timeout(GLANCE_MS)
    return [widget.evaluate("widget => widget.delays") for widget in (board.locator, bare)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--clicks", type=int, default=70, help="at most so many for each game")
    clicks = parser.parse_args().clicks
    print(
        "| Board | Clicks | Median, ms | 90th percentile, ms | Bare anywidget, median ms | Ratio of medians |"
    )
    print("|---|---:|---:|---:|---:|---:|")
    with running_lab() as lab:
        for game in ("sanssouci", "fields_of_green"):
            times, bare = delays(lab, game, clicks)
            median, floor = statistics.median(times), statistics.median(bare)
            ninetieth = statistics.quantiles(times, n=10)[-1]
            figures = " | ".join(f"{figure:.0f}" for figure in (len(times), median, ninetieth, floor))
            print(f"| {game} | {figures} | {median / floor:.2f} |")
            lab.tidy()


if __name__ == "__main__":
    main()
