"""Faces and backs of cards and equipment tiles, and sheets of them."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.svg import Box, Picture
from gamekit.core.words import counted
from gamekit.fields_of_green import Card, Tile
from gamekit.fields_of_green.drawing.pictures import PALETTES, amounts, picture, portrait, star, strip

_BAND = 21
_TIMING = re.compile(r"(?<=[> ])(now|harvest|upkeep|end|always):", re.IGNORECASE)


def describe(design: Card | Tile) -> str:
    """Everything on a card or tile, for a screen reader."""
    ability = design.ability or "No ability"
    if isinstance(design, Tile):
        return f"{design.name}, equipment for: {design.host}. {ability}"
    price = f"costs {design.cost}" if any(design.cost) else "is free"
    kind = f"{design.subtype} {design.type}".strip()
    return f"{design.name}, {kind}, {price}, {counted(design.vp, 'point')}. {ability}"


def face(design: Card | Tile, box: Box, scale: float = 1) -> str:
    """A card or a tile that fills the box, with its lettering and pictures enlarged by `scale`."""
    return svg.placed(box.x, box.y, scale, _face(design, round(box.width / scale), round(box.height / scale)))


def back(card_type: str, box: Box) -> str:
    """The back of a card. A sealed pick shows no type."""
    colour = PALETTES[card_type].dark if card_type else svg.MUTED
    size = min(box.width, box.height)
    x, y = box.centre
    sign = picture(card_type, box.centre, size * 0.56) if card_type else ""
    return (
        svg.rect(box, colour, size * 0.1)
        + svg.rect(box.inset(size * 0.08), radius=size * 0.06, stroke="#fff", stroke_opacity=0.45)
        + (sign or svg.text(x, y + size * 0.2, "?", size * 0.6, "#fff", "middle", bold=True))
    )


def draw_card(design: Card | Tile) -> Picture:
    """One card or equipment tile, large."""
    box = Box(8, 8, 200, 236)
    if design.is_hidden:
        kind = design.type if isinstance(design, Card) else "equipment"
        return svg.document(216, 252, f"Face down: {kind or 'a card'}", back(kind, box))
    return svg.document(216, 252, describe(design), face(design, box, 1.45))


def draw_deck(designs: Iterable[Card | Tile]) -> Picture:
    """A sheet with one of each design, and under it how many copies there are."""
    shown = list(designs)
    columns, width, height = max(1, min(5, len(shown))), 146, 172
    parts = []
    for index, design in enumerate(shown):
        box = Box(10 + index % columns * (width + 10), 10 + index // columns * (height + 24), width, height)
        copies = f"{design.copies} {'copy' if design.copies == 1 else 'copies'}"
        label = svg.text(box.centre[0], box.y + height + 14, copies, 11, svg.MUTED, "middle")
        parts.append(svg.group(face(design, box, 1.1), label, role="img", aria_label=describe(design)))
    rows = math.ceil(len(shown) / columns)
    label = f"A sheet of {counted(len(shown), 'design')}"
    return svg.document(10 + columns * (width + 10), 10 + rows * (height + 24), label, *parts)


@lru_cache(maxsize=256)
def _face(design: Card | Tile, width: int, height: int) -> str:
    kind = design.type if isinstance(design, Card) else "equipment"
    palette = PALETTES[kind]
    # The picture gives way to a long ability.
    clauses, size = design.ability.replace("; ", ";\n"), 11 if len(design.ability) < 170 else 9
    ability = lettering.wrapped(clauses, width - 13, height - _BAND - 44, size)
    art = Box(0, _BAND, width, max(38, min(height * 0.42, height - _BAND - ability.height - 8)))
    top = (art.y + art.height + height - ability.height) / 2
    words = lettering.block(width / 2, top, ability, anchor="middle")
    horizon = art.y + art.height * 0.7
    hill = (
        f"M0 {horizon:.0f}q{width / 4:.0f}-9 {width / 2:.0f}-2t{width / 2:.0f}-3V{art.y + art.height:.0f}H0z"
    )
    return "".join(
        (
            svg.rect(Box(0, 0, width, height), svg.PANEL, 7),
            svg.rect(Box(0, 0, width, _BAND + 8), palette.dark, 7),
            svg.rect(art, palette.sky, 0),
            svg.element("path", d=hill, fill=palette.ground),
            picture(kind, (12, 11), 13),
            lettering.line(23, 15, design.name, width - 27, 12.5, "#fff", bold=True),
            _card_art(design, art) if isinstance(design, Card) else _tile_art(design, art),
            _TIMING.sub(rf'<tspan font-weight="700" fill="{palette.dark}">\1:</tspan>', words),
            svg.rect(Box(0, 0, width, height), radius=7, stroke=palette.dark, stroke_width=1.2),
        )
    )


def _card_art(card: Card, art: Box) -> str:
    price = amounts(card.cost) or [(0, "coins")]
    step = min(17, (art.height - 4) / len(price))
    parts = [picture(portrait(card), art.centre, min(art.height - 6, art.width - 66))]
    for row, item in enumerate(price):
        figures, y = strip([item], step - 5), art.y + 3 + row * step
        parts.append(svg.rect(Box(3, y, figures.width + 7, step - 1), "#fff", step / 2, fill_opacity=0.9))
        parts.append(figures.at(7, y + step / 2 - 0.5))
    if card.vp:
        parts.append(star(card.vp, (art.width - 16, art.y + 14), 24))
    if card.subtype:
        words = lettering.clipped(card.subtype, 52, 9)
        tag = Box(art.width - lettering.width_of(words, 9) - 7, art.y + art.height - 12, 0, 12)
        parts.append(svg.rect(tag._replace(width=art.width - tag.x), PALETTES[card.type].dark, 0))
        parts.append(svg.text(art.width - 3.5, tag.y + 9, words, 9, "#fff", "end"))
    return "".join(parts)


def _tile_art(tile: Tile, art: Box) -> str:
    size = min(art.height - 8, 36)
    host = Box(size + 12, art.y + 2, art.width - size - 16, art.height - 4)
    return picture("equipment", (7 + size / 2, art.centre[1]), size) + lettering.paragraph(
        host, f"Goes on: {tile.host}", 11, centred=True
    )
