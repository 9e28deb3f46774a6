"""The harvest (F18, F19) and the upkeep (F4), as they change a farm."""

from typing import TYPE_CHECKING

from gamekit.core.cells import Cell
from gamekit.core.errors import IllegalAction
from gamekit.core.frozen import changed
from gamekit.fields_of_green.rules import supply
from gamekit.fields_of_green.rules.building import rebuilt
from gamekit.fields_of_green.rules.location import Location

if TYPE_CHECKING:
    from gamekit.fields_of_green.farm import Farm


def upkeep(farm: "Farm") -> "Farm":
    """F4: 1 food, 2 water and 3 coins, then the upkeep abilities."""
    farm = supply.receive(farm, farm.layout.rules.income)
    for cell, clause in farm.layout.clauses("upkeep"):
        farm = supply.use(farm, cell, clause)
    return farm


def harvestable(farm: "Farm") -> list[Cell]:
    return [
        cell
        for cell, (cost, _, _, towers, silo) in farm.layout.harvests.items()
        if cell not in farm.harvested and supply.can_pay(farm, cost, towers, silo)
    ]


def refusal(farm: "Farm", cell: Cell) -> IllegalAction | None:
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
    return supply.shortage(farm, cell, farm.layout.harvests[cell].cost, f"{location.name} needs", "F18")


def harvest(farm: "Farm", cell: Cell, towers: supply.Towers) -> "Farm":
    """F18: pay the cost once and apply the ability. Capacities hold after every card."""
    cost, gain, refills, _, _ = farm.layout.harvests[cell]
    return supply.receive(
        changed(supply.pay(farm, cost, towers), harvested=farm.harvested | {cell}), gain, refills
    )


def finish(farm: "Farm") -> "Farm":
    """F19: a harvest card that was not paid for turns face down, and its equipment leaves the game."""
    if unpaid := farm.unharvested():
        locations = farm.layout.locations
        turned = {cell: Location.of(locations[cell].card, face_up=False) for cell in unpaid}
        farm = rebuilt(farm, farm.layout.with_replaced(turned))
    return changed(farm, harvested=frozenset()) if farm.harvested else farm
