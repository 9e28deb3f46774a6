"""One location of a farm. The smaller its cell, the less it shows."""

from functools import lru_cache

from gamekit.core.cells import Cell
from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.svg import Box
from gamekit.fields_of_green import Card, Farm, Goods, Location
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

NAMED_FROM = 36
"""The smallest cell that has room for a name."""

_DETAILED_FROM = 43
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
    location, width, height = farm.locations[cell], int(box.width), int(box.height)
    if location.card is None:
        face = _store(location.kind, *store(farm, cell), width, height)
    elif not location.face_up:
        face = _open_area(location.card.name, width, height)
    else:
        harvest = farm.harvests().get(cell)
        terms = (harvest.cost, harvest.gain, bool(harvest.refills)) if harvest else None
        face = _card(location.card, terms, width, height)
        if _is_dry(farm, cell):
            face += picture("dry", (width / 2, height * 0.3), min(26, height * 0.45))
    if cell in farm.harvested:
        face += svg.rect(Box(0, 0, width, height), "#fff", 5, fill_opacity=0.4)
        face += picture("done", (width / 2, height * 0.36), min(22, height * 0.5))
    return svg.placed(box.x, box.y, 1, face, _equipment(location, width, height))


def draw_unbuilt(card: Card, box: Box) -> str:
    """A card on the cell where it is about to be built."""
    return svg.placed(box.x, box.y, 1, _card(card, None, int(box.width), int(box.height)))


def draw_speck(location: Location, box: Box) -> str:
    """A location in a thumbnail."""
    size = min(box.width, box.height)
    if location.card is None:
        _, colour, pale = _STORES[location.kind]
        sign = picture(_STORES[location.kind][0], box.centre, size * 0.8)
        return svg.rect(box, pale, 2, stroke=colour, stroke_width=0.6) + sign
    if not location.face_up:
        return svg.rect(box, _FALLOW, 2)
    kind = location.card.type
    return svg.rect(box, PALETTES[kind].dark, 2) + picture(kind, box.centre, size * 0.66)


def _is_dry(farm: Farm, cell: Cell) -> bool:
    harvest = farm.harvests().get(cell)
    return harvest is not None and harvest.cost.water > 0 and not harvest.towers


def _frame(width: int, height: int, fill: str, edge: str, name: str) -> tuple[str, float]:
    """The ground with the name along its foot, and the height left above that."""
    ground = svg.rect(Box(0, 0, width, height), fill, 5, stroke=edge, stroke_width=1.2)
    if min(width, height) < NAMED_FROM:
        return ground, height
    band = min(17, max(12, height * 0.22))
    size = band * 0.72
    return (
        ground
        + svg.rect(Box(0, height - band, width, band), edge, 5)
        + svg.rect(Box(0, height - band, width, 6), edge, 0)
        + lettering.line(width / 2, height - band * 0.26, name, width - 3, size, "#fff", "middle", width > 70)
    ), height - band


@lru_cache(maxsize=512)
def _card(card: Card, terms: tuple[Goods, Goods, bool] | None, width: int, height: int) -> str:
    palette = PALETTES[card.type]
    frame, room = _frame(width, height, palette.sky, palette.dark, card.name)
    if min(width, height) < NAMED_FROM:
        return frame + type_sign(card.type, (width / 2, height / 2), min(width, height) * 0.8)
    parts = [frame]
    if terms and min(width, height) >= _DETAILED_FROM:
        size = min(12, max(9.5, height * 0.155))
        room -= size + 4
        parts.append(svg.rect(Box(0.6, room, width - 1.2, size + 4), "#fff", 0, fill_opacity=0.85))
        parts.append(recipe(*terms, size).at(width / 2, room + size / 2 + 2, width - 4, "middle"))
    corner = min(18, max(12, width * 0.22))
    parts.append(picture(portrait(card), (width / 2, room / 2 + 0.5), min(room - 3, width * 0.62)))
    parts.append(type_sign(card.type, (corner / 2 + 2, corner / 2 + 2), corner))
    if card.vp:
        parts.append(star(card.vp, (width - corner * 0.65 - 1, corner * 0.65 + 1), corner * 1.3))
    return "".join(parts)


@lru_cache(maxsize=256)
def _store(kind: str, held: int, capacity: int, width: int, height: int) -> str:
    good, colour, pale = _STORES[kind]
    frame, room = _frame(width, height, pale, colour, f"{kind.title()} {held}/{capacity}")
    if min(width, height) < NAMED_FROM:
        return frame + strip([(held, good)], min(14, height * 0.6)).at(
            width / 2, room / 2, width - 2, "middle"
        )
    if min(width, height) < _DETAILED_FROM:
        return frame + strip([(held, good)], 15).at(width / 2, room / 2, width - 4, "middle")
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
    return frame + picture(kind, (width / 2, room / 2 + 1), min(room - 2, width * 0.7)) + level


@lru_cache(maxsize=64)
def _open_area(name: str, width: int, height: int) -> str:
    frame, room = _frame(width, height, _FALLOW, "#7d6f54", f"({name})")
    return frame + picture("open", (width / 2, room / 2), min(room, width) * 0.9)


def _equipment(location: Location, width: int, height: int) -> str:
    size = min(17, max(8, height * 0.23))
    top = min(height * 0.42, size * 1.75)
    spots = ((size / 2 + 1.5, top), (width - size / 2 - 1.5, top + 2))
    return "".join(picture("equipment", spot, size) for spot in spots[: len(location.equipment)])
