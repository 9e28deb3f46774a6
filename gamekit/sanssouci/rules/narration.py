"""Legal actions in words: a sentence for the log, and labels for the lab."""

from gamekit.core.cells import Cell
from gamekit.core.house_actions import HouseAction
from gamekit.core.protocol import Action
from gamekit.sanssouci.model.actions import ChooseSide, MoveNoble, PlaceGardener, Take, tile_name
from gamekit.sanssouci.model.cards import card_title
from gamekit.sanssouci.model.grid import motif_of
from gamekit.sanssouci.rules import laying, taking, walking
from gamekit.sanssouci.rules.table import GardenTable, Seat, mover


def narrate(table: GardenTable, action: Action) -> str:
    """What the mover does with this action, to follow a name."""
    seat = mover(table)
    match action:
        case HouseAction():
            return action.narration
        case ChooseSide(piece, side):
            return f"chooses side {side} of the {piece}"
        case Take(card, cell):
            wild = " as a wild card" if taking.is_wild(card, table.display) else ""
            words = f"plays “{card_title(card)}”{wild} and takes the {tile_name(cell)}"
            if laying.is_gardener(seat.garden, cell):
                return f"{words}, which becomes a gardener"
            return words + _overlay_points(seat, cell, "motif")
        case PlaceGardener(cell):
            place = f"row {cell[0]} of the {motif_of(cell[1])} column"
            return f"puts the gardener in {place}{_overlay_points(seat, cell, 'gardener')}"
        case MoveNoble(cell):
            _, points = walking.walked(seat.garden.standing, cell, table.rules.row_values)
            return f"walks the {motif_of(cell[1])} noble to row {cell[0]} (+{points})"
    return "moves no noble"


def labels(table: GardenTable, action: Action) -> tuple[str, ...]:
    """What this action counts as, general to specific."""
    verb = str(action).split()[0]
    match action:
        case HouseAction():
            return action.labels
        case Take(card, (row, _)):
            return verb, f"take row {row}", f"play {card}"
        case MoveNoble((row, column)):
            return verb, "noble jump" if row - mover(table).garden.noble_row(column) > 1 else "noble step"
        case ChooseSide(piece, side):
            kit = mover(table).kit
            return verb, f"{verb} {(kit.layouts if piece == 'garden' else kit.overlays)[0].board} {side}"
    return (verb,)


def _overlay_points(seat: Seat, cell: Cell, filling: str) -> str:
    _, points = laying.laid(seat, cell, filling)
    return f" ({points:+} from the overlay)" if points else ""
