"""S4, S5: what a seat knows. Hands and orders are secret, and nobody knows the order of a deck."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

from gamekit.sanssouci.model.grid import COLUMNS
from gamekit.sanssouci.rules.table import G, GardenTable, Kit, Position, Seat, mover

T = TypeVar("T")


def hide(table: GardenTable[G], viewer: int | None) -> tuple[Seat[G], ...]:
    """The seats as one of them, or with None an onlooker, sees them. A hidden hand joins its sorted deck."""
    seats = []
    for number, seat in enumerate(table.seats):
        garden, hand, deck, noble_points, overlay_points, kit, house_points = seat
        if number != viewer:
            hand, deck = (), hand + deck
            if table.to_move is not None:  # Orders are shown at the end.
                kit = Kit((), kit.layouts, kit.overlays)
        seats.append(Seat(garden, hand, tuple(sorted(deck)), noble_points, overlay_points, kit, house_points))
    return tuple(seats)


def reveals(before: Position, after: Position, viewer: int) -> bool:
    """Whether the action between two positions shows a seat something that could have been otherwise."""
    own_deck = before.seats[viewer].deck
    drew_a_tile = len(after.pile) < len(before.pile) and len(set(before.pile)) > 1
    drew_a_card = len(after.seats[viewer].deck) < len(own_deck) and len(own_deck) > 1
    # Once an opponent's deck is empty, the cards that it has not played are its hand.
    saw_a_card = before.phase == "take" and before.to_move != viewer and bool(mover(before).deck)
    others = [seat for number, seat in enumerate(after.seats) if number != viewer]
    saw_orders = after.phase == "over" and any(seat.orders for seat in others)
    return drew_a_tile or drew_a_card or saw_a_card or saw_orders


def sample(table: GardenTable[G], hand_sizes: Sequence[int], rng: Random) -> tuple[Seat[G], ...]:
    """The seats of a view with all that `hide` took from them filled in at random."""
    known = [column for seat in table.seats for column in seat.kit.orders]
    orders = shuffled([column for column in range(1, COLUMNS + 1) if column not in known], rng)
    seats, count = [], table.rules.order_cards
    for seat, size in zip(table.seats, hand_sizes, strict=True):
        cards, kit = seat.hand + shuffled(seat.deck, rng), seat.kit
        if not kit.orders and len(hand_sizes) > 1:  # A practice position may have no orders.
            kit, orders = Kit(tuple(sorted(orders[:count])), kit.layouts, kit.overlays), orders[count:]
        seats.append(Seat(seat.garden, cards[:size], cards[size:], *seat[3:5], kit, seat.house_points))
    return tuple(seats)


def shuffled(things: Iterable[T], rng: Random) -> tuple[T, ...]:
    """These things in a random order."""
    pile = list(things)
    rng.shuffle(pile)
    return tuple(pile)
