"""The milestones of lesson 21, the graph project. The model answers are in the solved notebook."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from statistics import fmean
from typing import Any

import networkx as nx

from gamekit import bots, sanssouci
from gamekit.core.cells import Cell
from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.core.errors import IllegalAction, MalformedAction
from gamekit.course import Exercise, Growth, Mistake, Puzzle, shapes
from gamekit.course.checking.task import require_function
from gamekit.course.lesson02 import SEARCHES
from gamekit.course.material import gardens, parks
from gamekit.sanssouci import Garden, State

SMALL = Garden.from_text("###/N../..#/...")
DEALS = 8
LEAD = 8
"""The average lead over the greedy bot that passes. Between equal bots it varies by about 3.5."""

Stop = tuple[float, int]
Value = Callable[[State, int], float]


def _costs(tiles: frozenset[Cell], rows: int, columns: int) -> dict[Cell, int]:
    grid = nx.grid_2d_graph(range(1, rows + 1), range(1, columns + 1))
    found = nx.single_source_dijkstra_path_length(grid, (1, 1), weight=lambda _, to, __: int(to not in tiles))
    return {cell: int(cost) for cell, cost in found.items()}


def _plot(garden: Garden | parks.Park) -> tuple[frozenset[Cell], int, int]:
    return frozenset(garden.occupied()), garden.rows, garden.columns


def _plots(rng: Random) -> Iterator[tuple[frozenset[Cell], int, int]]:
    winding = Garden.from_text("#########/#......../#.###..##/#.#.#.##./#.#.#.#../###.###..")
    return map(_plot, (SMALL, *gardens.random_gardens(rng, 30, 0.2, 0.6), winding))


def _draw_plot(marks: Marks, tiles: frozenset[Cell], rows: int, columns: int) -> Picture:
    lines = ("".join(".#"[(r, c) in tiles] for c in range(1, columns + 1)) for r in range(1, rows + 1))
    return gardens.draw(marks, Garden.from_text("/".join(lines)))


costs = Exercise(
    "Milestone 1: the cost of every space",
    cases=_plots,
    seconds=1,
    expected=_costs,
    returns=shapes.CELL_NUMBERS,
    growth=Growth(
        lambda rng: (_plot(parks.winding(5, 9, empty_rows=1)), _plot(parks.winding(90, 9, empty_rows=30))),
        most=50,
        advice="The large garden has 20 times the spaces. 0-1 search and Dijkstra visit each space once.",
        ceiling=20_000,
    ),
    draw=_draw_plot,
    shortcuts=(*SEARCHES, "heat_map", "zero_one_search"),
    hints=(
        "This is the 0-1 search of lesson 3, from (1, 1). Compute the four neighbours of a cell yourself.",
        "Skip a neighbour that lies outside the garden, or that has a cost already.",
    ),
)


def _stops(garden: Garden, cost_of: dict[Cell, int], kinds: str = "#") -> list[Stop]:
    ahead = [cell for cell in cost_of if cell[0] > garden.noble_row(cell[1])]
    return [(cell[0], cost_of[cell]) for cell in ahead if garden.kind(cell) in kinds]


stops = Exercise(
    "Milestone 2: the future stops",
    cases=lambda rng: ((each, _costs(*_plot(each))) for each in (SMALL, *gardens.random_gardens(rng, 25))),
    expected=_stops,
    returns=shapes.Shape("a list of pairs, (points, cost)", lambda value: sorted((a, b) for a, b in value)),
    mistakes={
        "Empty spaces are included. Count only the tiles that are there already.": (
            lambda garden, cost_of: _stops(garden, cost_of, ".#")
        ),
        "Gardeners are included. A noble can never stop on one.": (
            lambda garden, cost_of: _stops(garden, cost_of, "#G")
        ),
    },
    hints=("Go through `costs.items()`. Two stops may give equal pairs, so use a list and not a set.",),
)


def _schedule(offered: list[Stop], turns: int) -> float:
    """Another method than the lesson's: each turn takes the best stop that is ready by then."""
    left, total = sorted(offered), 0.0
    for turn in range(1, turns + 1):
        ready = [stop for stop in left if stop[1] <= turn]
        if ready:
            left.remove(ready[-1])
            total += ready[-1][0]
    return total


def _offers(rng: Random, count: int, turns: int) -> tuple[list[Stop], int]:
    return [(rng.randint(0, 24) / 4, rng.randint(0, turns + 1)) for _ in range(count)], turns


