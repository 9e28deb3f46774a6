"""The empty cells around a farm, each showing what building there would bring."""

from collections.abc import Mapping
from functools import lru_cache
from operator import sub
from typing import NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.layout import Column
from gamekit.core.drawing.svg import Box
from gamekit.core.words import counted
from gamekit.fields_of_green import SILO, TOWER, Card, Farm, Goods
from gamekit.fields_of_green.drawing.pictures import Sign, amounts, first_fitting, picture, strip
from gamekit.fields_of_green.rules.layout import Harvest

Signs = tuple[Sign, ...]

_BEST, _WATERED, _DRY = "#ffe994", "#e2f2ff", "#f3ddd6"


class Prospect(NamedTuple):
    """What a site promises."""

    words: str
    lines: tuple[Signs, ...]
    legal: bool
    fill: str = "#fff"
    towers: tuple[Cell, ...] = ()
    """Those that would supply a card there."""


@lru_cache(maxsize=512)  # It is asked for again when the picked card is played.
def card_prospects(farm: Farm, card: Card) -> dict[Cell, Prospect]:
    """For each site, what the card would score there, whether it can be watered, and how it would harvest."""
    previews = {cell: farm.preview(card, cell) for cell in farm.sites()}
    scores = {preview.points for preview in previews.values()}
    nets = [_net(preview.harvest) for preview in previews.values() if preview.harvest]
    least = [min(good) for good in zip(*nets, strict=True)]
    prospects = {}
    for cell, preview in previews.items():
        harvest, facts = preview.harvest, [f"scores {counted(preview.points, 'point')}"]
        lines: list[Signs] = [((preview.points, "vp"),)]
        fill = "#fff"
        if not farm.price(card).water and not (harvest and harvest.cost.water):
            facts.append("needs no water")
        elif not preview.towers:
            facts.append("no tower is in reach")
            lines.insert(0, (("", "dry"),))
            fill = _DRY
        else:
            enough = "can be watered" if preview.watered else "too little to water it"
            facts.append(f"{preview.water} water in reach, {enough}")
            lines.insert(0, (("", "water"), ("", "done" if preview.watered else "warning")))
            fill = _WATERED if preview.watered else fill
        extra = Goods(*map(sub, _net(harvest), least)) if harvest else Goods()
        if any(extra):
            facts.append(f"each harvest leaves {extra} more than on some other sites")
            lines.append(tuple((f"+{amount}", good) for amount, good in amounts(extra)))
        if min(scores) < preview.points == max(scores) and fill != _DRY:
            fill = _BEST
        prospects[cell] = Prospect(", ".join(facts), tuple(lines), not preview.refusal, fill, preview.towers)
    return prospects


def _net(harvest: Harvest) -> Goods:
    return Goods(*map(sub, harvest.gain, harvest.cost))


def tower_prospects(farm: Farm, reaches: Mapping[Cell, list[Cell]]) -> dict[Cell, Prospect]:
    """For each site, how many thirsty cards are among the cells that a tower there `reaches`."""
    thirsty = {cell for cell, harvest in farm.harvests().items() if harvest.cost.water}
    served = {site: len(thirsty.intersection(reach)) for site, reach in reaches.items()}
    return {
        site: Prospect(
            f"reaches {counted(count, 'card')} whose harvest needs water",
            ((("", "tower"),), ((count, "water"),)),
            legal=True,
            fill=_BEST if count == max(served.values()) > min(served.values()) else "#fff",
        )
        for site, count in served.items()
    }


def silo_prospects(farm: Farm) -> dict[Cell, Prospect]:
    """For each site, how much food a silo there would hold."""
    prospects = {}
    for site in farm.sites():
        capacity = farm.layout.with_location(site, SILO).silo_capacity(site)
        prospects[site] = Prospect(f"holds {capacity} food", ((("", "silo"),),), legal=True)
    return prospects


def new_tower_reach(farm: Farm, site: Cell) -> list[Cell]:
    """The locations that a tower on this site would supply."""
    layout = farm.layout.with_location(site, TOWER)
    return [cell for cell in farm.locations if site in layout.towers_in_reach(cell)]


def legend(column: Column) -> None:
    """Add to a column what the signs on the sites mean."""
    rows: dict[str, list[Sign]] = {
        "points; gold cells score most": [("", "vp")],
        "can be watered": [("", "water"), ("", "done")],
        "too little water in reach": [("", "water"), ("", "warning")],
        "no tower in reach": [("", "dry")],
        "a better harvest there": [("+1", "food")],
    }
    for words, signs in rows.items():
        text = lettering.wrapped(words, column.box.width - 30, lettering.ENDLESS, 11)
        row = column.take(text.height, 1.5)
        column.add(strip(signs, 11, 0).at(row.x + 26, row.y + 6.5, anchor="end"))
        column.add(lettering.block(row.x + 30, row.y, text, svg.MUTED))


def draw_site(prospect: Prospect, box: Box) -> str:
    """A site with as many of its signs as fit the box."""
    face = _site(prospect.lines, prospect.legal, prospect.fill, Box(0, 0, box.width, box.height))
    return svg.placed(box.x, box.y, 1, face)


@lru_cache(maxsize=2048)
def _site(lines: tuple[Signs, ...], legal: bool, fill: str, box: Box) -> str:
    ground = svg.rect(
        box.inset(0.7),
        fill,
        5,
        fill_opacity=1 if legal else 0.4,
        stroke=svg.CHOICE if legal else svg.MUTED,
        stroke_width=(2.5 if fill == _BEST else 1.3) if legal else 0.7,
        stroke_dasharray=None if legal else "3 3",
    )
    (x, y), room = box.centre, box.width - 4
    if len(lines) == 1 and len(lines[0]) == 1 and lines[0][0][0] == "":
        return ground + picture(str(lines[0][0][1]), box.centre, min(box.width, box.height) * 0.7)
    most = int((box.height - 2) / 12.3)
    if len(lines) > most and strip([*lines[0], *lines[1]], 11, 1).fits(room):
        lines = (lines[0] + lines[1], *lines[2:])
    lines = lines[:most]
    step = min(18, (box.height - 3) / len(lines))
    size = max(svg.SMALLEST_TEXT, step * 0.78)
    # What is left out for want of room is still in the site's label.
    rows = (first_fitting(room, strip(line, size, 1), strip(line[:1], size, 1)) for line in lines)
    signs = (row.at(x, y + (n - (len(lines) - 1) / 2) * step, room, "middle") for n, row in enumerate(rows))
    return ground + svg.group(*signs, opacity=None if legal else 0.65)
