"""The problems of lessons 5 to 7, on farms."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import combinations, product
from random import Random
from typing import Any

from gamekit.classroom.sheets.drawings import on_cells
from gamekit.classroom.sheets.problem import LETTERS, Given, columns, problem
from gamekit.core.cells import Cell, manhattan
from gamekit.core.words import listed
from gamekit.course.checking import typed
from gamekit.course.checking.judges import Supply, cover_fault
from gamekit.course.checking.question import Question
from gamekit.course.material import farms
from gamekit.fields_of_green import Farm, analysis
from gamekit.fields_of_green.analysis.water import thirst

CROPS = ("Oats", "Rice", "Plums", "Peaches")
HERDS = ("Turkeys", "Ponies", "Hogs")


def _farms(*choices: Collection[str]) -> Callable[[Random], Given]:
    """Invents the text of a farm with one location out of each choice."""

    def invent(rng: Random) -> Given:
        words = [rng.choice(list(choice)) for choice in choices]
        return [farms.random_farm(rng, farms.shuffled(rng, words)).to_text()]

    return invent


TOWER, SILO = ("T1", "T2", "T3"), ("S0", "S1", "S2", "S3")


def smallest_proof(supply: Supply, most: int) -> tuple[Any, ...]:
    """The fewest fields, up to `most`, that need more water than they reach. Empty if there are none."""
    for size in range(1, most + 1):
        for fields in combinations(supply.need, size):
            if not supply.proof_fault(fields):
                return fields
    return ()


def _around(farm: Farm) -> list[Cell]:
    """The empty cells that touch the farm, if only at a corner."""
    steps = product(farm.locations, (-1, 0, 1), (-1, 0, 1))
    return sorted(
        {(row + down, column + right) for (row, column), down, right in steps} - set(farm.locations)
    )


@problem("Room to build", _farms(TOWER, SILO, *[CROPS] * 3, HERDS, HERDS), 12, 13, "cells to mark")
def sites(text: str) -> Question | None:
    farm = farms.farm(text)
    return Question(
        text="Mark every one of the ringed cells on which this farm's next card could be built.",
        right=set(farm.sites()),
        explanation="A card must share a side with any location. A corner is not enough.",
        effort=len(farm.sites()),
        tempting=_around(farm),
        drawing=on_cells(farm, "Click each cell.", choices=_around(farm), offered=True),
    )


def _finished_farm(rng: Random) -> Given:
    invent = _farms(["T0"], ("T0", "T2"), TOWER, SILO, SILO, CROPS, CROPS, HERDS, HERDS, ("Villa", "Shed"))
    return *invent(rng), rng.randint(7, 29), rng.randint(1, 9)


@problem("The final score", _finished_farm, 5, 5, "kinds of points")
def score(text: str, coins: int, tokens: int) -> Question | None:
    farm = farms.farm(text).with_goods(coins=coins, vp=tokens)
    points = [line.points for line in farm.score().lines if line.points]
    return Question(
        text=f"The game ends with this farm, {coins} coins and {tokens} vp in tokens. What is its score?",
        right=sum(points),
        explanation=f"Cards, tokens, coins, food and empty towers bring {' + '.join(map(str, points))}.",
        effort=len(points),
        tempting=sum(points[:-1]),
        drawing=on_cells(farm),
    )


@problem("Who eats?", _farms(TOWER, ["S3"], SILO[1:], *[HERDS] * 6), 3, 3, "herds to feed")
def herds(text: str) -> Question | None:
    farm = farms.farm(text)
    offers = {cell: (harvest.cost.food, harvest.gain.coins) for cell, harvest in farm.harvests().items()}

    def food(cells: Collection[Cell]) -> int:
        return sum(offers[cell][0] for cell in cells)

    def coins(cells: Collection[Cell]) -> int:
        return sum(offers[cell][1] for cell in cells)

    choices = (cells for size in range(7) for cells in combinations(offers, size))
    best = max((cells for cells in choices if food(cells) <= farm.food), key=coins)
    hungriest_first: list[Cell] = []
    for cell in sorted(offers, key=offers.__getitem__, reverse=True):
        if food([*hungriest_first, cell]) <= farm.food:
            hungriest_first.append(cell)

    def fault(cells: frozenset[Cell]) -> str:
        if not cells <= offers.keys():
            return f"There is no herd on {listed(sorted(cells - offers.keys()))}."
        if food(cells) > farm.food:
            return f"They eat {food(cells)} food, and the farm has {farm.food}."
        return "" if coins(cells) == coins(best) else f"They bring only {coins(cells)} coins."

    return Question(
        text="Which herds do you feed in this harvest, to gain as many coins as possible? Mark them.",
        right=best,
        explanation=f"They bring {coins(best)} coins. Any herds that the food suffices for and that do so "
        "are right.",
        effort=len(best),
        tempting=hungriest_first,
        fault=fault,
        drawing=on_cells(farm, "Click each herd.", choices=offers),
    )


@problem("How far is it?", _farms(["T3"], *[["S0"]] * 3, *[CROPS] * 9), 13, 15, "steps on the three paths")
def distances(text: str) -> Question | None:
    farm = farms.farm(text)
    tower, silos = farm.towers[0], sorted(farm.silos)
    steps = [farm.steps_from(tower)[silo] for silo in silos]
    return Question(
        text=f"How many steps is it from the tower at {tower} to each of the silos at {listed(silos)}?",
        right=steps,
        explanation="Steps lead over locations only, and never across a gap.",
        effort=sum(steps),
        tempting=[manhattan(tower, silo) for silo in silos],
        shape=typed.NUMBERS,
        drawing=on_cells(farm, stars=[tower]),
    )


@problem("Out of reach", _farms(TOWER, TOWER, SILO, *[CROPS] * 10), 3, 4, "dry fields")
def dry(text: str) -> Question | None:
    farm = farms.farm(text)
    fields = thirst(farm)
    unreached = {cell for cell in fields if not farm.towers_in_reach(cell)}
    return Question(
        text="Mark every field that no tower reaches.",
        right=unreached,
        explanation="Water goes 2 steps over locations, and never across a gap.",
        effort=len(unreached),
        tempting={cell for cell in fields if all(manhattan(cell, tower) > 2 for tower in farm.towers)},
        drawing=on_cells(farm, "Click each field.", choices=fields),
    )


@problem("As few towers as you can", _farms(["S0"], *[["Oats"]] * 9), 3, 3, "towers needed")
def towers(text: str) -> Question | None:
    farm = farms.farm(text)
    found = analysis.tower_sites(farm)
    if found.unreachable or len(found.greedy) == len(found.exact):
        return None
    return Question(
        text="Mark as few of the ringed sites as you can, so that towers there reach every field. "
        "Water goes only over what is built already.",
        right=found.exact,
        explanation=f"Any {len(found.exact)} sites that do it are right. The greedy method can take "
        f"{len(found.greedy)}.",
        effort=len(found.exact),
        tempting=found.greedy,
        fault=partial(cover_fault, found.covers, most=len(found.exact)),
        drawing=on_cells(farm, "Click the site of each tower.", choices=farm.sites(), offered=True),
    )


_WATERED = _farms(*[TOWER] * 4, ["S0"], *[CROPS[:3]] * 6)


@problem("The maximum flow", _WATERED, 9, 11, "pipes from towers to fields")
def flow(text: str) -> Question | None:
    farm = farms.farm(text)
    best, needs = analysis.max_flow(farm), thirst(farm)
    if not all(map(farm.towers_in_reach, needs)):
        return None
    return Question(
        text="How much water can the towers deliver at once, at most? A field may get a part of its need.",
        right=best.value,
        explanation=str(analysis.min_cut(farm)),
        effort=sum(len(farm.towers_in_reach(cell)) for cell in needs),
        tempting=min(best.demand, sum(farm.water.values())),
        drawing=on_cells(farm),
    )


def _path(rng: Random) -> Given:
    capacities = [rng.randint(40, 99) for _ in range(7)]
    return capacities, [rng.randint(3, capacity - 12) for capacity in capacities], rng.sample(range(1, 6), 2)


@problem("An augmenting path", _path)
def push(capacities: list[int], flows: list[int], backward: list[int]) -> Question | None:
    nodes = ["source", *LETTERS[:6], "sink"]
    edges = [(nodes[n + (n in backward)], nodes[n + (n not in backward)]) for n in range(7)]
    rooms = [flows[n] if n in backward else capacities[n] - flows[n] for n in range(7)]
    rows = sorted(zip(map(" → ".join, edges), flows, capacities, strict=True))
    return Question(
        text=f"How much more water can be pushed along the path {', '.join(nodes)}?"
        + columns(["edge", "flow", "capacity"], rows),
        right=min(rooms),
        explanation=f"The steps have room for {listed(rooms)}. "
        "A backward step can take back the flow of its edge.",
        tempting=min(capacity - flow for capacity, flow in zip(capacities, flows, strict=True)),
        position=rows,
    )


@problem("Prove the shortage", _WATERED, 3, 3, "fields in the smallest proof")
def proof(text: str) -> Question | None:
    farm = farms.farm(text)
    supply = farms.supply(farm)
    smallest = smallest_proof(supply, most=3)
    if not smallest:
        return None
    return Question(
        text="Mark a set of fields that together need more water than all the towers in their reach hold.",
        right=smallest,
        explanation="They need {} water and reach {}. Any such set is right.".format(
            *supply.balance(smallest)
        ),
        effort=len(smallest),
        tempting=list(supply.need),
        fault=supply.proof_fault,
        drawing=on_cells(farm, "Click each field.", choices=supply.need),
    )
