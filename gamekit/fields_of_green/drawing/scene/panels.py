"""The small parts that several areas of a scene use."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.layout import Column, below, scrolled
from gamekit.core.drawing.svg import Box
from gamekit.fields_of_green import Card, Tile
from gamekit.fields_of_green.drawing.pictures import PALETTES, Strip, first_fitting, type_sign


def panel(box: Box) -> str:
    """A pale card to draw on."""
    return svg.rect(box, svg.PANEL, 7, stroke=svg.LINE)


def heading(box: Box, words: str) -> str:
    """A bold line in the top left corner of a panel."""
    return lettering.line(box.x + 8, box.y + 16, words, box.width - 16, 12.5, bold=True)


def titled(box: Box, title: str, key: str, fill: Callable[[Column], None]) -> str:
    """A panel with a title, and under it what `fill` adds, which scrolls if it must."""
    return panel(box) + heading(box, title) + scrolled(below(box.inset(5), 18), key, title, fill)


def ring(box: Box, colour: str, width: float = 3) -> str:
    """An outline that takes no clicks."""
    return svg.rect(box, radius=6, stroke=colour, stroke_width=width, pointer_events="none")


def spoken(label: str, *children: str) -> str:
    """Figures and pictures with the words that a screen reader and a tooltip give for them."""
    return svg.group(svg.element("title", svg.safe(label)), *children, role="img", aria_label=label)


def button(
    box: Box,
    words: str,
    name: str,
    *,
    label: str = "",
    terms: Sequence[Strip] = (),
    filled: bool = False,
    legal: bool = True,
    colour: str = svg.CHOICE,
    repeats: bool = False,
    default: bool = False,
) -> str:
    """The target `name` as a button. The first of `terms` that fits, such as a price, is under its words."""
    colour = colour if legal else svg.MUTED
    (x, y), filled = box.centre, filled and legal
    dashes = None if legal else "4 3"
    face = svg.rect(
        box, colour if filled else svg.PANEL, 6, stroke=colour, stroke_width=1.5, stroke_dasharray=dashes
    )
    ink, price = "#fff" if filled else colour, first_fitting(box.width - 7, *terms)
    if price.markup:
        caption = lettering.line(x, y - 3, words, box.width - 6, 13, ink, "middle", bold=True)
        caption += svg.rect(Box(box.x + 3, y + 2, box.width - 6, box.height / 2 - 5), svg.PANEL)
        caption += svg.group(price.at(x, y + 10, box.width - 7, "middle"), opacity=None if legal else 0.7)
    elif lettering.width_of(words, 12, bold=True) > box.width - 6 and " " in words:
        lines = lettering.paragraph(
            box.inset(3)._replace(x=box.x + box.width * 0.06, width=box.width * 0.88), words, 12, ink, True
        )
        caption = svg.group(lines, font_weight=700)
    else:
        caption = lettering.line(x, y + 4.5, words, box.width - 6, 13, ink, "middle", bold=True)
    return svg.target(name, label or words, face, caption, legal=legal, repeats=repeats, default=default)


@lru_cache(maxsize=2048)
def chip(design: Card | Tile, box: Box, words: str = "") -> str:
    """A card or a tile as one short line: its name, or else `words`."""
    kind = design.type if isinstance(design, Card) else "equipment"
    palette, y = PALETTES[kind], box.centre[1]
    words = words or design.name or f"an unseen {kind} card"
    return (
        svg.rect(box, palette.sky, 5, stroke=palette.ground)
        + type_sign(kind, (box.x + 10, y), 15)
        + lettering.line(box.x + 20, y + 4, words, box.width - 22, 11.5)
    )
