"""The exercises of lesson 4, on scoring and strategy. The model answers are in the solved notebook."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from math import comb, perm
from random import Random
from statistics import mean
from typing import Any

from gamekit import bots
from gamekit.core.cells import Cell
from gamekit.core.drawing import svg
from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.course import Exercise, Mistake, Puzzle, Question, shapes
from gamekit.course.checking.attempts import written
from gamekit.course.checking.garden_puzzles import score_puzzle
from gamekit.course.checking.task import require_function
from gamekit.course.material import gardens
from gamekit.sanssouci import MOTIFS, Garden, MoveNoble, Pass, Rules, State, analysis, new_game, practice

Chooser = Callable[[list[Cell], int], Cell | None]

GAMES = 30
MARGIN = 2
"""Points a game by which the student's rule must beat jumping."""

LADDER = practice(
    "#########/.......G./.......#./.......#./.......#./.......#.",
    hand=["white+grey", "white+orange", "grey+orange"],
    display=[MOTIFS[column - 1] for column in (1, 3, 2, 4, 1, 5, 3, 6, 2, 4)],
    seed=1,
)
FINISHED = Garden.from_text("N##N###N#/##G##N###/#N#.#..#N/.##.G...#/..N.#.#../..G.N....")
ORDERS = (3, 7)

ladder = score_puzzle(
    "Three turns",
    LADDER,
    15,
    "Rows 4, 5 and 6, one after the other. A noble scores every time it stops.",
    hints=(
        "The tiles hardly matter here. Think about the herb spiral noble, in column 8.",
        "It can stop in rows 3, 4, 5 and 6, but never go back up. Which three stops are worth most?",
    ),
    short=dict.fromkeys(
        range(6, 15),
        "A noble scores at every stop, and one that goes straight to row 6 loses the stops above.",
    ),
)

bonuses = Question(
    "Score this garden",
    right=23,
    explanation="Row 2 is full (8), and so are columns 3 and 5 (5 each). The pavilion noble stands in row 5 "
    "(5). The rose arch noble never left the terrace (0).",
    mistakes={
        32: "Row 1 is full from the start, and scores nothing.",
        5: "Gardeners count towards full rows and columns.",
        28: "An order scores where the noble stands, not where the column's lowest tile lies.",
        17: "A full row scores 10 minus its number, not its number.",
    },
)


def _finished(rng: Random) -> Iterator[tuple[Garden, list[int]]]:
    for low, high in [(0.3, 0.6)] * 10 + [(0.6, 0.95)] * 50:
        yield gardens.random_garden(rng, 6, 9, rng.uniform(low, high)), sorted(rng.sample(range(1, 10), 2))
    yield Garden.from_text("/".join(["#########"] * 5 + ["N#G#####N"])), [1, 9]
    yield Garden.from_text("/".join(["#########"] * 5 + [".########"])), [1, 2]


def _scored(**changes: Any) -> Callable[[Garden, list[int]], int]:
    return lambda garden, orders: garden.score(orders, Rules(**changes)).total


def _draw_sheet(_marks: Marks, garden: Garden, orders: list[int]) -> Picture:
    caption = "; ".join(f"{line.label}: {line.points}" for line in garden.score(orders))
    return garden.draw(Marks(labels={(1, column): "order" for column in orders}, caption=caption))


def _emptier(garden: Garden, orders: list[int]) -> Iterator[tuple[Garden, list[int]]]:
    """Scoring is about whole rows and columns, so the garden keeps its size."""
    return (case for case in gardens.smaller(garden, orders) if case[0].spaces == garden.spaces)


end_bonus = Exercise(
    "The end bonuses",
    cases=_finished,
    expected=lambda garden, orders: garden.score(orders).total,
    returns=shapes.NUMBER,
    mistakes={
        "Row 1 is scored. It is full from the start, and earns nothing.": _scored(
            row_bonuses=range(9, 3, -1)
        ),
        "A full row scores its number. It scores 10 minus its number.": _scored(
            row_bonuses=(0, 2, 3, 4, 5, 6)
        ),
        "Full columns score nothing. A column has rows 1 to 6, and scores 5.": _scored(column_bonus=0),
        "The order cards score nothing.": lambda garden, orders: garden.score().total,
        "Gardeners are not counted. They fill a space like any tile.": lambda garden, orders: (
            replace(garden, tiles=garden.tiles & ~garden.gardeners).score(orders).total
        ),
    },
    shortcuts=("score", "end_points"),
    smaller=_emptier,
    draw=_draw_sheet,
    hints=(
        "Row `r` is full if `all(garden.is_occupied((r, c)) for c in range(1, 10))`.",
        "Loop over rows 2 to 6, then over columns 1 to 9, then over `orders`, adding to one total.",
    ),
)


