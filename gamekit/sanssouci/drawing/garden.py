"""A garden: terrace, coloured rows, tiles, nobles and the overlay."""

from dataclasses import dataclass
from functools import lru_cache

from gamekit.core.cells import Cell, neighbours
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks, badge, draw_marks
from gamekit.core.drawing.svg import Box, Picture
from gamekit.sanssouci.drawing import icons
from gamekit.sanssouci.garden import Garden
from gamekit.sanssouci.model.components import Bonus, Overlay
from gamekit.sanssouci.model.garden_data import KINDS
from gamekit.sanssouci.model.grid import BIT, cells, colour_of, motif_of
from gamekit.sanssouci.settings import Rules

ROW_PAINT = ("#d9cbaa", "#ecdcae", "#ffffff", "#c5c8cd", "#f8bd7c", "#c9b0e8", "#8fdcd6")
"""The terrace, then rows 1 to 6."""
LAWN, EARTH, GRAVEL = "#bfe08f", "#d2a86f", "#8a7443"
OVERLAY = "#7b4a12"
SMALLEST_WITH_ICONS = 22


@dataclass(frozen=True)
class Plot:
    """Where a garden lies on the paper: the terrace's top left corner, and the size of a space."""

    x: float
    y: float
    size: float

    @property
    def terrace(self) -> float:
        return 0.75 * self.size

    def box(self, cell: Cell) -> Box:
        row, column = cell
        x = self.x + (column - 1) * self.size
        if row == 0:
            return Box(x, self.y, self.size, self.terrace)
        return Box(x, self.y + self.terrace + (row - 1) * self.size, self.size, self.size)

    def row(self, row: int, columns: int) -> Box:
        return self.box((row, 1))._replace(width=columns * self.size)

    def whole(self, garden: Garden) -> Box:
        return Box(self.x, self.y, garden.columns * self.size, self.terrace + garden.rows * self.size)


