"""Paying and receiving goods: reach (F12, F13), capacity (F5) and the upkeep (F4)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import sub

from gamekit.core.cells import Cell, as_cell, manhattan
from gamekit.core.errors import IllegalAction
from gamekit.core.frozen import changed
from gamekit.core.words import counted
from gamekit.fields_of_green.language.clauses import Clause
from gamekit.fields_of_green.model.goods import NOTHING, Goods
from gamekit.fields_of_green.rules.counting import total
from gamekit.fields_of_green.rules.farm_data import F, FarmData
from gamekit.fields_of_green.settings import Rules

Towers = tuple[Cell, ...]
"""Who pays a water cost: a tower for each unit."""


# F12, F13: a cost is paid with coins, with food from a silo, and with water from the towers in reach.


def lacking(farm: FarmData, cost: Goods, towers: Sequence[Cell], silo_in_reach: bool) -> Goods:
    """What the farm lacks to pay a cost with these towers in reach. It is NOTHING if the farm can pay."""
    coins, water, food = cost.coins - farm.coins, cost.water, cost.food - farm.food * silo_in_reach
    if water and towers:
        held = [farm.levels[farm.layout.towers.index(tower)] for tower in towers]
        water -= sum(held) if farm.layout.rules.split_water else max(held)
    if coins <= 0 and water <= 0 and food <= 0:
        return NOTHING
    return Goods(coins if coins > 0 else 0, water if water > 0 else 0, food if food > 0 else 0)


def lacking_at(farm: FarmData, cell: Cell, cost: Goods) -> Goods:
    """What the farm lacks to pay a cost for the card on this cell."""
    towers = farm.layout.towers_in_reach(cell) if cost.water else ()
    return lacking(farm, cost, towers, not cost.food or bool(farm.layout.silos_in_reach(cell)))


def cost_refusal(farm: FarmData, cell: Cell, cost: Goods, what: str, rule: str) -> IllegalAction | None:
    """`lacking_at` as a sentence, which starts with `what`: "Barley costs"."""
    lacks = lacking_at(farm, cell, cost)
    if lacks.coins:
        return too_few_coins(farm, cost.coins, what, rule)
    if lacks.food and cost.food > farm.food:
        return IllegalAction("F13", f"{what} {cost.food} food, and the silos hold {farm.food}.")
    if lacks.food:
        reach = counted(farm.rules.silo_reach or 0, "step")
        return IllegalAction(
            "F13", f"under these rules food travels {reach}, and no silo is that near {cell}."
        )
    return IllegalAction("F12", _too_little_water(farm, cell, cost.water, what)) if lacks.water else None


def too_few_coins(farm: FarmData, price: int, what: str, rule: str) -> IllegalAction:
    """The refusal for a price that is more than the farm's coins."""
    return IllegalAction(rule, f"{what} {counted(price, 'coin')}, and the farm has {farm.coins}.")


def pay(farm: F, cost: Goods, towers: Towers) -> F:
    """The farm after paying a cost, with a unit of water from each of `towers`."""
    levels = farm.levels
    if towers:
        levels = tuple(map(sub, levels, map(towers.count, farm.layout.towers)))
    return changed(farm, coins=farm.coins - cost.coins, food=farm.food - cost.food, levels=levels)


def _too_little_water(farm: FarmData, cell: Cell, owed: int, what: str) -> str:
    held = [farm.water[tower] for tower in farm.layout.towers_in_reach(cell)]
    if sum(held) >= owed:
        return f"{what} {owed} water from one tower, and the fullest in reach holds {max(held)}."
    if sum(held):
        return f"{what} {owed} water, and the towers in reach of {cell} hold only {sum(held)}."
    wet = [tower for tower, level in farm.water.items() if level]
    if wet:
        steps = farm.layout.steps(cell)
        nearest = min(wet, key=lambda tower: steps.get(tower, len(steps)))
        return _too_far(farm, cell, nearest, "the nearest tower with water")
    return f"{what} {owed} water, and no tower has any."


