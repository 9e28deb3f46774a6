"""The exercises of lesson 1, Sanssouci: the rules. The model answers are in the solved notebook."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from gamekit.core.cells import Cell
from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.course import Exercise, Question, shapes
from gamekit.course.checking.garden_puzzles import score_puzzle
from gamekit.course.material import gardens
from gamekit.sanssouci import MOTIFS, Bonus, Garden, Overlay, State, analysis, practice
from gamekit.sanssouci.analysis.costs import all_cells


def _position(garden: str, hand: str, display: str, **more: Any) -> State:
    """`display` has the column of each tile's motif: two digits for each of rows 2 to 6."""
    motifs = [MOTIFS[int(digit) - 1] for digit in display.replace(" ", "")]
    return practice(garden, hand.split(), motifs, **more)


FIRST_TURN = _position(
    "#########/..#....../..#....../........./........./.........", "free", "68 19 37 52 46"
)
CARDS = _position(
    "#########/....#..../.#......./.......#./...#...../.........",
    "grey+orange fountain statue",
    "68 19 37 56 46",
)
WALK = Garden.from_text("#########/..N#.#.../...#.#.../.#.G.#.#./.###.G.#./.....#...")
DETOUR = _position(
    "#######N#/.#......./.#.###.../.#.#.#.../.#.#.#.../.....#...", "violet+turquoise", "79 18 47 39 18"
)
BRIDGE = _position("#########/........#/.#......./.#G....../..#....../.........", "vine", "94 15 67 48 36")
LAST_TURN = _position(
    "N#NN##N#N/.#..#..#./####.N###/.N...#.../.#...#.../.....#...", "free", "47 59 38 17 23", orders=[2, 6]
)
OVERLAY = _position(
    "#########/....#..../....#..../........./........./.........",
    "grey+orange",
    "18 53 59 27 46",
    overlay=Overlay(
        "Practice",
        "A",
        covered=((3, 5), (4, 4), (4, 5), (4, 6), (5, 3), (5, 4), (5, 5), (5, 6), (5, 7)),
        printed=((3, 5),),
        bonuses=(Bonus((4, 5), "either", -2), Bonus((4, 6), "motif", 2), Bonus((5, 5), "gardener", 3)),
    ),
)

first_turn = score_puzzle(
    "Your first turn",
    FIRST_TURN,
    4,
    "The new tile made the path longer, and the noble walked down it.",
    hints=(
        "The pavilion column has tiles in rows 1 to 3. Which space would make that path longer?",
        "Take the pavilion beside the orange row. Once it lies in your garden, click it there.",
    ),
    short={
        3: "The noble stopped in row 3. One tile in the display lets it go a row further.",
        0: "You moved no noble.",
    },
)

statue_card = Question(
    "A card without its motif",
    right=10,
    explanation="A motif card whose motif is missing from the display is wild: it takes any tile. "
    "So there is always a tile to take.",
    mistakes={0: "A turn is never lost. What could the rules allow instead?"},
)

move_score = Question(
    "What does the move score?",
    right=5,
    explanation="A move scores the row in which it ends, wherever it began and however long the walk was.",
    mistakes={
        3: "That is the number of rows travelled, which does not count.",
        12: "Rows that the noble only passes through score nothing.",
    },
    picture=lambda: analysis.route(WALK, (5, 3)).draw(),
)

fountain_stops = Question(
    "Where may the fountain noble stop?",
    right=5,
    explanation="Rows 1, 2, 3, 4 and 6. It may cross the gardener in row 5, but not stop there.",
    mistakes={
        6: "One of the six tiles is a gardener.",
        4: "Either row 1 is forgotten, or the gardener is treated as a wall. It can be crossed.",
        1: "A noble is not limited to one row per move.",
    },
    picture=lambda: analysis.reach(WALK, 6).draw(),
)

detour = score_puzzle(
    "The long way round",
    DETOUR,
    6,
    "The noble left its column and even walked upwards. Only the end of the walk matters.",
    hints=(
        "The fountain column has a tile in row 6. Follow its path backwards: where does it end?",
        "One violet tile joins the statue column's path to the topiary column's.",
    ),
    short={5: "The statue noble could reach row 5 from the start. Another noble can go deeper."},
)

