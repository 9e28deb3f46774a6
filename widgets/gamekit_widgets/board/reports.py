"""What the board says around the scene: the log, the hand-over cover and the final sheet."""

from collections.abc import Iterable, Sequence
from itertools import groupby, pairwise

from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import HEIGHT, WIDTH
from gamekit.core.protocol import State
from gamekit.core.words import listed
from gamekit_widgets.panel import as_text

REVEAL = "reveal"
LOG_ACTIONS = 60


def log_html(states: Sequence[State], names: Sequence[str]) -> str:
    """The latest actions, a line per run of one seat, newest first."""
    recent = states[-LOG_ACTIONS:]
    told = ((before.to_move or 0, before.narrate(after.history[-1])) for before, after in pairwise(recent))
    lines = [
        f"<li>{as_text(names[seat], 'b')} {as_text(_in_a_row(words for _, words in run))}.</li>"
        for seat, run in groupby((entry for entry in told if entry[1]), key=lambda entry: entry[0])
    ]
    return f'<ol class="gk-log" aria-label="Log, newest first" tabindex="0">{"".join(reversed(lines))}</ol>'


def _in_a_row(deeds: Iterable[str]) -> str:
    counts = ((deed, len(list(same))) for deed, same in groupby(deeds))
    return "; ".join(deed if count == 1 else f"{deed} ({count} times)" for deed, count in counts)


def cover(name: str, seat: int) -> str:
    middle = WIDTH / 2
    return svg.document(
        WIDTH,
        HEIGHT,
        "The board is covered while the screen changes hands.",
        svg.rect(svg.Box(0, 0, WIDTH, HEIGHT).inset(14), svg.SEAT_COLOURS[seat], 10),
        svg.text(middle, 200, f"Next: {svg.shortened(name, 40)}", 32, "#fff", "middle", bold=True),
        svg.text(middle, 236, "Everyone else, look away.", 16, "#fff", "middle"),
        svg.button(svg.Box(middle - 100, 270, 200, 48), "Show my view", REVEAL),
    ).svg


def result(state: State, names: Sequence[str]) -> str:
    points, winners = [state.points(seat) for seat in range(state.players)], state.winners()
    if state.players == 1:
        return f"Game over: {points[0]} points."
    verb = "wins" if len(winners) == 1 else "share the win"
    tie_break = " on the tie-break" if points.count(max(points)) > len(winners) else ""
    return (
        f"Game over: {listed(names[seat] for seat in winners)} {verb} with {max(points)} points{tie_break}."
    )


def final_sheet_html(state: State, names: Sequence[str]) -> str:
    sheets = []
    for seat, sheet in enumerate(state.scores()):
        title = f"{names[seat]} (winner)" if seat in state.winners() and state.players > 1 else names[seat]
        sheets.append(f"<section>{as_text(title, 'h4')}{sheet._repr_html_()}</section>")
    return f'<div class="gk-sheets" role="group" aria-label="Final score sheet">{"".join(sheets)}</div>'
