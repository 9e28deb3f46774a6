"""The problems of lessons 9 and 17: looking ahead, alone and against an opponent."""

import math
from collections.abc import Iterator
from itertools import product
from random import Random
from statistics import mean
from typing import Any

import networkx as nx

from gamekit.core.cells import Cell
from gamekit.core.drawing import svg
from gamekit.core.drawing.svg import Picture
from gamekit.core.words import listed
from gamekit.course.classroom.sheets import forms
from gamekit.course.classroom.sheets.problem import LETTERS, Given, Posed, numbers, problem, table

HEX_SIZE = 6


def _trees(rng: Random) -> Given:
    return [numbers(rng, 3, 2, 1, 30) for _ in range(3)]


def _drawn_tree(tree: Any, deciders: tuple[str, str, str]) -> Picture:
    parts, leaves = [], iter(range(18))

    def place(node: Any, depth: int) -> tuple[float, float]:
        y = 22.0 + 48 * depth
        if isinstance(node, int):
            x = 105 + 27 * next(leaves)
            parts.append(svg.text(x, y + 15, node, 14, anchor="middle"))
            return x, y
        below = [place(child, depth + 1) for child in node]
        here = mean(x for x, _ in below), y
        parts.extend(
            [*(svg.polyline([here, child], svg.MUTED, 1.5) for child in below), svg.circle(here, 5, svg.INK)]
        )
        return here

    place(tree, 0)
    parts += [svg.text(10, 27 + 48 * depth, who, 13, svg.MUTED) for depth, who in enumerate(deciders)]
    return svg.document(585, 195, "A tree of choices, with points at its leaves", *parts)


@problem("The whole turn", lambda rng: numbers(rng, 5, 4, 0, 14), 20, 20, "numbers")
def turn(*rows: list[int]) -> Posed | None:
    totals = [row[0] + max(row[1:]) for row in rows]
    one_step = totals[max(range(5), key=lambda n: rows[n][0])]
    lines = [
        [letter, row[0], ", ".join(map(str, row[1:]))] for letter, row in zip(LETTERS, rows, strict=False)
    ]
    return Posed(
        text="A turn has two decisions: an action, and then one of three moves."
        + table(["action", "points at once", "points of the moves after it"], lines)
        + "How many points more does a bot that plans its whole turn gain than one that looks one step "
        "ahead?",
        answer=max(totals) - one_step,
        why=f"The best ending is worth {max(totals)}. The one-step bot gets {one_step}.",
        effort=sum(map(len, rows)) if [row[0] for row in rows].count(max(row[0] for row in rows)) == 1 else 0,
        tempting=0,
        position=rows,
    )


@problem("Five worlds", lambda rng: numbers(rng, 5, 5, 30, 70), 1, 3, "points between the two best averages")
def worlds(*rows: list[int]) -> Posed | None:
    second, best = sorted(sum(row) / len(row) for row in rows)[-2:]
    lines = [[letter, *row] for letter, row in zip(LETTERS, rows, strict=False)]
    return Posed(
        text="Each action was played out in the same five sampled worlds. These are the final scores."
        + table(["action", *(f"world {n}" for n in range(1, 6))], lines)
        + "What is the average score of the action that a search bot should choose?",
        answer=best,
        why=f"The averages are {listed(f'{mean(row):g}' for row in rows)}. The best single score does "
        "not count.",
        effort=math.floor(best - second),
        tempting=mean(max(rows, key=max)),
        tolerance=0.05,
        position=rows,
    )


def _hopes(rng: Random) -> Given:
    points, promises = sorted(rng.sample(range(20), 5)), sorted(rng.sample(range(50), 5), reverse=True)
    return rng.sample(list(zip(points, promises, strict=True)), 5)


