"""The problems of lessons 9, 17, 18 and 21: looking ahead, alone and against an opponent."""

import math
from random import Random
from statistics import mean
from typing import Any

from gamekit.classroom.sheets.drawings import game_tree, on_cells
from gamekit.classroom.sheets.problem import LETTERS, Given, columns, lettered, numbers, problem, table
from gamekit.core.cells import Cell, manhattan
from gamekit.core.words import listed
from gamekit.course.checking.question import Question
from gamekit.course.material import hexes


def _trees(rng: Random) -> Given:
    return [numbers(rng, 3, 2, 1, 30) for _ in range(3)]


@problem("The whole turn", lambda rng: numbers(rng, 5, 4, 0, 30))
def turn(*rows: list[int]) -> Question | None:
    if [row[0] for row in rows].count(max(rows)[0]) > 1:
        return None  # the one-step bot would have a choice
    totals = [row[0] + max(row[1:]) for row in rows]
    one_step = totals[max(range(5), key=lambda n: rows[n][0])]
    lines = lettered((at_once, ", ".join(map(str, later))) for at_once, *later in rows)
    return Question(
        text="A turn has two decisions: an action, and then one of three moves."
        + table(["action", "points at once", "points of the moves after it"], lines)
        + "How many points more does a bot that plans its whole turn gain than one that looks one step "
        "ahead?",
        right=max(totals) - one_step,
        explanation=f"The best ending is worth {max(totals)}. The one-step bot gets {one_step}.",
        tempting=0,
    )


@problem("Five worlds", lambda rng: numbers(rng, 5, 5, 30, 70), 1, 3, "points between the two best averages")
def worlds(*rows: list[int]) -> Question | None:
    second, best = sorted(sum(row) / len(row) for row in rows)[-2:]
    return Question(
        text="Each action was played out in the same five sampled worlds. These are the final scores."
        + table(["action", *(f"world {n}" for n in range(1, 6))], lettered(rows))
        + "What is the average score of the action that a search bot should choose?",
        right=best,
        explanation=f"The averages are {listed(f'{mean(row):g}' for row in rows)}. "
        "The best single score does not count.",
        effort=math.floor(best - second),
        tempting=mean(max(rows, key=max)),
        tolerance=0.05,
    )


def _hopes(rng: Random) -> Given:
    """Five actions, each with more points and less promise than the last. C is the middle one."""
    points = sorted(rng.sample(range(rng.choice([20, 40, 80])), 5))
    promises = sorted(rng.sample(range(40), 5), reverse=True)
    actions = list(zip(points, promises, strict=True))
    middle = actions.pop(2)
    rng.shuffle(actions)
    return [*actions[:2], middle, *actions[2:]]


@problem("Tune a heuristic", _hopes, 15, 30, "per cent of leeway in the weight")
def weight(*rows: list[int]) -> Question | None:
    def fault(weight: float) -> str:
        values = [points + weight * promise for points, promise in rows]
        better = [LETTERS[n] for n, value in enumerate(values) if n != 2 and value >= values[2] - 1e-9]
        return f"With that weight, C is no better than {listed(better)}." if better else ""

    ties = [
        ((points - rows[2][0]) / (rows[2][1] - promise), promise) for points, promise in rows[:2] + rows[3:]
    ]
    low = max(tie for tie, promise in ties if promise < rows[2][1])
    high = min(tie for tie, promise in ties if promise > rows[2][1])
    if high - low < 0.05 or not all(map(fault, (0.5, 2))):
        return None
    return Question(
        text="A bot values an action at its points plus a weight times its promise."
        + columns(["action", "points", "promise"], lettered(rows))
        + "Find a weight with which it values C above every other action.",
        right=round((low + high) / 2, 2),
        explanation=f"Any weight above {low:.3g} and below {high:.3g} is right.",
        effort=round(100 * (high / low - 1)),
        tempting=1,
        fault=fault,
    )


@problem("Minimax", _trees)
def minimax(*tree: list[list[int]]) -> Question | None:
    values = [min(map(max, branch)) for branch in tree]
    return Question(
        text="You want the most points, and your rival wants you to have the fewest. How many do you get if "
        "both play best?",
        right=max(values),
        explanation=f"Your three first moves are worth {listed(values)}.",
        tempting=max(max(map(max, branch)) for branch in tree),
        drawing=game_tree(tree),
    )


def _pruned(node: Any, mine: bool, low: float, high: float, seen: list[int]) -> float:
    if isinstance(node, int):
        seen.append(node)
        return node
    for child in node:
        value = _pruned(child, not mine, low, high, seen)
        low, high = (max(low, value), high) if mine else (low, min(high, value))
        if low >= high:
            break
    return low if mine else high


