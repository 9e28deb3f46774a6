"""The course of a game (F3): each action's check and effect on the table, and whose decision comes next."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.errors import IllegalAction
from gamekit.core.frozen import changed
from gamekit.core.protocol import Action
from gamekit.fields_of_green.model import actions
from gamekit.fields_of_green.rules import building, choosing, drafting, equipment, harvest, opponents, supply
from gamekit.fields_of_green.rules.decisions import DECISIONS, choice
from gamekit.fields_of_green.rules.table import FarmTable, Payment, StepName, with_item


def _upkeep(table: FarmTable, _: actions.Upkeep) -> None:
    table.farms = tuple(map(supply.upkeep, table.farms))
    carry_on(table)


def _draw(table: FarmTable, action: actions.Draw) -> None:
    drafting.draw(table, action.split)
    if table.end_turn():
        carry_on(table)
    else:
        drafting.begin(table)


def _job_refusal(table: FarmTable, job: Action | None, cell: Cell | None = None) -> IllegalAction | None:
    match job:
        case actions.Build():
            return building.build_refusal(table.farm, table.card, cell)
        case actions.BuildTower():
            return building.tower_refusal(table.farm, cell, table.towers_left)
        case actions.BuildSilo():
            return building.silo_refusal(table.farm, cell, table.silos_left)
    return building.restore_refusal(table.farm, cell)


def _choose_job(table: FarmTable, job: Action) -> None:
    table.job, table.step = job, "place"


def _place(table: FarmTable, action: actions.Place) -> None:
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


def _market(table: FarmTable, action: actions.Market) -> None:
    table.farm = building.market(table.farm, action.food)
    if table.watching:
        opponents.react(table, "opponent market")
    _use_up_card(table, discard=True)


def _use_up_card(table: FarmTable, discard: bool) -> None:
    if discard:
        table.discards += (table.card,)  # F17: discards are public
    if table.watching and table.just_built:
        opponents.react(table, "opponent builds")
    table.picks = with_item(table.picks, table.seat, None)
    carry_on(table)


def _harvest(table: FarmTable, action: actions.HarvestCard) -> None:
    table.job = action
    if harvest.must_choose(table.farm, action.cell):
        table.step = "choose"
    else:
        _collect(table, action.cell, harvest.terms(table.farm, action.cell).cost.water)


def _choose(table: FarmTable, action: actions.Choose) -> None:
    options = choice(table)
    assert options
    if table.job:
        table.option = action.option
        _collect(table, options.cell, options.options[action.option - 1].cost.water)
    else:
        table.farm = choosing.choose(table.farm, options, action.option)
        carry_on(table)


def _take_water(table: FarmTable, action: actions.TakeWater) -> None:
    assert table.payment
    cell, owed, towers = table.payment
    _collect(table, cell, owed, towers + (action.cell,) * (1 if table.rules.split_water else owed))


def _collect(table: FarmTable, cell: Cell, owed: int, towers: tuple[Cell, ...] = ()) -> None:
    """F12: ask which towers pay while there is a choice, then build or harvest."""
    if len(towers) < owed:
        rest = supply.only_payment(supply.payers(table.farm, cell, owed, towers), owed - len(towers))
        if not rest:
            table.payment, table.step = Payment(cell, owed, tuple(sorted(towers))), "pay"
            return
        towers += rest
    table.payment = None
    if table.phase == "harvest":
        farm = table.farm
        table.uses += ((farm, cell, harvest.terms(farm, cell, table.option)),)
        table.farm, table.option = harvest.harvest(farm, cell, towers, table.option), None
        carry_on(table)
    else:
        table.farm, table.just_built = building.build(table.farm, table.card, cell, towers)
        _use_up_card(table, discard=False)


def _pour(table: FarmTable, action: actions.Pour) -> None:
    table.farm = supply.pour(table.farm, action.cell)
    carry_on(table)


def _keep(table: FarmTable, action: actions.Keep) -> None:
    equipment.keep(table, action.name)
    table.step = "equip"


def _equip(table: FarmTable, action: actions.Equip) -> None:
    assert table.kept
    table.farm, table.kept = equipment.equip(table.farm, table.kept, action.cell), None
    carry_on(table)


def _attach(table: FarmTable, action: actions.Attach) -> None:
    assert table.just_built
    table.farm = equipment.attach(table.farm, action.name, table.just_built)
    carry_on(table)


def _set_aside(table: FarmTable, _: actions.SetAside) -> None:
    if table.kept:
        table.farm = equipment.with_spare(table.farm, [*table.farm.spare, table.kept])
    table.kept = table.just_built = None
    carry_on(table)


def _finish_harvest(table: FarmTable, _: actions.FinishHarvest) -> None:
    farm = table.farm
    for cell in farm.unpaid():
        table.lost_tiles += farm.layout.locations[cell].equipment  # F19
    table.last_harvests = with_item(table.last_harvests, table.seat, (table.year, table.uses, farm))
    table.farm, table.uses = harvest.finish(farm), ()
    if farm.rivals:
        opponents.compare(table)
    if table.end_turn():
        return
    if table.year == table.rules.years:
        table.phase = table.step = "over"
    else:
        table.first = table.seat = (table.first + 1) % table.players  # F3
        table.year, table.round, table.splits = table.year + 1, 0, (None,) * table.players
        table.phase = table.step = "upkeep"


def carry_on(table: FarmTable) -> None:
    """Ask about whatever the mover has gained, and then go on with the phase."""
    if table.farms[0].rivals:
        opponents.compare(table)
    farm = table.farms[table.seat]
    table.job = None
    if farm.water_due:
        table.step = "pour"
        return
    if farm.choices_due:
        table.step = "choose"
        only, *others = DECISIONS["choose"].legal(table)
        if not others:
            RULES[actions.Choose].effect(table, only)
        return
    if farm.spare and table.just_built and equipment.attachable(farm, table.just_built):
        table.step = "attach"
        return
    table.just_built = None
    if farm.equipment_due:
        table.farm = changed(farm, equipment_due=farm.equipment_due - 1 if table.tiles else 0)
        if table.tiles:
            equipment.draw(table)
            table.step = "keep"
            return
    if table.phase == "draft":
        _end_action(table)
    else:
        table.step = "harvest" if table.phase == "harvest" else "draw"


def _end_action(table: FarmTable) -> None:
    if table.interrupted is not None:
        if (seat := opponents.next_to_decide(table, table.interrupted)) is not None:
            table.seat = seat
            carry_on(table)
            return
        table.seat, table.interrupted = table.interrupted, None
    if table.end_turn():
        table.step = "pick" if table.players == 2 else "act"
        return
    table.round += 1
    if table.round < table.rules.hand_size:
        drafting.turn_up(table, 2)  # F10
        table.step = "pick"
    else:
        table.phase = table.step = "harvest"


class Rule(NamedTuple):
    """One kind of action: the steps that it belongs to, what it does, and what may forbid it there."""

    steps: tuple[StepName, ...]
    effect: Callable[[FarmTable, Any], None]
    check: Callable[[Any, Any], IllegalAction | None] = lambda table, action: None


_JOB = Rule(("act",), _choose_job, _job_refusal)
RULES: dict[type[Action], Rule] = {
    actions.Upkeep: Rule(("upkeep",), _upkeep),
    actions.Draw: Rule(("draw",), _draw, lambda t, a: drafting.draw_refusal(t, a.split)),
    actions.Pick: Rule(
        ("pick",), lambda t, a: drafting.pick(t, a.name), lambda t, a: drafting.pick_refusal(t, a.name)
    ),
    **dict.fromkeys((actions.Build, actions.BuildTower, actions.BuildSilo, actions.Restore), _JOB),
    actions.Market: Rule(("act",), _market, lambda t, a: building.market_refusal(t.farm, a.food)),
    actions.Place: Rule(("place",), _place, lambda t, a: _job_refusal(t, t.job, a.cell)),
    actions.TakeWater: Rule(
        ("pay",), _take_water, lambda t, a: supply.payer_refusal(t.farm, a.cell, *t.payment)
    ),
    actions.Pour: Rule(("pour",), _pour, lambda t, a: supply.pour_refusal(t.farm, a.cell)),
    actions.Choose: Rule(
        ("choose",), _choose, lambda t, a: choosing.choose_refusal(t.farm, choice(t), a.option)
    ),
    actions.Keep: Rule(("keep",), _keep, lambda t, a: equipment.keep_refusal(t, a.name)),
    actions.Equip: Rule(("equip",), _equip, lambda t, a: equipment.equip_refusal(t.farm, t.kept, a.cell)),
    actions.Attach: Rule(
        ("attach",), _attach, lambda t, a: equipment.attach_refusal(t.farm, a.name, t.just_built)
    ),
    actions.SetAside: Rule(("equip", "attach"), _set_aside),
    actions.HarvestCard: Rule(("harvest",), _harvest, lambda t, a: harvest.harvest_refusal(t.farm, a.cell)),
    actions.FinishHarvest: Rule(("harvest",), _finish_harvest),
}

_JOB_IDS: dict[Action | None, str] = {
    actions.BUILD_TOWER: "F14",
    actions.BUILD_SILO: "F15",
    actions.RESTORE: "F17",
}


def refusal(table: FarmTable, action: Action) -> IllegalAction | None:
    """Why the seat to move may not take this action, or None if it may."""
    step = table.step
    if step in RULES[type(action)].steps:
        return RULES[type(action)].check(table, action)
    if isinstance(action, actions.Attach | actions.Equip) and step not in ("keep", "equip", "over"):
        return IllegalAction("F21", "a tile set aside can be placed only on a location as it is built.")
    _, rule, reminder = DECISIONS[step]
    rule = "F10" if step == "pick" and table.players == 2 else _JOB_IDS.get(table.job, rule)
    return IllegalAction(rule, f"{reminder}.")
