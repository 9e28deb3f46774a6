"""Every decision of a game as a `Rule`: the actions that it offers, its effect on the table, and its check.

What an action does to one farm is in `building`, `supply`, `harvest` and the others, under the same ids.
"""

from dataclasses import replace
from functools import cache

from gamekit.core.cells import Cell
from gamekit.core.errors import IllegalAction
from gamekit.core.protocol import Action
from gamekit.core.rulebook import Rule
from gamekit.fields_of_green.language.cards import name_key
from gamekit.fields_of_green.model import actions
from gamekit.fields_of_green.rules import building, choosing, drafting, equipment, harvest, opponents, supply
from gamekit.fields_of_green.rules.table import FarmTable, with_item
from gamekit.fields_of_green.rules.turns import carry_on, choice, collect_water, end_harvest, use_up_card

# Each action is made once, because listing them is much of the work in a simulated game.
_pick, _market, _place = cache(actions.Pick), cache(actions.Market), cache(actions.Place)
_take, _pour, _harvest = cache(actions.TakeWater), cache(actions.Pour), cache(actions.HarvestCard)


# F4: everyone gains the income, and says which towers take the water.


def _upkeep(table: FarmTable, _: Action) -> FarmTable:
    table.farms = tuple(map(supply.upkeep, table.farms))
    return carry_on(table)


def _pour_water(table: FarmTable, action: actions.Pour) -> FarmTable:
    table.farm = supply.pour(table.farm, action.cell)
    return carry_on(table)


UPKEEP = Rule("F4", actions.Upkeep, offers=lambda table: (actions.UPKEEP,), effect=_upkeep)
POUR = Rule(
    "F4",
    actions.Pour,
    offers=lambda table: tuple(map(_pour, supply.room(table.farm))),
    effect=_pour_water,
    check=lambda table, action: supply.pour_refusal(table.farm, action.cell),
)


# F6 to F10: draw the year's cards, and pick them one at a time.


def _draw(table: FarmTable, action: actions.Draw) -> FarmTable:
    drafting.draw(table, action.split)
    if table.end_turn():
        return carry_on(table)
    drafting.begin(table)
    return table


DRAW = Rule("F6", actions.Draw, offers=drafting.draws, effect=_draw, check=drafting.draw_refusal)
PICK = Rule(
    "F8",
    actions.Pick,
    offers=lambda table: tuple(map(_pick, {card.name: None for card in table.choices})),
    effect=drafting.pick,
    check=drafting.pick_refusal,
)


# F11, F14, F15, F17: first say what the card is used for, and then on which cell.


def _job_refusal(table: FarmTable, job: Action | None, cell: Cell | None = None) -> IllegalAction | None:
    match job:
        case actions.Build():
            return building.build_refusal(table.farm, table.card, cell)
        case actions.BuildTower():
            return building.tower_refusal(table.farm, cell, table.towers_left)
        case actions.BuildSilo():
            return building.silo_refusal(table.farm, cell, table.silos_left)
    return building.restore_refusal(table.farm, cell)


def _ask_for_cell(table: FarmTable, job: Action) -> FarmTable:
    table.job, table.step = job, "place"
    return table


def _places(table: FarmTable) -> tuple[Action, ...]:
    farm = table.farm
    if isinstance(table.job, actions.Build):
        return tuple(map(_place, building.card_sites(farm, table.card)))
    if isinstance(table.job, actions.Restore):
        return tuple(map(_place, farm.layout.open_areas))
    return tuple(map(_place, farm.layout.sites))


def _do_job(table: FarmTable, action: actions.Place) -> FarmTable:
    farm = table.farm
    match table.job:
        case actions.Build():
            return collect_water(table, action.cell, farm.layout.price(table.card).water)
        case actions.BuildTower():
            table.farm, table.just_built = building.build_tower(farm, action.cell)
            table.towers_left -= 1
        case actions.BuildSilo():
            table.farm, table.just_built = building.build_silo(farm, action.cell)
            table.silos_left -= 1
        case _:
            table.farm = building.restore(farm, action.cell)
    return use_up_card(table, discard=True)


def _builds(table: FarmTable) -> tuple[Action, ...]:
    return (actions.BUILD,) if any(building.card_sites(table.farm, table.card)) else ()


def _towers(table: FarmTable) -> tuple[Action, ...]:
    return () if building.tower_refusal(table.farm, None, table.towers_left) else (actions.BUILD_TOWER,)


def _silos(table: FarmTable) -> tuple[Action, ...]:
    return () if building.silo_refusal(table.farm, None, table.silos_left) else (actions.BUILD_SILO,)


def _restores(table: FarmTable) -> tuple[Action, ...]:
    farm = table.farm
    return (actions.RESTORE,) if farm.layout.open_areas and not building.restore_refusal(farm) else ()


BUILD = Rule("F11", actions.Build, offers=_builds, effect=_ask_for_cell, check=_job_refusal)
BUILD_TOWER = Rule("F14", actions.BuildTower, offers=_towers, effect=_ask_for_cell, check=_job_refusal)
BUILD_SILO = Rule("F15", actions.BuildSilo, offers=_silos, effect=_ask_for_cell, check=_job_refusal)
RESTORE = Rule("F17", actions.Restore, offers=_restores, effect=_ask_for_cell, check=_job_refusal)
PLACE = Rule(
    "F11",
    actions.Place,
    offers=_places,
    effect=_do_job,
    check=lambda table, action: _job_refusal(table, table.job, action.cell),
)


# F12: choose the towers that pay.


def _take_water(table: FarmTable, action: actions.TakeWater) -> FarmTable:
    assert table.payment
    cell, owed, towers = table.payment
    units = supply.least_from_one_tower(table.rules, owed)
    return collect_water(table, cell, owed, towers + (action.cell,) * units)


