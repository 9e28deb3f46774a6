"""Why an action is illegal, in words about this position. The state has already decided that it is."""

from gamekit.core.cells import Cell
from gamekit.core.errors import IllegalAction, quoted
from gamekit.core.protocol import Action
from gamekit.sanssouci.garden import Garden
from gamekit.sanssouci.model.actions import ChooseSide, PlaceGardener, Take, tile_name
from gamekit.sanssouci.model.cards import PAIR_ROWS, SLOT_ROWS, card_title
from gamekit.sanssouci.model.grid import BIT, COLUMNS, GARDEN, ROWS, colour_of, motif_of
from gamekit.sanssouci.rules.table import Seat, Table
from gamekit.sanssouci.settings import Rules


def out_of_turn(table: Table, action: Action) -> IllegalAction:
    if table.phase == "over":
        return IllegalAction("S13", "the game is over: every card has been played.")
    if table.phase in ("garden", "overlay"):
        sides = " or ".join(f"'{each}'" for each in table.legal_actions())
        rule = "S2" if table.phase == "garden" else "S18"
        return IllegalAction(rule, f"first choose the side of your {table.phase}: {sides}.")
    if isinstance(action, ChooseSide):
        if action.piece == "overlay" and not table.rules.expansion:
            return IllegalAction("S18", "this game has no overlays; they come with Rules(expansion=True).")
        rule = "S2" if action.piece == "garden" else "S18"
        return IllegalAction(rule, "sides are chosen once, before the first turn.")
    if table.phase == "take":
        return IllegalAction("S7", "a turn starts by playing a card and taking a tile from the display.")
    assert table.tile and table.to_move is not None
    if table.phase == "gardener":
        return IllegalAction(
            "S9", f"the {tile_name(table.tile)} space is taken, so first place the gardener."
        )
    if not isinstance(action, PlaceGardener):
        return IllegalAction("S10", "you have taken this turn's tile; now move a noble or pass.")
    if table.gardens[table.to_move].gardeners & BIT[table.tile]:
        return IllegalAction("S9", "this turn's gardener is placed already; now move a noble or pass.")
    return IllegalAction("S8", f"the {tile_name(table.tile)} space was free, so the tile had to go there.")


def cannot_take(table: Table, seat: Seat, action: Take) -> IllegalAction:
    card, cell = action.card, action.cell
    if card not in seat.hand:
        return IllegalAction("S7", f"the card {quoted(card)} is not in your hand.")
    if not _is_space(cell):
        return _outside(cell)
    if cell not in zip(SLOT_ROWS, table.display, strict=True):
        return IllegalAction("S7", f"the display has no {motif_of(cell[1])} on {colour_of(cell[0])}.")
    if card in PAIR_ROWS:
        reason = f"this card takes a tile from {card_title(card)}, but that one lies on {colour_of(cell[0])}."
        return IllegalAction("S7", reason)
    return IllegalAction("S7", f"the {card} card must take a {card} while the display has one.")


def no_card_for(hand: tuple[str, ...], cell: Cell) -> IllegalAction:
    limits = (
        f"“{card_title(card)}” takes only from those colours"
        if card in PAIR_ROWS
        else f"“{card}” must take a {card} while the display has one"
        for card in hand
    )
    return IllegalAction("S7", f"no card of yours takes the {tile_name(cell)}: {'; '.join(limits)}.")


def cannot_place(garden: Garden, meant_for: Cell, cell: Cell) -> IllegalAction:
    if not _is_space(cell):
        return _outside(cell)
    if garden.is_occupied(cell):
        return IllegalAction(
            "S9", f"a gardener needs a free space, and the {tile_name(cell)} space is taken."
        )
    row, column = meant_for
    lines = f"row {row} ({colour_of(row)}) or the {motif_of(column)} column"
    return IllegalAction("S9", f"this gardener must go in {lines} while one of them has a free space.")


def cannot_move(garden: Garden, cell: Cell, rules: Rules) -> IllegalAction:
    if cell not in BIT:
        return _outside(cell)
    row, column = cell
    noble, start = f"the {motif_of(column)} noble", garden.noble_row(column)
    if row <= start:
        place = f"in row {start}" if start else "on the terrace"
        return IllegalAction("S11", f"{noble} stands {place} and must end at least one row lower.")
    if not garden.is_occupied(cell):
        return IllegalAction("S10", f"{noble} walks only on tiles, and row {row} of its column is empty.")
    if garden.gardeners & BIT[cell] and not rules.stop_on_gardeners:
        return IllegalAction("S11", f"{noble} cannot stop on the gardener in row {row}.")
    return IllegalAction("S10", f"no path of tiles leads {noble} to row {row}; steps are never diagonal.")


def _is_space(cell: Cell) -> bool:
    return bool(BIT.get(cell, 0) & GARDEN)


def _outside(cell: Cell) -> IllegalAction:
    return IllegalAction("S1", f"a garden has {ROWS} rows and {COLUMNS} columns; {cell} is no space of it.")
