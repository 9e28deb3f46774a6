"""A plan in words."""

from gamekit.core.advice import Explanation, Plan, Weights
from gamekit.core.protocol import Action
from gamekit.core.words import counted, listed
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.heuristic.features import FEATURES
from gamekit.fields_of_green.heuristic.planner import Judge, judge_for, lines
from gamekit.fields_of_green.model import actions
from gamekit.fields_of_green.model.goods import Goods
from gamekit.fields_of_green.rules.narration import split_in_words
from gamekit.fields_of_green.state import View

_WORTH_SAYING = 0.5
_CHANGES = {
    "missing_water": ("needs {} more water than is in sight", "brings {} water that the harvests lack"),
    "missing_food": ("needs {} more food than is in sight", "brings {} food that the harvests lack"),
    "at_risk": ("leaves a card at risk of turning face down", "saves a card from turning face down"),
    "spare_water": ("stores water for fields to come", "uses up spare water"),
    "spare_food": ("makes food for livestock to come", "uses up spare food"),
    "income": ("brings coins for later cards", "leaves fewer coins for later cards"),
    "equipment": ("gains equipment", "gives up equipment"),
    "room_to_grow": ("has more to gain from the turns to come", "leaves less to gain from the turns to come"),
}
"""For each feature, the words for more of it and for less."""


def explain(view: View, plan: Plan, weights: Weights) -> Explanation:
    """One of the plans for a view as an order, with what it gains."""
    judge, farm = judge_for(view, weights), view.farms[view.seat]
    after = next((line.farm for line in lines(view, judge) if line.actions[0] == plan.actions[0]), farm)
    what = _order(view, plan.actions)
    return Explanation(what[0].upper() + what[1:], _why(view, plan, judge, after, weights))


def _order(view: View, steps: tuple[Action, ...]) -> str:
    farm, first = view.farms[view.seat], steps[0]
    match first:
        case actions.Upkeep():
            return f"open year {view.year}"
        case actions.Draw(split):
            return f"draw {split_in_words(split)}"
        case actions.Pick(name):
            return f"pick {name} and {_use('it', steps[1:])}"
        case actions.Place() if view.job and view.card:
            return _use(view.card.name, (view.job, first))
        case actions.TakeWater(cell):
            return f"take water from the tower at {cell}"
        case actions.Pour(cell):
            return f"pour water into the tower at {cell}"
        case actions.Keep(name):
            return f"keep {name} and {_place_tile('it', farm, steps[1])}"
        case actions.Equip() | actions.SetAside():
            return _place_tile(view.kept.name if view.kept else "the equipment", farm, first)
        case actions.Attach(name):
            return f"put {name} on the new location"
        case actions.HarvestCard(cell):
            later = [farm.locations[s.cell].name for s in steps[1:] if isinstance(s, actions.HarvestCard)]
            then = f", then {listed(later)}" if later else ""
            return f"harvest {farm.locations[cell].name} at {cell}{then}"
        case actions.Choose(number) if view.choice:
            return f"{view.choice.options[number - 1]} with {farm.locations[view.choice.cell].name}"
        case actions.FinishHarvest():
            return "end the harvest"
    return _use(view.card.name if view.card else "the card", steps)


def _use(card: str, steps: tuple[Action, ...]) -> str:
    cell = next((step.cell for step in steps if isinstance(step, actions.Place)), None)
    match steps[0]:
        case actions.Build():
            return f"build {card} at {cell}"
        case actions.Market(food):
            return f"discard {card} at the market" + (f", selling {food} food" if food else "")
        case actions.Restore():
            return f"discard {card} to restore the open area at {cell}"
    return f"discard {card} for a {steps[0]} at {cell}"


def _place_tile(tile: str, farm: Farm, step: Action) -> str:
    if isinstance(step, actions.Equip):
        return f"put {tile} on the {farm.locations[step.cell].name} at {step.cell}"
    return f"set {tile} aside"


def _why(view: View, plan: Plan, judge: Judge, after: Farm, weights: Weights) -> str:
    before = view.farms[view.seat]
    if view.step == "upkeep":
        return "Everyone gains the year's income."
    if view.step == "draw":
        harvests = counted(judge.stage.harvests, "harvest")
        return f"Fields and livestock pay at every harvest, with {harvests} to come; buildings score once."
    if judge.harvesting:
        return _harvest(before, after)
    changes = {
        feature.name: new - old
        for feature, old, new in zip(FEATURES, judge.features(before), judge.features(after), strict=True)
    }
    points = round(changes["points"])
    in_points = f"{'adds' if points > 0 else 'costs'} about {counted(abs(points), 'point')} by the end"
    said = [(points > 0, in_points)] if points else []
    for name in sorted(_CHANGES, key=lambda name: -abs(changes[name] * weights[name]))[:2]:
        worth = changes[name] * weights[name]
        if abs(worth) >= _WORTH_SAYING:
            said.append((worth > 0, _CHANGES[name][changes[name] < 0].format(round(abs(changes[name])))))
    good = listed(words for helps, words in said if helps)
    bad = listed(words for helps, words in said if not helps)
    verdict = f"This {', though it '.join(filter(None, (good, bad)))}." if said else ""
    return f"{_what_it_does(view, plan, after)} {verdict}".strip() or "This changes little."


def _what_it_does(view: View, plan: Plan, after: Farm) -> str:
    """What a player would see happen on the farm."""
    before = view.farms[view.seat]
    if any(isinstance(step, actions.Market) for step in plan.actions):
        return f"The market pays {counted(after.coins - before.coins, 'coin')}, which makes {after.coins}."
    cell = next((step.cell for step in plan.actions if isinstance(step, actions.Place)), None)
    if cell is None:
        return ""
    cell = max(1, cell[0]), max(1, cell[1])  # building in row or column 0 renumbers the farm
    if cell in after.towers:
        thirsty = [card for card in after.harvests().values() if card.cost.water and cell in card.towers]
        return f"The tower reaches {counted(len(thirsty), 'thirsty card')}." if thirsty else ""
    card = after.locations[cell].card
    if not card:
        return f"The silos then hold up to {after.food_capacity} food."
    facts = [f"is worth {counted(card.vp, 'point')}"] if card.vp else []
    harvest = after.harvests().get(cell)
    if harvest and any(harvest.gain):
        price = f" for {harvest.cost}" if any(harvest.cost) else ""
        facts.append(f"yields {harvest.gain} a harvest{price}")
    raised = _end_points(after) - _end_points(before)
    if raised:
        facts.append(f"{'raises' if raised > 0 else 'lowers'} the farm's end abilities by {abs(raised)}")
    return f"The card {listed(facts)}." if facts else ""


def _end_points(farm: Farm) -> int:
    return sum(ability.points for ability in farm.layout_now.end_abilities)


def _harvest(before: Farm, after: Farm) -> str:
    fallow = [after.locations[cell].name for cell in after.unpaid()]
    lost = f"{listed(fallow)} would turn face down" if fallow else "No card turns face down"
    gained = Goods(coins=max(0, after.coins - before.coins), vp=after.vp - before.vp)
    yields = f"gains {gained} and " if any(gained) else ""
    return f"{lost}. The harvest {yields}leaves {after.food} food and {sum(after.levels)} water."
