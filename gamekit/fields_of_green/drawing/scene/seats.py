"""The players: a strip over the enlarged farm for its owner, and a small panel for each of the others."""

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.svg import Box
from gamekit.core.words import counted
from gamekit.fields_of_green import TYPES, View
from gamekit.fields_of_green.drawing import farms
from gamekit.fields_of_green.drawing.pictures import star, strip, type_sign
from gamekit.fields_of_green.drawing.scene.context import Stage
from gamekit.fields_of_green.drawing.scene.pieces import OWNER, button, grid, others_box, panel, ring, spoken


def draw(stage: Stage) -> str:
    players = stage.view.players
    others = [(stage.shown_seat + offset) % players for offset in range(1, players)]
    boxes = grid(others_box(players), len(others), 1) if others else ()
    return _owner(stage) + "".join(_other(stage, seat, box) for seat, box in zip(others, boxes, strict=True))


def _owner(stage: Stage) -> str:
    seat, farm, (x, y, width, height) = stage.shown_seat, stage.shown_farm, OWNER
    middle, colour = y + height / 2, svg.SEAT_COLOURS[seat]
    goods = farms.goods_strip(farm, 15, 10)
    spare = button(
        Box(x + width - 138, y + 3, 78, height - 6),
        f"{len(farm.spare)} set aside",
        stage.select(panel="" if stage.focus.panel == "spare" else "spare"),
        label="Show the equipment that is set aside: " + ", ".join(tile.name for tile in farm.spare),
        filled=stage.focus.panel == "spare",
    )
    return spoken(
        _summary(stage, seat),
        svg.rect(OWNER, svg.PANEL, 7, stroke=colour, stroke_width=1.5),
        _name(stage, seat, Box(x + 8, y, 160, height), 14),
        goods.at(x + 176, middle, 164),
        strip([(farm.points(), "vp")], 17).at(x + width - 8, middle, 48, "end"),
    ) + (spare if farm.spare else "")


def _other(stage: Stage, seat: int, box: Box) -> str:
    view, farm, (x, y, width, height) = stage.view, stage.view.farms[seat], box
    if height > 100:
        meadow = Box(x + 5, y + 58, width - 10, height - 63)
        room = width - 16
    else:
        meadow = Box(x + width - 80, y + 4, 76, height - 8)
        room = width - 92
    return svg.target(
        stage.select(seat=None if seat == view.seat else seat, part=None),
        f"{_summary(stage, seat)}. Enlarge this farm",
        panel(box),
        ring(box.inset(1), svg.SEAT_COLOURS[seat], 2) if view.to_move == seat else "",
        _name(stage, seat, Box(x + 6, y + 4, room - 22, 20), 12),
        star(farm.points(), (x + room - 2, y + 14), 27),
        farms.goods_strip(farm, 11.5, 6).at(x + 7, y + 34, room),
        _holding(view, seat, x + 7, y + 50, room),
        svg.rect(meadow, farms.MEADOW, 5),
        farms.thumbnail(farm, meadow.inset(2)),
    )


def _name(stage: Stage, seat: int, box: Box, size: float) -> str:
    """The name in its seat's colour, and a token after it for the first player."""
    name, colour, y = stage.look.names[seat], svg.SEAT_COLOURS[seat], box.centre[1]
    first = seat == stage.view.first_player and stage.view.players > 1 and not stage.view.is_over
    room = box.width - (24 if first else 0)
    words = lettering.line(box.x, y + size * 0.36, name, room, size, colour, bold=True)
    if not first:
        return words
    x = box.x + min(room, lettering.width_of(name, size, bold=True)) + 3
    token = svg.rect(Box(x, y - 6.5, 21, 13), "#f6d873", 6.5, stroke="#8a6208", stroke_width=0.7)
    return words + token + svg.text(x + 10.5, y + 3.2, "1st", 9, anchor="middle", bold=True)


def _holding(view: View, seat: int, x: float, y: float, room: float) -> str:
    """A seat's pick while it has one, else the split that it drew this year."""
    pick, split = view.picks[seat], view.splits[seat]
    if pick is not None:
        return lettering.line(x, y + 4, _pick_words(view, seat), room, 11, svg.MUTED)
    if split is None:
        return ""
    counts = (
        svg.text(x + 34 + n * 21, y + 3.5, count, 10, anchor="end")
        + type_sign(kind, (x + 40 + n * 21, y), 11)
        for n, (kind, count) in enumerate(zip(TYPES, split, strict=True))
    )
    return svg.text(x, y + 3.5, "drew", 10, svg.MUTED) + "".join(counts)


def _pick_words(view: View, seat: int) -> str:
    pick = view.picks[seat]
    return "" if pick is None else "has picked" if pick.is_hidden else f"picked {pick.name}"


def _summary(stage: Stage, seat: int) -> str:
    view, farm = stage.view, stage.view.farms[seat]
    facts = [
        counted(farm.points(), "point"),
        farms.describe_goods(farm),
        "first player" if seat == view.first_player else "",
        _pick_words(view, seat),
    ]
    if (split := view.splits[seat]) is not None:
        facts.append("drew " + ", ".join(f"{n} {kind}" for n, kind in zip(split, TYPES, strict=True)))
    return f"{stage.look.names[seat]}: " + ", ".join(filter(None, facts))
