"""The problems of lessons 14 to 16: weighted paths, spanning trees and matchings."""

from collections.abc import Collection
from itertools import combinations, pairwise
from random import Random
from typing import Any

import networkx as nx

from gamekit.core.drawing import svg
from gamekit.core.drawing.svg import Picture
from gamekit.core.words import listed
from gamekit.course.classroom.sheets import forms
from gamekit.course.classroom.sheets.garden_problems import gardens, ringed
from gamekit.course.classroom.sheets.problem import LETTERS, Given, Posed, problem, table
from gamekit.sanssouci import Garden

PLACES = {letter: divmod(number, 4) for number, letter in enumerate(LETTERS[:12])}
ROADS = ["AB", "BC", "CD", "EF", "FG", "GH", "IJ", "JK", "KL", "AE", "BF", "CG", "DH", "EI", "FJ", "GK", "HL"]
ROADS += ["AF", "CF", "CH", "FI", "FK", "HK"]
Graph = Any
TILES, HOSTS = "ABCDEFG", "TUVWXYZ"


def _prices(rng: Random) -> Given:
    return [rng.randint(1, 15) for _ in ROADS]


def _map(prices: Collection[int]) -> Graph:
    return nx.Graph(
        [(road[0], road[1], {"weight": price}) for road, price in zip(ROADS, prices, strict=True)]
    )


def _drawn(graph: Graph) -> Picture:
    """On a fixed grid, so that no student gets a more tangled drawing than another."""
    at = {node: (35 + 110 * column, 30 + 80 * row) for node, (row, column) in PLACES.items()}
    parts = []
    for a, b, price in graph.edges(data="weight"):
        x, y = (at[a][0] + at[b][0]) / 2, (at[a][1] + at[b][1]) / 2
        parts += [svg.polyline([at[a], at[b]], svg.MUTED, 1.5), svg.circle((x, y), 11, svg.PAPER)]
        parts.append(svg.text(x, y + 5, price, 14, anchor="middle"))
    for node, (x, y) in at.items():
        parts.append(svg.circle((x, y), 15, svg.PANEL, stroke=svg.INK))
        parts.append(svg.text(x, y + 5, node, 15, anchor="middle", bold=True))
    return svg.document(400, 220, "A graph with a price on each edge", *parts)


def _first_offers(graph: Graph) -> dict[str, list[str]]:
    """The paths from A of a search that fixes each node's cost when it finds it."""
    paths, waiting = {"A": ["A"]}, {"A"}
    while waiting:
        waiting.remove(here := min(sorted(waiting), key=lambda n: nx.path_weight(graph, paths[n], "weight")))
        found = {node: [*paths[here], node] for node in graph[here] if node not in paths}
        paths |= found
        waiting |= found.keys()
    return paths


@problem("Dijkstra's algorithm", _prices, 4, 5, "edges on the path")
def cheapest(*prices: int) -> Posed | None:
    graph = _map(prices)
    path = nx.dijkstra_path(graph, "A", "L")
    return Posed(
        text="What does the cheapest path from A to L cost?",
        answer=nx.path_weight(graph, path, "weight"),
        why=f"One such path is {' '.join(path)}.",
        effort=len(path) - 1,
        tempting=nx.path_weight(graph, _first_offers(graph)["L"], "weight"),
        position=graph,
        draw=lambda: _drawn(graph),
    )


@problem("The order of visits", _prices, 6, 6, "visits")
def visits(*prices: int) -> Posed | None:
    graph = _map(prices)
    costs = nx.single_source_dijkstra_path_length(graph, "A")
    order = sorted(costs, key=costs.__getitem__)
    if len({costs[node] for node in order[:7]}) < 7:
        return None
    offers = _first_offers(graph)
    return Posed(
        text="Dijkstra's algorithm starts at A. Name the first six nodes that it visits, beginning with A.",
        answer=order[:6],
        why=f"It visits in the order of cost: {listed(costs[node] for node in order[:6])}.",
        effort=6,
        tempting=sorted(offers, key=lambda node: nx.path_weight(graph, offers[node], "weight"))[:6],
        form=forms.PATH,
        position=graph,
        draw=lambda: _drawn(graph),
    )