schedule = Exercise(
    "Milestone 3: stops and turns",
    cases=lambda rng: [
        ([], 2),
        ([(6, 2), (5, 2), (3, 0), (2, 1)], 2),
        *(_offers(rng, 1 + number // 10, number % 5) for number in range(70)),
    ],
    expected=_schedule,
    returns=shapes.NUMBER,
    mistakes={
        "The costs are ignored. A stop with the cost k needs turn k or a later one.": (
            lambda offered, turns: sum(sorted((value for value, _ in offered), reverse=True)[:turns])
        )
    },
    growth=Growth(
        lambda rng: (_offers(rng, 6, 3), _offers(rng, 54, 18)),
        most=600,
        advice="The large case has 54 stops and 18 turns, as a real game has. Use the greedy method.",
    ),
    smaller=lambda offered, turns: ((offered[:n] + offered[n + 1 :], turns) for n in range(len(offered))),
    shortcuts=("max_weight_matching", "linear_sum_assignment"),
    hints=(
        "Sort the stops with the highest value first. Keep a list of the turns that are still free.",
        "Give each stop the earliest free turn that is at least its cost. If there is none, skip the stop.",
    ),
)


def points(state: State, seat: int) -> float:
    """A value for milestone 4: the score."""
    return state.points(seat)


def caution(state: State, seat: int) -> float:
    """A value for milestone 4 that is always negative, and prefers other turns than `points` does."""
    return len(state.gardens[seat].noble_moves()) - state.points(seat) / 4 - 100


def _turns(rng: Random) -> Iterator[tuple[State, int, Value]]:
    state = sanssouci.new_game(2, rng.getrandbits(32))
    for number in range(60):
        seat = state.to_move or 0
        if number % 5 == 0:
            yield state, seat, caution if number % 10 else points
        state = state.apply(rng.choice(state.legal_actions()))
    yield state, 1 - (state.to_move or 0), points


def _best_turn(state: State, seat: int, value: Value) -> tuple[float, list[Any]]:
    if state.to_move != seat:
        return value(state, seat), []
    endings = {action: _best_turn(state.apply(action), seat, value) for action in state.legal_actions()}
    best = max(endings, key=lambda action: endings[action][0])
    return endings[best][0], [best, *endings[best][1]]


def _judge_turn(answer: tuple[float, list[Any]], state: State, seat: int, value: Value) -> str:
    (worth, actions), (best, _) = answer, _best_turn(state, seat, value)
    if not shapes.close(worth, best):
        return f"The best value is {best:g}, not {worth:g}."
    for action in actions:
        if state.to_move != seat or action not in state.legal_actions():
            return f"At its place in the list, `{action}` is not a legal action of this turn."
        state = state.apply(action)
    if state.to_move == seat:
        return "After these actions, the turn is not over."
    return "" if shapes.close(value(state, seat), best) else "These actions do not lead to that value."


turn = Exercise(
    "Milestone 4: the best turn",
    cases=_turns,
    expected=_best_turn,
    judge=_judge_turn,
    returns=shapes.Shape("a number and a list of actions", shapes.pair_of(shapes.number, list)),
    draw=lambda marks, state, seat, value: state.gardens[seat].draw(),
    hints=(
        "If the turn is over, return `value(state, seat), []`.",
        "Otherwise call `best_turn` after each legal action. Put that action in front of the list you get.",
        "Compare the options by their value only. Actions cannot be compared with `<`.",
    ),
)


def _lead(bot: Callable[..., Any], rival: Callable[..., Any], deal: int, seat: int) -> int:
    state, rng = sanssouci.new_game(2, deal), Random(f"{deal} {seat}")
    while state.to_move is not None:
        player = bot if state.to_move == seat else rival
        state = state.apply(player(state.view(state.to_move), rng))
    return state.points(seat) - state.points(1 - seat)


def average_lead(bot: Callable[..., Any], rival: Callable[..., Any], deals: Iterable[int]) -> float:
    """Return the bot's points minus the rival's, averaged over these deals from both seats."""
    return fmean(_lead(bot, rival, deal, seat) for deal in deals for seat in (0, 1))


def _judge_bot(bot: Any) -> str:
    require_function(bot, 2)
    try:
        # Two watched decisions find most endless loops. Watching every game would be five times slower.
        state = sanssouci.new_game(2, 0)
        for _ in range(2):
            state = state.apply(bot(state.view(state.to_move or 0), Random(0)))
        lead = average_lead(getattr(bot, "__wrapped__", bot), bots.greedy_bot, range(DEALS))
    except (IllegalAction, MalformedAction) as refusal:
        raise Mistake(str(refusal), cause="A bot returns one of `view.legal_actions()`.") from None
    words = f"In {2 * DEALS} games against the greedy bot, your average lead is {lead:+.1f} points."
    if lead < LEAD:
        raise Mistake(f"{words} You need {LEAD}.")
    return f"{words} The project is complete."


match = Puzzle(
    "Milestone 5: win",
    judge=_judge_bot,
    watch_judge=False,
    hints=(
        "Get the costs, then the future stops, and pass them to `best_schedule` with `turns`.",
        "Before you do that, give each stop a value such as `(points - 1) * 0.6 ** cost`.",
        "Multiply the result by a number below 1, such as 0.8, so that a point now is worth more.",
    ),
)
