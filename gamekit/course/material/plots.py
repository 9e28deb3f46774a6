"""Small charts for the design lessons. They are plain SVG, so they redraw as fast as a slider moves."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from gamekit.core.drawing import svg
from gamekit.core.drawing.svg import Box, Picture, Point
from gamekit.fields_of_green import Card

WIDTH, HEIGHT = 680, 310
AREA = Box(64, 44, 596, 214)
BLUE, ORANGE = "#1f5fa8", "#d1700a"
SHARES = (0, 0.25, 0.5, 0.75, 1)


@dataclass(frozen=True)
class _Axes:
    """Each axis runs from its first tick to its last."""

    across: Sequence[float]
    up: Sequence[float]
    across_name: str
    up_name: str
    up_format: str = "g"

    def at(self, x: float, y: float) -> Point:
        right = (x - self.across[0]) / (self.across[-1] - self.across[0])
        high = min(1, max(0, (y - self.up[0]) / (self.up[-1] - self.up[0])))
        return AREA.x + right * AREA.width, AREA.y + (1 - high) * AREA.height

    def level(self, y: float, colour: str = svg.INK, dashes: str | None = "5 5") -> str:
        ends = [self.at(self.across[0], y), self.at(self.across[-1], y)]
        return svg.polyline(ends, colour, 1, stroke_dasharray=dashes)

    def picture(self, title: str, *marks: str) -> Picture:
        parts = [svg.text(16, 26, title, 15, bold=True), svg.rect(AREA, svg.PANEL, 0)]
        for y in self.up:
            words, height = format(y, self.up_format), self.at(self.across[0], y)[1]
            parts += [
                self.level(y, "#e9e3d2", None),
                svg.text(AREA.x - 6, height + 4, words, 12, anchor="end"),
            ]
        for x in self.across:
            parts.append(
                svg.text(self.at(x, 0)[0], AREA.y + AREA.height + 18, f"{x:,g}", 12, anchor="middle")
            )
        x, y = AREA.centre
        parts.append(svg.text(x, HEIGHT - 12, self.across_name, anchor="middle"))
        parts.append(svg.text(-y, 20, self.up_name, anchor="middle", transform="rotate(-90)"))
        return svg.document(WIDTH, HEIGHT, title, *parts, *marks)


def _ticks(low: float, high: float) -> range:
    """At most eight round whole numbers that cover the span."""
    steps = (digit * 10**power for power in range(12) for digit in (1, 2, 5))
    step: int = next(step for step in steps if high - low <= 6 * step)
    first = int(low // step) * step
    return range(first, max(first + step, int(-(-high // step)) * step) + 1, step)


def running_rate(wins: Sequence[bool]) -> Picture:
    """The win rate after each game."""
    axes = _Axes(_ticks(0, len(wins)), SHARES, "games played", "first player's win rate", ".0%")
    points = [axes.at(games, won / games) for games, won in enumerate(accumulate(map(int, wins)), 1)]
    title = f"The first player won {sum(wins):,} of {len(wins):,} games: {sum(wins) / len(wins):.0%}"
    return axes.picture(title, axes.level(0.5), svg.polyline(points, BLUE), svg.circle(points[-1], 5, BLUE))


def class_results(intervals: Sequence[tuple[float, float]]) -> Picture:
    """An interval for each student. Those that miss 50% are picked out."""
    reach = 0.05 * (1 + max(abs(end - 0.5) for ends in intervals for end in ends) // 0.05)
    up = [0.5 + reach * part for part in (-1, -0.5, 0, 0.5, 1)]
    axes = _Axes(_ticks(0, len(intervals)), up, "student", "first player's win rate", ".0%")
    marks, alarms = [axes.level(0.5)], 0
    for student, (low, high) in enumerate(intervals, 1):
        alarm = not low <= 0.5 <= high
        alarms += alarm
        colour, x = (svg.BAD if alarm else BLUE), student
        marks.append(svg.polyline([axes.at(x, low), axes.at(x, high)], colour, 4 if alarm else 2))
        marks.append(svg.circle(axes.at(x, (low + high) / 2), 6 if alarm else 4, colour))
    return axes.picture(f'{alarms} of {len(intervals)} students report "unfair"', *marks)


def cost_curve(cards: Sequence[Card], base: float, per_coin: float) -> Picture:
    """Printed points against price, with a line and each card's distance from it."""
    across = _ticks(0, max(card.coins for card in cards) + 1)
    up = _ticks(min(0, *(card.vp for card in cards)), max(card.vp for card in cards) + 1)
    axes = _Axes(across, up, "price in coins", "printed points")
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
    return axes.picture(title, *marks)


def pairs(before: Mapping[int, float], after: Mapping[int, float], measure: str) -> Picture:
    """For each deal, a ring for the old rules and a dot for the new."""
    values = [*before.values(), *after.values()]
    axes = _Axes(_ticks(0, len(before)), _ticks(min(values), max(values)), "deals, lowest first", measure)
    marks = []
    for x, deal in enumerate(sorted(before, key=lambda deal: before[deal]), 1):
        old, new = axes.at(x, before[deal]), axes.at(x, after[deal])
        marks.append(svg.polyline([old, new], svg.MUTED, 1))
        marks.append(svg.circle(old, 4.5, svg.PANEL, stroke=BLUE, stroke_width=1.5))
        marks.append(svg.circle(new, 3, ORANGE))
    return axes.picture("Each deal under the old rules (ring) and the new (dot)", *marks)
