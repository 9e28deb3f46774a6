"""The exercises of lesson 2, Gardens are graphs. The model answers are in the solved notebook."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, pairwise
from random import Random

import networkx as nx

from gamekit.core.cells import Cell, manhattan, neighbours
from gamekit.course import Code, Exercise, Growth, Mistake, Question, shapes
from gamekit.course.checking.garden_puzzles import tiles_added
from gamekit.course.checking.puzzles import edited_puzzle
from gamekit.course.material import gardens, parks
from gamekit.sanssouci import Garden, Rules, analysis
from gamekit.sanssouci.analysis.costs import all_cells

GARDEN = Garden.from_text("#########/.#.....#./.##G...#./...#.#.../#...G#..#/##...#..#")
LOOP = Garden.from_text("####/#..#/##.#/.###")
SEARCHES = (
    "shortest_path",
    "shortest_path_length",
    "single_source_shortest_path",
    "single_source_shortest_path_length",
    "single_source_dijkstra",
    "single_source_dijkstra_path_length",
    "bidirectional_shortest_path",
    "single_source_bellman_ford_path_length",
    "dijkstra_path",
    "dijkstra_path_length",
    "astar_path",
    "astar_path_length",
    "bfs_edges",
    "bfs_layers",
    "bfs_tree",
)
"""The searches that networkx has ready."""


_WINDING = Garden.from_text("#########/#......../#.###.###/#.#.#.#.#/#.#.#.#.#/###.###.#")


def _linked(cells: Iterable[Cell], joined: Callable[[int, int], bool]) -> nx.Graph[Cell]:
    """The graph in which two cells have an edge if `joined(rows apart, columns apart)`."""
    graph: nx.Graph[Cell] = nx.Graph()
    graph.add_nodes_from(sorted(cells))
    pairs = combinations(graph, 2)
    graph.add_edges_from((a, b) for a, b in pairs if joined(abs(a[0] - b[0]), abs(a[1] - b[1])))
    return graph


def _with_diagonals(garden: Garden) -> nx.Graph[Cell]:
    return _linked(garden.occupied(), lambda rows, columns: max(rows, columns) == 1)


def _without_gardeners(garden: Garden) -> nx.Graph[Cell]:
    return garden.graph().subgraph(cell for cell in garden.occupied() if garden.kind(cell) != "G")


def _whole_plot(garden: Garden) -> nx.Graph[Cell]:
    return _linked(all_cells(garden), lambda rows, columns: rows + columns == 1)


def _with_empty_neighbours(garden: Garden) -> nx.Graph[Cell]:
    return nx.Graph((cell, near) for cell in garden.occupied() for near in neighbours(cell))


def _downwards(garden: Garden) -> nx.DiGraph[Cell]:
    graph = garden.graph().to_directed()
    graph.remove_edges_from([(a, b) for a, b in graph.edges if b[0] < a[0]])
    return graph


DIAGONAL = "Diagonal steps. Tiles that touch only at a corner are not neighbours."
GARDENERS_BLOCK = "Gardeners are treated as walls. A noble may walk over one, and only may not stop there."


def _judge_one_tile(garden: Garden) -> str:
    added = tiles_added(GARDEN, garden)
    if added != 1:
        raise Mistake(f"You have added {added} tiles. Add exactly one.")
    if not any(row == 6 for row, _ in garden.noble_moves()):
        raise Mistake("No noble reaches row 6 yet.", analysis.reach(garden).draw())
    gained = len(analysis.reach(garden)) - len(analysis.reach(GARDEN))
    return f"That one tile brought {gained} tiles into reach, itself included."


one_tile = edited_puzzle(
    "One tile",
    GARDEN,
    _judge_one_tile,
    hints=("Look for a group of tiles that misses the dark area by one space.",),
)

pieces = Question(
    "How many components?",
    right=4,
    explanation="One component contains row 1. The other three are islands, which no noble can reach yet.",
    mistakes={3: "Either row 1's own component is not counted, or (4, 4) and (5, 5) are joined by a corner."},
    picture=lambda: analysis.components(GARDEN).draw(),
)

graph = Exercise(
    "Build the graph",
    cases=lambda rng: ((garden,) for garden in gardens.random_gardens(rng, 40)),
    expected=Garden.graph,
    returns=shapes.GRAPH,
    mistakes={
        DIAGONAL: _with_diagonals,
        "Gardeners are left out. They are tiles too, and nobles walk over them.": _without_gardeners,
        "Empty spaces have become nodes. Nobles walk on tiles only.": _whole_plot,
        "Tiles without a neighbour are missing. Each is a node too, although no edge mentions it.": (
            lambda garden: nx.Graph(garden.graph().edges)
        ),
        "A tile is joined to itself. A neighbour is exactly one step away.": (
            lambda garden: nx.Graph([*garden.graph().edges, *((cell, cell) for cell in garden.occupied())])
        ),
        "Edges cross gaps. Two tiles in one row or column are neighbours only if they touch.": (
            lambda garden: _linked(garden.occupied(), lambda rows, columns: 0 in (rows, columns))
        ),
        "Edges lead to empty spaces, which become nodes: `add_edge` creates any node that it is given.": (
            _with_empty_neighbours
        ),
    },
    smaller=gardens.smaller,
    draw=gardens.draw,
    hints=(
        "Loop over the tiles with `for row, column in tiles:` and add each one as a node.",
        "The four neighbours are `(row - 1, column)`, `(row + 1, column)`, and likewise for the column.",
        "Add an edge only `if neighbour in tiles`. Adding an edge twice does no harm.",
    ),
    shortcuts=("graph", "grid_2d_graph"),
    praise="From here on, `garden.graph()` gives you this same graph.",
)

last_found = Question(
    "The last tile found",
    right=6,
    explanation="The search goes round both sides of the cycle at once, and the two sides meet at (4, 4). "
    "It is 6 steps away by either side.",
    mistakes={
        11: "That is once round the cycle. Breadth-first search takes both sides in turn.",
        7: "That counts the tiles on the way. The start is 0 steps from itself.",
    },
)


def _starts(rng: Random) -> Iterator[tuple[Garden, Cell]]:
    for garden in gardens.random_gardens(rng, low=0.5):
        yield garden, rng.choice(sorted(garden.occupied()))
    yield from ((garden, start) for garden in (LOOP, _WINDING) for start in ((1, 1), (1, 4)))
    yield GARDEN, (6, 9)
    yield Garden.from_text("##/../#."), (3, 1)


def _steps(graph: nx.Graph[Cell], start: Cell) -> dict[Cell, int]:
    return dict(nx.single_source_shortest_path_length(graph, start)) if start in graph else {}


def newest_first(graph: nx.Graph[Cell], start: Cell) -> Iterator[tuple[Cell, Cell]]:
    """Yield the edges of a faulty search, which takes from the wrong end of its queue."""
    seen, stack = {start}, [start]
    while stack:
        here = stack.pop()
        fresh = [cell for cell in graph[here] if cell not in seen]
        seen.update(fresh)
        stack += fresh
        yield from ((here, cell) for cell in fresh)


def _by_newest(garden: Garden, start: Cell) -> dict[Cell, int]:
    return {start: 0} | _steps(nx.Graph(newest_first(garden.graph(), start)), start)


def _by_order_found(garden: Garden, start: Cell) -> dict[Cell, int]:
    return {cell: number for number, cell in enumerate(_steps(garden.graph(), start))}


def _by_round(garden: Garden, start: Cell) -> dict[Cell, int]:
    rounds = _by_order_found(garden, start)
    return {start: 0} | {cell: rounds[here] + 1 for here, cell in nx.bfs_edges(garden.graph(), start)}


def _runs_once(code: Code) -> bool:
    tests = [ast.unparse(node) for node in code.nodes(ast.If)]
    return not code.nodes(ast.While) and any(test.startswith("if queue:") for test in tests)


distances = Exercise(
    "Breadth-first search",
    cases=_starts,
    expected=lambda garden, start: _steps(garden.graph(), start),
    returns=shapes.CELL_NUMBERS,
    mistakes={
        "These are the numbers of a search that goes on from the newest cell, and so runs deep. The oldest "
        "cell must come first.": _by_newest,
        "Only the start and its neighbours are found, and never a neighbour's neighbour.": (
            lambda garden, start: {start: 0} | dict.fromkeys(garden.graph()[start], 1)
        ),
        "Cells are numbered in the order found. A cell is one step further than the cell it was found "
        "from.": _by_order_found,
        "Each cell has the number of the round in which it was found. Its distance is 1 more than that of "
        "the cell it was found from.": _by_round,
        "Distances are measured across gaps, as rows plus columns. A noble must walk round.": (
            lambda garden, s: {c: manhattan(c, s) for c in _steps(garden.graph(), s)}
        ),
        DIAGONAL: lambda garden, start: _steps(_with_diagonals(garden), start),
    },
    clues={
        "There is an `if queue:` and no `while`, so it runs only once. `while queue:` repeats.": _runs_once,
        "The loop looks at `graph[start]`, which is the same in every round. It needs the neighbours of the "
        "cell just taken from the queue.": lambda code: (
            code.has_in_loop("graph[start]") and not code.has("start = _")
        ),
        "`append` and `pop()` both work at the back of the queue, so the newest cell comes first. "
        "`popleft()` takes the oldest.": lambda code: code.has("queue.append(_)") and code.has("queue.pop()"),
    },
    growth=Growth(
        lambda rng: ((parks.winding(6, 9, 4), (6, 9)), (parks.winding(24, 36, 13), (24, 36))),
        most=45,
        advice="The large garden has 16 times the spaces. Breadth-first search visits each tile once. "
        "Keep the tiles that it has seen in a dict or a set: `in` reads a list from its start.",
    ),
    shortcuts=(*SEARCHES, "breadth_first"),
    smaller=gardens.smaller,
    draw=gardens.draw,
    hints=(
        "Repeat `while queue:`, and begin each round with `here = queue.popleft()`.",
        "`graph[here]` gives the neighbours. Skip those that are in `steps` already.",
        "For a new neighbour, set `steps[neighbour] = steps[here] + 1` and append it to the queue.",
    ),
)


def _trips(rng: Random) -> Iterator[tuple[Garden, Cell, Cell]]:
    for garden in gardens.random_gardens(rng, low=0.55):
        start = 1, rng.randint(1, garden.columns)
        yield garden, start, rng.choice(sorted(garden.reach(1))[-6:])
        yield garden, rng.choice(sorted(garden.reach(1))), rng.choice(sorted(garden.reach(1)))
    yield from ((LOOP, (1, 1), goal) for goal in ((1, 1), (1, 2), (4, 4)))
    yield _WINDING, (6, 9), (1, 9)


def _judge_route(path: list[Cell], garden: Garden, start: Cell, goal: Cell) -> str:
    graph = garden.graph()
    if path[:1] != [start] or path[-1:] != [goal]:
        cause = ""
        if path[:1] == [goal] and path[-1:] == [start]:
            cause = "The route is back to front: it leads from the goal to the start."
        elif path and graph.has_edge(start, path[0]) and path[-1] == goal:
            cause = "The route begins one step after the start."
        elif path and graph.has_edge(path[-1], goal) and path[0] == start:
            cause = "The route ends one step before the goal."
        raise Mistake(f"The route must begin with {start} and end with {goal}.", cause=cause)
    for a, b in pairwise(path):
        if not graph.has_edge(a, b):
            return f"A noble cannot step from {a} to {b}."
    fewest = nx.shortest_path_length(graph, start, goal)
    return "" if len(path) - 1 == fewest else f"This takes {len(path) - 1} steps, but {fewest} are enough."


route = Exercise(
    "Find the way",
    cases=_trips,
    expected=lambda garden, start, goal: nx.shortest_path(garden.graph(), start, goal),
    returns=shapes.PATH,
    judge=_judge_route,
    needs={"distances": distances},
    shortcuts=(*SEARCHES, "route"),
    smaller=lambda *case: (c for c in gardens.smaller(*case) if nx.has_path(c[0].graph(), c[1], c[2])),
    draw=gardens.draw,
    hints=(
        "Begin with `path = [goal]`, and go on while `path[-1] != start`.",
        "Among `graph[path[-1]]`, append a neighbour with the fewest steps: `min(..., key=steps.get)`.",
        "You have walked from the goal to the start. `path[::-1]` reverses the list.",
    ),
    praise="Where several routes are equally short, any of them counts.",
)

searches = Question(
    "How many searches?",
    right=1,
    explanation="All nine nobles are always in the same component, the one that holds row 1.",
    mistakes={9: "That works, but compare what the nine searches would find."},
)


_ONE_COLUMN = Garden.from_text("#/N/G/#/./#")


def _stops(garden: Garden, cells: Iterable[Cell], lower_by: int = 1) -> set[Cell]:
    motifs = (cell for cell in cells if garden.kind(cell) in "#N")
    return {(row, column) for row, column in motifs if row >= garden.noble_row(column) + lower_by}


def _straight_down(garden: Garden) -> set[Cell]:
    def unbroken(row: int, column: int) -> bool:
        return all(garden.is_occupied((above, column)) for above in range(garden.noble_row(column) + 1, row))

    return {cell for cell in garden.noble_moves() if unbroken(*cell)}


moves = Exercise(
    "Every move of every noble",
    cases=lambda rng: ((garden,) for garden in (*gardens.random_gardens(rng, 90), _WINDING, _ONE_COLUMN)),
    expected=lambda garden: _stops(garden, _steps(garden.graph(), (1, 1))),
    returns=shapes.CELLS,
    mistakes={
        "Stopping on a gardener. A noble may cross one, but not end its move there.": (
            lambda garden: garden.noble_moves(Rules(stop_on_gardeners=True))
        ),
        "Tiles that no path reaches count as stops. Only those that are joined to row 1 do.": (
            lambda garden: _stops(garden, garden.occupied())
        ),
        "Standing still counts as a move. The noble must end at least one row lower.": (
            lambda garden: _stops(garden, garden.reach(1), 0)
        ),
        "Tiles above a noble count as stops. A stop lies below `garden.noble_row(column)`.": (
            lambda garden: _stops(garden, garden.reach(1), -6)
        ),
        "Nobles move exactly one row. They may end any number of rows lower.": (
            lambda garden: {(r, c) for r, c in garden.noble_moves() if r == garden.noble_row(c) + 1}
        ),
        "Nobles walk only straight down. They may leave their column on the way.": _straight_down,
        DIAGONAL: lambda garden: _stops(garden, _steps(_with_diagonals(garden), (1, 1))),
        GARDENERS_BLOCK: lambda garden: _stops(garden, _steps(_without_gardeners(garden), (1, 1))),
        "Nobles never step upwards. On the way they may; only the end must be lower.": (
            lambda garden: _stops(garden, _steps(_downwards(garden), (1, 1)))
        ),
    },
    needs={"distances": distances},
    growth=Growth(
        lambda rng: ((parks.winding(6, 9),), (parks.winding(6, 72),)),
        most=20,
        advice="The large garden is 8 times as wide. One search serves all its nobles.",
    ),
    shortcuts=("noble_moves", "stops_mask", "reach"),
    smaller=gardens.smaller,
    draw=gardens.draw,
    hints=(
        "`distances(garden, (1, 1))` has every tile in reach as a key. The numbers do not matter here.",
        "A tile `(row, column)` matters to one noble only: the one of that column.",
        'Keep a tile if `row > garden.noble_row(column)` and `garden.kind((row, column)) != "G"`.',
    ),
    praise="You have written the move generator of Sanssouci.",
)
