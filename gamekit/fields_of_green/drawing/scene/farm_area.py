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

_LARGEST = 96
_shared_plot = lru_cache(maxsize=512)(Plot)


def draw(context: Context) -> str:
    """The meadow with the farm on it, in a frame that pans if the farm is too large for it."""
    farm, land = context.shown_farm, context.areas.land
    meadow, report = _meadow(land), harvest_report.current(context)
    if report:
        card, used = harvest_report.draw(report, land)
        meadow, land = meadow + card, below(land, used)
    rim = context.view.phase == "draft" and not context.visiting
    plot = _shared_plot(*farms.extent(farm.locations), land.inset(1), _LARGEST, rim)
    clicks = {} if context.visiting else cell_clicks.playing(context, plot)
    cells = _cells(farm, plot, context.focus, clicks) if clicks else _at_rest(farm, plot, context.focus)
    over = svg.group(_overlay(context, plot, report), pointer_events="none")
    key, label = f"farm {context.shown_seat}", f"{context.look.names[context.shown_seat]}'s farm"
    return svg.group(meadow) + svg.frame(
        land, plot.extent, key, label, cells, over, focus=_attention(context, plot)
    )


@lru_cache(maxsize=600)
def _at_rest(farm: Farm, plot: Plot, focus: Focus) -> str:
    """The cells of a farm on which no click plays."""
    return _cells(farm, plot, focus, {})


@lru_cache(maxsize=512)
def _locations(farm: Farm, plot: Plot) -> dict[Cell, tuple[str, str]]:
    """The drawing and the label of each location."""
    drawn = {}
    for cell in farm.locations:
        box = plot.boxes[cell]
        drawn[cell] = svg.rect(box) + locations.draw_location(farm, cell, box), locations.describe(farm, cell)
    return drawn


def _cells(farm: Farm, plot: Plot, focus: Focus, clicks: Mapping[Cell, cell_clicks.Click]) -> str:
    def layer(cell: Cell) -> tuple[bool, bool]:
        """Legal choices come first, for the keyboard. A preview comes last, to lie over its neighbours."""
        click = clicks.get(cell)
        return (bool(click.preview), not click.legal) if click else (False, True)

    built, open_sites, cells = _locations(farm, plot), farm.sites(), []
    for cell in sorted(plot.boxes, key=layer):
        click = clicks.get(cell)
        if cell in built:
            markup, label = built[cell]
            click = click or cell_clicks.selecting(focus, cell, label)
        else:
            markup = svg.rect(plot.boxes[cell], "#edf2dd" if cell in open_sites else "transparent", 5)
        if click:
            name, label, legal, face, preview, repeats = click
            markup = svg.target(name, label, markup, face, legal=legal, preview=preview, repeats=repeats)
        cells.append(markup)
    return svg.group(plot.numbering) + svg.group(*cells)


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
        (plot.boxes[cell].centre for cell in cells if cell and cell in plot.boxes and not context.visiting),
        None,
    )


def _overlay(context: Context, plot: Plot, report: HarvestReport | None) -> str:
    farm, view, parts = context.shown_farm, context.view, []
    selected = context.focus.cell if context.focus.cell in farm.locations else None
    if selected:
        parts.append(overlays.selection(farm, plot, selected))
    if context.step == "pay" and view.payment and not context.visiting:
        parts.append(_payment(context, plot))
    if context.step == "pour" and not context.visiting:
        boxes = (plot.boxes[tower] for tower in farm.towers_with_room() if tower in plot.boxes)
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
    if payment.cell not in farm.locations and payment.cell in plot.boxes and context.picked:
        parts.append(locations.draw_unbuilt(context.picked, plot.boxes[payment.cell]))
    towers = [tower for tower in farm.towers if context.allows(TakeWater(tower))]
    parts += [
        overlays.supply(farm, plot, payment.cell, towers),
        overlays.rings(plot, [payment.cell], svg.SELECTED),
    ]
    for tower in filter(plot.boxes.__contains__, dict.fromkeys(payment.towers)):
        box, given = plot.boxes[tower], payment.towers.count(tower)
        parts.append(marks.badge((box.x + box.width - 13, box.y + 11), f"\N{MINUS SIGN}{given}", WATER))
    return "".join(parts)
