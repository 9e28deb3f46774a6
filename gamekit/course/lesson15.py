"""The exercises of lesson 15, Depth-first search and spanning trees."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, pairwise
from random import Random
from string import ascii_uppercase
from typing import Any

import networkx as nx

from gamekit.core.cells import Cell
from gamekit.core.drawing.marks import Marks, Trail
from gamekit.core.words import counted
from gamekit.course import Exercise, Growth, Mistake, Question, shapes
from gamekit.course.checking.judges import tree_fault
from gamekit.course.checking.puzzles import edited_puzzle, predicted_run
from gamekit.course.material import arrows, gardens
from gamekit.course.material.islands import Islands
from gamekit.sanssouci import Garden, analysis

Link = tuple[int, str, str]
START = (1, 1)

PLAN = Garden.from_text("#########/.#....#../.######../...#..#../.###..###/.###..#..")
SMALL = Garden.from_text("##./##./.##/.##")
SCATTERED = Garden.from_text("#########/........./.#....#../..#...#../.#......./...#.....")
ISLANDS = Islands(SCATTERED)
BRIDGES = ISLANDS.graph(longest=2)


def stranded(garden: Garden, cell: Cell) -> frozenset[Cell]:
    """Return the other tiles that no noble could reach any more if the tile on `cell` were missing.

    >>> sorted(stranded(SMALL, (3, 2)))
    [(3, 3), (4, 2), (4, 3)]
    """
    graph = garden.graph()
    joined = nx.node_connected_component(graph, START)
    graph.remove_node(cell)
    return frozenset(joined - nx.node_connected_component(graph, START) - {cell})


def _judge_missing(garden: Garden) -> str:
    gone = PLAN.occupied() - garden.occupied()
    if len(gone) != 1 or garden.occupied() - PLAN.occupied() or min(gone)[0] == 1:
        raise Mistake("Take away exactly one tile, below row 1, and add none. Start again brings all back.")
    lost = len(stranded(PLAN, min(gone)))
    if lost < max(len(stranded(PLAN, cell)) for cell in PLAN.occupied() if cell[0] > 1):
        cause = "There is a way round a tile on a cycle. But other tiles may still depend on it."
        raise Mistake(f"That cuts off {counted(lost, 'tile')}, and another cuts off more.", cause=cause)
    return f"{lost} tiles depend on it, although it lies on a cycle."


weak_spot = edited_puzzle(
    "The tile that matters most",
    PLAN,
    _judge_missing,
    hints=("Find the largest part that has only one path to row 1. Follow that path upwards.",),
)


def _gardens(rng: Random) -> Iterator[tuple[Garden]]:
    yield from ((garden,) for garden in (SMALL, PLAN, *gardens.random_gardens(rng, 70, 0.5, 0.9)))


def _line_up(parent: Mapping[Any, Any], cell: Any) -> list[Any]:
    """The cell and those above it, as far as the parents lead without going round."""
    line: list[Any] = []
    while cell in parent and cell is not None and cell not in line:
        line.append(cell)
        cell = parent[cell]
    return line


def _judge_tree(parent: Mapping[Cell, Cell | None], garden: Garden) -> str:
    graph = garden.graph()
    joined = nx.node_connected_component(graph, START)
    odd = sorted(joined ^ parent.keys())
    if odd:
        return f"{odd[0]} is {'missing' if odd[0] in joined else 'not joined to (1, 1)'}."
    if parent[START] is not None:
        return "The start has no parent, so its entry must stay `None`."
    for cell in sorted(joined - {START}):
        if not graph.has_edge(cell, parent[cell] or cell) or START not in _line_up(parent, cell):
            return f"The parents do not lead from {cell} up to the start, from neighbour to neighbour."
    for a, b in graph.subgraph(joined).edges:
        if a not in _line_up(parent, b) and b not in _line_up(parent, a):
            return (
                f"{a} and {b} touch, but lie on different branches. So one was left before it was finished."
            )
    return ""


search_tree = Exercise(
    "A depth-first tree",
    cases=_gardens,
    expected=lambda garden: {START: None, **nx.dfs_predecessors(garden.graph(), START)},
    judge=_judge_tree,
    returns=shapes.Shape(
        "a dict from each cell to its parent, such as {(1, 1): None, (1, 2): (1, 1)}",
        shapes.dict_of(shapes.cell, lambda above: None if above is None else shapes.cell(above)),
        lambda tree, _: Marks(trails=[Trail((above, cell)) for cell, above in tree.items() if above]),
    ),
    smaller=gardens.smaller,
    draw=gardens.draw,
    shortcuts=("dfs_predecessors", "dfs_edges", "dfs_tree", "depth_first"),
    hints=(
        "Go through the neighbours of `here`. One that is not in `parent` yet is new.",
        "Give a new neighbour its parent, and explore it at once, before you look at the next.",
    ),
)

crossing = Question(
    "An edge between branches",
    right="no",
    choices=("yes", "no"),
    explanation="Take the end of the edge that the search reaches first. It does not leave that tile until "
    "all its neighbours have been visited. So the other end is found from it, or from a tile below it.",
    mistakes={
        "yes": "Suppose that the search stands on one end, and the other is still new. May it go back?"
    },
)


def _needed(garden: Garden) -> set[Cell]:
    graph = garden.graph()
    joined = graph.subgraph(nx.node_connected_component(graph, START))
    return {cell for cell in nx.articulation_points(joined) if cell[0] > 1}


def _ends_of_bridges(garden: Garden) -> set[Cell]:
    graph = garden.graph()
    depth = nx.single_source_shortest_path_length(graph, START)
    lone: Iterable[Any] = nx.bridges(graph, START)
    upper = (min(edge, key=depth.__getitem__) for edge in lone if edge[0] in depth)
    return {cell for cell in upper if cell[0] > 1}


def _full(rows: int, columns: int) -> tuple[Garden]:
    return (Garden.from_text("/".join(["#" * columns] * rows)),)


cut_tiles = Exercise(
    "Every tile that matters",
    cases=_gardens,
    expected=_needed,
    returns=shapes.CELLS,
    mistakes={
        "Tiles from which a whole cycle hangs are missing. A branch that climbs back only as far as the tile "
        "itself has no way round it.": _ends_of_bridges
    },
    growth=Growth(
        lambda rng: (_full(3, 3), _full(6, 9)),
        most=16,
        advice="The large garden has 6 times the tiles. Use one search, not one for each tile.",
    ),
    smaller=gardens.smaller,
    draw=gardens.draw,
    shortcuts=("articulation_points", "cut_nodes", "biconnected_components", "stranded"),
    hints=(
        "For a new neighbour, give it its depth and explore it. The call returns that branch's low.",
        "A neighbour that has a depth already is touched by an edge: its depth may lower your low.",
        "`here` is needed if some branch's low is not less than `depth[here]`.",
    ),
)

fewest_bridges = Question(
    "How many links?",
    right=5,
    explanation="Each link can merge two pieces into one, and six pieces must become one. A sixth link "
    "would close a cycle, and could be left out.",
    mistakes={
        6: "Would the last of those join anything new?",
        15: "Islands may be joined by way of others. Not every pair needs a link of its own.",
    },
)

be_kruskal = predicted_run(
    "Be Kruskal",
    lambda last: (
        last.container == "Tree" and len(last.edges) == 5 and all(BRIDGES.has_edge(*e) for e in last.edges)
    ),
    praise="One link of a single tile was skipped for one of two tiles, because it would have "
    "closed a cycle.",
    hints=("Take the cheapest edge whose ends have different colours. A white node is a piece by itself.",),
)


def _find(parent: Mapping[Any, Any], node: Any) -> Any:
    return node if parent[node] == node else _find(parent, parent[node])


def _union(parent: dict[Any, Any], size: dict[Any, int], a: Any, b: Any) -> tuple[dict[Any, Any], ...]:
    big, small = sorted((_find(parent, a), _find(parent, b)), key=lambda root: -size[root])
    if big != small:
        parent[small], size[big] = big, size[big] + size[small]
    return parent, size


def _forests(rng: Random) -> Iterator[tuple[Any, ...]]:
    for count in (2, 3, 4, 5, 6, 7, 8, 9) * 2:
        letters = ascii_uppercase[:count]
        parent, size = {letter: letter for letter in letters}, dict.fromkeys(letters, 1)
        for _ in range(count):
            a, b = rng.sample(letters, 2)
            yield dict(parent), dict(size), a, b
            _union(parent, size, a, b)


def _same_but_for_shortcuts(given: Mapping[Any, Any], right: Mapping[Any, Any]) -> bool:
    """A `find` with path compression may hang a node under any of those above it."""
    return given.keys() == right.keys() and all(
        given[node] in _line_up(right, above) for node, above in right.items()
    )


def _judge_union(answer: tuple[dict[Any, Any], ...], before: Any, size: Any, a: Any, b: Any) -> str:
    roots = _find(before, a), _find(before, b)
    rights = [_union(dict(before), dict(size), *ends) for ends in ((a, b), (b, a))]
    for parent, sizes in rights:
        if _same_but_for_shortcuts(answer[0], parent):
            for root in parent:
                if parent[root] == root and answer[1].get(root) != sizes[root]:
                    return f"The piece of {root} has {sizes[root]} islands, so that is its size."
            return ""
    if roots[0] == roots[1]:
        return f"{a} and {b} have the same root already, so nothing should change."
    if size[roots[0]] == size[roots[1]]:
        return (
            f"The roots {roots[0]} and {roots[1]} both have size {size[roots[0]]}. Either may become the "
            "parent of the other, and no other parent should change."
        )
    pieces = " and ".join(f"{root}, of size {size[root]}" for root in roots)
    return f"The roots are {pieces}. Only the smaller's parent should change, to the other root."


union_by_size = Exercise(
    "Union by size",
    cases=_forests,
    expected=_union,
    judge=_judge_union,
    returns=shapes.Shape("both dicts, `parent, size`", shapes.pair_of(dict, dict)),
    hints=(
        "Find both roots first. Sizes are kept up to date only at roots.",
        "What if the roots are the same?",
    ),
)


def _link_lists(rng: Random) -> Iterator[tuple[list[str], list[Link]]]:
    for count in (*(2 + number // 7 for number in range(60)), 16):  # 16 is too many to try every subset
        islands = list(ascii_uppercase[:count])
        order = rng.sample(islands, len(islands))
        chain = list(pairwise(order))
        more = [pair for pair in combinations(order, 2) if pair not in chain and rng.random() < 0.5]
        pairs = rng.sample([*chain, *more], len(chain) + len(more))
        yield islands, [(rng.randint(1, 9), a, b) for a, b in pairs]


def _graph(islands: Sequence[str], links: Sequence[Link]) -> nx.Graph[str]:
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(islands)
    graph.add_weighted_edges_from((a, b, price) for price, a, b in links)
    return graph


def _tree(islands: Sequence[str], links: Sequence[Link]) -> list[Link]:
    tree = nx.minimum_spanning_tree(_graph(islands, links))
    return sorted(link for link in links if tree.has_edge(*link[1:]))


def _judge_links(chosen: list[Link], islands: list[str], links: list[Link]) -> str:
    odd = [(n, a, b) for n, a, b in chosen if (n, a, b) not in links and (n, b, a) not in links]
    if odd:
        return f"{odd[0]} is not one of the links."
    return tree_fault(_graph(islands, links), [(a, b) for _, a, b in chosen])


spanning_tree = Exercise(
    "The cheapest links",
    cases=_link_lists,
    expected=_tree,
    judge=_judge_links,
    returns=shapes.Shape(
        "a list of links, such as [(2, 'A', 'B')]", lambda value: [(n, a, b) for n, a, b in value]
    ),
    needs={"union": union_by_size},
    draw=lambda marks, islands, links: arrows.on_a_ring(_graph(islands, links)),
    shortcuts=("minimum_spanning_tree", "minimum_spanning_edges", "kruskal"),
    hints=(
        "`sorted(links)` puts the cheapest first, since the price is the first part of each.",
        "Two islands are in different pieces if `find` gives them different roots.",
    ),
)

fewest_tiles = Question(
    "Can a player do better?",
    right=5,
    explanation="The space (4, 2) touches three islands. One tile there does the work of two links.",
    mistakes={6: "That is best if each link joins just two islands. Must it? Look at row 4."},
    picture=lambda: analysis.tiles_needed(SCATTERED, *(cells[0] for cells in ISLANDS.cells.values())).draw(),
)
