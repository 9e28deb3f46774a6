"""The problems of lessons 14 to 16: weighted paths, spanning trees and matchings."""

from collections.abc import Collection, Iterable
from functools import partial
from itertools import pairwise
from random import Random
from typing import Any

import networkx as nx

from gamekit.classroom.sheets.drawings import on_cells, pairings, road_map, two_rows
from gamekit.classroom.sheets.farm_problems import smallest_proof
from gamekit.classroom.sheets.garden_problems import gardens
from gamekit.classroom.sheets.problem import LETTERS, Given, problem, table
from gamekit.core.words import listed
from gamekit.course.checking import typed
from gamekit.course.checking.judges import Supply, matching_fault, path_fault, tree_fault
from gamekit.course.checking.question import Question
from gamekit.course.material.worked import sketch
from gamekit.sanssouci import Garden

NODES = LETTERS[:12]
ROADS = ["AB", "BC", "CD", "EF", "FG", "GH", "IJ", "JK", "KL", "AE", "BF", "CG", "DH", "EI", "FJ", "GK", "HL"]
ROADS += ["AF", "CF", "CH", "FI", "FK", "HK"]
Graph = Any
FIELDS, TOWERS = "ABCDEFG", "TUVWXYZ"
_ONE_EACH = "Each of the towers T to Z has water for one of the fields A to G."


def _prices(rng: Random) -> Given:
    return [rng.randint(1, 15) for _ in ROADS]


def road_graph(roads: Iterable[str], *, directed: bool = False) -> Graph:
    """The nodes A to L in three rows, with edges such as "AB", or with a price, "AB7"."""
    return sketch(" ".join(roads), "ABCD/EFGH/IJKL", directed=directed)


def _map(prices: Collection[int]) -> Graph:
    return road_graph(f"{road}{price}" for road, price in zip(ROADS, prices, strict=True))


def hasty_paths(graph: Graph, *, better_offers: bool) -> dict[str, list[str]]:
    """The paths from A of Dijkstra's algorithm, in the order of its visits. No visited node ever changes.

    Without `better_offers`, no waiting node does either, which is a common mistake.
    """
    cost = partial(nx.path_weight, graph, weight="weight")
    waiting, visited = {"A": ["A"]}, {}
    while waiting:
        here = min(sorted(waiting), key=lambda node: cost(waiting[node]))
        visited[here] = waiting.pop(here)
        for there in graph[here].keys() - visited.keys():
            offer = [*visited[here], there]
            if there not in waiting or (better_offers and cost(offer) < cost(waiting[there])):
                waiting[there] = offer
    return visited


@problem("The order of visits", _prices)
def visits(*prices: int) -> Question | None:
    graph = _map(prices)
    costs = nx.single_source_dijkstra_path_length(graph, "A")
    order = sorted(costs, key=costs.__getitem__)
    if len({costs[node] for node in order[:7]}) < 7:
        return None
    return Question(
        text="Dijkstra's algorithm starts at A. Which six nodes does it visit first, in order? A is one.",
        right=order[:6],
        explanation=f"It visits in the order of cost: {listed(costs[node] for node in order[:6])}.",
        tempting=list(hasty_paths(graph, better_offers=False))[:6],
        shape=typed.PATH,
        drawing=road_map(graph),
    )


@problem("Find the way", _prices, 5, 5, "edges on the path")
def way(*prices: int) -> Question | None:
    graph = _map(prices)
    best = nx.dijkstra_path(graph, "I", "D")
    return Question(
        text="Find a cheapest path from I to D.",
        right=best,
        explanation=f"It costs {nx.path_weight(graph, best, 'weight')}. Any path of that price is right.",
        effort=len(best) - 1,
        tempting="IFCD",
        fault=lambda path: path_fault(graph, path[::-1] if path[:1] == ("D",) else path, best),
        drawing=road_map(graph, "path"),
    )


