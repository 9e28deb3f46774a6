"""Small charts for the design lessons. They are plain SVG, so they redraw as fast as a slider moves."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

from gamekit.core.drawing import svg
from gamekit.core.drawing.axes import SHARES, Axes, ticks
from gamekit.core.drawing.svg import Box, Picture
from gamekit.fields_of_green import Card

WIDTH, HEIGHT = 680, 310
AREA = Box(64, 44, 596, 214)
BLUE, ORANGE = "#1f5fa8", "#d1700a"
_WIN_RATE = "first player's win rate"


def _chart(axes: Axes, title: str, across: str, up: str, *marks: str) -> Picture:
    """The marks on the axes, under a title and with a name for each axis."""
    x, y = AREA.centre
    grid = axes.grid(up="{:.0%}".format) if up == _WIN_RATE else axes.grid()
    words = svg.text(16, 26, title, 15, bold=True) + svg.text(x, HEIGHT - 12, across, anchor="middle")
    words += svg.text(-y, 20, up, anchor="middle", transform="rotate(-90)")
    return svg.document(WIDTH, HEIGHT, title, words, grid, *marks)


def running_rate(wins: Sequence[bool]) -> Picture:
    """The win rate after each game."""
    axes = Axes(AREA, ticks([0, len(wins)]), SHARES)
    points = [axes.at(games, won / games) for games, won in enumerate(accumulate(map(int, wins)), 1)]
    title = f"The first player won {sum(wins):,} of {len(wins):,} games: {sum(wins) / len(wins):.0%}"
    marks = axes.level(0.5), svg.polyline(points, BLUE), svg.circle(points[-1], 5, BLUE)
    return _chart(axes, title, "games played", _WIN_RATE, *marks)


def class_results(intervals: Sequence[tuple[float, float]]) -> Picture:
    """An interval for each student. Those that miss 50% are picked out."""
    reach = 0.05 * (1 + max(abs(end - 0.5) for ends in intervals for end in ends) // 0.05)
    up = [0.5 + reach * part for part in (-1, -0.5, 0, 0.5, 1)]
    axes = Axes(AREA, ticks([0, len(intervals)]), up)
    marks, alarms = [axes.level(0.5)], 0
    for student, (low, high) in enumerate(intervals, 1):
        alarm = not low <= 0.5 <= high
        alarms += alarm
        colour, x = (svg.BAD if alarm else BLUE), student
        marks.append(svg.polyline([axes.at(x, low), axes.at(x, high)], colour, 4 if alarm else 2))
        marks.append(svg.circle(axes.at(x, (low + high) / 2), 6 if alarm else 4, colour))
    return _chart(
        axes, f'{alarms} of {len(intervals)} students report "unfair"', "student", _WIN_RATE, *marks
    )


def cost_curve(cards: Sequence[Card], base: float, per_coin: float) -> Picture:
    """Printed points against price, with a line and each card's distance from it."""
    across = ticks([0, *(card.coins + 1 for card in cards)])
    up = ticks([0, min(card.vp for card in cards), max(card.vp for card in cards) + 1])
    axes = Axes(AREA, across, up)
    along = [across[-1] * n / 200 for n in range(201)]
    line = [axes.at(x, base + per_coin * x) for x in along if up[0] <= base + per_coin * x <= up[-1]]
    marks, error = [svg.polyline(line, ORANGE, 2.5)], 0.0
    for card in cards:
        due = base + per_coin * card.coins
        error += (card.vp - due) ** 2
        x, y = dot = axes.at(card.coins, card.vp)
        marks.append(svg.polyline([dot, axes.at(card.coins, due)], svg.BAD, 2))
        marks.append(svg.circle(dot, 5, BLUE))
        marks.append(svg.text(x, y - 9 if card.vp >= due else y + 18, card.name, 12, anchor="middle"))
    title = f"points = {base:.2f} + {per_coin:.2f} \N{MULTIPLICATION SIGN} coins. Squared misses: {error:.2f}"
    return _chart(axes, title, "price in coins", "printed points", *marks)


def pairs(before: Mapping[int, float], after: Mapping[int, float], measure: str) -> Picture:
    """For each deal, a ring for the old rules and a dot for the new."""
    axes = Axes(AREA, ticks([0, len(before)]), ticks([*before.values(), *after.values()]))
    marks = []
    for x, deal in enumerate(sorted(before, key=lambda deal: before[deal]), 1):
        old, new = axes.at(x, before[deal]), axes.at(x, after[deal])
        marks.append(svg.polyline([old, new], svg.MUTED, 1))
        marks.append(svg.circle(old, 4.5, svg.PANEL, stroke=BLUE, stroke_width=1.5))
        marks.append(svg.circle(new, 3, ORANGE))
    title = "Each deal under the old rules (ring) and the new (dot)"
    return _chart(axes, title, "deals, lowest first", measure, *marks)
