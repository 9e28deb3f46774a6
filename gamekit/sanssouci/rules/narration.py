"""Actions in plain words, for the log."""

from gamekit.core.cells import Cell
from gamekit.core.protocol import Action
from gamekit.sanssouci.model.actions import ChooseSide, MoveNoble, PlaceGardener, Take, tile_name
from gamekit.sanssouci.model.cards import card_title, is_wild
from gamekit.sanssouci.model.grid import motif_of
from gamekit.sanssouci.rules.table import Seat, Table


def narrate(table: Table, action: Action) -> str:
    assert table.to_move is not None
    seat = table.seats[table.to_move]
    match action:
        case ChooseSide(piece, side):
            return f"chooses side {side} of the {piece}"
        case Take(card, cell):
            wild = " as a wild card" if is_wild(card, table.display) else ""
            taking = f"plays “{card_title(card)}”{wild} and takes the {tile_name(cell)}"
            if seat.garden.is_occupied(cell):
                return f"{taking}, which becomes a gardener"
            return taking + _overlay_points(seat, cell, "motif")
        case PlaceGardener(cell):
            place = f"row {cell[0]} of the {motif_of(cell[1])} column"
            return f"puts the gardener in {place}{_overlay_points(seat, cell, 'gardener')}"
        case MoveNoble((row, column)):
            return f"walks the {motif_of(column)} noble to row {row} (+{table.rules.row_values[row - 1]})"
    return "moves no noble"


def _overlay_points(seat: Seat, cell: Cell, filling: str) -> str:
    points = seat.overlay.points(cell, filling) if seat.overlay else 0
    return f" ({points:+} from the overlay)" if points else ""
