"""The five actions (F11, F14 to F17) and placing equipment (F20, F21), as they change a farm.

The functions that change a farm trust their caller to have asked the matching refusal.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.errors import IllegalAction
from gamekit.core.frozen import changed
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.model.goods import Goods
from gamekit.fields_of_green.model.grid import shifted
from gamekit.fields_of_green.rules import scoring, supply
from gamekit.fields_of_green.rules.counting import select
from gamekit.fields_of_green.rules.layout import Harvest, Layout
from gamekit.fields_of_green.rules.location import SILO, TOWER, Location

if TYPE_CHECKING:
    from gamekit.fields_of_green.farm import Farm


class Preview(NamedTuple):
    """What a card would do on one cell. Cells are those of the farm as it is now."""

    refusal: IllegalAction | None
    """Why it cannot be built there, if it cannot."""
    points: int
    """What it would add to the score, leaving out its price."""
    towers: tuple[Cell, ...]
    """The towers in reach."""
    water: int
    """What those towers hold now."""
    harvest: Harvest | None
    watered: bool
    """Whether that water is enough to build it and then harvest it."""


def rebuilt(farm: "Farm", layout: Layout) -> "Farm":
    """The farm's goods on a layout whose locations have turned, gone or gained a tile."""
    water, full = farm.water, layout.tower_capacity
    # F5: what no longer fits is lost.
    levels = tuple([min(water[tower], full(tower)) for tower in layout.towers])
    return changed(farm, layout=layout, levels=levels, food=min(farm.food, layout.food_capacity))


def extended(
    farm: "Farm", cell: Cell, location: Location, coins: int = 0, shift: bool = True
) -> tuple["Farm", Cell]:
    """Pay some coins and put a location on an empty cell. Gives the cell as it is then called.

    Cells count from 1, so a location above or left of the others shifts them all.
    """
    row, column = cell
    down = 1 - row if shift and row < 1 else 0
    right = 1 - column if shift and column < 1 else 0
    layout = farm.layout.with_location(cell, location, down, right)
    levels, cell = farm.levels, (row + down, column + right)
    if location.kind == "tower":
        place, water = layout.towers.index(cell), min(layout.rules.tower_water, layout.tower_capacity(cell))
        levels = (*levels[:place], water, *levels[place:])
    harvested = farm.harvested and frozenset(shifted(list(farm.harvested), down, right))
    return changed(farm, layout=layout, levels=levels, coins=farm.coins - coins, harvested=harvested), cell


def site_refusal(farm: "Farm", cell: Cell, rule: str) -> IllegalAction | None:
    location = farm.locations.get(cell)
    if location and not location.face_up:
        return IllegalAction("F19", f"nothing can be built on the open area at {cell}.")
    if location:
        return IllegalAction(rule, f"{cell} is taken by the {location.name}.")
    if cell not in farm.sites():
        return IllegalAction(rule, f"{cell} is not orthogonally next to one of your locations.")
    return None


def can_build(farm: "Farm", card: Card) -> bool:
    return any(card_sites(farm, card))


def card_sites(farm: "Farm", card: Card) -> Iterable[Cell]:
    """F11: the cells on which the card can be paid for."""
    layout = farm.layout
    price = layout.price(card)
    if price.coins > farm.coins or price.food > farm.food or price.water > sum(farm.levels):
        return ()
    if not price.water and (not price.food or layout.rules.silo_reach is None):
        return layout.sites
    return (cell for cell in layout.sites if _is_supplied(farm, cell, price))


def _is_supplied(farm: "Farm", cell: Cell, price: Goods) -> bool:
    layout = farm.layout
    towers = layout.towers_in_reach(cell) if price.water else ()
    return supply.has_water(farm, towers, price.water) and (
        not price.food or bool(layout.silos_in_reach(cell))
    )


def build_refusal(farm: "Farm", card: Card, cell: Cell) -> IllegalAction | None:
    price = farm.price(card)
    return site_refusal(farm, cell, "F11") or supply.shortage(farm, cell, price, f"{card.name} costs", "F11")


def price_refusal(farm: "Farm", what: str, coins: int, rule: str) -> IllegalAction | None:
    return supply.shortage(farm, (0, 0), Goods(coins), f"{what} costs", rule)


def build(farm: "Farm", card: Card, cell: Cell, towers: supply.Towers) -> tuple["Farm", Cell]:
    """F11: pay, place the card, and apply its immediate ability."""
    price = farm.layout.price(card)
    if price.water or price.food:
        return _built(supply.pay(farm, price, towers), cell, Location.of(card))
    return _built(farm, cell, Location.of(card), price.coins)


