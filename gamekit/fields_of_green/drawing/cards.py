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

_BAND, _LEAST_ART = 21, 24
_STRESSED = re.compile(
    r"(?<=[> ])((?:now|harvest|upkeep|end|always):|(?:when|may|or|lose)(?=[< ]))", re.IGNORECASE
)
"""The words that say when an ability acts, or that it is no plain gain."""


@lru_cache(maxsize=256)
def describe(design: Card | Tile) -> str:
    """Everything on a card or tile, for a screen reader."""
    ability = design.ability or "No ability"
    if isinstance(design, Tile):
        return f"{design.name}, equipment for: {design.host}. {ability}"
    price = f"costs {design.cost}" if any(design.cost) else "is free"
    kind = f"{design.subtype} {design.type}".strip()
    return f"{design.name}, {kind}, {price}, {counted(design.vp, 'point')}. {ability}"


def face(design: Card | Tile, box: Box, scale: float = 1, on_paper: bool = False) -> str:
    """A card or a tile that fills the box, with its lettering and pictures enlarged by `scale`.

    `on_paper` there is no tooltip, so a long name wraps, and the type stands under it in words.
    """
    width, height = round(box.width / scale), round(box.height / scale)
    return svg.placed(box.x, box.y, scale, _face(design, width, height, on_paper))


@lru_cache(maxsize=2048)
def height_for(design: Card | Tile, width: float) -> float:
    """The least height at which a face of this width shows its whole ability."""
    return math.ceil(_BAND + _LEAST_ART + 6 + _ability(design, round(width), lettering.ENDLESS).height)


def large_face(design: Card | Tile, box: Box, most: float) -> str:
    """A face that is enlarged by up to `most`, as far as its whole ability still fits the box."""
    scales = (1 + (most - 1) * part for part in (1, 0.7, 0.4))
    scale = next((s for s in scales if height_for(design, box.width / s) * s <= box.height), 1)
    return face(design, box, scale)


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
    box = Box(8, 8, 200, max(236, height_for(design, 200)))
    if design.is_hidden:
        kind = design.type if isinstance(design, Card) else "equipment"
        return svg.document(216, 252, f"Face down: {kind or 'a card'}", back(kind, box))
    return svg.document(216, box.bottom + 8, describe(design), large_face(design, box, 1.45))


