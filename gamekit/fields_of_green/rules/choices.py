"""The legal actions at each step of a turn."""

from collections.abc import Callable, Sequence
from typing import Any

from gamekit.core.cells import Cell
from gamekit.core.protocol import Action
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.model import actions
from gamekit.fields_of_green.model.actions import (
    BUILD,
    BUILD_SILO,
    BUILD_TOWER,
    FINISH,
    RESTORE,
    SET_ASIDE,
    UPKEEP,
)
from gamekit.fields_of_green.rules import building, supply
from gamekit.fields_of_green.rules import drafting as draft
from gamekit.fields_of_green.rules import harvest as harvesting
from gamekit.fields_of_green.rules.table import Payment, Table
from gamekit.fields_of_green.settings import LIMITS


class _Interned(dict[Any, Action]):
    """Makes each action once, because listing them is much of the work in a simulated game."""

    def __init__(self, kind: Callable[[Any], Action]) -> None:
        self.kind = kind

    def __missing__(self, key: Any) -> Action:
        if len(self) > 4096:
            self.clear()
        return self.setdefault(key, self.kind(key))


_MARKETS = [actions.Market(food) for food in range(LIMITS["market_limit"][1] + 1)]
_pick, _place = _Interned(actions.Pick).__getitem__, _Interned(actions.Place).__getitem__
_harvest, _take, _pour = (
    _Interned(actions.HarvestCard).__getitem__,
    _Interned(actions.TakeWater).__getitem__,
    _Interned(actions.Pour).__getitem__,
)


def _picks(table: Table) -> tuple[Action, ...]:
    return tuple(map(_pick, {card.name: None for card in table.choices}))


def _uses_of_a_card(table: Table) -> tuple[Action, ...]:
    farm = table.farm
    build = (BUILD,) if building.can_build(farm, table.card) else ()
    return (*build, *uses_of_a_discard(farm, table.towers_left, table.silos_left))


def uses_of_a_discard(farm: Farm, towers_left: int, silos_left: int) -> list[Action]:
    """F14 to F17. F1: when the towers or the silos run out, that action is closed."""
    rules = farm.layout.rules
    uses: list[Action] = []
    if towers_left and farm.coins >= rules.tower_price:
        uses.append(BUILD_TOWER)
    if silos_left and farm.coins >= rules.silo_price:
        uses.append(BUILD_SILO)
    uses += _MARKETS[: min(farm.food, rules.market_limit) + 1]
    if farm.layout.open_areas and farm.coins >= rules.restore_price:
        uses.append(RESTORE)
    return uses


def _places(table: Table) -> tuple[Action, ...]:
    farm = table.farm
    if isinstance(table.job, actions.Build):
        return tuple(map(_place, building.card_sites(farm, table.card)))
    return tuple(
        map(_place, farm.layout.open_areas if isinstance(table.job, actions.Restore) else farm.layout.sites)
    )


def stock_for(farm: Farm, payment: Payment) -> dict[Cell, int]:
    """The water that each tower in reach can still give towards a payment."""
    return supply.stocks(farm, farm.layout.towers_in_reach(payment.cell), payment.owed, payment.towers)


def _payers(table: Table) -> tuple[Action, ...]:
    assert table.payment
    return tuple(map(_take, stock_for(table.farm, table.payment)))


def _hosts(table: Table) -> tuple[Action, ...]:
    assert table.kept
    return (*map(actions.Equip, table.farm.hosts(table.kept)), SET_ASIDE)


def attachable(table: Table) -> list[str]:
    """F21: a tile that was set aside can be placed only on a location at the moment it is built."""
    farm = table.farm
    location = farm.layout.locations[table.just_built] if table.just_built else None
    return list({tile.name: None for tile in farm.spare if location and location.takes(tile)})


LEGAL_ACTIONS: dict[str, Callable[[Table], tuple[Action, ...]]] = {
    "upkeep": lambda table: (UPKEEP,),
    "draw": draft.draws,
    "pick": _picks,
    "act": _uses_of_a_card,
    "place": _places,
    "pay": _payers,
    "pour": lambda table: tuple(map(_pour, supply.room(table.farm))),
    "keep": lambda table: tuple(map(actions.Keep, {drawn.tile.name: None for drawn in table.drawn})),
    "equip": _hosts,
    "attach": lambda table: (*map(actions.Attach, attachable(table)), SET_ASIDE),
    "harvest": lambda table: (*map(_harvest, harvesting.harvestable(table.farm)), FINISH),
    "over": lambda table: (),
}


def payment_actions(farm: Farm, cell: Cell, towers: Sequence[Cell]) -> list[Action]:
    """The actions that make these towers pay, one named per unit, up to where no choice is left."""
    taken: list[Action] = []
    for chosen, tower in enumerate(towers):
        payment = Payment(cell, len(towers), tuple(towers[:chosen]))
        if supply.only_payment(stock_for(farm, payment), len(towers) - chosen):
            break
        taken.append(_take(tower))
        if not farm.rules.split_water:
            break
    return taken


def harvest_actions(
    farm: Farm, cell: Cell, towers: Sequence[Cell], pours: Sequence[Cell] = ()
) -> list[Action]:
    """One card of a harvest plan as actions: the card, the towers that pay and those that take new water."""
    steps = [_harvest(cell), *payment_actions(farm, cell, towers)]
    if pours:
        farm = farm.harvest(cell, towers)
    for tower in pours:
        if farm.water_due:
            farm = farm.pour(tower)
            steps.append(_pour(tower))
    return steps
