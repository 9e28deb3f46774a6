"""What lies on the table, as plain data. The rules read a `GardenTable` and make the next `Position`."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Final, Generic, Literal, NamedTuple, TypeVar

from gamekit.core.cells import Cell
from gamekit.core.errors import IllegalAction
from gamekit.core.frozen import quick
from gamekit.core.protocol import Action
from gamekit.sanssouci.model.cards import Display
from gamekit.sanssouci.model.components import Layout, Overlay
from gamekit.sanssouci.model.garden_data import GardenData
from gamekit.sanssouci.model.grid import BIT, COLUMNS, GARDEN, ROWS
from gamekit.sanssouci.settings import Rules

NAME: Final = "sanssouci"

Phase = Literal["garden", "overlay", "take", "gardener", "noble", "over"]
"""What the seat to move decides: a side of its garden or overlay, or one of a turn's three steps."""

if TYPE_CHECKING:  # To the rules a garden is GardenData. To their users it is a Garden.
    import typing_extensions

    G = typing_extensions.TypeVar("G", bound=GardenData, default=GardenData, covariant=True)
else:
    G = TypeVar("G")
P = TypeVar("P", bound="Position")


class Kit(NamedTuple):
    """What a seat was dealt for the whole game. Once a side is chosen, only that side is left."""

    orders: tuple[int, ...]
    layouts: tuple[Layout, ...]
    overlays: tuple[Overlay, ...]


class Deal(NamedTuple):
    """Everything that chance decides: per seat a kit and a shuffled deck, and the shuffled tiles."""

    kits: tuple[Kit, ...]
    decks: tuple[tuple[str, ...], ...]
    tiles: tuple[int, ...]


class Seat(NamedTuple, Generic[G]):
    """One player's garden and cards, and the points scored so far."""

    garden: G
    hand: tuple[str, ...]
    deck: tuple[str, ...]
    noble_points: int
    overlay_points: int
    kit: Kit
    house_points: int = 0
    """What the actions and gifts of house rules have brought."""

    @property
    def scored(self) -> int:
        """The points so far, without the bonuses of the end."""
        return self.noble_points + self.overlay_points + self.house_points

    @property
    def orders(self) -> tuple[int, ...]:
        """The columns of this seat's order cards."""
        return self.kit.orders

    @property
    def overlay(self) -> Overlay | None:
        """The overlay on this seat's garden, or None without the expansion."""
        return self.kit.overlays[0] if self.kit.overlays else None


@dataclass(frozen=True, slots=True, repr=False)
class GardenTable(Generic[G]):
    """The data that a state and a view share."""

    rules: Rules
    seats: tuple[Seat[G], ...]
    display: Display
    to_move: int | None
    """The seat that decides next, or None once the game is over."""
    phase: Phase
    tile: Cell | None
    """This turn's tile: the taken space that it was meant for, until it is placed; then where it lies."""
    spaces: int
    """The mask of spaces on which the gardener may be placed, or a noble may stop, in those two phases."""


@dataclass(frozen=True, slots=True, repr=False)
class Position(GardenTable[G]):
    """The table with all its secrets."""

    pile: tuple[int, ...]
    deal: Deal | None = field(default=None, compare=False)
    history: tuple[Action, ...] = field(default=(), compare=False)


def mover(table: GardenTable[G]) -> Seat[G]:
    """The seat that is to move."""
    assert table.to_move is not None
    return table.seats[table.to_move]


def after(
    position: P,
    action: Action,
    seat: Seat,
    display: Display,
    to_move: int | None,
    phase: Phase,
    tile: Cell | None = None,
    spaces: int = 0,
    drawn: int = 0,
) -> P:
    """The position after an action that turns the mover into `seat`, and takes `drawn` tiles off the pile."""
    assert position.to_move is not None
    seats, pile = list(position.seats), position.pile[drawn:] if drawn else position.pile
    seats[position.to_move] = seat
    history = position.history + (action,)  # noqa: RUF005 (unpacking copies twice)
    return quick(type(position))(
        position.rules, tuple(seats), display, to_move, phase, tile, spaces, pile, position.deal, history
    )


def space_refusal(cell: Cell) -> IllegalAction | None:
    """S1: why a cell is no space of a garden, or None if it is one."""
    if BIT.get(cell, 0) & GARDEN:
        return None
    return IllegalAction("S1", f"a garden has {ROWS} rows and {COLUMNS} columns; {cell} is no space of it.")