@problem("Find the way", _prices, 5, 5, "edges on the path")
def way(*prices: int) -> Posed | None:
    graph = _map(prices)
    best = nx.dijkstra_path(graph, "I", "D")
    least = nx.path_weight(graph, best, "weight")

    def fault(path: tuple[str, ...]) -> str:
        if path[:1] + path[-1:] != ("I", "D") or not all(graph.has_edge(*step) for step in pairwise(path)):
            return "That is no path from I to D."
        price = nx.path_weight(graph, list(path), "weight")
        return "" if price == least else f"That costs {price}, and {least} is possible."

    return Posed(
        text="Name the nodes of a cheapest path from I to D.",
        answer=best,
        why=f"It costs {least}. Any path of that price is right.",
        effort=len(best) - 1,
        tempting="IFCD",
        form=forms.PATH,
        fault=fault,
        position=graph,
        draw=lambda: _drawn(graph),
    )


@problem("Tiles that every route needs", gardens(0.62, 1), 3, 3, "such tiles")
def needed(text: str, row: int, column: int) -> Posed | None:
    garden, goal = Garden.from_text(text), (row, column)
    if goal not in garden.reach(1):
        return None
    graph = garden.graph()
    path = [cell for cell in nx.shortest_path(graph, (1, column), goal)[:-1] if cell[0] > 1]
    cuts = {cell for cell in path if not nx.has_path(graph.subgraph(set(graph) - {cell}), (1, column), goal)}
    return Posed(
        text=f"Name every tile below row 1 that all routes from row 1 to {goal} pass. Leave out {goal} "
        "itself.",
        answer=cuts,
        why="Take one route, and try for each of its tiles whether a way leads round it.",
        effort=len(cuts),
        tempting=path,
        form=forms.CELLS,
        position=garden,
        marks=ringed(goal),
    )


def _refused(graph: Graph, tree: Graph) -> int:
    dearest = max(price for _, _, price in tree.edges(data="weight"))
    return sum(price < dearest and not tree.has_edge(a, b) for a, b, price in graph.edges(data="weight"))


@problem("Kruskal's algorithm", _prices, 2, 3, "cheap edges that close a cycle")
def lightest(*prices: int) -> Posed | None:
    graph = _map(prices)
    tree: Graph = nx.minimum_spanning_tree(graph)
    taken = sorted(price for _, _, price in tree.edges(data="weight"))
    return Posed(
        text="What do the edges of a minimum spanning tree of this graph cost together?",
        answer=sum(taken),
        why=f"Kruskal's algorithm takes {' + '.join(map(str, taken))}.",
        effort=_refused(graph, tree),
        tempting=sum(sorted(prices)[:11]),
        position=graph,
        draw=lambda: _drawn(graph),
    )


@problem("Join them all", _prices, 2, 3, "cheap edges that close a cycle")
def tree(*prices: int) -> Posed | None:
    graph = _map(prices)
    best = nx.minimum_spanning_tree(graph)
    least, price_of = best.size("weight"), dict(zip(ROADS, prices, strict=True))

    def fault(roads: frozenset[str]) -> str:
        if others := sorted(roads - price_of.keys()):
            return f"There is no edge {listed(others)}."
        chosen = nx.Graph([(road[0], road[1]) for road in roads])
        if len(chosen) < len(graph) or not nx.is_connected(chosen):
            return "These edges do not join all nodes."
        price = sum(price_of[road] for road in roads)
        return "" if price == least else f"They cost {price}, and {least:g} is possible."

    return Posed(
        text="Name edges that join all twelve nodes as cheaply as possible.",
        answer=list(best.edges),
        why=f"They cost {least:g}. Any spanning tree of that price is right.",
        effort=_refused(graph, best),
        tempting=[path[-2:] for path in nx.single_source_dijkstra_path(graph, "A").values() if path[1:]],
        form=forms.PAIRS,
        fault=fault,
        position=graph,
        draw=lambda: _drawn(graph),
    )


def _fits(rng: Random) -> Given:
    hosts = rng.sample(HOSTS, len(HOSTS))
    return ["".join(sorted(rng.sample(hosts[: rng.choice([3, 4, 7, 7])], 2 + n % 2))) for n in range(7)]


