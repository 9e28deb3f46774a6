"""What lies on one cell of a farm."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from gamekit.core.errors import InputError
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.language.clauses import Clause, Kind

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
    harvest: Clause | None = field(init=False, compare=False, repr=False)
    """Its harvest ability, joined with those of its equipment."""
    ongoing: tuple[Clause, ...] = field(init=False, compare=False, repr=False)
    """Its clauses that start with "always" or "when"."""
    variable: tuple[Clause, ...] = field(init=False, compare=False, repr=False)
    """Its clauses whose worth depends on what else is built or done."""
    at_end: tuple[tuple[Card | Tile, Clause], ...] = field(init=False, compare=False, repr=False)
    """Its end clauses, each with the card or tile that it stands on."""

    def __post_init__(self) -> None:
        if self.kind not in ("tower", "silo", "card") or (self.kind == "card") != isinstance(self.card, Card):
            raise InputError("a location is a 'tower', a 'silo', or a 'card' with its Card.")
        if not self.face_up and (self.equipment or not self.card):
            raise InputError("only a card lies face down, and then it holds no equipment (F19).")
        designs: tuple[Card | Tile, ...] = self.equipment
        if not self.face_up:
            tags = frozenset({"location", "open"})  # F19: no points, type or ability
        elif self.card:
            tags, designs = self.card.tags, (self.card, *self.equipment)
        else:
            tags = frozenset({"location", self.kind})  # F15: no type
        clauses = tuple(clause for design in designs for clause in design.clauses)
        self.__dict__.update(
            tags=tags | {"equipment"} if self.equipment else tags,
            clauses=clauses,
            harvest=_joined_harvest(clauses),
            ongoing=tuple(clause for clause in clauses if clause.timing in ("always", "build", "market")),
            variable=tuple(clause for clause in clauses if clause.selections() or clause.timing == "market"),
            at_end=tuple((d, clause) for d in designs for clause in d.clauses if clause.timing == "end"),
        )

    @staticmethod
    @lru_cache(maxsize=1024)
    def of(card: Card, face_up: bool = True) -> "Location":
        """The location that is this card, without equipment."""
        return Location("card", card, face_up)

    @property
    def name(self) -> str:
        """The name of the card, or "open area", "water tower" or "silo"."""
        if self.card:
            return self.card.name if self.face_up else "open area"
        return "water tower" if self.kind == "tower" else "silo"

    def takes(self, tile: Tile) -> bool:
        """Whether the tile may go here: this is its host, and holds at most two tiles, which differ (F20)."""
        has_room = len(self.equipment) < TILES_PER_LOCATION and tile not in self.equipment
        return self.face_up and tile.host_kind <= self.tags and has_room

    def with_tile(self, tile: Tile) -> "Location":
        """This location with one more tile on it."""
        tiles = sorted((*self.equipment, tile), key=lambda tile: tile.name)
        return Location(self.kind, self.card, self.face_up, tuple(tiles))


def _joined_harvest(clauses: tuple[Clause, ...]) -> Clause | None:
    parts = [clause for clause in clauses if clause.timing == "harvest"]
    if not parts:
        return None
    return Clause(
        "harvest",
        pays=tuple(amount for part in parts for amount in part.pays),
        gains=tuple(amount for part in parts for amount in part.gains),
        refills=tuple(towers for part in parts for towers in part.refills),
    )


TOWER = Location("tower")
SILO = Location("silo")