@problem("A* knows where it is going", _prices, 7, 7, "visits")
def guided(*prices: int) -> Question | None:
    graph = _map(prices)
    left = nx.single_source_dijkstra_path_length(graph, "L")
    estimate = {node: int(left[node]) * 2 // 3 for node in NODES}  # consistent, as the true cost is
    parents, costs = nx.dijkstra_predecessor_and_distance(graph, "A")
    sums = {node: costs[node] + estimate[node] for node in NODES}
    # With such an estimate, A* visits in the order of the sums, and a parent before its child.
    order = sorted(NODES, key=lambda node: (sums[node], costs[node]))
    has_tie = any(sums[a] == sums[b] <= sums["L"] and parents[b] != [a] for a, b in pairwise(order))
    order = order[: order.index("L") + 1]
    return Question(
        text="A\\* searches from A to L, with these estimates of the cost from each node to L."
        + table(["node", *NODES], [["estimate", *estimate.values()]])
        + "In which order does it visit nodes, beginning with A and ending with L?",
        right=order,
        explanation=f"Cost plus estimate is {listed(sums[node] for node in order)}.",
        effort=0 if has_tie else len(order),
        tempting=sorted(order, key=costs.__getitem__),
        position=(graph, estimate),
        drawing=road_map(graph, "order"),
    )


@problem("Tiles that every route needs", gardens(0.62, 1), 3, 3, "such tiles")
def needed(text: str, row: int, column: int) -> Question | None:
    garden, goal = Garden.from_text(text), (row, column)
    if goal not in garden.reach(1):
        return None
    graph = garden.graph()
    path = [cell for cell in nx.shortest_path(graph, (1, column), goal)[:-1] if cell[0] > 1]
    cuts = {cell for cell in path if not nx.has_path(graph.subgraph(set(graph) - {cell}), (1, column), goal)}
    return Question(
        text=f"Mark every tile below row 1 that all routes from row 1 to {goal} pass. Leave out {goal} "
        "itself.",
        right=cuts,
        explanation="Take one route, and try for each of its tiles whether a way leads round it.",
        effort=len(cuts),
        tempting=path,
        drawing=on_cells(
            garden, "Click each tile.", stars=[goal], choices=sorted(garden.occupied() - {goal})
        ),
    )


def _few_roads(rng: Random) -> Given:
    return sorted(rng.sample(ROADS, 15)), sorted(rng.sample(NODES[1:], 4))


@problem("Depths and lows", _few_roads, 7, 8, "levels in the tree")
def lows(roads: list[str], asked: list[str]) -> Question | None:
    graph = road_graph(roads)
    if not nx.is_connected(graph):
        return None
    search = nx.dfs_tree(graph, "A", sort_neighbors=sorted)
    depth = nx.shortest_path_length(search, "A")
    touched = {node: min(map(depth.__getitem__, graph[node])) for node in graph}
    below = {node: {node, *nx.descendants(search, node)} for node in asked}
    return Question(
        text="A depth-first search starts at A, which has depth 0. Of several new neighbours it always takes "
        "the first in the alphabet. A node's low is the least depth that it, or any node below it in the "
        "tree, touches by an edge, whether that is a tree edge or not. "
        f"What are the lows of {listed(asked)}?",
        right=[min(map(touched.__getitem__, below[node])) for node in asked],
        explanation=f"The search comes to these nodes and depths: "
        f"{', '.join(f'{n} {depth[n]}' for n in search)}.",
        effort=int(max(depth.values())) + 1,
        tempting=[touched[node] for node in asked],
        shape=typed.NUMBERS,
        drawing=road_map(graph),
    )


@problem("Join them all", _prices, 2, 3, "cheap edges that close a cycle")
def tree(*prices: int) -> Question | None:
    graph = _map(prices)
    best: Graph = nx.minimum_spanning_tree(graph)
    least = best.size("weight")
    dearest = max(price for _, _, price in best.edges(data="weight"))
    return Question(
        text="Mark edges that join all twelve nodes as cheaply as possible.",
        right=list(best.edges),
        explanation=f"They cost {least:g}. Any spanning tree of that price is right.",
        effort=sum(price < dearest and not best.has_edge(a, b) for a, b, price in graph.edges(data="weight")),
        tempting=[path[-2:] for path in nx.single_source_dijkstra_path(graph, "A").values() if path[1:]],
        fault=lambda roads: tree_fault(graph, sorted(roads)),
        drawing=road_map(graph, "edges"),
    )


def _reach(rng: Random) -> Given:
    towers = rng.sample(TOWERS, len(TOWERS))
    return ["".join(sorted(rng.sample(towers[: rng.choice([3, 4, 7, 7])], 2 + n % 2))) for n in range(7)]


def _plans(towers: Collection[str]) -> tuple[dict[str, str], dict[str, str], dict[str, str]]:
    """What each field reaches, a largest matching, and that of first come, first served."""
    reach = dict(zip(FIELDS, towers, strict=True))
    graph: Graph = nx.Graph([(field, tower) for field in FIELDS for tower in reach[field]])
    # Not `maximum_matching`, whose choice among equals differs from one process to the next.
    best = dict(sorted(map(sorted, nx.max_weight_matching(graph))))
    greedy: dict[str, str] = {}
    for field in FIELDS:
        free = [tower for tower in reach[field] if tower not in greedy.values()]
        if free:
            greedy[field] = free[0]
    return reach, best, greedy


@problem("Moving over", _reach, 5, 5, "edges on the shortest augmenting path")
def augmenting(*towers: str) -> Question | None:
    reach, _, used = _plans(towers)
    graph = nx.DiGraph([(t, f) if used.get(f) == t else (f, t) for f in FIELDS for t in reach[f]])
    free = [tower for tower in TOWERS if tower in graph and tower not in used.values()]
    paths = [path for f in FIELDS if f not in used for path in nx.all_simple_paths(graph, f, free)]
    if not paths:
        return None
    shortest = min(paths, key=len)
    return Question(
        text=f"{_ONE_EACH} The thick edges are in use. Find an augmenting path, from a dry field to a "
        "free tower.",
        right=shortest,
        explanation="Its edges are unused and used in turn. Any such path is right, from either end.",
        effort=len(shortest) - 1,
        tempting=[shortest[0], shortest[-1]],
        fault=lambda path: (
            "" if list(path) in paths or [*path[::-1]] in paths else "That is no augmenting path."
        ),
        position=(reach, used),
        drawing=two_rows(reach, TOWERS, used),
    )


@problem("The most pairs", _reach, 2, 2, "augmenting paths after the greedy start")
def matching(*towers: str) -> Question | None:
    reach, best, greedy = _plans(towers)
    return Question(
        text=f"{_ONE_EACH} A circle is a field with a tower in its reach. Mark pairs that water as many "
        "fields as possible.",
        right=best,
        explanation=f"Any matching with {len(best)} pairs is right.",
        effort=len(best) - len(greedy),
        tempting=greedy,
        fault=lambda pairs: matching_fault(reach, sorted(pairs), most=len(best)),
        drawing=pairings(reach, TOWERS),
    )


@problem("Hall's proof", _reach, 4, 4, "fields in the smallest proof")
def crowd(*towers: str) -> Question | None:
    reach, _, greedy = _plans(towers)
    supply = Supply(dict.fromkeys(FIELDS, 1), reach, dict.fromkeys(TOWERS, 1))
    smallest = smallest_proof(supply, most=len(FIELDS))
    if not smallest or not supply.proof_fault(FIELDS):
        return None
    return Question(
        text=f"{_ONE_EACH} Prove that some field must stay dry: mark fields that together reach fewer "
        "towers than there are marked fields.",
        right=smallest,
        explanation=f"They reach only {listed(supply.towers_of(smallest))}. Any such set is right.",
        effort=len(smallest),
        tempting=set(FIELDS) - greedy.keys(),
        fault=supply.proof_fault,
        drawing=two_rows(reach, TOWERS),
    )
