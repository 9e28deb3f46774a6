"""What is built on a farm, and all that follows from it: reach, capacities, prices and yields.

No ability counts water, food or coins. So these hold until the next change to the locations, and are
worked out once.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from gamekit.core.cells import Cell
from gamekit.fields_of_green.abilities import Clause, Modifier
from gamekit.fields_of_green.cards import Card
from gamekit.fields_of_green.counting import select, total
from gamekit.fields_of_green.goods import Goods
from gamekit.fields_of_green.immutable import lazy
from gamekit.fields_of_green.location import Location
from gamekit.fields_of_green.rules import Rules
from gamekit.fields_of_green.shape import Shape, shape_of


class Harvest(NamedTuple):
    """What one card takes and gives at harvest, with its equipment and what its neighbours add."""

    cost: Goods
    gain: Goods
    refills: tuple[Cell, ...]
    """The towers that it fills to the brim."""
    towers: tuple[Cell, ...]
    """The towers in reach."""
    silo: bool
    """Whether a silo is in reach."""


class EndAbility(NamedTuple):
    cell: Cell
    name: str
    is_equipment: bool
    cost: Goods
    points: int


class Layout:
    """The locations of a farm under some rules. It is never changed once made."""

    def __init__(self, rules: Rules, locations: dict[Cell, Location]) -> None:
        self.rules = rules
        self.locations = locations
        """In reading order."""

    def with_location(self, cell: Cell, location: Location) -> "Layout":
        locations = {**self.locations, cell: location}
        return Layout(self.rules, locations if cell in self.locations else dict(sorted(locations.items())))

    @lazy
    def shape(self) -> Shape:
        return shape_of(frozenset(self.locations))

    @lazy
    def towers(self) -> tuple[Cell, ...]:
        return tuple([cell for cell, location in self.locations.items() if location.kind == "tower"])

    @lazy
    def silos(self) -> tuple[Cell, ...]:
        return tuple([cell for cell, location in self.locations.items() if location.kind == "silo"])

    @lazy
    def open_areas(self) -> tuple[Cell, ...]:
        return tuple([cell for cell, location in self.locations.items() if not location.face_up])

    @lazy
    def _clauses(self) -> dict[str, list[tuple[Cell, Clause]]]:
        by_timing: dict[str, list[tuple[Cell, Clause]]] = {}
        for cell, location in self.locations.items():
            for clause in location.clauses:
                by_timing.setdefault(clause.timing, []).append((cell, clause))
        return by_timing

    def clauses(self, timing: str) -> Sequence[tuple[Cell, Clause]]:
        """The abilities of one timing on face-up cards and equipment, in reading order."""
        return self._clauses.get(timing, ())

    @lazy
    def modifiers(self) -> list[tuple[Cell, Modifier]]:
        return [(cell, clause.modifier) for cell, clause in self.clauses("always") if clause.modifier]

    @lazy
    def bonuses(self) -> dict[tuple[Cell, str, str], int]:
        """What "always" abilities add up to, by cell, verb and good: (cell, "hold", "water")."""
        bonuses: dict[tuple[Cell, str, str], int] = {}
        for origin, (subject, verb, number, good) in self.modifiers:
            if verb != "cost":
                for cell in select(self, origin, subject):
                    bonuses[cell, verb, good] = bonuses.get((cell, verb, good), 0) + number
        return bonuses

    def price(self, card: Card) -> Goods:
        price = card.cost
        for _, (subject, verb, number, good) in self.modifiers:
            if verb == "cost" and subject.kind <= card.tags:
                price = price.less(Goods(**{good: number}))
        return price

    def tower_capacity(self, tower: Cell) -> int:
        return self.rules.tower_capacity + self.bonuses.get((tower, "hold", "water"), 0)  # F5

    def silo_capacity(self, silo: Cell) -> int:
        return self.rules.silo_capacity + self.bonuses.get((silo, "hold", "food"), 0)  # F5

    @lazy
    def food_capacity(self) -> int:
        return sum(map(self.silo_capacity, self.silos))  # F5: food is one pool

    def reach(self, tower: Cell, cell: Cell) -> int:
        """How many steps water may travel from this tower to this cell."""
        if not self.bonuses:
            return self.rules.water_reach
        further = self.bonuses.get((tower, "reach", "water"), 0)
        if cell not in self.towers:
            further += self.bonuses.get((cell, "reach", "water"), 0)
        return self.rules.water_reach + further

    def towers_in_reach(self, cell: Cell) -> tuple[Cell, ...]:
        """F12: water comes from towers at most 2 steps away."""
        if not self.bonuses:
            near = self.shape.steps(cell, self.rules.water_reach)
            return tuple([tower for tower in self.towers if tower in near])
        reaches = {tower: self.reach(tower, cell) for tower in self.towers}
        near = self.shape.steps(cell, max(reaches.values(), default=0))
        return tuple([tower for tower in self.towers if tower in near and near[tower] <= reaches[tower]])

    def silos_in_reach(self, cell: Cell) -> tuple[Cell, ...]:
        """F13: food comes from any silo, however far, unless the rules set a reach."""
        if self.rules.silo_reach is None:
            return self.silos
        near = self.shape.steps(cell, self.rules.silo_reach)
        return tuple([silo for silo in self.silos if silo in near])

    def refills(self, cell: Cell, clause: Clause) -> tuple[Cell, ...]:
        return tuple([tower for towers in clause.refills for tower in select(self, cell, towers)])

    @lazy
    def harvests(self) -> dict[Cell, Harvest]:
        return {cell: self.harvest(cell) for cell, place in self.locations.items() if "harvest" in place.tags}

    def harvest(self, cell: Cell) -> Harvest:
        own, *of_tiles = [clause for clause in self.locations[cell].clauses if clause.timing == "harvest"]
        for clause in of_tiles:
            own = Clause(
                "harvest", own.pays + clause.pays, own.gains + clause.gains, own.refills + clause.refills
            )
        cost = total(self, cell, own.pays)
        if self.bonuses:
            cost = cost.less(
                Goods._make([self.bonuses.get((cell, "need", good), 0) for good in Goods._fields])
            )
        return Harvest(
            cost,
            total(self, cell, own.gains),
            self.refills(cell, own) if own.refills else (),
            self.towers_in_reach(cell),
            bool(self.silos_in_reach(cell)),
        )

    @lazy
    def printed_points(self) -> int:
        return sum([place.card.vp for place in self.locations.values() if place.card and place.face_up])

    @lazy
    def end_abilities(self) -> list[EndAbility]:
        found = []
        for cell in dict(self.clauses("end")):
            location = self.locations[cell]
            for design in (location.card, *location.equipment):
                for clause in design.clauses if design else ():
                    if design and clause.timing == "end":
                        cost, points = total(self, cell, clause.pays), self.end_points(cell, clause)
                        found.append(EndAbility(cell, design.name, design is not location.card, cost, points))
        return found

    def end_points(self, cell: Cell, clause: Clause) -> int:
        points = total(self, cell, clause.gains).vp
        if clause.again:
            points += max(map(self._repeatable_points, select(self, cell, clause.again)), default=0)
        return points

    def _repeatable_points(self, cell: Cell) -> int:
        """What a card's own free end gains are worth. A repeat is never repeated, so nothing can loop."""
        location = self.locations[cell]
        clauses = location.card.clauses if location.card and location.face_up else ()
        return sum(total(self, cell, c.gains).vp for c in clauses if c.timing == "end" and not c.pays)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and (self.locations, self.rules) == (other.locations, other.rules)

    def __hash__(self) -> int:
        return self._hash

    @lazy
    def _hash(self) -> int:
        return hash(tuple([(cell, location.tags) for cell, location in self.locations.items()]))

    def __reduce__(self) -> tuple[Any, ...]:
        return Layout, (self.rules, self.locations)
