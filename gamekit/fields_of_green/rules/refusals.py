"""Why an action that is not legal is refused, in terms of this position."""

from gamekit.core.errors import IllegalAction, did_you_mean, quoted
from gamekit.core.protocol import Action
from gamekit.core.words import counted, listed
from gamekit.fields_of_green.language.cards import name_key
from gamekit.fields_of_green.language.clauses import TYPES
from gamekit.fields_of_green.model import actions
from gamekit.fields_of_green.rules import building, supply
from gamekit.fields_of_green.rules import drafting as draft
from gamekit.fields_of_green.rules import harvest as harvesting
from gamekit.fields_of_green.rules.table import Table

_JOB_RULES = {
    actions.Build: "F11",
    actions.BuildTower: "F14",
    actions.BuildSilo: "F15",
    actions.Restore: "F17",
}
_WAITING = {
    "upkeep": ("F4", "the year starts with the upkeep ('upkeep')"),
    "draw": ("F6", "first choose how many cards to draw from each pile ('draw 3-2-1-0')"),
    "pick": ("F8", "first pick a card ('pick NAME')"),
    "act": ("F11", "first choose what to do with the card: build, tower, silo, market or restore"),
    "place": ("F11", "first choose the cell ('at 2,3')"),
    "pay": ("F12", "first choose a tower that pays the water ('take 1,1')"),
    "pour": ("F4", "first choose a tower that takes the new water ('pour 1,1')"),
    "keep": ("F20", "first keep one of the drawn tiles ('keep NAME')"),
    "equip": ("F21", "first place the tile ('equip 2,3') or set it aside ('set aside')"),
    "attach": ("F21", "first place a tile on the new location ('attach NAME') or none ('set aside')"),
    "harvest": ("F18", "it is harvest time: harvest a card ('harvest 2,3') or finish ('finish')"),
    "over": ("F3", "the game is over"),
}


def refusal(table: Table, action: Action) -> IllegalAction:
    return _at_its_step(table, action) or _out_of_turn(table)


def _out_of_turn(table: Table) -> IllegalAction:
    rule, reason = _WAITING[table.step]
    if table.step == "pick" and table.players == 2:
        rule = "F10"
    elif table.step == "place":
        rule = _JOB_RULES[type(table.job)]  # type: ignore[index]
    return IllegalAction(rule, f"{reason}.")


def _at_its_step(table: Table, action: Action) -> IllegalAction | None:
    farm = table.farm
    match table.step, action:
        case "draw", actions.Draw(split):
            return _draw(table, split)
        case "pick", actions.Pick(name):
            rule, where = ("F10", "the offer") if table.players == 2 else ("F8", "your hand")
            return _not_among(rule, name, where, [card.name for card in table.choices])
        case "act", _:
            return _use_of_card(table, action)
        case "place", actions.Place(cell):
            if isinstance(table.job, actions.Build):
                return building.build_refusal(farm, table.card, cell)
            if isinstance(table.job, actions.Restore):
                return building.restore_refusal(farm, cell)
            return building.site_refusal(farm, cell, _out_of_turn(table).rule)
        case "pay", actions.TakeWater(tower) if table.payment:
            cell, owed, taken = table.payment
            return supply.tower_refusal(farm, cell, tower, owed, taken)
        case "pour", actions.Pour(tower):
            return supply.pour_refusal(farm, tower)
        case "keep", actions.Keep(name):
            return _not_among("F20", name, "the drawn tiles", [drawn.tile.name for drawn in table.drawn])
        case "equip", actions.Equip(cell) if table.kept:
            return building.equip_refusal(farm, table.kept, cell)
        case "attach", actions.Attach(name) if table.just_built:
            for tile in farm.spare:
                if name_key(tile.name) == name_key(str(name)):
                    return building.equip_refusal(farm, tile, table.just_built)
            return _not_among("F21", name, "the tiles set aside", [tile.name for tile in farm.spare])
        case "harvest", actions.HarvestCard(cell):
            return harvesting.refusal(farm, cell)
        case step, actions.Attach() | actions.Equip() if step not in ("keep", "equip", "over"):
            return IllegalAction("F21", "a tile set aside can be placed only on a location as it is built.")
    return None


def _not_among(rule: str, name: str, where: str, names: list[str]) -> IllegalAction:
    there = listed(list(dict.fromkeys(names)))
    return IllegalAction(rule, f"{quoted(name)} is not in {where}: {there}.{did_you_mean(str(name), names)}")


def _draw(table: Table, split: tuple[int, ...]) -> IllegalAction | None:
    rules = table.rules
    if rules.introductory:
        fixed = actions.Draw(rules.introductory_split(table.year))
        return IllegalAction("F7", f"in introductory mode, year {table.year} has a fixed split: {fixed}.")
    if len(split) != len(TYPES) or min(split) < 0:
        return None
    if sum(split) != rules.hand_size:
        return IllegalAction("F6", f"draw {counted(rules.hand_size, 'card')} in all, not {sum(split)}.")
    for kind, pile, number in zip(TYPES, table.piles, split, strict=True):
        if number > len(pile):
            return IllegalAction(
                "F6", f"the {kind} pile has {counted(len(pile), 'card')} left, not {number}."
            )
    piles = counted(draft.piles_needed(table), "pile")
    return IllegalAction("F6", f"draw from at least {piles}, not {sum(map(bool, split))}.")


def _use_of_card(table: Table, action: Action) -> IllegalAction | None:
    farm, rules = table.farm, table.rules
    match action:
        case actions.Build():
            # The site with the most water in reach comes closest to paying.
            water = farm.water
            site = max(farm.sites(), key=lambda cell: sum(water[t] for t in farm.towers_in_reach(cell)))
            return building.build_refusal(farm, table.card, site)
        case actions.BuildTower() if not table.towers_left:
            return IllegalAction("F1", f"all {rules.towers} water towers are built.")
        case actions.BuildTower():
            return building.price_refusal(farm, "a tower", rules.tower_price, "F14")
        case actions.BuildSilo() if not table.silos_left:
            return IllegalAction("F1", f"all {rules.silos} silos are built.")
        case actions.BuildSilo():
            return building.price_refusal(farm, "a silo", rules.silo_price, "F15")
        case actions.Market(food):
            return building.market_refusal(farm, food)
        case actions.Restore() if not farm.layout.open_areas:
            return IllegalAction("F17", "the farm has no open area to restore.")
        case actions.Restore():
            return building.price_refusal(farm, "restoring", rules.restore_price, "F17")
    return None
