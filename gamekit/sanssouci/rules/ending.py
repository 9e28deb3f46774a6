"""S13: the end of a turn, and of the game."""

from gamekit.core.protocol import Action
from gamekit.sanssouci.model.garden_data import GardenData
from gamekit.sanssouci.rules.table import P, Seat, after


def end_turn(position: P, action: Action, seat: Seat, garden: GardenData, points: int) -> P:
    """S13: refill the display and draw a card. The game ends when the cards have run out."""
    assert position.to_move is not None
    display, pile = list(position.display), position.pile
    if pile:
        display[display.index(0)] = pile[0]
    hand, deck = seat.hand + seat.deck[:1], seat.deck[1:]
    seat = Seat(garden, hand, deck, seat.noble_points + points, seat.overlay_points, seat.kit)
    following = (position.to_move + 1) % len(position.seats)
    if following == 0 and not seat.hand:
        return after(position, action, seat, tuple(display), None, "over", drawn=1)
    return after(position, action, seat, tuple(display), following, "take", drawn=1)
