"""Which sites look best for a new location, before any farm is built to check."""

from collections.abc import Sequence
from functools import lru_cache

from gamekit.core.cells import Cell, neighbours
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.heuristic.abilities import growth, times, wishes
from gamekit.fields_of_green.heuristic.chances import Wish
from gamekit.fields_of_green.heuristic.forecast import Forecast, forecast
from gamekit.fields_of_green.heuristic.small_decisions import slack_by_tower
from gamekit.fields_of_green.heuristic.time_left import ROUGH_PRICES, Stage, rough_worth
from gamekit.fields_of_green.language.clauses import TRIGGERS, Clause, Selection
from gamekit.fields_of_green.rules.counting import number_of, select, total
from gamekit.fields_of_green.rules.layout import FarmLayout
from gamekit.fields_of_green.rules.location import TOWER, Location


@lru_cache(maxsize=64)
def _wanted(layout: FarmLayout, ahead: Forecast) -> list[tuple[Wish, list[Cell]]]:
    """Each wish on the farm that cares where a location goes, with the sites that meet it."""
    wanted = []
    for origin, location in layout.locations.items():
        for clause in location.variable:
            for wish in wishes(layout, origin, clause, ahead):
                if wish.selection.scope != "farm":
                    wanted.append((wish, _sites_in(layout, origin, wish.selection)))
    return wanted


def _sites_in(layout: FarmLayout, origin: Cell, selection: Selection) -> list[Cell]:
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


def _bends_reach(layout: FarmLayout, location: Location) -> bool:
    """Whether an ability of the farm, or of a new location, lets water travel further."""
    modifiers = [modifier for _, modifier in layout.modifiers]
    modifiers += [clause.modifier for clause in location.ongoing if clause.modifier]
    return any(modifier.verb == "reach" for modifier in modifiers)


@lru_cache(maxsize=64)
def _water_at_sites(farm: Farm, location: Location | None) -> dict[Cell, float]:
    """For each site in reach of a tower, the water there that no harvest card has a claim on.

    Give the new `location` only where reach depends on it, since it is then put on every site.
    """
    free, water = slack_by_tower(farm), {}
    for site in farm.layout.sites:
        layout = farm.layout.with_location(site, location) if location else farm.layout
        towers = layout.towers_in_reach(site)
        if towers:
            water[site] = sum([max(0.0, free[tower]) for tower in towers])
    return water


def ranked_sites(farm: Farm, location: Location, sites: Sequence[Cell], stage: Stage) -> list[Cell]:
    """The sites for a new location, best first by their look, before any farm is built to check."""
    layout, ahead = farm.layout, forecast(farm.rules, stage)
    thirst = sum(a.number for clause in location.clauses for a in clause.pays if a.good == "water")
    water = _water_at_sites(farm, location if thirst and _bends_reach(layout, location) else None)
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
    for wish, cells in _wanted(layout, ahead):
        if wish.selection.kind <= location.tags:
            for cell in cells:
                if cell in worth:
                    worth[cell] += wish.points * wish.share / (2 if wish.all_needed else 1)
    for clause in location.variable:
        if _depends_on_site(clause):
            for site in sites:
                worth[site] += max([_yield_at(farm, site, option, ahead) for option in clause.options()])
                worth[site] += 0.8 * growth(layout, site, clause, ahead) if ahead.actions else 0
    return sorted(sites, key=worth.__getitem__, reverse=True)


@lru_cache(maxsize=1024)
def _depends_on_site(clause: Clause) -> bool:
    walks = any(amount.per and amount.per.of.startswith("steps") for amount in clause.amounts())
    return walks or any(selection.scope not in ("farm", "this") for selection in clause.selections())


def _use_of_a_tower(farm: Farm, site: Cell) -> float:
    layout, levels = farm.layout, farm.water
    with_tower = layout.with_location(site, TOWER) if _bends_reach(layout, TOWER) else layout
    use = 0.15 * sum([cell not in layout.locations for cell in neighbours(site)])
    for cell, card in layout.harvests.items():
        if card.cost.water and with_tower.reaches(site, cell):
            use += card.cost.water * 3 / (1 + sum([levels[tower] for tower in card.towers]))
    return use


def _yield_at(farm: Farm, site: Cell, clause: Clause, ahead: Forecast) -> float:
    layout = farm.layout
    if clause.timing in TRIGGERS:
        return 0  # All that a "when" ability does is still to come.
    if clause.modifier:
        return len(select(layout, site, clause.modifier.subject)) * clause.modifier.number
    if clause.again:
        return layout.end_points(site, clause)
    points = sum([number_of(layout, site, a) * getattr(ROUGH_PRICES, a.good) for a in clause.gains], 0.0)
    points -= rough_worth(total(layout, site, clause.pays))
    for tower in layout.refills(site, clause):
        points += ROUGH_PRICES.water * (layout.tower_capacity(tower) - farm.water[tower])
    return float(points * times(clause, ahead))
