"""Quick rules for the small decisions: who pays water, who takes it, and the order of a harvest."""

from functools import lru_cache

from gamekit.core.cells import Cell
from gamekit.core.protocol import Action
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.heuristic.time_left import rough_profit, rough_worth
from gamekit.fields_of_green.model.actions import FINISH, Choose, HarvestCard, Pour
from gamekit.fields_of_green.model.goods import Choice
from gamekit.fields_of_green.rules import choosing, supply
from gamekit.fields_of_green.rules import harvest as harvesting
from gamekit.fields_of_green.rules.turns import payment_actions

Steps = tuple[Action, ...]


def slack_by_tower(farm: Farm, but: Cell | None = None) -> dict[Cell, float]:
    """Each tower's water, less its share of what the unharvested cards need."""
    slack: dict[Cell, float] = {**farm.water}
    for cell, card in farm.layout.harvests.items():
        if card.cost.water and cell != but and cell not in farm.harvested:
            for tower in card.towers:
                slack[tower] -= card.cost.water / len(card.towers)
    return slack


def payment(farm: Farm, cell: Cell, owed: int, chosen: supply.Towers = ()) -> supply.Towers:
    """Finish a payment from the towers that other cards need least."""
    if len(chosen) == owed:
        return chosen
    towers = farm.layout.towers_in_reach(cell)
    rest = supply.only_payment(supply.stocks(farm, towers, owed, chosen), owed - len(chosen))
    if rest:
        return chosen + rest
    slack = slack_by_tower(farm, cell)
    while len(chosen) < owed:
        stock = supply.stocks(farm, towers, owed, chosen)
        # Of the towers that can spare it, the emptiest: an empty tower is a point.
        tower = max(stock, key=lambda tower: (min(1, slack[tower] - chosen.count(tower)), -stock[tower]))
        chosen += (tower,) * supply.least_from_one_tower(farm.rules, owed)
    return chosen


def poured(farm: Farm) -> tuple[Steps, Farm]:
    """The steps that pour all new water and settle any choice, and the farm that they leave.

    Water goes where it is needed most or, if nowhere, into a tower that has some.
    """
    steps: Steps = ()
    while farm.water_due:
        slack, water = slack_by_tower(farm), farm.water
        tower = min(
            supply.room(farm),
            key=lambda tower: (min(0, slack[tower]), not water[tower], slack[tower] - water[tower]),
        )
        steps, farm = (*steps, Pour(tower)), supply.pour(farm, tower)
    choice = farm.choice if farm.choices_due else None
    if choice:
        option = _best_option(farm, choice)
        asked = (Choose(option),) if len(choosing.payable(farm, choice)) > 1 else ()
        rest, farm = poured(choosing.choose(farm, choice, option))
        steps += (*asked, *rest)
    return steps, farm


def _best_option(farm: Farm, choice: Choice) -> int:
    profits = [rough_profit(*option) for option in choice.options]
    return max(choosing.payable(farm, choice), key=lambda option: profits[option - 1])


def harvested(
    farm: Farm, cell: Cell, chosen: supply.Towers = (), option: int | None = None
) -> tuple[Steps, Farm]:
    """The decisions still to make for harvesting one card, and the farm that they leave."""
    asked: Steps = ()
    if option is None and harvesting.must_choose(farm, cell):
        option = _best_option(farm, harvesting.choice(farm, cell))
        asked = (Choose(option),)
    towers = payment(farm, cell, harvesting.terms(farm, cell, option).cost.water, chosen)
    pours, after = poured(harvesting.harvest(farm, cell, towers, option))
    return (*asked, *payment_actions(farm, cell, towers)[len(chosen) :], *pours), after


def _urgency(farm: Farm, cell: Cell) -> tuple[float, ...]:
    """A sort key for the card to harvest next: least spilled, then needing no food, then most profit."""
    card = farm.layout.harvests[cell]
    location = farm.layout.locations[cell]
    worth = rough_worth(card.gain) + (location.card.vp if location.card else 0)
    return -farm.spill(cell), not card.cost.food, worth / (1 + card.cost.water + card.cost.food)


def _pays(farm: Farm, cell: Cell) -> bool:
    choice = harvesting.choice(farm, cell)
    return rough_profit(*choice.options[_best_option(farm, choice) - 1]) > 0


def whole_harvest(farm: Farm) -> tuple[Steps, Farm]:
    """The rest of a harvest, and the farm just before its unpaid cards turn face down."""
    steps, farm = poured(farm)
    while True:
        next_card = _next_card(farm)
        if next_card is None:
            return (*steps, FINISH), farm
        more_steps, farm = next_card
        steps += more_steps


@lru_cache(maxsize=256)
def _next_card(farm: Farm) -> tuple[Steps, Farm] | None:
    cells = harvesting.harvestable(farm)
    if farm.layout.has_options:  # A card that need not be used comes last, and only if it pays.
        needed = farm.unpaid()
        cells = [cell for cell in cells if cell in needed] or [cell for cell in cells if _pays(farm, cell)]
    if not cells:
        return None
    cell = max(cells, key=lambda cell: _urgency(farm, cell))
    steps, after = harvested(farm, cell)
    return (HarvestCard(cell), *steps), after
