"""The exercises of lesson 6, Water and silo reach. The model answers are in the solved notebook."""

from collections.abc import Callable, Iterator
from itertools import product
from random import Random

from gamekit.core.cells import Cell, manhattan
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.words import listed
from gamekit.course import Exercise, Mistake, Question, shapes
from gamekit.course.checking.farm_puzzles import additions
from gamekit.course.checking.judges import cover_fault
from gamekit.course.checking.puzzles import edited_puzzle
from gamekit.course.lesson02 import SEARCHES
from gamekit.course.material import farms
from gamekit.fields_of_green import Farm, analysis

HORSESHOE = farms.farm("T3 . Rice / S0 S0 S0")
CORNER = farms.farm("T3 . / . Rice")
STORES = farms.farm("S4 Rice T3 Rice Hogs . / . . . . Turkeys T3")
DRY = farms.farm("Oats Oats Oats Oats Oats / . . . S0 . / . . . Oats .")

_GREEDY_TRAPS = (
    "Oats Oats S0 . / . Oats Oats Oats / . . Oats Oats",
    ". . Oats . . / Oats Oats Oats S0 . / . Oats . Oats Oats / . . . . Oats",
    # However ties are broken, these defeat greedy with needless towers dropped afterwards, greedy that
    # starts from the most awkward field, and greedy that weighs fields by their awkwardness.
    ". . Oats . / S0 . Oats . / Oats Oats Oats Oats / . Oats Oats Oats / S0 Oats . .",
    ". S0 Oats . . / S0 . Oats Oats Oats / Oats Oats Oats Oats . / . . Oats Oats . / . . S0 . .",
    # Here greedy fails, and in every best answer some field has two towers.
    ". . Oats . . / . . Oats . . / Oats Oats Oats Oats Oats / Oats . Oats . . / . . S0 . .",
    # These defeat the best of the greedy runs from every possible first site.
    "Oats . Oats . . / Oats S0 Oats Oats S0 / Oats . Oats . . / . . Oats . . / . . Oats . .",
    "Oats S0 . . . / . Oats Oats . . / . . Oats S0 Oats / Oats S0 Oats Oats Oats / . . Oats . .",
)
_ONE_SITE = farms.farm(". . S0 . / . S0 S0 S0 / S0 S0 Oats . / . S0 S0 S0 / . . S0 .")
_MANY_TOWERS = (
    "Oats " * 7,
    "Oats S0 S0 " * 3 + "Oats",
    "Oats Oats Oats Oats Oats . / . . . S0 . . / . . . Oats . . / . . . S0 . . / . . S0 S0 S0 S0 "
    "/ . . S0 Oats Oats S0 / . . S0 S0 S0 S0",
    f"{'S0 ' * 8} / S0 {'Oats ' * 6} S0 / {'S0 ' * 8}",
)
"""They need three to six, so trying only small choices is not enough."""


def _judge_bridge(farm: Farm) -> str:
    if additions(HORSESHOE, farm) not in (["card"], ["silo"]):
        raise Mistake("Add exactly one location, and not a tower.")
    row, column = farm.towers[0]
    if not farm.towers_in_reach((row, column + 2)):
        raise Mistake("The Rice is still out of reach.", analysis.water_reach(farm).draw())
    return "Neither the tower nor the Rice has moved, and yet they are now 2 steps apart instead of 4."


bridge = edited_puzzle(
    "Water the Rice",
    HORSESHOE,
    _judge_bridge,
    hints=("Water passes through any location, whatever it is. Where would a short cut be?",),
)


