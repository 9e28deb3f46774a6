"""S13: the end of a turn, and of the game."""

from gamekit.core.frozen import quick_tuple
from gamekit.core.protocol import Action
from gamekit.sanssouci.model.garden_data import GardenData
from gamekit.sanssouci.rules.table import P, Seat, after


def end_turn(position: P, action: Action, seat: Seat, garden: GardenData, points: int) -> P:
    """S13: refill the display and draw a card. The game ends when the cards have run out."""
    assert position.to_move is not None
    display = list(position.display)
    if position.pile:
        display[display.index(0)] = position.pile[0]
    _, hand, deck, noble_points, overlay_points, kit, house_points = seat
    seat = quick_tuple(
        Seat, (garden, hand + deck[:1], deck[1:], noble_points + points, overlay_points, kit, house_points)
    )
    following = (position.to_move + 1) % len(position.seats)
    if following == 0 and not seat.hand:
        return after(position, action, seat, tuple(display), None, "over", drawn=1)
    return after(position, action, seat, tuple(display), following, "take", drawn=1)
