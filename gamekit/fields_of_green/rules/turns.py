"""The course of a game (F3): whose decision comes next, and what is said to an action out of turn.

The functions that take a table change it and give it back. Only a fresh copy is ever handed to them.
"""

from collections.abc import Sequence

from gamekit.core.cells import Cell
from gamekit.core.errors import IllegalAction
from gamekit.core.frozen import changed
from gamekit.core.protocol import Action
from gamekit.fields_of_green.model import actions
from gamekit.fields_of_green.model.goods import Choice
from gamekit.fields_of_green.rules import building, choosing, drafting, equipment, harvest, opponents, supply
from gamekit.fields_of_green.rules.farm_data import FarmData
from gamekit.fields_of_green.rules.table import FarmTable, Payment, with_item


def carry_on(table: FarmTable) -> FarmTable:
    """Ask about whatever the mover has gained, and then go on with the phase."""
    if table.farms[0].rivals:
        opponents.compare(table)
    farm = table.farms[table.seat]
    table.job = None
    if farm.water_due:
        table.step = "pour"
        return table
    if farm.choices_due:
        return _ask_for_choice(table)
    if farm.spare and table.just_built and equipment.attachable(farm, table.just_built):
        table.step = "attach"
        return table
    table.just_built = None
    if farm.equipment_due:
        table.farm = changed(farm, equipment_due=farm.equipment_due - 1 if table.tiles else 0)
        if table.tiles:
            equipment.draw(table)
            table.step = "keep"
            return table
    if table.phase == "draft" and table.picks[table.seat] and table.interrupted is None:
        table.step = "act"  # That was the action of a house rule, and the card is still to be used.
        return table
    if table.phase == "draft":
        return _end_action(table)
    table.step = "harvest" if table.phase == "harvest" else "draw"
    return table


def _ask_for_choice(table: FarmTable) -> FarmTable:
    """F24: ask for an option, unless only one can be paid for."""
    table.step = "choose"
    due = choice(table)
    only, *others = choosing.payable(table.farm, due)
    if others:
        return table
    table.farm = choosing.choose(table.farm, due, only)
    return carry_on(table)


def choice(table: FarmTable) -> Choice:
    """The options before the seat to move, at the step "choose"."""
    if isinstance(table.job, actions.HarvestCard):
        return harvest.choice(table.farm, table.job.cell)
    due = choosing.due(table.farm)
    assert due
    return due


def collect_water(table: FarmTable, cell: Cell, owed: int, towers: supply.Towers = ()) -> FarmTable:
    """F12: ask which towers pay while there is a choice, then build or harvest."""
    if len(towers) < owed:
        rest = supply.only_payment(supply.payers(table.farm, cell, owed, towers), owed - len(towers))
        if not rest:
            table.payment, table.step = Payment(cell, owed, tuple(sorted(towers))), "pay"
            return table
        towers += rest
    table.payment = None
    if table.phase != "harvest":
        table.farm, table.just_built = building.build(table.farm, table.card, cell, towers)
        return use_up_card(table, discard=False)
    farm = table.farm
    table.uses += ((farm, cell, harvest.terms(farm, cell, table.option)),)
    table.farm, table.option = harvest.harvest(farm, cell, towers, table.option), None
    return carry_on(table)


def payment_actions(farm: FarmData, cell: Cell, towers: Sequence[Cell]) -> list[Action]:
    """The actions that `collect_water` asks for, so that these towers pay. One is named per unit."""
    taken: list[Action] = []
    for paid, tower in enumerate(towers):
        stock = supply.payers(farm, cell, len(towers), tuple(towers[:paid]))
        if supply.only_payment(stock, len(towers) - paid):
            break
        taken.append(actions.TakeWater(tower))
        if not farm.rules.split_water:
            break
    return taken


def use_up_card(table: FarmTable, discard: bool) -> FarmTable:
    """The picked card has been built or discarded. The opponents may react (F27)."""
    if discard:
        table.discards += (table.card,)  # F17: discards are public
    if table.watching and table.just_built:
        opponents.react(table, "opponent builds")
    table.picks = with_item(table.picks, table.seat, None)
    return carry_on(table)


def _end_action(table: FarmTable) -> FarmTable:
    if table.interrupted is not None:
        reacting = opponents.next_to_decide(table, table.interrupted)
        if reacting is not None:
            table.seat = reacting
            return carry_on(table)
        table.seat, table.interrupted = table.interrupted, None
    if table.end_turn():
        table.step = "pick" if table.players == 2 else "act"
        return table
    table.round += 1
    if table.round < table.rules.hand_size:
        drafting.turn_up(table, 2)  # F10
        table.step = "pick"
    else:
        table.phase = table.step = "harvest"
    return table


def end_harvest(table: FarmTable) -> FarmTable:
    """F3: the next seat harvests. After the last, a new year begins with the next first player."""
    if table.end_turn():
        return table
    if table.year == table.rules.years:
        table.phase = table.step = "over"
    else:
        table.first = table.seat = (table.first + 1) % table.players
        table.year, table.round, table.splits = table.year + 1, 0, (None,) * table.players
        table.phase = table.step = "upkeep"
    return table


_REMINDERS = {
    "upkeep": ("F4", "the year starts with the upkeep ('upkeep')."),
    "draw": ("F6", "first choose how many cards to draw from each pile ('draw 3-2-1-0')."),
    "pick": ("F8", "first pick a card ('pick NAME')."),
    "act": ("F11", "first choose what to do with the card: build, tower, silo, market or restore."),
    "place": ("F11", "first choose the cell ('at 2,3')."),
    "pay": ("F12", "first choose a tower that pays the water ('take 1,1')."),
    "pour": ("F4", "first choose a tower that takes the new water ('pour 1,1')."),
    "choose": ("F24", "first choose one of the ability's options ('choose 1')."),
    "keep": ("F20", "first keep one of the drawn tiles ('keep NAME')."),
    "equip": ("F21", "first place the tile ('equip 2,3') or set it aside ('set aside')."),
    "attach": ("F21", "first place a tile on the new location ('attach NAME') or none ('set aside')."),
    "harvest": ("F18", "it is harvest time: harvest a card ('harvest 2,3') or finish ('finish')."),
    "over": ("F3", "the game is over."),
}
_JOB_IDS: dict[Action | None, str] = {
    actions.BUILD_TOWER: "F14",
    actions.BUILD_SILO: "F15",
    actions.RESTORE: "F17",
}


def out_of_turn(table: FarmTable, action: Action) -> IllegalAction:
    """The refusal for an action that belongs to another step."""
    if isinstance(action, actions.Attach | actions.Equip) and table.step not in ("keep", "equip", "over"):
        return IllegalAction("F21", "a tile set aside can be placed only on a location as it is built.")
    rule, reminder = _REMINDERS[table.step]
    if table.step == "pick" and table.players == 2:
        rule = "F10"
    return IllegalAction(_JOB_IDS.get(table.job, rule), reminder)
