"""For each legal action, the best way to finish the turn and the farm that it leaves."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from gamekit.core.advice import Plan, Weights, barred_labels
from gamekit.core.cells import Cell
from gamekit.core.frozen import changed
from gamekit.core.protocol import Action
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.heuristic.draws import wanted_split
from gamekit.fields_of_green.heuristic.features import FEATURES, Numbers, features
from gamekit.fields_of_green.heuristic.sites import ranked_sites
from gamekit.fields_of_green.heuristic.small_decisions import Steps, harvested, payment, poured, whole_harvest
from gamekit.fields_of_green.heuristic.time_left import Stage, stage_of, turns_this_year
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.model import actions
from gamekit.fields_of_green.rules import building, equipment, supply
from gamekit.fields_of_green.rules import harvest as harvesting
from gamekit.fields_of_green.rules.location import SILO, TOWER, Location
from gamekit.fields_of_green.rules.turns import payment_actions
from gamekit.fields_of_green.state import State, View

LOOKAHEAD = 3
SITES_TO_PICK, SITES_TO_BUILD = 1, 3
"""So many of the sites that look best are built and judged: for each card on offer, and for the pick."""

_EFFORT = {"pick": 0.7, "act": 0.15, "place": 0.15}


class Line(NamedTuple):
    """Some decisions in a row, and where they lead."""

    actions: Steps
    farm: Farm
    value: float

    def after(self, *earlier: Action) -> "Line":
        """The same line, with these actions in front."""
        return Line(earlier + self.actions, self.farm, self.value)


def best(lines: Iterable[Line]) -> Line:
    """The line with the highest value."""
    return max(lines, key=lambda line: line.value)


@dataclass(frozen=True)
class Judge:
    """Puts a value on farms at one stage of the game."""

    stage: Stage
    weights: Numbers
    harvesting: bool = False

    def features(self, farm: Farm) -> Numbers:
        """The features of a farm. During a harvest, it first ends that harvest and has its upkeep."""
        if not self.harvesting:
            return features(farm, self.stage)
        return _next_year(farm, self.stage)

    def value(self, farm: Farm) -> float:
        """The weighted sum of a farm's features: about the final score that it promises."""
        value: float = sum(map(mul, self.weights, self.features(farm)))
        return value

    def line(self, steps: Steps, farm: Farm) -> Line:
        """The line that starts with these steps, and finishes the turn by the rules of `small_decisions`."""
        rest, after = whole_harvest(farm) if self.harvesting else poured(farm)
        return Line(steps + rest, after, self.value(after))


@lru_cache(maxsize=64)
def _next_year(farm: Farm, stage: Stage) -> Numbers:
    farm, stage = harvesting.finish(farm), stage.next_year(farm.rules)
    if stage.harvests:
        return features(poured(supply.upkeep(farm))[1], stage)
    points, *rest = features(farm, stage)
    return (points + farm.equipment_due, *rest)  # F22: a tile is worth a point at least


def _numbers(weights: Weights) -> Numbers:
    return tuple([weights[feature.name] for feature in FEATURES])


def judge_for(view: View, weights: Weights) -> Judge:
    """The judge of this seat's farm as it will be at the end of this turn."""
    stage = stage_of(view, view.seat)
    if view.phase == "draft" and view.interrupted is None:  # Reacting to an opponent takes no action.
        stage = stage.after_an_action()
    return Judge(stage, _numbers(weights), view.phase == "harvest")


def _placed(
    judge: Judge, farm: Farm, job: Action, card: Card | None, cell: Cell, chosen: supply.Towers = ()
) -> Line:
    """The line that follows the choice of a cell and of some towers."""
    if card:
        towers = payment(farm, cell, farm.layout.price(card).water, chosen)
        paying = tuple(payment_actions(farm, cell, towers)[len(chosen) :])
        return judge.line(paying, building.build(farm, card, cell, towers)[0])
    if isinstance(job, actions.Restore):
        return judge.line((), building.restore(farm, cell))
    build = building.build_tower if isinstance(job, actions.BuildTower) else building.build_silo
    return judge.line((), build(farm, cell)[0])


