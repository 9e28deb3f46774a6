"""Where the areas of a scene lie, and the small parts that several of them use."""

from collections.abc import Iterator

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.svg import Box
from gamekit.fields_of_green import Card, Tile
from gamekit.fields_of_green.drawing.pictures import PALETTES, Strip, type_sign

HEADER = Box(0, 0, 960, 32)
TRAY = Box(6, 37, 252, 447)
OWNER = Box(264, 37, 484, 30)
LAND = Box(264, 67, 484, 371)
BAR = Box(264, 443, 484, 41)
SIDE = Box(754, 37, 200, 447)


def others_box(players: int) -> Box:
    return SIDE._replace(height={2: 150, 3: 170}.get(players, 204))


def detail_box(players: int) -> Box:
    above = others_box(players).height + 5 if players > 1 else 0
    return Box(SIDE.x, SIDE.y + above, SIDE.width, SIDE.height - above)


def grid(box: Box, rows: int, columns: int, gap: float = 4) -> Iterator[Box]:
    """Equal parts of a box in reading order."""
    width, height = (box.width + gap) / columns, (box.height + gap) / rows
    for row in range(rows):
        for column in range(columns):
            yield Box(box.x + column * width, box.y + row * height, width - gap, height - gap)


def below(box: Box, used: float) -> Box:
    return Box(box.x, box.y + used, box.width, box.height - used)


def panel(box: Box, fill: str = svg.PANEL) -> str:
    return svg.rect(box, fill, 7, stroke=svg.LINE)


def heading(box: Box, words: str) -> str:
    return lettering.line(box.x + 8, box.y + 16, words, box.width - 16, 12.5, bold=True)


def ring(box: Box, colour: str, width: float = 3) -> str:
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
    terms: Strip | None = None,
    filled: bool = False,
    legal: bool = True,
    colour: str = svg.CHOICE,
) -> str:
    """A button whose `terms`, such as a price, stand under its words."""
    colour = colour if legal else svg.MUTED
    (x, y), filled = box.centre, filled and legal
    dashes = None if legal else "4 3"
    face = svg.rect(
        box, colour if filled else svg.PANEL, 6, stroke=colour, stroke_width=1.5, stroke_dasharray=dashes
    )
    ink = "#fff" if filled else colour
    caption = lettering.line(
        x, y + (-3 if terms else 4.5), words, box.width - 8, 13, ink, "middle", bold=True
    )
    if terms:
        caption += svg.rect(Box(box.x + 3, y + 2, box.width - 6, box.height / 2 - 5), svg.PANEL)
        caption += svg.group(terms.at(x, y + 10, box.width - 10, "middle"), opacity=1 if legal else 0.55)
    return svg.target(name, label or words, face, caption, legal=legal)


def chip(design: Card | Tile, box: Box, words: str = "") -> str:
    """A card or a tile as one short line, with its ability under that if there is room."""
    kind = design.type if isinstance(design, Card) else "equipment"
    palette, tall = PALETTES[kind], box.height > 60
    y = box.y + 11 if tall else box.centre[1]
    ability = lettering.paragraph(below(box.inset(4), 17), design.ability, 10, svg.MUTED) if tall else ""
    size = min(11.5, box.height * 0.72)
    return (
        svg.rect(box, palette.sky, 5, stroke=palette.ground)
        + ability
        + type_sign(kind, (box.x + 10, y), min(15, box.height - 1))
        + lettering.line(
            box.x + 20,
            y + size * 0.36,
            words or design.name or f"an unseen {kind} card",
            box.width - 22,
            size,
        )
    )
