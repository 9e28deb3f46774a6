"""What is laid over the enlarged farm: reach, supply paths and the graph."""

from collections.abc import Iterable, Sequence

from gamekit.core.cells import Cell, neighbours
from gamekit.core.drawing import marks, svg
from gamekit.fields_of_green import Farm
from gamekit.fields_of_green.drawing.farms import MEADOW, Plot
from gamekit.fields_of_green.drawing.pictures import FOOD, WATER
from gamekit.fields_of_green.drawing.scene.panels import ring


def shade(plot: Plot, cells: Iterable[Cell], colour: str = WATER) -> str:
    """A wash of colour over these cells."""
    return "".join(
        svg.rect(plot.boxes[cell], colour, 5, fill_opacity=0.2, stroke=colour, stroke_width=2.5)
        for cell in cells
        if cell in plot.boxes
    )


def veil(plot: Plot, cells: Iterable[Cell]) -> str:
    """Fades the cells that do not matter now."""
    return "".join(
        svg.rect(plot.boxes[cell], MEADOW, 5, fill_opacity=0.55) for cell in cells if cell in plot.boxes
    )


def rings(plot: Plot, cells: Iterable[Cell], colour: str) -> str:
    """An outline around each of these cells."""
    return "".join(ring(plot.boxes[cell], colour) for cell in cells if cell in plot.boxes)


def selection(farm: Farm, plot: Plot, cell: Cell) -> str:
    """What a selected tower or silo reaches, or what can supply a selected card."""
    kind = farm.locations[cell].kind
    if kind == "tower":
        reach = farm.reach_of(cell)
        shown = veil(plot, (other for other in farm.locations if other not in (cell, *reach)))
        shown += shade(plot, reach)
    elif kind == "silo":
        fed = (other for other in farm.locations if other != cell and cell in farm.silos_in_reach(other))
        shown = shade(plot, fed, FOOD)
    else:
        shown = supply(farm, plot, cell, farm.towers_in_reach(cell), farm.silos_in_reach(cell))
    return shown + rings(plot, [cell], svg.SELECTED)


def supply(farm: Farm, plot: Plot, cell: Cell, towers: Sequence[Cell], silos: Sequence[Cell] = ()) -> str:
    """The paths by which water and food come to a cell, side by side where they share steps."""
    parts = [rings(plot, towers, WATER), rings(plot, silos, FOOD)]
    for stores, colour, side in ((silos, FOOD, 1), (towers, WATER, -1)):
        offset = side * plot.size * 0.1 if towers and silos else 0
        for store in stores:
            centres = (plot.boxes[step].centre for step in farm.path(store, cell) if step in plot.boxes)
            points = [(x + offset, y + offset) for x, y in centres]
            parts.append(marks.arrow(points, colour, min(3.5, plot.size / 12)))
    return "".join(parts)


def graph(farm: Farm, plot: Plot, origin: Cell | None) -> str:
    """Nodes and edges. With an origin, each node carries its distance from there in steps."""
    nodes = {cell: plot.boxes[cell].centre for cell in farm.locations if cell in plot.boxes}
    steps, radius = farm.steps_from(origin) if origin else {}, 10
    parts = [svg.rect(plot.boxes[cell], "#fff", 5, fill_opacity=0.25) for cell in nodes]
    parts += (
        svg.polyline([centre, nodes[other]], svg.INK, radius * 0.3)
        for cell, centre in nodes.items()
        for other in neighbours(cell)
        if other > cell and other in nodes
    )
    for cell, (x, y) in nodes.items():
        fill = {"tower": "#bfe1fb", "silo": "#f7d9ae"}.get(farm.locations[cell].kind, "#fff")
        words = steps.get(cell, {"tower": "T", "silo": "S"}.get(farm.locations[cell].kind, ""))
        parts.append(svg.circle((x, y), radius, fill, stroke=svg.INK, stroke_width=radius * 0.2))
        parts.append(svg.text(x, y + radius * 0.42, words, radius * 1.2, anchor="middle", bold=True))
    return svg.group(*parts, class_="gk-graph")
