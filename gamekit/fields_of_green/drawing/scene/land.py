"""The enlarged farm, and what a click on each of its cells means at each step."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.drawing import marks, svg
from gamekit.core.drawing.layout import below
from gamekit.core.drawing.scene import play_target
from gamekit.core.drawing.svg import Box, Point
from gamekit.core.protocol import Action
from gamekit.fields_of_green.drawing import farms, locations
from gamekit.fields_of_green.drawing.farms import Plot
from gamekit.fields_of_green.drawing.pictures import WARNING, WATER, picture
from gamekit.fields_of_green.drawing.scene import harvest_report, harvesting, overlays, questions, sites
from gamekit.fields_of_green.drawing.scene.context import Stage
from gamekit.fields_of_green.drawing.scene.pieces import ring
from gamekit.fields_of_green.model.actions import (
    Build,
    BuildTower,
    Equip,
    HarvestCard,
    Pick,
    Place,
    Pour,
    Restore,
    TakeWater,
)

_LARGEST = 96


class Click(NamedTuple):
    """What a click on one cell means. The fields are those of `svg.target`."""

    name: str
    label: str
    legal: bool
    face: str = ""
    """Drawn over the cell."""
    preview: str = ""
    repeats: bool = False


def draw(stage: Stage) -> str:
    """The meadow with the farm on it, in a frame that pans if the farm is too large for it."""
    farm, land = stage.shown_farm, stage.areas.land
    meadow, report = _meadow(land), harvest_report.current(stage)
    if report:
        card, used = harvest_report.draw(report, land)
        meadow, land = meadow + card, below(land, used)
    rim = stage.view.phase == "draft" and not stage.visiting
    plot = Plot.of(*farms.extent(farm.locations), land.inset(1), _LARGEST, rim)
    clicks = {} if stage.visiting else _clicks(stage, plot)
    open_sites, cells = set(farm.sites()), []
    # Legal choices come first, where the keyboard starts.
    for cell in sorted(plot, key=lambda cell: not (cell in clicks and clicks[cell].legal)):
        box, click = plot.box(cell), clicks.get(cell)
        if cell in farm.locations:
            ground = locations.draw_location(farm, cell, box)
            click = click or _selecting(stage, cell)
        else:
            ground = svg.rect(box, "#edf2dd" if cell in open_sites else "transparent", 5)
        if click:
            parts = (svg.rect(box), ground, click.face)
            ground = svg.target(
                click.name,
                click.label,
                *parts,
                legal=click.legal,
                preview=click.preview,
                repeats=click.repeats,
            )
        cells.append((click is not None and bool(click.preview), ground))
    # A preview must lie over its neighbours, so cells that have one are painted last.
    painted = (markup for _, markup in sorted(cells, key=lambda pair: pair[0]))
    over = svg.group(_overlay(stage, plot), pointer_events="none")
    parts = svg.group(farms.numbering(plot)), svg.group(*painted), over
    key, label = f"farm {stage.shown_seat}", f"{stage.look.names[stage.shown_seat]}'s farm"
    return svg.group(meadow) + svg.frame(land, plot.extent, key, label, *parts, focus=_attention(stage, plot))


@lru_cache(maxsize=8)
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


def _attention(stage: Stage, plot: Plot) -> Point | None:
    """The spot that a frame should bring into view, where the choices are few and may all be out of sight."""
    farm, view = stage.farm, stage.view
    cells: Sequence[Cell | None] = ()
    if given_up := questions.given_up(stage):
        cells = given_up
    elif stage.step == "pay" and view.payment:
        cells = [view.payment.cell]
    elif stage.step == "pour":
        cells = farm.towers_with_room()
    elif stage.step == "attach":
        cells = [view.just_built]
    elif stage.tile:
        cells = farm.hosts(stage.tile)
    elif stage.job == Restore():
        cells = [cell for cell, location in farm.locations.items() if not location.face_up]
    return next(
        (plot.box(cell).centre for cell in cells if cell and cell in plot and not stage.visiting), None
    )


def _selecting(stage: Stage, cell: Cell) -> Click:
    name = stage.select(cell=None if cell == stage.focus.cell else cell)
    return Click(name, locations.describe(stage.shown_farm, cell), legal=True)


def _clicks(stage: Stage, plot: Plot) -> dict[Cell, Click]:
    """The cells on which a click plays. A click on any other location selects it."""
    farm = stage.farm
    if stage.job == Restore():
        return _restoring(stage, plot)
    if stage.job:
        return _building(stage, plot, stage.job)
    if stage.tile:
        return _choosing(stage, plot, list(farm.locations), Equip, f"Put {stage.tile.name} on")
    if stage.step == "pay":
        return _choosing(stage, plot, list(farm.towers), TakeWater, "Take water from the")
    if stage.step == "pour":
        return _choosing(stage, plot, list(farm.towers), Pour, "Pour 1 water into the")
    if stage.step == "harvest":
        return {cell: _harvesting(stage, cell, plot) for cell in farm.unharvested() if cell in plot}
    return {}


def _choosing(
    stage: Stage, plot: Plot, cells: list[Cell], action: Callable[[Cell], Action], verb: str
) -> dict[Cell, Click]:
    clicks = {}
    for cell in filter(plot.__contains__, cells):
        legal, label = stage.allows(action(cell)), f"{verb} {locations.describe(stage.farm, cell)}"
        clicks[cell] = Click(
            stage.play(action(cell)),
            label,
            legal,
            _mark(plot.box(cell), legal),
            repeats=action in (Pour, TakeWater),
        )
    return clicks


def _mark(box: Box, legal: bool) -> str:
    if not legal:
        return svg.rect(box, farms.MEADOW, 5, fill_opacity=0.5)
    return ring(box.inset(-0.5), "#fff", 5) + ring(box.inset(-0.5), svg.CHOICE, 3.5)


def _placing(stage: Stage, job: Action, cell: Cell) -> str:
    return play_target(Place(cell)) if stage.step == "place" else stage.play(job, Place(cell))


def _restoring(stage: Stage, plot: Plot) -> dict[Cell, Click]:
    clicks = {}
    for cell, location in stage.farm.locations.items():
        if cell in plot:
            legal = not location.face_up and stage.allows_placing(Restore(), cell)
            label = f"Restore {location.card.name if location.card else location.name} at {cell}"
            clicks[cell] = Click(_placing(stage, Restore(), cell), label, legal, _mark(plot.box(cell), legal))
    return clicks


def _building(stage: Stage, plot: Plot, job: Action) -> dict[Cell, Click]:
    farm, card = stage.farm, stage.card
    assert card is not None
    open_sites = [cell for cell in farm.sites() if cell in plot]
    if job == Build():
        what, prospects = card.name, sites.card_prospects(farm, card)
        previews = {
            cell: overlays.supply(farm, plot, cell, farm.towers_in_reach(cell)) for cell in open_sites
        }
    elif job == BuildTower():
        reaches = {cell: sites.new_tower_reach(farm, cell) for cell in open_sites}
        what, prospects = "a tower", sites.tower_prospects(farm, reaches)
        previews = {cell: overlays.shade(plot, reach) for cell, reach in reaches.items()}
    else:
        silo = sites.Prospect(f"holds {farm.rules.silo_capacity} food", ([("", "silo")],), legal=True)
        what, prospects, previews = "a silo", dict.fromkeys(open_sites, silo), {}
    clicks = {}
    for cell in plot:
        if cell in prospects:
            prospect, name = prospects[cell], _placing(stage, job, cell)
            face, label = sites.draw_site(prospect, plot.box(cell)), f"{what} at {cell}: {prospect.words}"
            if stage.step == "pick" and not stage.lead_in:
                # F8: the pick is sealed first, so a site can only be looked at. A click on it makes the pick.
                click = Click(
                    play_target(Pick(card.name)), f"Pick {label}", stage.allows(Pick(card.name)), face
                )
            else:
                click = Click(
                    name, f"Build {label}", prospect.legal and stage.allows_placing(job, cell), face
                )
            clicks[cell] = click._replace(preview=previews.get(cell, ""))
        elif cell not in farm.locations:
            clicks[cell] = Click(_placing(stage, job, cell), f"Empty cell {cell}, next to no location", False)
    if stage.step:
        return clicks
    return {cell: click._replace(name=stage.select(), legal=False) for cell, click in clicks.items()}


def _harvesting(stage: Stage, cell: Cell, plot: Plot) -> Click:
    farm, box = stage.farm, plot.box(cell)
    outlook = harvesting.outlook(farm, cell)
    legal, at_stake = stage.allows(HarvestCard(cell)), cell in farm.unpaid()
    stopping = (stage.focus.mode == "stop" and at_stake) or cell in questions.given_up(stage)
    doomed = stopping or (at_stake and not outlook.payable)
    face = ring(box, svg.BAD) if doomed else _mark(box, legal)
    spot, words = (box.centre[0], box.y + box.height * 0.42), "turns" if stopping else outlook.warning
    if words and box.width < 6.9 * len(words) + 2:
        face += picture("warning", spot, plot.size * 0.5)
    elif words:
        face += marks.badge(spot, words, svg.BAD if doomed else WARNING, svg.SMALLEST_TEXT)
    return Click(play_target(HarvestCard(cell)), harvesting.label(farm, cell), legal, face)


def _overlay(stage: Stage, plot: Plot) -> str:
    farm, view, parts = stage.shown_farm, stage.view, []
    selected = stage.focus.cell if stage.focus.cell in farm.locations else None
    if selected:
        parts.append(overlays.selection(farm, plot, selected))
    if stage.step == "pay" and view.payment and not stage.visiting:
        parts.append(_payment(stage, plot))
    if stage.step == "pour" and not stage.visiting:
        boxes = (plot.box(tower) for tower in farm.towers_with_room() if tower in plot)
        parts += (marks.badge((box.x + box.width - 11, box.y + 9), "+1", svg.CHOICE) for box in boxes)
    if stage.step == "attach" and view.just_built and not stage.visiting:
        parts.append(overlays.rings(plot, [view.just_built], svg.SELECTED))
    if report := harvest_report.current(stage):
        parts.append(overlays.rings(plot, [turned.cell for turned in report.turned], svg.BAD))
    if stage.look.graph:
        parts.append(overlays.graph(farm, plot, selected))
    return "".join(parts)


def _payment(stage: Stage, plot: Plot) -> str:
    """The cell that is being paid for, the towers that could pay, and what each has given so far."""
    farm, payment = stage.farm, stage.view.payment
    assert payment is not None
    parts = []
    if payment.cell not in farm.locations and payment.cell in plot and stage.picked:
        parts.append(locations.draw_unbuilt(stage.picked, plot.box(payment.cell)))
    towers = [tower for tower in farm.towers if stage.allows(TakeWater(tower))]
    parts += [
        overlays.supply(farm, plot, payment.cell, towers),
        overlays.rings(plot, [payment.cell], svg.SELECTED),
    ]
    for tower in filter(plot.__contains__, dict.fromkeys(payment.towers)):
        box, given = plot.box(tower), payment.towers.count(tower)
        parts.append(marks.badge((box.x + box.width - 13, box.y + 11), f"\N{MINUS SIGN}{given}", WATER))
    return "".join(parts)
