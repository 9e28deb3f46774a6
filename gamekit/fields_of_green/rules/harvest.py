"""The harvest: using each card once (F18), and turning those that were not paid for (F19)."""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.errors import IllegalAction
from gamekit.core.frozen import changed
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.model.goods import NOTHING, Goods
from gamekit.fields_of_green.rules import supply
from gamekit.fields_of_green.rules.building import rebuilt
from gamekit.fields_of_green.rules.farm_data import F, FarmData
from gamekit.fields_of_green.rules.layout import Harvest
from gamekit.fields_of_green.rules.location import Location
from gamekit.fields_of_green.rules.table import Use

# F18: in any order, pay each harvest ability's cost once and apply it. Capacities hold after every card.


def harvest_refusal(farm: FarmData, cell: Cell) -> IllegalAction | None:
    """Why the card on this cell cannot be harvested now."""
    location = farm.locations.get(cell)
    if not location:
        return IllegalAction("F18", f"there is no location at {cell}.")
    if not location.face_up:
        return IllegalAction("F19", f"the open area at {cell} has no ability.")
    if cell not in farm.layout.harvests:
        return IllegalAction("F18", f"the {location.name} at {cell} has no harvest ability.")
    if cell in farm.harvested:
        return IllegalAction("F18", f"the {location.name} at {cell} has been harvested this year.")
    if farm.water_due:
        return IllegalAction("F5", f"first choose the towers that take the {farm.water_due} new water.")
    return supply.cost_refusal(farm, cell, farm.layout.harvests[cell].cost, f"{location.name} needs", "F18")


def harvestable(farm: FarmData) -> list[Cell]:
    """The cells on which `harvest_refusal` has no objection, found without making its sentences."""
    return [
        cell
        for cell, (cost, _, _, towers, silo) in (() if farm.water_due else farm.layout.harvests.items())
        if cell not in farm.harvested and supply.lacking(farm, cost, towers, silo) is NOTHING
    ]


def harvest(farm: F, cell: Cell, towers: supply.Towers) -> F:
    """The farm after the card on this cell is paid for and has yielded. `towers` pay its water."""
    cost, gain, refills, _, _ = farm.layout.harvests[cell]
    paid = changed(supply.pay(farm, cost, towers), harvested=farm.harvested | {cell})
    return supply.receive(paid, gain, refills)


def lacking(farm: FarmData, cell: Cell) -> Goods:
    """What the farm lacks to pay for the harvest of the card on this cell."""
    card = farm.layout.harvests.get(cell)
    return supply.lacking(farm, card.cost, card.towers, card.silo) if card else NOTHING


def spill(farm: FarmData, cell: Cell) -> int:
    """The food that would not fit (F5) if the card on this cell were harvested now."""
    card = farm.layout.harvests.get(cell)
    return _spill(farm, card) if card else 0


def _spill(farm: FarmData, card: Harvest) -> int:
    return max(0, farm.food - card.cost.food + card.gain.food - farm.layout.food_capacity)


# F19: a harvest card that was not paid for turns face down, and its equipment leaves the game.


def finish(farm: F) -> F:
    """The farm after its harvest has ended."""
    if unpaid := farm.unpaid():
        locations = farm.layout.locations
        turned = {cell: Location.of(locations[cell].card, face_up=False) for cell in unpaid}
        farm = rebuilt(farm, farm.layout.with_replaced(turned))
    return changed(farm, harvested=frozenset()) if farm.harvested else farm


class Turned(NamedTuple):
    """A card that turned face down."""

    cell: Cell
    card: Card
    lacked: Goods
    """What was missing to pay for it when the harvest ended; nothing if it was given up."""
    tiles: tuple[Tile, ...]
    """The equipment that was lost with it."""


class HarvestReport(NamedTuple):
    """What one seat's harvest came to. Cells are those of the farm at that time."""

    year: int
    harvested: tuple[Cell, ...]
    """The cards that were used, in order."""
    paid: Goods
    gained: Goods
    """All that the cards gave, whether or not it fitted."""
    spilled: int
    """The food that did not fit (F5)."""
    turned: tuple[Turned, ...]


def report(year: int, uses: Sequence[Use], farm: FarmData) -> HarvestReport:
    """The report of a harvest in which these cards were used, and which ends with this farm."""
    unpaid = {cell: farm.locations[cell] for cell in farm.unpaid()}
    return HarvestReport(
        year,
        tuple(cell for _, cell, _ in uses),
        reduce(Goods.plus, (card.cost for _, _, card in uses), NOTHING),
        reduce(Goods.plus, (card.gain for _, _, card in uses), NOTHING),
        sum(_spill(before, card) for before, _, card in uses),
        tuple(
            Turned(cell, at.card, lacking(farm, cell), at.equipment) for cell, at in unpaid.items() if at.card
        ),
    )