@lru_cache(maxsize=32)
def _cells(stage: Stage, farm: Farm, job: Action, card: Card | None) -> list[Cell]:
    """Where an action can happen, the most promising first."""
    if isinstance(job, actions.Restore):
        return list(farm.layout.open_areas)
    if card:
        sites = list(building.card_sites(farm, card))
        return sites and ranked_sites(farm, Location.of(card), sites, stage)
    return ranked_sites(farm, TOWER if isinstance(job, actions.BuildTower) else SILO, farm.sites(), stage)


@lru_cache(maxsize=64)
def _at(judge: Judge, farm: Farm, job: Action, card: Card | None, cell: Cell) -> Line:
    return _placed(judge, farm, job, card, cell).after(job, actions.Place(cell))


def _use(judge: Judge, farm: Farm, job: Action, card: Card | None, tried: int) -> Line | None:
    """The best way to do one of the five actions. `card` is given only for building it."""
    if isinstance(job, actions.Market):
        return judge.line((job,), building.market(farm, job.food))
    cells = _cells(judge.stage, farm, job, card)
    cells = cells if isinstance(job, actions.Restore) else cells[:tried]
    return best(_at(judge, farm, job, card, cell) for cell in cells) if cells else None


def _needs_a_silo(farm: Farm) -> bool:
    cards = farm.layout.harvests.values()
    food = max(farm.food + sum([card.gain.food for card in cards]), sum([card.cost.food for card in cards]))
    return food > farm.food_capacity or not all(card.silo for card in cards)


def _picks(view: View, judge: Judge, farm: Farm) -> list[Line]:
    barred = barred_labels(view)
    jobs = view.uses_of_a_discard()
    if not _needs_a_silo(farm):
        jobs = [job for job in jobs if job is not actions.BUILD_SILO]
    jobs = [job for job in jobs if view.labels(job)[0] not in barred] or jobs
    discard = best(filter(None, [_use(judge, farm, job, None, SITES_TO_PICK) for job in jobs]))
    # Among equals, the dearest card is taken from the others.
    cards = {card.name: card for card in sorted(view.choices, key=lambda card: -card.coins)}
    lines = []
    for name, card in cards.items():
        pick = actions.Pick(name)
        if pick in view.legal_actions():
            allowed = "build" not in barred and f"build {name}" not in barred
            built = _use(judge, farm, actions.BUILD, card, SITES_TO_PICK) if allowed else None
            lines.append((built if built and built.value > discard.value else discard).after(pick))
    return lines


@lru_cache(maxsize=64)
def _hosts(judge: Judge, farm: Farm, tile: Tile) -> dict[Action, Line]:
    farms: dict[Action, Farm] = {
        actions.Equip(cell): equipment.equip(farm, tile, cell) for cell in farm.hosts(tile)
    }
    farms[actions.SET_ASIDE] = equipment.with_spare(farm, [*farm.spare, tile])
    return {action: judge.line((action,), after) for action, after in farms.items()}


def _draws(view: View, farm: Farm) -> list[Line]:
    """A line for each draw. A poor split costs little, since the others share whatever is drawn."""
    wanted = wanted_split(farm, view.year)
    return [
        Line((draw,), farm, -0.1 * math.dist(draw.split, wanted) ** 2)
        for draw in view.legal_actions()
        if isinstance(draw, actions.Draw)
    ]


