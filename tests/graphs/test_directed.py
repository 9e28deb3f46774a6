"""Bellman-Ford, the kinds of edges and strong components, against networkx and by hand."""

from random import Random

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamekit import InputError, graphs
from gamekit.graphs.stepping.predict import WrongGuess
from gamekit.graphs.stepping.walkthrough import Walkthrough

seeds = given(st.integers(0, 10**6))
quick = settings(max_examples=60)


def arrows(seed):
    rng = Random(seed)
    graph = nx.gnp_random_graph(rng.randint(1, 7), rng.uniform(0.1, 0.5), rng, directed=True)
    nx.set_edge_attributes(graph, {edge: rng.randint(-3, 6) for edge in graph.edges}, "weight")
    return graph


@quick
@seeds
def test_bellman_ford_gives_the_costs_or_a_negative_cycle(seed):
    graph = arrows(seed)
    *_, last = graphs.bellman_ford(graph, 0)
    if last.marked:
        assert nx.path_weight(graph, last.path, "weight") < 0 and last.path[0] == last.path[-1]
    else:
        assert last.distance == nx.single_source_bellman_ford_path_length(graph, 0)


@quick
@seeds
def test_the_kinds_of_edges_follow_from_the_search_forest(seed):
    graph = arrows(seed)
    *_, last = graphs.edge_kinds(graph)
    forest = nx.dfs_tree(graph)
    for u, v in graph.edges:
        kind = "forward" if nx.has_path(forest, u, v) else "back" if nx.has_path(forest, v, u) else "cross"
        assert last.edge_labels[u, v] == ("tree" if forest.has_edge(u, v) else kind)
    assert list(last.visited) == list(nx.dfs_postorder_nodes(graph))
    assert bool(last.cut) != nx.is_directed_acyclic_graph(graph)


@quick
@seeds
def test_strong_components_come_in_topological_order(seed):
    graph = arrows(seed)
    *_, last = graphs.strong_components(graph)
    assert set(map(frozenset, last.groups)) == set(map(frozenset, nx.strongly_connected_components(graph)))
    place = {node: number for number, group in enumerate(last.groups) for node in group}
    assert all(place[u] <= place[v] for u, v in graph.edges)


def test_a_search_can_be_predicted_and_a_wrong_click_is_explained():
    walk = Walkthrough.of(graphs.edge_kinds, nx.DiGraph(["AB", "BA"])).guess("A").guess("B")
    with pytest.raises(WrongGuess, match="follows its edges in order: to A"):
        walk.guess("B")
    assert walk.guess("A").step.edge_labels == {("A", "B"): "tree", ("B", "A"): "back"}


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        (graphs.edge_kinds(nx.Graph(["AB"])), "direction"),
        (graphs.strong_components(nx.Graph(["AB"])), "direction"),
        (graphs.bellman_ford(nx.DiGraph([("A", "B", {"weight": "2"})]), "A"), "must be a number"),
        (graphs.bellman_ford(nx.DiGraph(["AB"]), "C"), "not a node"),
    ],
)
def test_bad_input_is_named(steps, cause):
    with pytest.raises(InputError, match=cause):
        next(steps)
