"""The exercises of lesson 3, The cheapest path. The model answers are in the solved notebook."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random
from typing import Any

import networkx as nx

from gamekit.core.cells import Cell, neighbours
from gamekit.core.drawing.marks import Marks
from gamekit.core.drawing.svg import Picture
from gamekit.course import Exercise, Growth, Mistake, Puzzle, Question, shapes
from gamekit.course.checking.garden_puzzles import tiles_added
from gamekit.course.checking.puzzles import edited_puzzle
from gamekit.course.lesson02 import SEARCHES, newest_first
from gamekit.course.material import gardens, parks
from gamekit.sanssouci import Garden, analysis
from gamekit.sanssouci.analysis.costs import all_cells

GARDEN = Garden.from_text("#########/.#......./.#......./...G#..../.#..#..../.##..##..")
TARGET = (6, 7)
SMALL = Garden.from_text("###/#../#../##.")
TWO_ORDERS = Garden.from_text("#########/........./........./........./........./..#...#..")
ISLANDS = Garden.from_text("###./##.#/...#")

_AWKWARD_FORKS = (
    # The fork lies on no cheapest path to either target, so joining one target after the other costs more.
    ("######/...G../....../....../....../......", (5, 6), (6, 2)),
    ("######/....../..#.../....../....../.....#", (5, 5), (5, 1)),
    # It lies below a target, beside both of them, or on a tile.
    ("######/#..#../G..#../....../....../...#.G", (6, 5), (5, 6)),
    ("######/.G...#/.#..../.....#/.....#/.....#", (6, 3), (3, 5)),
    ("#####/....#/..#G./#...G/...##/##.#.", (3, 3), (5, 1)),
    ("#####/.#.#./.#.#./G..#./...../.....", (3, 4), (4, 4)),
    ("###/#../##./#..", (3, 2), (4, 1)),
    # It lies in row 1, or below both targets.
    ("#####/...../.....", (3, 1), (3, 5)),
    ("#########/........#/........#/........#/.#.#.#..#/.########", (4, 2), (4, 4)),
    ("###/.../...", (3, 2), (3, 2)),
)


def _judge_opening(garden: Garden) -> str:
    added, fewest = tiles_added(GARDEN, garden), len(GARDEN.tiles_needed(TARGET))
    if TARGET not in garden.reach(1):
        raise Mistake(f"{TARGET} is not joined to row 1 yet.", analysis.reach(garden).draw())
    if added > fewest:
        cause = "The shortest way is not the cheapest. Tiles that lie there already are free."
        raise Mistake(f"That works with {added} tiles, but fewer are enough.", cause=cause)
    steps = analysis.route(garden, TARGET).steps
    return (
        f"{added} tiles, and fewer are not enough. The noble's walk takes {steps} steps, but steps are free."
    )


opening = edited_puzzle(
    "Open the rose arch",
    GARDEN,
    _judge_opening,
    hints=("Lead the path through tiles that are already there.", "Start from the tile in row 3, column 2."),
)

corner_cost = Question(
    "The cost of the corner",
    right=1,
    explanation="Down the left side and along the bottom, only the corner itself is empty.",
    mistakes={
        3: "That is the price of going straight down. A longer way may be cheaper.",
        0: "The corner itself is empty, and needs a tile too.",
        5: "That counts steps. Only empty spaces cost something.",
    },
    picture=lambda: analysis.tiles_needed(SMALL, (4, 3)).draw(),
)


def _plot(garden: Garden) -> nx.Graph[Cell]:
    return nx.grid_2d_graph(range(1, garden.rows + 1), range(1, garden.columns + 1))


def _costs(garden: Garden, start: Cell, free: str = "#GN", diagonal: bool = False) -> dict[Cell, int]:
    graph = _plot(garden)
    price = {cell: int(garden.kind(cell) not in free) for cell in graph}
    if diagonal:
        graph.add_edges_from(
            [((r, c), (r + 1, c + d)) for r, c in graph for d in (-1, 1) if (r + 1, c + d) in graph]
        )
    found = nx.single_source_dijkstra_path_length(graph, start, weight=lambda _a, b, _edge: price[b])
    return {cell: int(cost) + price[start] for cell, cost in found.items()}


def _along(order: Callable[..., Any], garden: Garden, start: Cell) -> dict[Cell, int]:
    """The costs along the edges of some search's tree."""
    costs = {start: int(not garden.is_occupied(start))}
    for here, cell in order(_plot(garden), start):
        costs[cell] = costs[here] + (not garden.is_occupied(cell))
    return costs


