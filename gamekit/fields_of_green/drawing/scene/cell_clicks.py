"""What a click on each cell of the farm means at each step, and how that cell is marked."""

from collections.abc import Callable
from typing import NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.drawing import marks, svg
from gamekit.core.drawing.scene import play_target
from gamekit.core.drawing.svg import Box
from gamekit.core.protocol import Action
from gamekit.fields_of_green.drawing import farms, locations
from gamekit.fields_of_green.drawing.farms import Plot
from gamekit.fields_of_green.drawing.pictures import WARNING, picture
from gamekit.fields_of_green.drawing.scene import harvest_list, overlays, questions, sites
from gamekit.fields_of_green.drawing.scene.context import Context, Focus, selection
from gamekit.fields_of_green.drawing.scene.panels import ring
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


class Click(NamedTuple):
    """What a click on one cell means. The fields are those of `svg.target`."""

    name: str
    label: str
    legal: bool
    face: str = ""
    """Drawn over the cell."""
    preview: str = ""
    repeats: bool = False


def selecting(focus: Focus, cell: Cell, label: str) -> Click:
    """The click that selects a location, or puts it back."""
    name = selection(focus, cell=None if cell == focus.cell else cell)
    return Click(name, label, legal=True)


def playing(context: Context, plot: Plot) -> dict[Cell, Click]:
    """The cells on which a click plays. A click on any other location selects it."""
    farm = context.farm
    if context.job == Restore():
        return _restoring(context, plot)
    if context.job:
        return _building(context, plot, context.job)
    if context.tile:
        return _choosing(context, plot, list(farm.locations), Equip, f"Put {context.tile.name} on")
    if context.step == "pay":
        return _choosing(context, plot, list(farm.towers), TakeWater, "Take water from the")
    if context.step == "pour":
        return _choosing(context, plot, list(farm.towers), Pour, "Pour 1 water into the")
    if context.step == "harvest":
        return {cell: _harvesting(context, cell, plot) for cell in farm.unharvested()}
    return {}


def _choosing(
    context: Context, plot: Plot, cells: list[Cell], action: Callable[[Cell], Action], verb: str
) -> dict[Cell, Click]:
    clicks = {}
    for cell in cells:
        legal, label = context.allows(action(cell)), f"{verb} {locations.describe(context.farm, cell)}"
        clicks[cell] = Click(
            context.play(action(cell)),
            label,
            legal,
            _mark(plot.boxes[cell], legal),
            repeats=action in (Pour, TakeWater),
        )
    return clicks


def _mark(box: Box, legal: bool) -> str:
    if not legal:
        return svg.rect(box, farms.MEADOW, 5, fill_opacity=0.5)
    return ring(box.inset(-0.5), "#fff", 5) + ring(box.inset(-0.5), svg.CHOICE, 3.5)


def _placing(context: Context, job: Action, cell: Cell) -> str:
    return play_target(Place(cell)) if context.step == "place" else context.play(job, Place(cell))


def _restoring(context: Context, plot: Plot) -> dict[Cell, Click]:
    clicks = {}
    for cell, location in context.farm.locations.items():
        legal = not location.face_up and context.allows_placing(Restore(), cell)
        label = f"Restore {location.card.name if location.card else location.name} at {cell}"
        clicks[cell] = Click(_placing(context, Restore(), cell), label, legal, _mark(plot.boxes[cell], legal))
    return clicks


def _building(context: Context, plot: Plot, job: Action) -> dict[Cell, Click]:
    farm, card = context.farm, context.card
    assert card is not None
    open_sites = farm.sites()
    if job == Build():
        what, prospects = card.name, sites.card_prospects(farm, card)
        previews = {cell: overlays.supply(farm, plot, cell, prospects[cell].towers) for cell in open_sites}
    elif job == BuildTower():
        reaches = {cell: sites.new_tower_reach(farm, cell) for cell in open_sites}
        what, prospects = "a tower", sites.tower_prospects(farm, reaches)
        previews = {cell: overlays.shade(plot, reach) for cell, reach in reaches.items()}
    else:
        what, prospects, previews = "a silo", sites.silo_prospects(farm), {}
    # F8: the pick is sealed first, so a site can only be looked at. A click on it makes the pick.
    pick = Pick(card.name) if context.step == "pick" and not context.lead_in else None
    clicks = {}
    for cell, box in plot.boxes.items():
        if cell in farm.locations:
            continue
        name = _placing(context, job, cell) if context.step else context.select()
        if cell not in prospects:
            clicks[cell] = Click(name, f"Empty cell {cell}, next to no location", False)
            continue
        prospect = prospects[cell]
        if pick:
            verb, name, legal = "Pick", play_target(pick), context.allows(pick)
        else:
            verb, legal = "Build", prospect.legal and context.allows_placing(job, cell)
        label = f"{verb} {what} at {cell}: {prospect.words}"
        clicks[cell] = Click(name, label, legal, sites.draw_site(prospect, box), previews.get(cell, ""))
    return clicks


def _harvesting(context: Context, cell: Cell, plot: Plot) -> Click:
    farm, box = context.farm, plot.boxes[cell]
    outlook = harvest_list.outlook(farm, cell, cell in context.banned)
    legal, at_stake = outlook.payable, cell in farm.unpaid()
    stopping = (context.focus.mode == "stop" and at_stake) or cell in questions.turning(context)
    doomed = stopping or (at_stake and not legal)
    face = ring(box, svg.BAD) if doomed else _mark(box, legal)
    spot, words = (box.centre[0], box.y + box.height * 0.42), "turns" if stopping else outlook.warning
    if words and box.width < 6.9 * len(words) + 2:
        face += picture("warning", spot, plot.size * 0.5)
    elif words:
        face += marks.badge(spot, words, svg.BAD if doomed else WARNING, svg.SMALLEST_TEXT)
    return Click(play_target(HarvestCard(cell)), harvest_list.label(farm, cell, outlook), legal, face)
