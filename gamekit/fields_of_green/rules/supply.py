"""Paying and receiving goods: reach (F12, F13) and capacity (F5)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from operator import sub
from typing import TYPE_CHECKING

from gamekit.core.cells import Cell, as_cell, manhattan
from gamekit.core.errors import IllegalAction
from gamekit.core.frozen import changed
from gamekit.core.words import counted
from gamekit.fields_of_green.language.clauses import Clause
from gamekit.fields_of_green.model.goods import Goods
from gamekit.fields_of_green.rules.counting import total

if TYPE_CHECKING:
    from gamekit.fields_of_green.farm import Farm

Towers = tuple[Cell, ...]
"""Who pays a water cost: a tower for each unit."""


def stocks(farm: "Farm", towers: Sequence[Cell], needed: int, taken: Towers = ()) -> dict[Cell, int]:
    """The water that each of these towers can still give towards a cost."""
    least = 1 if farm.layout.rules.split_water else needed
    stock = {}
    for tower in towers:
        left = farm.levels[farm.layout.towers.index(tower)] - taken.count(tower)
        if left >= least:
            stock[tower] = left
    return stock


def has_water(farm: "Farm", towers: Sequence[Cell], needed: int) -> bool:
    return not needed or (bool(towers) and sum(stocks(farm, towers, needed).values()) >= needed)


def can_pay(farm: "Farm", cost: Goods, towers: Sequence[Cell], silo_in_reach: bool) -> bool:
    has_food = not cost.food or (cost.food <= farm.food and silo_in_reach)
    return cost.coins <= farm.coins and has_food and has_water(farm, towers, cost.water)


def only_payment(stock: dict[Cell, int], owed: int) -> Towers | None:
    """The towers that pay if there is no choice."""
    if len(stock) == 1:
        return tuple(stock) * owed
    return tuple(Counter(stock).elements()) if sum(stock.values()) == owed else None


def fullest_first(stock: dict[Cell, int], owed: int, split: bool) -> Towers:
    if not split:
        return (max(stock, key=stock.__getitem__),) * owed
    units = sorted((-level, tower) for tower, held in stock.items() for level in range(1, held + 1))
    return tuple(sorted(tower for _, tower in units[:owed]))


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


def checked_payment(farm: "Farm", cell: Cell, owed: int, towers: Sequence[Cell] | None) -> Towers:
    """The towers that a caller names for an affordable cost, or the fullest if it names none."""
    split = farm.rules.split_water
    if towers is None:
        return fullest_first(stocks(farm, farm.towers_in_reach(cell), owed), owed, split) if owed else ()
    towers = [as_cell(tower) for tower in towers]
    if len(towers) != owed:
        raise IllegalAction("F12", f"{owed} water is owed, so name {counted(owed, 'tower')}, one per unit.")
    if not split and len(set(towers)) > 1:
        raise IllegalAction("F12", "under these rules one tower must pay the whole cost.")
    for place, tower in enumerate(towers):
        if refusal := tower_refusal(farm, cell, tower, owed, tuple(towers[:place]) if split else ()):
            raise refusal
    return tuple(towers)


def pay(farm: "Farm", cost: Goods, towers: Towers) -> "Farm":
    levels = farm.levels
    if towers:
        levels = tuple(map(sub, levels, map(towers.count, farm.layout.towers)))
    return changed(farm, coins=farm.coins - cost.coins, food=farm.food - cost.food, levels=levels)


def receive(farm: "Farm", gain: Goods, refills: Towers = ()) -> "Farm":
    """F5: food and water that do not fit are lost."""
    layout, levels = farm.layout, farm.levels
    if refills:
        held = zip(layout.towers, levels, strict=True)
        levels = tuple([layout.tower_capacity(tower) if tower in refills else level for tower, level in held])
    farm = changed(
        farm,
        coins=farm.coins + gain.coins,
        food=min(farm.food + gain.food, layout.food_capacity) if gain.food else farm.food,
        vp=farm.vp + gain.vp,
        levels=levels,
        water_due=farm.water_due + gain.water,
        equipment_due=farm.equipment_due + gain.equipment,
    )
    return _pour_if_no_choice(farm) if farm.water_due else farm


def use(farm: "Farm", cell: Cell, clause: Clause) -> "Farm":
    """Apply an ability outside the harvest. One with a price applies whenever that can be paid."""
    layout = farm.layout
    if clause.pays:
        cost = total(layout, cell, clause.pays)
        if not can_pay(farm, cost, (), bool(layout.silos_in_reach(cell))):
            return farm
        farm = pay(farm, cost, ())
    return receive(farm, total(layout, cell, clause.gains), layout.refills(cell, clause))


def room(farm: "Farm") -> dict[Cell, int]:
    """How much more each tower can take, for those that are not full."""
    layout = farm.layout
    free = map(sub, map(layout.tower_capacity, layout.towers), farm.levels)
    return {layout.towers[place]: space for place, space in enumerate(free) if space}


def pour_refusal(farm: "Farm", tower: Cell) -> IllegalAction | None:
    if not farm.water_due:
        return IllegalAction("F5", "there is no new water to pour, and water never moves between towers.")
    if tower not in farm.towers:
        return IllegalAction("F5", f"only a tower holds water, and there is none at {tower}.")
    if tower not in room(farm):
        return IllegalAction("F5", f"the tower at {tower} is full with {farm.water[tower]} water.")
    return None


def pour(farm: "Farm", tower: Cell) -> "Farm":
    """F4: the player chooses the towers that take new water."""
    return _pour_if_no_choice(_poured(farm, {tower: 1}, farm.water_due - 1))


def _pour_if_no_choice(farm: "Farm") -> "Farm":
    free = room(farm)
    if len(free) > 1 and sum(free.values()) > farm.water_due:
        return farm
    return _poured(farm, {tower: min(space, farm.water_due) for tower, space in free.items()}, 0)


def _poured(farm: "Farm", added: dict[Cell, int], still_due: int) -> "Farm":
    levels = list(farm.levels)
    for tower, water in added.items():
        levels[farm.layout.towers.index(tower)] += water
    return changed(farm, levels=tuple(levels), water_due=still_due)


def shortage(farm: "Farm", cell: Cell, cost: Goods, what: str, rule: str) -> IllegalAction | None:
    """Why a cost cannot be paid at a cell. `what` starts the sentence: "Barley costs"."""
    if cost.coins > farm.coins:
        return IllegalAction(rule, f"{what} {Goods(cost.coins)}, and the farm has {farm.coins}.")
    if cost.food > farm.food:
        return IllegalAction("F13", f"{what} {cost.food} food, and the silos hold {farm.food}.")
    if cost.food and not farm.silos_in_reach(cell):
        reach = counted(farm.rules.silo_reach or 0, "step")
        return IllegalAction(
            "F13", f"under these rules food travels {reach}, and no silo is that near {cell}."
        )
    towers = farm.towers_in_reach(cell)
    if has_water(farm, towers, cost.water):
        return None
    held = [level for tower, level in farm.water.items() if tower in towers]
    if sum(held) >= cost.water:
        reason = f"{what} {cost.water} water from one tower, and the fullest in reach holds {max(held)}."
    elif sum(held):
        reason = f"{what} {cost.water} water, and the towers in reach of {cell} hold only {sum(held)}."
    elif wet := [tower for tower, level in farm.water.items() if level]:
        steps = farm.steps_from(cell)
        nearest = min(wet, key=lambda tower: steps.get(tower, len(steps)))
        reason = _too_far(farm, cell, nearest, "the nearest tower with water")
    else:
        reason = f"{what} {cost.water} water, and no tower has any."
    return IllegalAction("F12", reason)


def tower_refusal(farm: "Farm", cell: Cell, tower: Cell, owed: int, taken: Towers) -> IllegalAction | None:
    """Why this tower cannot give the next water for a cost at `cell`."""
    if tower not in farm.towers:
        return IllegalAction("F12", f"water comes from towers, and there is none at {tower}.")
    if tower not in farm.towers_in_reach(cell):
        return IllegalAction("F12", _too_far(farm, cell, tower, f"the tower at {tower}"))
    if farm.water[tower] == taken.count(tower):
        return IllegalAction("F12", f"the tower at {tower} has no water left.")
    if not stocks(farm, [tower], owed, taken):
        return IllegalAction(
            "F12", f"one tower must pay all {owed} water, and this holds {farm.water[tower]}."
        )
    return None


def _too_far(farm: "Farm", cell: Cell, tower: Cell, subject: str) -> str:
    steps, reach = farm.steps_from(cell).get(tower), farm.layout.reach(tower, cell)
    distance = f"{subject} is " + (f"{counted(steps, 'step')} away" if steps else f"not joined to {cell}")
    if manhattan(cell, tower) > reach:
        return f"{distance}; its water travels {counted(reach, 'step')}."
    rows, columns = (range(min(ends), max(ends) + 1) for ends in zip(cell, tower, strict=True))
    between = ((row, column) for row in rows for column in columns)
    gap = next(near for near in between if near != cell and near not in farm.locations)
    return f"{distance}; the gap at {gap} is not a step."