def _line(view: View, judge: Judge, farm: Farm, action: Action) -> Line | None:
    """The best line that starts with a legal action."""
    job = view.job or action
    card = view.card if isinstance(job, actions.Build) else None
    match action:
        case actions.Place(cell):
            return _placed(judge, farm, job, card, cell).after(action)
        case actions.TakeWater(tower) if view.payment:
            cell, owed, chosen = view.payment
            chosen += (tower,) * supply.least_from_one_tower(view.rules, owed)
            if card:
                return _placed(judge, farm, job, card, cell, chosen).after(action)
            return judge.line(*harvested(farm, cell, chosen, view.option)).after(action)
        case actions.Choose(option) if isinstance(job, actions.HarvestCard):
            return judge.line(*harvested(farm, job.cell, option=option)).after(action)
        case actions.Choose(option):
            return judge.line((action,), farm.choose(option))
        case actions.Pour(tower):
            return judge.line((action,), supply.pour(farm, tower))
        case actions.Keep(name):
            return best(_hosts(judge, farm, view.rules.equipment[name]).values()).after(action)
        case actions.Equip() | actions.SetAside() if view.kept:
            return _hosts(judge, farm, view.kept)[action]
        case actions.Attach(name) if view.just_built:
            return judge.line((action,), equipment.attach(farm, name, view.just_built))
        case actions.HarvestCard(cell):
            return judge.line(*harvested(farm, cell)).after(action)
        case actions.FinishHarvest() | actions.Upkeep():
            return Line((action,), farm, judge.value(farm))
        case actions.SetAside():
            return judge.line((action,), farm)
    return _use(judge, farm, action, card, SITES_TO_BUILD if card else SITES_TO_PICK)


def _short_cut(view: View, judge: Judge, farm: Farm) -> Line | None:
    """A line that is taken on trust when only the best is wanted."""
    if view.step == "place" and view.job:
        card = view.card if isinstance(view.job, actions.Build) else None
        line = _use(judge, farm, view.job, card, SITES_TO_BUILD)
        return line and line._replace(actions=line.actions[1:])
    if view.step == "act" and not _needs_a_silo(farm):
        jobs = [job for job in view.legal_actions() if job is not actions.BUILD_SILO]
        found = list(filter(None, [_line(view, judge, farm, job) for job in jobs]))
        return best(found) if found else None
    if view.step == "harvest" and not farm.layout.has_options:
        steps, after = whole_harvest(farm)
        cards = [farm.harvests()[cell] for cell in farm.unharvested()]
        food = farm.food + sum([card.gain.food - card.cost.food for card in cards])
        if not after.unharvested() and after.food >= min(food, after.food_capacity):
            return Line(steps, after, 0.0)  # No card is lost, and no food that could be kept.
    return None


def lines(view: View, judge: Judge) -> list[Line]:
    """The best line that starts with each legal action, in no order."""
    farm = view.farms[view.seat]
    if view.step == "pick":
        return _picks(view, judge, farm)
    if view.step == "draw":
        return _draws(view, farm)
    return list(filter(None, [_line(view, judge, farm, action) for action in view.legal_actions()]))


def plans(view: View, weights: Weights, most: int | None = None) -> list[Plan]:
    """The best plan that starts with each legal action, best first."""
    if not view.legal_actions():
        return []
    judge = judge_for(view, weights)
    quick = _short_cut(view, judge, view.farms[view.seat]) if most == 1 else None
    found = [quick] if quick and quick.actions[0] in view.legal_actions() else lines(view, judge)
    found.sort(key=lambda line: -round(line.value, 9))
    return [Plan(line.actions, round(line.value, 9)) for line in found[:most]]


def outlook(state: State, seat: int, weights: Weights) -> float:
    """The final score that a seat can expect."""
    farm, stage = state.farms[seat], stage_of(state, seat)
    if state.to_move == seat and (state.drawn or state.kept):
        farm = changed(farm, equipment_due=farm.equipment_due + 1)
    if state.step == "upkeep":
        farm = supply.upkeep(farm)
    acting = state.to_move if state.interrupted is None else state.interrupted
    if acting == seat and state.phase == "draft" and not state.picks[seat] and state.step != "pick":
        stage = stage.after_an_action()  # The action is done, but for water or equipment.
    judge = Judge(stage, _numbers(weights), harvesting=state.phase in ("harvest", "over"))
    if turns_this_year(state, seat) == state.rules.hand_size + 2:
        return judge.value(changed(farm, harvested=frozenset(farm.harvests())))
    return judge.line((), farm).value


def effort(view: View) -> float:
    """The share of a turn's search budget that this decision deserves."""
    return _EFFORT.get(view.step, 0.0)
