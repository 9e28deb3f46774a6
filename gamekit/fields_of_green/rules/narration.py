"""Legal actions in words that the whole table may hear, and the labels under which the lab counts them."""

from gamekit.core.cells import Cell
from gamekit.core.house_actions import HouseAction
from gamekit.core.protocol import Action
from gamekit.core.words import counted, listed
from gamekit.fields_of_green.language.clauses import TYPES
from gamekit.fields_of_green.model import actions
from gamekit.fields_of_green.model.goods import NOTHING, Goods
from gamekit.fields_of_green.rules.building import takings
from gamekit.fields_of_green.rules.farm_data import FarmData
from gamekit.fields_of_green.rules.harvest import must_choose, spill, terms
from gamekit.fields_of_green.rules.location import Location
from gamekit.fields_of_green.rules.table import FarmTable
from gamekit.fields_of_green.rules.turns import choice

_LABEL_OF_VERB = {"at": "place", "take": "take water", "set": "set aside"}


def narrate(table: FarmTable, action: Action) -> str:
    """What the seat to move does by a legal action: "builds Barley for 1 coin"."""
    farm, rules = table.farm, table.rules
    match action:
        case HouseAction():
            return action.narration
        case actions.Upkeep():
            return f"opens year {table.year}: everyone gains {rules.income}"
        case actions.Draw(split):
            return f"draws {split_in_words(split)}"
        case actions.Pick(name):
            return f"takes {name}" if table.players == 2 else "picks a card"  # F8: in secret
        case actions.Build():
            return f"builds {table.card.name} for {farm.layout.price(table.card)}"
        case actions.BuildTower():
            return f"discards {table.card.name} for a water tower"
        case actions.BuildSilo():
            return f"discards {table.card.name} for a silo"
        case actions.Restore():
            return f"discards {table.card.name} to restore an open area"
        case actions.Market(food):
            sale = f", selling {food} food," if food else ""
            coins = Goods(takings(rules, food))
            return f"discards {table.card.name} at the market{sale} for {coins}"
        case actions.Place(cell) if table.job == actions.RESTORE:
            return f"turns {Location.of(farm.locations[cell].card).name} at {cell} face up"
        case actions.Place(cell):
            built = table.card.name if table.job == actions.BUILD else f"the {table.job}"
            return f"puts {built} at {cell}"
        case actions.TakeWater(cell):
            return f"takes water from the tower at {cell}"
        case actions.Pour(cell):
            return f"pours 1 water into the tower at {cell}"
        case actions.Keep(name):
            return f"keeps {name}"
        case actions.Equip(cell) if table.kept:
            return f"puts {table.kept.name} on the {farm.locations[cell].name} at {cell}"
        case actions.Attach(name):
            return f"puts {name} on the new location at {table.just_built}"
        case actions.SetAside():
            return f"sets {table.kept.name} aside" if table.kept else "leaves the equipment aside"
        case actions.Choose(number):
            cell, options = choice(table)
            return f"chooses to {options[number - 1]} with {farm.locations[cell].name} at {cell}"
        case actions.HarvestCard(cell):
            words = f"harvests {farm.locations[cell].name} at {cell}"
            return words if must_choose(farm, cell) else f"{words}: {_yield(farm, cell)}"
    fallow = [farm.locations[cell].name for cell in farm.unpaid()]
    turned = f"; {listed(fallow)} {'turns' if len(fallow) == 1 else 'turn'} face down" if fallow else ""
    return f"ends the harvest{turned}"


def split_in_words(split: tuple[int, ...]) -> str:
    """A draw as "3 fields, 2 livestock and 1 construction"."""
    return listed([counted(number, kind) for number, kind in zip(split, TYPES, strict=True) if number])


def _yield(farm: FarmData, cell: Cell) -> str:
    card, spilled = terms(farm, cell), spill(farm, cell)
    gain, loss = str(card.gain.less(NOTHING)), NOTHING.less(card.gain)
    if card.refills:
        gain = f"{gain} and a refill" if max(card.gain) else "a refill"
    words = f"{gain} for {card.cost}" if any(card.cost) else gain
    if any(loss):
        words += f", losing {loss}"
    return f"{words}, and {spilled} food spills" if spilled else words


def labels(table: FarmTable, action: Action) -> tuple[str, ...]:
    """What a legal action counts as, from general to specific: ("build", "build Barley")."""
    verb = str(action).partition(" ")[0]
    match action:
        case HouseAction():
            return action.labels
        case actions.Build():
            return verb, f"build {table.card.name}"
        case actions.Pick() | actions.Keep() | actions.Draw():
            return verb, str(action)
        case actions.HarvestCard(cell):
            return verb, f"harvest {table.farm.locations[cell].name}"
    return (_LABEL_OF_VERB.get(verb, verb),)
