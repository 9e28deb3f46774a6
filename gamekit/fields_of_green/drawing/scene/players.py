"""The players: a strip over the enlarged farm for its owner, and a small panel for each of the others."""

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.layout import below, grid
from gamekit.core.drawing.svg import Box
from gamekit.core.words import counted
from gamekit.fields_of_green import TYPES, View
from gamekit.fields_of_green.drawing import farms
from gamekit.fields_of_green.drawing.pictures import star, strip, type_sign
from gamekit.fields_of_green.drawing.scene.context import Context
from gamekit.fields_of_green.drawing.scene.panels import panel, ring, spoken


def draw(context: Context) -> str:
    """The owner's strip, and the panels that enlarge another farm when they are clicked."""
    players = context.view.players
    others = [(context.shown_seat + offset) % players for offset in range(1, players)]
    boxes = grid(context.areas.others, len(others), 1) if others else ()
    return _owner(context) + "".join(
        _other(context, seat, box) for seat, box in zip(others, boxes, strict=True)
    )


def _owner(context: Context) -> str:
    seat, farm, box = context.shown_seat, context.shown_farm, context.areas.owner
    middle, roomy = box.centre[1], box.width >= 440
    size = 15 if roomy else 13 if box.width >= 300 else 11
    goods, points = (
        farms.goods_strip(farm, size, size * 0.55),
        strip([(context.view.points(seat), "vp")], size + 2),
    )
    across = (78 if roomy else 36) * bool(farm.spare)
    spare = Box(box.right - 12 - points.width - across, middle - 16, across, 32)
    left = min(box.x + 176, spare.x - 6 - goods.width)
    return spoken(
        _summary(context, seat),
        svg.rect(box, svg.PANEL, 7, stroke=svg.SEAT_COLOURS[seat], stroke_width=1.5),
        _name(context, seat, box._replace(x=box.x + 7, width=left - box.x - 12), min(14, size + 1)),
        goods.at(left, middle),
        points.at(box.right - 7, middle, anchor="end"),
    ) + (_spare(context, spare, roomy) if farm.spare else "")


def _spare(context: Context, box: Box, roomy: bool) -> str:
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


def _other(context: Context, seat: int, box: Box) -> str:
    view, farm, (x, y, width, height) = context.view, context.view.farms[seat], box
    if height > 110:
        meadow, room = below(box.inset(5), 55), width - 14
    else:
        room = max(110, width * 0.5)
        meadow = Box(x + room + 10, y + 4, width - room - 14, height - 8)
    return svg.target(
        context.select(seat=None if seat == view.seat else seat),
        f"{_summary(context, seat)}. Enlarge this farm",
        panel(box),
        ring(box.inset(1), svg.SEAT_COLOURS[seat], 2) if view.to_move == seat else "",
        _name(context, seat, Box(x + 6, y + 4, room - 24, 20), 12),
        star(view.points(seat), (x + room - 4, y + 15), 27),
        farms.goods_strip(farm, 11.5, 6).at(x + 7, y + 36, room),
        _holding(view, seat, x + 7, y + 52, room),
        svg.rect(meadow, farms.MEADOW, 5),
        farms.thumbnail(farm, meadow.inset(2)),
    )


def _name(context: Context, seat: int, box: Box, size: float) -> str:
    """The name in its seat's colour, and a token after it for the first player."""
    name, colour, y = context.look.names[seat], svg.SEAT_COLOURS[seat], box.centre[1]
    first = seat == context.view.first_player and context.view.players > 1 and not context.view.is_over
    room = box.width - (26 if first else 0)
    words = lettering.line(box.x, y + size * 0.36, name, room, size, colour, bold=True) if room > 14 else ""
    if not first:
        return words
    x = box.x + max(0, min(room, lettering.width_of(name, size, bold=True))) + 3
    token = svg.rect(Box(x, y - 7.5, 23, 15), "#f6d873", 7.5, stroke="#8a6208", stroke_width=0.7)
    return words + token + svg.text(x + 11.5, y + 4, "1st", 11, anchor="middle", bold=True)


def _holding(view: View, seat: int, x: float, y: float, room: float) -> str:
    """A seat's pick while it has one, else the split that it drew this year."""
    pick, split = view.picks[seat], view.splits[seat]
    if pick is not None:
        return lettering.line(x, y + 4, _pick_words(view, seat), room, 11, svg.MUTED)
    if split is None:
        return ""
    step = min(25, (room - 25) / len(TYPES))
    counts = (
        svg.text(x + 34 + n * step, y + 4, count, 11, anchor="end")
        + type_sign(kind, (x + 40.5 + n * step, y), 12)
        for n, (kind, count) in enumerate(zip(TYPES, split, strict=True))
    )
    return svg.text(x, y + 4, "drew", 11, svg.MUTED) + "".join(counts)


def _pick_words(view: View, seat: int) -> str:
    pick = view.picks[seat]
    return "" if pick is None else "has picked" if pick.is_hidden else f"picked {pick.name}"


def _summary(context: Context, seat: int) -> str:
    view, farm = context.view, context.view.farms[seat]
    facts = [
        counted(view.points(seat), "point"),
        farms.describe_goods(farm),
        "first player" if seat == view.first_player else "",
        _pick_words(view, seat),
    ]
    split = view.splits[seat]
    if split is not None:
        facts.append("drew " + ", ".join(f"{n} {kind}" for n, kind in zip(split, TYPES, strict=True)))
    return f"{context.look.names[seat]}: " + ", ".join(filter(None, facts))
