"""Where the parts of a scene lie: with the players beside the garden, under it, or all in one column."""

from functools import lru_cache
from typing import NamedTuple

from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import HEIGHT
from gamekit.core.drawing.svg import Box
from gamekit.sanssouci.drawing.garden import Plot
from gamekit.sanssouci.model.grid import COLUMNS, ROWS

PLAYERS_BESIDE_FROM, DISPLAY_BESIDE_FROM = 790, 560

_DISPLAY_ROWS = range(2, ROWS + 1)
_CARD_HEIGHT = 68


class Areas(NamedTuple):
    """A box for each part of the table. The hand is at the top, so that it is in view with the prompt."""

    width: int
    cards: Box
    """The hand and the orders, with their headings."""
    turn: Box
    pass_button: Box
    table: Box
    """Around the garden and the display. It is wider than the scene if nine columns need more room."""
    plot: Plot
    bands: tuple[Box, ...]
    """The display: a band for each colour."""
    slots: tuple[Box, ...]
    players: Box
    """Under the garden it has no height of its own, and grows with what is in it."""

    @property
    def is_stacked(self) -> bool:
        """Whether everything is in one column, as on a phone."""
        return self.width < DISPLAY_BESIDE_FROM


@lru_cache(maxsize=64)
def areas_for(width: int) -> Areas:
    """The areas of a scene that is so many pixels wide."""
    return _stacked(width) if width < DISPLAY_BESIDE_FROM else _side_by_side(width)


def _side_by_side(width: int) -> Areas:
    side = max(196, width - 704) if width >= PLAYERS_BESIDE_FROM else 0
    size = min(54, int((width - side - 102) / (COLUMNS + 2)))
    plot = Plot(58, 108, size)
    # Each pair of slots lies level with the garden row that its colour stands for.
    display = plot._replace(x=plot.x + COLUMNS * size + 34)
    table = Box(0, 90, display.x + 2 * size + 6, plot.row(ROWS, COLUMNS).bottom - 72)
    return Areas(
        width,
        cards=Box(6, 4, display.x - 16, _CARD_HEIGHT + 18),
        turn=Box(display.x, 94, 2 * size, plot.terrace + 14),
        pass_button=Box(display.x, 34, 2 * size, 42),
        table=table,
        plot=plot,
        bands=tuple(display.row(row, 2) for row in _DISPLAY_ROWS),
        slots=tuple(display.box((row, column)) for row in _DISPLAY_ROWS for column in (1, 2)),
        players=Box(table.right + 2, 6, width - table.right - 8, HEIGHT - 12)
        if side
        else Box(6, table.bottom + 2, width - 12, 0),
    )


def _stacked(width: int) -> Areas:
    least = COLUMNS * svg.SMALLEST_TARGET + 28
    across, top = max(width, least), 132
    band = (width - 8) / len(_DISPLAY_ROWS)
    in_line = band >= 2 * svg.SMALLEST_TARGET + 4
    tile = min(48, int(band / 2) - 1) if in_line else 40
    bands = tuple(
        Box(4 + n * band, top + 18, band, tile * (1 if in_line else 2) + 17)
        for n in range(len(_DISPLAY_ROWS))
    )
    corners = [(-tile, 0), (0, 0)] if in_line else [(-tile / 2, 0), (-tile / 2, tile)]
    with_bonuses = across >= least + 22
    size = min(54, int((across - 28 - 22 * with_bonuses) / COLUMNS))
    plot = Plot(24 + (across - 28 - 22 * with_bonuses - COLUMNS * size) // 2, bands[0].bottom + 22, size)
    table = Box(0, top, across, plot.row(ROWS, COLUMNS).bottom + 18 - top)
    return Areas(
        width,
        cards=Box(4, 42, width - 8, _CARD_HEIGHT + 18),
        turn=Box(8, 4, width - 100, 36),
        pass_button=Box(width - 88, 4, 84, 36),
        table=table,
        plot=plot,
        bands=bands,
        slots=tuple(
            Box(each.centre[0] + x, each.y + 2 + y, tile, tile) for each in bands for x, y in corners
        ),
        players=Box(4, table.bottom + 2, width - 8, 0),
    )
