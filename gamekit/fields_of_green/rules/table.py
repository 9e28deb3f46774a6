"""Everything on the table at one moment, as plain data."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

from gamekit.core.cells import Cell
from gamekit.core.protocol import Action
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.rules.farm_data import FarmData
from gamekit.fields_of_green.rules.layout import Harvest
from gamekit.fields_of_green.settings import Rules

Phase = Literal["upkeep", "draft", "harvest", "over"]
StepName = Literal[
    "upkeep",
    "draw",
    "pick",
    "act",
    "place",
    "pay",
    "pour",
    "choose",
    "keep",
    "equip",
    "attach",
    "harvest",
    "over",
]
Cards = tuple[Card, ...]
Harvested = tuple[FarmData, Cell, Harvest]
"""A card that was harvested: the farm before, its cell, and what it took and gave."""

T = TypeVar("T")


class Deal(NamedTuple):
    """Everything that chance decides."""

    piles: tuple[Cards, ...]
    tiles: tuple[Tile, ...]
    shuffles: tuple[tuple[int, ...], ...]
    """With 2 players, the order into which each year's cards are shuffled (F10)."""


class Payment(NamedTuple):
    """A water cost whose towers are being chosen."""

    cell: Cell
    """Where the card lies, or will be built."""
    owed: int
    """The whole cost."""
    towers: tuple[Cell, ...] = ()
    """Those chosen so far, one per unit."""


class StackedTile(NamedTuple):
    """A tile in the stack or among those drawn."""

    tile: Tile
    seen_by: int = 0
    """A bit for each seat that has had it in its hand, and still knows where it lies."""


@dataclass(unsafe_hash=True)
class FarmTable:
    """The data behind a state or a view. Only a fresh copy is ever changed, before anyone else sees it."""

    rules: Rules
    players: int
    farms: tuple[FarmData, ...]
    piles: tuple[Cards, ...]
    tiles: tuple[StackedTile, ...]
    shuffles: tuple[tuple[int, ...], ...]
    """With 2 players, the order into which each coming year's cards will be shuffled."""
    splits: tuple[tuple[int, ...] | None, ...]
    hands: tuple[Cards, ...]
    """A sealed pick stays in its hand until the picks are revealed."""
    picks: tuple[Card | None, ...]
    turns: tuple[int, ...]
    towers_left: int
    silos_left: int
    year: int = 1
    first: int = 0
    seat: int = 0
    round: int = 0
    phase: Phase = "upkeep"
    step: StepName = "draw"
    offer: Cards = ()
    stack: Cards = ()
    discards: Cards = ()
    drawn: tuple[StackedTile, ...] = ()
    kept: Tile | None = None
    lost_tiles: tuple[Tile, ...] = ()
    just_built: Cell | None = None
    job: Action | None = None
    payment: Payment | None = None
    option: int | None = None
    """The option that was chosen for the harvest card whose water is being paid (F24)."""
    watching: bool = False
    """Whether any card or tile of these rules reacts to opponents. Most games need not look."""
    interrupted: int | None = None
    """The seat whose action the others are reacting to (F27)."""
    house_turn: tuple[int, int] | None = None
    """The seat that took the latest action of a house rule, and how many turns it had finished."""
    stores: tuple[tuple[tuple[str, int], ...], ...] = ((),) * 4
    """For each seat, what house rules have put by: names with their numbers, in order."""
    uses: tuple[Harvested, ...] = field(default=(), compare=False)
    """The cards used so far in the harvest of the seat to move."""
    last_harvests: tuple[tuple[int, tuple[Harvested, ...], FarmData] | None, ...] = field(
        default=(None,) * 4, compare=False
    )
    """For each seat's latest harvest: its year, its uses, and the farm just before it ended."""

    def copy(self) -> "FarmTable":
        """A fresh table for an action to change."""
        table = object.__new__(FarmTable)
        table.__dict__ = self.__dict__.copy()
        return table

    @property
    def farm(self) -> FarmData:
        """The farm of the seat to move."""
        return self.farms[self.seat]

    @farm.setter
    def farm(self, farm: FarmData) -> None:
        farms = list(self.farms)
        farms[self.seat] = farm
        self.farms = tuple(farms)

    @property
    def card(self) -> Card:
        """The card that the seat to move has picked."""
        card = self.picks[self.seat]
        assert card is not None
        return card

    @property
    def choices(self) -> Cards:
        """The cards that the seat to move picks from."""
        return self.offer if self.players == 2 else self.hands[self.seat]

    @property
    def direction(self) -> int:
        """F8: hands pass to the next seat in years 1 and 3, and to the previous in 2 and 4."""
        return 1 if self.year % 2 else -1

    def next_seat(self) -> bool:
        """F9: pass the move on. False once everyone has had it, from the first player on."""
        self.seat = (self.seat + 1) % self.players
        return self.seat != self.first

    def end_turn(self) -> bool:
        """Count a turn for the seat to move, and then do as `next_seat`."""
        self.turns = with_item(self.turns, self.seat, self.turns[self.seat] + 1)
        return self.next_seat()


def with_item(items: tuple[T, ...], place: int, item: T) -> tuple[T, ...]:
    """The tuple with the item at one place replaced."""
    changed = list(items)
    changed[place] = item
    return tuple(changed)
