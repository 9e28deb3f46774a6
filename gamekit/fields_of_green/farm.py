"""One player's farm: an immutable value whose methods give new farms."""

import importlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from gamekit.core.cells import Cell, as_cell, neighbours
from gamekit.core.checks import of_type, whole_number
from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Drawn, Picture
from gamekit.core.errors import IllegalAction, InputError, quoted
from gamekit.core.frozen import changed
from gamekit.core.scores import ScoreSheet
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.language.deck import Deck
from gamekit.fields_of_green.model.goods import Goods
from gamekit.fields_of_green.model.grid import shortest_path
from gamekit.fields_of_green.rules import building, farm_text, scoring, supply
from gamekit.fields_of_green.rules import harvest as harvesting
from gamekit.fields_of_green.rules.farm_text import MAX_GOODS, MAX_LOCATIONS, MAX_SIDE
from gamekit.fields_of_green.rules.layout import Harvest, Layout
from gamekit.fields_of_green.rules.location import SILO, TOWER, Location
from gamekit.fields_of_green.settings import Rules, standard_rules

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, repr=False)
class Farm(Drawn):
    """Locations on a grid, with the owner's goods. Make one with `from_text`, or take one from a state.

    Cells count from (1, 1). Building in row 0 or column 0 shifts the whole farm so that this holds again.
    """

    layout: Layout
    levels: tuple[int, ...]
    """The water in each of `towers`."""
    food: int = 0
    coins: int = 0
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

    @classmethod
    def starting(cls, rules: Rules) -> "Farm":
        """F2: 15 coins, a tower holding 3 water and, next to it, a silo holding 1 food."""
        water, food = min(rules.start_water, rules.tower_capacity), min(rules.start_food, rules.silo_capacity)
        return cls(Layout(rules, {(1, 1): TOWER, (1, 2): SILO}), (water,), food, rules.start_coins)

    @classmethod
    def from_text(
        cls, text: str, deck: Deck | None = None, coins: int | None = None, rules: Rules | None = None
    ) -> "Farm":
        """Read "T3 Barley+Plough . / S1 ~Mules Mill | 15 coins, 2 vp, Plough aside".

        T3 is a tower with 3 water, S1 a silo with 1 food, "." a gap, "~" face down, "+" equipment and a
        closing "*" a card already harvested. "-" stands for a space in a name. Other goods follow "|".
        """
        rules = standard_rules() if rules is None else of_type("rules", rules, Rules)
        farm = cls(**farm_text.read(text, rules if deck is None else replace(rules, deck=deck)))
        return farm.with_goods(coins=coins)

    def to_text(self, coins: bool = False) -> str:
        """The text that `from_text` reads. It takes the coins apart, so they are written only on request."""
        return farm_text.write(self, coins)

    # What is there

    @property
    def rules(self) -> Rules:
        return self.layout.rules

    @property
    def locations(self) -> Mapping[Cell, Location]:
        return MappingProxyType(self.layout.locations)

    @property
    def towers(self) -> tuple[Cell, ...]:
        return self.layout.towers

    @property
    def silos(self) -> tuple[Cell, ...]:
        return self.layout.silos

    @property
    def water(self) -> dict[Cell, int]:
        return {tower: self.levels[place] for place, tower in enumerate(self.layout.towers)}

    @property
    def food_capacity(self) -> int:
        return self.layout.food_capacity

    def tower_capacity(self, tower: Cell) -> int:
        return self.layout.tower_capacity(as_cell(tower))

    def silo_capacity(self, silo: Cell) -> int:
        return self.layout.silo_capacity(as_cell(silo))

    def food_by_silo(self) -> dict[Cell, int]:
        """F5: food is one pool. For show, it fills the silos in reading order."""
        shares: dict[Cell, int] = {}
        for silo in self.silos:
            shares[silo] = min(self.food - sum(shares.values()), self.silo_capacity(silo))
        return shares

    def score(self) -> ScoreSheet:
        """F22, as if the game ended now. An end ability with a price is used if it is worth it."""
        return scoring.sheet(self)

    def points(self) -> int:
        """`score().total`, without the cost of the sheet."""
        return scoring.points(self)

    # The graph

    def graph(self) -> "nx.Graph[Cell]":
        """A node for each location, with its `label`, `kind` and any `water` or `food`."""
        import networkx as nx

        stores = {tower: {"water": water} for tower, water in self.water.items()}
        stores |= {silo: {"food": food} for silo, food in self.food_by_silo().items()}
        graph: nx.Graph[Cell] = nx.Graph()
        for cell, location in self.locations.items():
            label = location.name if location.card else location.kind.title()
            graph.add_node(cell, label=label, kind=location.kind, **stores.get(cell, {}))
            graph.add_edges_from((near, cell) for near in neighbours(cell) if near in graph)
        return graph

    def sites(self) -> tuple[Cell, ...]:
        """F11: the empty cells next to a location."""
        return self.layout.sites

    def steps_from(self, cell: Cell) -> dict[Cell, int]:
        """The steps from a cell, which may be empty, to every location joined to it."""
        return self.layout.steps(as_cell(cell))

    def path(self, start: Cell, end: Cell) -> tuple[Cell, ...]:
        """A shortest path through locations, both ends included, or () if there is none."""
        return shortest_path(as_cell(start), as_cell(end), self.locations)

    def towers_in_reach(self, cell: Cell) -> tuple[Cell, ...]:
        """F12: the towers, full or empty, that may pay for a card on this cell."""
        return self.layout.towers_in_reach(as_cell(cell))

    def silos_in_reach(self, cell: Cell) -> tuple[Cell, ...]:
        """F13: every silo, unless the rules set a reach."""
        return self.layout.silos_in_reach(as_cell(cell))

    def reach_of(self, tower: Cell) -> tuple[Cell, ...]:
        """The other locations, and the sites, that a tower can supply."""
        tower, cells = as_cell(tower), sorted((*self.locations, *self.sites()))
        return tuple(cell for cell in cells if cell != tower and tower in self.layout.towers_in_reach(cell))

    # Editing: nothing is paid and no ability applies

    def with_location(self, cell: Cell, location: Location | None, water: int | None = None) -> "Farm":
        """Put a location on a cell, or clear it with None."""
        cell = as_cell(cell)
        others = {near: place for near, place in self.locations.items() if near != cell}
        farm = building.rebuilt(changed(self, harvested=self.harvested - {cell}), Layout(self.rules, others))
        if location is None:
            return farm
        farm, cell = building.extended(farm, cell, of_type("location", location, Location))
        if len(farm.locations) > MAX_LOCATIONS or max(map(max, farm.locations)) > MAX_SIDE:
            raise InputError(
                f"a farm has at most {MAX_LOCATIONS} locations, and {MAX_SIDE} rows and columns."
            )
        farm = changed(farm, food=min(self.food, farm.food_capacity))
        return farm if water is None or location.kind != "tower" else farm.with_water(cell, water)

    def with_water(self, tower: Cell, water: int) -> "Farm":
        if (tower := as_cell(tower)) not in self.towers:
            raise InputError(f"there is no tower at {quoted(tower)}.")
        level = min(whole_number("water", water, 0, MAX_GOODS), self.tower_capacity(tower))
        return changed(self, levels=tuple((self.water | {tower: level}).values()))

    def with_goods(self, coins: int | None = None, food: int | None = None, vp: int | None = None) -> "Farm":
        given = {"coins": coins, "food": food, "vp": vp}
        goods = {name: whole_number(name, n, 0, MAX_GOODS) for name, n in given.items() if n is not None}
        return changed(self, **goods | {"food": min(goods.get("food", self.food), self.food_capacity)})

    def with_rules(self, rules: Rules) -> "Farm":
        """The same locations and goods under other rules. What no longer fits is lost."""
        return building.rebuilt(self, Layout(of_type("rules", rules, Rules), self.layout.locations))

    # The actions; each raises IllegalAction with its rule. A card or a tile may be given by its name.

    def price(self, card: Card | str) -> Goods:
        """What the card costs on this farm, after discounts."""
        return self.layout.price(self._card(card))

    def preview(self, card: Card | str, cell: Cell) -> building.Preview:
        """What the card would score on an empty cell, and whether it can be paid for and watered there."""
        cell = as_cell(cell)
        if cell in self.locations:
            return building.Preview(building.site_refusal(self, cell, "F11"), 0, (), 0, None, False)
        return building.preview(self, self._card(card), cell)

    def build(self, card: Card | str, cell: Cell, towers: Sequence[Cell] | None = None) -> "Farm":
        """F11. `towers` names a tower for each unit of water; by default the fullest pay."""
        _allow(building.build_refusal(self, card := self._card(card), cell := as_cell(cell)))
        paying = supply.checked_payment(self, cell, self.price(card).water, towers)
        return building.build(self, card, cell, paying)[0]

    def build_tower(self, cell: Cell) -> "Farm":
        """F14."""
        _allow(building.site_refusal(self, cell := as_cell(cell), "F14"))
        _allow(building.price_refusal(self, "a tower", self.rules.tower_price, "F14"))
        return building.build_tower(self, cell)[0]

    def build_silo(self, cell: Cell) -> "Farm":
        """F15."""
        _allow(building.site_refusal(self, cell := as_cell(cell), "F15"))
        _allow(building.price_refusal(self, "a silo", self.rules.silo_price, "F15"))
        return building.build_silo(self, cell)[0]

    def market(self, food: int = 0) -> "Farm":
        """F16."""
        _allow(building.market_refusal(self, food := whole_number("food", food, 0, MAX_GOODS)))
        return building.market(self, food)

    def restore(self, cell: Cell) -> "Farm":
        """F17."""
        _allow(building.restore_refusal(self, cell := as_cell(cell)))
        return building.restore(self, cell)

    def hosts(self, tile: Tile | str) -> tuple[Cell, ...]:
        """F20: the locations that can take this tile."""
        tile = self._tile(tile)
        return tuple([cell for cell, location in self.layout.locations.items() if location.takes(tile)])

    def equip(self, tile: Tile | str, cell: Cell) -> "Farm":
        """F21."""
        _allow(building.equip_refusal(self, tile := self._tile(tile), cell := as_cell(cell)))
        return building.equip(self, tile, cell)

    # Upkeep and harvest

    def upkeep(self) -> "Farm":
        """F4. If there is a choice of towers, the water waits in `water_due`."""
        return harvesting.upkeep(self)

    def towers_with_room(self) -> tuple[Cell, ...]:
        return tuple(supply.room(self))

    def pour(self, tower: Cell) -> "Farm":
        """Put one unit of `water_due` in a tower. The rest follows by itself once no choice is left."""
        _allow(supply.pour_refusal(self, tower := as_cell(tower)))
        return supply.pour(self, tower)

    def harvests(self) -> Mapping[Cell, Harvest]:
        """What each face-up harvest card takes and gives. It does not depend on the order of the harvest."""
        return MappingProxyType(self.layout.harvests)

    def unharvested(self) -> tuple[Cell, ...]:
        return tuple([cell for cell in self.layout.harvests if cell not in self.harvested])

    def harvestable(self) -> tuple[Cell, ...]:
        """The unharvested cards that can be paid for now."""
        return tuple(harvesting.harvestable(self))

    def harvest_refusal(self, cell: Cell) -> IllegalAction | None:
        return harvesting.refusal(self, as_cell(cell))

    def water_payments(self, cell: Cell, amount: int) -> tuple[supply.Towers, ...]:
        """Every different way to pay so much water at a cell, each with one tower per unit."""
        stock = supply.stocks(self, self.towers_in_reach(cell), amount)
        return tuple(supply.payments(stock, amount, self.rules.split_water))

    def spill(self, cell: Cell) -> int:
        """The food that would be lost if this card were harvested now (F5)."""
        card = self.layout.harvests.get(as_cell(cell))
        return max(0, self.food - card.cost.food + card.gain.food - self.food_capacity) if card else 0

    def harvest(self, cell: Cell, towers: Sequence[Cell] | None = None) -> "Farm":
        """F18, for one card. `towers` names a tower for each unit of water; by default the fullest pay."""
        _allow(harvesting.refusal(self, cell := as_cell(cell)))
        owed = self.layout.harvests[cell].cost.water
        return harvesting.harvest(self, cell, supply.checked_payment(self, cell, owed, towers))

    def finish_harvest(self) -> "Farm":
        """F19: the cards that were not harvested turn face down."""
        return harvesting.finish(self)

    # Analysis and drawing, which load when first used

    def water_network(self) -> Any:
        """An nx.DiGraph "source" > towers > harvest cards > "sink", with "capacity" on its edges."""
        return importlib.import_module("gamekit.fields_of_green.analysis").water_network(self)

    def best_harvest(self, *args: Any, **options: Any) -> Any:
        """A plan whose `.farm` has the highest score that any harvest leaves."""
        return importlib.import_module("gamekit.fields_of_green.analysis").best_harvest(
            self, *args, **options
        )

    def draw(self, marks: Marks = Marks()) -> Picture:  # noqa: B008
        picture: Picture = importlib.import_module("gamekit.fields_of_green.drawing").draw_farm(self, marks)
        return picture

    def _card(self, card: Card | str) -> Card:
        return self.rules.deck[card] if isinstance(card, str) else of_type("card", card, Card)

    def _tile(self, tile: Tile | str) -> Tile:
        return self.rules.equipment[tile] if isinstance(tile, str) else of_type("tile", tile, Tile)

    def _repr_svg_(self) -> str:
        return self.draw().svg

    def __repr__(self) -> str:
        return f"<Farm {self.to_text(coins=True)}>"


def _allow(refusal: IllegalAction | None) -> None:
    if refusal:
        raise refusal
