"""The five actions: build (F11), tower (F14), silo (F15), market (F16) and restore (F17).

Where a check takes a cell, None asks whether the action is open at all.
"""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.errors import IllegalAction
from gamekit.core.frozen import changed
from gamekit.fields_of_green.language.cards import Card
from gamekit.fields_of_green.model.goods import NOTHING
from gamekit.fields_of_green.model.grid import shifted
from gamekit.fields_of_green.rules import choosing, scoring, supply
from gamekit.fields_of_green.rules.counting import select
from gamekit.fields_of_green.rules.farm_data import F, FarmData
from gamekit.fields_of_green.rules.layout import FarmLayout, Harvest
from gamekit.fields_of_green.rules.location import SILO, TOWER, Location
from gamekit.fields_of_green.settings import Rules

# F11: pay the card's price, put it next to a location, and apply its immediate ability.


def build_refusal(farm: FarmData, card: Card, cell: Cell | None = None) -> IllegalAction | None:
    """Why the card cannot be built on this cell."""
    layout, water = farm.layout, farm.water
    if cell is None:  # If no site will do, the one with the most water in reach comes closest.
        wettest = max(layout.sites, key=lambda site: sum(water[t] for t in layout.towers_in_reach(site)))
        cell = next(iter(card_sites(farm, card)), wettest)
    what = f"{card.name} costs"
    return site_refusal(farm, cell, "F11") or supply.cost_refusal(farm, cell, layout.price(card), what, "F11")


def card_sites(farm: FarmData, card: Card) -> Iterable[Cell]:
    """The cells on which `build_refusal` has no objection, found without asking about each."""
    layout = farm.layout
    price = layout.price(card)
    if supply.lacking(farm, price, layout.towers, True) is not NOTHING:
        return ()
    if not price.water and (not price.food or layout.rules.silo_reach is None):
        return layout.sites
    return (cell for cell in layout.sites if supply.lacking_at(farm, cell, price) is NOTHING)


def build(farm: F, card: Card, cell: Cell, towers: supply.Towers) -> tuple[F, Cell]:
    """The farm with the card built, and the cell as it is then called. `towers` pay its water."""
    price = farm.layout.price(card)
    if price.water or price.food:
        return _built(supply.pay(farm, price, towers), cell, Location.of(card))
    return _built(farm, cell, Location.of(card), price.coins)  # The same, with one copy of the farm less.


# F14: pay 2 coins and place a tower with 3 water. F1: once none is left, nobody can.


def tower_refusal(farm: FarmData, cell: Cell | None = None, left: int = 1) -> IllegalAction | None:
    """Why no tower can be built on this cell, with so many `left` in the box."""
    if not left:
        return IllegalAction("F1", f"all {farm.rules.towers} water towers are built.")
    return _price_refusal(farm, cell, farm.layout.rules.tower_price, "a tower costs", "F14")


def build_tower(farm: F, cell: Cell) -> tuple[F, Cell]:
    """The farm with the tower built, and the cell as it is then called."""
    return _built(farm, cell, TOWER, farm.layout.rules.tower_price)


# F15: place an empty silo, free. F1: once none is left, nobody can.


def silo_refusal(farm: FarmData, cell: Cell | None = None, left: int = 1) -> IllegalAction | None:
    """Why no silo can be built on this cell, with so many `left` in the box."""
    if not left:
        return IllegalAction("F1", f"all {farm.rules.silos} silos are built.")
    return _price_refusal(farm, cell, farm.layout.rules.silo_price, "a silo costs", "F15")


def build_silo(farm: F, cell: Cell) -> tuple[F, Cell]:
    """The farm with the silo built, and the cell as it is then called."""
    return _built(farm, cell, SILO, farm.layout.rules.silo_price)


# F16: gain 2 coins, and sell up to 2 food at 2 coins each.


def sales(farm: FarmData) -> range:
    """The amounts of food that the farm may sell."""
    return range(min(farm.food, farm.layout.rules.market_limit) + 1)


def market_refusal(farm: FarmData, food: int) -> IllegalAction | None:
    """Why so much food is not among the `sales`."""
    if food in sales(farm):
        return None
    if 0 <= food <= farm.rules.market_limit:
        return IllegalAction("F16", f"you cannot sell {food} food; the silos hold {farm.food}.")
    return IllegalAction("F16", f"the market buys 0 to {farm.rules.market_limit} food, not {food}.")


def market(farm: F, food: int) -> F:
    """The farm after selling so much food, and after its market abilities."""
    farm = changed(farm, coins=farm.coins + takings(farm.layout.rules, food), food=farm.food - food)
    for cell, clause in farm.layout.triggers:
        if clause.timing == "market":
            farm = supply.use(farm, cell, clause)
    return farm


def takings(rules: Rules, food: int) -> int:
    """The coins for going to market and selling so much food."""
    return rules.market_coins + food * rules.food_price


# F17: pay 1 coin to turn an open area face up. An immediate ability does not apply again.


def restore_refusal(farm: FarmData, cell: Cell | None = None) -> IllegalAction | None:
    """Why the card on this cell cannot be turned face up."""
    if cell and cell not in farm.layout.open_areas:
        return IllegalAction("F17", f"only an open area can be restored, and there is none at {cell}.")
    if not farm.layout.open_areas:
        return IllegalAction("F17", "the farm has no open area to restore.")
    return _price_refusal(farm, None, farm.layout.rules.restore_price, "restoring costs", "F17")


