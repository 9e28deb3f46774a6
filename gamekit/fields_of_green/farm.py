"""One player's farm: an immutable value whose methods call the rules and give new farms."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from gamekit.core.catalog import part_of
from gamekit.core.cells import Cell, as_cell, neighbours
from gamekit.core.checks import of_type, whole_number
from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Drawn, Picture
from gamekit.core.errors import IllegalAction, InputError, quoted
from gamekit.core.frozen import changed
from gamekit.core.scores import ScoreSheet
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.language.deck import Deck
from gamekit.fields_of_green.model import NAME
from gamekit.fields_of_green.model.goods import Choice, Goods
from gamekit.fields_of_green.model.grid import shortest_path
from gamekit.fields_of_green.rules import building, choosing, equipment, farm_text, harvest, scoring, supply
from gamekit.fields_of_green.rules.farm_data import FarmData
from gamekit.fields_of_green.rules.farm_text import MAX_GOODS, MAX_LOCATIONS, MAX_SIDE
from gamekit.fields_of_green.rules.layout import FarmLayout, Harvest
from gamekit.fields_of_green.rules.location import SILO, TOWER, Location
from gamekit.fields_of_green.settings import Rules, standard_rules

if TYPE_CHECKING:
    import networkx as nx


@dataclass(frozen=True, repr=False)
class Farm(FarmData, Drawn):
    """Locations on a grid, with the owner's goods. Make one with `from_text`, or take one from a state.

    A farm never changes: each action gives a new one, or raises `IllegalAction` with the rule that forbids
    it. A card or a tile may be given by its name. A cell is (row, column) and counts from (1, 1). Building
    in row 0 or column 0 shifts the whole farm so that this holds again.

    Each method calls its rule. To read one, such as `scoring.sheet`, import its module from
    `gamekit.fields_of_green.rules` and run `scoring.sheet??`.

    >>> farm = Farm.from_text("T3 S1", coins=15)
    >>> farm.build("Barley", (2, 1)).harvest((2, 1))
    <Farm T2 S3 / Barley* . | 14 coins>
    """

    @classmethod
    def starting(cls, rules: Rules) -> "Farm":
        """The farm that each player starts with under these rules (F2).

        >>> Farm.starting(Rules())
        <Farm T3 S1 | 15 coins>
        """
        water, food = min(rules.start_water, rules.tower_capacity), min(rules.start_food, rules.silo_capacity)
        layout, rivals = FarmLayout(rules, {(1, 1): TOWER, (1, 2): SILO}), (0,) * len(rules.majorities)
        return cls(layout, (water,), food, rules.start_coins, rivals=rivals)

    @classmethod
    def from_text(
        cls, text: str, deck: Deck | None = None, coins: int | None = None, rules: Rules | None = None
    ) -> "Farm":
        """The farm that a text describes, under these `rules` and with this `deck`, or the standard ones.

        T3 is a tower with 3 water, S1 a silo with 1 food, "." a gap, "/" the end of a row, "~" face down, "+"
        equipment and a closing "*" a card already harvested. "-" stands for a space in a name. Other goods
        follow "|"; `coins` replaces those in the text. Raises InputError with every problem.

        >>> farm = Farm.from_text("T3 Barley+Plough . / S1 ~Mules Mill | 15 coins, 2 vp, Trough aside")
        >>> farm.water, farm.food, farm.coins
        ({(1, 1): 3}, 1, 15)
        """
        rules = standard_rules() if rules is None else of_type("rules", rules, Rules)
        farm = cls(**farm_text.read(text, rules if deck is None else replace(rules, deck=deck)))
        return farm.with_goods(coins=coins)

    def to_text(self, coins: bool = False) -> str:
        """The text that `from_text` reads. The coins are in it only if `coins` is true.

        >>> Farm.from_text("T3 Barley", coins=1000).to_text(coins=True)
        'T3 Barley | 1000 coins'
        """
        return farm_text.write(self, coins)

    def tower_capacity(self, tower: Cell) -> int:
        """How much water the tower on this cell can hold (F5)."""
        return self.layout.tower_capacity(as_cell(tower))

    def silo_capacity(self, silo: Cell) -> int:
        """How much food the silo on this cell can hold (F5)."""
        return self.layout.silo_capacity(as_cell(silo))

    def score(self) -> ScoreSheet:
        """The score sheet if the game ended now (F22). An end ability with a price is used if it pays.

        >>> Farm.from_text("T0 Barley Mill S3", coins=7).score().total
        8
        """
        return scoring.sheet(self)

    def points(self) -> int:
        """The total of `score()`, without the cost of making the sheet."""
        return scoring.points(self)

    # The graph

    def graph(self) -> "nx.Graph[Cell]":
        """A networkx graph with a node for each location, and an edge between those that share a side.

        A node is a cell, and has a `label`, a `kind` and any `water` or `food`.

        >>> list(Farm.from_text("T3 Barley / S1 .").graph().edges)
        [((1, 1), (1, 2)), ((1, 1), (2, 1))]
        """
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
        """The empty cells next to a location, on which something may be built (F11).

        >>> Farm.from_text("T3").sites()
        ((0, 1), (1, 0), (1, 2), (2, 1))
        """
        return self.layout.sites

    def steps_from(self, cell: Cell) -> dict[Cell, int]:
        """The number of steps from a cell, which may be empty, to every location joined to it.

        It is a breadth-first search. To read it, run `fields_of_green.model.grid.search??`.

        >>> Farm.from_text("T3 S1 Barley").steps_from((1, 1))
        {(1, 1): 0, (1, 2): 1, (1, 3): 2}
        """
        return self.layout.steps(as_cell(cell))

    def path(self, start: Cell, end: Cell) -> tuple[Cell, ...]:
        """The cells of a shortest path through locations, both ends included, or () if there is none.

        >>> Farm.from_text("T3 . / S1 Barley").path((1, 1), (2, 2))
        ((1, 1), (2, 1), (2, 2))
        """
        return shortest_path(as_cell(start), as_cell(end), self.locations)

    def towers_in_reach(self, cell: Cell) -> tuple[Cell, ...]:
        """The towers, full or empty, that may pay water for a card on this cell (F12).

        They are those at most `rules.water_reach` steps away by `steps_from`, or more if an ability says so.

        >>> Farm.from_text("T3 Barley S1 S0 T3").towers_in_reach((1, 2))
        ((1, 1),)
        """
        return self.layout.towers_in_reach(as_cell(cell))

    def silos_in_reach(self, cell: Cell) -> tuple[Cell, ...]:
        """The silos that may pay food for a card on this cell: all, unless the rules set a reach (F13)."""
        return self.layout.silos_in_reach(as_cell(cell))

    def reach_of(self, tower: Cell) -> tuple[Cell, ...]:
        """The other locations, and the sites, that the tower on this cell can supply (F12)."""
        tower, cells = as_cell(tower), sorted((*self.locations, *self.sites()))
        return tuple(cell for cell in cells if cell != tower and tower in self.layout.towers_in_reach(cell))

    # Editing: nothing is paid and no ability applies

    def with_location(self, cell: Cell, location: Location | None, water: int | None = None) -> "Farm":
        """The farm with a location put on a cell for free, or the cell cleared by None.

        `water` is what a new tower holds.

        >>> Farm.from_text("T3 S1").with_location((1, 3), TOWER, water=1)
        <Farm T3 S1 T1>
        """
        cell = as_cell(cell)
        others = {near: place for near, place in self.locations.items() if near != cell}
        farm = building.rebuilt(
            changed(self, harvested=self.harvested - {cell}), FarmLayout(self.rules, others)
        )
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
        """The farm with so much water in the tower on this cell, or as much as fits."""
        tower = as_cell(tower)
        if tower not in self.towers:
            raise InputError(f"there is no tower at {quoted(tower)}.")
        level = min(whole_number("water", water, 0, MAX_GOODS), self.tower_capacity(tower))
        return changed(self, levels=tuple((self.water | {tower: level}).values()))

    def with_goods(self, coins: int | None = None, food: int | None = None, vp: int | None = None) -> "Farm":
        """The farm with so many coins, food or point tokens. Food that does not fit is lost.

        >>> Farm.from_text("T3 S1").with_goods(coins=5, food=9)
        <Farm T3 S4 | 5 coins>
        """
        farm = self
        if coins is not None:
            farm = changed(farm, coins=whole_number("coins", coins, 0, MAX_GOODS))
        if food is not None:
            farm = changed(farm, food=min(whole_number("food", food, 0, MAX_GOODS), self.food_capacity))
        if vp is not None:
            farm = changed(farm, vp=whole_number("vp", vp, -MAX_GOODS, MAX_GOODS))
        return farm

    def with_rules(self, rules: Rules) -> "Farm":
        """The same locations and goods under other rules. What no longer fits is lost."""
        farm = building.rebuilt(self, FarmLayout(of_type("rules", rules, Rules), self.layout.locations))
        known = dict(zip(self.rules.majorities, self.rivals, strict=False))
        return changed(farm, rivals=tuple(known.get(count, 0) for count in rules.majorities))

    # The actions

    def price(self, card: Card | str) -> Goods:
        """What the card costs to build on this farm, after discounts.

        >>> Farm.from_text("T3 Sawmill").price("Mill").coins
        5
        """
        return self.layout.price(self._card(card))

    def preview(self, card: Card | str, cell: Cell) -> building.Preview:
        """What the card would score on an empty cell, and whether it can be paid for and watered there.

        >>> Farm.from_text("T3 Barley", coins=7).preview("Mill", (1, 3)).points
        3
        """
        return building.preview(self, self._card(card), as_cell(cell))

    def build(self, card: Card | str, cell: Cell, towers: Sequence[Cell] | None = None) -> "Farm":
        """The farm after paying for the card and building it on a cell (F11).

        `towers` names a tower for each unit of water in the price; by default the fullest pay.

        >>> Farm.from_text("T3 S1", coins=15).build("Hens", (1, 3))
        <Farm T3 S1 Hens | 13 coins>
        """
        card, cell = self._card(card), as_cell(cell)
        _allow(building.build_refusal(self, card, cell))
        paying = supply.checked_payment(self, cell, self.price(card).water, towers)
        built, _ = building.build(self, card, cell, paying)
        return built

    def build_tower(self, cell: Cell) -> "Farm":
        """The farm after paying for a full tower on this cell (F14).

        >>> Farm.from_text("T0 S1", coins=5).build_tower((1, 3))
        <Farm T0 S1 T3 | 3 coins>
        """
        cell = as_cell(cell)
        _allow(building.tower_refusal(self, cell))
        built, _ = building.build_tower(self, cell)
        return built

    def build_silo(self, cell: Cell) -> "Farm":
        """The farm with an empty silo on this cell (F15).

        >>> Farm.from_text("T3 S1").build_silo((2, 2))
        <Farm T3 S1 / . S0>
        """
        cell = as_cell(cell)
        _allow(building.silo_refusal(self, cell))
        built, _ = building.build_silo(self, cell)
        return built

    def market(self, food: int = 0) -> "Farm":
        """The farm after going to market and selling so much food (F16).

        >>> Farm.from_text("T3 S3").market(2)
        <Farm T3 S1 | 6 coins>
        """
        food = whole_number("food", food, 0, MAX_GOODS)
        _allow(building.market_refusal(self, food))
        return building.market(self, food)

    def restore(self, cell: Cell) -> "Farm":
        """The farm after paying to turn the open area on this cell face up (F17).

        >>> Farm.from_text("T3 ~Barley", coins=1).restore((1, 2))
        <Farm T3 Barley>
        """
        cell = as_cell(cell)
        _allow(building.restore_refusal(self, cell))
        return building.restore(self, cell)

    def hosts(self, tile: Tile | str) -> tuple[Cell, ...]:
        """The cells of the locations that can take this tile (F20).

        >>> Farm.from_text("T3 Barley Hens").hosts("Plough")
        ((1, 2),)
        """
        return equipment.hosts(self, self._tile(tile))

    def equip(self, tile: Tile | str, cell: Cell) -> "Farm":
        """The farm with the tile placed on the location on this cell (F21).

        >>> Farm.from_text("T3 Barley").equip("Plough", (1, 2))
        <Farm T3 Barley+Plough>
        """
        tile, cell = self._tile(tile), as_cell(cell)
        _allow(equipment.equip_refusal(self, tile, cell))
        return equipment.equip(self, tile, cell)

    @property
    def choice(self) -> Choice | None:
        """The `cell` and the `options` of the ability that waits for `choose`, or None (F24)."""
        return choosing.due(self)

    def choose(self, option: int) -> "Farm":
        """The farm after taking an option of its `choice`, counted from 1 (F24).

        >>> fair = Card("Fair", "construction", ability="now: gain 2 food or 3 coins")
        >>> Farm.from_text("T3 S0").build(fair, (1, 3)).choose(2)
        <Farm T3 S0 Fair | 3 coins>
        """
        choice, option = self.choice, _option(option)
        _allow(choosing.choose_refusal(self, choice, option))
        assert choice
        return choosing.choose(self, choice, option)

    # Upkeep and harvest

    def upkeep(self) -> "Farm":
        """The farm after a year's income (F4). If there is a choice of towers, the water waits for `pour`.

        >>> Farm.from_text("T1 S1 T1").upkeep()
        <Farm T1 S2 T1 | 3 coins, 2 water due>
        """
        return supply.upkeep(self)

    def towers_with_room(self) -> tuple[Cell, ...]:
        """The cells of the towers that are not full."""
        return tuple(supply.room(self))

    def pour(self, tower: Cell) -> "Farm":
        """The farm with one unit of `water_due` in this tower. The rest follows once no choice is left.

        >>> Farm.from_text("T1 S1 T2 | 2 water due").pour((1, 3))
        <Farm T2 S1 T3>
        """
        tower = as_cell(tower)
        _allow(supply.pour_refusal(self, tower))
        return supply.pour(self, tower)

    def harvests(self) -> Mapping[Cell, Harvest]:
        """What each face-up harvest card takes and gives, by its cell. See also `harvest_options`.

        >>> barley = Farm.from_text("T3 Barley").harvests()[1, 2]
        >>> print(barley.cost, "for", barley.gain)
        1 water for 2 food
        """
        return MappingProxyType(self.layout_now.harvests)

    def harvest_options(self, cell: Cell) -> tuple[Harvest, ...]:
        """What the card on this cell takes and gives by each option (F24). `harvests` has the first."""
        return self.layout_now.options.get(as_cell(cell), ())

    def harvestable(self) -> tuple[Cell, ...]:
        """The cells of the cards that `harvest` accepts now. There are none while water waits for `pour`.

        >>> Farm.from_text("T3 Barley Hens S0").harvestable()
        ((1, 2),)
        """
        return tuple(harvest.harvestable(self))

    def harvest_refusal(self, cell: Cell) -> IllegalAction | None:
        """Why the card on this cell cannot be harvested now, or None if it can.

        >>> print(Farm.from_text("Hens S0").harvest_refusal((1, 1)))
        F13: Hens needs 1 food, and the silos hold 0.
        """
        return harvest.harvest_refusal(self, as_cell(cell))

    def lacking(self, cell: Cell) -> Goods:
        """The goods that the farm lacks to pay for the harvest of the card on this cell.

        >>> print(Farm.from_text("Cows S1").lacking((1, 1)))
        2 food
        """
        return harvest.lacking(self, as_cell(cell))

    def water_payments(self, cell: Cell, amount: int) -> tuple[supply.Towers, ...]:
        """Every different way to pay so much water at a cell, each with one tower per unit (F12).

        >>> Farm.from_text("T1 Wheat T2").water_payments((1, 2), 2)
        (((1, 1), (1, 3)), ((1, 3), (1, 3)))
        """
        stock = supply.payers(self, as_cell(cell), amount)
        return tuple(supply.payments(stock, amount, self.rules.split_water))

    def spill(self, cell: Cell) -> int:
        """The food that would be lost if the card on this cell were harvested now (F5).

        >>> Farm.from_text("T3 Barley S3").spill((1, 2))
        1
        """
        return harvest.spill(self, as_cell(cell))

    def harvest(self, cell: Cell, towers: Sequence[Cell] | None = None, option: int | None = None) -> "Farm":
        """The farm after paying for the card on this cell and taking its yield (F18).

        `towers` names a tower for each unit of water; by default the fullest pay. `option` is one of the
        `harvest_options`, counted from 1; by default it is the first that can be paid for.

        >>> Farm.from_text("T3 Barley S1").harvest((1, 2))
        <Farm T2 Barley* S3>
        """
        cell = as_cell(cell)
        if option is not None:
            option = _option(option)
        # The card must be face up, have a harvest ability, be unused this year, and be affordable.
        _allow(harvest.harvest_refusal(self, cell, option))
        # Its water comes from towers in reach (F12).
        water = harvest.terms(self, cell, option).cost.water
        paying = supply.checked_payment(self, cell, water, towers)
        # Pay, mark the card as used, and take the yield. What does not fit is lost (F5).
        return harvest.harvest(self, cell, paying, option)

    def finish_harvest(self) -> "Farm":
        """The farm after the harvest ends: the `unpaid` cards turn face down (F19).

        >>> Farm.from_text("T2 Barley* Hens S0").finish_harvest()
        <Farm T2 Barley ~Hens S0>
        """
        return harvest.finish(self)

    # Analysis and drawing, which load when first used

    def water_network(self) -> Any:
        """An nx.DiGraph "source" > towers > harvest cards > "sink", with a "capacity" on each edge.

        >>> list(Farm.from_text("T3 Wheat").water_network().edges(data="capacity"))
        [('source', (1, 1), 3), ((1, 1), (1, 2), 2), ((1, 2), 'sink', 2)]
        """
        return part_of(NAME, "analysis").water_network(self)

    def best_harvest(
        self, objective: str | Callable[["Farm"], float] | Any = "score", seconds: float | None = None
    ) -> Any:
        """The `HarvestPlan` that leaves the best farm: its `order` of cards, its `actions` and that `farm`.

        `objective` is "score" (F22), "growth" (for the earlier years), "coins", "food", an `analysis.Score`
        or `analysis.Worth`, or a function from the finished farm to a number. If the search would take more
        than `seconds`, the plan is the best found and its `proven` is False.

        It is a branch and bound. To read it, import `analysis` and run `analysis.best_harvest??`.

        >>> Farm.from_text("Hens S0 Barley T1").best_harvest().order
        ((1, 3), (1, 1))
        """
        return part_of(NAME, "analysis").best_harvest(self, objective, seconds)

    def draw(self, marks: Marks = Marks()) -> Picture:  # noqa: B008
        """A picture of the farm, with any rings, labels and arrows that `marks` lists."""
        picture: Picture = part_of(NAME, "drawing").draw_farm(self, marks)
        return picture

    def _card(self, card: Card | str) -> Card:
        return self.rules.deck[card] if isinstance(card, str) else of_type("card", card, Card)

    def _tile(self, tile: Tile | str) -> Tile:
        return self.rules.equipment[tile] if isinstance(tile, str) else of_type("tile", tile, Tile)

    def _repr_svg_(self) -> str:
        return self.draw().svg

    def __repr__(self) -> str:
        return f"<Farm {self.to_text(coins=True)}>"


def _option(number: int) -> int:
    return whole_number("option", number, 0, MAX_GOODS)


def _allow(refusal: IllegalAction | None) -> None:
    """Raise the refusal, if a rule gave one."""
    if refusal:
        raise refusal
