"""What the planner counts on a farm, and what each thing is worth."""

from functools import lru_cache
from typing import NamedTuple

from gamekit.core.advice import Feature
from gamekit.core.cells import Cell
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.heuristic.abilities import growth, savings
from gamekit.fields_of_green.heuristic.forecast import forecast
from gamekit.fields_of_green.heuristic.time_left import Stage, rough_worth
from gamekit.fields_of_green.model.goods import NOTHING, Goods
from gamekit.fields_of_green.rules import scoring
from gamekit.fields_of_green.rules.counting import total
from gamekit.fields_of_green.rules.layout import Harvest, Layout

FEATURES = (
    Feature("points", 1.0, "points at the end, if every harvest is paid for and nothing more is built"),
    Feature("cash", 0.17, "coins in hand for this year's remaining actions; each counts less than the last"),
    Feature("income", 0.22, "coins for all the remaining actions, counted likewise"),
    Feature("missing_water", -0.41, "water that the coming harvests need and do not have in reach"),
    Feature("missing_food", -1.92, "food that the coming harvests need and do not have"),
    Feature("at_risk", -0.78, "points on cards that cannot be paid for this year, more as the harvest nears"),
    Feature("spare_water", 0.42, "water beyond the farm's needs, while there is time to use it"),
    Feature("spare_food", 1.27, "food beyond the farm's needs, while there is time to use it"),
    Feature("equipment", 2.19, "tiles still to be drawn"),
    Feature(
        "room_to_grow", 0.8, "points that abilities will probably add through the builds and markets to come"
    ),
    Feature("actions_left", 1.82, "actions still to come; the same for every choice"),
)

Numbers = tuple[float, ...]
"""A number for each of FEATURES, in their order."""

COINS_PER_ACTION = 4
"""About what a player would like to spend."""


class Year(NamedTuple):
    """What a layout takes and gives in a year."""

    cost: Goods
    gain: Goods
    upkeep: Goods
    thirsty: list[tuple[Cell, Harvest, list[Cell]]]
    """The cards that need water, the fewest towers first, each with its least shared towers first."""
    hungry: list[tuple[Cell, Harvest]]
    """The cards that need food, the best use of it first."""
    growth: float


@lru_cache(maxsize=64)
def year_of(layout: Layout, stage: Stage) -> Year:
    rules, cards = layout.rules, layout.harvests
    cost = Goods._make(map(sum, zip(NOTHING, *[card.cost for card in cards.values()], strict=True)))
    gain = Goods._make(map(sum, zip(NOTHING, *[card.gain for card in cards.values()], strict=True)))
    refills = sum([len(card.refills) for card in cards.values()])
    upkeep = rules.income
    for cell, clause in layout.clauses("upkeep"):
        upkeep = upkeep.plus(total(layout, cell, clause.gains)).less(total(layout, cell, clause.pays))
        refills += len(layout.refills(cell, clause))
    if refills:
        upkeep = upkeep.plus(Goods(water=refills * (rules.tower_capacity - 1)))
    drinkers = sorted([item for item in cards.items() if item[1].cost.water], key=lambda i: len(i[1].towers))
    shared = [tower for _, card in drinkers for tower in card.towers]
    eaters = [item for item in cards.items() if item[1].cost.food]
    return Year(
        cost,
        gain,
        upkeep,
        [(cell, card, sorted(card.towers, key=shared.count)) for cell, card in drinkers],
        sorted(eaters, key=lambda item: -rough_worth(item[1].gain) / item[1].cost.food),
        _growth(layout, stage),
    )


def _growth(layout: Layout, stage: Stage) -> float:
    ahead = forecast(layout.rules, stage)
    if not ahead.actions:
        return 0.0
    places = layout.locations.items()
    return savings(layout, ahead) + sum(
        [growth(layout, cell, c, ahead) for cell, at in places for c in at.variable]
    )


def _draw(stock: dict[Cell, int], towers: list[Cell], needed: int) -> int:
    """Take water from the stock, and tell how much is still needed."""
    for tower in towers:
        if stock[tower] >= needed:
            stock[tower] -= needed
            return 0
        needed, stock[tower] = needed - stock[tower], 0
    return needed