def draw_garden(garden: Garden, marks: Marks) -> Picture:
    plot = Plot(34, 24, 46)
    whole = plot.whole(garden)
    width = max(whole.x + whole.width + 10, 320 if marks.caption else 0)
    lines = -(-len(marks.caption) * 7.6 // (width - 20))
    caption = Box(10, whole.y + whole.height + 6, width - 20, 17 * lines)
    tops = ((column, plot.box((0, column)).centre[0]) for column in range(1, garden.columns + 1))
    return svg.document(
        width,
        caption.y + caption.height + 6,
        f"{describe(garden)} {marks.caption}".strip(),
        *(svg.text(x, 17, column, 12, svg.MUTED, "middle") for column, x in tops),
        *(
            svg.text(
                18,
                plot.box((row, 1)).centre[1] + 4,
                f"{row} {colour_of(row)[0].upper()}",
                12,
                svg.MUTED,
                "middle",
            )
            for row in range(1, garden.rows + 1)
        ),
        garden_layers(garden, plot, svg.SEAT_COLOURS[0]),
        draw_marks(marks, plot.box),
        svg.paragraph(caption, marks.caption) if marks.caption else "",
    )


@lru_cache(maxsize=32)
def garden_layers(garden: Garden, plot: Plot, colour: str, overlay: Overlay | None = None) -> str:
    occupied = cells(garden.tiles)
    bonuses = [bonus for bonus in (overlay.bonuses if overlay else ()) if not garden.is_occupied(bonus.cell)]
    return svg.group(
        _ground(garden.rows, garden.columns, plot),
        _overlay_ground(overlay, plot) if overlay else "",
        *(_bonus(bonus, plot.box(bonus.cell)) for bonus in bonuses),
        *(_path(plot, a, b) for a in occupied for b in neighbours(a)[2:] if garden.is_occupied(b)),
        *(tile(plot.box(cell), 0 if garden.gardeners & BIT[cell] else cell[1]) for cell in occupied),
        nobles(garden, plot, colour),
        aria_hidden="true",
    )


@lru_cache(maxsize=512)
def tile(space: Box, motif: int) -> str:
    """The tile with this column's motif or, for 0, its back: a gardener."""
    face = space.inset(space.width * 0.06)
    fill, edge = (LAWN, icons.HEDGE) if motif else (EARTH, icons.WOOD)
    if space.width < SMALLEST_WITH_ICONS:
        sign = (
            ""
            if motif
            else svg.text(face.centre[0], face.centre[1] + 3.5, "G", 10, anchor="middle", bold=True)
        )
        return svg.rect(face, icons.LEAF if motif else fill, 2, stroke=edge, stroke_width=0.7) + sign
    inner = face.inset(space.width * 0.03)
    icon = icons.motif(motif, inner) if motif else icons.gardener(inner)
    return svg.rect(face, fill, space.width / 9, stroke=edge, stroke_width=1.2) + icon


def nobles(garden: Garden, plot: Plot, colour: str) -> str:
    return "".join(_noble(plot, cell, colour) for cell in cells(garden.standing))


def row_labels(plot: Plot, garden: Garden, rules: Rules) -> str:
    """Left of each row its letter and value; right of it, its bonus when full."""
    labels = []
    for row in range(1, garden.rows + 1):
        band = plot.row(row, garden.columns)
        y, bonus = band.centre[1], rules.row_bonuses[row - 1]
        labels += [
            svg.rect(Box(band.x - 42, band.y + 3, 38, band.height - 6), ROW_PAINT[row], 6, stroke=svg.LINE),
            svg.text(band.x - 23, y + 3, rules.row_values[row - 1], 19, anchor="middle", bold=True),
            svg.text(band.x - 23, y + 17, colour_of(row), 8.5, anchor="middle"),
        ]
        if bonus:
            labels.append(svg.text(band.x + band.width + 15, y - 3, "full", 9, svg.MUTED, "middle"))
            labels.append(
                svg.text(band.x + band.width + 15, y + 10, f"+{bonus}", 12, svg.MUTED, "middle", True)
            )
    return svg.group(*labels, aria_hidden="true")


def describe(garden: Garden) -> str:
    nobles = ", ".join(f"{motif_of(c)} in row {row}" for c, row in enumerate(garden.nobles, 1) if row)
    tiles, gardeners = garden.tiles.bit_count(), garden.gardeners.bit_count()
    return (
        f"A garden with {tiles} tiles, {gardeners} of them gardeners. Nobles: {nobles or 'on the terrace'}."
    )


def describe_space(garden: Garden, cell: Cell) -> str:
    return f"row {cell[0]} ({colour_of(cell[0])}), {motif_of(cell[1])}: {KINDS[garden.kind(cell)]}"


@lru_cache(maxsize=16)
def _ground(rows: int, columns: int, plot: Plot) -> str:
    parts = [svg.rect(plot.row(row, columns), ROW_PAINT[row], 0) for row in range(rows + 1)]
    for row in range(1, rows + 1):
        for column in range(1, columns + 1):
            box = plot.box((row, column))
            parts.append(svg.rect(box, radius=0, stroke="#000", stroke_opacity=0.1))
            if plot.size > 40:
                parts.append(icons.motif(column, box.inset(plot.size * 0.18), faint=True))
    edge = Box(plot.x, plot.y, columns * plot.size, plot.terrace + rows * plot.size)
    return "".join(parts) + svg.rect(edge, radius=2, stroke=GRAVEL, stroke_width=1.5)


def _path(plot: Plot, a: Cell, b: Cell) -> str:
    """Gravel across the gap between two tiles: an edge of the graph."""
    return svg.polyline([plot.box(a).centre, plot.box(b).centre], GRAVEL, plot.size / 4)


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
    if box.width < SMALLEST_WITH_ICONS:
        return svg.text(x, y + 3, points, 9, colour, "middle", bold=True)
    if box.width < 40:
        return svg.text(x, y + 4, points + bonus.filling[0].upper(), 11, colour, "middle", bold=True)
    return badge((x, y - 6), points, colour, 14) + svg.text(x, y + 17, bonus.filling, 10.5, anchor="middle")
