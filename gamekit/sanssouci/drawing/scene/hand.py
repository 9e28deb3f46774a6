"""The viewer's cards: the hand, with what a click on each card means, and the secret orders."""

from functools import lru_cache

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.layout import below
from gamekit.core.drawing.scene import play_target, select_target
from gamekit.core.drawing.svg import Box
from gamekit.sanssouci.drawing import icons
from gamekit.sanssouci.drawing.garden import ROW_PAINT
from gamekit.sanssouci.drawing.scene.context import Context, ring
from gamekit.sanssouci.model.actions import Take, tile_name
from gamekit.sanssouci.model.cards import MOTIF_COLUMNS, PAIR_ROWS, card_title
from gamekit.sanssouci.model.grid import COLUMN, ROWS, colour_of, motif_of
from gamekit.sanssouci.rules.scoring import order_points
from gamekit.sanssouci.rules.taking import is_wild

_LEAST_CARD, _LEAST_ORDER = 70, 50


def draw(context: Context) -> str:
    """The row of cards, which pans if there are too many for it."""
    view, box = context.view, context.areas.cards
    cards, orders = max(2, view.rules.hand_size, len(view.hand)), len(view.orders)
    order = max(_LEAST_ORDER, min(88, box.width * 0.35 / max(1, orders)))
    card = max(_LEAST_CARD, min(150, (box.width - order * orders) / cards))
    row = box._replace(width=max(box.width, card * cards + order * orders))
    start, left = row.right - order * orders, len(view.seats[view.seat].deck)
    title = f"Your hand ({left} more in your deck)" if start - row.x > 200 else f"Your hand ({left} more)"
    parts = [_heading(row.x + 2, row.y, title), _heading(start + 4, row.y, "Your orders") if orders else ""]
    faces = below(row, 18)
    for n, name in enumerate(view.hand):
        parts.append(_card(context, name, faces._replace(x=row.x + 2 + n * card, width=card - 7)))
    for n, column in enumerate(view.orders):
        points = order_points(view.garden.standing & COLUMN[column], view.rules.row_values)
        parts.append(_order(column, points, faces._replace(x=start + 3 + n * order, width=order - 4)))
    return svg.frame(box.inset(-2), row.inset(-2), "cards", "Your cards", *parts, zooms=False)


def _heading(x: float, y: float, words: str) -> str:
    return svg.text(x, y + 12, words, 11.5, svg.MUTED, bold=True)


def _card(context: Context, card: str, box: Box) -> str:
    view, look, _, legal = context
    label, face = f"Card: {card_title(card)}", _face(box, card, is_wild(card, view.display))
    if not look.active or view.phase != "take":
        return svg.group(face, role="img", aria_label=label)
    wanted = next((a.cell for a in legal if isinstance(a, Take) and tile_name(a.cell) == look.selected), None)
    if wanted:
        click, allowed = play_target(Take(card, wanted)), Take(card, wanted) in legal
    else:
        click, allowed = select_target("" if look.selected == card else card), True
    edge = ring(box.inset(-2), svg.SELECTED if look.selected == card else svg.CHOICE) if allowed else ""
    return svg.target(click, label, svg.group(face, opacity=None if allowed else 0.45), edge, legal=allowed)


@lru_cache(maxsize=1024)
def _face(box: Box, card: str, wild: bool) -> str:
    x = box.centre[0]
    title = lettering.wrapped(card_title(card) + ": wild!" * wild, box.width - 4, 30, 11 + (box.width > 130))
    art = Box(box.x, box.y + 4, box.width, box.height - title.height - 9)
    if card in MOTIF_COLUMNS:
        sign = icons.motif(MOTIF_COLUMNS[card], art._replace(x=x - art.height / 2, width=art.height))
    else:
        rows = PAIR_ROWS.get(card, range(2, ROWS + 1))
        step = min(32, (box.width - 6) / len(rows))
        left, top = x - step * len(rows) / 2, art.centre[1] - 14
        sign = "".join(
            _swatch(Box(left + n * step + 0.5, top, step - 1, 28), row) for n, row in enumerate(rows)
        )
    caption = lettering.block(x, art.bottom + 1, title, svg.SELECTED if wild else svg.INK, "middle")
    return svg.rect(box, svg.PANEL, 8, stroke=svg.MUTED) + sign + caption


def _swatch(box: Box, row: int) -> str:
    (x, y), size = box.centre, 13 if box.width > 15 else 11
    letter = svg.text(x, y + 4.5, colour_of(row)[0].upper(), size, anchor="middle", bold=True)
    return svg.rect(box, ROW_PAINT[row], 4, stroke=svg.MUTED) + letter


@lru_cache(maxsize=1024)
def _order(column: int, points: int, box: Box) -> str:
    x = box.centre[0]
    return svg.group(
        svg.rect(box, "#fbeec4", 8, stroke=svg.GOLD),
        icons.motif(column, Box(x - 18, box.y + 3, 36, 36)),
        lettering.line(x, box.y + 50, motif_of(column), box.width - 1, 11, anchor="middle"),
        lettering.line(x, box.y + 63, f"now +{points}", box.width - 2, 11, svg.MUTED, "middle"),
        role="img",
        aria_label=f"Order: the {motif_of(column)} noble, worth {points} now",
    )
