"""S8, S9, S19: the tile goes on its own space or, if that is taken, becomes a gardener."""

from gamekit.core.cells import Cell
from gamekit.core.errors import IllegalAction
from gamekit.core.frozen import quick, quick_tuple
from gamekit.core.rulebook import Rule
from gamekit.sanssouci.model.actions import GARDENERS, PlaceGardener, Take, tile_name
from gamekit.sanssouci.model.cards import Display, Hand
from gamekit.sanssouci.model.garden_data import GardenData
from gamekit.sanssouci.model.grid import BIT, COLUMN, GARDEN, ROW, cells, colour_of, motif_of, picker
from gamekit.sanssouci.rules import walking
from gamekit.sanssouci.rules.table import G, GardenTable, P, Seat, after, mover, space_refusal

_placements_on = picker(GARDENERS)


def is_gardener(garden: GardenData, meant_for: Cell) -> bool:
    """S8, S9: whether the tile for this space becomes a gardener. It does only if the space is taken."""
    return garden.tiles & BIT[meant_for] != 0


def lay_taken(position: P, take: Take, seat: Seat, hand: Hand, display: Display) -> P:
    """S8: lay the tile on its space. S9: if that is taken, ask where its gardener goes."""
    if not is_gardener(seat.garden, take.cell):
        return _lay(position, take, "motif", seat, hand, display)
    spaces = gardener_mask(seat.garden, take.cell)
    garden, _, deck, noble_points, overlay_points, kit, house_points = seat
    seat = quick_tuple(Seat, (garden, hand, deck, noble_points, overlay_points, kit, house_points))
    return after(position, take, seat, display, position.to_move, "gardener", take.cell, spaces)


def gardener_spaces(garden: GardenData, meant_for: Cell) -> set[Cell]:
    """S9: the free spaces in the same row or column; any free space only if both are full."""
    free = set(cells(garden.spaces)) - garden.occupied()
    in_line = {(row, column) for row, column in free if row == meant_for[0] or column == meant_for[1]}
    return in_line or free


def gardener_mask(garden: GardenData, meant_for: Cell) -> int:
    """`gardener_spaces` of a full-size garden as a bit mask, for speed."""
    free = GARDEN & ~garden.tiles
    return free & (ROW[meant_for[0]] | COLUMN[meant_for[1]]) or free


def placements(table: GardenTable) -> tuple[PlaceGardener, ...]:
    """Every place for this turn's gardener."""
    return _placements_on(table.spaces)


def gardener_refusal(table: GardenTable, placement: PlaceGardener) -> IllegalAction | str | None:
    """S9: the space is one of `gardener_spaces`, which the table keeps as a mask."""
    cell = placement.cell
    if BIT.get(cell, 0) & table.spaces:
        return None
    if mover(table).garden.is_occupied(cell):
        return f"a gardener needs a free space, and the {tile_name(cell)} space is taken."
    assert table.tile
    row, column = table.tile
    lines = f"row {row} ({colour_of(row)}) or the {motif_of(column)} column"
    return space_refusal(cell) or f"this gardener must go in {lines} while one of them has a free space."


def place_gardener(position: P, placement: PlaceGardener) -> P:
    """S9: lay the tile as a gardener."""
    seat = mover(position)
    return _lay(position, placement, "gardener", seat, seat.hand, position.display)


GARDENER = Rule("S9", PlaceGardener, offers=placements, effect=place_gardener, check=gardener_refusal)


def laid(seat: Seat[G], cell: Cell, filling: str) -> tuple[G, int]:
    """A seat's garden with a "motif" or a "gardener" on this cell, and the overlay's points for it (S19)."""
    garden, space, overlays = seat.garden, BIT[cell], seat.kit.overlays
    gardeners = garden.gardeners | space if filling == "gardener" else garden.gardeners
    points = overlays[0].points(cell, filling) if overlays else 0
    return quick(type(garden))(garden.tiles | space, gardeners, garden.standing), points


def _lay(
    position: P, action: Take | PlaceGardener, filling: str, seat: Seat, hand: Hand, display: Display
) -> P:
    garden, points = laid(seat, action.cell, filling)
    _, _, deck, noble_points, overlay_points, kit, house_points = seat
    seat = quick_tuple(Seat, (garden, hand, deck, noble_points, overlay_points + points, kit, house_points))
    stops = walking.stops_mask(garden, position.rules.stop_on_gardeners)
    return after(position, action, seat, display, position.to_move, "noble", action.cell, stops)