def draw_deck(designs: Iterable[Card | Tile]) -> Picture:
    """A sheet with one of each design, and under it how many copies there are."""
    shown = list(designs)
    columns, width = max(1, min(5, len(shown))), 146
    height = max([172, *(height_for(design, width) for design in shown)])
    parts = []
    for index, design in enumerate(shown):
        box = Box(10 + index % columns * (width + 10), 10 + index // columns * (height + 24), width, height)
        copies = f"{design.copies} {'copy' if design.copies == 1 else 'copies'}"
        label = svg.text(box.centre[0], box.y + height + 14, copies, 11, svg.MUTED, "middle")
        parts.append(svg.group(large_face(design, box, 1.1), label, role="img", aria_label=describe(design)))
    rows = math.ceil(len(shown) / columns)
    label = f"A sheet of {counted(len(shown), 'design')}"
    return svg.document(10 + columns * (width + 10), 10 + rows * (height + 24), label, *parts)


def _ability(design: Card | Tile, width: int, height: float) -> lettering.Wrapped:
    return lettering.wrapped(design.ability.replace("; ", ";\n"), width - 9, height, svg.SMALLEST_TEXT)


def _heading(design: Card | Tile, width: int, on_paper: bool) -> tuple[str, float]:
    """The lettering of the band at the top, and the height of that band."""
    if not on_paper:
        return lettering.line(23, 15, design.name, width - 27, 12.5, "#fff", bold=True), _BAND
    name = lettering.wrapped(design.name, (width - 27) / 1.08, lettering.ENDLESS, 12.5)  # Bold is wider.
    kind = f"{design.subtype} {design.type}".strip() if isinstance(design, Card) else "equipment"
    below = lettering.wrapped(kind, width - 27, lettering.ENDLESS, svg.SMALLEST_TEXT)
    bold_name = svg.group(lettering.block(23, 3.5, name, "#fff"), font_weight=700)
    return bold_name + lettering.block(23, 3 + name.height, below, "#fff"), name.height + below.height + 6


@lru_cache(maxsize=1024)
def _face(design: Card | Tile, width: int, height: int, on_paper: bool) -> str:
    heading, band = _heading(design, width, on_paper)
    kind = design.type if isinstance(design, Card) else "equipment"
    palette = PALETTES[kind]
    # The picture gives way to a long ability.
    ability = _ability(design, width, height - band - _LEAST_ART - 4)
    art = Box(0, band, width, max(_LEAST_ART, min(height * 0.42, height - band - ability.height - 8)))
    top = (art.y + art.height + height - ability.height) / 2
    words = lettering.block(width / 2, top, ability, anchor="middle")
    horizon = art.y + art.height * 0.7
    hill = (
        f"M0 {horizon:.0f}q{width / 4:.0f}-9 {width / 2:.0f}-2t{width / 2:.0f}-3V{art.y + art.height:.0f}H0z"
    )
    return "".join(
        (
            svg.rect(Box(0, 0, width, height), svg.PANEL, 7),
            svg.rect(Box(0, 0, width, band + 8), palette.dark, 7),
            svg.rect(art, palette.sky, 0),
            svg.element("path", d=hill, fill=palette.ground),
            picture(kind, (12, 11), 13),
            heading,
            _card_art(design, art, on_paper) if isinstance(design, Card) else _tile_art(design, art),
            _STRESSED.sub(rf'<tspan font-weight="700" fill="{palette.dark}">\1</tspan>', words),
            svg.rect(Box(0, 0, width, height), radius=7, stroke=palette.dark, stroke_width=1.2),
        )
    )


def _card_art(card: Card, art: Box, on_paper: bool) -> str:
    price = amounts(card.cost) or [(0, "coins")]
    stacked = art.height >= 17 * len(price) + 4
    rows = [strip([item], 12) for item in price] if stacked else [strip(price, svg.SMALLEST_TEXT)]
    subtype = "" if on_paper else lettering.clipped(card.subtype, 56, svg.SMALLEST_TEXT)
    tag = Box(art.width - lettering.width_of(subtype, svg.SMALLEST_TEXT) - 7, art.bottom - 13, 0, 13)
    left, right = max(row.width for row in rows) + 11, art.width - 28
    # In a low picture the subtype goes beside the name or, if that is too long, in the portrait's place.
    tagged = art.height >= 37
    beside = lettering.width_of(card.name, 12.5, bold=True) + 28 <= tag.x
    size = min(art.height - 3, art.width - 60) if art.height >= 44 else min(art.height - 2, right - left)
    middle = art.centre[0] if art.height >= 44 else (left + right) / 2
    if subtype and not tagged and not beside:
        parts = [lettering.line(middle, art.centre[1] + 4, subtype, right - left, 11, svg.INK, "middle")]
    else:
        parts = [picture(portrait(card), (middle, art.centre[1]), size)] if size >= 14 else []
    for n, figures in enumerate(rows):
        y = art.y + 3 + n * 17
        parts.append(svg.rect(Box(3, y, figures.width + 7, 16), "#fff", 8, fill_opacity=0.9))
        parts.append(figures.at(7, y + 8))
    if card.vp:
        parts.append(star(card.vp, (art.width - 15, art.y + min(14, art.height / 2)), 23))
    if subtype and beside and art.height < 44:
        parts.append(svg.text(art.width - 5, 15, subtype, svg.SMALLEST_TEXT, "#fff", "end"))
    elif subtype and tagged:
        parts.append(svg.rect(tag._replace(width=art.width - tag.x), PALETTES[card.type].dark, 0))
        parts.append(svg.text(art.width - 3.5, tag.y + 10, subtype, svg.SMALLEST_TEXT, "#fff", "end"))
    return "".join(parts)


def _tile_art(tile: Tile, art: Box) -> str:
    size = min(art.height - 6, 36, art.width / 4)
    host = Box(size + 9, art.y, art.width - size - 11, max(27, art.height))
    words = f"Goes on: {tile.host}" if art.height >= 40 else f"On: {tile.host}"
    return picture("equipment", (5 + size / 2, art.centre[1]), size) + lettering.paragraph(
        host, words, svg.SMALLEST_TEXT, centred=True
    )
