"""A whole farm: where its cells go in the space there is, and the drawing that analyses mark up."""

from collections.abc import Collection
from functools import lru_cache

from gamekit.core.cells import Cell
from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.marks import Marks, draw_marks
from gamekit.core.drawing.svg import Box, Picture
from gamekit.core.words import counted
from gamekit.fields_of_green import Farm
from gamekit.fields_of_green.drawing import locations
from gamekit.fields_of_green.drawing.pictures import Strip, strip
from gamekit.fields_of_green.rules.layout import FarmLayout

MEADOW = "#e4ebcd"
NUMBERS = 16
"""The room for the numbers of rows and columns, left of a plot and above it."""

_MOST_STRETCH = 1.55
_LEAST_WIDTH, _LEAST_HEIGHT = 52, 42  # of a cell whose name can be read
_RIM_SHARE, _LEAST_RIM = 0.66, svg.SMALLEST_TARGET + 4


class Plot:
    """Where the cells of some rows and columns lie.

    They fill `room` from the origin on, with their numbers, or exceed it to stay legible. `rim` adds a
    thinner ring of cells, for the sites around a farm.

    Attributes:
        boxes: The box of each cell, in reading order.
        size: The shorter side of a location.
        extent: What the cells and their numbers cover.
        numbering: The numbers along the edges, since refusals and notation name cells by them.
    """

    def __init__(self, rows: range, columns: range, room: Box, largest: float, rim: bool = False) -> None:
        def pitch(space: float, count: int, most: float) -> float:
            space -= NUMBERS + 2
            return min(most, space / (count + 2 * _RIM_SHARE * rim), (space - 2 * _LEAST_RIM * rim) / count)

        width = max(_LEAST_WIDTH, pitch(room.width, len(columns), largest * 1.1))
        height = max(_LEAST_HEIGHT, pitch(room.height, len(rows), largest))
        width, height = int(min(width, height * _MOST_STRETCH)), int(min(height, width * 1.15))
        gap = 3 if min(width, height) < 60 else 4
        down, across = _lanes(rows, height, rim), _lanes(columns, width, rim)
        self.boxes = {
            (row, column): Box(x, y, w, h).inset(gap / 2)
            for row, (y, h) in down.items()
            for column, (x, w) in across.items()
        }
        self.size = min(width, height) - gap
        right, bottom = sum(across[max(across)]), sum(down[max(down)])
        self.extent = Box(-NUMBERS, -NUMBERS, right + NUMBERS + 2, bottom + NUMBERS + 2)
        self.numbering = svg.group(
            *(svg.text(-2, y + h / 2 + 4, n, 11, svg.MUTED, "end") for n, (y, h) in down.items()),
            *(svg.text(x + w / 2, -3, n, 11, svg.MUTED, "middle") for n, (x, w) in across.items()),
            aria_hidden="true",
        )


def extent(cells: Collection[Cell]) -> tuple[range, range]:
    """The rows and the columns that the cells span."""
    rows, columns = zip(*(cells or [(1, 1)]), strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def goods_strip(farm: Farm, size: float, gap: float) -> Strip:
    """The farm's coins, water and food as a row of figures and pictures."""
    items = [
        (farm.coins, "coins"),
        (sum(farm.water.values()), "water"),
        (f"{farm.food}/{farm.food_capacity}", "food"),
    ]
    return strip(items, size, gap)


def describe_goods(farm: Farm) -> str:
    """The farm's coins, water and food in words."""
    coins, water = counted(farm.coins, "coin"), sum(farm.water.values())
    return f"{coins}, {water} water, {farm.food} of {farm.food_capacity} food"


def thumbnail(layout: FarmLayout, box: Box) -> str:
    """The farm's shape and the types of its cards, without words, in the middle of a box."""
    specks, width, height = _specks(layout)
    (x, y), scale = box.centre, min(1, box.width / width, box.height / height)
    return svg.placed(x - scale * width / 2, y - scale * height / 2, scale, specks)


@lru_cache(maxsize=512)
def _specks(layout: FarmLayout) -> tuple[str, int, int]:
    """A thumbnail at its full size, with its width and its height."""
    (rows, columns), size = extent(layout.locations), locations.SPECK
    specks = (
        svg.placed((column - columns[0]) * size, (row - rows[0]) * size, 1, locations.draw_speck(location))
        for (row, column), location in layout.locations.items()
    )
    return svg.group(*specks), size * len(columns), size * len(rows)


def draw_farm(farm: Farm, marks: Marks | None = None) -> Picture:
    """A picture of a farm with marks over it. Marked cells outside the farm get room.

    With `marks.width` it is no wider than that, and a farm too large for it lies in a frame that pans.
    """
    marks = marks or Marks()
    rows, columns = extent({*farm.locations, *marks.cells()})
    room = Box(0, 0, min(860, (marks.width or 860) - 12), 500)
    plot = Plot(rows, columns, room, 80)
    width = max(plot.extent.width + 18, 420 if marks.caption else 230)
    field = Box(4, 4, width - 8, plot.extent.height + 8)
    if marks.width:
        width = min(width, marks.width)
        field = Box(4, 4, width - 8, min(field.height, room.height + 8))
    foot = field.bottom + 4
    extras = [(farm.vp, "vp")] * bool(farm.vp) + [(len(farm.spare), "equipment")] * bool(farm.spare)
    caption = lettering.wrapped(marks.caption, width - 20, lettering.ENDLESS, 13)
    cells = (
        plot.numbering,
        *(_cell(farm, cell, box) for cell, box in plot.boxes.items()),
        draw_marks(marks, plot.boxes.__getitem__),
    )
    focus = plot.boxes[marks.focus].centre if marks.focus else None
    return svg.document(
        width,
        foot + 26 + (caption.height + 6 if marks.caption else 0),
        f"A farm of {counted(len(farm.locations), 'location')}, with {describe_goods(farm)}",
        svg.rect(field, MEADOW, 7),
        svg.frame(field, plot.extent, "farm", "The farm", *cells, focus=focus),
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


def _lanes(numbers: range, size: float, rim: bool) -> dict[int, tuple[float, float]]:
    edge = max(_LEAST_RIM, int(size * _RIM_SHARE)) if rim else 0
    lanes = {number: (edge + index * size, size) for index, number in enumerate(numbers)}
    if not rim:
        return lanes
    return {numbers.start - 1: (0, edge), **lanes, numbers.stop: (edge + len(numbers) * size, edge)}