def build_tower(farm: "Farm", cell: Cell) -> tuple["Farm", Cell]:
    """F14: pay 2 coins and place a tower with 3 water."""
    return _built(farm, cell, TOWER, farm.layout.rules.tower_price)


def build_silo(farm: "Farm", cell: Cell) -> tuple["Farm", Cell]:
    """F15: place an empty silo, free."""
    return _built(farm, cell, SILO, farm.layout.rules.silo_price)


def _built(
    farm: "Farm", cell: Cell, location: Location, price: int = 0, shift: bool = True
) -> tuple["Farm", Cell]:
    farm, cell = extended(farm, cell, location, price, shift)
    for clause in location.clauses:
        if clause.timing == "now":
            farm = supply.use(farm, cell, clause)
    # No ability builds anything, so one trigger cannot set off another.
    for origin, clause in farm.layout.triggers:
        if clause.trigger and origin != cell and cell in select(farm.layout, origin, clause.trigger):
            farm = supply.use(farm, origin, clause)
    return farm, cell


def market_refusal(farm: "Farm", food: int) -> IllegalAction | None:
    if not 0 <= food <= farm.rules.market_limit:
        return IllegalAction("F16", f"the market buys 0 to {farm.rules.market_limit} food, not {food}.")
    if food > farm.food:
        return IllegalAction("F16", f"you cannot sell {food} food; the silos hold {farm.food}.")
    return None


def market(farm: "Farm", food: int) -> "Farm":
    """F16: gain 2 coins, and sell food at 2 coins each."""
    rules = farm.layout.rules
    farm = changed(
        farm, coins=farm.coins + rules.market_coins + food * rules.food_price, food=farm.food - food
    )
    for cell, clause in farm.layout.triggers:
        if clause.timing == "market":
            farm = supply.use(farm, cell, clause)
    return farm


def restore_refusal(farm: "Farm", cell: Cell) -> IllegalAction | None:
    if cell not in farm.layout.open_areas:
        return IllegalAction("F17", f"only an open area can be restored, and there is none at {cell}.")
    return price_refusal(farm, "restoring", farm.rules.restore_price, "F17")


def restore(farm: "Farm", cell: Cell) -> "Farm":
    """F17: pay 1 coin to turn an open area face up. An immediate ability does not apply again."""
    layout = farm.layout
    face_up = layout.with_location(cell, Location.of(layout.locations[cell].card))
    return rebuilt(changed(farm, coins=farm.coins - layout.rules.restore_price), face_up)


def equip_refusal(farm: "Farm", tile: Tile, cell: Cell) -> IllegalAction | None:
    location = farm.locations.get(cell)
    if not location:
        return IllegalAction("F20", f"there is no location at {cell}.")
    if location.takes(tile):
        return None
    if tile in location.equipment:
        return IllegalAction("F20", f"the tiles on a location must differ, and {cell} has {tile.name}.")
    if location.face_up and tile.host_kind <= location.tags:
        return IllegalAction("F20", f"a location holds at most two tiles, and {cell} has two.")
    return IllegalAction("F20", f"the host of {tile.name} is a {tile.host}, and the {location.name} is none.")


def equip(farm: "Farm", tile: Tile, cell: Cell) -> "Farm":
    """F21: a tile's effect is ongoing, tied to a phase, or happens once on placing."""
    farm = rebuilt(farm, farm.layout.with_location(cell, farm.layout.locations[cell].with_tile(tile)))
    for clause in tile.clauses:
        if clause.timing == "now":
            farm = supply.use(farm, cell, clause)
    return farm


def attach(farm: "Farm", name: str, cell: Cell) -> "Farm":
    """F21: place a tile that was set aside."""
    spare = list(farm.spare)
    tile = spare.pop([tile.name for tile in spare].index(name))
    return equip(with_spare(farm, spare), tile, cell)


def with_spare(farm: "Farm", tiles: list[Tile]) -> "Farm":
    return changed(farm, spare=tuple(sorted(tiles, key=lambda tile: tile.name)))


def preview(farm: "Farm", card: Card, cell: Cell) -> Preview:
    built, _ = _built(farm, cell, Location.of(card), shift=False)
    towers = built.layout.towers_in_reach(cell)
    water = sum(level for tower, level in farm.water.items() if tower in towers)
    harvest = built.layout.harvests.get(cell)
    needed = harvest.cost.water if harvest else 0
    watered = water >= farm.price(card).water + needed and supply.has_water(farm, towers, needed)
    # Points that come from the card itself: the goods are held as they were.
    points = scoring.points(changed(built, coins=farm.coins, food=farm.food, levels=farm.levels))
    return Preview(build_refusal(farm, card, cell), points - farm.points(), towers, water, harvest, watered)