bridge = score_puzzle(
    "A gardener as a bridge",
    BRIDGE,
    5,
    "The space was taken, and that helped you: you chose where the tile went.",
    hints=(
        "The white vine's space is taken, so the gardener may go anywhere in row 2 or in the vine column.",
        "Put it in row 2 of the statue column. Then look at the pavilion column.",
    ),
    short={
        2: "The vine noble can only reach row 2. The deep tiles are on the left.",
        4: "The gardener is right. Now another noble can cross it, and go deeper.",
    },
)


def _landings(rng: Random) -> Iterator[tuple[Garden, Cell]]:
    for garden in gardens.random_gardens(rng, 80, 0.4, 0.95):
        row, column = rng.choice([cell for cell in all_cells(garden) if cell[0] > 1])
        if rng.random() < 0.2:
            for cell in all_cells(garden):
                if (cell[0] == row or cell[1] == column) and not garden.is_occupied(cell):
                    garden = garden.with_cell(cell, "#")
        if _free(garden):
            yield garden, (row, column)
    for text in ("###/.G./#..", "###/N../..#", "###/###/#..", "###/.#./.#."):
        yield from ((Garden.from_text(text), cell) for cell in ((2, 1), (2, 2)))


def _free(garden: Garden) -> set[Cell]:
    return set(all_cells(garden)) - garden.occupied()


def _in_line(garden: Garden, cell: Cell) -> set[Cell]:
    return {free for free in _free(garden) if free[0] == cell[0] or free[1] == cell[1]}


def _unless_free(garden: Garden, cell: Cell, spaces: set[Cell]) -> set[Cell]:
    return spaces if garden.is_occupied(cell) else {cell}


def _draw_landing(marks: Marks, garden: Garden, cell: Cell) -> Picture:
    return gardens.draw(
        replace(marks, caption="The tile is meant for the space with the star."), garden, cell
    )


landing = Exercise(
    "Where may the tile go?",
    cases=_landings,
    expected=lambda garden, cell: garden.gardener_spaces(cell) or {cell},
    returns=shapes.CELLS,
    mistakes={
        "A gardener is offered although the tile's own space is free. Then the tile must go there (S8).": (
            lambda garden, cell: _in_line(garden, cell) or _free(garden)
        ),
        "Nothing is offered if the row and the column are both full. Then any free space is allowed (S9).": (
            lambda garden, cell: _unless_free(garden, cell, _in_line(garden, cell))
        ),
        "Gardeners go anywhere. They must stay in the row or the column while either has room (S9).": (
            lambda garden, cell: _unless_free(garden, cell, _free(garden))
        ),
        "Only spaces in the row are offered. The column counts as well (S9).": lambda garden, cell: (
            _unless_free(
                garden, cell, {free for free in _free(garden) if free[0] == cell[0]} or _free(garden)
            )
        ),
    },
    smaller=lambda *case: (simpler for simpler in gardens.smaller(*case) if _free(simpler[0])),
    draw=_draw_landing,
    shortcuts=("gardener_spaces", "gardener_mask"),
    hints=(
        "There are three cases. Begin with the easy one: `if cell in free: return {cell}`.",
        "The spaces in line are `{(r, c) for r, c in free if r == row or c == column}`.",
        "If that set is empty, return `free`.",
    ),
)

last_turn = score_puzzle(
    "The last turn",
    LAST_TURN,
    16,
    "7 for the full row, 6 for the move, and 3 more on the fountain order.",
    hints=(
        "Row 3 lacks a single tile.",
        "A noble with an order card scores its row twice: for the move, and again at the end.",
    ),
    short={
        9: "The best turn does two things: the tile fills a row, and a noble earns more on its order card.",
        13: "A full row pays 7 here, and a full column 5. And which noble's order card has most to gain?",
    },
)

overlay = score_puzzle(
    "Bonus and penalty",
    OVERLAY,
    6,
    "3 for the gardener on its bonus space, and 3 for the move.",
    hints=(
        "The deepest move costs a penalty. Look for a way to get a gardener instead.",
        "The grey stairway's space is taken, so that tile can go anywhere in the stairway column.",
    ),
    short={2: "Nothing was placed on a space that pays it a bonus. Which space would?"},
)
