"""What lies around the garden: cards, orders, the display's frame and the players."""

from gamekit.core.drawing import svg
from gamekit.core.drawing.scene import Look
from gamekit.core.drawing.svg import Box
from gamekit.sanssouci.drawing import icons
from gamekit.sanssouci.drawing.garden import ROW_PAINT, Plot, describe, garden_layers
from gamekit.sanssouci.model.cards import MOTIF_COLUMNS, PAIR_ROWS, Display, card_title
from gamekit.sanssouci.model.grid import COLUMNS, ROWS, colour_of, motif_of
from gamekit.sanssouci.rules.taking import is_wild
from gamekit.sanssouci.settings import Rules
from gamekit.sanssouci.state import View


def card_face(box: Box, card: str, display: Display) -> str:
    x = box.centre[0]
    picture = Box(x - 21, box.y + 4, 42, 42)
    if card in MOTIF_COLUMNS:
        art = icons.motif(MOTIF_COLUMNS[card], picture)
    else:
        rows = PAIR_ROWS.get(card, range(2, ROWS + 1))
        step = min(32, (box.width - 12) / len(rows))
        left = x - step * len(rows) / 2
        art = "".join(
            _swatch(Box(left + n * step + 1, box.y + 10, step - 2, 30), row) for n, row in enumerate(rows)
        )
    title = card_title(card) + (": wild!" if is_wild(card, display) else "")
    size = min(12.5, box.width / (0.5 * len(title)))
    caption = svg.text(x, box.y + box.height - 8, title, size, anchor="middle", bold=is_wild(card, display))
    return svg.rect(box, svg.PANEL, 8, stroke=svg.MUTED) + art + caption


def orders(area: Box, view: View) -> str:
    if not view.orders:
        return ""
    parts = [heading(area.x, area.y - 5, "Your orders")]
    step = min(88, area.width / len(view.orders))
    for n, column in enumerate(view.orders):
        box = Box(area.x + n * step, area.y, step - 6, area.height)
        row = view.garden.noble_row(column)
        points = view.rules.row_values[row - 1] if row else 0
        side = min(38, box.width - 4)
        parts.append(
            svg.group(
                svg.rect(box, "#fbeec4", 8, stroke=svg.GOLD),
                icons.motif(column, Box(box.centre[0] - side / 2, box.y + 2, side, side)),
                svg.text(box.centre[0], box.y + 49, motif_of(column), min(11, step / 6), anchor="middle"),
                svg.text(box.centre[0], box.y + 61, f"now +{points}", 10, svg.MUTED, "middle"),
                role="img",
                aria_label=f"Order: the {motif_of(column)} noble, worth {points} now",
            )
        )
    return "".join(parts)


def column_labels(plot: Plot, view: View) -> str:
    """The names and numbers of the columns, with the ordered ones picked out."""
    parts = []
    for column in range(1, COLUMNS + 1):
        box, ordered = plot.box((0, column)), column in view.orders
        parts.append(svg.text(box.x + 3, box.y + 11, column, 10, svg.INK))
        if ordered:
            parts.append(svg.rect(Box(box.x, box.y - 15, box.width, 14), "#f6d776", 4))
        parts.append(
            svg.text(box.centre[0], box.y - 4.5, motif_of(column), 10, anchor="middle", bold=ordered)
        )
    return svg.group(*parts, aria_hidden="true")


def display_frame(plot: Plot, view: View) -> str:
    """Each pair of slots lies level with the garden row that its colour stands for."""
    x = plot.x + plot.size
    turn = min(view.rules.turns, max(1, view.rules.turns - _cards_left(view, view.seat) + _is_starting(view)))
    top = plot.box((1, 1)).y
    counter = [
        svg.text(x, top - 36, "Turn", 12, svg.MUTED, "middle"),
        svg.text(x, top - 12, f"{turn} of {view.rules.turns}", 21, anchor="middle", bold=True),
    ]
    return "".join(
        [
            *(counter if view.players > 1 else ()),
            svg.text(x, top + 32, "Display", 13, anchor="middle", bold=True),
            svg.text(x, top + 47, f"{len(view.unseen_tiles)} tiles face down", 11, svg.MUTED, "middle"),
            *(svg.rect(plot.row(row, 2), ROW_PAINT[row], 3, stroke=svg.LINE) for row in range(2, ROWS + 1)),
        ]
    )


