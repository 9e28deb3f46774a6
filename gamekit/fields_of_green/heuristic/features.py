"""What the planner counts on a farm, and what each thing is worth."""

from functools import lru_cache
from operator import mul

from gamekit.core.advice import Feature
from gamekit.core.cells import Cell
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.heuristic.abilities import farm_growth
from gamekit.fields_of_green.heuristic.forecast import forecast
from gamekit.fields_of_green.heuristic.time_left import Stage, rough_worth
from gamekit.fields_of_green.heuristic.year import Options, likely_options, unpaid, water_balance, year_of
from gamekit.fields_of_green.model.goods import NOTHING
from gamekit.fields_of_green.rules import scoring
from gamekit.fields_of_green.rules.counting import Known
from gamekit.fields_of_green.rules.layout import EndAbility, FarmLayout, Harvest
from gamekit.fields_of_green.settings import Rules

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

_WEIGHTS = tuple(feature.weight for feature in FEATURES)

COINS_PER_ACTION = 4
"""About what a player would like to spend."""


def _at_stake(layout: FarmLayout, cell: Cell, card: Harvest, harvests: int) -> float:
    """What is lost if this card is not paid for. In the last year it cannot be restored."""
    location = layout.locations[cell]
    printed = location.card.vp if location.card else 0
    profit = max(0.0, rough_worth(card.gain) - rough_worth(card.cost))
    return printed + 1 + profit * min(harvests, 2) + 2 * len(location.equipment)


def _net_points(end: EndAbility, rules: Rules) -> float:
    """An end ability's points less its price. One with a price is used only if that pays (F22)."""
    return end.points if end.cost == NOTHING else max(0, end.points - scoring.price_in_points(end, rules))


def _diminishing(amount: float, enough: float) -> float:
    """Nearly the amount while it is small, and never more than enough."""
    return amount * enough / (amount + enough) if amount > 0 else 0.0


@lru_cache(maxsize=256)
def features(farm: Farm, stage: Stage) -> Numbers:
    """The features of a farm that has had this year's upkeep and not begun its harvest."""
    if not stage.harvests:
        return (farm.points(), *[0.0] * (len(FEATURES) - 1))
    layout = farm.layout_now
    if not layout.has_options:
        return _features(farm, layout, stage, ())
    # One card after another gets the option that suits the rest of the farm best.
    options = likely_options(layout)
    best = _features(farm, layout, stage, options)
    for place, (cell, first) in enumerate(options):
        for index in range(len(layout.options[cell])):
            if index != first:
                other = (*options[:place], (cell, index), *options[place + 1 :])
                found = _features(farm, layout, stage, other)
                if sum(map(mul, _WEIGHTS, found)) > sum(map(mul, _WEIGHTS, best)):
                    best, options = found, other
    return best


def _features(farm: Farm, layout: FarmLayout, stage: Stage, options: Options) -> Numbers:
    harvests, later = stage.harvests, stage.harvests - 1
    rules, year = layout.rules, year_of(layout, options)
    actions = stage.all_actions(rules)
    time_left = min(1.0, actions / 12)

    missing_water, spare_water, empty_towers, dry = water_balance(farm, year, harvests)
    short = unpaid(farm, year, dry)
    food = farm.food + harvests * (year.gain.food - year.cost.food) + later * year.upkeep.food
    profit = year.gain.coins - year.cost.coins
    spendable = farm.coins + later * (profit + year.upkeep.coins)
    kept_food, at_end = min(max(0, food), layout.food_capacity), layout
    if layout.looks_beyond:  # End abilities count the goods that will be left, and most coins get spent.
        coins = round(max(0, spendable * (1 - 0.6 * time_left) + profit))
        water = min(spare_water, rules.tower_capacity * len(layout.towers))
        at_end = farm.layout.seeing(Known(coins, water, kept_food, farm.rivals))
    points = (
        scoring.points_won(farm)
        + sum([_net_points(end, rules) for end in at_end.end_abilities])
        + harvests * year.gain.vp
        + later * year.upkeep.vp
        + (spendable + profit) / rules.coins_per_point
        + kept_food / rules.food_per_point
        + empty_towers
    )
    tiles = farm.equipment_due + harvests * year.gain.equipment + later * year.upkeep.equipment
    return (
        points,
        _diminishing(farm.coins, COINS_PER_ACTION * stage.actions),
        _diminishing(spendable, COINS_PER_ACTION * actions),
        missing_water,
        max(0, -food),
        sum([_at_stake(layout, cell, year.cards[cell], harvests) for cell in short]) / (1 + stage.actions),
        _diminishing(spare_water, 8) * time_left,
        _diminishing(food, 12) * time_left,
        tiles * (0.8 + 0.2 * time_left),
        farm_growth(layout, forecast(rules, stage)),
        actions,
    )
