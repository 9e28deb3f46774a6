"""The exercises of lesson 14, Weighted paths. The model answers are in the solved notebook."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from heapq import heappop, heappush
from random import Random
from typing import Any

import networkx as nx

from gamekit.course import Exercise, Growth, Mistake, Question, shapes
from gamekit.course.checking.garden_puzzles import tiles_added
from gamekit.course.checking.puzzles import edited_puzzle, predicted_run
from gamekit.course.lesson02 import SEARCHES
from gamekit.course.material import price_maps
from gamekit.course.material.arrows import as_networkx
from gamekit.course.material.islands import Islands
from gamekit.course.material.price_maps import PriceMap
from gamekit.sanssouci import Garden, analysis

GARDEN = Garden.from_text("#########/........./...#..#../#..#...../......#../....#.#..")
ISLANDS = Islands(GARDEN, (3, 6, 3, 3, 3, 4, 12, 4, 3))
BRIDGES = ISLANDS.graph(longest=2)
TARGET = (6, 7)
COSTS = {"A": 0, "B": 3, "C": 8, "D": 6, "E": 13, "F": 9}
TILES_TO_E = {"A": 2, "B": 3, "C": 1, "D": 4, "E": 0, "F": 1}


def _judge_route(garden: Garden) -> str:
    tiles = tiles_added(GARDEN, garden)
    if TARGET not in garden.reach(1):
        raise Mistake(f"{TARGET} is not joined to row 1 yet.", analysis.reach(garden).draw())
    price = sum(price for cell, price in ISLANDS.prices.items() if garden.is_occupied(cell))
    if price > COSTS["E"]:
        cause = "Few tiles are not always cheap ones." if tiles < 4 else ""
        raise Mistake(f"That works for {price}, but there is a cheaper way.", cause=cause)
    return f"{price}, with {tiles} tiles. The way with the fewest tiles needs only 2, and costs 24."


cheap_route = edited_puzzle(
    "The cheapest way down",
    GARDEN,
    _judge_route,
    hints=("Stay out of column 7: one tile there costs as much as four elsewhere.", "Start in column 4."),
)

first_offer = Question(
    "The first offer",
    right=20,
    explanation="C, at 8, is visited before F, at 9. So C finds E first, for 8 + 12, and F's offer of 9 + 4 "
    "comes too late. The first way to be found need not be the cheapest.",
    mistakes={
        13: "That is the true cost. But which of E's two neighbours is visited first?",
        12: "That is the last link alone. Add the cost of getting to it.",
        24: "The link from A to C costs 8: it goes round through column 6.",
    },
)


_COSTS = shapes.Shape(
    "a dict from nodes to numbers, such as {'A': 0, 'B': 3}",
    shapes.dict_of(shapes.ANYTHING.read, shapes.number),
)


def _maps(rng: Random) -> Iterator[tuple[PriceMap, Any]]:
    yield {"A": {}}, "A"
    for number in range(60):
        graph = price_maps.random_map(rng, 3 + number // 7)
        yield graph, rng.choice(list(graph))
    yield price_maps.shortcuts(14), 0
    yield price_maps.as_dicts(nx.Graph((n, n - 1, {"weight": 1}) for n in range(13, 0, -1))), 0


def _costs(graph: PriceMap, start: Any) -> dict[Any, float]:
    return dict(nx.single_source_dijkstra_path_length(as_networkx(graph), start))


def _one_round(graph: PriceMap, start: Any) -> dict[Any, float]:
    cost = dict.fromkeys(graph, math.inf) | {start: 0}
    for here in graph:
        for there, price in graph[here].items():
            cost[there] = min(cost[there], cost[here] + price)
    return cost


def _first_offers(graph: PriceMap, start: Any) -> dict[Any, float]:
    cost: dict[Any, float] = {start: 0}
    heap = [(cost[start], start)]
    while heap:
        so_far, here = heappop(heap)
        for there, price in graph[here].items():
            if there not in cost:
                cost[there] = so_far + price
                heappush(heap, (cost[there], there))
    return cost


def _hops(graph: PriceMap, start: Any) -> dict[Any, int]:
    return dict(nx.single_source_shortest_path_length(as_networkx(graph), start))


_HOPS = "These answers count the edges of a path, whatever their prices."

_all_costs = partial(
    Exercise,
    cases=_maps,
    expected=_costs,
    returns=_COSTS,
    smaller=price_maps.smaller,
    draw=price_maps.draw,
    shortcuts=SEARCHES,
)

rounds = _all_costs(
    "Relax until nothing changes",
    mistakes={
        "These are the costs after a single round. A cost that fell late has not been passed on.": _one_round,
        _HOPS: _hops,
    },
    growth=Growth(
        lambda rng: ((price_maps.shortcuts(4), 0), (price_maps.shortcuts(120), 0)),
        most=4000,
        advice="Stop when a round changes nothing. No fixed number of rounds suits every graph.",
        ceiling=2500,
    ),
    hints=(
        "A round is two loops: over every node, and over that node's edges.",
        "Set a flag to False before each round, and to True whenever a cost falls. Repeat while it is True.",
    ),
    praise="This is the Bellman-Ford algorithm.",
)

be_dijkstra = predicted_run(
    "Be Dijkstra",
    lambda last: last.distance == COSTS and not last.labels,
    praise="E waited at 20 and then at 13, but was visited only once, when no better offer could come.",
    hints=("The small numbers are the best offers so far. Take the yellow node with the lowest.",),
)

heap_search = _all_costs(
    "Dijkstra with a heap",
    mistakes={
        "Each node has the price of the first offer made for it, not of the cheapest.": _first_offers,
        _HOPS: _hops,
    },
    clues={
        "`heap.pop()` takes the last entry of the list. `heappop(heap)` takes the cheapest.": (
            lambda code: code.has("heap.pop()")
        ),
        "`heap.append(...)` does not keep the heap in order. `heappush(heap, ...)` does.": (
            lambda code: code.has("heap.append(_)") and not code.has("heapify(_)") and code.has("heappop(_)")
        ),
    },
    growth=Growth(
        lambda rng: ((price_maps.shortcuts(30), 0), (price_maps.shortcuts(480), 0)),
        most=50,
        advice="The large map has 16 times the edges. Let the heap find the cheapest offer, without looking "
        "through all of them, and go through each node's edges only once. Keep the finished nodes in "
        "a dict or a set: `in` reads a list from its start.",
    ),
    hints=(
        "Take offers off the heap until it is empty. What do you do with one for a node that has a cost?",
        "The first offer to come off the heap for a node is its cost. Then push an offer for each neighbour.",
    ),
)

doubling = Question(
    "Twice the spaces",
    right=4,
    explanation="Twice as many rows, and each twice as long: the table grows with the square of the number "
    "of nodes. The lists only double, since a space never has more than four neighbours.",
    mistakes={2: "The number of rows doubles. What about the length of each row?"},
)


def _towards(graph: PriceMap, start: Any, goal: Any, share: float) -> tuple[Any, ...]:
    return graph, start, goal, {node: int(share * cost) for node, cost in _costs(graph, goal).items()}


def _trips(rng: Random) -> Iterator[tuple[Any, ...]]:
    for graph, start in _maps(rng):
        yield _towards(graph, start, rng.choice(list(graph)), rng.choice((0, 0.5, 0.8, 1)))
        costs = _costs(graph, start)
        yield _towards(graph, start, max(costs, key=costs.__getitem__), 0.7)
    yield _towards(price_maps.grid(8, 8, lambda: 1), (1, 1), (8, 8), 0)


def _guided(rank: Callable[[float, float], float], early: bool = False) -> Callable[..., float]:
    def search(graph: PriceMap, start: Any, goal: Any, estimate: Mapping[Any, float]) -> float:
        heap, done = [(0.0, 0, start)], set()
        while True:
            _, so_far, here = heappop(heap)
            if here == goal:
                return so_far
            for there, price in () if here in done else graph[here].items():
                if early and there == goal:
                    return so_far + price
                heappush(heap, (rank(so_far + price, estimate[there]), so_far + price, there))
            done.add(here)

    return search


def _lane_and_country(rng: Random) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """One trip on two maps. They have the same nodes, since a search may begin by giving each a cost."""
    country, start, goal, estimate = _towards(price_maps.grid(43, 43, lambda: 2), (22, 22), (22, 42), 1)
    lane = {
        here: {there: 2 for there in country[here] if {here[0], there[0]} <= {21, 22, 23}} for here in country
    }
    return (lane, start, goal, estimate), (country, start, goal, estimate)


guided_search = Exercise(
    "A*",
    cases=_trips,
    expected=_guided(lambda cost, ahead: cost + ahead),
    returns=shapes.NUMBER,
    mistakes={
        "This is the first offer that is made for the goal. A cheaper offer may come later.": _guided(
            lambda cost, ahead: cost + ahead, early=True
        ),
        "This is the cost if the lowest estimate goes first. Add the cost so far to it.": _guided(
            lambda cost, ahead: ahead
        ),
    },
    growth=Growth(
        _lane_and_country,
        most=2,
        advice="Both trips are 20 steps in a straight line, but the large one has many other nodes round it. "
        "Order the heap by cost plus estimate, and stop when the goal comes off it.",
    ),
    draw=price_maps.draw,
    shortcuts=SEARCHES,
    hints=(
        "Start from your `dijkstra`. An offer needs two numbers: one to be sorted by, and the true cost.",
        "Push `(so_far + price + estimate[there], so_far + price, there)`.",
    ),
)

too_hopeful = Question(
    "A bolder estimate",
    right=20,
    explanation="With 12 for each tile, B waits at 3 + 36 and C at 8 + 12. From C the goal is offered at "
    "20 + 0, and is taken while B still waits. An estimate that is too high can hide the best path.",
    mistakes={13: "Only an estimate that is never too high guarantees that. Where does B wait in the queue?"},
)
