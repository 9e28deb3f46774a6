"""The problems of lessons 14 to 16: weighted paths, spanning trees and matchings."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from itertools import combinations
from random import Random
from typing import Any

import networkx as nx

from gamekit.classroom.sheets.drawings import on_cells, pairings, road_map, two_rows
from gamekit.classroom.sheets.garden_problems import gardens
from gamekit.classroom.sheets.problem import LETTERS, Given, problem, table
from gamekit.core.words import listed
from gamekit.course.checking import typed
from gamekit.course.checking.question import Question
from gamekit.sanssouci import Garden

NODES = LETTERS[:12]
ROADS = ["AB", "BC", "CD", "EF", "FG", "GH", "IJ", "JK", "KL", "AE", "BF", "CG", "DH", "EI", "FJ", "GK", "HL"]
ROADS += ["AF", "CF", "CH", "FI", "FK", "HK"]
Graph = Any
FIELDS, TOWERS = "ABCDEFG", "TUVWXYZ"
_ONE_EACH = "Each of the towers T to Z has water for one of the fields A to G."


def _prices(rng: Random) -> Given:
    return [rng.randint(1, 15) for _ in ROADS]


def _map(prices: Collection[int]) -> tuple[dict[str, int], Graph]:
    """The price of each road, and the same as a graph."""
    price_of = dict(zip(ROADS, prices, strict=True))
    return price_of, nx.Graph([(road[0], road[1], {"weight": price}) for road, price in price_of.items()])


def _first_offers(graph: Graph) -> dict[str, list[str]]:
    """The paths from A of a search that fixes each node's cost when it finds it."""
    paths, waiting = {"A": ["A"]}, {"A"}
    while waiting:
        here = min(sorted(waiting), key=lambda n: nx.path_weight(graph, paths[n], "weight"))
        waiting.remove(here)
        found = {node: [*paths[here], node] for node in graph[here] if node not in paths}
        paths |= found
        waiting |= found.keys()
    return paths


@problem("The order of visits", _prices, 6, 6, "visits")
def visits(*prices: int) -> Question | None:
    price_of, graph = _map(prices)
    costs = nx.single_source_dijkstra_path_length(graph, "A")
    order = sorted(costs, key=costs.__getitem__)
    if len({costs[node] for node in order[:7]}) < 7:
        return None
    offers = _first_offers(graph)
    return Question(
        text="Dijkstra's algorithm starts at A. Which six nodes does it visit first, in order? A is one.",
        right=order[:6],
        explanation=f"It visits in the order of cost: {listed(costs[node] for node in order[:6])}.",
        effort=6,
        tempting=sorted(offers, key=lambda node: nx.path_weight(graph, offers[node], "weight"))[:6],
        shape=typed.PATH,
        position=graph,
        drawing=road_map(price_of),
    )


def path_fault(graph: Graph, best: list[str], path: Sequence[str]) -> str:
    """Why a path is not as good as the `best`, or "". Without arrows, it may begin at either end."""
    ends = [(best[0], best[-1])] if graph.is_directed() else [(best[0], best[-1]), (best[-1], best[0])]
    if (*path[:1], *path[-1:]) not in ends or not nx.is_path(graph, path):
        return f"That is no path from {best[0]} to {best[-1]}{' along the arrows' * graph.is_directed()}."
    cost, least = nx.path_weight(graph, list(path), "weight"), nx.path_weight(graph, best, "weight")
    return "" if cost == least else f"That costs {cost}, and {least} is possible."


@problem("Find the way", _prices, 5, 5, "edges on the path")
def way(*prices: int) -> Question | None:
    price_of, graph = _map(prices)
    best = nx.dijkstra_path(graph, "I", "D")
    least = nx.path_weight(graph, best, "weight")

    return Question(
        text="Find a cheapest path from I to D.",
        right=best,
        explanation=f"It costs {least}. Any path of that price is right.",
        effort=len(best) - 1,
        tempting="IFCD",
        shape=typed.PATH,
        fault=partial(path_fault, graph, best),
        position=graph,
        drawing=road_map(price_of, "path"),
        clicks="Click the nodes in order.",
    )


def _visits(graph: Graph, estimate: Mapping[str, int]) -> list[str]:
    """The order in which A* visits nodes from A until L, or none if there is ever a tie."""
    costs, order = {"A": 0}, list[str]()
    while "L" not in order:
        waiting = sorted((cost + estimate[node], node) for node, cost in costs.items() if node not in order)
        if waiting[1:] and waiting[0][0] == waiting[1][0]:
            return []
        here = waiting[0][1]
        order.append(here)
        for there, edge in graph[here].items():
            offer = costs[here] + edge["weight"]
            costs[there] = min(offer, costs.get(there, offer))
    return order