def _starts(rng: Random) -> Iterator[tuple[Garden, Cell]]:
    for garden in gardens.random_gardens(rng, 40, 0.25, 0.6):
        yield garden, rng.choice([(1, 1), rng.choice(all_cells(garden))])
    # Free ways with so many bends that a few sweeps across the garden do not find them.
    for text in (
        "#########/#......../#..##..##/#.##..##./#.#..##../###.##...",
        "#########/#......../#.###..##/#.#.#.##./#.#.#.#../###.###..",
    ):
        yield from ((Garden.from_text(text), start) for start in ((1, 1), (3, 9)))


costs = Exercise(
    "0-1 search",
    cases=_starts,
    expected=_costs,
    returns=shapes.CELL_NUMBERS,
    mistakes={
        "Each cell has the cost of a way with the fewest steps, as plain breadth-first search finds it, "
        "and not of the cheapest way.": partial(_along, nx.bfs_edges),
        "These are the costs of a search that always goes on from the newest cell. A cell that costs 1 must "
        "wait for the cheaper ones.": partial(_along, newest_first),
        "Steps are counted, not tiles. Entering a space that has a tile costs nothing.": lambda garden, s: {
            cell: steps - garden.is_occupied(s) for cell, steps in _costs(garden, s, free="").items()
        },
        "The price is paid for the cell that is left. Pay for the neighbour that is entered.": (
            lambda garden, s: {
                cell: cost + garden.is_occupied(cell) - garden.is_occupied(s)
                for cell, cost in _costs(garden, s).items()
            }
        ),
        "Gardeners cost a tile. They are free, like any other tile.": partial(_costs, free="#N"),
        "Diagonal steps. A cell has four neighbours.": partial(_costs, diagonal=True),
    },
    growth=Growth(
        lambda rng: (
            (parks.winding(5, 9, empty_rows=1), (1, 1)),
            (parks.winding(90, 9, empty_rows=30), (1, 1)),
        ),
        most=50,
        advice="The large garden has 20 times the spaces. 0-1 search takes them from the queue cheapest "
        "first, and so never has to correct a cost and pass the correction on. Keep the cells that it has "
        "seen in a dict or a set: `in` reads a list from its start.",
        ceiling=20_000,
    ),
    shortcuts=(*SEARCHES, "heat_map", "tiles_needed", "zero_one_search", "dijkstra"),
    smaller=gardens.smaller,
    draw=gardens.draw,
    hints=(
        "Begin as in lesson 2: take `here = queue.popleft()`, and look at each neighbour not yet in `cost`.",
        'The price of the step is `graph.nodes[neighbour]["weight"]`. Add it to `cost[here]`.',
        "If the price is 0, use `queue.appendleft(neighbour)`. Otherwise use `queue.append(neighbour)`.",
    ),
)

together = Question(
    "Two targets together",
    right=7,
    explanation="One path costs 4. A branch along row 6 then reaches the other target for 3 more.",
    mistakes={8: "That is two separate paths. Could the second start from the first?"},
    picture=lambda: analysis.tiles_needed(TWO_ORDERS, (6, 3), (6, 7)).draw(),
)


def _pairs(rng: Random) -> Iterator[tuple[Garden, Cell, Cell]]:
    for garden in gardens.random_gardens(rng, 30, 0.1, 0.45):
        a, b = rng.sample([cell for cell in all_cells(garden) if cell[0] >= garden.rows - 1], 2)
        yield garden, a, b
    yield from ((Garden.from_text(text), a, b) for text, a, b in _AWKWARD_FORKS)


