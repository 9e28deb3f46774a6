"""The exercises of lesson 19, Negative weights. The model answers are in the solved notebook."""

import math
from collections.abc import Iterator
from random import Random
from typing import Any

import networkx as nx

from gamekit.course import Exercise, Growth, Question, shapes
from gamekit.course.checking.judges import missing_edge, path_fault
from gamekit.course.checking.puzzles import predicted_run
from gamekit.course.material import arrows, price_maps
from gamekit.course.material.arrows import Arrows

MARKET = arrows.as_networkx(
    {
        "Grain": {"Flour": 2, "Eggs": 5},
        "Flour": {"Bread": 1},
        "Eggs": {"Flour": -4, "Cake": 1},
        "Bread": {"Cake": 2},
        "Cake": {},
    }
)
_PLACES = {"Grain": (0, 0), "Flour": (1.4, 1.6), "Eggs": (1.4, 0.6), "Bread": (3, 1.6), "Cake": (3, 0)}
nx.set_node_attributes(MARKET, _PLACES, "pos")
WITH_FAIR = MARKET.copy()
WITH_FAIR.add_edge("Cake", "Grain", weight=-5)

cake = Question(
    "The cheapest cake",
    right=4,
    explanation="Grain, Eggs, Flour, Bread, Cake costs 5 - 4 + 1 + 2 = 4. The best path begins with the most "
    "expensive edge.",
    mistakes={
        5: "That is the way through the Mill. There is a cheaper way to get Flour.",
        6: "That is the way through the Kitchen. Can you use the card that pays you?",
    },
)


def _weighted(rng: Random, size: int, weights: range) -> Arrows:
    plain = arrows.random_arrows(rng, size)
    return {here: {there: rng.choice(weights) for there in plain[here]} for here in plain}


