"""The problems of lessons 19 and 20: negative weights and directed graphs."""

import math
from collections.abc import Iterable
from functools import partial
from random import Random
from typing import Any

import networkx as nx

from gamekit.classroom.sheets.drawings import road_map
from gamekit.classroom.sheets.graph_problems import NODES, ROADS, Graph, hasty_paths, road_graph
from gamekit.classroom.sheets.problem import Given, problem
from gamekit.core.words import listed
from gamekit.course.checking import typed
from gamekit.course.checking.judges import order_fault, path_fault
from gamekit.course.checking.question import Question
from gamekit.graphs.words import number


def _arrows(rng: Random) -> Given:
    """Sixteen of the roads, each in a random direction."""
    return sorted(rng.choice([road, road[::-1]]) for road in rng.sample(ROADS, 16))


def _acyclic_arrows(rng: Random) -> Given:
    order = rng.sample(NODES, len(NODES))
    return sorted("".join(sorted(road, key=order.index)) for road in rng.sample(ROADS, 16))


def _prices_from_a(rng: Random) -> Given:
    """Each road leads to its later letter, so there is no cycle."""
    return [[road, rng.randint(-6, 9)] for road in sorted(ROADS)]


def _prices(rng: Random) -> Given:
    return [[arrow, rng.randint(-5, 9)] for arrow in _arrows(rng)]


def _priced(edges: Iterable[Any]) -> Graph:
    return road_graph((f"{arrow}{price}" for arrow, price in edges), directed=True)


@problem("A path with negative weights", _prices_from_a, 5, 5, "edges on the path")
def bargain(*edges: Any) -> Question | None:
    graph = _priced(edges)
    best = nx.bellman_ford_path(graph, "A", "L")
    return Question(
        text="Find a cheapest path from A to L along the arrows. Some weights are negative.",
        right=best,
        explanation=f"It costs {nx.path_weight(graph, best, 'weight')}. Any path of that cost is right.",
        effort=len(best) - 1,
        tempting=hasty_paths(graph, better_offers=True)["L"],
        fault=partial(path_fault, graph, best=best),
        drawing=road_map(graph, "path"),
    )


def _few_prices(rng: Random) -> Given:
    """The upper two rows of nodes."""
    return [[arrow, price] for arrow, price in _prices(rng) if max(arrow) <= "H"]


@problem("Two rounds of Bellman-Ford", _few_prices, 3, 4, "costs that fall in the second round")
def rounds(*edges: Any) -> Question | None:
    cost, after = dict.fromkeys(NODES[:8], math.inf) | {"A": 0}, []
    for _ in range(2):
        for (here, there), price in sorted(edges):
            cost[there] = min(cost[there], cost[here] + price)
        after.append([cost[node] for node in NODES[1:8]])
    if math.inf in after[1]:
        return None
    return Question(
        text="Bellman-Ford starts at A. Each round relaxes the edges out of A, then those out of B, and so "
        "on. What are the costs of B, C, D, E, F, G and H after two rounds?",
        right=after[1],
        explanation=f"After the first round they are {listed(map(number, after[0]))}.",
        effort=sum(first != second for first, second in zip(*after, strict=True)),
        tempting=[0 if each == math.inf else each for each in after[0]],
        shape=typed.NUMBERS,
        drawing=road_map(_priced(edges)),
    )


@problem("Money for ever", _prices, 4, 5, "edges on the only negative cycle")
def profit(*edges: Any) -> Question | None:
    graph = _priced(edges)
    cycles = nx.simple_cycles(graph)
    weights = {tuple(cycle): nx.path_weight(graph, [*cycle, cycle[0]], "weight") for cycle in cycles}
    negative = [cycle for cycle in weights if weights[cycle] < 0]
    if len(negative) != 1 or len(weights) < 3:
        return None
    return Question(
        text="This graph has exactly one negative cycle. Mark its nodes.",
        right=set(negative[0]),
        explanation=f"Its weights add up to {weights[negative[0]]}.",
        effort=len(negative[0]),
        tempting=min((sorted(cycle) for cycle in weights), key=lambda nodes: (len(nodes), nodes)),
        drawing=road_map(graph, "nodes"),
    )


@problem("The finishing order", _arrows, 3, 3, "starts of the search")
def finishing(*arrows: str) -> Question | None:
    graph = road_graph(arrows, directed=True)
    found = list(nx.dfs_preorder_nodes(graph))
    return Question(
        text="A depth-first search follows the arrows. Whenever it has a choice of a start or of an edge, it "
        "takes the first letter in the alphabet. In which order do the twelve nodes finish?",
        right=list(nx.dfs_postorder_nodes(graph)),
        explanation=f"They are found in the order {listed(found)}.",
        effort=len(NODES) - len(list(nx.dfs_edges(graph))),
        tempting=found[::-1],
        drawing=road_map(graph, "order"),
    )


@problem("A topological order", _acyclic_arrows, 5, 5, "edges on the longest path")
def forwards(*arrows: str) -> Question | None:
    graph = road_graph(arrows, directed=True)
    return Question(
        text="Put all twelve nodes into a topological order.",
        right=list(nx.lexicographical_topological_sort(graph)),
        explanation="Any order in which every arrow points forwards is right.",
        effort=nx.dag_longest_path_length(graph),
        tempting=list(nx.dfs_preorder_nodes(graph)),
        fault=partial(order_fault, graph),
        drawing=road_map(graph, "order"),
    )


@problem("A strong component", _arrows, 6, 6, "nodes in the component")
def strong(*arrows: str) -> Question | None:
    graph = road_graph(arrows, directed=True)
    reached = {"F", *nx.descendants(graph, "F")}
    component = reached & {"F", *nx.ancestors(graph, "F")}
    return Question(
        text="Mark all nodes of the strong component of F, with F itself.",
        right=component,
        explanation="These are the nodes that F can reach, and that can also reach F.",
        effort=len(component),
        tempting=reached,
        drawing=road_map(graph, "nodes"),
    )
