"""The exercises of lesson 17, Make a game. The model answers are in the solved notebook."""

import math
from collections.abc import Iterator, Mapping, Set
from itertools import combinations
from random import Random
from typing import Any, cast

import networkx as nx

from gamekit.core.cells import Cell
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.core.errors import quoted
from gamekit.course import Exercise, Growth, Mistake, Puzzle, Question, shapes
from gamekit.course.checking.attempts import Rng
from gamekit.course.checking.blanks import blank_in
from gamekit.course.checking.puzzles import played_puzzle
from gamekit.course.material import hexes
from gamekit.course.material.hexes import Hex, cells, empty_cells, mirrored, quick_bot

__all__ = ["Hex", "cells", "empty_cells", "mirrored", "quick_bot"]

START = Hex.new_game()
CHAINS = Hex.from_text("B.BR./.BRBR/BRB.R/.RRB./B.R..")
JOINS = (
    ("top", (1, 4)),
    ((5, 3), "bottom"),
    ((4, 3), (5, 3)),
    ((2, 3), (3, 2)),
    ((2, 5), (3, 5)),
    ((1, 4), (2, 3)),
    ((4, 2), (3, 2)),
    ((4, 3), (4, 2)),
)
"""The edges of `red_graph(CHAINS)`, in an order in which groups of unequal size meet."""
ENDGAME = Hex.from_text("R../.../..B")


def novice(view: Any, rng: Random) -> Cell:
    """An opponent that thinks only a little, and answers the same position in the same way."""
    return quick_bot(view, Random(repr(view)), playouts=10)


def _judge_first_game(end: Hex) -> str:
    state = START
    for move in end.history:
        if state.mover == 1 and move != novice(state.view(1), Random(0)):
            raise Mistake(
                "Blue's moves are not the novice's. Run the board's cell again, and start a new game."
            )
        state = state.apply(move)
    if end.winner() == 1:
        raise Mistake("Blue joined left and right. Undo a few moves, or start a new game.", end.draw())
    return f"You joined top and bottom, with {len(end.red)} stones on the board."


first_game = played_puzzle(
    "Beat the novice",
    cast(Any, START),
    _judge_first_game,
    hints=(
        "Begin in the centre.",
        "Two stones that share two empty neighbours can always be joined: Blue can take only one.",
    ),
)

draws = Question(
    "How many draws?",
    right=0,
    explanation="Not one, and not by luck. The only way to cut every red chain from top to bottom is a blue "
    "wall from left to right, and that wall is a win.",
)


def around(cell: Cell) -> Picture:
    """The empty board, with one cell ringed."""
    return START.draw(Marks(rings={cell: svg.SELECTED}))


def _board(size: int, red: Set[Cell] = frozenset()) -> Hex:
    return Hex(frozenset(red), rules=Hex.Rules(size))


def _by_steps(cell: Cell, size: int, *steps: Cell) -> set[Cell]:
    return {(cell[0] + down, cell[1] + right) for down, right in steps} & set(cells(size))


_SQUARE = (-1, 0), (1, 0), (0, -1), (0, 1)

touching = Exercise(
    "Six neighbours",
    cases=lambda rng: [((2, 2), 3), *((cell, n) for n in (3, 1, 2, rng.randint(4, 7)) for cell in cells(n))],
    expected=hexes.neighbours,
    returns=shapes.CELLS,
    draw=lambda marks, cell, size: _board(size, {cell}).draw(marks),
    mistakes={
        "Those are the four neighbours on a square grid. A hexagon has two more.": (
            lambda cell, size: _by_steps(cell, size, *_SQUARE)
        ),
        "Those cells would touch if the board leaned the other way.": (
            lambda cell, size: _by_steps(cell, size, *_SQUARE, (-1, -1), (1, 1))
        ),
        "The answers include cells beyond the edge of the board.": (
            lambda cell, size: {(cell[0] + down, cell[1] + right) for down, right in hexes.STEPS}
        ),
    },
    hints=(
        "Write down the six cells around (3, 3), and how row and column change on the way to each.",
        "Make all six first, then keep those whose row and column are both from 1 to `size`.",
    ),
    shortcuts=("hexes",),
    praise="With that, the board is a graph.",
)


def red_graph(position: Hex) -> "nx.Graph[Any]":
    """Red's stones with an edge where two touch, and a node for each of Red's sides."""
    size = position.rules.size
    graph: nx.Graph[Any] = nx.Graph()
    for row, column in sorted(position.red):
        graph.add_node((row, column), pos=(column + row / 2, -row * math.sqrt(0.75)))
    for side, row in ("top", 0), ("bottom", size + 1):
        graph.add_node(side, pos=((size + 1 + row) / 2, -row * math.sqrt(0.75)))
        graph.add_edges_from((side, stone) for stone in sorted(position.red) if abs(stone[0] - row) == 1)
    pairs = combinations(sorted(position.red), 2)
    graph.add_edges_from((a, b) for a, b in pairs if b in hexes.neighbours(a, size))
    return graph


