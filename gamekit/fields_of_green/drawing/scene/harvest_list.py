"""The harvest in the tray: each card with what it takes and gives, and a warning where one is due."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.layout import Column
from gamekit.core.drawing.scene import play_target
from gamekit.core.drawing.svg import Box
from gamekit.core.words import counted, listed
from gamekit.fields_of_green import Card, Farm, Goods
from gamekit.fields_of_green.drawing.pictures import (
    PALETTES,
    WARNING,
    amounts,
    picture,
    portrait,
    recipe,
)
from gamekit.fields_of_green.drawing.scene.context import Context
from gamekit.fields_of_green.drawing.scene.panels import titled
from gamekit.fields_of_green.model.actions import HarvestCard
from gamekit.fields_of_green.rules.layout import Harvest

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
        """The ink for the words."""
        if not self.warning:
            return svg.GOOD if self.payable else svg.MUTED
        return WARNING if self.payable else svg.BAD


@lru_cache(maxsize=64)  # The list and the farm both ask.
def outlook(farm: Farm, cell: Cell, is_banned: bool) -> Outlook:
    """Whether the card on this cell can be harvested now, and what would go wrong."""
    if cell in farm.harvested:
        return Outlook("harvested")
    optional = cell not in farm.unpaid()
    if is_banned:
        return Outlook("a house rule forbids it", warning="" if optional else "forbidden")
    if farm.harvest_refusal(cell) is None:
        spill = farm.spill(cell)
        if spill:
            return Outlook(f"{spill} food would spill", payable=True, warning=f"spills {spill}")
        remarks = ["you choose how"] * (len(farm.harvest_options(cell)) > 1) + ["optional"] * optional
        return Outlook(", ".join(["ready", *remarks]), payable=True)
    stores = {"water": farm.towers_in_reach(cell), "food": farm.silos_in_reach(cell)}
    short = [good for _, good in amounts(farm.lacking(cell))] or ["water"]  # or new water waits to be poured
    warning = f"lacks {short[0]}"
    if not stores.get(short[0], True):
        store = "tower" if short[0] == "water" else "silo"
        short[0], warning = f"a {store} in reach", f"no {store}"
    if optional:
        return Outlook(f"needs {listed(short)}, but may be left")
    return Outlook(f"needs {listed(short)}, or turns face down", warning=warning)


def terms(farm: Farm, cell: Cell) -> str:
    """What the card on this cell takes and gives, in words."""
    return "; or ".join(map(_terms, farm.harvest_options(cell)))


@lru_cache(maxsize=512)
def _terms(option: Harvest) -> str:
    gain, loss = option.gain.less(Goods()), Goods().less(option.gain)
    gains = [str(gain)] * any(gain) + ["a refill of towers"] * bool(option.refills)
    return f"takes {option.cost}, gives {' and '.join(gains) or 'nothing'}" + f", loses {loss}" * any(loss)


def label(farm: Farm, cell: Cell, state: Outlook) -> str:
    """A click that harvests this cell, for a screen reader."""
    return f"Harvest {farm.locations[cell].name} at {cell}: {terms(farm, cell)}; {state.words}"


def names(farm: Farm, cells: Sequence[Cell]) -> str:
    """The names of the cards on these cells, each once, and at most three."""
    found = list(dict.fromkeys(farm.locations[cell].name for cell in cells))
    return listed(found if len(found) <= 3 else [*found[:2], f"{len(found) - 2} more"])


def draw(context: Context) -> str:
    """The tray with a row for each harvest card."""
    return _list(context.farm, context.areas.tray, context.step == "harvest", context.banned)


@lru_cache(maxsize=512)
def _list(farm: Farm, tray: Box, choosing: bool, banned: tuple[Cell, ...]) -> str:
    cells = list(farm.harvests())
    title = f"Harvest: {len(cells) - len(farm.unharvested())} of {counted(len(cells), 'card')} done"
    height = max(34, min(43, (tray.height - 25) // max(1, len(cells)) - 3))

    def fill(column: Column) -> None:
        column.add(*(_row(farm, cell, column.take(height, 3), choosing, cell in banned) for cell in cells))
        if column.height + 90 < column.box.height:
            column.take(4)
            column.write(_TIP, fill=svg.MUTED, indent=4)

    return titled(tray, title if cells else "Nothing to harvest", "harvest", fill)


def _row(farm: Farm, cell: Cell, box: Box, choosing: bool, is_banned: bool) -> str:
    card = farm.locations[cell].card
    assert card is not None
    done = cell in farm.harvested
    state = outlook(farm, cell, is_banned) if choosing or done else Outlook("waiting")
    face = _face(card, farm.harvest_options(cell), state, done, box._replace(x=0, y=0))
    face = svg.placed(box.x, box.y, 1, face)
    if not choosing:
        return face
    name = play_target(HarvestCard(cell))
    return svg.target(name, label(farm, cell, state), svg.rect(box), face, legal=state.payable)


@lru_cache(maxsize=1024)
def _face(card: Card, options: tuple[Harvest, ...], state: Outlook, done: bool, box: Box) -> str:
    """A row in a box at the origin."""
    width, height, art = box.width, box.height, min(36, box.height - 4)
    left, upper, lower = art + 9, height * 0.3, height * 0.74
    edge = svg.CHOICE if state.payable else PALETTES[card.type].ground
    room = min(150, (box.right - left) * 0.58)
    figures = recipe(options, 12.5, room)
    start = left + 16 * bool(state.warning)
    named = box.right - left - min(room, figures.width) - 9
    parts = [
        svg.rect(
            box, PALETTES[card.type].sky, 6, stroke=edge, stroke_width=1.5, fill_opacity=0.3 if done else 1
        ),
        picture("done" if done else portrait(card), (4 + art / 2, height / 2), art * (0.6 if done else 1)),
        lettering.line(left, upper + 4.5, card.name, named, 12.5, svg.MUTED if done else svg.INK, bold=True),
        figures.at(width - 5, upper, room, "end"),
        picture("warning", (left + 6, lower), 13) if state.warning else "",
        lettering.line(start, lower + 4, state.words, box.right - start - 4, 11, state.colour),
    ]
    return "".join(parts)
