"""Laying parts out in the room there is: grids, columns that grow downwards, and lists that scroll."""

from collections.abc import Callable
from functools import lru_cache
from itertools import product

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.svg import Box

_SCROLLBAR = 10


@lru_cache(maxsize=512)
def grid(box: Box, rows: int, columns: int, gap: float = 4) -> tuple[Box, ...]:
    """Equal parts of a box, `gap` apart, in reading order."""
    width, height = (box.width + gap) / columns, (box.height + gap) / rows
    return tuple(
        Box(box.x + column * width, box.y + row * height, width - gap, height - gap)
        for row, column in product(range(rows), range(columns))
    )


def below(box: Box, used: float) -> Box:
    """What is left of a box under its first `used` pixels."""
    return Box(box.x, box.y + used, box.width, box.height - used)


class Column:
    """Parts put one under the other, from the top of `box`. They may run past its foot."""

    def __init__(self, box: Box) -> None:
        self.box = box
        self.parts: list[str] = []
        self.height = 0.0
        """How far down the parts reach."""
        self._next = 0.0

    def take(self, height: float, gap: float = 4) -> Box:
        """The next strip of this height. What comes after it starts `gap` lower."""
        strip = Box(self.box.x, self.box.y + self._next, self.box.width, height)
        self.height = self._next + height
        self._next = self.height + gap
        return strip

    def take_grid(self, count: int, columns: int, height: float, gap: float = 4) -> list[Box]:
        """Boxes of this height for `count` things, in rows of `columns`."""
        if not count:
            return []
        rows = -(-count // columns)
        return list(grid(self.take(rows * (height + gap) - gap, gap), rows, columns, gap))[:count]

    def add(self, *markup: str) -> None:
        """Draw this markup, which was made for a box from `take`."""
        self.parts += markup

    def write(self, words: str, size: float = 11.5, fill: str = svg.INK, indent: float = 0) -> Box:
        """Add a paragraph, in full, and return the strip that it took."""
        text = lettering.wrapped(words, self.box.width - indent, lettering.ENDLESS, size)
        strip = self.take(text.height)
        self.add(lettering.block(strip.x + indent, strip.y, text, fill))
        return strip


def scrolled(box: Box, key: str, label: str, fill: Callable[[Column], None]) -> str:
    """What `fill` puts in a column at `box`, in a frame if it is too long. See `svg.frame` for the key."""
    column = Column(box)
    fill(column)
    if column.height <= box.height + 0.5:
        return "".join(column.parts)
    column = Column(Box(box.x + 2, box.y + 2, box.width - _SCROLLBAR - 4, box.height))
    fill(column)
    extent = Box(box.x, box.y, box.width - _SCROLLBAR, column.height + 4)
    return svg.frame(box, extent, key, label, *column.parts, zooms=False)
