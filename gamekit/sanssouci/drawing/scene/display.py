"""The display: the ten tiles on offer, and what a click on each means."""

from functools import lru_cache

from gamekit.core.cells import Cell
from gamekit.core.drawing import lettering, svg
from gamekit.core.drawing.marks import arrow
from gamekit.core.drawing.scene import note_target, play_target, select_target
from gamekit.core.drawing.svg import Box
from gamekit.sanssouci.drawing.garden import ROW_PAINT, tile
from gamekit.sanssouci.drawing.scene.areas import Areas
from gamekit.sanssouci.drawing.scene.context import Context, ring
from gamekit.sanssouci.drawing.scene.spaces import landing
from gamekit.sanssouci.model.actions import Take, tile_name
from gamekit.sanssouci.model.cards import SLOT_ROWS
from gamekit.sanssouci.model.grid import colour_of
from gamekit.sanssouci.rules import taking


def draw(context: Context) -> str:
    """The coloured bands under their heading, and a target for each tile."""
    view, areas = context.view, context.areas
    offered = zip(SLOT_ROWS, view.display, areas.slots, strict=True)
    tiles = [_tile(context, (row, motif), box) for row, motif, box in offered if motif]
    return _bands(areas, len(view.unseen_tiles)) + "".join(tiles)


@lru_cache(maxsize=512)
def _bands(areas: Areas, face_down: int) -> str:
    first, left = areas.bands[0], f"{face_down} tiles face down"
    if areas.is_stacked:
        parts = [svg.text(first.x + 2, first.y - 5, f"Display ({left})", 11.5, svg.MUTED, bold=True)]
    else:
        parts = [
            svg.text(first.centre[0], first.y - 22, "Display", 13, anchor="middle", bold=True),
            lettering.line(first.centre[0], first.y - 7, left, first.width + 10, 11, svg.MUTED, "middle"),
        ]
    for row, band in enumerate(areas.bands, 2):
        parts.append(svg.rect(band, ROW_PAINT[row], 3, stroke=svg.LINE))
        if areas.is_stacked:
            parts.append(svg.text(band.centre[0], band.bottom - 4, colour_of(row), 11, anchor="middle"))
    return svg.group(*parts)


@lru_cache(maxsize=1024)
def _shown(cell: Cell, box: Box) -> str:
    """A tile for a player who can only look."""
    return svg.group(_face(cell, box), role="img", aria_label=f"Display: {tile_name(cell)}")


def _face(cell: Cell, box: Box) -> str:
    return tile(box.inset(box.width / 27), cell[1])


def _tile(context: Context, cell: Cell, box: Box) -> str:
    view, look, areas, legal = context
    if not look.active:
        return _shown(cell, box)
    name, face = tile_name(cell), _face(cell, box)
    cards = [action.card for action in legal if isinstance(action, Take) and action.cell == cell]
    if look.selected in view.hand:
        click, allowed = play_target(Take(look.selected, cell)), look.selected in cards
    elif cards:
        click, allowed = select_target("" if look.selected == name else name), True
    elif view.phase == "take":
        banned = [take for take in taking.takes(view) if take.cell == cell]  # by a house rule
        click = play_target(banned[0]) if banned else note_target(str(taking.no_card_for(view.hand, cell)))
        allowed = False
    else:
        click, allowed = play_target(Take("free", cell)), False
    label = f"Display: {name}" + (", would be a gardener" if view.garden.is_occupied(cell) else "")
    if not allowed:
        return svg.target(
            click, label, svg.group(face, opacity=0.45 if view.phase == "take" else None), legal=False
        )
    preview = landing(view, areas.plot, cell)
    if not areas.is_stacked:
        preview += arrow(
            [(box.x, box.centre[1]), (areas.plot.box(cell).right, box.centre[1])], svg.SELECTED, 2.5
        )
    edge = ring(box, svg.SELECTED if look.selected == name else svg.CHOICE)
    return svg.target(click, label, svg.group(face), edge, preview=preview)