@problem("Tune a heuristic", _hopes, 10, 20, "hundredths of weight that work")
def weight(*rows: list[int]) -> Posed | None:
    def fault(weight: float) -> str:
        values = [points + weight * promise for points, promise in rows]
        better = [LETTERS[n] for n, value in enumerate(values) if n != 2 and value >= values[2] - 1e-9]
        return f"With that weight, C is no better than {listed(better)}." if better else ""

    good = [step / 100 for step in range(200) if not fault(step / 100)]
    if not good or good[0] == 0 or good[-1] > 1.9 or not fault(0.5):
        return None
    return Posed(
        text="A bot values an action at its points plus a weight times its promise."
        + table(
            ["action", *LETTERS[:5]], [["points", *(r[0] for r in rows)], ["promise", *(r[1] for r in rows)]]
        )
        + "Find a weight with which it values C above every other action.",
        answer=good[len(good) // 2],
        why=f"Any weight from about {good[0]:g} to {good[-1]:g} is right.",
        effort=len(good),
        tempting=1,
        fault=fault,
        position=rows,
    )


@problem("Minimax", _trees, 18, 18, "leaves")
def minimax(*tree: list[list[int]]) -> Posed | None:
    values = [min(map(max, branch)) for branch in tree]
    return Posed(
        text="You want the most points, and your rival wants you to have the fewest. How many do you get if "
        "both play best?",
        answer=max(values),
        why=f"Your three first moves are worth {listed(values)}.",
        effort=sum(len(pair) for branch in tree for pair in branch),
        tempting=max(max(map(max, branch)) for branch in tree),
        position=tree,
        draw=lambda: _drawn_tree(tree, ("you", "rival", "you")),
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
def pruning(*tree: list[list[int]]) -> Posed | None:
    seen: list[int] = []
    _pruned(tree, True, -math.inf, math.inf, seen)
    skipped = [leaf for branch in tree for pair in branch for leaf in pair if leaf not in seen]
    return Posed(
        text="Minimax with alpha-beta pruning goes through this tree from left to right. You want the most "
        "points. Name the leaves that it never looks at, from left to right.",
        answer=skipped,
        why="A player's other choices are skipped once one shows that the opponent will not come here.",
        effort=len(seen),
        tempting=[],
        form=forms.NUMBERS,
        position=tree,
        draw=lambda: _drawn_tree(tree, ("you", "rival", "you")),
    )


def _stones(rng: Random) -> Given:
    stones = "".join(rng.sample("X" * 13 + "O" * 13 + "." * 10, HEX_SIZE**2))
    return [stones[start : start + HEX_SIZE] for start in range(0, len(stones), HEX_SIZE)]


def _is_joined(cells: set[Cell]) -> bool:
    """Whether these cells of a Hex board join its first row to its last."""
    graph: Any = nx.Graph([("top", (1, 0)), ("bottom", (HEX_SIZE, 0))])
    for row, column in cells:
        near = cells & {(row, column + 1), (row + 1, column), (row + 1, column - 1)}
        graph.add_edges_from(
            ((row, column), other) for other in (*near, *[(row, 0)] * (row in (1, HEX_SIZE)))
        )
    return bool(nx.has_path(graph, "top", "bottom"))


def _hexagons(signs: dict[Cell, str]) -> Iterator[str]:
    for (row, column), sign in signs.items():
        x, y = 36 * column + 18 * row, 31 * row + 14
        corners = [
            (x + 20.7 * math.sin(n * math.pi / 3), y + 20.7 * math.cos(n * math.pi / 3)) for n in range(7)
        ]
        yield svg.polyline(corners, svg.MUTED, 1)
        if sign != ".":
            yield svg.circle((x, y), 13, svg.INK if sign == "X" else "#fff", stroke=svg.INK)
        if row == 1:
            yield svg.text(x - 8, 18, column, 12, svg.MUTED, "middle")
        if column == 1:
            yield svg.text(x - 30, y + 4, row, 12, svg.MUTED, "middle")


@problem("Win at Hex", _stones, 1, 1, "winning cells")
def winning_cell(*rows: str) -> Posed | None:
    signs = {(r + 1, c + 1): rows[r][c] for r, c in product(range(HEX_SIZE), repeat=2)}
    black, white, free = ({cell for cell in signs if signs[cell] == sign} for sign in "XO.")
    if _is_joined(black) or _is_joined({(column, row) for row, column in white}):
        return None
    wins = {cell for cell in free if _is_joined(black | {cell})}
    return Posed(
        text="Black joins the top row to the bottom row, and is to move. Which cell wins at once?",
        answer=wins,
        why="It unites a group that touches the top with one that touches the bottom.",
        effort=len(wins),
        tempting={cell for cell in free if cell[0] in (1, HEX_SIZE)} & wins,
        form=forms.CELLS,
        position=list(rows),
        draw=lambda: svg.document(360, 232, "A game of Hex", *_hexagons(signs)),
    )


SHEETS = {9: (turn, worlds, weight), 17: (winning_cell, minimax, pruning)}
