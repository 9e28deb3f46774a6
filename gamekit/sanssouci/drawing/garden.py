"""A garden: terrace, coloured rows, tiles, nobles and the overlay."""

from functools import lru_cache
from typing import NamedTuple

from gamekit.core.cells import Cell, neighbours
from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.marks import Marks, badge, draw_marks
from gamekit.core.drawing.svg import Box, Picture
from gamekit.sanssouci.drawing import icons
from gamekit.sanssouci.garden import Garden
from gamekit.sanssouci.model.components import Bonus, Overlay
from gamekit.sanssouci.model.garden_data import KINDS
from gamekit.sanssouci.model.grid import BIT, cells, colour_of, motif_of

ROW_PAINT = ("#d9cbaa", "#ecdcae", "#ffffff", "#c5c8cd", "#f8bd7c", "#c9b0e8", "#8fdcd6")
"""The terrace, then rows 1 to 6."""
LAWN, EARTH, GRAVEL = "#bfe08f", "#d2a86f", "#8a7443"
OVERLAY = "#7b4a12"
SMALLEST_WITH_ICONS = 19


class Plot(NamedTuple):
    """Where a garden lies on the paper: the terrace's top left corner, and the size of a space."""

    x: float
    y: float
    size: float

    @property
    def terrace(self) -> float:
        """The height of the terrace."""
        return 0.75 * self.size

    def box(self, cell: Cell) -> Box:
        """Where a space lies. Row 0 is the terrace."""
        row, column = cell
        x = self.x + (column - 1) * self.size
        if row == 0:
            return Box(x, self.y, self.size, self.terrace)
        return Box(x, self.y + self.terrace + (row - 1) * self.size, self.size, self.size)

    def row(self, row: int, columns: int) -> Box:
        """Where the first `columns` spaces of a row lie."""
        return self.box((row, 1))._replace(width=columns * self.size)

    def whole(self, garden: Garden) -> Box:
        """Where the garden lies, with its terrace."""
        return Box(self.x, self.y, garden.columns * self.size, self.terrace + garden.rows * self.size)


def draw_garden(garden: Garden, marks: Marks) -> Picture:
    """A picture of a garden with marks over it.

    With `marks.width` it is no wider than that, and a garden too large for it lies in a frame that pans.
    """
    room = marks.width or 1000
    left = 34 if room >= 340 else 16
    plot = Plot(left, 24, max(svg.SMALLEST_TARGET, min(46, int((room - left - 6) / garden.columns))))
    whole = plot.whole(garden)
    extent = Box(0, 0, whole.right + 6, whole.bottom + 6)
    width = min(room, max(extent.width + 4, 320 if marks.caption else 0))
    caption = lettering.wrapped(marks.caption, width - 20, lettering.ENDLESS, 13)
    tops = ((column, plot.box((0, column)).centre[0]) for column in range(1, garden.columns + 1))
    rows = ((row, plot.box((row, 1)).centre[1]) for row in range(1, garden.rows + 1))
    parts = (
        *(svg.text(x, 17, column, 12, svg.MUTED, "middle") for column, x in tops),
        *(
            svg.text(
                left / 2 + 1,
                y + 4,
                f"{row} {colour_of(row)[0].upper()}" if left > 20 else row,
                12,
                svg.MUTED,
                "middle",
            )
            for row, y in rows
        ),
        garden_layers(garden, plot, svg.SEAT_COLOURS[0]),
        draw_marks(marks, plot.box),
    )
    window = extent._replace(width=min(width, extent.width))
    focus = plot.box(marks.focus).centre if marks.focus else None
    return svg.document(
        width,
        extent.bottom + caption.height + 6,
        f"{describe(garden)} {marks.caption}".strip(),
        svg.frame(window, extent, "garden", "The garden", *parts, focus=focus, zooms=False),
        lettering.block(10, extent.bottom, caption),
    )


def garden_layers(garden: Garden, plot: Plot, colour: str, overlay: Overlay | None = None) -> str:
    """The ground, the overlay, the tiles, and the nobles in coats of this colour."""
    bonuses = [bonus for bonus in (overlay.bonuses if overlay else ()) if not garden.is_occupied(bonus.cell)]
    return svg.group(
        _ground(garden.rows, garden.columns, plot),
        _overlay_ground(overlay, plot) if overlay else "",
        svg.group(*(_bonus(bonus, plot.box(bonus.cell)) for bonus in bonuses)),
        _tiles(garden.tiles, garden.gardeners, plot),
        svg.group(nobles(garden, plot, colour)),
        aria_hidden="true",
    )