TAKE_WATER = Rule(
    "F12",
    actions.TakeWater,
    offers=lambda table: tuple(map(_take, supply.payers(table.farm, *table.payment))),
    effect=_take_water,
    check=lambda table, action: supply.payer_refusal(table.farm, action.cell, *table.payment),
)


# F16: discard the card at the market.


def _go_to_market(table: FarmTable, action: actions.Market) -> FarmTable:
    table.farm = building.market(table.farm, action.food)
    if table.watching:
        opponents.react(table, "opponent market")
    return use_up_card(table, discard=True)


MARKET = Rule(
    "F16",
    actions.Market,
    offers=lambda table: tuple(map(_market, building.sales(table.farm))),
    effect=_go_to_market,
    check=lambda table, action: building.market_refusal(table.farm, action.food),
)


# F18, F19: harvest the cards in any order, and finish.


def _harvest_card(table: FarmTable, action: actions.HarvestCard) -> FarmTable:
    table.job = action
    if harvest.must_choose(table.farm, action.cell):
        table.step = "choose"
        return table
    return collect_water(table, action.cell, harvest.terms(table.farm, action.cell).cost.water)


def _finish_harvest(table: FarmTable, _: Action) -> FarmTable:
    farm = table.farm
    for cell in farm.unpaid():
        table.lost_tiles += farm.layout.locations[cell].equipment
    table.last_harvests = with_item(table.last_harvests, table.seat, (table.year, table.uses, farm))
    table.farm, table.uses = harvest.finish(farm), ()
    if farm.rivals:
        opponents.compare(table)
    return end_harvest(table)


HARVEST = Rule(
    "F18",
    actions.HarvestCard,
    offers=lambda table: tuple(map(_harvest, harvest.harvestable(table.farm))),
    effect=_harvest_card,
    check=lambda table, action: harvest.harvest_refusal(table.farm, action.cell),
)
FINISH = Rule("F19", actions.FinishHarvest, offers=lambda table: (actions.FINISH,), effect=_finish_harvest)


# F20, F21: keep one of the drawn tiles, and place it or set it aside.


def _equip(table: FarmTable, action: actions.Equip) -> FarmTable:
    assert table.kept
    table.farm, table.kept = equipment.equip(table.farm, table.kept, action.cell), None
    return carry_on(table)


def _attach(table: FarmTable, action: actions.Attach) -> FarmTable:
    assert table.just_built
    table.farm = equipment.attach(table.farm, action.name, table.just_built)
    return carry_on(table)


def _set_aside(table: FarmTable, _: Action) -> FarmTable:
    if table.kept:
        table.farm = equipment.with_spare(table.farm, [*table.farm.spare, table.kept])
    table.kept = table.just_built = None
    return carry_on(table)


KEEP = Rule("F20", actions.Keep, offers=equipment.keeps, effect=equipment.keep, check=equipment.keep_refusal)
EQUIP = Rule(
    "F21",
    actions.Equip,
    offers=lambda table: tuple(map(actions.Equip, equipment.hosts(table.farm, table.kept))),
    effect=_equip,
    check=lambda table, action: equipment.equip_refusal(table.farm, table.kept, action.cell),
)
ATTACH = Rule(
    "F21",
    actions.Attach,
    offers=lambda table: tuple(map(actions.Attach, equipment.attachable(table.farm, table.just_built))),
    effect=_attach,
    check=lambda table, action: equipment.attach_refusal(table.farm, action.name, table.just_built),
)
SET_ASIDE = Rule("F21", actions.SetAside, offers=lambda table: (actions.SET_ASIDE,), effect=_set_aside)


# F24: take one option of an ability.


def _choose(table: FarmTable, action: actions.Choose) -> FarmTable:
    due = choice(table)
    if table.job:  # A harvest card, whose water is still to be paid.
        table.option = action.option
        return collect_water(table, due.cell, due.options[action.option - 1].cost.water)
    table.farm = choosing.choose(table.farm, due, action.option)
    return carry_on(table)


CHOOSE = Rule(
    "F24",
    actions.Choose,
    offers=lambda table: tuple(map(actions.Choose, choosing.payable(table.farm, choice(table)))),
    effect=_choose,
    check=lambda table, action: choosing.choose_refusal(table.farm, choice(table), action.option),
)

DISCARDS = (BUILD_TOWER, BUILD_SILO, MARKET, RESTORE)
RULES = {
    "upkeep": (UPKEEP,),
    "draw": (DRAW,),
    "pick": (PICK,),
    "act": (BUILD, *DISCARDS),
    "place": (PLACE,),
    "pay": (TAKE_WATER,),
    "pour": (POUR,),
    "choose": (CHOOSE,),
    "keep": (KEEP,),
    "equip": (EQUIP, SET_ASIDE),
    "attach": (ATTACH, SET_ASIDE),
    "harvest": (HARVEST, FINISH),
    "over": (),
}
"""The rules that apply at each step."""


def read(table: FarmTable, given: object) -> Action:
    """The action that some text means, with a name spelled as on the table. Raises MalformedAction."""
    try:  # Actions that were made by hand are parsed too, which refuses any with senseless parts.
        notation = str(given) if isinstance(given, Action) else given
    except (TypeError, LookupError):
        notation = type(given).__name__
    action = actions.parse(notation)
    if not isinstance(action, actions.Pick | actions.Keep | actions.Attach):
        return action
    for rule in RULES[table.step]:
        for offered in rule.offers(table):
            if isinstance(offered, type(action)) and name_key(offered.name) == name_key(action.name):
                return offered
    if action.name.endswith(".") and len(action.name) > 1:
        return read(table, replace(action, name=action.name[:-1]))
    return action