def _too_far(farm: FarmData, cell: Cell, tower: Cell, subject: str) -> str:
    steps, reach = farm.layout.steps(cell).get(tower), farm.layout.reach(tower, cell)
    distance = f"{subject} is " + (f"{counted(steps, 'step')} away" if steps else f"not joined to {cell}")
    if manhattan(cell, tower) > reach:
        return f"{distance}; its water travels {counted(reach, 'step')}."
    rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(cell, tower, strict=True))
    between = ((row, column) for row in rows for column in columns)
    gap = next(near for near in between if near != cell and near not in farm.locations)
    return f"{distance}; the gap at {gap} is not a step."


# F12: the player chooses which of the towers in reach pay.


def least_from_one_tower(rules: Rules, owed: int) -> int:
    """How much of a cost a tower pays at a time: a unit, or all of it if the rules forbid splitting."""
    return 1 if rules.split_water else owed


def stocks(farm: FarmData, towers: Sequence[Cell], needed: int, taken: Towers = ()) -> dict[Cell, int]:
    """The water that each of these towers can still give towards a cost, for those that can give any."""
    least = least_from_one_tower(farm.layout.rules, needed)
    stock = {}
    for tower in towers:
        left = farm.levels[farm.layout.towers.index(tower)] - taken.count(tower)
        if left >= least:
            stock[tower] = left
    return stock


def payers(farm: FarmData, cell: Cell, owed: int, taken: Towers = ()) -> dict[Cell, int]:
    """The `stocks` of the towers in reach of a cell."""
    return stocks(farm, farm.layout.towers_in_reach(cell), owed, taken)


def payer_refusal(farm: FarmData, tower: Cell, cell: Cell, owed: int, taken: Towers) -> IllegalAction | None:
    """Why this tower is not among the `payers` of the next water for a cost at `cell`."""
    if tower in payers(farm, cell, owed, taken):
        return None
    if tower not in farm.towers:
        return IllegalAction("F12", f"water comes from towers, and there is none at {tower}.")
    if tower not in farm.layout.towers_in_reach(cell):
        return IllegalAction("F12", _too_far(farm, cell, tower, f"the tower at {tower}"))
    if farm.water[tower] == taken.count(tower):
        return IllegalAction("F12", f"the tower at {tower} has no water left.")
    return IllegalAction("F12", f"one tower must pay all {owed} water, and this holds {farm.water[tower]}.")


def only_payment(stock: dict[Cell, int], owed: int) -> Towers | None:
    """The towers that pay if there is no choice, and else None."""
    if len(stock) == 1:
        return tuple(stock) * owed
    return tuple(Counter(stock).elements()) if sum(stock.values()) == owed else None


def payments(stock: dict[Cell, int], owed: int, split: bool) -> Iterator[Towers]:
    """Every different way to take so much water from these towers."""
    if not owed:
        yield ()
    elif not split:
        yield from ((tower,) * owed for tower in stock)
    elif sum(stock.values()) >= owed:
        (tower, held), *others = stock.items()
        for taken in range(min(held, owed), -1, -1):
            for rest in payments(dict(others), owed - taken, split):
                yield (tower,) * taken + rest


def checked_payment(farm: FarmData, cell: Cell, owed: int, towers: Sequence[Cell] | None) -> Towers:
    """The towers that a caller names for an affordable cost, or the fullest if it names none."""
    split = farm.rules.split_water
    if towers is None:
        return _fullest_first(payers(farm, cell, owed), owed, split) if owed else ()
    named = tuple([as_cell(tower) for tower in towers])
    if len(named) != owed:
        raise IllegalAction("F12", f"{owed} water is owed, so name {counted(owed, 'tower')}, one per unit.")
    if not split and len(set(named)) > 1:
        raise IllegalAction("F12", "under these rules one tower must pay the whole cost.")
    for place, tower in enumerate(named):
        refusal = payer_refusal(farm, tower, cell, owed, named[:place] if split else ())
        if refusal:
            raise refusal
    return named