def _equipment(fits: Collection[str]) -> tuple[dict[str, str], str, dict[str, str], dict[str, str]]:
    """What fits where, the same in words, a largest matching, and that of first come, first served."""
    hosts = dict(zip(TILES, fits, strict=True))
    graph: Any = nx.Graph([(tile, host) for tile in TILES for host in hosts[tile]])
    # Not `maximum_matching`, whose choice among equals differs from one process to the next.
    best = dict(sorted(map(sorted, nx.max_weight_matching(graph))))
    greedy: dict[str, str] = {}
    for tile in TILES:
        if free := [host for host in hosts[tile] if host not in greedy.values()]:
            greedy[tile] = free[0]
    rows = table(["tile", *TILES], [["fits", *map(" ".join, fits)]])
    return hosts, f"Each of the hosts T to Z can take one tile of equipment.{rows}", best, greedy


@problem("Rehousing", _fits, 1, 1, "augmenting paths after the greedy start")
def placed(*fits: str) -> Posed | None:
    hosts, words, best, greedy = _equipment(fits)
    graph = nx.DiGraph([(t, h) if greedy.get(t) != h else (h, t) for t in TILES for h in hosts[t]])
    ends = [
        (t, h) for t in TILES for h in HOSTS if t not in greedy and h not in greedy.values() and h in graph
    ]
    paths = [path for end in ends if nx.has_path(graph, *end) for path in nx.all_simple_paths(graph, *end)]
    if not paths or min(map(len, paths)) != 6:
        return None
    pairs = ", ".join(tile + host for tile, host in greedy.items())
    return Posed(
        text=f"{words}The pairs {pairs} are placed. Name an augmenting path, from a tile that is not placed "
        "to a free host.",
        answer=min(paths, key=len),
        why="Its edges are in turn outside and inside the matching. Any such path is right.",
        effort=len(best) - len(greedy),
        tempting=min(paths, key=len)[::5],
        form=forms.PATH,
        fault=lambda path: "" if list(path) in paths else "That is no augmenting path.",
        position=hosts,
    )


@problem("Place them all", _fits, 2, 2, "augmenting paths after the greedy start")
def matching(*fits: str) -> Posed | None:
    hosts, words, best, greedy = _equipment(fits)

    def fault(pairs: frozenset[str]) -> str:
        if misfits := sorted(pair for pair in pairs if pair[1] not in hosts.get(pair[0], "")):
            return f"{listed(misfits)}: that tile does not fit that host."
        if len(set("".join(pairs))) < 2 * len(pairs):
            return "A tile or a host is used twice."
        return "" if len(pairs) == len(best) else f"That places {len(pairs)}, and {len(best)} is possible."

    return Posed(
        text=f"{words}Place as many tiles as you can. Name each pair of a tile and its host.",
        answer=best,
        why=f"{len(best)} can be placed. Any matching of that size is right.",
        effort=len(best) - len(greedy),
        tempting=greedy,
        form=forms.PAIRS,
        fault=fault,
        position=hosts,
    )


@problem("Hall's proof", _fits, 4, 4, "tiles in the smallest proof")
def crowd(*fits: str) -> Posed | None:
    hosts, words, _, greedy = _equipment(fits)

    def fault(tiles: Collection[str]) -> str:
        if others := sorted(set(tiles) - set(TILES)):
            return f"There is no tile {listed(others)}."
        room = len({host for tile in tiles for host in hosts[tile]})
        return "" if room < len(tiles) else f"These {len(tiles)} fit {room} hosts, which proves nothing."

    proofs = (tiles for size in range(2, 5) for tiles in combinations(TILES, size) if not fault(tiles))
    if not (smallest := next(proofs, None)) or not fault(TILES):
        return None
    return Posed(
        text=f"{words}Prove that not all can be placed: name tiles that have too few hosts between them.",
        answer=smallest,
        why=f"They fit only {listed(sorted({h for tile in smallest for h in hosts[tile]}))}. Any such "
        "set is right.",
        effort=len(smallest),
        tempting=set(TILES) - greedy.keys(),
        form=forms.LETTERS,
        fault=fault,
        position=hosts,
    )


SHEETS = {14: (cheapest, visits, way), 15: (needed, lightest, tree), 16: (placed, matching, crowd)}
