"""The exercises of lesson 20, Directed graphs. The model answers are in the solved notebook."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

import networkx as nx

from gamekit.course import Exercise, Growth, Question, shapes
from gamekit.course.checking.judges import order_fault
from gamekit.course.checking.puzzles import predicted_run
from gamekit.course.material import arrows
from gamekit.course.material.arrows import Arrows
from gamekit.fields_of_green import Card, Deck

_TRADES = (
    # The card, its type, what it needs, what it gives, and its place in the diagram.
    ("Well", "construction", "", "water", (0, 1)),
    ("Oats", "field", "water", "food", (1.3, 1)),
    ("Donkey", "livestock", "food", "water", (2.2, 0)),
    ("Plums", "field", "water", "vp", (0.6, 0)),
    ("Hogs", "livestock", "food", "coins", (2.8, 1)),
    ("Hens", "livestock", "food", "coins", (2.4, 2)),
    ("Fair", "construction", "coins", "vp", (4, 1.6)),
)
CARDS = Deck(
    Card(name, kind, coins=2, vp=1, ability=f"harvest: {f'pay 2 {needs} to ' if needs else ''}gain 2 {gives}")
    for name, kind, needs, gives, _ in _TRADES
)
FEEDS = arrows.as_networkx(
    {name: [other for other, _, needs, *_ in _TRADES if needs == gives] for name, _, _, gives, _ in _TRADES}
)
nx.set_node_attributes(FEEDS, {name: place for name, *_, place in _TRADES}, "pos")

reached = Question(
    "What the Donkey reaches",
    right=5,
    explanation="It feeds Oats and Plums. Through Oats it reaches Hogs, Hens and the Fair. No arrow leads to "
    "the Well.",
    mistakes={2: "Those are the cards that it feeds directly.", 6: "Does any arrow lead to the Well?"},
)

be_the_search = predicted_run(
    "Be the search",
    lambda last: set(last.edge_labels) == set(FEEDS.edges),
    praise="You have met all four kinds of edge. The one back edge closes the one cycle.",
    hints=(
        "Click Well, Oats and Donkey. The first edge of the Donkey leads back to Oats, so click Oats again.",
        "Plums have no edge. So click them twice: once to find them, and once to finish them.",
    ),
)


def _graphs(rng: Random) -> Iterator[tuple[Arrows]]:
    yield from (({"A": []},), ({"A": ["A"]},), ({"A": [], "B": ["A"]},), ({"A": ["B"], "B": ["A"]},))
    for number in range(60):
        yield (arrows.random_arrows(rng, 3 + number // 8, acyclic=number % 2 == 0),)


def _ladder(size: int) -> tuple[Arrows]:
    """A DAG with very many paths: each node leads to the next two. It is listed from its middle."""
    nodes = [*range(size // 2, size), *range(size // 2)]
    return ({node: [end for end in (node + 1, node + 2) if end < size] for node in nodes},)


_LINEAR = Growth(
    lambda rng: (_ladder(12), _ladder(360)),
    most=70,
    advice="The large graph has 30 times the nodes. Look at each node and each edge only a few times. To "
    "test whether a node has been seen, use a set or a dict: `in` and `index` read a list from its start.",
)
_on_graphs = partial(Exercise, cases=_graphs, growth=_LINEAR, smaller=arrows.smaller, draw=arrows.draw)


def _kinds(graph: Arrows) -> dict[Any, str]:
    """From the search forest, which is quicker than the steps of `graphs.edge_kinds`."""
    found = {node: number for number, node in enumerate(nx.dfs_preorder_nodes(arrows.as_networkx(graph)))}
    finished = {node: number for number, node in enumerate(_finishing(graph))}
    tree = set(nx.dfs_edges(arrows.as_networkx(graph)))

    def kind(here: Any, there: Any) -> str:
        if finished[there] >= finished[here]:
            return "back"
        if found[there] < found[here]:
            return "cross"
        return "tree" if (here, there) in tree else "forward"

    return {(here, there): kind(here, there) for here in graph for there in graph[here]}


def _finishing(graph: Arrows) -> list[Any]:
    return list(nx.dfs_postorder_nodes(arrows.as_networkx(graph)))


def _judge_kinds(given: dict[Any, str], graph: Arrows) -> str:
    right = _kinds(graph)
    for (here, there), kind in right.items():
        if given.get((here, there)) != kind:
            return f"The edge from {here} to {there} is a {kind} edge, not `{given.get((here, there))!r}`."
    return "Some keys are not edges of the graph." if len(given) > len(right) else ""


kinds = _on_graphs(
    "The kind of every edge",
    expected=_kinds,
    judge=_judge_kinds,
    returns=shapes.Shape("a dict such as {('A', 'B'): 'tree'}", dict),
    shortcuts=("dfs_labeled_edges", "dfs_edges"),
    hints=(
        "A node is on the stack if it is in `found` but not in `finished`.",
        "For a finished node, compare `found[there]` with `found[here]`.",
        "After the loop over the edges, add `here` to `finished`.",
    ),
)

seen_before = Question(
    "A simpler test for cycles",
    right="no",
    choices=("yes", "no"),
    explanation="Forward and cross edges also lead to nodes that have been found. Hogs and Hens both feed "
    "the Fair, but the Fair lies on no cycle. Only an edge to a node on the stack shows a cycle.",
    mistakes={"yes": "Look at the edge from Hens to the Fair."},
)

finishing = _on_graphs(
    "The finishing order",
    expected=_finishing,
    returns=shapes.NODES,
    mistakes={
        "This is the order in which the nodes are found. Append a node after the loop over its edges.": (
            lambda graph: list(nx.dfs_preorder_nodes(arrows.as_networkx(graph)))
        ),
        "The order is reversed. The node that finishes first comes first.": lambda g: _finishing(g)[::-1],
    },
    shortcuts=("dfs_postorder_nodes",),
    hints=(
        "Write an inner function `explore(here)`, as in exercise 2. Its last line appends `here` to `order`.",
        "Call it for every node of the graph that has not been found yet.",
    ),
)


def _topological(graph: Arrows) -> list[Any]:
    return _finishing(graph)[::-1] if nx.is_directed_acyclic_graph(arrows.as_networkx(graph)) else []


def _judge_order(order: list[Any], graph: Arrows) -> str:
    if not _topological(graph):
        return "This graph has a cycle, so the answer is an empty list." if order else ""
    return order_fault(arrows.as_networkx(graph), order)


topological = _on_graphs(
    "An order, or a cycle",
    expected=_topological,
    judge=_judge_order,
    returns=shapes.NODES,
    mistakes={"Every edge points backwards. Reverse the list.": lambda graph: _topological(graph)[::-1]},
    shortcuts=("topological_sort", "is_directed_acyclic_graph"),
    hints=(
        "Reverse the finishing order. Then make a dict from each node to its place in that order.",
        "The graph has no cycle exactly if every edge leads to a later place.",
    ),
    praise="A DAG can have several topological orders, and any of them counts.",
)


def _read_groups(value: Any) -> list[set[Any]]:
    groups = sorted(sorted(group) for group in value)
    if any(len(set(group)) < len(group) for group in groups):
        raise ValueError  # A node that is listed twice is a fault, which `set` would hide.
    return list(map(set, groups))


components = _on_graphs(
    "Kosaraju's algorithm",
    expected=lambda graph: list(nx.strongly_connected_components(arrows.as_networkx(graph))),
    returns=shapes.Shape("a list of sets of nodes, such as [{'A', 'B'}, {'C'}]", _read_groups),
    mistakes={
        "These are the components if the arrows are ignored. A path must lead in both directions.": (
            lambda graph: list(nx.weakly_connected_components(arrows.as_networkx(graph)))
        )
    },
    shortcuts=("strongly_connected_components", "kosaraju_strongly_connected_components"),
    hints=(
        "Go through `finishing(graph)` from its end. Skip the nodes that are in `placed`.",
        "From each other node, search along `arrows_into`. Do not enter a node that is in `placed`.",
    ),
)

pump = Question(
    "One more card",
    right=5,
    explanation="Oats, Hogs, Pump is a cycle, and so is Oats, Hens, Pump. With the Donkey, these five cards "
    "can all reach each other.",
    mistakes={
        3: "That is one cycle. Cycles that share a node lie in the same strong component.",
        4: "Did you count the Donkey, and both Hogs and Hens?",
        6: "The Pump feeds Plums. But does any path lead back from Plums?",
    },
)