def _distinct_leaves(rng: Random) -> Given:
    leaves = iter(rng.sample(range(1, 41), 18))
    return [[[next(leaves), next(leaves)] for _ in range(3)] for _ in range(3)]


@problem("Pruning", _distinct_leaves, 12, 13, "leaves looked at")
def pruning(*tree: list[list[int]]) -> Question | None:
    seen: list[int] = []
    _pruned(tree, True, -math.inf, math.inf, seen)
    pairs = [pair for branch in tree for pair in branch]
    skipped = [leaf for pair in pairs for leaf in pair if leaf not in seen]
    return Question(
        text="You want the most points, and your rival wants you to have the fewest. Alpha-beta pruning goes "
        "through this tree from left to right. It skips a player's other moves as soon as one shows that the "
        "opponent has a better choice earlier on. Mark the leaves that it never looks at.",
        right=skipped,
        explanation=f"It looks only at {listed(seen)}.",
        effort=len(seen),
        tempting=[second for first, second in pairs if second < first],
        drawing=game_tree(tree, "Click each leaf."),
    )


def _stones(rng: Random) -> Given:
    stones = "".join(rng.sample("R" * 8 + "B" * 8 + "." * 9, 25))
    return ["/".join(stones[start : start + 5] for start in range(0, 25, 5))]


@problem("Win at Hex", _stones, 1, 1, "winning first stones of 9")
def fork(text: str) -> Question | None:
    position = hexes.Hex.from_text(text)
    empty = set(hexes.empty_cells(position))

    def threats(red: frozenset[Cell]) -> list[Cell]:
        return [cell for cell in sorted(empty - red) if hexes.connects(red | {cell}, 5)]

    if threats(position.red) or any(hexes.connects(hexes.mirrored(position.blue | {c}), 5) for c in empty):
        return None
    forks = [cell for cell in sorted(empty) if len(threats(position.red | {cell})) > 1]
    if not forks:
        return None
    return Question(
        text="Red, whose stones have an upright bar, joins top and bottom and is to move. Mark the one cell "
        "after which Red wins with the next stone, whatever Blue does in between.",
        right=forks[:1],
        explanation=f"Red then threatens {listed(threats(position.red | {forks[0]}))}, "
        "and Blue can block only one.",
        effort=len(forks),
        tempting=[min(sorted(empty), key=lambda cell: manhattan(cell, (3, 3)))],
        drawing=on_cells(position, "Click the cell.", choices=sorted(empty)),
    )


def _dice_offers(rng: Random) -> Given:
    return [[need, rng.randint(2, 30), rng.randint(0, 9)] for need in sorted(rng.sample(range(4, 12), 4))]


@problem("The best gamble", _dice_offers)
def gamble(*cards: list[int]) -> Question | None:
    totals = [a + b for a in range(1, 7) for b in range(1, 7)]
    values = [mean(gain if total >= need else -loss for total in totals) for need, gain, loss in cards]
    return Question(
        text="You choose a card, and roll two dice. If their sum is at least the card's number, you gain its "
        "prize. Otherwise you lose its penalty."
        + table(["number", "prize", "penalty"], cards)
        + "What is the expected value of the best card? Give two decimals.",
        right=round(max(values), 2),
        explanation=f"The expected values are {listed(f'{value:.2f}' for value in values)}.",
        tempting=round(values[max(range(4), key=lambda n: cards[n][1])], 2),
        tolerance=0.011,
    )


def _stops(rng: Random) -> Given:
    return [[value, rng.randint(0, 5)] for value in rng.sample(range(1, 40), 9)]


@problem("Stops and turns", _stops, 2, 2, "of the five best stops that get no turn")
def schedule(*stops: list[int]) -> Question | None:
    free, taken = [1, 2, 3, 4, 5], []
    for value, cost in sorted(stops, reverse=True):
        possible = [number for number in free if number >= cost]
        if possible:
            free.remove(possible[0])
            taken.append(value)
    best = sorted(value for value, _ in stops)[-5:]
    return Question(
        text="Turns 1 to 5 are left. Each turn can score one stop. A stop with the cost k can be scored in "
        "turn k or later."
        + columns(["stop", "value", "cost"], lettered(stops))
        + "What is the highest total value?",
        right=sum(taken),
        explanation=f"Take the stops with the values {listed(taken)}.",
        effort=len(set(best) - set(taken)),
        tempting=sum(best),
    )
