"""The axes of a small chart in plain SVG, which needs neither plotly nor its extension."""

import math
from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, NamedTuple

from gamekit.core.drawing import svg
from gamekit.core.drawing.svg import Box, Point

SHARES = (0, 0.25, 0.5, 0.75, 1)
"""The ticks of an axis from 0% to 100%."""


class Axes(NamedTuple):
    """Two axes round an `area` of the paper. Each runs from its first tick to its last."""

    area: Box
    across: Sequence[float]
    up: Sequence[float]

    def at(self, x: float, y: float) -> Point:
        """The place of two values on the paper. One that is too high or too low stays on the edge."""
        right = (x - self.across[0]) / (self.across[-1] - self.across[0])
        high = min(1, max(0, (y - self.up[0]) / (self.up[-1] - self.up[0])))
        return self.area.x + right * self.area.width, self.area.bottom - high * self.area.height

    def level(self, y: float, colour: str = svg.INK, dashes: str | None = "5 5") -> str:
        """A line across the chart at this value."""
        ends = [self.at(self.across[0], y), self.at(self.across[-1], y)]
        return svg.polyline(ends, colour, 1, stroke_dasharray=dashes)

    def grid(
        self, across: Callable[[Any], str] = "{:,g}".format, up: Callable[[Any], str] = "{:,g}".format
    ) -> str:
        """The empty chart. `across` and `up` give the words beside a tick."""
        parts = [svg.rect(self.area, svg.PANEL, 0)]
        for y in self.up:
            parts.append(self.level(y, svg.GRID_LINE, None))
            parts.append(svg.text(self.area.x - 6, self.at(0, y)[1] + 4, up(y), 12, anchor="end"))
        for x in self.across:
            parts.append(svg.text(self.at(x, 0)[0], self.area.bottom + 17, across(x), 12, anchor="middle"))
        return "".join(parts)


def ticks(values: Sequence[float], about: int = 6) -> range:
    """Round whole numbers that span the values, in at most `about` steps or two more.

    >>> list(ticks([-3, 41]))
    [-10, 0, 10, 20, 30, 40, 50]
    """
    low, high = min(values), max(values)
    steps = (digit * 10**power for power, digit in product(range(100), (1, 2, 5)))
    step: int = next(step for step in steps if step * about >= high - low)
    first = math.floor(low / step) * step
    return range(first, max(first + step, math.ceil(high / step) * step) + 1, step)