def restore(farm: F, cell: Cell) -> F:
    """The farm with the card on this cell face up again."""
    layout = farm.layout
    face_up = layout.with_location(cell, Location.of(layout.locations[cell].card))
    return rebuilt(changed(farm, coins=farm.coins - layout.rules.restore_price), face_up)


# What the actions share


def site_refusal(farm: FarmData, cell: Cell, rule: str) -> IllegalAction | None:
    """Why nothing can be placed on this cell. `rule` is the id of the action that tries."""
    location = farm.locations.get(cell)
    if cell in farm.layout.sites:
        return None
    if location and not location.face_up:
        return IllegalAction("F19", f"nothing can be built on the open area at {cell}.")
    if location:
        return IllegalAction(rule, f"{cell} is taken by the {location.name}.")
    return IllegalAction(rule, f"{cell} is not orthogonally next to one of your locations.")


def _price_refusal(
    farm: FarmData, site: Cell | None, coins: int, what: str, rule: str
) -> IllegalAction | None:
    if site and site not in farm.layout.sites:
        return site_refusal(farm, site, rule)
    return supply.too_few_coins(farm, coins, what, rule) if coins > farm.coins else None


def _built(farm: F, cell: Cell, location: Location, price: int = 0, shift: bool = True) -> tuple[F, Cell]:
    """As `extended`, and then the location's "now" abilities apply, and the farm's "when you build"."""
    farm, cell = extended(farm, cell, location, price, shift)
    for clause in location.clauses:
        if clause.timing == "now":
            farm = supply.use(farm, cell, clause)
    # No ability builds anything, so one trigger cannot set off another.
    for origin, clause in farm.layout.triggers:
        trigger = clause.trigger if clause.timing == "build" else None
        if trigger and origin != cell and cell in select(farm.layout, origin, trigger):
            farm = supply.use(farm, origin, clause)
    return farm, cell


def extended(farm: F, cell: Cell, location: Location, coins: int = 0, shift: bool = True) -> tuple[F, Cell]:
    """Pay some coins and put a location on an empty cell. Gives the farm and the cell as it is then called.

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
    if farm.choices_due:
        moved = (((at[0] + down, at[1] + right), clause) for at, clause in farm.choices_due)
        farm = changed(farm, choices_due=tuple(moved))
    harvested = farm.harvested and frozenset(shifted(list(farm.harvested), down, right))
    return changed(farm, layout=layout, levels=levels, coins=farm.coins - coins, harvested=harvested), cell


def rebuilt(farm: F, layout: FarmLayout) -> F:
    """The farm's goods on a layout whose locations have turned, gone or gained a tile."""
    water, full = farm.water, layout.tower_capacity
    if farm.choices_due:
        left = [due for due in farm.choices_due if due in layout.clauses(due[1].timing)]
        farm = changed(farm, choices_due=tuple(left))
    # F5: what no longer fits is lost.
    levels = tuple([min(water[tower], full(tower)) for tower in layout.towers])
    return changed(farm, layout=layout, levels=levels, food=min(farm.food, layout.food_capacity))


_PAYMENTS_TRIED = 100
"""A price in water can be paid in more ways only among very many towers."""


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
    """What it would take and give in a harvest, if it has that ability."""
    watered: bool
    """Whether there is the water to build it and then harvest it, with any that building it brings."""


def preview(farm: FarmData, card: Card, cell: Cell) -> Preview:
    """What the card would do on this cell, whether or not it can be built there."""
    refusal = build_refusal(farm, card, cell)
    if cell in farm.locations:
        return Preview(refusal, 0, (), 0, None, False)
    price, location = farm.layout.price(card), Location.of(card)
    # Coins and food that the farm lacks are the refusal's business, so here it has at least the price.
    able = changed(farm, coins=max(farm.coins, price.coins), food=max(farm.food, price.food))
    ways = supply.payments(supply.payers(farm, cell, price.water), price.water, farm.rules.split_water)
    outcomes = [
        _built(supply.pay(able, price, paying), cell, location, shift=False)[0]
        for paying in islice(ways, _PAYMENTS_TRIED)
    ]
    watered = any(_can_water(outcome, cell) for outcome in outcomes)
    built = outcomes[0] if outcomes else _built(supply.pay(able, price, ()), cell, location, shift=False)[0]
    towers = built.layout.towers_in_reach(cell)
    water = sum(farm.water[tower] for tower in towers)
    # Points that come from the card itself: the goods are held as they were.
    points = scoring.points(changed(built, coins=farm.coins, food=farm.food, levels=farm.levels))
    harvest = next(iter(built.layout_now.options_at(cell)), None)
    return Preview(refusal, points - scoring.points(farm), towers, water, harvest, watered)


def _can_water(farm: FarmData, cell: Cell) -> bool:
    """Whether the decisions that are due can leave enough water for a harvest of the card on this cell."""
    if farm.water_due:
        # Nothing beats filling one tower in reach, and then the others in reach.
        near = farm.layout.towers_in_reach(cell)
        return any(_can_water(_poured_in_order(farm, [first, *near]), cell) for first in near or [cell])
    choice = choosing.due(farm)
    if choice:
        return any(_can_water(choosing.choose(farm, choice, n), cell) for n in choosing.payable(farm, choice))
    options = farm.layout_now.options_at(cell)
    return not options or any(not supply.lacking_at(farm, cell, option.cost).water for option in options)


def _poured_in_order(farm: F, towers: list[Cell]) -> F:
    for tower in (*towers, *farm.towers):
        while farm.water_due and tower in supply.room(farm):
            farm = supply.pour(farm, tower)
    return changed(farm, water_due=0)
