"""S7: a turn starts by playing a card for a tile from the display."""

from gamekit.core.cells import Cell
from gamekit.core.errors import IllegalAction, quoted
from gamekit.core.rulebook import Rule
from gamekit.sanssouci.model.actions import TAKES, Take, tile_name
from gamekit.sanssouci.model.cards import MOTIF_COLUMNS, PAIR_ROWS, SLOT_ROWS, Display, card_title
from gamekit.sanssouci.model.grid import colour_of, motif_of
from gamekit.sanssouci.rules import laying
from gamekit.sanssouci.rules.table import GardenTable, P, mover, space_refusal

_ALL_SLOTS = tuple(range(len(SLOT_ROWS)))
_PAIR_SLOTS = {card: tuple(s for s in _ALL_SLOTS if SLOT_ROWS[s] in rows) for card, rows in PAIR_ROWS.items()}


def allowed_slots(card: str, display: Display) -> tuple[int, ...]:
    """S7: the display slots from which this card may take a tile.

    Two colours: the tiles on those. A motif: the tiles that show it, or any if none does. Free choice: any.

    >>> allowed_slots("white+grey", (1, 2, 3, 4, 5, 6, 7, 8, 9, 9))
    (0, 1, 2, 3)
    """
    if card in _PAIR_SLOTS:
        return _PAIR_SLOTS[card]
    column = MOTIF_COLUMNS.get(card, -1)
    showing = display.count(column)
    if showing == 0:
        return _ALL_SLOTS
    if showing == 1:
        return (display.index(column),)
    return tuple([slot for slot in _ALL_SLOTS if display[slot] == column])


def is_wild(card: str, display: Display) -> bool:
    """Whether this is a motif card that may take any tile, since the display lacks its motif."""
    return card in MOTIF_COLUMNS and MOTIF_COLUMNS[card] not in display


def takes(table: GardenTable) -> tuple[Take, ...]:
    """Every way for the mover to play a card for a tile."""
    found, last, display = [], None, table.display
    for card in mover(table).hand:
        by_slot = TAKES[card]
        for slot in allowed_slots(card, display):
            take = by_slot[slot][display[slot]]
            if take is not last:  # twin tiles on one colour are one choice
                found.append(take)
                last = take
    return tuple(found)


def take_refusal(table: GardenTable, take: Take) -> IllegalAction | str | None:
    """S7: the card is in the mover's hand, and allows a slot that holds this tile."""
    card, (row, column), display = take.card, take.cell, table.display
    if card not in mover(table).hand:
        return f"the card {quoted(card)} is not in your hand."
    for slot in allowed_slots(card, display):
        if display[slot] == column and SLOT_ROWS[slot] == row:
            return None
    if take.cell not in zip(SLOT_ROWS, display, strict=True):
        return space_refusal(take.cell) or f"the display has no {motif_of(column)} on {colour_of(row)}."
    if card in PAIR_ROWS:
        return f"this card takes a tile from {card_title(card)}, but that one lies on {colour_of(row)}."
    return f"the {card} card must take a {card} while the display has one."


def take(position: P, take: Take) -> P:
    """S7: the card leaves the hand and the tile leaves the display, to be laid."""
    seat = mover(position)
    hand = list(seat.hand)
    hand.remove(take.card)
    return laying.lay_taken(position, take, seat, tuple(hand), without_tile(position.display, take.cell))


TAKE = Rule("S7", Take, offers=takes, effect=take, check=take_refusal)


def without_tile(display: Display, cell: Cell) -> Display:
    """The display with a gap where the tile for this space lay."""
    slots = list(display)
    slots[display.index(cell[1], SLOT_ROWS.index(cell[0]))] = 0
    return tuple(slots)


def no_card_for(hand: tuple[str, ...], cell: Cell) -> IllegalAction:
    """The refusal for a display tile that no card of a hand allows."""
    limits = (
        f"“{card_title(card)}” takes only from those colours"
        if card in PAIR_ROWS
        else f"“{card}” must take a {card} while the display has one"
        for card in hand
    )
    return IllegalAction("S7", f"no card of yours takes the {tile_name(cell)}: {'; '.join(limits)}.")
