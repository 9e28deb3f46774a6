"""The harvest: using each card once (F18), and turning those that were not paid for (F19)."""

from collections.abc import Sequence
from typing import NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.errors import IllegalAction
from gamekit.core.frozen import changed
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.model.goods import NOTHING, Choice, Goods, Option
from gamekit.fields_of_green.rules import choosing, supply
from gamekit.fields_of_green.rules.building import rebuilt
from gamekit.fields_of_green.rules.farm_data import F, FarmData
from gamekit.fields_of_green.rules.layout import FarmLayout, Harvest
from gamekit.fields_of_green.rules.location import Location
from gamekit.fields_of_green.rules.table import Harvested

# F18: in any order, pay each harvest ability's cost once and apply it. Capacities hold after every card.


def harvest_refusal(farm: FarmData, cell: Cell, option: int | None = None) -> IllegalAction | None:
    """Why the card on this cell cannot be harvested now: by this option (F24), or else by any."""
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
    if option is not None:
        return choosing.choose_refusal(farm, choice(farm, cell), option)
    return supply.cost_refusal(farm, cell, terms(farm, cell).cost, f"{location.name} needs", "F18")


def harvestable(farm: FarmData) -> list[Cell]:
    """The cells on which `harvest_refusal` has no objection, found without making its sentences."""
    if farm.water_due:
        return []
    if farm.layout.has_options:
        return [cell for cell in farm.unharvested() if lacking(farm, cell) is NOTHING]
    return [
        cell
        for cell, (cost, _, _, towers, silo) in farm.layout_now.harvests.items()
        if cell not in farm.harvested and supply.lacking(farm, cost, towers, silo) is NOTHING
    ]


def harvest(farm: F, cell: Cell, towers: supply.Towers, option: int | None = None) -> F:
    """The farm after the card on this cell is paid for and has yielded. `towers` pay its water."""
    card = terms(farm, cell, option)
    farm = supply.pay(farm, card.cost, towers)
    farm = changed(farm, harvested=farm.harvested | {cell})
    return supply.receive(farm, card.gain, card.refills)


def terms(farm: FarmData, cell: Cell, option: int | None = None) -> Harvest:
    """What the card on this cell takes and gives by this option, or else by the first that lacks least."""
    layout = farm.layout_now
    if not layout.has_options:
        return layout.harvests[cell]
    if option:
        return layout.options[cell][option - 1]
    return min(layout.options[cell], key=lambda card: sum(_lacking(farm, card)))


def choice(farm: FarmData, cell: Cell) -> Choice:
    """The options of the harvest card on this cell (F24)."""
    return Choice(cell, tuple([Option(*card[:3]) for card in farm.layout_now.options[cell]]))


def must_choose(farm: FarmData, cell: Cell) -> bool:
    """Whether the farm can pay for more than one option of the harvest card on this cell."""
    return farm.layout.locations[cell].has_options and len(choosing.payable(farm, choice(farm, cell))) > 1


def lacking(farm: FarmData, cell: Cell) -> Goods:
    """What the farm lacks to pay for the harvest of the card on this cell."""
    return _lacking(farm, terms(farm, cell)) if cell in farm.layout.harvests else NOTHING


def spill(farm: FarmData, cell: Cell, option: int | None = None) -> int:
    """The food that would not fit (F5) if the card on this cell were harvested now."""
    return _spill(farm, terms(farm, cell, option)) if cell in farm.layout.harvests else 0


def _lacking(farm: FarmData, card: Harvest) -> Goods:
    return supply.lacking(farm, card.cost, card.towers, card.silo)


def _spill(farm: FarmData, card: Harvest) -> int:
    return max(0, farm.food - card.cost.food + card.gain.food - farm.layout.food_capacity)


# F19: a harvest card that was not paid for turns face down, and its equipment leaves the game.


def finish(farm: F) -> F:
    """The farm after its harvest has ended."""
    unpaid = farm.unpaid()
    if unpaid:
        farm = rebuilt(farm, with_turned(farm.layout, unpaid))
    return changed(farm, harvested=frozenset()) if farm.harvested else farm


def with_turned(layout: FarmLayout, cells: Sequence[Cell]) -> FarmLayout:
    """The layout with the cards on these cells face down."""
    return layout.with_replaced({cell: Location.of(layout.locations[cell].card, False) for cell in cells})


class Turned(NamedTuple):
    """A card that turned face down."""

    cell: Cell
    card: Card
    lacked: Goods
    """What was missing to pay for it when the harvest ended; nothing if it was given up."""
    tiles: tuple[Tile, ...]
    """The equipment that was lost with it."""
    cause: str
    """Why it could not be paid for, as the refusal says it, or "" if it was given up."""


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


def report(year: int, uses: Sequence[Harvested], farm: FarmData) -> HarvestReport:
    """The report of a harvest in which these cards were used, and which ends with this farm."""
    paid, gained, spilled = NOTHING, NOTHING, 0
    for before, _, card in uses:
        paid, gained, spilled = paid.plus(card.cost), gained.plus(card.gain), spilled + _spill(before, card)
    turned = []
    for cell in farm.unpaid():
        location, refusal = farm.locations[cell], harvest_refusal(farm, cell)
        assert location.card
        cause = refusal.reason if refusal else ""
        turned.append(Turned(cell, location.card, lacking(farm, cell), location.equipment, cause))
    return HarvestReport(year, tuple(cell for _, cell, _ in uses), paid, gained, spilled, tuple(turned))
