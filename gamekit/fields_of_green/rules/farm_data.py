"""A farm as the rules see it: its locations and its goods. `Farm` adds the methods that call the rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import TypeVar

from gamekit.core.cells import Cell
from gamekit.fields_of_green.language.cards import Tile
from gamekit.fields_of_green.language.clauses import Clause
from gamekit.fields_of_green.rules.counting import Known
from gamekit.fields_of_green.rules.layout import FarmLayout
from gamekit.fields_of_green.rules.location import Location
from gamekit.fields_of_green.settings import Rules


@dataclass(frozen=True, repr=False)
class FarmData:
    """The fields of a `Farm`, and the plainest ways to read them."""

    layout: FarmLayout
    """The locations, with all that follows from them."""
    levels: tuple[int, ...]
    """The water in each of `towers`."""
    food: int = 0
    """The food in all silos together."""
    coins: int = 0
    """The owner's coins."""
    vp: int = 0
    """Point tokens."""
    spare: tuple[Tile, ...] = ()
    """Equipment that was set aside."""
    harvested: frozenset[Cell] = frozenset()
    """The cards used so far in a harvest that is under way."""
    water_due: int = 0
    """New water that waits for `pour`."""
    equipment_due: int = 0
    """Equipment that is gained and not yet drawn."""
    choices_due: tuple[tuple[Cell, Clause], ...] = ()
    """The abilities that wait for `choose`, each with its cell (F24)."""
    rivals: tuple[int, ...] = ()
    """The most that any opponent has of each of `rules.majorities` (F26). A game keeps it up to date."""

    @property
    def layout_now(self) -> FarmLayout:
        """The layout for working out abilities: it knows the goods and the rivals, if any counts them."""
        layout = self.layout
        if layout.looks_beyond:
            return layout.seeing(Known(self.coins, sum(self.levels), self.food, self.rivals))
        return layout

    @property
    def rules(self) -> Rules:
        """The rules that this farm is played under."""
        return self.layout.rules

    @property
    def locations(self) -> Mapping[Cell, Location]:
        """The tower, silo or card on each cell that is built on, in reading order."""
        return MappingProxyType(self.layout.locations)

    @property
    def towers(self) -> tuple[Cell, ...]:
        """The cells of the water towers, in reading order."""
        return self.layout.towers

    @property
    def silos(self) -> tuple[Cell, ...]:
        """The cells of the silos, in reading order."""
        return self.layout.silos

    @property
    def water(self) -> dict[Cell, int]:
        """The water in each tower, by the tower's cell."""
        return {tower: self.levels[place] for place, tower in enumerate(self.layout.towers)}

    @property
    def food_capacity(self) -> int:
        """How much food all silos hold together (F5)."""
        return self.layout.food_capacity

    def food_by_silo(self) -> dict[Cell, int]:
        """The food to show in each silo. Food is one pool (F5), and fills the silos in reading order."""
        shares: dict[Cell, int] = {}
        for silo in self.silos:
            shares[silo] = min(self.food - sum(shares.values()), self.layout.silo_capacity(silo))
        return shares

    def unharvested(self) -> tuple[Cell, ...]:
        """The cells of the face-up harvest cards that have not been used in this harvest."""
        return tuple([cell for cell in self.layout.harvests if cell not in self.harvested])

    def unpaid(self) -> tuple[Cell, ...]:
        """The cells of the cards that would turn face down if the harvest ended now (F19)."""
        if not self.layout.has_options:
            return self.unharvested()
        abilities = {cell: self.layout.locations[cell].harvest for cell in self.unharvested()}
        return tuple(cell for cell, ability in abilities.items() if ability and not ability.optional)


F = TypeVar("F", bound=FarmData)
"""A rule gives back the kind of farm that it is given."""
