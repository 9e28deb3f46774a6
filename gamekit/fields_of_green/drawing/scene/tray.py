"""The left column: whatever the viewer chooses from. Cards, tiles, piles or harvest cards."""

import math

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.scene import play_target
from gamekit.core.drawing.svg import Box
from gamekit.fields_of_green import Card, Tile
from gamekit.fields_of_green.drawing import cards
from gamekit.fields_of_green.drawing.pictures import WATER, amounts, picture, strip
from gamekit.fields_of_green.drawing.scene import detail, harvesting, splitting
from gamekit.fields_of_green.drawing.scene.context import Stage
from gamekit.fields_of_green.drawing.scene.pieces import TRAY, below, chip, grid, heading, panel, ring, spoken
from gamekit.fields_of_green.model.actions import Attach, Pick

_MOST_FACES = 8


def draw(stage: Stage) -> str:
    if stage.view.is_over:
        return detail.score_lines(stage, TRAY)
    if stage.step == "draw":
        return splitting.draw(stage)
    if stage.step in ("keep", "attach"):
        return _tiles(stage)
    if stage.step == "equip" and stage.tile:
        return _in_hand(stage, stage.tile, "The tile you kept")
    if stage.view.phase == "harvest":
        return harvesting.draw(stage)
    if stage.picked:
        return _in_hand(stage, stage.picked, "Your pick")
    if not stage.items:
        return _between_hands(stage)
    return _cards(stage) if len(stage.items) <= _MOST_FACES else _chips(stage, TRAY, 74)


def _between_hands(stage: Stage) -> str:
    """What the year brings, for the moments in which the viewer holds no card."""
    view, income, (x, y, width, _) = stage.view, stage.view.rules.income, TRAY
    if view.phase != "upkeep" or view.year == 1:
        words = (
            "The cards are being drawn." if view.phase == "upkeep" else "This year's cards are all played."
        )
        return panel(TRAY) + lettering.paragraph(TRAY.inset(24), words, 13, svg.MUTED, centred=True)
    gains = strip([(f"+{amount}", good) for amount, good in amounts(income)], 22, 14)
    due = stage.farm.water_due
    return "".join(
        (
            panel(TRAY),
            heading(TRAY, f"Income for year {view.year}"),
            spoken(f"Everyone gains {income}", gains.at(x + width / 2, y + 60, width - 20, "middle")),
            picture("tower", (x + width / 2, y + 200), 150),
            svg.text(x + width / 2, y + 310, f"{due} water to store", 16, WATER, "middle", True)
            if due
            else "",
        )
    )


def _cards(stage: Stage) -> str:
    boxes = list(grid(TRAY, max(3, math.ceil(len(stage.items) / 2)), 2))
    gaps = (
        svg.rect(box, radius=7, stroke=svg.LINE, stroke_dasharray="5 4") for box in boxes[len(stage.items) :]
    )
    faces = (
        _item(stage, index, box, cards.back(card.type, box) if card.is_hidden else cards.face(card, box))
        for index, (card, box) in enumerate(zip(stage.items, boxes, strict=False))
        if isinstance(card, Card)
    )
    return "".join((*gaps, *faces))


def _tiles(stage: Stage) -> str:
    title = "Keep one tile" if stage.step == "keep" else "Equipment that you set aside"
    area = below(TRAY.inset(6), 19)
    if len(stage.items) > _MOST_FACES:
        return panel(TRAY) + heading(TRAY, title) + _chips(stage, area)
    narrow = len(stage.items) > 3
    boxes = grid(area, max(3, math.ceil(len(stage.items) / 2)), 2 if narrow else 1, 6)
    faces = (
        _item(stage, index, box, cards.face(tile, box, 1 if narrow else 1.15))
        for index, (tile, box) in enumerate(zip(stage.items, boxes, strict=False))
    )
    return panel(TRAY) + heading(TRAY, title) + "".join(faces)


def _in_hand(stage: Stage, design: Card | Tile, title: str) -> str:
    """The card or tile to be used now, and under it the cards that are still to be picked from."""
    large = Box(TRAY.x + 16, TRAY.y + 25, TRAY.width - 32, 250)
    rest = below(TRAY, 284)
    parts = [
        panel(TRAY),
        heading(TRAY, title),
        spoken(cards.describe(design), cards.face(design, large, 1.55)),
    ]
    if stage.items:
        same_hand = stage.view.step == "pick" or stage.view.players == 1
        words = (
            "Still on offer" if stage.view.players == 2 else "Your hand" if same_hand else "Your next hand"
        )
        parts += [heading(rest, words), _chips(stage, below(rest.inset(6), 19))]
    return "".join(parts)


def _chips(stage: Stage, area: Box, height: float = 34) -> str:
    rows = max(math.ceil(len(stage.items) / 2), int(area.height / height))
    return "".join(
        _item(stage, index, box, chip(design, box))
        for index, (design, box) in enumerate(zip(stage.items, grid(area, rows, 2), strict=False))
    )


def _item(stage: Stage, index: int, box: Box, face: str) -> str:
    design, selected = stage.items[index], index == stage.focus.item
    if design.is_hidden:
        return spoken("A card that you have not seen", face)
    words = cards.describe(design)
    if stage.step == "attach":
        action = Attach(design.name)
        legal = stage.allows(action)
        edge = ring(box, svg.CHOICE) if legal else svg.rect(box, svg.PANEL, 7, fill_opacity=0.55)
        return svg.target(play_target(action), f"Place {words}", svg.rect(box), face, edge, legal=legal)
    if selected and stage.step == "pick" and not stage.lead_in:
        name, words = play_target(Pick(design.name)), f"Pick {words}"
    elif selected:
        name, words = stage.select(item=None, mode=""), f"Put back {words}"
    else:
        name = stage.select(item=index, mode="", seat=None)
    edge = ring(box, svg.SELECTED, 4) if selected else ""
    return svg.target(name, words, svg.rect(box), face, _unaffordable(stage, design, box), edge)


def _unaffordable(stage: Stage, design: Card | Tile, box: Box) -> str:
    """A tag on a card whose price the viewer cannot meet. It can still be picked for another action."""
    if not isinstance(design, Card) or box.height < 100:
        return ""
    farm, price = stage.farm, stage.farm.price(design)
    if price.coins <= farm.coins and price.food <= farm.food and price.water <= sum(farm.water.values()):
        return ""
    tag = Box(box.x + 1, box.y + 56, 48, 13)
    return svg.rect(tag, svg.BAD, 2) + svg.text(
        tag.centre[0], tag.y + 10, "can't pay", 10, "#fff", "middle", True
    )
