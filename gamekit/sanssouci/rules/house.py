"""Where house rules act in a garden: an action in place of the noble's move, and changes at some moments."""

from collections.abc import Iterator
from dataclasses import replace

from gamekit.core.errors import InputError
from gamekit.core.house_actions import Change, HouseAction
from gamekit.sanssouci.model.garden_data import GardenData
from gamekit.sanssouci.model.grid import GARDEN
from gamekit.sanssouci.rules.ending import end_turn
from gamekit.sanssouci.rules.table import GardenTable, P, Seat, mover

GOODS = {"points": int, "garden": GardenData}
MOMENTS = ("start", "turn")


def may_act(table: GardenTable) -> bool:
    """Whether the mover may take a house action now. It takes the place of the noble's move."""
    return table.phase == "noble"


def change_refusal(table: GardenTable, change: Change) -> str:
    """Why the mover's garden cannot be changed so, or ""."""
    return _unplayable(_changed(mover(table), change))


def act(position: P, action: HouseAction, change: Change) -> P:
    """The position after the mover makes this change, which ends the turn."""
    seat = _changed(mover(position), change)
    return end_turn(position, action, seat, seat.garden, 0)


def moments(before: GardenTable | None, table: GardenTable) -> Iterator[tuple[str, int]]:
    """The moments that an action has brought, each with a seat. The game starts once the sides are chosen."""
    if before and before.phase in ("garden", "overlay") and table.phase == "take":
        yield from (("start", seat) for seat in range(len(table.seats)))
    if before and before.phase == "noble":
        yield "turn", before.to_move or 0


def give(position: P, number: int, change: Change) -> P:
    """The position after a seat's points or garden change without a decision."""
    seats = list(position.seats)
    seats[number] = _changed(seats[number], change)
    if _unplayable(seats[number]):
        raise InputError(f"a house rule cannot give this garden: {_unplayable(seats[number])}")
    return replace(position, seats=tuple(seats))


def end(position: P) -> P:
    """The game is over at once, and is scored as it stands."""
    return replace(position, to_move=None, phase="over")


def _changed(seat: Seat, change: Change) -> Seat:
    garden = change.get("garden", seat.garden)
    return seat._replace(garden=garden, house_points=seat.house_points + change.get("points", 0))


def _unplayable(seat: Seat) -> str:
    if seat.garden.spaces != GARDEN:
        return "a garden must keep its size."
    # A view of a seat has all its cards, whether in its hand or its deck.
    if (GARDEN & ~seat.garden.tiles).bit_count() < len(seat.hand) + len(seat.deck):
        return "each turn to come needs a free space."
    return ""
