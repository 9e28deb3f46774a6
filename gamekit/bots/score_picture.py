"""A review's scores as a plain drawing, which needs neither plotly nor its extension."""

import math
from collections.abc import Sequence

from gamekit.bots.judging import Turn
from gamekit.core.drawing import svg
from gamekit.core.drawing.svg import Box, Picture, Point

DASHES = (None, "8 4", "2 4", "8 4 2 4")
PLOT_HEIGHT, KEY_WIDTH, KEY_HEIGHT = 160, 170, 18


def score_picture(
    names: Sequence[str], played: Sequence[Turn], marked: Sequence[Turn], width: int
) -> Picture:
    """Each seat's score turn by turn, `width` pixels across, with numbers on the `marked` turns."""
    across = max(1, (width - 20) // KEY_WIDTH)
    plot = Box(40, 40 + KEY_HEIGHT * math.ceil(len(names) / across), width - 56, PLOT_HEIGHT)
    turns = _ticks([turn.number for turn in played], width // 80)
    points = _ticks([turn.score for turn in played], 5)
    bottom = plot.y + plot.height

    def at(turn: int, score: int) -> Point:
        height = (score - points[0]) / (points[-1] - points[0])
        return plot.x + plot.width * turn / turns[-1], bottom - plot.height * height

    parts = [svg.text(10, 20, "Points after each turn", 14, bold=True), svg.rect(plot, svg.PANEL, 0)]
    for score in points:
        parts.append(svg.polyline([at(0, score), at(turns[-1], score)], svg.LINE, 0.6))
        parts.append(svg.text(plot.x - 6, at(0, score)[1] + 4, str(score), 12, svg.MUTED, "end"))
    parts += [svg.text(at(turn, 0)[0], bottom + 16, str(turn), 12, svg.MUTED, "middle") for turn in turns]
    for seat, name in enumerate(names):
        x, y = 10 + seat % across * KEY_WIDTH, 36 + seat // across * KEY_HEIGHT
        line = [at(turn.number, turn.score) for turn in played if turn.seat == seat]
        for path in (line, [(x, y), (x + 26, y)]):
            parts.append(svg.polyline(path, seat_colour(seat), 2.5, stroke_dasharray=DASHES[seat % 4]))
        parts.append(svg.text(x + 32, y + 4, svg.shortened(name, 20), 12))
    for rank, turn in enumerate(marked, 1):
        mark = at(turn.number, turn.score)
        parts.append(svg.circle(mark, 9, seat_colour(turn.seat)))
        parts.append(svg.text(mark[0], mark[1] + 4, str(rank), 12, "#fff", "middle", bold=True))
    return svg.document(width, bottom + 24, "Points after each turn, with the turns that cost most", *parts)


def seat_colour(seat: int) -> str:
    """The colour of a seat's line."""
    return svg.SEAT_COLOURS[seat % len(svg.SEAT_COLOURS)]


def _ticks(values: Sequence[int], about: int) -> range:
    """Round numbers that span the values and 0, in at most `about` steps or one more."""
    low, high = min([0, *values]), max([1, *values])
    steps = (first * 10**power for power in range(100) for first in (1, 2, 5))
    step = next(step for step in steps if step * about >= high - low)
    return range(low // step * step, high + step, step)