def _endgames(rng: Random) -> Iterator[tuple[Garden, int]]:
    for garden in gardens.random_gardens(rng, low=0.5):
        yield garden, rng.randint(1, 5)
    yield from ((Garden.from_text(text), 3) for text in ("NN/..", "N#/.G", "#N/#."))


def _best_stops(garden: Garden, turns: int) -> list[Cell]:
    return sorted(sorted(garden.noble_moves())[-turns:])


def _walked(pick: Callable[[frozenset[Cell]], Cell], garden: Garden, turns: int) -> int:
    stops = garden.noble_moves() if turns else ()
    if not stops:
        return 0
    stop = pick(stops)
    return stop[0] + _walked(pick, garden.with_cell(stop, "N"), turns - 1)


def _draw_stops(_marks: Marks, garden: Garden, turns: int) -> Picture:
    stops = _best_stops(garden, turns)
    labels = {cell: f"+{cell[0]}" for cell in stops}
    caption = f"Turns left: {turns}. The best stops are marked."
    return garden.draw(Marks(rings=dict.fromkeys(stops, svg.CHOICE), labels=labels, caption=caption))


def _shorter(garden: Garden, turns: int) -> Iterator[tuple[Any, ...]]:
    if turns > 1:
        yield garden, turns - 1
    yield from gardens.smaller(garden, turns)


most_points = Exercise(
    "The most points in a fixed garden",
    cases=_endgames,
    expected=lambda *case: sum(row for row, _ in _best_stops(*case)),
    returns=shapes.NUMBER,
    mistakes={
        "These are the scores of always jumping to the deepest stop, which loses the stops above it.": (
            partial(_walked, max)
        ),
        "These are the scores of the stops nearest the terrace, which are worth least.": (
            partial(_walked, min)
        ),
        "Every stop is counted, but there is only one move per turn.": (
            lambda garden, turns: sum(row for row, _ in garden.noble_moves())
        ),
        "Each row is counted once, but two nobles can both score in the same row.": (
            lambda garden, turns: sum(sorted({row for row, _ in garden.noble_moves()})[-turns:])
        ),
    },
    smaller=_shorter,
    draw=_draw_stops,
    hints=(
        "No search is needed. Can you always visit any set of stops that you like?",
        "You can: visit them from the top down. So choose the `turns` stops with the highest row numbers.",
    ),
    praise="Choose the stops from the bottom up, then visit them from the top down.",
)

better_habit = Question(
    "Step or jump?",
    right="jump",
    choices=("step", "jump"),
    explanation="Jumping scores much more. A noble that always steps spends most of its moves "
    "near the terrace.",
    mistakes={"step": "Stepping wastes no stop. But what else is limited?"},
)


@cache
def _jumping_score() -> float:
    return average_score(lambda stops, turns_left: max(stops))


def average_score(choose: Chooser) -> float:
    """The mean score when the heuristic bot lays the tiles and `choose(stops, turns_left)` moves the nobles.

    Every call plays the same deals, against an opponent who plays at random.
    """
    return mean(_played(choose, seed).points(0) for seed in range(GAMES))


def _played(choose: Chooser, seed: int) -> State:
    state, rng = new_game(2, seed), Random(seed)
    while state.to_move is not None:
        if state.to_move == 1:
            action = rng.choice(state.legal_actions())
        elif state.phase != "noble":
            action = bots.heuristic_bot(state.view(0), rng)
        else:
            garden, hand, deck, *_ = state.seats[0]
            stops = sorted(garden.noble_moves())
            stop = choose(list(stops), 1 + len(hand) + len(deck)) if stops else None
            if stop is not None and stop not in stops:
                words = f"It chose `{written(stop)}`, which is not one of the stops `{stops}`."
                raise Mistake(words, analysis.reach(garden).draw())
            action = Pass() if stop is None else MoveNoble(stop)
        state = state.apply(action)
    return state


def _judge_habit(choose: Any) -> str:
    require_function(choose, 2)
    choices: Counter[str] = Counter()

    def counted(stops: list[Cell], turns_left: int) -> Cell | None:
        deepest = max(stops)[0]
        stop: Cell | None = choose(list(stops), turns_left)
        if stop is None or stop in stops:
            row = stop[0] if stop else 0
            kinds = {0: "pass", 1: "shallow", 2: "shallow"} | {deepest: "jump"}
            choices[kinds.get(row, "step")] += 1
        return stop

    yours, jumping = average_score(counted), _jumping_score()
    words = f"Your rule averages {yours:.1f} points over {GAMES} games, and jumping {jumping:.1f}."
    if choices["jump"] == choices.total():  # which of two equally deep stops it takes is luck enough to lead
        raise Mistake(words, cause="Every move goes to the deepest row in reach, so this is jumping too.")
    if yours >= jumping + MARGIN:
        return words
    raise Mistake(words, cause=_what_it_does(choices))


