"""What each legal action does to the table, and whose decision comes next (F3)."""

from collections.abc import Callable
from typing import Any

from gamekit.core.cells import Cell
from gamekit.core.frozen import changed
from gamekit.fields_of_green.model import actions
from gamekit.fields_of_green.rules import building, supply
from gamekit.fields_of_green.rules import drafting as draft
from gamekit.fields_of_green.rules import harvest as harvesting
from gamekit.fields_of_green.rules.choices import attachable, stock_for
from gamekit.fields_of_green.rules.table import TILES_DRAWN, Payment, StackedTile, Table, with_item


def _upkeep(table: Table, _: actions.Upkeep) -> None:
    table.farms = tuple(map(harvesting.upkeep, table.farms))
    carry_on(table)


def _draw(table: Table, action: actions.Draw) -> None:
    draft.draw(table, action)
    if table.end_turn():
        carry_on(table)
    else:
        draft.begin(table)


def _pick(table: Table, action: actions.Pick) -> None:
    draft.pick(table, action.name)


def _choose_job(table: Table, job: actions.Build | actions.BuildTower | actions.BuildSilo) -> None:
    table.job, table.step = job, "place"


def _market(table: Table, action: actions.Market) -> None:
    table.farm = building.market(table.farm, action.food)
    _use_up_card(table, discard=True)


def _place(table: Table, action: actions.Place) -> None:
    farm, job = table.farm, table.job
    if isinstance(job, actions.Build):
        _collect(table, action.cell, farm.layout.price(table.card).water)
        return
    if isinstance(job, actions.BuildTower):
        table.farm, table.just_built = building.build_tower(farm, action.cell)
        table.towers_left -= 1
    elif isinstance(job, actions.BuildSilo):
        table.farm, table.just_built = building.build_silo(farm, action.cell)
        table.silos_left -= 1
    else:
        table.farm = building.restore(farm, action.cell)
    _use_up_card(table, discard=True)


def _use_up_card(table: Table, discard: bool) -> None:
    if discard:
        table.discards += (table.card,)  # F17: discards are public
    table.picks = with_item(table.picks, table.seat, None)
    carry_on(table)


def _harvest(table: Table, action: actions.HarvestCard) -> None:
    table.job = action
    _collect(table, action.cell, table.farm.layout.harvests[action.cell].cost.water)


def _take_water(table: Table, action: actions.TakeWater) -> None:
    assert table.payment
    cell, owed, towers = table.payment
    _collect(table, cell, owed, towers + (action.cell,) * (1 if table.rules.split_water else owed))


def _collect(table: Table, cell: Cell, owed: int, towers: tuple[Cell, ...] = ()) -> None:
    """F12: ask which towers pay while there is a choice, then build or harvest."""
    if len(towers) < owed:
        payment = Payment(cell, owed, tuple(sorted(towers)))
        rest = supply.only_payment(stock_for(table.farm, payment), owed - len(towers))
        if not rest:
            table.payment, table.step = payment, "pay"
            return
        towers += rest
    table.payment = None
    if table.phase == "harvest":
        table.farm = harvesting.harvest(table.farm, cell, towers)
        carry_on(table)
    else:
        table.farm, table.just_built = building.build(table.farm, table.card, cell, towers)
        _use_up_card(table, discard=False)


def _pour(table: Table, action: actions.Pour) -> None:
    table.farm = supply.pour(table.farm, action.cell)
    carry_on(table)


def _draw_tiles(table: Table) -> None:
    """F20: draw three tiles, or what there is."""
    table.drawn = tuple(
        [StackedTile(tile, seen | 1 << table.seat) for tile, seen in table.tiles[:TILES_DRAWN]]
    )
    table.tiles = table.tiles[TILES_DRAWN:]
    table.step = "keep"


def _keep(table: Table, action: actions.Keep) -> None:
    """F20: keep one tile and put the others under the stack."""
    others = list(table.drawn)
    table.kept = others.pop([drawn.tile.name for drawn in others].index(action.name)).tile
    table.tiles, table.drawn, table.step = table.tiles + tuple(others), (), "equip"


def _equip(table: Table, action: actions.Equip) -> None:
    assert table.kept
    table.farm, table.kept = building.equip(table.farm, table.kept, action.cell), None
    carry_on(table)


def _attach(table: Table, action: actions.Attach) -> None:
    assert table.just_built
    table.farm = building.attach(table.farm, action.name, table.just_built)
    carry_on(table)


def _set_aside(table: Table, _: actions.SetAside) -> None:
    if table.kept:
        table.farm = building.with_spare(table.farm, [*table.farm.spare, table.kept])
    table.kept = table.just_built = None
    carry_on(table)


def _finish_harvest(table: Table, _: actions.FinishHarvest) -> None:
    farm = table.farm
    for cell in farm.unharvested():
        table.lost_tiles += farm.layout.locations[cell].equipment  # F19
    table.farm = harvesting.finish(farm)
    if table.end_turn():
        return
    if table.year == table.rules.years:
        table.phase = table.step = "over"
    else:
        table.first = table.seat = (table.first + 1) % table.players  # F3
        table.year, table.round, table.splits = table.year + 1, 0, (None,) * table.players
        table.phase = table.step = "upkeep"


def carry_on(table: Table) -> None:
    """Ask about whatever the mover has gained, and then go on with the phase."""
    farm = table.farm
    table.job = None
    if farm.water_due:
        table.step = "pour"
        return
    if farm.spare and attachable(table):
        table.step = "attach"
        return
    table.just_built = None
    if farm.equipment_due:
        table.farm = changed(farm, equipment_due=farm.equipment_due - 1 if table.tiles else 0)
        if table.tiles:
            _draw_tiles(table)
            return
    if table.phase == "draft":
        _end_action(table)
    else:
        table.step = "harvest" if table.phase == "harvest" else "draw"


def _end_action(table: Table) -> None:
    if table.end_turn():
        table.step = "pick" if table.players == 2 else "act"
        return
    table.round += 1
    if table.round < table.rules.hand_size:
        draft.turn_up(table, 2)  # F10
        table.step = "pick"
    else:
        table.phase = table.step = "harvest"


EFFECTS: dict[type, Callable[[Table, Any], None]] = {
    actions.Upkeep: _upkeep,
    actions.Draw: _draw,
    actions.Pick: _pick,
    actions.Build: _choose_job,
    actions.BuildTower: _choose_job,
    actions.BuildSilo: _choose_job,
    actions.Restore: _choose_job,
    actions.Market: _market,
    actions.Place: _place,
    actions.TakeWater: _take_water,
    actions.Pour: _pour,
    actions.Keep: _keep,
    actions.Equip: _equip,
    actions.Attach: _attach,
    actions.SetAside: _set_aside,
    actions.HarvestCard: _harvest,
    actions.FinishHarvest: _finish_harvest,
}