def _through_forks(garden: Garden, a: Cell, b: Cell, refund: int = 2) -> int:
    maps = [_costs(garden, end) for end in ((1, 1), a, b)]
    return min(sum(cost[f] for cost in maps) - refund * (not garden.is_occupied(f)) for f in maps[0])


def _draw_tree(_marks: Marks, garden: Garden, a: Cell, b: Cell) -> Picture:
    return analysis.tiles_needed(garden, a, b).draw()


trunk = Exercise(
    "The best fork",
    cases=_pairs,
    expected=_through_forks,
    returns=shapes.NUMBER,
    mistakes={
        "The two paths are paid for separately. Tiles on a shared trunk count once.": (
            lambda garden, a, b: _costs(garden, a)[1, 1] + _costs(garden, b)[1, 1]
        ),
        "These are the lowest totals if an empty fork is paid for three times, once by each path.": (
            partial(_through_forks, refund=0)
        ),
        "These are the lowest totals if an empty fork is paid for twice. It needs only one tile.": (
            partial(_through_forks, refund=1)
        ),
        "2 is taken off for every fork. A fork that has a tile was free, so there is nothing to take off.": (
            lambda garden, a, b: _through_forks(garden, a, b, refund=0) - 2
        ),
        "Only the more expensive target is paid for. The other needs its own branch.": (
            lambda garden, a, b: max(_costs(garden, a)[1, 1], _costs(garden, b)[1, 1])
        ),
    },
    needs={"tile_costs": costs},
    shortcuts=("tiles_needed", "steiner_tree"),
    smaller=gardens.smaller,
    draw=_draw_tree,
    hints=(
        "For a given `fork`, the three paths cost `top[fork] + from_a[fork] + from_b[fork]`.",
        "All three include the fork itself. If `not garden.is_occupied(fork)`, that is 2 too many.",
        "Return the smallest total over `for fork in top`.",
    ),
)


def _relinking_cells(garden: Garden) -> int:
    graph = garden.graph()
    parent = {cell: cell for cell in graph}

    def find(cell: Cell) -> Cell:
        return cell if parent[cell] == cell else find(parent[cell])

    for a, b in graph.edges:
        if find(a) != find(b):
            parent[b] = a
    return sum(cell == above for cell, above in parent.items())


def _never_given_a_parent(garden: Garden) -> int:
    """The roots that are left if the first end of each edge is pointed straight at the other."""
    return len(garden.occupied() - {a for a, _ in garden.graph().edges})


groups = Exercise(
    "Union",
    cases=lambda rng: ((garden,) for garden in gardens.random_gardens(rng, 50)),
    expected=lambda garden: len(analysis.components(garden)),
    returns=shapes.NUMBER,
    mistakes={
        "The counts are those of giving `b` itself a new parent, which removes it from its old group. "
        "Link the two roots.": _relinking_cells,
        "The counts are those of giving `a` itself a new parent, so that it loses the link that it had. "
        "Change the parent of its root.": _never_given_a_parent,
        "Every tile is still its own root, so nothing has been joined.": (
            lambda garden: len(garden.occupied())
        ),
    },
    shortcuts=(
        "number_connected_components",
        "connected_components",
        "components",
        "UnionFind",
        "union_find",
    ),
    smaller=gardens.smaller,
    draw=lambda _marks, garden: analysis.components(garden).draw(),
    hints=(
        "Find the root of `a` and the root of `b`.",
        "Make one root the parent of the other. If they are the same cell, that changes nothing.",
    ),
)

random_garden_opens = Question(
    "A garden laid at random",
    right="two in three",
    choices=("one in ten", "one in three", "two in three", "nine in ten"),
    explanation="A little over half full is enough in most cases. The experiment below measures it.",
    mistakes={
        **dict.fromkeys(
            ("one in ten", "one in three"),
            "A path may start in any of nine columns, and turn in any direction.",
        ),
        "nine in ten": "Nearly half of the spaces are empty, and one chain of them can block the way.",
    },
)