def _towers(rng: Random) -> Iterator[tuple[Farm, Cell]]:
    yield HORSESHOE, (1, 1)
    for number in range(40):
        others = rng.choices(["Oats", "Rice", "Turkeys", "S0", "~Rice"], k=3 + number // 3)
        farm = farms.random_farm(rng, farms.shuffled(rng, ["T3", *others]))
        yield farm, farm.towers[0]
    yield from ((farms.farm(text), (1, 1)) for text in ("T3", "T0 Rice", "T1 T2 Rice Oats"))
    yield farms.farm("T1 Oats T2 Rice Oats"), (1, 3)


def _within(steps: int) -> Callable[[Farm, Cell], set[Cell]]:
    return lambda farm, tower: {cell for cell, far in farm.steps_from(tower).items() if 0 < far <= steps}


def _spread(farm: Farm, tower: Cell, is_step: Callable[[Cell, Cell], bool]) -> set[Cell]:
    near = {cell for cell in farm.locations if is_step(tower, cell)}
    return (near | {b for a, b in product(near, farm.locations) if is_step(a, b)}) - {tower}


reach = Exercise(
    "What a tower reaches",
    cases=_towers,
    expected=lambda farm, tower: analysis.water_reach(farm, tower).by_steps,
    returns=shapes.CELLS,
    mistakes={
        "Crossing a gap. This is Manhattan distance, but water travels only through locations.": (
            lambda farm, tower: analysis.water_reach(farm, tower).by_manhattan
        ),
        "Diagonal steps. Locations that touch only at a corner are not neighbours.": (
            lambda farm, tower: _spread(
                farm, tower, lambda a, b: max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1
            )
        ),
        "The tower itself is included. It is a neighbour of its own neighbours, so take it out.": (
            lambda farm, tower: _within(2)(farm, tower) | {tower}
        ),
        "Only one step is taken. The neighbours' neighbours are in reach too.": _within(1),
        "Only cells exactly 2 steps away are kept. The direct neighbours are in reach too.": (
            lambda farm, tower: _within(2)(farm, tower) - _within(1)(farm, tower)
        ),
        "Cells 3 steps away are included. Water travels only 2.": _within(3),
        "Every location is in reach, as if this were food. Water travels only 2 steps.": _within(99),
    },
    shortcuts=("steps_from", "water_reach", "towers_in_reach", "ego_graph", *SEARCHES),
    smaller=farms.smaller,
    hints=(
        "`set(graph[tower])` is everything 1 step away.",
        "For each of those cells, add its own neighbours.",
        "The tower is now in the set as well. `cells - {tower}` takes it out.",
    ),
)

three_steps = Question(
    "Two apart, but three steps?",
    right="no",
    choices=("yes", "no"),
    explanation="Colour the cells like a chessboard. Every step changes colour, and cells 2 apart have the "
    "same colour. So any path between them has an even number of steps: 2, 4, 6 and so on.",
    mistakes={"yes": "Try to draw it. A step away from the goal must be undone by a step back."},
)


def _judge_corner(farm: Farm) -> str:
    if not farms.is_one_piece(farm):
        raise Mistake("The farm is not in one piece, so nobody could have built it.", farm.draw())
    pairs = product(farm.towers, farms.thirst(farm))
    corners = [(a, b) for a, b in pairs if manhattan(a, b) == 2 and a[0] != b[0] and a[1] != b[1]]
    if not corners:
        raise Mistake("No tower touches a field at a corner any more. Undo.", farm.draw())
    apart = max((analysis.distance(farm, *pair) for pair in corners), key=lambda found: len(found.path))
    if apart.steps == 2:
        cause = "A location beside both of them carries the water. Go round the outside instead."
        raise Mistake("The water gets there in 2 steps.", apart.draw(), cause=cause)
    return f"They touch, and they are {apart.steps} steps apart."


corner = edited_puzzle(
    "So near and yet so far",
    CORNER,
    _judge_corner,
    hints=(
        "The two cells that touch both the tower and the Rice must stay empty.",
        "Start above the tower and go round one of those cells. It takes five silos.",
    ),
)

herds_fed = Question(
    "How many herds can eat?",
    right=2,
    explanation="They need 3 + 1 food and the silo holds 4. Where it stands does not matter.",
    mistakes={0: "That limits food to 2 steps, as some reviews of the game do. Only water has a reach."},
    picture=lambda: analysis.silo_reach(STORES).draw(),
)

fields_watered = Question(
    "How many fields can drink?",
    right=1,
    explanation="Both fields depend on the upper tower, whose 3 water serve only one of them. "
    "The other tower is full, and useless.",
    mistakes={2: "The totals say so. But count the steps from the lower tower to the nearer Rice."},
    picture=lambda: analysis.water_reach(STORES, (2, 6)).draw(),
)


def _judge_towers(farm: Farm) -> str:
    added = additions(DRY, farm)
    if set(added) != {"tower"}:
        raise Mistake("Add towers, and nothing else.")
    if not farms.is_one_piece(farm):
        raise Mistake("Each tower must share a side with the farm.", farm.draw())
    dry = [cell for cell in farms.thirst(farm) if not farm.towers_in_reach(cell)]
    if dry:
        raise Mistake(f"No tower reaches {listed(dry)}.", farm.draw(Marks(rings=dict.fromkeys(dry, svg.BAD))))
    if len(added) > 2:
        cause = "The site that reaches the most fields is not always part of the best answer."
        row, column = min(cell for cell, place in farm.locations.items() if place.card)
        cause = cause if (row + 1, column + 2) in farm.towers else ""
        raise Mistake(f"That works, with {len(added)} towers. It can be done with fewer.", cause=cause)
    return "Two towers, with three fields each."


two_towers = edited_puzzle(
    "As few towers as you can",
    DRY,
    _judge_towers,
    hints=(
        "Start with the field at the far left. Which of its sites reaches the most other fields?",
        "One tower can reach the three fields on the left. Can one reach the other three?",
    ),
)


def coverage(farm: Farm) -> dict[Cell, set[Cell]]:
    """For each site that is of any use, the dry fields that a tower there would reach.

    >>> coverage(DRY)[0, 1] == {(1, 1), (1, 2)}
    True
    """
    dry = {cell for cell in farms.thirst(farm) if not farm.towers_in_reach(cell)}
    reached = {site: _within(2)(farm, site) & dry for site in farm.sites()}
    return {site: fields for site, fields in reached.items() if fields}


def _dry_farms(rng: Random) -> Iterator[tuple[Farm]]:
    for number in range(14):
        words = ["Oats", "S0", *rng.choices(["Oats", "Oats", "Oats", "Turkeys"], k=number // 2)]
        yield (farms.random_farm(rng, farms.shuffled(rng, words)),)
    yield from ((farm,) for farm in (DRY, *map(farms.farm, (*_GREEDY_TRAPS, *_MANY_TOWERS)), _ONE_SITE))


def _still_dry(farm: Farm) -> Iterator[tuple[Farm, ...]]:
    return (case for case in farms.smaller(farm) if coverage(case[0]))


def _judge_greedy(sites: list[Cell], farm: Farm) -> str:
    covers = coverage(farm)
    fault = cover_fault(covers, sites, most=len(sites))
    if fault:
        return fault
    dry: set[Cell] = set().union(*covers.values())
    for number, site in enumerate(sites, 1):
        gain, most = len(covers[site] & dry), max(len(fields & dry) for fields in covers.values())
        if not gain or gain < most:
            return f"Tower {number}, at {site}, reaches {gain} of the fields still dry. The best is {most}."
        dry -= covers[site]
    return ""


def _in_turn(farm: Farm, rank: Callable[[set[Cell]], int], skip_useless: bool) -> list[Cell]:
    covers, chosen = coverage(farm), []
    dry: set[Cell] = set().union(*covers.values())
    for site in sorted(covers, key=lambda site: rank(covers[site])):
        if dry and (covers[site] & dry or not skip_useless):
            chosen.append(site)
            dry -= covers[site]
    return chosen


def _mark_sites(sites: list[Cell], _: object) -> Marks:
    numbers = {site: f"tower {number}" for number, site in enumerate(sites, 1)}
    return Marks(tints=dict.fromkeys(sites, svg.CHOICE), labels=numbers)


_SITES = shapes.Shape("a list of sites, such as [(0, 2), (2, 1)]", shapes.PATH.read, _mark_sites)


def _greedy(farm: Farm) -> list[Cell]:
    return list(analysis.tower_sites(farm).greedy)


greedy = Exercise(
    "Greedy towers",
    cases=_dry_farms,
    expected=_greedy,
    returns=_SITES,
    judge=_judge_greedy,
    mistakes={
        "The sites come in the order of all the fields they reach. Only fields that are still dry count.": (
            lambda farm: _in_turn(farm, lambda fields: -len(fields), skip_useless=False)
        ),
        "The sites keep the ranking that they had at the start. Each tower changes what the "
        "others are worth.": (lambda farm: _in_turn(farm, lambda fields: -len(fields), skip_useless=True)),
        "Each site is the first that helps at all. Take the one that helps most.": (
            lambda farm: _in_turn(farm, lambda _: 0, skip_useless=True)
        ),
        "There is never more than one tower. Go on until no field is dry.": lambda farm: _greedy(farm)[:1],
    },
    shortcuts=("tower_sites",),
    smaller=_still_dry,
    hints=(
        "`len(covers[site] & dry)` is how many dry fields a site would help.",
        "`max(covers, key=lambda site: ...)` finds the best site.",
        "Append that site, take its fields out with `dry -= covers[best]`, and repeat `while dry:`.",
    ),
    praise="If sites are equally good, any of them counts.",
)


def _judge_fewest(sites: list[Cell], farm: Farm) -> str:
    found = analysis.tower_sites(farm)
    return cover_fault(found.covers, sites, most=len(found.exact))


fewest = Exercise(
    "The fewest towers",
    cases=_dry_farms,
    expected=lambda farm: analysis.tower_sites(farm).exact,
    returns=_SITES,
    judge=_judge_fewest,
    mistakes={
        "This is the greedy answer, which is not always the smallest.": _greedy,
        "Every site is used. Fewer sites are enough.": (lambda farm: list(coverage(farm))),
        "The answer is always the first site alone, whether or not it reaches every field.": (
            lambda farm: list(coverage(farm))[:1]
        ),
    },
    shortcuts=("tower_sites",),
    seconds=10,
    smaller=_still_dry,
    hints=(
        "Loop over each `count` from 0 up, and inside that `for sites in combinations(covers, count):`.",
        "The fields that these sites reach are `set().union(*(covers[site] for site in sites))`.",
        "Return `sites` as soon as that set equals `dry`. Nothing smaller worked, so it is a best answer.",
    ),
)
