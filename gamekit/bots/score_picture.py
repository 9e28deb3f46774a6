"""A review's scores as a plain drawing, which needs neither plotly nor its extension."""

import math
from collections.abc import Sequence

from gamekit.bots.judging import Turn
from gamekit.core.drawing import svg
from gamekit.core.drawing.axes import Axes, ticks
from gamekit.core.drawing.svg import Box, Picture

DASHES = (None, "8 4", "2 4", "8 4 2 4")
PLOT_HEIGHT, KEY_WIDTH, KEY_HEIGHT = 160, 170, 18


def score_picture(
    names: Sequence[str], played: Sequence[Turn], marked: Sequence[Turn], width: int
) -> Picture:
    """Each seat's score turn by turn, `width` pixels across, with numbers on the `marked` turns."""
    across = max(1, (width - 20) // KEY_WIDTH)
    plot = Box(40, 40 + KEY_HEIGHT * math.ceil(len(names) / across), width - 56, PLOT_HEIGHT)
    turns = ticks([0, *(turn.number for turn in played)], width // 80)
    axes = Axes(plot, turns, ticks([0, *(turn.score for turn in played)], 5))
    parts = [svg.text(10, 20, "Points after each turn", 14, bold=True), axes.grid()]
    for seat, name in enumerate(names):
        x, y = 10 + seat % across * KEY_WIDTH, 36 + seat // across * KEY_HEIGHT
        line = [axes.at(turn.number, turn.score) for turn in played if turn.seat == seat]
        for path in (line, [(x, y), (x + 26, y)]):
            parts.append(svg.polyline(path, seat_colour(seat), 2.5, stroke_dasharray=DASHES[seat % 4]))
        parts.append(svg.text(x + 32, y + 4, svg.shortened(name, 20), 12))
    for rank, turn in enumerate(marked, 1):
        mark = axes.at(turn.number, turn.score)
        parts.append(svg.circle(mark, 9, seat_colour(turn.seat)))
        parts.append(svg.text(mark[0], mark[1] + 4, str(rank), 12, "#fff", "middle", bold=True))
    label = "Points after each turn, with the turns that cost most"
    return svg.document(width, plot.bottom + 24, label, *parts)


def seat_colour(seat: int) -> str:
    """The colour of a seat's line."""
    return svg.SEAT_COLOURS[seat % len(svg.SEAT_COLOURS)]
