"""What a farm takes and gives in a year, and which of its cards will go without."""

from functools import lru_cache
from operator import add, sub
from typing import NamedTuple

from gamekit.core.cells import Cell
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.heuristic.time_left import rough_profit, rough_worth
from gamekit.fields_of_green.language.clauses import Clause
from gamekit.fields_of_green.model.goods import NOTHING, Goods
from gamekit.fields_of_green.rules import supply
from gamekit.fields_of_green.rules.counting import total
from gamekit.fields_of_green.rules.layout import FarmLayout, Harvest

Options = tuple[tuple[Cell, int | None], ...]
"""For the harvest cards that leave a choice, the index of the option in use, or None for none."""


class Year(NamedTuple):
    """What a layout takes and gives in a year."""

    cards: dict[Cell, Harvest]
    """The harvest cards in use."""
    cost: Goods
    gain: Goods
    upkeep: Goods
    thirsty: list[tuple[Cell, Harvest, list[Cell]]]
    """The cards that need water, the fewest towers first, each with its least shared towers first."""
    hungry: list[tuple[Cell, Harvest]]
    """The cards that need food, the best use of it first."""


@lru_cache(maxsize=128)
def year_of(layout: FarmLayout, options: Options = ()) -> Year:
    """A layout's year, if its cards are harvested by these options and otherwise by their first."""
    rules, cards = layout.rules, layout.harvests
    if options:
        chosen = dict.fromkeys(cards, 0) | dict(options)
        cards = {cell: layout.options[cell][index] for cell, index in chosen.items() if index is not None}
    cost = Goods._make(map(sum, zip(NOTHING, *[card.cost for card in cards.values()], strict=True)))
    gain = Goods._make(map(sum, zip(NOTHING, *[card.gain for card in cards.values()], strict=True)))
    upkeep = rules.income
    for cell, clause in layout.clauses("upkeep"):
        upkeep = Goods._make(map(add, upkeep, _best_upkeep(layout, cell, clause)))
    refills = sum([len(card.refills) for card in cards.values()])
    if refills:
        upkeep = upkeep.plus(Goods(water=refills * (rules.tower_capacity - 1)))
    drinkers = sorted([item for item in cards.items() if item[1].cost.water], key=lambda i: len(i[1].towers))
    shared = [tower for _, card in drinkers for tower in card.towers]
    eaters = [item for item in cards.items() if item[1].cost.food]
    return Year(
        cards,
        cost,
        gain,
        upkeep,
        [(cell, card, sorted(_suppliers(layout, card), key=shared.count)) for cell, card in drinkers],
        sorted(eaters, key=lambda item: -rough_worth(item[1].gain) / item[1].cost.food),
    )


def _suppliers(layout: FarmLayout, card: Harvest) -> list[Cell]:
    """The towers that can pay for a card when they are full."""
    least = supply.least_from_one_tower(layout.rules, card.cost.water)
    return [tower for tower in card.towers if least == 1 or layout.tower_capacity(tower) >= least]


def _best_upkeep(layout: FarmLayout, cell: Cell, clause: Clause) -> Goods:
    """What an upkeep ability gives less what it takes, by the option that looks best."""
    nets = [NOTHING] if clause.optional else []
    for option in clause.options():
        net = total(layout, cell, option.gains)
        if option.pays:
            net = Goods._make(map(sub, net, total(layout, cell, option.pays)))
        if option.refills:
            net = net.plus(Goods(water=len(layout.refills(cell, option)) * (layout.rules.tower_capacity - 1)))
        nets.append(net)
    return max(nets, key=rough_worth)


def likely_options(layout: FarmLayout) -> Options:
    """For each card with a choice, the option that looks best. One that need not be used starts unused."""
    options = []
    for cell, location in layout.locations.items():
        if location.harvest and location.has_options:
            profits = [rough_profit(card.cost, card.gain, card.refills) for card in layout.options[cell]]
            options.append((cell, None if location.harvest.optional else profits.index(max(profits))))
    return tuple(options)


def _draw(stock: dict[Cell, int], towers: list[Cell], needed: int) -> int:
    """Take water from the stock, and tell how much is still needed."""
    for tower in towers:
        if stock[tower] >= needed:
            stock[tower] -= needed
            return 0
        needed, stock[tower] = needed - stock[tower], 0
    return needed


def water_balance(farm: Farm, year: Year, harvests: int) -> tuple[int, int, float, list[Cell]]:
    """Water that is missing and that is spare, towers that end empty, and the cards that go dry this year."""
    stock, later = farm.water, harvests - 1
    fresh = year.gain.water + farm.water_due
    missing, dry, from_income = 0, [], 0
    for cell, card, towers in year.thirsty:
        least = supply.least_from_one_tower(farm.layout.rules, card.cost.water)
        if least > 1 and towers:  # The first tower that holds it all pays, or else the fullest is topped up.
            towers = [max(towers, key=lambda tower: min(stock[tower], least))]
        short = _draw(stock, towers, card.cost.water)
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


def unpaid(farm: Farm, year: Year, dry: list[Cell]) -> list[Cell]:
    """The cards that cannot be paid for this year: the dry ones, and those without food or coins."""
    cards, short = year.cards, list(dry)
    food = farm.food + year.gain.food - sum([cards[cell].gain.food for cell in dry])
    for cell, card in year.hungry:
        if cell in dry:
            continue
        if card.silo and card.cost.food <= min(food, farm.layout.food_capacity):
            food -= card.cost.food
        else:
            short.append(cell)
    if year.cost.coins:
        paid = [(cell, card) for cell, card in cards.items() if cell not in short]
        coins = farm.coins + sum([card.gain.coins for _, card in paid if not card.cost.coins])
        for cell, card in paid:
            if card.cost.coins > max(0, coins):
                short.append(cell)
            elif card.cost.coins:
                coins += card.gain.coins - card.cost.coins
    return short