def players(area: Box, view: View, look: Look) -> str:
    """The viewer's score, then each opponent's score and garden, in playing order."""
    sheets = view.scores()
    parts = [_player(area._replace(height=52), view, look, view.seat, sheets[view.seat].total)]
    others = [(view.seat + n) % view.players for n in range(1, view.players)]
    height = min(220, (area.height - 52) / max(1, len(others)))
    for n, seat in enumerate(others):
        box = Box(area.x, area.y + 58 + n * height, area.width, height - 6)
        size = min((box.width - 12) / COLUMNS, (box.height - 30) / (ROWS + 0.75))
        garden, plot = view.gardens[seat], Plot(box.centre[0] - size * COLUMNS / 2, box.y + 25, size)
        layers = garden_layers(garden, plot, svg.SEAT_COLOURS[seat], view.seats[seat].overlay)
        parts.append(_player(box, view, look, seat, sheets[seat].total))
        parts.append(svg.group(layers, role="img", aria_label=f"{look.names[seat]}: {describe(garden)}"))
    if view.players <= 2:
        parts.append(
            _reminder(Box(area.x + 4, area.y + 72 + len(others) * height, area.width - 8, 0), view.rules)
        )
    return "".join(parts)


def heading(x: float, y: float, words: str) -> str:
    return svg.text(x, y, words, 11.5, svg.MUTED, bold=True)


def _player(box: Box, view: View, look: Look, seat: int, total: int) -> str:
    colour, moving = svg.SEAT_COLOURS[seat], seat == view.to_move
    name = svg.shortened(look.names[seat], 17)
    secret = seat != view.seat and not view.is_over and view.rules.order_cards
    parts = [
        svg.rect(box, svg.PANEL, 8, stroke=colour if moving else svg.LINE, stroke_width=2 if moving else 1),
        icons.noble(Box(box.x + 2, box.y + 2, 22, 22), colour),
        svg.text(box.x + 25, box.y + 18, name, 13, colour, bold=True),
        svg.text(
            box.x + box.width - 8,
            box.y + 19,
            f"{total}{' + ?' if secret else ''}",
            16,
            anchor="end",
            bold=True,
        ),
    ]
    if seat == view.seat:
        own = view.seats[seat]
        so_far = own.noble_points + own.overlay_points
        parts.append(
            svg.text(
                box.x + 9, box.y + 41, f"{so_far} scored, {total - so_far} in end bonuses", 12, svg.MUTED
            )
        )
    return "".join(parts)


def _reminder(area: Box, rules: Rules) -> str:
    lines = (
        "Each turn",
        "1. Play a card to take a display tile.",
        "2. It goes to its colour and motif. If that",
        "    space is taken, it is a gardener.",
        "3. You may walk a noble over tiles to a",
        "    lower row of its column, and score it.",
        "At the end",
        f"Full rows score; full columns give {rules.column_bonus}.",
        "An order scores its noble's row again.",
    )
    return "".join(
        svg.text(
            area.x + 13 * line.startswith(" "),
            area.y + 4 + 20 * n,
            line.strip(),
            12.5,
            svg.MUTED,
            bold=n in (0, 6),
        )
        for n, line in enumerate(lines)
    )


def _swatch(box: Box, row: int) -> str:
    letter = svg.text(
        box.centre[0], box.centre[1] + 5, colour_of(row)[0].upper(), 13, anchor="middle", bold=True
    )
    return svg.rect(box, ROW_PAINT[row], 4, stroke=svg.MUTED) + letter


def _cards_left(view: View, seat: int) -> int:
    return len(view.seats[seat].hand) + len(view.seats[seat].deck)


def _is_starting(view: View) -> bool:
    """Whether the viewer has yet to play a card in the present round."""
    if view.to_move is None:
        return False
    return view.to_move < view.seat or (view.to_move == view.seat and view.phase == "take")
