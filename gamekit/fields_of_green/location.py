"""What lies on one cell of a farm."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from gamekit.core.errors import InputError
from gamekit.fields_of_green.abilities import Clause, Kind
from gamekit.fields_of_green.cards import Card, Tile

TILES_PER_LOCATION = 2


@dataclass(frozen=True)
class Location:
    """A water tower, a silo or a card, with its equipment. The farm keeps the water and the food."""

    kind: Literal["tower", "silo", "card"]
    card: Card | None = None
    face_up: bool = True
    equipment: tuple[Tile, ...] = ()
    tags: Kind = field(init=False, compare=False, repr=False)
    """The words of the card language that select it."""
    clauses: tuple[Clause, ...] = field(init=False, compare=False, repr=False)
    """Its own ability and those of its equipment."""
    open_ended: tuple[Clause, ...] = field(init=False, compare=False, repr=False)
    """Those of its clauses whose worth depends on the rest of the game."""

    def __post_init__(self) -> None:
        if self.kind not in ("tower", "silo", "card") or (self.kind == "card") != isinstance(self.card, Card):
            raise InputError("a location is a 'tower', a 'silo', or a 'card' with its Card.")
        clauses: tuple[Clause, ...]
        if not self.face_up:
            if self.equipment or not self.card:
                raise InputError("only a card lies face down, and then it holds no equipment (F19).")
            tags, clauses = frozenset({"location", "open"}), ()  # F19: no points, type or ability
        elif self.card:
            tags, clauses = self.card.tags, self.card.clauses
        else:
            tags, clauses = frozenset({"location", self.kind}), ()  # F15: no type
        if self.equipment:
            tags |= {"equipment"}
            clauses += tuple(clause for tile in self.equipment for clause in tile.clauses)
        open_ended = tuple(clause for clause in clauses if clause.selections() or clause.timing == "market")
        self.__dict__.update(tags=tags, clauses=clauses, open_ended=open_ended)

    @staticmethod
    @lru_cache(maxsize=1024)
    def of(card: Card, face_up: bool = True) -> "Location":
        return Location("card", card, face_up)

    @property
    def name(self) -> str:
        if self.card:
            return self.card.name if self.face_up else "open area"
        return "water tower" if self.kind == "tower" else "silo"

    def takes(self, tile: Tile) -> bool:
        """F20: it is the host that the tile names, and then holds at most two tiles, which differ."""
        has_room = len(self.equipment) < TILES_PER_LOCATION and tile not in self.equipment
        return self.face_up and tile.host_kind <= self.tags and has_room

    def with_tile(self, tile: Tile) -> "Location":
        tiles = sorted((*self.equipment, tile), key=lambda tile: tile.name)
        return Location(self.kind, self.card, self.face_up, tuple(tiles))


TOWER = Location("tower")
SILO = Location("silo")