_CHAIN_TRAPS = (
    "R",
    ".",
    "R./.R",
    ".R/R.",
    "RR/..",
    "../RR",
    "R.R/R../..R",
    "..R/.R./R..",
    "R...../R.RRR./R.R.R./RR..R./....R./....R.",  # down, up, and down again
    "R.R.R/R.R.R/R...R/R..../R....",  # several chains hang from the top
    "....R/R...R/R.R.R/R.R.R/R.R.R",
)


def _chain_cases(rng: Random) -> Iterator[tuple[frozenset[Cell], int]]:
    yield from ((position.red, position.rules.size) for position in map(Hex.from_text, _CHAIN_TRAPS))
    for size in (3, 4, 5, 6) * 12:
        yield frozenset(rng.sample(cells(size), size**2 // 2 + rng.randint(-1, 1))), size


chain = Exercise(
    "Is it a win?",
    cases=_chain_cases,
    expected=hexes.connects,
    returns=shapes.TRUTH,
    smaller=lambda stones, size: ((stones - {stone}, size) for stone in sorted(stones)),
    draw=lambda marks, stones, size: _board(size, stones).draw(marks),
    mistakes={
        "The answers say whether left and right are joined. Red needs the first and the last row.": (
            lambda stones, size: hexes.connects(mirrored(stones), size)
        ),
        "The answers are True whenever the first and the last row each have a stone, joined or not.": (
            lambda stones, size: {1, size} <= {row for row, _ in stones}
        ),
    },
    hints=(
        'Join each stone to its neighbours that are stones too, to "top" if it is in row 1, and to "bottom" '
        "if it is in the last row.",
        "On a board of one row, a stone touches both sides.",
        'At the end, compare `find("top")` with `find("bottom")`.',
    ),
    shortcuts=("hexes", "has_path", "union_find", "UnionFind"),
    praise="This function decides who has won.",
)


def _judge_game(game: Any) -> str:
    if not (hasattr(game, "new_game") and hasattr(game, "__mro__")):
        raise Mistake("Hand in the class itself: `Hex`, without brackets.")
    rng = Random(17)
    for size in 2, 3, 3, 4:
        ours, theirs = Hex.new_game(rules=Hex.Rules(size)), game.new_game(rules=game.Rules(size))
        while not ours.is_over:
            moves = list(theirs.legal_actions())
            if sorted(moves, key=repr) != empty_cells(ours):
                raise Mistake(f"Here `moves` gives `{quoted(moves, 200)}`, not the empty cells.", ours.draw())
            move, mover = rng.choice(empty_cells(ours)), ("Red", "Blue")[ours.mover]
            before, ours, theirs = ours, ours.apply(move), theirs.apply(move)
            if (theirs.red, theirs.blue) != (ours.red, ours.blue):
                found = f"`red` is `{quoted(set(theirs.red))}` and `blue` is `{quoted(set(theirs.blue))}`"
                raise Mistake(f"After {mover} plays {move} here, {found}.", before.draw())
        if theirs.winner() != ours.winner():
            raise Mistake(f"Here `winner` gives `{theirs.winner()}`, not {ours.winner()}.", ours.draw())
    return "Four random games went just as they do in ours."


own_game = Puzzle(
    "The rules of Hex",
    judge=_judge_game,
    untouched=lambda game: blank_in(getattr(game, "moves", None)) or blank_in(getattr(game, "after", None)),
    hints=(
        "A move is a cell that is neither in `self.red` nor in `self.blue`.",
        "`replace(self, red=self.red | {move})` has one more red stone. Who is `self.mover`?",
    ),
    shortcuts=("hexes", "empty_cells"),
)

careless = Question(
    "A careless version",
    right=1,
    explanation="`add` changed the one set that both positions share. Undo would now undo nothing, and a bot "
    "that only considers a move would play it.",
    mistakes={0: "That is what should happen. Which set does `self.red.add(move)` change?"},
)


def _endgames(rng: Random) -> Iterator[tuple[Hex]]:
    yield from ((Hex.from_text(text),) for text in (".", "R", "RB/R.", "../..", "R./.."))
    for size, empty in [(3, 2), (3, 3), (3, 4), (4, 4), (4, 5), (3, 5)] * 5:
        yield (hexes.random_position(rng, size, empty),)


def _wins_at_once(position: Hex) -> bool:
    return any(position.apply(move).is_over for move in position.legal_actions())


minimax = Exercise(
    "Stop at the first win",
    cases=_endgames,
    expected=hexes.can_win,
    returns=shapes.TRUTH,
    mistakes={
        "The answers are True only where one move wins at once.": _wins_at_once,
        "The answers are the wrong way round.": lambda position: not hexes.can_win(position),
        "The answers say whether Red wins. The question is about the seat whose turn it is.": (
            lambda position: hexes.can_win(position) == (position.mover == 0)
        ),
    },
    growth=Growth(
        cases=lambda rng: ((Hex.from_text("BRB/BRR/..B"),), (Hex.from_text("R.RB/..../R.B./RBB."),)),
        most=400,
        advice="The large case has eight empty cells, and most of Red's moves win. Once one move is known to "
        "win, the others need no search.",
    ),
    hints=(
        "A move wins if, after it, the opponent cannot win.",
        "Loop over `position.legal_actions()`, and return True at the first such move.",
    ),
    shortcuts=("hexes", "by_minimax"),
)

openings = Question(
    "Winning openings",
    right=5,
    explanation="The centre, its left and right neighbours, and the two corners of the short "
    "diagonal. The other four lose.",
    mistakes={
        9: "Red can win, but a bad first stone throws that away.",
        1: "The centre wins, but is not alone.",
    },
)

PLAYOUTS = 400


def _share_cases(rng: Random) -> Iterator[tuple[Hex, int, Random]]:
    # In the first few the result is certain. In the others, whose turn it is matters much.
    for text, playouts in (
        (".", 1),
        ("R./B.", 3),
        ("RB/R.", 2),
        ("RB/..", 1),
        ("R./..", PLAYOUTS),
        ("RB/..", PLAYOUTS),
    ):
        yield Hex.from_text(text), playouts, Rng(rng.random())
    for size, empty in (3, 3), (3, 4), (3, 5), (4, 3), (4, 5), (4, 6), (3, 7), (3, 9):
        yield hexes.random_position(rng, size, empty), PLAYOUTS, Rng(rng.random())


def _judge_share(share: float, position: Hex, playouts: int, rng: Random) -> str:
    if not 0 <= share <= 1 or not math.isclose(share * playouts, round(share * playouts), abs_tol=1e-6):
        return f"{share:.6g} is not a share of {playouts} playouts."
    exact = hexes.exact_share(position)
    if abs(share - exact) > 5 * math.sqrt(exact * (1 - exact) / playouts):
        return f"Red wins {exact:.0%} of all random games from here. {share:.0%} is too far off to be chance."
    return ""


playouts = Exercise(
    "Random playouts",
    cases=_share_cases,
    expected=hexes.red_share,
    returns=shapes.NUMBER,
    judge=_judge_share,
    hints=(
        "In each playout, shuffle `empty`. The mover gets the first cell, and every second one from there.",
        "Red's cells are `empty[0::2]` if Red is to move, and `empty[1::2]` if Blue is.",
        "Count the playouts in which `joined(position.red | set(reds), size)`, and divide at the end.",
    ),
    shortcuts=("hexes",),
)

swapped = Question(
    "With the swap rule",
    right="below",
    choices=("above", "about", "below"),
    explanation="Red makes the best stone on the board, and Blue takes it. The advantage has only moved "
    "to Blue, until Red learns to open differently.",
    mistakes={"about": "That needs a Red who takes the rule into account. This one opens as it always did."},
)


def _rate_cases(rng: Random) -> Iterator[tuple[dict[Cell, float]]]:
    yield ({(1, 1): 0.2, (1, 2): 0.6, (2, 2): 0.9},)
    yield ({(1, 1): 0.45, (1, 2): 0.6, (2, 2): 0.1},)
    for low, high in [(0, 100), (0, 49), (51, 100), (30, 70)] * 4:
        yield ({cell: rng.randint(low, high) / 100 for cell in cells(3)},)


def _left_to_red(rates: Mapping[Cell, float], cell: Cell) -> float:
    return min(rates[cell], 1 - rates[cell])


def _best_opening(rates: Mapping[Cell, float]) -> Cell:
    return max(rates, key=lambda cell: _left_to_red(rates, cell))


def _judge_opening(cell: Cell, rates: Mapping[Cell, float]) -> str:
    if cell not in rates:
        return f"{cell} is none of the openings."
    left, most = _left_to_red(rates, cell), _left_to_red(rates, _best_opening(rates))
    if left < most - 1e-9:
        choice = "swaps" if rates[cell] > 0.5 else "does not swap"
        return f"After {cell}, Blue {choice}, and Red wins {left:.0%}. Another opening leaves Red {most:.0%}."
    return ""


opening = Exercise(
    "Cut the cake",
    cases=_rate_cases,
    expected=_best_opening,
    returns=shapes.Shape(shapes.CELL.name, shapes.cell),
    judge=_judge_opening,
    hints=(
        "Take an opening that wins 90%. What does Blue do, and how often does Red win then? And with 20%?",
        "Red is left with the smaller of `rate` and `1 - rate`. Make that as large as you can.",
    ),
    praise="One cuts, the other chooses: so the first cuts as evenly as possible.",
)


def show(size: int, rates: Mapping[Cell, float]) -> Picture:
    """The empty board with a share written on each of these cells, red above a half and blue below."""
    tints = {cell: hexes.RED if rate > 0.5 else hexes.BLUE for cell, rate in rates.items()}
    return _board(size).draw(Marks(tints=tints, labels={cell: f"{rate:.0%}" for cell, rate in rates.items()}))