def _what_it_does(choices: Counter[str]) -> str:
    passes, shallow, jumps = (choices[kind] / choices.total() for kind in ("pass", "shallow", "jump"))
    if passes > 0.15:
        return f"It passes on {passes:.0%} of the turns with a stop. Returning `None`, or nothing, is a pass."
    if shallow > 0.15:
        return f"{shallow:.0%} of its turns go on stops in rows 1 and 2, although a deeper one is open."
    if jumps > 0.9:
        return f"It plays much like jumping: {jumps:.0%} of its moves go to the deepest row in reach."
    return ""


habit = Puzzle(
    "Beat the jumper",
    judge=_judge_habit,
    watch_judge=False,
    hints=(
        "Start from the jumper's choice, `max(stops)`. Which stops in that column would the jump throw away?",
        "Stops in rows 1 and 2 are not worth a turn, since you can nearly always get as much elsewhere.",
        "Of that column's stops in rows 3 to 6, take the one nearest the terrace. If there is none, jump.",
    ),
)

wild_guess = Question(
    "How often is it wild?",
    right="one in four",
    choices=("one in twenty", "one in ten", "one in four", "one in two"),
    explanation="Ten tiles could show all nine motifs, but they almost never do: some motifs come up "
    "two or three times, and leave no room for others.",
    mistakes={"one in ten": "The display is not spread evenly over the motifs. Some come up several times."},
)


def _piles(rng: Random) -> Iterator[tuple[int, int, int]]:
    yield from [
        (1, 2, 1),
        (1, 3, 2),
        (2, 4, 2),
        (2, 5, 2),
        (0, 4, 2),
        (3, 4, 2),
        (5, 45, 10),
        (4, 4, 1),
        (0, 3, 3),
    ]
    for _ in range(40):
        tiles = rng.randint(12, 81)
        yield rng.randint(0, 9), tiles, rng.randint(1, 10)


def _none_drawn(copies: int, tiles: int, drawn: int) -> float:
    return comb(tiles - copies, drawn) / comb(tiles, drawn)


def _draw_pile(_marks: Marks, copies: int, tiles: int, drawn: int) -> Picture:
    boxes = (svg.Box(10 + 26 * (n % 12), 10 + 26 * (n // 12), 22, 22) for n in range(tiles))
    pile = [
        svg.rect(box, svg.CHOICE if n < copies else svg.PANEL, stroke=svg.MUTED)
        for n, box in enumerate(boxes)
    ]
    words, bottom = f"Draw {drawn} of these {tiles}, and no blue one.", 10 + 26 * -(-tiles // 12)
    return svg.document(330, bottom + 26, words, *pile, svg.text(10, bottom + 14, words))


wild = Exercise(
    "The chance of a wild card",
    cases=_piles,
    expected=_none_drawn,
    returns=shapes.NUMBER,
    mistakes={
        "This is the chance if each tile is put back before the next is drawn. But the pile shrinks, and so "
        "does the number of other tiles in it.": lambda copies, tiles, drawn: (1 - copies / tiles) ** drawn,
        "The denominator stays the same from draw to draw. The pile shrinks, so it must too.": (
            lambda copies, tiles, drawn: perm(tiles - copies, drawn) / tiles**drawn
        ),
        "This is the chance that the motif does appear.": lambda copies, tiles, drawn: (
            1 - _none_drawn(copies, tiles, drawn)
        ),
        "This is 1 minus the sum of the single draws' chances. Multiply the chances that each draw misses.": (
            lambda copies, tiles, drawn: 1 - drawn * copies / tiles
        ),
        "This is a percentage. Return a number from 0 to 1.": lambda copies, tiles, drawn: (
            100 * _none_drawn(copies, tiles, drawn)
        ),
    },
    draw=_draw_pile,
    shortcuts=("hypergeom",),
    hints=(
        "The first tile misses with the chance `(tiles - copies) / tiles`.",
        "After `n` misses, the pile has `tiles - n` tiles, of which `tiles - copies - n` miss.",
        "Start with `chance = 1`, and multiply once for each `n in range(drawn)`.",
    ),
)
