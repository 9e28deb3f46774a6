"""The choice between the two sides of a garden or an overlay, drawn in the garden's place."""

from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.layout import below, grid
from gamekit.core.drawing.scene import play_target
from gamekit.core.drawing.svg import Box
from gamekit.sanssouci.drawing.garden import Plot, garden_layers
from gamekit.sanssouci.drawing.scene.areas import Areas
from gamekit.sanssouci.drawing.scene.context import Context
from gamekit.sanssouci.model.actions import ChooseSide, tile_name
from gamekit.sanssouci.model.grid import COLUMNS, ROWS, cells
from gamekit.sanssouci.rules.sides import with_side

_KEY = "Overlay spaces score when filled with M a motif, G a gardener, E either."
_STACKED_HEIGHT = 430


def with_room(areas: Areas) -> Areas:
    """The areas, with room for one side under the other where they do not fit next to each other."""
    if not areas.is_stacked:
        return areas
    table = areas.table._replace(height=areas.bands[0].bottom + _STACKED_HEIGHT - areas.table.y)
    return areas._replace(table=table, players=areas.players._replace(y=table.bottom + 2))


def draw(context: Context) -> str:
    """A target for each side, with the garden that it would start."""
    view, look, areas, _ = context
    if areas.is_stacked:
        room = Box(6, areas.bands[0].bottom + 8, areas.width - 12, _STACKED_HEIGHT - 8)
    else:
        room = Box(6, areas.table.y + 14, areas.bands[0].x - 14, min(290, areas.table.height - 14))
    choices = view.legal_actions()
    shape = (2, 1) if areas.is_stacked else (1, 2)
    parts = [
        lettering.paragraph(below(room, room.height - 28), _KEY, 11.5, svg.MUTED, True)
    ] * view.rules.expansion
    for choice, box in zip(choices, grid(room._replace(height=room.height - 30), *shape, 7), strict=False):
        assert isinstance(choice, ChooseSide)
        seat = with_side(view.seats[view.seat], choice)
        board = (seat.kit.layouts if choice.piece == "garden" else seat.kit.overlays)[0].board
        overlay, garden = seat.overlay, seat.garden
        title, inner = f"{svg.shortened(board, 22)}, side {choice.side}", below(box.inset(6), 22)
        size = int(min(inner.width / COLUMNS, inner.height / (ROWS + 0.75)))
        x, y = inner.centre
        plot = Plot(x - size * COLUMNS / 2, y - size * (ROWS + 0.75) / 2, size)
        face = (
            svg.rect(box, svg.PANEL, 10, stroke=svg.CHOICE if look.active else svg.LINE, stroke_width=2.5),
            lettering.line(x, (box.y + plot.y) / 2 + 7, title, inner.width, 15, anchor="middle", bold=True),
            garden_layers(garden, plot, svg.SEAT_COLOURS[view.seat], overlay),
        )
        printed = ", ".join(tile_name(cell) for cell in cells(garden.tiles) if cell[0] > 1)
        label = f"{title}. Pre-printed: {printed}"
        parts.append(svg.target(play_target(choice), label, *face) if look.active else "".join(face))
    return "".join(parts)