def _water(farm: Farm, year: Year, harvests: int) -> tuple[int, int, float, list[Cell]]:
    """Water that is missing and that is spare, towers that end empty, and the cards that go dry this year."""
    stock, later = farm.water, harvests - 1
    fresh = year.gain.water + farm.water_due
    missing, dry, from_income = 0, [], 0
    for cell, card, towers in year.thirsty:
        if short := _draw(stock, towers, card.cost.water):
            if towers and short <= fresh:
                fresh -= short
            else:
                missing += short
                dry.append(cell)
    for _, card, towers in year.thirsty if later else ():
        if towers:
            from_income += _draw(stock, towers, card.cost.water * later)
        else:
            missing += card.cost.water * later
    surplus = fresh + later * (year.upkeep.water + year.gain.water) - from_income
    left = list(stock.values())
    empty = max(0.0, left.count(0) - max(0, surplus) / farm.layout.rules.tower_capacity)
    return missing + max(0, -surplus), sum(left) + max(0, surplus), empty, dry


def _unfed(farm: Farm, year: Year, dry: list[Cell]) -> list[Cell]:
    cards = farm.layout.harvests
    food = farm.food + year.gain.food - sum([cards[cell].gain.food for cell in dry])
    unfed = []
    for cell, card in year.hungry:
        if cell in dry:
            continue
        if card.silo and card.cost.food <= min(food, farm.layout.food_capacity):
            food -= card.cost.food
        else:
            unfed.append(cell)
    return unfed


def _at_stake(layout: Layout, cell: Cell, harvests: int) -> float:
    """What is lost if this card turns face down. In the last year it cannot be restored."""
    card, location = layout.harvests[cell], layout.locations[cell]
    printed = location.card.vp if location.card else 0
    profit = max(0.0, rough_worth(card.gain) - rough_worth(card.cost))
    return printed + 1 + profit * min(harvests, 2) + 2 * len(location.equipment)


def _diminishing(amount: float, enough: float) -> float:
    """Nearly the amount while it is small, and never more than enough."""
    return amount * enough / (amount + enough) if amount > 0 else 0.0


@lru_cache(maxsize=256)
def features(farm: Farm, stage: Stage) -> Numbers:
    """The features of a farm that has had this year's upkeep and not begun its harvest."""
    harvests, later = stage.harvests, stage.harvests - 1
    if not harvests:
        return (farm.points(), *[0.0] * (len(FEATURES) - 1))
    layout = farm.layout
    rules, year = layout.rules, year_of(layout, stage)
    actions = stage.all_actions(rules)
    time_left = min(1.0, actions / 12)

    missing_water, spare_water, empty_towers, dry = _water(farm, year, harvests)
    unpaid = dry + _unfed(farm, year, dry)
    food = farm.food + harvests * (year.gain.food - year.cost.food) + later * year.upkeep.food
    profit = year.gain.coins - year.cost.coins
    spendable = farm.coins + later * (profit + year.upkeep.coins)
    points = (
        layout.printed_points
        + farm.vp
        + len(farm.spare)
        + sum([max(0, end.points - scoring.price_in_points(end, rules)) for end in layout.end_abilities])
        + harvests * year.gain.vp
        + later * year.upkeep.vp
        + (spendable + profit) / rules.coins_per_point
        + min(max(0, food), layout.food_capacity) / rules.food_per_point
        + empty_towers
    )
    tiles = farm.equipment_due + harvests * year.gain.equipment + later * year.upkeep.equipment
    return (
        points,
        _diminishing(farm.coins, COINS_PER_ACTION * stage.actions),
        _diminishing(spendable, COINS_PER_ACTION * actions),
        missing_water,
        max(0, -food),
        sum([_at_stake(layout, cell, harvests) for cell in unpaid]) / (1 + stage.actions),
        _diminishing(spare_water, 8) * time_left,
        _diminishing(food, 12) * time_left,
        tiles * (0.8 + 0.2 * time_left),
        year.growth,
        actions,
    )
