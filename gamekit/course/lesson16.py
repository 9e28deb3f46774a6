"""The exercises of lesson 16, Matching. The model answers are in the solved notebook."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import partial
from random import Random

from gamekit.core.cells import Cell
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks, Trail
from gamekit.core.words import counted, listed
from gamekit.course import Exercise, Growth, Mistake, Puzzle, Question, shapes
from gamekit.course.checking.farm_puzzles import ending, full_harvest
from gamekit.course.checking.judges import matching_fault
from gamekit.course.checking.puzzles import predicted_run
from gamekit.course.material import droughts, farms
from gamekit.course.material.droughts import Owners, best_owners, reach_of
from gamekit.fields_of_green import Farm

DROUGHT = farms.farm(". . T1 T1 . / T1 Oats S0 Oats Oats / . . . T1 Oats")
DROUGHT_HARVEST = ending(DROUGHT)
CROWDED = farms.farm(". Oats Oats T1 . / . Oats S0 Oats . / T1 T1 T1 T1 Oats")
NEAREST_FIRST = (((1, 2), (1, 4)), ((1, 3), (3, 3)), ((2, 2), (3, 2)), ((2, 4), (3, 4)))
SHORT = farms.farm("Oats . . Oats T1 / T1 . . Oats S0 / T1 Oats T1 Oats . / . T1 . Oats T1")
_GREEDY_TRAP = farms.farm(
    ". . Oats Oats Oats . / S0 S0 S0 T1 T1 Oats / . Oats T1 S0 T1 . / T1 Oats T1 S0 Oats . / T1 T1 Oats . . ."
)
"""It defeats five ways of always taking the pair whose ends have the fewest choices."""

_MATCHINGS = ("maximum_matching", "hopcroft_karp_matching", "max_weight_matching", "max_flow", "maximum_flow")

by_hand = full_harvest(
    "A tower for each field",
    DROUGHT_HARVEST,
    praise="The field with only one tower had to get that tower. The others used other towers.",
    cause="Another field took the water of the only tower that this one can reach.",
    hints=("Begin with a field that reaches only one tower.",),
)

at_most = Question(
    "How bad is greedy?",
    right=6,
    explanation="Every edge touches one of greedy's 6 paired nodes, or greedy would have taken it. The pairs "
    "of any matching share no node, so there are at most 6 of them. Greedy always gets at least half.",
    mistakes={
        3: "A maximal matching need not be maximum. You have just seen an example.",
        4: "One bad pair costs at most one. But each of the three may be a bad one.",
        10: "Then some pair would touch none of greedy's nodes. Why would greedy have left it out?",
    },
)

make_room = predicted_run(
    "Make room",
    lambda last: (
        last.container == "Matching" and {field for field, _ in last.edges} == set(reach_of(CROWDED))
    ),
    praise="Every field on the path has another tower than before, and none has lost its water.",
    hints=(
        "Begin with the field that has no thick edge. Then click only towers: their fields follow.",
        "The path must end at the tower that has no thick edge, (3, 1). Work backwards from there.",
    ),
)


_OWNERS = shapes.Shape(
    "a dict from towers to fields, such as {(1, 2): (1, 1)}",
    shapes.dict_of(shapes.cell, shapes.cell),
    lambda owner, _: Marks(trails=[Trail(pair) for pair in owner.items()]),
)


def _paths(rng: Random) -> Iterator[tuple[Owners, list[Cell]]]:
    for moved in (0, 1, 2, 3, 4) * 3:
        cells = rng.sample([(row, column) for row in range(1, 6) for column in range(1, 6)], 2 * moved + 6)
        path, (a, b, c, d) = cells[4:], cells[:4]
        yield {a: b, **dict(zip(path[1::2], path[2::2], strict=False)), c: d}, path


swap = Exercise(
    "Swap along a path",
    cases=_paths,
    expected=lambda owner, path: owner | dict(zip(path[1::2], path[::2], strict=True)),
    returns=shapes.Shape(_OWNERS.name, _OWNERS.read),
    mistakes={
        "The pairs that the path does not touch are gone.": lambda owner, path: dict(
            zip(path[1::2], path[::2], strict=True)
        ),
        "The new pairs are the wrong way round: the tower is the key.": lambda owner, path: (
            owner | dict(zip(path[::2], path[1::2], strict=True))
        ),
    },
    hints=(
        "Each tower on the path goes to the field just before it.",
        "`range(0, len(path), 2)` counts in twos.",
    ),
)


def _moving_over(farm: Farm, most: int) -> Owners:
    """The pairs if at most so many fields may move over for each new one."""
    reach = reach_of(farm)
    owner: Owners = {}

    def find(field: Cell, moves: int) -> bool:
        for tower in reach[field]:
            if tower not in owner or (moves and owner[tower] != field and find(owner[tower], moves - 1)):
                owner[tower] = field
                return True
        return False

    for field in reach:
        find(field, most)
    return owner


def _farms(rng: Random) -> Iterator[tuple[Farm]]:
    yield from ((droughts.random_drought(rng, 2 + n // 10, rng.randint(2, 3 + n // 10)),) for n in range(50))
    yield from ((farm,) for farm in (DROUGHT, CROWDED, SHORT, _GREEDY_TRAP, *droughts.chains(rng)))


def _judge_pairs(owner: Owners, farm: Farm) -> str:
    chosen = [(field, tower) for tower, field in owner.items()]
    return matching_fault(reach_of(farm), chosen, most=len(best_owners(farm)))


pairs = Exercise(
    "The most pairs",
    cases=_farms,
    expected=best_owners,
    judge=_judge_pairs,
    returns=_OWNERS,
    mistakes={
        "Each field has its first free tower. No field has moved to another tower.": partial(
            _moving_over, most=0
        )
    },
    growth=Growth(
        lambda rng: ((droughts.chain(3, spare=True),), (droughts.chain(30, spare=True),)),
        most=200,
        advice="The farms have 4 fields and 31. One search must try each tower only once.",
    ),
    smaller=farms.smaller,
    shortcuts=(*_MATCHINGS, "best_owners"),
    hints=(
        "Go through the towers, and skip those in `tried`. Add a tower to it before you ask its owner.",
        "A field can take a tower if it has no owner, or if `find_water` succeeds for its owner.",
    ),
)


def _lack(fields: Collection[Cell], farm: Farm) -> int:
    odd = sorted(set(fields) - reach_of(farm).keys())
    if odd:
        raise Mistake(f"There is no field at {odd[0]}.")
    return len(fields) - len(farms.supply(farm).towers_of(fields))


def _judge_proof(fields: Collection[Cell]) -> str:
    lack, towers = _lack(fields, SHORT), farms.supply(SHORT).towers_of(fields)
    words = f"These {counted(len(fields), 'field')} reach {counted(len(towers), 'tower')}"
    if lack <= 0:
        marks = Marks(dict.fromkeys(towers, svg.GOLD), dict.fromkeys(fields, svg.SELECTED))
        raise Mistake(f"{words}, which is no shortage.", SHORT.draw(marks))
    return f"{words}: {listed(towers)}. One of them must stay dry, whatever the rest of the farm does."


proof = Puzzle(
    "Prove the shortage",
    judge=_judge_proof,
    takes=shapes.CELLS,
    hints=(
        "Look for a part of the farm that has many fields and few towers.",
        "Take the field that stays dry. Add the owners of its towers, then the owners of theirs.",
    ),
)


def _dry(farm: Farm) -> set[Cell]:
    return reach_of(farm).keys() - set(best_owners(farm).values())


def _rivals(farm: Farm, rounds: int = 99) -> set[Cell]:
    owner, reach = best_owners(farm), reach_of(farm)
    fields = reach.keys() - set(owner.values())
    for _ in range(min(rounds, len(owner))):
        fields |= {owner[tower] for field in fields for tower in reach[field]}
    return fields


def _judge_rivals(fields: Collection[Cell], farm: Farm) -> str:
    lack, dry = _lack(fields, farm), len(_dry(farm))
    if lack == dry:
        return ""
    reach = f"{counted(len(fields), 'field')} with {counted(len(fields) - lack, 'tower')} in reach"
    return f"That is {reach}. {dry} must stay dry, so the fields should outnumber their towers by {dry}."


rivals = Exercise(
    "Find the proof",
    cases=_farms,
    expected=_rivals,
    judge=_judge_rivals,
    returns=shapes.CELLS,
    mistakes={
        "These are the dry fields alone. They do have towers in reach: who owns those?": _dry,
        "These are the dry fields and their towers' owners. But those reach further towers.": partial(
            _rivals, rounds=1
        ),
    },
    growth=Growth(
        lambda rng: ((droughts.chain(3, spare=False),), (droughts.chain(19, spare=False),)),
        most=250,
        advice="The farms have 4 fields and 20. One search from the dry fields finds the set.",
    ),
    smaller=farms.smaller,
    shortcuts=(*_MATCHINGS, "min_cut"),
    hints=(
        "Start with the dry fields. Each tower in their reach has an owner, or the matching could grow.",
        "Add those owners, and treat them in the same way, until you find no new field. This is a search.",
    ),
)

even_farm = Question(
    "Two each",
    right="always",
    choices=("always", "sometimes", "never"),
    explanation="Any k fields have 2k edges. Each tower takes at most 2 of them, so they lead to at least k "
    "towers. So by Hall's theorem, every field can have its own tower.",
    mistakes={
        "sometimes": "Then some set of fields would be short. Count the edges that leave such a set.",
        "never": "Try two fields that share two towers.",
    },
)
