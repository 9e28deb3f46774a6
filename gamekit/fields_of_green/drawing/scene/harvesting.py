"""The harvest in the tray: each card with what it takes and gives, and a warning where one is due."""

from typing import NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.scene import play_target
from gamekit.core.drawing.svg import Box
from gamekit.core.words import counted, listed
from gamekit.fields_of_green import Farm
from gamekit.fields_of_green.drawing.pictures import PALETTES, WARNING, picture, portrait, recipe
from gamekit.fields_of_green.drawing.scene.context import Stage
from gamekit.fields_of_green.drawing.scene.pieces import TRAY, below, grid, heading, panel
from gamekit.fields_of_green.model.actions import HarvestCard

_MOST_ROWS = 18
_TIP = (
    "Order matters. What one card gives can pay for the next, but food that does not fit in your silos "
    "is lost at once. A card that is not paid for turns face down."
)


class Outlook(NamedTuple):
    """What harvesting a card now would mean."""

    words: str
    payable: bool = False
    warning: str = ""
    """The trouble in two words, if there is any."""

    @property
    def colour(self) -> str:
        if not self.warning:
            return svg.GOOD if self.payable else svg.MUTED
        return WARNING if self.payable else svg.BAD


def outlook(farm: Farm, cell: Cell) -> Outlook:
    if cell in farm.harvested:
        return Outlook("harvested")
    if farm.harvest_refusal(cell) is None:
        if spill := farm.spill(cell):
            return Outlook(f"{spill} food would spill", payable=True, warning=f"spills {spill}")
        return Outlook("ready", payable=True)
    harvest = farm.harvests()[cell]
    at_hand = {
        "water": sum(farm.water[tower] for tower in harvest.towers),
        "food": farm.food if harvest.silo else 0,
        "coins": farm.coins,
    }
    # With enough of everything, the rules must forbid splitting the water among towers.
    short = [good for good, held in at_hand.items() if held < getattr(harvest.cost, good)] or ["water"]
    return Outlook(f"needs {listed(short)}, or turns face down", warning=f"lacks {short[0]}")


def terms(farm: Farm, cell: Cell) -> str:
    harvest = farm.harvests()[cell]
    gains = [str(harvest.gain)] * any(harvest.gain) + ["a refill of towers"] * bool(harvest.refills)
    return (
        f"takes {harvest.cost if any(harvest.cost) else 'nothing'}, gives {' and '.join(gains) or 'nothing'}"
    )


def label(farm: Farm, cell: Cell) -> str:
    return f"Harvest {farm.locations[cell].name} at {cell}: {terms(farm, cell)}; {outlook(farm, cell).words}"


def draw(stage: Stage) -> str:
    farm = stage.farm
    cells = list(farm.harvests())
    title = f"Harvest: {len(cells) - len(farm.unharvested())} of {counted(len(cells), 'card')} done"
    if len(cells) > _MOST_ROWS:
        cells = list(farm.unharvested())[:_MOST_ROWS]
    boxes = grid(below(TRAY.inset(5), 19), max(9, len(cells)), 1, 3)
    rows = (_row(stage, cell, box) for cell, box in zip(cells, boxes, strict=False))
    tip = lettering.paragraph(below(TRAY.inset(10), 350), _TIP, 11.5, svg.MUTED) if len(cells) <= 7 else ""
    return panel(TRAY) + heading(TRAY, title if cells else "Nothing to harvest") + "".join(rows) + tip


def _row(stage: Stage, cell: Cell, box: Box) -> str:
    farm, (x, y, width, height) = stage.farm, box
    card, harvest = farm.locations[cell].card, farm.harvests()[cell]
    assert card is not None
    done, roomy, choosing = cell in farm.harvested, height >= 30, stage.step == "harvest"
    state = outlook(farm, cell) if choosing or done else Outlook("waiting")
    art = min(36, height - 4)
    left, line = x + art + 9, y + (height * 0.31 if roomy else height / 2)
    edge = svg.CHOICE if state.payable else PALETTES[card.type].ground
    parts = [
        svg.rect(
            box, PALETTES[card.type].sky, 6, stroke=edge, stroke_width=1.5, fill_opacity=0.3 if done else 1
        ),
        picture(
            "done" if done else portrait(card), (x + 4 + art / 2, y + height / 2), art * (0.6 if done else 1)
        ),
        lettering.line(left, line + 4.5, card.name, 90, 12.5, svg.MUTED if done else svg.INK, bold=True),
        recipe(harvest.cost, harvest.gain, bool(harvest.refills), 12.5).at(x + width - 5, line, 98, "end"),
    ]
    if state.warning:
        parts.append(picture("warning", (left + 6, y + height * 0.74) if roomy else (left + 100, line), 13))
    if roomy:
        start = left + 16 * bool(state.warning)
        room = x + width - start - 4
        parts.append(lettering.line(start, y + height * 0.74 + 4, state.words, room, 11, state.colour))
    if not choosing:
        return "".join(parts)
    return svg.target(play_target(HarvestCard(cell)), label(farm, cell), *parts, legal=state.payable)