@problem("A* knows where it is going", _prices, 7, 7, "visits")
def guided(*prices: int) -> Question | None:
    price_of, graph = _map(prices)
    left = nx.single_source_dijkstra_path_length(graph, "L")
    estimate = {node: int(left[node]) * 2 // 3 for node in NODES}  # consistent, as the true cost is
    order, costs = _visits(graph, estimate), nx.single_source_dijkstra_path_length(graph, "A")
    return Question(
        text="A\\* searches from A to L, with these estimates of the cost from each node to L."
        + table(["node", *NODES], [["estimate", *estimate.values()]])
        + "In which order does it visit nodes, beginning with A and ending with L?",
        right=order,
        explanation=f"Cost plus estimate is {listed(costs[node] + estimate[node] for node in order)}.",
        effort=len(order),
        tempting=sorted(order, key=costs.__getitem__),
        shape=typed.PATH,
        position=(graph, estimate),
        drawing=road_map(price_of, "order"),
        clicks="Click the nodes in order.",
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
        shape=typed.CELLS,
        position=garden,
        drawing=on_cells(garden, stars=[goal], choices=sorted(garden.occupied() - {goal})),
        clicks="Click each tile.",
    )


def _few_roads(rng: Random) -> Given:
    return sorted(rng.sample(ROADS, 15)), sorted(rng.sample(NODES[1:], 4))


@problem("Depths and lows", _few_roads, 7, 8, "levels in the tree")
def lows(roads: list[str], asked: list[str]) -> Question | None:
    graph = nx.Graph([(road[0], road[1]) for road in roads])
    if len(graph) < len(NODES) or not nx.is_connected(graph):
        return None
    search = nx.dfs_tree(graph, "A", sort_neighbors=sorted)
    depth = nx.shortest_path_length(search, "A")
    below = {node: {node, *nx.descendants(search, node)} for node in asked}
    return Question(
        text="A depth-first search starts at A, which has depth 0. Of several new neighbours it always takes "
        "the first in the alphabet. A node's low is the least depth that it, or any node below it in the "
        f"tree, touches by an edge, whether that is a tree edge or not. What are the lows of "
        f"{listed(asked)}?",
        right=[min(depth[near] for each in below[node] for near in graph[each]) for node in asked],
        explanation=f"The search comes to these nodes and depths: "
        f"{', '.join(f'{n} {depth[n]}' for n in search)}.",
        effort=int(max(depth.values())) + 1,
        tempting=[min(depth[near] for near in graph[node]) for node in asked],
        shape=typed.NUMBERS,
        position=graph,
        drawing=road_map(dict.fromkeys(roads)),
    )


def _refused(graph: Graph, tree: Graph) -> int:
    dearest = max(price for _, _, price in tree.edges(data="weight"))
    return sum(price < dearest and not tree.has_edge(a, b) for a, b, price in graph.edges(data="weight"))


@problem("Join them all", _prices, 2, 3, "cheap edges that close a cycle")
def tree(*prices: int) -> Question | None:
    price_of, graph = _map(prices)
    best = nx.minimum_spanning_tree(graph)
    least = best.size("weight")

    def fault(roads: frozenset[str]) -> str:
        others = sorted(roads - price_of.keys())
        if others:
            return f"There is no edge {listed(others)}."
        chosen = nx.Graph([(road[0], road[1]) for road in roads])
        if len(chosen) < len(graph) or not nx.is_connected(chosen):
            return "These edges do not join all nodes."
        price = sum(price_of[road] for road in roads)
        return "" if price == least else f"They cost {price}, and {least:g} is possible."

    return Question(
        text="Mark edges that join all twelve nodes as cheaply as possible.",
        right=list(best.edges),
        explanation=f"They cost {least:g}. Any spanning tree of that price is right.",
        effort=_refused(graph, best),
        tempting=[path[-2:] for path in nx.single_source_dijkstra_path(graph, "A").values() if path[1:]],
        shape=typed.PAIRS,
        fault=fault,
        position=graph,
        drawing=road_map(price_of, "edges"),
        clicks="Click the price of each edge.",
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
        shape=typed.PATH,
        fault=lambda path: (
            "" if list(path) in paths or [*path[::-1]] in paths else "That is no augmenting path."
        ),
        position=(reach, used),
        drawing=two_rows(reach, TOWERS, used),
        clicks="Click the nodes in order.",
    )


@problem("The most pairs", _reach, 2, 2, "augmenting paths after the greedy start")
def matching(*towers: str) -> Question | None:
    reach, best, greedy = _plans(towers)

    def fault(pairs: frozenset[str]) -> str:
        others = sorted(pair for pair in pairs if pair[1] not in reach.get(pair[0], ""))
        if others:
            return f"There is no pair {listed(others, 'or')}."
        if len(set("".join(pairs))) < 2 * len(pairs):
            return "A field or a tower is used twice."
        return "" if len(pairs) == len(best) else f"That waters {len(pairs)}, and {len(best)} is possible."

    return Question(
        text=f"{_ONE_EACH} A circle is a field with a tower in its reach. Mark pairs that water as many "
        "fields "
        "as possible.",
        right=best,
        explanation=f"Any matching with {len(best)} pairs is right.",
        effort=len(best) - len(greedy),
        tempting=greedy,
        shape=typed.PAIRS,
        fault=fault,
        position=reach,
        drawing=pairings(reach, TOWERS),
        clicks="Click each pair.",
    )


@problem("Hall's proof", _reach, 4, 4, "fields in the smallest proof")
def crowd(*towers: str) -> Question | None:
    reach, _, greedy = _plans(towers)

    def within(fields: Collection[str]) -> list[str]:
        return sorted({tower for field in fields for tower in reach[field]})

    def fault(fields: Collection[str]) -> str:
        others = sorted(set(fields) - set(FIELDS))
        if others:
            return f"There is no field {listed(others, 'or')}."
        room = len(within(fields))
        return "" if room < len(fields) else f"They reach {room} towers, which proves nothing."

    proofs = (fields for size in range(2, 8) for fields in combinations(FIELDS, size) if not fault(fields))
    smallest = next(proofs, None)
    if not smallest or not fault(FIELDS):
        return None
    return Question(
        text=f"{_ONE_EACH} Prove that some field must stay dry: mark fields that together reach fewer "
        "towers than there are marked fields.",
        right=smallest,
        explanation=f"They reach only {listed(within(smallest))}. Any such set is right.",
        effort=len(smallest),
        tempting=set(FIELDS) - greedy.keys(),
        shape=typed.LETTERS,
        fault=fault,
        position=reach,
        drawing=two_rows(reach, TOWERS),
        clicks="Click each field.",
    )


SHEETS = {14: (way, visits, guided), 15: (needed, lows, tree), 16: (augmenting, matching, crowd)}
