"""A*, cut nodes, Kruskal and matching against networkx, whichever of the right choices a student takes."""

from random import Random

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamekit import InputError, graphs
from gamekit.graphs.drawing.step_picture import MAX_EDGES, MAX_NODES
from gamekit.graphs.stepping.predict import WrongGuess
from gamekit.graphs.stepping.walkthrough import Walkthrough

seeds = given(st.integers(0, 10**6))
quick = settings(max_examples=25)


def weighted(rng):
    graph = nx.gnp_random_graph(rng.randint(1, 8), rng.uniform(0.2, 0.6), rng)
    nx.set_edge_attributes(graph, {edge: rng.randint(0, 3) for edge in graph.edges}, "weight")
    return graph


def predicted(rng, algorithm, graph, *args, **options):
    """The last step of a run with random right guesses. Every other node must be refused with a reason."""
    walk = Walkthrough.of(algorithm, graph, *args, **options)
    while walk.question:
        for wrong in set(graph) - set(walk.step.choices):
            with pytest.raises(WrongGuess, match=r"\w"):
                walk.guess(wrong)
        walk = walk.guess(node := rng.choice(walk.step.choices))
        assert walk.steps[max(walk.guessed)].node == node
    assert not walk.problem
    return walk.steps[-1]


@quick
@seeds
def test_a_star_finds_a_cheapest_path(seed):
    graph = weighted(rng := Random(seed))
    true = nx.single_source_dijkstra_path_length(graph, 0)
    start = max(true, key=true.get)
    last = predicted(rng, graphs.a_star, graph, start, goal=0, estimate=lambda node: true.get(node, 0) // 2)
    assert nx.path_weight(graph, last.path, "weight") == true[start] and "a cheapest path" in last.sentence


def test_a_star_owns_up_to_an_estimate_that_is_too_high():
    graph = nx.Graph([("A", "B"), ("B", "C"), ("A", "C", {"weight": 5})])
    *_, last = graphs.a_star(graph, "A", goal="C", estimate={"A": 0, "B": 9, "C": 0})
    assert last.distance["C"] == 5 and "may not be the cheapest" in last.sentence


@quick
@seeds
def test_cut_nodes_are_those_of_networkx(seed):
    graph = weighted(rng := Random(seed))
    piece = graph.subgraph(nx.node_connected_component(graph, 0))
    assert set(predicted(rng, graphs.cut_nodes, graph, 0).marked) == set(nx.articulation_points(piece))


@quick
@seeds
def test_kruskal_finds_a_cheapest_forest(seed):
    graph = weighted(rng := Random(seed))
    forest, best = (
        graph.edge_subgraph(predicted(rng, graphs.kruskal, graph).edges),
        nx.minimum_spanning_tree(graph),
    )
    assert (forest.size(), forest.size("weight")) == (best.size(), best.size("weight"))
    assert not nx.cycle_basis(forest)


@quick
@seeds
def test_a_matching_is_largest_and_comes_with_its_proof(seed):
    rng = Random(seed)
    graph = nx.bipartite.random_graph(seekers := rng.randint(1, 6), rng.randint(1, 6), 0.35, rng)
    last = predicted(rng, graphs.maximum_matching, graph)
    assert nx.is_matching(graph, set(last.edges)) and len(last.edges) == len(nx.max_weight_matching(graph))
    assert set(last.visited) == nx.node_boundary(graph, last.marked)
    assert len(last.marked) - len(last.visited) == seekers - len(last.edges)


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        (graphs.kruskal(nx.DiGraph(["AB"])), "both ways"),
        (graphs.kruskal(nx.Graph([("A", "B", {"price": 1})]), "prize"), "Did you mean 'price'"),
        (graphs.cut_nodes(nx.DiGraph(["AB"]), "A"), "both ways"),
        (graphs.maximum_matching(nx.Graph(["AB"])), "bipartite"),
        (graphs.maximum_matching(nx.complete_bipartite_graph(2, 1), first=[(0, 2), (2, 1)]), "earlier pair"),
        (graphs.a_star(nx.Graph(["AB"]), "A", goal="B", estimate={"A": 1}), "estimate for B"),
    ],
)
def test_bad_input_is_named(steps, cause):
    with pytest.raises(InputError, match=cause):
        next(steps)


def test_union_find_is_not_cut_off_on_a_complete_graph():
    walk = Walkthrough.of(graphs.union_find, nx.complete_graph(46))
    assert (walk.problem, len(walk.steps)) == ("", 46 * 45 // 2 + 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", [name for name in graphs.__all__ if name.islower() and name not in ("plot", "draw_step")]
)
def test_no_algorithm_is_cut_off_at_the_limit(name):
    rng, half = Random(1), MAX_NODES // 2
    graph = nx.bipartite.gnmk_random_graph(half, half, MAX_EDGES, rng)
    if name == "augmenting_paths":  # a path for nearly every edge
        graph = nx.DiGraph(
            nx.bipartite.gnmk_random_graph(half - 1, half - 1, MAX_EDGES - MAX_NODES, rng).edges
        )
        nx.set_edge_attributes(graph, 1, "capacity")
        graph.add_edges_from([("source", n) if n < half - 1 else (n, "sink") for n in graph])
    directed = ("edge_kinds", "strong_components")
    if name in directed:
        graph = nx.gnm_random_graph(MAX_NODES, MAX_EDGES, rng, directed=True)
    startless = ("union_find", "kruskal", "maximum_matching", "augmenting_paths", *directed)
    arguments = [] if name in startless else [0]
    options = {"goal": half, "estimate": lambda node: 0} if name == "a_star" else {}
    assert Walkthrough.of(getattr(graphs, name), graph, *arguments, **options).problem == ""


def test_every_weighted_algorithm_takes_weights_as_networkx_does():
    graph = nx.Graph([("A", "B", {"weight": 5}), ("B", "C", {"weight": 1}), ("A", "C", {"weight": 1})])

    def without_ac(u, v, data):
        return None if {u, v} == {"A", "C"} else data["weight"]

    for weight, tree, distance in [(None, "AB AC", 1), (without_ac, "BC AB", 5), ("weight", "AC BC", 2)]:
        *_, last = graphs.kruskal(graph, weight)
        assert ["".join(edge) for edge in last.edges] == tree.split()
        *_, last = graphs.dijkstra(graph, "A", weight=weight)
        assert last.distance["B"] == distance


def test_kruskal_takes_the_tied_edge_that_is_clicked_and_names_the_last():
    walk = Walkthrough.of(graphs.kruskal, nx.Graph(["AB", "AC", "BC", ("C", "D", {"weight": 2})]))
    with pytest.raises(WrongGuess, match="a cheaper one"):
        walk.guess(("C", "D"))
    walk = walk.guess(("C", "A")).guess(("B", "C"))
    assert walk.step.edges == (("A", "C"), ("B", "C"))
    with pytest.raises(WrongGuess, match="one piece already"):
        walk.guess(("A", "B"))
    assert "Take C to D for 2" in walk.guess("D").verdict
