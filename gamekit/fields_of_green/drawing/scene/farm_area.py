"""The enlarged farm on its meadow, and what is laid over it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random

from gamekit.core.cells import Cell
from gamekit.core.drawing import marks, svg
from gamekit.core.drawing.layout import below
from gamekit.core.drawing.svg import Box, Point
from gamekit.fields_of_green import Farm
from gamekit.fields_of_green.drawing import farms, locations
from gamekit.fields_of_green.drawing.farms import Plot
from gamekit.fields_of_green.drawing.pictures import WATER
from gamekit.fields_of_green.drawing.scene import cell_clicks, harvest_report, overlays, questions
from gamekit.fields_of_green.drawing.scene.context import Context, Focus
from gamekit.fields_of_green.model.actions import Restore, TakeWater
from gamekit.fields_of_green.rules.harvest import HarvestReport
from gamekit.fields_of_green.rules.layout import FarmLayout

_LARGEST = 96


def draw(context: Context) -> str:
    """The meadow with the farm on it, in a frame that pans if the farm is too large for it."""
    farm, land = context.shown_farm, context.areas.land
    meadow, report = _meadow(land), harvest_report.current(context)
    if report:
        card, used = harvest_report.draw(report, land)
        meadow, land = meadow + card, below(land, used)
    rim = context.view.phase == "draft" and not context.visiting
    plot = _plot(farm.layout, land, rim)
    clicks = {} if context.visiting else cell_clicks.playing(context, plot)
    cells = _cells(farm, plot, context.focus, clicks) if clicks else _at_rest(farm, land, rim, context.focus)
    over = svg.group(_overlay(context, plot, report), pointer_events="none")
    key, label = f"farm {context.shown_seat}", f"{context.look.names[context.shown_seat]}'s farm"
    return svg.group(meadow) + svg.frame(
        land, plot.extent, key, label, cells, over, focus=_attention(context, plot)
    )


@lru_cache(maxsize=512)
def _plot(layout: FarmLayout, land: Box, rim: bool) -> Plot:
    return Plot.of(*farms.extent(layout.locations), land.inset(1), _LARGEST, rim)


@lru_cache(maxsize=600)
def _at_rest(farm: Farm, land: Box, rim: bool, focus: Focus) -> str:
    """The cells of a farm on which no click plays."""
    return _cells(farm, _plot(farm.layout, land, rim), focus, {})


def _cells(farm: Farm, plot: Plot, focus: Focus, clicks: Mapping[Cell, cell_clicks.Click]) -> str:
    open_sites, cells = set(farm.sites()), []
    # Legal choices come first, where the keyboard starts.
    for cell in sorted(plot, key=lambda cell: not (cell in clicks and clicks[cell].legal)):
        box, click = plot.box(cell), clicks.get(cell)
        if cell in farm.locations:
            ground = locations.draw_location(farm, cell, box)
            click = click or cell_clicks.selecting(farm, focus, cell)
        else:
            ground = svg.rect(box, "#edf2dd" if cell in open_sites else "transparent", 5)
        if click:
            name, label, legal, face, preview, repeats = click
            ground = svg.target(
                name, label, svg.rect(box), ground, face, legal=legal, preview=preview, repeats=repeats
            )
        cells.append((click is not None and bool(click.preview), ground))
    # A preview must lie over its neighbours, so cells that have one are painted last.
    painted = (markup for _, markup in sorted(cells, key=lambda pair: pair[0]))
    return svg.group(farms.numbering(plot)) + svg.group(*painted)


@lru_cache(maxsize=64)
def _meadow(land: Box) -> str:
    room, rng = land.inset(14), Random(1)
    tufts = "".join(
        f"M{rng.uniform(room.x, room.right):.0f} {rng.uniform(room.y, room.bottom):.0f}l-3-6m3 6 1-8m-1 8 5-5"
        for _ in range(int(room.width * room.height / 3600))
    )
    grass = svg.element(
        "path", d=tufts, stroke="#c4d4a0", stroke_width=1.5, stroke_linecap="round", fill="none"
    )
    return svg.rect(land, farms.MEADOW, 7) + grass


def _attention(context: Context, plot: Plot) -> Point | None:
    """The spot that a frame should bring into view, where the choices are few and may all be out of sight."""
    farm, view = context.farm, context.view
    cells: Sequence[Cell | None] = ()
    if questions.turning(context):
        cells = questions.turning(context)
    elif context.step == "pay" and view.payment:
        cells = [view.payment.cell]
    elif context.step == "choose" and view.choice:
        cells = [view.choice.cell]
    elif context.step == "pour":
        cells = farm.towers_with_room()
    elif context.step == "attach":
        cells = [view.just_built]
    elif context.tile:
        cells = farm.hosts(context.tile)
    elif context.job == Restore():
        cells = [cell for cell, location in farm.locations.items() if not location.face_up]
    return next(
        (plot.box(cell).centre for cell in cells if cell and cell in plot and not context.visiting), None
    )


def _overlay(context: Context, plot: Plot, report: HarvestReport | None) -> str:
    farm, view, parts = context.shown_farm, context.view, []
    selected = context.focus.cell if context.focus.cell in farm.locations else None
    if selected:
        parts.append(overlays.selection(farm, plot, selected))
    if context.step == "pay" and view.payment and not context.visiting:
        parts.append(_payment(context, plot))
    if context.step == "pour" and not context.visiting:
        boxes = (plot.box(tower) for tower in farm.towers_with_room() if tower in plot)
        parts += (marks.badge((box.x + box.width - 11, box.y + 9), "+1", svg.CHOICE) for box in boxes)
    if context.step == "attach" and view.just_built and not context.visiting:
        parts.append(overlays.rings(plot, [view.just_built], svg.SELECTED))
    if context.step == "choose" and view.choice and not context.visiting:
        parts.append(overlays.rings(plot, [view.choice.cell], svg.SELECTED))
    if report:
        parts.append(overlays.rings(plot, [turned.cell for turned in report.turned], svg.BAD))
    if context.look.graph:
        parts.append(overlays.graph(farm, plot, selected))
    return "".join(parts)


def _payment(context: Context, plot: Plot) -> str:
    """The cell that is being paid for, the towers that could pay, and what each has given so far."""
    farm, payment = context.farm, context.view.payment
    assert payment is not None
    parts = []
    if payment.cell not in farm.locations and payment.cell in plot and context.picked:
        parts.append(locations.draw_unbuilt(context.picked, plot.box(payment.cell)))
    towers = [tower for tower in farm.towers if context.allows(TakeWater(tower))]
    parts += [
        overlays.supply(farm, plot, payment.cell, towers),
        overlays.rings(plot, [payment.cell], svg.SELECTED),
    ]
    for tower in filter(plot.__contains__, dict.fromkeys(payment.towers)):
        box, given = plot.box(tower), payment.towers.count(tower)
        parts.append(marks.badge((box.x + box.width - 13, box.y + 11), f"\N{MINUS SIGN}{given}", WATER))
    return "".join(parts)