def _trips(rng: Random) -> Iterator[tuple[Arrows, Any, Any]]:
    yield {"A": {}}, "A", "A"
    for number in range(70):
        graph = _weighted(rng, 3 + number // 8, range(10))
        start = rng.choice(list(graph))
        paths = nx.single_source_dijkstra_path(arrows.as_networkx(graph), start)
        yield graph, start, max(paths, key=lambda goal: len(paths[goal]))
    yield {"A": {"B": 1, "C": 5}, "B": {"C": 1}, "C": {}}, "A", "C"
    yield {"A": {"B": 2, "C": 3}, "B": {"C": 2}, "C": {}}, "A", "C"


def _cheapest(graph: Arrows, start: Any, goal: Any) -> list[Any]:
    return list(nx.dijkstra_path(arrows.as_networkx(graph), start, goal))


def _judge_path(path: list[Any], graph: Arrows, start: Any, goal: Any) -> str:
    return path_fault(arrows.as_networkx(graph), path, _cheapest(graph, start, goal))


cheapest_path = Exercise(
    "A cheapest path",
    cases=_trips,
    seconds=1,
    expected=_cheapest,
    judge=_judge_path,
    returns=shapes.NODES,
    mistakes={"The path leads from the goal to the start. Reverse it.": lambda *case: _cheapest(*case)[::-1]},
    growth=Growth(
        lambda rng: ((price_maps.shortcuts(30), 0, 29), (price_maps.shortcuts(480), 0, 479)),
        most=50,
        advice="The large graph has 16 times the edges. Use the heap, and visit each node once. To test "
        "whether a node is finished, use a dict or a set: `in` reads a list from its start.",
    ),
    smaller=lambda *case: (c for c in arrows.smaller(*case) if nx.has_path(arrows.as_networkx(c[0]), *c[1:])),
    draw=arrows.draw,
    shortcuts=("shortest_path", "dijkstra_path", "single_source_dijkstra", "bellman_ford_path"),
    hints=(
        "Start from your `dijkstra` of lesson 14. A node is finished if it is in `parent`.",
        "Push `(so_far + price, there, here)`. When you accept an offer, its third part is the parent.",
        "Begin with `path = [goal]`, append parents until you reach `start`, and reverse the list.",
    ),
)

too_early = Question(
    "Dijkstra at the market",
    right=2,
    explanation="Flour waits at 2 and Eggs at 5, so Flour is visited first. The better offer of 5 - 4 = 1 "
    "comes too late.",
    mistakes={1: "That is the true cost. But is Flour visited before Eggs, or after?"},
)

shifted = Question(
    "Adding 4 to every weight",
    right="no",
    choices=("yes", "no"),
    explanation="A path gets 4 more for each of its edges, so long paths lose. The best path to Cake has "
    "four edges, and now costs 20. Grain, Eggs, Cake has two edges, and now costs only 14.",
    mistakes={"yes": "How much is added to a path with two edges? And to a path with four?"},
)

be_bellman_ford = predicted_run(
    "Be Bellman-Ford",
    lambda last: last.distance == {"Grain": 0, "Flour": 1, "Eggs": 5, "Bread": 2, "Cake": 4},
    praise="The cost of Cake fell three times. Bellman-Ford treats no cost as final until the end.",
    hints=("The edges out of Grain come first. They lower Flour, and then Eggs.",),
)


def _chain(size: int) -> Arrows:
    """A path from node 0 that is listed from its far end, so that each round gets one more node right."""
    return {node: {node + 1: -1} if node + 1 < size else {} for node in reversed(range(size))}


def _complete(size: int) -> Arrows:
    """Every edge, and many of them negative, but every cycle is positive."""
    return {a: {b: 1 + 2 * (a - b) for b in range(size) if b != a} for a in range(size)}


def _without_negative_cycle(rng: Random, size: int) -> Arrows:
    """Adding a height's rise to each edge changes the weight of no cycle."""
    graph = _weighted(rng, size, range(4))
    height = {node: rng.randint(0, 8) for node in graph}
    return {a: {b: price + height[b] - height[a] for b, price in graph[a].items()} for a in graph}


def _starts(rng: Random) -> Iterator[tuple[Arrows, Any]]:
    yield from ((_chain(size), 0) for size in (1, 2, 3, 6))
    yield {"A": {"B": 1}, "B": {"C": 0}, "C": {"B": 0}}, "A"
    yield price_maps.as_dicts(MARKET), "Grain"
    for number in range(50):
        graph = _without_negative_cycle(rng, 3 + number // 7)
        yield graph, rng.choice(list(graph))


def _costs_and_parents(graph: Arrows, start: Any) -> tuple[Arrows, Arrows]:
    costs, paths = nx.single_source_bellman_ford(arrows.as_networkx(graph), start)
    reached, routes = dict[Any, Any](costs), dict[Any, Any](paths)  # type: ignore[arg-type]
    parent = {node: path[-2] for node, path in routes.items() if node != start}
    return {node: reached.get(node, math.inf) for node in graph}, parent


def _read_two_dicts(value: Any) -> tuple[Arrows, Arrows]:
    cost, parent = value
    return dict(cost), {node: before for node, before in dict(parent).items() if before is not None}


def _judge_costs(answer: tuple[Arrows, Arrows], graph: Arrows, start: Any) -> str:
    (cost, parent), (right, reached) = answer, _costs_and_parents(graph, start)
    for node in graph:
        if cost.get(node) != right[node]:
            return f"The cost of {node} should be {right[node]}, not {cost.get(node)}."
        if (node in parent) != (node in reached):
            return f"{node} should have {'a' if node in reached else 'no'} parent."
    for node, before in parent.items():
        if right[before] + graph[before].get(node, math.inf) != right[node]:
            return f"No cheapest path to {node} ends with an edge from {before}."
    if not nx.is_directed_acyclic_graph(nx.DiGraph(list(parent.items()))):
        return "The parents form a cycle, and do not lead to the start. Change a parent only if a cost falls."
    return ""


bellman_ford = Exercise(
    "Bellman-Ford with parents",
    cases=_starts,
    expected=_costs_and_parents,
    judge=_judge_costs,
    returns=shapes.Shape("two dicts, `cost, parent`", _read_two_dicts),
    growth=Growth(
        lambda rng: ((_complete(4), 0), (_chain(120), 0)),
        most=2000,
        advice="A graph with n nodes needs at most n - 1 rounds, and may need all of them.",
        ceiling=2500,
    ),
    smaller=arrows.smaller,
    draw=arrows.draw,
    shortcuts=("single_source_bellman_ford", "bellman_ford_predecessor_and_distance"),
    hints=(
        "Start from your `by_rounds` of lesson 14. `len(graph)` is the number of nodes.",
        "Where you lower `cost[there]`, also set `parent[there] = here`.",
    ),
)

profit = Question(
    "Once round the cycle",
    right=1,
    explanation="The cheapest way to Cake costs 4, and the Fair pays 5. The player has Grain again, and "
    "1 coin more.",
    mistakes={0: "That is the cycle through the Mill. Which way to Cake is the cheapest?"},
)


def _markets(rng: Random) -> Iterator[tuple[Arrows]]:
    yield from (({"A": {}},), ({"A": {"A": -1}},), ({"A": {"B": 1}, "B": {"A": -1}},), (_chain(4),))
    yield ({"A": {}, "B": {"C": 1}, "C": {"B": -2, "A": 0}},)
    for number in range(60):
        size = 3 + number // 9
        yield (_weighted(rng, size, range(-4, 7)) if number % 3 else _without_negative_cycle(rng, size),)
    yield from ((_chain(9) | {8: {0: 7}},), (_chain(45),))


def _cycle(graph: Arrows) -> list[Any]:
    """Without the steps of `graphs.bellman_ford`, which cost far more than the algorithm does."""
    cost: dict[Any, float] = dict.fromkeys(graph, 0)
    parent = {}
    lowered: list[Any] = []
    for _ in graph:
        lowered = []
        for here in graph:
            for there, price in graph[here].items():
                if cost[here] + price < cost[there]:
                    cost[there], parent[there] = cost[here] + price, here
                    lowered = [there]
    if not lowered:
        return []
    trail = lowered
    while parent[trail[-1]] not in trail:
        trail.append(parent[trail[-1]])
    return trail[trail.index(parent[trail[-1]]) :][::-1]


def _judge_cycle(cycle: list[Any], prices: Arrows) -> str:
    graph = arrows.as_networkx(prices)
    if not cycle:
        return "This graph has a negative cycle." if nx.negative_edge_cycle(graph) else ""
    if len(set(cycle)) < len(cycle):
        return "List each node of the cycle only once."
    closed = [*cycle, cycle[0]]
    fault = missing_edge(graph, closed)
    if fault:
        return fault
    weight = nx.path_weight(graph, closed, "weight")
    return "" if weight < 0 else f"The weights of this cycle add up to {weight}, which is not negative."


negative_cycle = Exercise(
    "Find the combination",
    cases=_markets,
    seconds=1,
    expected=_cycle,
    judge=_judge_cycle,
    returns=shapes.NODES,
    mistakes={"The cycle is listed against its arrows. Reverse it.": lambda graph: _cycle(graph)[::-1]},
    growth=Growth(
        lambda rng: ((_complete(4),), (_complete(14),)),
        most=150,
        advice="The graphs have 4 nodes and 14. Run one round for each node. Do not try every cycle.",
        ceiling=1200,
    ),
    smaller=lambda graph: (case for case in arrows.smaller(graph) if case[0]),
    draw=arrows.draw,
    shortcuts=("find_negative_cycle", "negative_edge_cycle", "simple_cycles"),
    hints=(
        "Run `len(graph)` rounds. In each round, remember the last node whose cost fell.",
        "If no cost fell in the last round, return `[]`. Otherwise go to the parent `len(graph)` times.",
        "Now collect nodes along the parents, until you are back at the first one. Reverse the list.",
    ),
)
