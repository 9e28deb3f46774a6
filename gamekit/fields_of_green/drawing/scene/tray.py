"""Whatever the viewer chooses from: cards, tiles, piles, harvest cards or the answers to a question."""

from functools import lru_cache

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.layout import Column, below, scrolled
from gamekit.core.drawing.scene import play_target
from gamekit.core.drawing.svg import Box
from gamekit.fields_of_green import Card, Farm, Tile
from gamekit.fields_of_green.drawing import cards
from gamekit.fields_of_green.drawing.pictures import WATER, amounts, picture, strip
from gamekit.fields_of_green.drawing.scene import detail, draw_split, harvest_list, questions
from gamekit.fields_of_green.drawing.scene.context import Context
from gamekit.fields_of_green.drawing.scene.panels import chip, heading, panel, ring, spoken, titled
from gamekit.fields_of_green.model.actions import Attach, Pick
from gamekit.fields_of_green.rules.building import card_sites

_FACES = 6
"""So many cards fill the tray. More of them scroll."""


def draw(context: Context) -> str:
    """The tray for the present step."""
    tray = context.areas.tray
    opened = "" if context.areas.has_side else detail.opened(context, tray, closable=True)
    if opened:
        return opened
    if context.view.is_over:
        return detail.score_lines(context, tray)
    if questions.turning(context):
        return questions.before_finishing(context)
    if context.step == "choose":
        return questions.choice(context)
    if context.step == "draw":
        return draw_split.draw(context)
    if context.step in ("keep", "attach"):
        return _tiles(context)
    if context.step == "equip" and context.tile:
        return _in_hand(context, context.tile, "The tile you kept")
    if context.view.phase == "harvest":
        return harvest_list.draw(context)
    if context.picked:
        return _in_hand(context, context.picked, "Your pick")
    return _cards(context) if context.items else _between_hands(context)


def _between_hands(context: Context) -> str:
    """What the year brings, for the moments in which the viewer holds no card."""
    view, income, tray = context.view, context.view.rules.income, context.areas.tray
    if view.phase != "upkeep" or view.year == 1:
        words = (
            "The cards are being drawn." if view.phase == "upkeep" else "This year's cards are all played."
        )
        return panel(tray) + lettering.paragraph(tray.inset(24), words, 13, svg.MUTED, centred=True)
    gains = strip([(f"+{amount}", good) for amount, good in amounts(income)], 22, 14)
    due, (x, y), size = context.farm.water_due, tray.centre, min(150, tray.height - 116)
    return "".join(
        (
            panel(tray),
            heading(tray, f"Income for year {view.year}"),
            spoken(f"Everyone gains {income}", gains.at(x, tray.y + 48, tray.width - 20, "middle")),
            picture("tower", (x, y + 14), size),
            svg.text(x, y + size / 2 + 40, f"{due} water to store", 16, WATER, "middle", True) if due else "",
        )
    )


def _cards(context: Context) -> str:
    tray, count = context.areas.tray, len(context.items)
    columns = 3 if tray.width >= 320 else 2
    rows = _FACES // columns
    # Of more cards than fit, a part of the next row shows that there is more.
    height = (tray.height - 22 * (count > _FACES) + 4) / rows - 4

    def fill(column: Column) -> None:
        for index, box in enumerate(column.take_grid(max(_FACES, count), columns, height)):
            card = context.items[index] if index < count else None
            if not isinstance(card, Card):
                column.add(svg.rect(box, radius=7, stroke=svg.LINE, stroke_dasharray="5 4"))
            else:
                face = cards.back(card.type, box) if card.is_hidden else cards.face(card, box)
                column.add(_item(context, index, box, face))

    return scrolled(tray, "hand", "Your cards", fill)


def _tiles(context: Context) -> str:
    tray, tiles = context.areas.tray, context.items
    across = 3 if tray.width >= 320 else 2
    columns = min(across, max(2, len(tiles))) if context.areas.is_stacked else 1 + (len(tiles) > 3)

    def fill(column: Column) -> None:
        needed = max(cards.height_for(tile, column.box.width / columns - 6) + 18 for tile in tiles)
        for index, box in enumerate(column.take_grid(len(tiles), columns, max(132, needed), 6)):
            column.add(
                _item(context, index, box, cards.large_face(tiles[index], box, 1.15 if columns == 1 else 1))
            )

    return titled(
        tray, "Keep one tile" if context.step == "keep" else "Equipment that you set aside", "tiles", fill
    )


def _in_hand(context: Context, design: Card | Tile, title: str) -> str:
    """The card or tile to be used now, and next to it the cards that are still to be picked from."""
    tray, view = context.areas.tray, context.view
    if context.areas.is_stacked:
        large = Box(tray.x + 6, tray.y + 24, min(190, tray.width * 0.48), min(200, tray.height - 30))
        rest = Box(large.right, tray.y, tray.right - large.right, tray.height)
    else:
        large = Box(tray.x + 16, tray.y + 25, tray.width - 32, 250)
        rest = below(tray, 284)

    def fill(column: Column) -> None:
        boxes = column.take_grid(len(context.items), 2 if column.box.width >= 190 else 1, 33)
        column.add(*(_item(context, n, box, chip(context.items[n], box)) for n, box in enumerate(boxes)))

    face = cards.large_face(design, large, min(1.55, max(1, large.width / 136)))
    parts = [panel(tray), heading(tray, title), spoken(cards.describe(design), face)]
    if context.items:
        same_hand = view.step == "pick" or view.players == 1
        words = "Still on offer" if view.players == 2 else "Your hand" if same_hand else "Your next hand"
        parts += [heading(rest, words), scrolled(below(rest.inset(6), 18), "next hand", words, fill)]
    return "".join(parts)


def _item(context: Context, index: int, box: Box, face: str) -> str:
    design, selected = context.items[index], index == context.focus.item
    if design.is_hidden:
        return spoken("A card that you have not seen", face)
    words = cards.describe(design)
    if context.step == "attach":
        action = Attach(design.name)
        legal = context.allows(action)
        edge = ring(box, svg.CHOICE) if legal else svg.rect(box, svg.PANEL, 7, fill_opacity=0.55)
        return svg.target(play_target(action), f"Place {words}", svg.rect(box), face, edge, legal=legal)
    if selected and context.step == "pick" and not context.lead_in:
        name, words = play_target(Pick(design.name)), f"Pick {words}"
    elif selected:
        name, words = context.select(item=None, mode=""), f"Put back {words}"
    else:
        name = context.select(item=index, mode="", seat=None)
    edge = ring(box, svg.SELECTED, 4) if selected else ""
    tag = _unaffordable(context.farm, design, box) if isinstance(design, Card) and box.height >= 60 else ""
    return svg.target(name, words, svg.rect(box), face, tag, edge)


@lru_cache(maxsize=2048)
def _unaffordable(farm: Farm, design: Card, box: Box) -> str:
    """A tag on a card whose price the viewer cannot meet. It can still be picked for another action."""
    if any(card_sites(farm, design)):
        return ""
    tag = Box(box.centre[0] - 24, box.y + 24, 52, 15)
    words = lettering.line(tag.centre[0], tag.y + 11.3, "can't pay", 48, 11, "#fff", "middle", True)
    return svg.rect(tag, svg.BAD, 3, stroke="#fff") + words