def _orders(rng: Random) -> Iterator[tuple[list[Cell], int]]:
    for size in [(3, 2)] * 10 + [(3, 3)] * 20 + [(4, 4)] * 15 + [(6, 9)] * 10 + [(4, 1), (2, 3)]:
        yield _order(rng, *size)
    # The way winds up and down again, and the tile that opens it lies in the middle.
    bends = [
        (2, 1),
        (3, 1),
        (4, 1),
        (5, 1),
        (5, 2),
        (5, 3),
        (4, 3),
        (3, 3),
        (3, 5),
        (4, 5),
        (5, 5),
        (6, 5),
        (3, 4),
    ]
    yield bends + [cell for cell in _order(rng, 6, 5)[0] if cell not in bends], 6


def _order(rng: Random, rows: int, columns: int) -> tuple[list[Cell], int]:
    spaces = list(product(range(2, rows + 1), range(1, columns + 1)))
    return rng.sample(spaces, len(spaces)), rows


def _is_union(union: Callable[..., object]) -> bool:
    def count_components(garden: Garden) -> int:
        parent = {cell: cell for cell in garden.graph()}
        for a, b in garden.graph().edges:
            union(parent, a, b)
        return sum(cell == above for cell, above in parent.items())

    return groups.accepts(count_components)


def _until_open(order: list[Cell], rows: int, near: Callable[[Cell], Any] = neighbours) -> int:
    joined: nx.utils.UnionFind[Cell | str] = nx.utils.UnionFind()
    laid: set[Cell] = set()
    for number, cell in enumerate(order, 1):
        laid.add(cell)
        ends = ["top"] * (cell[0] == 2) + ["bottom"] * (cell[0] == rows)
        joined.union(cell, *ends, *laid.intersection(near(cell)))
        if joined["top"] == joined["bottom"]:
            return number
    return len(order)


def _draw_order(marks: Marks, order: list[Cell], rows: int) -> Picture:
    garden = Garden.from_text("/".join(["#" * max(order)[1], *["." * max(order)[1]] * (rows - 1)]))
    for cell in order[: _until_open(order, rows)]:
        garden = garden.with_cell(cell, "#")
    labels = {cell: str(number) for number, cell in enumerate(order, 1)}
    caption = "The order of laying, and the garden at the moment it opens."
    return garden.draw(replace(marks, labels=labels, caption=caption))


percolation = Exercise(
    "The moment it opens",
    cases=_orders,
    expected=_until_open,
    returns=shapes.NUMBER,
    mistakes={
        "Always one too few. The tile that opens the way counts as well.": lambda order, rows: (
            _until_open(order, rows) - 1
        ),
        "This is when the first tile lands in the last row. That tile must also be joined to the top.": (
            lambda order, rows: 1 + [row for row, _ in order].index(rows)
        ),
        "Diagonal steps. A tile has four neighbours.": partial(
            _until_open,
            near=lambda cell: product(range(cell[0] - 1, cell[0] + 2), range(cell[1] - 1, cell[1] + 2)),
        ),
        "A new tile is joined only upwards and to the left. Tiles arrive in any order, so look all four "
        "ways.": partial(_until_open, near=lambda cell: neighbours(cell)[:2]),
    },
    needs={"union": Puzzle(groups.title, judge=_is_union, watch_judge=False)},
    growth=Growth(
        lambda rng: (_order(rng, 11, 10), _order(rng, 41, 40)),
        most=40,
        advice="The large garden has 16 times the spaces. A new tile concerns only its four neighbours.",
    ),
    shortcuts=("has_path", "connected_components", "UnionFind", "union_find"),
    draw=_draw_order,
    hints=(
        "A neighbour has been laid if it is `in parent`. Call `union` for each of those.",
        'A tile in row 2 touches row 1: join it to `"top"`. Join a tile in row `rows` to `"bottom"`.',
        'Then `if find(parent, "top") == find(parent, "bottom"): return count`.',
    ),
)
