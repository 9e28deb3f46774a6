"""One location of a farm. The smaller its cell, the less it shows."""

from functools import cache, lru_cache

from gamekit.core.cells import Cell
from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.svg import Box
from gamekit.fields_of_green import Card, Farm, Location
from gamekit.fields_of_green.drawing.pictures import (
    FOOD,
    PALETTES,
    WATER,
    picture,
    portrait,
    recipe,
    star,
    strip,
    type_sign,
)
from gamekit.fields_of_green.rules.layout import Harvest

SPECK = 26
"""The largest side of a location in a thumbnail."""

_BAND, _RECIPE = 14, 14
_DETAILED_FROM = 50
"""The lowest cell with room for what a card takes and gives, or for the slots of a store."""
_STORES = {"tower": ("water", WATER, "#dcefff"), "silo": ("food", FOOD, "#fff4dc")}
_FALLOW = "#ddd0b3"


def describe(farm: Farm, cell: Cell) -> str:
    """A location in words, for a screen reader."""
    location = farm.locations[cell]
    words = f"{location.name} at {cell}"
    if location.kind in _STORES:
        held, capacity = store(farm, cell)
        words += f", {held} of {capacity} {_STORES[location.kind][0]}"
    if location.equipment:
        words += ", with " + " and ".join(tile.name for tile in location.equipment)
    if _is_dry(farm, cell):
        words += ", out of every tower's reach"
    return words + (", harvested" if cell in farm.harvested else "")


def store(farm: Farm, cell: Cell) -> tuple[int, int]:
    """What a tower or a silo holds, and what it could hold."""
    if farm.locations[cell].kind == "tower":
        return farm.water[cell], farm.tower_capacity(cell)
    return farm.food_by_silo()[cell], farm.silo_capacity(cell)


def draw_location(farm: Farm, cell: Cell, box: Box) -> str:
    """The card, tower, silo or open area at a cell, filling the box."""
    location, width, height = farm.locations[cell], int(box.width), int(box.height)
    if location.card is None:
        face = _store(location.kind, *store(farm, cell), width, height)
    elif not location.face_up:
        face = _open_area(location.card.name, width, height)
    else:
        face = _card(location.card, farm.harvest_options(cell), width, height)
        if _is_dry(farm, cell):
            face += picture("dry", (width / 2, height * 0.3), min(26, height * 0.45))
    if cell in farm.harvested:
        face += svg.rect(Box(0, 0, width, height), "#fff", 5, fill_opacity=0.4)
        face += picture("done", (width / 2, height * 0.36), min(22, height * 0.5))
    return svg.placed(box.x, box.y, 1, face, _equipment(location, width, height))


def draw_unbuilt(card: Card, box: Box) -> str:
    """A card on the cell where it is about to be built."""
    return svg.placed(box.x, box.y, 1, _card(card, (), int(box.width), int(box.height)))


def draw_speck(location: Location) -> str:
    """A location in a thumbnail, at the origin."""
    if not location.face_up:
        return _speck("open")
    return _speck(location.card.type if location.card else location.kind)


@cache
def _speck(kind: str) -> str:
    box = Box(0, 0, SPECK, SPECK).inset(1)
    if kind == "open":
        return svg.rect(box, _FALLOW, 3)
    if kind in _STORES:
        good, colour, pale = _STORES[kind]
        return svg.rect(box, pale, 3, stroke=colour) + picture(good, box.centre, 19)
    return svg.rect(box, PALETTES[kind].dark, 3) + picture(kind, box.centre, 16)


def _is_dry(farm: Farm, cell: Cell) -> bool:
    options = farm.harvest_options(cell)
    return bool(options) and all(option.cost.water > 0 and not option.towers for option in options)


def _ground(width: int, height: int, fill: str, edge: str, name: str) -> tuple[str, float]:
    """The ground with the name along its foot, and the height left above that."""
    band = min(17, max(_BAND, height * 0.22))
    size = max(svg.SMALLEST_TEXT, band * 0.72)
    return (
        svg.rect(Box(0, 0, width, height), fill, 5, stroke=edge, stroke_width=1.2)
        + svg.rect(Box(0, height - band, width, band), edge, 5)
        + svg.rect(Box(0, height - band, width, 6), edge, 0)
        + lettering.line(width / 2, height - band * 0.24, name, width - 3, size, "#fff", "middle", width > 70)
    ), height - band


@lru_cache(maxsize=2048)
def _card(card: Card, options: tuple[Harvest, ...], width: int, height: int) -> str:
    palette = PALETTES[card.type]
    ground, room = _ground(width, height, palette.sky, palette.dark, card.name)
    parts = [ground]
    if options and height >= _DETAILED_FROM:
        figures = recipe(options, 12 if height > 70 else svg.SMALLEST_TEXT, width - 3)
        room -= _RECIPE
        parts.append(svg.rect(Box(0.6, room, width - 1.2, _RECIPE), "#fff", 0, fill_opacity=0.85))
        parts.append(figures.at(width / 2, room + _RECIPE / 2, width - 3, "middle"))
    corner = min(18, max(12, width * 0.22))
    crowded = bool(card.vp) and width < 64
    middle = (width / 2 - 3 * crowded, room / 2 + 0.5)
    parts.append(picture(portrait(card), middle, min(room - 3, width * 0.62)))
    parts.append(type_sign(card.type, (corner / 2 + 1.5, corner / 2 + 1.5), corner))
    if card.vp:
        size = max(20, corner * 1.3)
        parts.append(star(card.vp, (width - size / 2, size / 2), size))
    return "".join(parts)


@lru_cache(maxsize=1024)
def _store(kind: str, held: int, capacity: int, width: int, height: int) -> str:
    good, colour, pale = _STORES[kind]
    ground, room = _ground(width, height, pale, colour, f"{kind.title()} {held}/{capacity}")
    if height < _DETAILED_FROM:
        level = strip([(held, good)], 14).at(width - 3, room / 2, width / 2, "end")
        return ground + picture(kind, (width * 0.25, room / 2), min(room - 3, width * 0.48)) + level
    size = min(16, height * 0.23, (width - 6) / min(max(capacity, 1), 6))
    y = room - size / 2 - 2
    if capacity > 6:
        level = strip([(held, good)], 12).at(width / 2, y, anchor="middle")
    else:
        slots = [
            picture(good, (width / 2 + (n - (capacity - 1) / 2) * size, y), size) for n in range(capacity)
        ]
        level = "".join(slots[:held]) + svg.group(*slots[held:], opacity=0.17)
    room -= size + 2
    return ground + picture(kind, (width / 2, room / 2 + 1), min(room - 2, width * 0.7)) + level


@lru_cache(maxsize=1024)
def _open_area(name: str, width: int, height: int) -> str:
    ground, room = _ground(width, height, _FALLOW, "#7d6f54", f"({name})")
    return ground + picture("open", (width / 2, room / 2), min(room, width) * 0.9)


def _equipment(location: Location, width: int, height: int) -> str:
    size = min(17, max(11, height * 0.23))
    top = min(height * 0.48, size * 1.75)
    spots = ((size / 2 + 1.5, top), (width - size / 2 - 1.5, top + 2))
    return "".join(picture("equipment", spot, size) for spot in spots[: len(location.equipment)])
