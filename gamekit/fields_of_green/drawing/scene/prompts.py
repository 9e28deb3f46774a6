"""The one line that says what to do next."""

from gamekit.core.words import counted
from gamekit.fields_of_green.drawing.scene import harvest_list, questions
from gamekit.fields_of_green.drawing.scene.context import Context
from gamekit.fields_of_green.model.actions import Build, BuildSilo, BuildTower, Restore


def prompt(context: Context) -> str:
    """What the viewer should do now, or "" while they can only look."""
    view, farm = context.view, context.farm
    if context.step and context.visiting:
        return "Go back to your farm to play on."
    if questions.turning(context):
        names = harvest_list.names(farm, questions.turning(context))
        return f"Finishing would turn {names} face down. Is that all right?"
    if context.choosing_action or context.step == "place":
        return _action(context)
    if context.tile:
        if farm.hosts(context.tile):
            return f"Click a marked location for {context.tile.name}, or set it aside."
        return f"No location can take {context.tile.name} now: set it aside."
    if context.step == "pay" and view.payment:
        cell, owed, given = view.payment
        paid = farm.locations.get(cell, context.picked)
        rest = f"{owed - len(given)} more" if given else owed
        return f"{paid.name if paid else 'The card'} needs {rest} water: click the tower to take it from."
    match context.step:
        case "upkeep":
            return "A new year begins with everyone's income."
        case "draw":
            return f"Choose how many cards to take from each pile, {view.rules.hand_size} in all, and draw."
        case "pick" if context.card:
            return f"Pick {context.card.name} by clicking it again, or look at another card."
        case "pick":
            where = "from the offer" if view.players == 2 else "in your hand"
            return f"Select a card {where} to try it on your farm."
        case "choose" if view.choice:
            cause = (
                "" if view.interrupted is None else f", after {context.look.names[view.interrupted]}'s action"
            )
            return f"{farm.locations[view.choice.cell].name} gives you a choice{cause}: press an option."
        case "pour":
            return f"You have {farm.water_due} water to store: click a marked tower for each."
        case "keep":
            return f"You drew {counted(len(view.drawn), 'equipment tile')}: select the one to keep."
        case "attach":
            return "Click a tile to put it on the new location, or keep it aside."
        case "harvest" if context.harvestable and (context.focus.mode != "stop" or not farm.unpaid()):
            return "Click your cards in the order you want to harvest them, or press Finish harvest."
        case "harvest" if context.harvestable:
            return f"End the harvest and lose {harvest_list.names(farm, farm.unpaid())}, or go back."
        case "harvest" if context.banned:
            names = harvest_list.names(farm, context.banned)
            return f"A house rule forbids harvesting {names}: end the harvest."
        case "harvest" if farm.unpaid():
            names = harvest_list.names(farm, farm.unpaid())
            return f"No more cards can be paid for: end the harvest, and {names} will turn face down."
        case "harvest":
            return "No more cards can be paid for: end the harvest."
    return ""


def _action(context: Context) -> str:
    name = context.card.name if context.card else "the card"
    match context.job:
        case Build() if context.step == "place":
            return f"Click a marked cell to build {name}."
        case Build() if refusal := context.ahead.refusal(Build()):
            return f"You cannot build it: {refusal.reason} Choose another action below."
        case Build():
            return f"Click a marked cell to build {name}, or discard it for an action below."
        case BuildTower():
            return "Click a marked cell for the tower. Each shows how many thirsty cards it would reach."
        case BuildSilo():
            return "Click a marked cell for the silo."
        case Restore():
            return "Click the open area to turn face up."
    return f"Choose how much food to sell as you discard {name}."