def _fullest_first(stock: dict[Cell, int], owed: int, split: bool) -> Towers:
    if not split:
        return (max(stock, key=stock.__getitem__),) * owed
    units = sorted((-level, tower) for tower, held in stock.items() for level in range(1, held + 1))
    return tuple(sorted(tower for _, tower in units[:owed]))


# F5: food and water that do not fit are lost.


def receive(farm: F, gain: Goods, refills: Towers = ()) -> F:
    """The farm after gaining these goods and having these towers filled to the brim."""
    layout, levels = farm.layout, farm.levels
    if refills:
        held = zip(layout.towers, levels, strict=True)
        levels = tuple([layout.tower_capacity(tower) if tower in refills else level for tower, level in held])
    coins = farm.coins + gain.coins
    farm = changed(
        farm,
        coins=coins if coins > 0 else 0,  # F25: nobody loses more coins or food than they have
        food=max(0, min(farm.food + gain.food, layout.food_capacity)) if gain.food else farm.food,
        vp=farm.vp + gain.vp,
        levels=levels,
        water_due=farm.water_due + gain.water,
        equipment_due=farm.equipment_due + gain.equipment,
    )
    return _pour_if_no_choice(farm) if farm.water_due else farm


def use(farm: F, cell: Cell, clause: Clause) -> F:
    """The farm after an ability outside the harvest. One with a price applies whenever that can be paid.

    One that leaves its owner a choice waits in `choices_due` (F24).
    """
    if clause.others or clause.optional:
        return changed(farm, choices_due=(*farm.choices_due, (cell, clause)))
    layout = farm.layout_now
    if clause.pays:
        cost = total(layout, cell, clause.pays)
        if lacking_at(farm, cell, cost) is not NOTHING:
            return farm
        farm = pay(farm, cost, ())
    return receive(farm, total(layout, cell, clause.gains), layout.refills(cell, clause))


# F4: the upkeep gives 3 coins, 1 food and 2 water. The player chooses the towers that take new water.


def upkeep(farm: F) -> F:
    """The farm after its income and then its upkeep abilities."""
    farm = receive(farm, farm.layout.rules.income)
    for cell, clause in farm.layout.clauses("upkeep"):
        farm = use(farm, cell, clause)
    return farm


def room(farm: FarmData) -> dict[Cell, int]:
    """How much more each tower can take, for those that are not full."""
    layout = farm.layout
    free = map(sub, map(layout.tower_capacity, layout.towers), farm.levels)
    return {layout.towers[place]: space for place, space in enumerate(free) if space}


def pour_refusal(farm: FarmData, tower: Cell) -> IllegalAction | None:
    """Why this tower cannot take a unit of new water."""
    if not farm.water_due:
        return IllegalAction("F5", "there is no new water to pour, and water never moves between towers.")
    if tower not in farm.towers:
        return IllegalAction("F5", f"only a tower holds water, and there is none at {tower}.")
    if tower not in room(farm):
        return IllegalAction("F5", f"the tower at {tower} is full with {farm.water[tower]} water.")
    return None


def pour(farm: F, tower: Cell) -> F:
    """The farm after one unit of new water goes into this tower, and the rest if no choice is left."""
    return _pour_if_no_choice(_poured(farm, {tower: 1}, farm.water_due - 1))


def _pour_if_no_choice(farm: F) -> F:
    free = room(farm)
    if len(free) > 1 and sum(free.values()) > farm.water_due:
        return farm
    return _poured(farm, {tower: min(space, farm.water_due) for tower, space in free.items()}, 0)


def _poured(farm: F, added: dict[Cell, int], still_due: int) -> F:
    levels = list(farm.levels)
    for tower, water in added.items():
        levels[farm.layout.towers.index(tower)] += water
    return changed(farm, levels=tuple(levels), water_due=still_due)
