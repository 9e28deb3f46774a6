"""The turn counter, the scores, the opponents' gardens, and a reminder of how a turn goes."""

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.layout import Column
from gamekit.core.drawing.svg import Box
from gamekit.core.words import counted
from gamekit.sanssouci.drawing import icons
from gamekit.sanssouci.drawing.garden import Plot, describe, garden_layers
from gamekit.sanssouci.drawing.scene.context import Context
from gamekit.sanssouci.model.grid import COLUMNS, ROWS
from gamekit.sanssouci.state import View

_NAME_HEIGHT = 26


def draw(context: Context) -> tuple[str, float]:
    """The viewer's score, then each opponent's score and garden in playing order; and where they end."""
    view, look, areas, _ = context
    totals, column = [view.points(seat) for seat in range(view.players)], Column(areas.players)
    column.add(
        _turn(context, totals[view.seat]), _player(context, column.take(50, 6), view.seat, totals[view.seat])
    )
    others = [(view.seat + n) % view.players for n in range(1, view.players)]
    if areas.players.height:
        across, most = 1, min(220, (areas.players.height - 50) / max(1, len(others)) - 6)
    else:
        across, most = max(1, min(len(others), int(areas.players.width / 170))), 220
    fitting = ((areas.players.width + 6) / across - 18) / COLUMNS
    size = int(min(fitting, (most - _NAME_HEIGHT - 6) / (ROWS + 0.75)))
    boxes = column.take_grid(len(others), across, _NAME_HEIGHT + size * (ROWS + 0.75) + 6, 6)
    for seat, box in zip(others, boxes, strict=True):
        garden, plot = (
            view.gardens[seat],
            Plot(box.centre[0] - size * COLUMNS / 2, box.y + _NAME_HEIGHT, size),
        )
        layers = garden_layers(garden, plot, svg.SEAT_COLOURS[seat], view.seats[seat].overlay)
        column.add(_player(context, box, seat, totals[seat]))
        column.add(svg.group(layers, role="img", aria_label=f"{look.names[seat]}: {describe(garden)}"))
    if view.players <= 2 and areas.players.height:
        _remind(column, view.rules.column_bonus)
    return "".join(column.parts), areas.players.y + max(column.height, areas.players.height)


def _turn(context: Context, total: int) -> str:
    view, box = context.view, context.areas.turn
    own = view.seats[view.seat]
    turn = min(
        view.rules.turns, max(1, view.rules.turns - len(own.hand) - len(own.deck) + _is_starting(view))
    )
    words = f"{turn} of {view.rules.turns}"
    if context.areas.is_stacked:  # the viewer's own panel is out of sight, under the garden
        words = f"Turn {words}  ·  " * (view.players > 1) + counted(total, "point")
        return lettering.line(box.x, box.centre[1] + 6, words, box.width, 16, bold=True)
    if view.players == 1:
        return ""
    x, y = box.centre
    return svg.text(x, y - 9, "Turn", 12, svg.MUTED, "middle") + svg.text(
        x, y + 13, words, 20, anchor="middle", bold=True
    )


def _player(context: Context, box: Box, seat: int, total: int) -> str:
    view = context.view
    colour, moving = svg.SEAT_COLOURS[seat], seat == view.to_move
    secret = seat != view.seat and not view.is_over and view.rules.order_cards
    score = f"{total}{' + ?' if secret else ''}"
    room = box.width - 38 - lettering.width_of(score, 16, bold=True)
    parts = [
        svg.rect(box, svg.PANEL, 8, stroke=colour if moving else svg.LINE, stroke_width=2 if moving else 1),
        icons.noble(Box(box.x + 2, box.y + 2, 22, 22), colour),
        lettering.line(box.x + 25, box.y + 18, context.look.names[seat], room, 13, colour, bold=True),
        svg.text(box.right - 8, box.y + 19, score, 16, anchor="end", bold=True),
    ]
    if seat == view.seat:
        so_far = view.seats[seat].scored
        words = f"{so_far} scored, {total - so_far} in end bonuses"
        parts.append(lettering.line(box.x + 9, box.y + 40, words, box.width - 14, 12, svg.MUTED))
    return "".join(parts)


def _remind(column: Column, column_bonus: int) -> None:
    sections = {
        "Each turn": (
            "Play a card to take a display tile.",
            "It goes to its colour and motif. If that space is taken, it is a gardener.",
            "You may walk a noble over tiles to a lower row of its column, and score it.",
        ),
        "At the end": (
            f"Full rows score; full columns give {column_bonus}.",
            "An order scores its noble's row again.",
        ),
    }
    for title, lines in sections.items():
        strip = column.take(17, 3)
        column.add(svg.text(strip.x + 4, strip.bottom - 2, title, 12, svg.MUTED, bold=True))
        for line in lines:
            strip = column.write(line, 12, svg.MUTED, indent=14)
            column.add(svg.circle((strip.x + 7, strip.y + 7), 1.8, svg.MUTED))


def _is_starting(view: View) -> bool:
    """Whether the viewer has yet to play a card in the present round."""
    if view.to_move is None:
        return False
    return view.to_move < view.seat or (view.to_move == view.seat and view.phase == "take")