@lru_cache(maxsize=2048)  # A room of 100 tables shows each garden on four screens.
def _tiles(tiles: int, gardeners: int, plot: Plot) -> str:
    """The paths, and on them the tiles."""
    occupied = cells(tiles)
    paths = [_path(plot, a, b) for a in occupied for b in neighbours(a)[2:] if tiles & BIT.get(b, 0)]
    faces = [tile(plot.box(cell), 0 if gardeners & BIT[cell] else cell[1]) for cell in occupied]
    return svg.group(*paths) + svg.group(*faces)


@lru_cache(maxsize=8192)
def tile(space: Box, motif: int) -> str:
    """The tile with this column's motif or, for 0, its back: a gardener."""
    face = space.inset(space.width * 0.06)
    fill, edge = (LAWN, icons.HEDGE) if motif else (EARTH, icons.WOOD)
    if space.width < SMALLEST_WITH_ICONS:
        sign = (
            "" if motif else svg.text(face.centre[0], face.centre[1] + 4, "G", 11, anchor="middle", bold=True)
        )
        return svg.rect(face, icons.LEAF if motif else fill, 2, stroke=edge, stroke_width=0.7) + sign
    inner = face.inset(space.width * 0.03)
    icon = icons.motif(motif, inner) if motif else icons.gardener(inner)
    return svg.rect(face, fill, space.width / 9, stroke=edge, stroke_width=1.2) + icon


def nobles(garden: Garden, plot: Plot, colour: str) -> str:
    """The nobles where they stand, in coats of this colour."""
    return _nobles(garden.standing, plot, colour)


@lru_cache(maxsize=2048)
def _nobles(standing: int, plot: Plot, colour: str) -> str:
    return "".join([_noble(plot, cell, colour) for cell in cells(standing)])


@lru_cache(maxsize=1024)
def describe(garden: Garden) -> str:
    """A garden in words, for a screen reader."""
    nobles = ", ".join(f"{motif_of(c)} in row {row}" for c, row in enumerate(garden.nobles, 1) if row)
    tiles, gardeners = garden.tiles.bit_count(), garden.gardeners.bit_count()
    return (
        f"A garden with {tiles} tiles, {gardeners} of them gardeners. Nobles: {nobles or 'on the terrace'}."
    )


def describe_space(cell: Cell, kind: str) -> str:
    """A space and the `Garden.kind` of what is on it in words, for a screen reader."""
    return f"row {cell[0]} ({colour_of(cell[0])}), {motif_of(cell[1])}: {KINDS[kind]}"


@lru_cache(maxsize=128)
def _ground(rows: int, columns: int, plot: Plot) -> str:
    parts = [svg.rect(plot.row(row, columns), ROW_PAINT[row], 0) for row in range(rows + 1)]
    for row in range(1, rows + 1):
        for column in range(1, columns + 1):
            box = plot.box((row, column))
            parts.append(svg.rect(box, radius=0, stroke="#000", stroke_opacity=0.1))
            if plot.size >= svg.SMALLEST_TARGET:
                parts.append(icons.motif(column, box.inset(plot.size * 0.18), faint=True))
    edge = Box(plot.x, plot.y, columns * plot.size, plot.terrace + rows * plot.size)
    return svg.group(*parts, svg.rect(edge, radius=2, stroke=GRAVEL, stroke_width=1.5))


@lru_cache(maxsize=8192)
def _path(plot: Plot, a: Cell, b: Cell) -> str:
    """Gravel across the gap between two tiles: an edge of the graph."""
    return svg.polyline([plot.box(a).centre, plot.box(b).centre], GRAVEL, plot.size / 4)


@lru_cache(maxsize=8192)
def _noble(plot: Plot, cell: Cell, colour: str) -> str:
    box = plot.box(cell)
    if plot.size < SMALLEST_WITH_ICONS:
        return svg.circle(box.centre, plot.size * 0.27, colour, stroke="#fff", stroke_width=1.3)
    side = plot.size * (0.78 if cell[0] else 0.72)
    x = box.x - 0.16 * side if cell[0] else box.centre[0] - side / 2
    return icons.noble(Box(x, box.y + box.height - side - 1, side, side), colour)


def _overlay_ground(overlay: Overlay, plot: Plot) -> str:
    style = {"fill_opacity": 0.72, "stroke": OVERLAY, "stroke_dasharray": "3 2"}
    return "".join(svg.rect(plot.box(cell).inset(0.5), "#fff6d6", 1, **style) for cell in overlay.covered)


def _bonus(bonus: Bonus, box: Box) -> str:
    x, y = box.centre
    colour, points = svg.GOOD if bonus.points > 0 else svg.BAD, f"{bonus.points:+}"
    if box.width < 22:
        return svg.text(x, y + 4, points, 11, colour, "middle", bold=True)
    if box.width < 46:
        return svg.text(x, y + 4, points + bonus.filling[0].upper(), 11, colour, "middle", bold=True)
    return badge((x, y - 6), points, colour, 14) + svg.text(x, y + 17, bonus.filling, 11, anchor="middle")
