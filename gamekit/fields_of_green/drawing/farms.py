"""A whole farm: where its cells go in the space there is, and the drawing that analyses mark up."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Self

from gamekit.core.cells import Cell
from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.marks import Marks, draw_marks
from gamekit.core.drawing.svg import Box, Picture
from gamekit.core.words import counted
from gamekit.fields_of_green import Farm
from gamekit.fields_of_green.drawing import locations
from gamekit.fields_of_green.drawing.pictures import Strip, strip

MEADOW = "#e4ebcd"
_MOST_STRETCH = 1.4


@dataclass(frozen=True)
class Plot:
    """The cells of some rows and columns, laid out in the middle of a box."""

    rows: dict[int, tuple[float, float]]
    """The top and the height of each row."""
    columns: dict[int, tuple[float, float]]
    size: float
    """The shorter side of a location."""
    gap: float

    @classmethod
    def of(cls, rows: range, columns: range, box: Box, largest: float, rim: float = 0) -> Self:
        """`rim` adds a ring of cells for the sites around a farm, this much as thick as the others."""
        width, height = box.width / (len(columns) + 2 * rim), box.height / (len(rows) + 2 * rim)
        width, height = min(width, largest * 1.1), min(height, largest)
        width, height = min(width, height * _MOST_STRETCH), min(height, width * _MOST_STRETCH)
        x, y = box.centre
        gap = min(4, min(width, height) / 14)
        return cls(
            _lanes(rows, y, height, rim), _lanes(columns, x, width, rim), min(width, height) - gap, gap
        )

    def box(self, cell: Cell) -> Box:
        (y, height), (x, width) = self.rows[cell[0]], self.columns[cell[1]]
        return Box(x, y, width, height).inset(self.gap / 2)

    def __contains__(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.columns

    def __iter__(self) -> Iterator[Cell]:
        return ((row, column) for row in self.rows for column in self.columns)


def extent(cells: Collection[Cell]) -> tuple[range, range]:
    """The rows and the columns that the cells span."""
    rows, columns = zip(*(cells or [(1, 1)]), strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def goods_strip(farm: Farm, size: float, gap: float) -> Strip:
    items = [
        (farm.coins, "coins"),
        (sum(farm.water.values()), "water"),
        (f"{farm.food}/{farm.food_capacity}", "food"),
    ]
    return strip(items, size, gap)


def describe_goods(farm: Farm) -> str:
    coins, water = counted(farm.coins, "coin"), sum(farm.water.values())
    return f"{coins}, {water} water, {farm.food} of {farm.food_capacity} food"


def numbering(plot: Plot) -> str:
    """Row and column numbers along the edges, since refusals and notation name cells by them."""
    left, top = next(iter(plot.columns.values()))[0], next(iter(plot.rows.values()))[0]
    size = min(10, max(7, plot.size * 0.6))
    return svg.group(
        *(svg.text(left - 2, y + h / 2 + 3.5, n, size, svg.MUTED, "end") for n, (y, h) in plot.rows.items()),
        *(svg.text(x + w / 2, top - 2, n, size, svg.MUTED, "middle") for n, (x, w) in plot.columns.items()),
        aria_hidden="true",
    )


def thumbnail(farm: Farm, box: Box) -> str:
    plot = Plot.of(*extent(farm.locations), box, 26)
    return "".join(
        locations.draw_speck(location, plot.box(cell)) for cell, location in farm.locations.items()
    )


def draw_farm(farm: Farm, marks: Marks | None = None) -> Picture:
    """A farm with marks over it. Marked cells outside the farm get room."""
    marks = marks or Marks()
    rows, columns = extent({*farm.locations, *marks.cells()})
    size = max(54, min(80, 820 / len(columns), 480 / len(rows)))
    width = max(len(columns) * size * 1.1 + 36, 420 if marks.caption else 230)
    field = Box(22, 18, width - 36, len(rows) * size)
    plot = Plot.of(rows, columns, field, size)
    foot = field.y + field.height + 12
    extras = [(farm.vp, "vp")] * bool(farm.vp) + [(len(farm.spare), "equipment")] * bool(farm.spare)
    caption = lettering.wrapped(marks.caption, width - 20, 200, 13)
    return svg.document(
        width,
        foot + 26 + (caption.height + 6 if marks.caption else 0),
        f"A farm of {counted(len(farm.locations), 'location')}, with {describe_goods(farm)}",
        svg.rect(Box(4, 4, width - 8, foot - 8), MEADOW, 7),
        numbering(plot),
        *(_cell(farm, cell, plot.box(cell)) for cell in plot),
        draw_marks(marks, plot.box),
        goods_strip(farm, 13, 10).at(12, foot + 10),
        strip(extras, 13, 10).at(width - 12, foot + 10, anchor="end"),
        lettering.block(10, foot + 25, caption),
    )


def _cell(farm: Farm, cell: Cell, box: Box) -> str:
    if cell not in farm.locations:
        return svg.rect(box, "#fff", 5, fill_opacity=0.3)
    label = locations.describe(farm, cell)
    title = svg.element("title", svg.safe(label))
    return svg.group(title, locations.draw_location(farm, cell, box), role="img", aria_label=label)


def _lanes(numbers: range, middle: float, size: float, rim: float) -> dict[int, tuple[float, float]]:
    start = middle - len(numbers) * size / 2
    lanes = {number: (start + index * size, size) for index, number in enumerate(numbers)}
    if not rim:
        return lanes
    edge = size * rim
    return {
        numbers.start - 1: (start - edge, edge),
        **lanes,
        numbers.stop: (start + len(numbers) * size, edge),
    }
