"""What lies on one cell of a farm."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import product
from typing import Literal

from gamekit.core.errors import InputError
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.language.clauses import TRIGGERS, Clause, Tags

TILES_PER_LOCATION = 2


@dataclass(frozen=True)
class Location:
    """A water tower, a silo or a card, with its equipment. The farm keeps the water and the food."""

    kind: Literal["tower", "silo", "card"]
    card: Card | None = None
    face_up: bool = True
    equipment: tuple[Tile, ...] = ()
    tags: Tags = field(init=False, compare=False, repr=False)
    """The words of the card language that select it."""
    clauses: tuple[Clause, ...] = field(init=False, compare=False, repr=False)
    """Its own ability and those of its equipment."""
    harvest: Clause | None = field(init=False, compare=False, repr=False)
    """Its harvest ability, joined with those of its equipment."""
    ongoing: tuple[Clause, ...] = field(init=False, compare=False, repr=False)
    """Its clauses that start with "always" or "when"."""
    looks_beyond: bool = field(init=False, compare=False, repr=False)
    """Whether an ability counts goods, or compares its farm with the others."""
    has_options: bool = field(init=False, compare=False, repr=False)
    """Whether its harvest ability has several options, or need not be used."""
    is_special: bool = field(init=False, compare=False, repr=False)
    """Whether any of the last three holds anything."""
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
        harvest = _joined_harvest([clause for clause in clauses if clause.timing == "harvest"])
        ongoing = tuple(clause for clause in clauses if clause.modifier or clause.timing in TRIGGERS)
        amounts = [amount for clause in clauses for amount in clause.amounts()]
        counts_goods = any(count.of_goods for amount in amounts for count in amount.counts())
        looks_beyond = counts_goods or any(map(Clause.majorities, clauses))
        has_options = bool(harvest and (harvest.others or harvest.optional))
        self.__dict__.update(
            tags=tags | {"equipment"} if self.equipment else tags,
            clauses=clauses,
            harvest=harvest,
            ongoing=ongoing,
            looks_beyond=looks_beyond,
            has_options=has_options,
            is_special=bool(ongoing) or looks_beyond or has_options,
            variable=tuple(clause for clause in clauses if clause.selections() or clause.timing in TRIGGERS),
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


def _joined_harvest(parts: list[Clause]) -> Clause | None:
    """A card's harvest clause with those of its tiles: an option for each way to combine theirs."""
    if len(parts) < 2:
        return next(iter(parts), None)
    card, *tiles = parts
    choices = [card.options()]
    for tile in tiles:
        unused = (Clause("harvest"),) if tile.optional else ()
        choices.append(tile.options() + unused)
    options = []
    for chosen in product(*choices):
        pays = tuple(amount for part in chosen for amount in part.pays)
        gains = tuple(amount for part in chosen for amount in part.gains)
        refills = tuple(towers for part in chosen for towers in part.refills)
        options.append(Clause("harvest", pays, gains, refills))
    return options[0]._replace(optional=card.optional, others=tuple(options[1:]))


TOWER = Location("tower")
SILO = Location("silo")
