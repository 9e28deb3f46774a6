"""What is built on a farm, and all that follows from it: reach, capacities, prices and yields.

These hold until the next change to the locations, and are worked out once. The rare ability that counts
goods, or looks at the other farms, needs the layout that `seeing` gives.
"""

from functools import lru_cache
from typing import Any, NamedTuple

from gamekit.core.cells import Cell, neighbours
from gamekit.core.frozen import lazy
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.language.clauses import Clause, Modifier
from gamekit.fields_of_green.model.goods import NOTHING, Goods
from gamekit.fields_of_green.model.grid import is_within, search, shifted, sites_after
from gamekit.fields_of_green.rules.counting import Known, select, total
from gamekit.fields_of_green.rules.location import Location
from gamekit.fields_of_green.settings import Rules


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
    """One end ability on a farm, with what it costs and scores there."""

    cell: Cell
    name: str
    is_equipment: bool
    cost: Goods
    points: int


class FarmLayout:
    """The locations of a farm under some rules. It is never changed once made."""

    known = Known()
    looks_beyond = False
    """Whether an ability here needs `known`."""
    has_options = False
    """Whether a harvest card here has several options, or need not be used."""
    _base: "FarmLayout | None" = None
    """The layout that `seeing` made this one from, which has worked out most of the harvest already."""

    def __init__(self, rules: Rules, locations: dict[Cell, Location]) -> None:
        self.rules = rules
        self.locations = locations
        """In reading order."""
        towers, silos, open_areas = [], [], []
        self.modifiers: list[tuple[Cell, Modifier]] = []
        self.triggers: list[tuple[Cell, Clause]] = []
        for cell, location in locations.items():
            if location.kind == "tower":
                towers.append(cell)
            elif location.kind == "silo":
                silos.append(cell)
            elif not location.face_up:
                open_areas.append(cell)
            if location.is_special:
                self.looks_beyond |= location.looks_beyond
                self.has_options |= location.has_options
                for clause in location.ongoing:
                    if clause.modifier:
                        self.modifiers.append((cell, clause.modifier))
                    else:
                        self.triggers.append((cell, clause))
        self.towers, self.silos, self.open_areas = tuple(towers), tuple(silos), tuple(open_areas)

    def seeing(self, known: Known) -> "FarmLayout":
        """The same locations, with abilities that count these goods and compare with these rivals."""
        return _seeing(self, known) if self.looks_beyond else self

    def with_replaced(self, replaced: dict[Cell, Location]) -> "FarmLayout":
        """The layout with other locations on cells that are built on already."""
        layout = FarmLayout(self.rules, self.locations | replaced)
        layout.sites = self.sites
        return layout

    def with_location(self, cell: Cell, location: Location, down: int = 0, right: int = 0) -> "FarmLayout":
        """The layout with this location on this cell, and then with everything shifted."""
        if cell in self.locations:
            return self.with_replaced({cell: location})
        locations = self.locations | {cell: location}
        cells, sites = sorted(locations), sites_after(self.sites, locations, cell)
        if down or right:
            layout = FarmLayout(self.rules, {(at[0] + down, at[1] + right): locations[at] for at in cells})
            layout.sites = tuple(shifted(sites, down, right))
        else:
            layout = FarmLayout(self.rules, {at: locations[at] for at in cells})
            layout.sites = tuple(sites)
        return layout

    @lazy
    def sites(self) -> tuple[Cell, ...]:
        """F11: the empty cells orthogonally next to a location, in reading order."""
        touched = {near for cell in self.locations for near in neighbours(cell)}
        return tuple(sorted(touched - self.locations.keys()))

    def steps(self, start: Cell, limit: int | None = None) -> dict[Cell, int]:
        """The locations at most so many steps from a cell, nearest first."""
        return search(start, self.locations, limit)

    def clauses(self, timing: str) -> list[tuple[Cell, Clause]]:
        """The abilities of one timing on face-up cards and equipment, in reading order."""
        return [(cell, c) for cell, at in self.locations.items() for c in at.clauses if c.timing == timing]

    @lazy
    def bonuses(self) -> dict[str, dict[Cell, Goods]]:
        """What "always" abilities add up to on each cell, for each verb but "cost"."""
        bonuses: dict[str, dict[Cell, Goods]] = {"reach": {}, "hold": {}, "yield": {}, "need": {}}
        for origin, (subject, verb, number, good) in self.modifiers:
            if verb in bonuses:
                bonus, given = Goods(**{good: number}), bonuses[verb]
                for cell in select(self, origin, subject):
                    given[cell] = given[cell].plus(bonus) if cell in given else bonus
        return bonuses

    def price(self, card: Card) -> Goods:
        """What the card costs to build here, after discounts."""
        price = card.cost
        for _, (subject, verb, number, good) in self.modifiers:
            if verb == "cost" and subject.kind <= card.tags:
                price = price.less(Goods(**{good: number}))
        return price

    def tower_capacity(self, tower: Cell) -> int:
        """How much water this tower can hold (F5)."""
        more = self.bonuses["hold"].get(tower, NOTHING).water if self.modifiers else 0
        return self.rules.tower_capacity + more

    def silo_capacity(self, silo: Cell) -> int:
        """How much food this silo can hold (F5)."""
        return self.rules.silo_capacity + self.bonuses["hold"].get(silo, NOTHING).food

    @lazy
    def food_capacity(self) -> int:
        """How much food all silos hold, as one pool (F5)."""
        if not self.modifiers:
            return self.rules.silo_capacity * len(self.silos)
        return sum(map(self.silo_capacity, self.silos))

    def reach(self, tower: Cell, cell: Cell) -> int:
        """How many steps water may travel from this tower to this cell."""
        further = self.bonuses["reach"]
        own = further[cell].water if cell in further and cell not in self.towers else 0
        return self.rules.water_reach + further.get(tower, NOTHING).water + own

    def reaches(self, tower: Cell, cell: Cell) -> bool:
        """Whether water can travel from a tower to a cell. One of the two may still be an empty site."""
        start, end = (cell, tower) if tower in self.locations else (tower, cell)
        return is_within(start, end, self.reach(tower, cell), self.locations)

    def towers_in_reach(self, cell: Cell) -> tuple[Cell, ...]:
        """F12: water comes from towers at most 2 steps away."""
        if self.modifiers and self.bonuses["reach"]:
            return tuple([tower for tower in self.towers if self.reaches(tower, cell)])
        built, reach = self.locations, self.rules.water_reach
        return tuple([tower for tower in self.towers if is_within(cell, tower, reach, built)])

    def silos_in_reach(self, cell: Cell) -> tuple[Cell, ...]:
        """F13: food comes from any silo, however far, unless the rules set a reach."""
        if self.rules.silo_reach is None:
            return self.silos
        near = self.steps(cell, self.rules.silo_reach)
        return tuple([silo for silo in self.silos if silo in near])

    def refills(self, cell: Cell, clause: Clause) -> tuple[Cell, ...]:
        """The towers that a clause on this cell fills."""
        return tuple([tower for towers in clause.refills for tower in select(self, cell, towers)])

    @lazy
    def harvests(self) -> dict[Cell, Harvest]:
        """What each face-up harvest card takes and gives, by its first option."""
        if self._base:
            return {cell: options[0] for cell, options in self.options.items()}
        return {cell: self._harvest(cell, at.harvest) for cell, at in self.locations.items() if at.harvest}

    @lazy
    def options(self) -> dict[Cell, tuple[Harvest, ...]]:
        """What each face-up harvest card takes and gives, by each of its options (F24)."""
        return {cell: self.options_at(cell) for cell, at in self.locations.items() if at.harvest}

    def options_at(self, cell: Cell) -> tuple[Harvest, ...]:
        """The `options` of the location on this cell, without working out those of the others."""
        location = self.locations[cell]
        if not location.harvest:
            return ()
        if self._base and not location.looks_beyond:
            return self._base.options[cell]
        return tuple([self._harvest(cell, option) for option in location.harvest.options()])

    def _harvest(self, cell: Cell, clause: Clause) -> Harvest:
        cost = total(self, cell, clause.pays)
        saved = self.bonuses["need"].get(cell) if self.modifiers else None
        gain = total(self, cell, clause.gains)
        more = self.bonuses["yield"].get(cell) if self.modifiers else None
        return Harvest(
            cost.less(saved) if saved else cost,
            gain.plus(more) if more else gain,
            self.refills(cell, clause) if clause.refills else (),
            self.towers_in_reach(cell),
            bool(self.silos_in_reach(cell)),
        )

    @lazy
    def printed_points(self) -> int:
        """The points printed on the face-up cards."""
        return sum([place.card.vp for place in self.locations.values() if place.card and place.face_up])

    @lazy
    def end_abilities(self) -> list[EndAbility]:
        """The end abilities of the face-up cards and their equipment."""
        places = self.locations.items()
        return [self.end_ability(cell, design, clause) for cell, at in places for design, clause in at.at_end]

    def end_ability(self, cell: Cell, design: Card | Tile, clause: Clause) -> EndAbility:
        """What this end clause of the card or tile on a cell costs and scores."""
        cost, points = total(self, cell, clause.pays), self.end_points(cell, clause)
        if cost.food and not self.silos_in_reach(cell):
            points = 0  # F13: it cannot be paid for
        return EndAbility(cell, design.name, isinstance(design, Tile), cost, points)

    def end_points(self, cell: Cell, clause: Clause) -> int:
        """What an end clause on this cell scores by its best option, leaving its price aside."""
        points = total(self, cell, clause.gains).vp
        if clause.again:
            points += max([0, *map(self._repeatable_points, select(self, cell, clause.again))])
        for other in clause.others:
            points = max(points, self.end_points(cell, other))
        return max(0, points) if clause.optional else points

    def _repeatable_points(self, cell: Cell) -> int:
        """What a card's own free end gains are worth. A repeat is never repeated, so nothing can loop."""
        location = self.locations[cell]
        clauses = location.card.clauses if location.card and location.face_up else ()
        points = 0
        for clause in clauses:
            if clause.timing == "end" and not clause.pays:
                points += max(total(self, cell, option.gains).vp for option in clause.options())
        return points

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, FarmLayout):
            return False
        return (self.locations, self.rules, self.known) == (other.locations, other.rules, other.known)

    def __hash__(self) -> int:
        return self._hash

    @lazy
    def _hash(self) -> int:
        return hash(tuple([(cell, location.tags) for cell, location in self.locations.items()]))

    def __reduce__(self) -> tuple[Any, ...]:
        return FarmLayout, (self.rules, self.locations), {"known": self.known}


@lru_cache(maxsize=512)
def _seeing(layout: FarmLayout, known: Known) -> FarmLayout:
    seeing = FarmLayout(layout.rules, layout.locations)
    seeing.known, seeing._base = known, layout
    return seeing
