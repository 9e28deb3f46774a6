"""The players: a strip over the enlarged farm for its owner, and a small panel for each of the others."""

from functools import lru_cache
from typing import NamedTuple

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.layout import below, grid
from gamekit.core.drawing.svg import Box
from gamekit.core.words import counted
from gamekit.fields_of_green import TYPES, Farm
from gamekit.fields_of_green.drawing import farms
from gamekit.fields_of_green.drawing.pictures import star, strip, type_sign
from gamekit.fields_of_green.drawing.scene.context import Context
from gamekit.fields_of_green.drawing.scene.panels import panel, ring, spoken

_ROOMY_FROM = 440


class _Player(NamedTuple):
    """All that a panel shows of a seat."""

    name: str
    colour: str
    farm: Farm
    points: int
    is_first: bool
    has_token: bool
    """Whether the first player's token is shown."""
    pick: str
    """In words."""
    split: tuple[int, ...] | None


def draw(context: Context) -> str:
    """The owner's strip, and the panels that enlarge another farm when they are clicked."""
    view, owner = context.view, _player(context, context.shown_seat)
    top, spare = _owner(owner, context.areas.owner)
    parts = [top, _spare(context, spare) if owner.farm.spare else ""]
    others = [(context.shown_seat + offset) % view.players for offset in range(1, view.players)]
    boxes = grid(context.areas.others, len(others), 1) if others else ()
    for seat, box in zip(others, boxes, strict=True):
        player = _player(context, seat)
        label, face, meadow = _other(player, box)
        edge = ring(box.inset(1), player.colour, 2) if view.to_move == seat else ""
        click = context.select(seat=None if seat == view.seat else seat)
        farm = farms.thumbnail(player.farm.layout, meadow)
        parts.append(svg.group(svg.target(click, label, panel(box), edge, face, farm)))
    return "".join(parts)


def _player(context: Context, seat: int) -> _Player:
    view, pick = context.view, context.view.picks[seat]
    is_first = seat == view.first_player
    return _Player(
        context.look.names[seat],
        svg.SEAT_COLOURS[seat],
        view.farms[seat],
        view.points(seat),
        is_first,
        is_first and view.players > 1 and not view.is_over,
        "" if pick is None else "has picked" if pick.is_hidden else f"picked {pick.name}",
        view.splits[seat],
    )


@lru_cache(maxsize=1024)
def _owner(player: _Player, box: Box) -> tuple[str, Box]:
    """The strip, and the room in it for the button of the tiles that are set aside."""
    middle, roomy = box.centre[1], box.width >= _ROOMY_FROM
    size = 15 if roomy else 13 if box.width >= 300 else 11
    goods, points = (
        farms.goods_strip(player.farm, size, size * 0.55),
        strip([(player.points, "vp")], size + 2),
    )
    across = (78 if roomy else 36) * bool(player.farm.spare)
    spare = Box(box.right - 12 - points.width - across, middle - 16, across, 32)
    left = min(box.x + 176, spare.x - 6 - goods.width)
    return spoken(
        _summary(player),
        svg.rect(box, svg.PANEL, 7, stroke=player.colour, stroke_width=1.5),
        _name(player, box._replace(x=box.x + 7, width=left - box.x - 12), min(14, size + 1)),
        goods.at(left, middle),
        points.at(box.right - 7, middle, anchor="end"),
    ), spare


def _spare(context: Context, box: Box) -> str:
    roomy = context.areas.owner.width >= _ROOMY_FROM
    tiles, is_open = context.shown_farm.spare, context.focus.panel == "spare"
    ink = "#fff" if is_open else svg.CHOICE
    words = strip([(f"{len(tiles)} set aside", "") if roomy else (len(tiles), "equipment")], 12, fill=ink)
    return svg.target(
        context.select(panel="" if is_open else "spare"),
        "Show the equipment that is set aside: " + ", ".join(tile.name for tile in tiles),
        svg.rect(box),
        svg.rect(box.inset(2), svg.CHOICE if is_open else svg.PANEL, 6, stroke=svg.CHOICE, stroke_width=1.5),
        words.at(*box.centre, box.width - 8, "middle"),
    )


@lru_cache(maxsize=1536)
def _other(player: _Player, box: Box) -> tuple[str, str, Box]:
    """The label and the face of a small panel, and the room in it for the farm."""
    x, y, width, height = box
    if height > 110:
        meadow, room = below(box.inset(5), 55), width - 14
    else:
        room = max(110, width * 0.5)
        meadow = Box(x + room + 10, y + 4, width - room - 14, height - 8)
    parts = (
        _name(player, Box(x + 6, y + 4, room - 24, 20), 12),
        star(player.points, (x + room - 4, y + 15), 27),
        farms.goods_strip(player.farm, 11.5, 6).at(x + 7, y + 36, room),
        _holding(player.pick, player.split, x + 7, y + 52, room),
        svg.rect(meadow, farms.MEADOW, 5),
    )
    return f"{_summary(player)}. Enlarge this farm", svg.group(*parts), meadow.inset(2)


def _name(player: _Player, box: Box, size: float) -> str:
    """The name in its seat's colour, and a token after it for the first player."""
    name, colour, first, y = player.name, player.colour, player.has_token, box.centre[1]
    room = box.width - (26 if first else 0)
    words = lettering.line(box.x, y + size * 0.36, name, room, size, colour, bold=True) if room > 14 else ""
    if not first:
        return words
    x = box.x + max(0, min(room, lettering.width_of(name, size, bold=True))) + 3
    token = svg.rect(Box(x, y - 7.5, 23, 15), "#f6d873", 7.5, stroke="#8a6208", stroke_width=0.7)
    return words + token + svg.text(x + 11.5, y + 4, "1st", 11, anchor="middle", bold=True)


@lru_cache(maxsize=1024)
def _holding(pick: str, split: tuple[int, ...] | None, x: float, y: float, room: float) -> str:
    """A seat's pick while it has one, else the split that it drew this year."""
    if pick:
        return lettering.line(x, y + 4, pick, room, 11, svg.MUTED)
    if split is None:
        return ""
    step = min(25, (room - 25) / len(TYPES))
    counts = (
        svg.text(x + 34 + n * step, y + 4, count, 11, anchor="end")
        + type_sign(kind, (x + 40.5 + n * step, y), 12)
        for n, (kind, count) in enumerate(zip(TYPES, split, strict=True))
    )
    return svg.text(x, y + 4, "drew", 11, svg.MUTED) + "".join(counts)


def _summary(player: _Player) -> str:
    facts = [
        counted(player.points, "point"),
        farms.describe_goods(player.farm),
        "first player" if player.is_first else "",
        player.pick,
    ]
    if player.split is not None:
        facts.append("drew " + ", ".join(f"{n} {kind}" for n, kind in zip(player.split, TYPES, strict=True)))
    return f"{player.name}: " + ", ".join(filter(None, facts))
