"""Rough judgements: what the abilities on a farm want next to them, and which sites and splits look best."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from gamekit.core.cells import Cell, neighbours
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.heuristic.small_decisions import slack_by_tower
from gamekit.fields_of_green.heuristic.time_left import ROUGH_PRICES, Stage, rough_worth
from gamekit.fields_of_green.language.clauses import Amount, Clause, Selection
from gamekit.fields_of_green.rules.counting import measure, number_of, select, total
from gamekit.fields_of_green.rules.layout import Layout
from gamekit.fields_of_green.rules.location import Location
from gamekit.fields_of_green.settings import INTRODUCTORY_SPLITS

_ANY_NEIGHBOUR = Selection(frozenset({"location"}), "steps", 1)
_USUAL_MATCHES = 1.5
"""How many more matches an ability that looks beyond its neighbours can hope for."""


class Wish(NamedTuple):
    """An ability gains these points, or loses them, if one more such location is built."""

    selection: Selection
    points: float


def _times(clause: Clause, harvests: int) -> int:
    return (
        harvests
        if clause.timing in ("harvest", "always")
        else harvests - 1
        if clause.timing == "upkeep"
        else 1
    )


def _unit(amount: Amount) -> float:
    price: float = getattr(ROUGH_PRICES, amount.good)
    return amount.number * price


def wishes(layout: Layout, origin: Cell, clause: Clause, harvests: int) -> Iterator[Wish]:
    times = _times(clause, harvests)
    if clause.trigger:
        yield Wish(clause.trigger, sum(map(_unit, clause.gains)) - sum(map(_unit, clause.pays)))
    elif clause.modifier and clause.modifier.subject.scope != "this":
        subject, verb, number, good = clause.modifier
        if verb in ("need", "cost"):
            yield Wish(subject, number * getattr(ROUGH_PRICES, good) * (times if verb == "need" else 2))
    elif clause.timing not in ("now", "market"):
        for sign, amounts in ((-times, clause.pays), (times, clause.gains)):
            for amount in amounts:
                if amount.per or amount.condition:
                    yield from _wishes_of(layout, origin, amount, sign * _unit(amount))


def _wishes_of(layout: Layout, origin: Cell, amount: Amount, points: float) -> Iterator[Wish]:
    if amount.per and (amount.limit is None or number_of(layout, origin, amount) < amount.limit):
        if amount.per.of == "gaps":
            yield Wish(_ANY_NEIGHBOUR, -points)
        elif amount.per.of != "steps to nearest":
            yield Wish(amount.per.among, points / amount.each / (1 if amount.per.of == "locations" else 2))
    if condition := amount.condition:
        found = measure(layout, origin, condition.measure)
        if found == condition.most:
            yield Wish(condition.measure.among, -points)
        elif found < condition.least:
            yield Wish(condition.measure.among, points / (condition.least - found) / 2)


def _matches_to_come(layout: Layout, origin: Cell, selection: Selection) -> float:
    if selection.scope == "steps" and selection.steps == 1:
        gaps = sum([near not in layout.locations for near in neighbours(origin)])
        return (0, 0.8, 1.3, 1.6, 1.8)[gaps]
    return _USUAL_MATCHES


def growth(layout: Layout, origin: Cell, clause: Clause, harvests: int) -> float:
    """The points that one ability may still add as the farm grows."""
    if clause.timing == "market":
        return _USUAL_MATCHES * sum(map(_unit, clause.gains))
    points = 0.0
    for wish in wishes(layout, origin, clause, harvests):
        # A cost that grows with the same count as the gain is set against it; other harm can be avoided.
        if wish.points > 0 or clause.pays:
            points += wish.points * _matches_to_come(layout, origin, wish.selection)
    return max(0.0, points)


@lru_cache(maxsize=64)
def _wanted(layout: Layout, harvests: int) -> list[tuple[Wish, list[Cell]]]:
    """Each wish on the farm that cares where a location goes, with the sites that meet it."""
    return [
        (wish, _sites_in(layout, origin, wish.selection))
        for origin, location in layout.locations.items()
        for clause in location.variable
        for wish in wishes(layout, origin, clause, harvests)
        if wish.selection.scope != "farm"
    ]


def _sites_in(layout: Layout, origin: Cell, selection: Selection) -> list[Cell]:
    sites = layout.sites
    if selection.scope in ("row", "column"):
        axis = selection.scope == "column"
        return [site for site in sites if site[axis] == origin[axis]]
    if selection.scope == "steps":
        inner = list(layout.steps(origin, max(0, selection.steps - 1)))
    else:
        inner = select(layout, origin, selection)
    near = {site for cell in inner for site in neighbours(cell)}
    return [site for site in sites if site in near]


@lru_cache(maxsize=64)
def _water_at_sites(farm: Farm) -> dict[Cell, float]:
    """For each site in reach of a tower, the water there that no harvest card has a claim on."""
    layout, free = farm.layout, slack_by_tower(farm)
    reach = {site: layout.towers_in_reach(site) for site in layout.sites}
    return {site: sum([max(0, free[tower]) for tower in towers]) for site, towers in reach.items() if towers}


def ranked_sites(farm: Farm, location: Location, sites: Sequence[Cell], stage: Stage) -> list[Cell]:
    """The sites for a new location, best first by their look, before any farm is built to check."""
    layout, water = farm.layout, _water_at_sites(farm)
    thirst = sum(a.number for clause in location.clauses for a in clause.pays if a.good == "water")
    if location.kind == "tower":
        worth = {site: _use_of_a_tower(farm, site) for site in sites}
    elif thirst:
        wanted = thirst * stage.harvests
        worth = {
            site: min(water[site], wanted) * 0.5 + min(water[site], thirst) if site in water else -4
            for site in sites
        }
    else:
        worth = {site: -0.1 * water.get(site, -1) for site in sites}  # Leave the watered sites to fields.
    for wish, cells in _wanted(layout, stage.harvests):
        if wish.selection.kind <= location.tags:
            for cell in cells:
                if cell in worth:
                    worth[cell] += wish.points
    hope = min(0.5, stage.all_actions(layout.rules) / 24)
    for clause in location.variable:
        if _depends_on_site(clause):
            for site in sites:
                worth[site] += _yield_at(farm, site, clause, stage.harvests)
                worth[site] += hope * growth(layout, site, clause, stage.harvests) if hope else 0
    return sorted(sites, key=worth.__getitem__, reverse=True)


@lru_cache(maxsize=1024)
def _depends_on_site(clause: Clause) -> bool:
    walks = any(amount.per and amount.per.of.startswith("steps") for amount in clause.gains)
    return walks or any(selection.scope not in ("farm", "this") for selection in clause.selections())


def _use_of_a_tower(farm: Farm, site: Cell) -> float:
    layout, levels = farm.layout, farm.water
    near = layout.steps(site, layout.rules.water_reach)
    use = 0.15 * sum([cell not in layout.locations for cell in neighbours(site)])
    for cell, card in layout.harvests.items():
        if card.cost.water and cell in near:
            use += card.cost.water * 3 / (1 + sum([levels[tower] for tower in card.towers]))
    return use


def _yield_at(farm: Farm, site: Cell, clause: Clause, harvests: int) -> float:
    layout = farm.layout
    if clause.modifier:
        return len(select(layout, site, clause.modifier.subject)) * clause.modifier.number
    if clause.again:
        return layout.end_points(site, clause)
    points = sum([number_of(layout, site, a) * getattr(ROUGH_PRICES, a.good) for a in clause.gains], 0.0)
    points -= rough_worth(total(layout, site, clause.pays))
    for tower in layout.refills(site, clause):
        points += ROUGH_PRICES.water * (layout.tower_capacity(tower) - farm.water[tower])
    return float(points * _times(clause, harvests))


def wanted_split(farm: Farm, year: int) -> list[float]:
    """The introductory split (F7) for this part of the game, tilted towards what the farm lacks."""
    rules, cards = farm.rules, farm.layout.harvests.values()
    part = round((year - 1) * (len(INTRODUCTORY_SPLITS) - 1) / max(1, rules.years - 1))
    food = sum([card.gain.food - card.cost.food for card in cards]) + farm.food
    water = sum(farm.levels) - sum([card.cost.water for card in cards])
    tilts = (water / 4 - food / 6, food / 4, -water / 6, (farm.coins - rules.start_coins) / 15)
    wanted = zip(INTRODUCTORY_SPLITS[part], tilts, strict=True)
    return [(usual + max(-1, min(1, tilt))) * rules.hand_size / 6 for usual, tilt in wanted]
