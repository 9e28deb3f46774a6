import pickle
from itertools import pairwise

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit import InputError, graphs, sanssouci
from gamekit.sanssouci import analysis
from tests.support.graphs import any_graphs, diamond, visits

SEARCHES = [graphs.breadth_first, graphs.depth_first, graphs.zero_one_search, graphs.dijkstra]


@given(any_graphs())
def test_breadth_first_equals_networkx(graph):
    steps = list(graphs.breadth_first(graph, 0))
    assert visits(steps) == [0, *(v for _, v in nx.bfs_edges(graph, 0))]
    assert steps[-1].distance == nx.single_source_shortest_path_length(graph, 0)
    assert steps[-1].parent == {child: parent for parent, child in nx.bfs_edges(graph, 0)}


@given(any_graphs())
def test_breadth_first_from_several_starts(graph):
    *_, last = graphs.breadth_first(graph, 0, 1, 0)
    assert last.distance == nx.multi_source_dijkstra_path_length(graph, {0, 1})


@given(any_graphs())
def test_depth_first_equals_networkx(graph):
    steps = list(graphs.depth_first(graph, *graph))
    assert visits(steps) == list(nx.dfs_preorder_nodes(graph))
    assert steps[-1].parent == nx.dfs_predecessors(graph)
    assert all(nx.is_path(graph, step.frontier) for step in steps if step.frontier)


@pytest.mark.parametrize(("search", "most"), [(graphs.zero_one_search, 1), (graphs.dijkstra, 9)])
@given(data=st.data())
def test_weights_on_edges_equal_networkx(search, most, data):
    graph = data.draw(any_graphs(weight=st.integers(0, most)))
    steps = list(search(graph, 0))
    expected = nx.single_source_dijkstra_path_length(graph, 0)
    assert steps[-1].distance == expected
    assert [expected[node] for node in visits(steps)] == sorted(expected.values())


@pytest.mark.parametrize(("search", "most"), [(graphs.zero_one_search, 1), (graphs.dijkstra, 9)])
@given(graph=any_graphs(), data=st.data())
def test_weights_on_nodes_equal_networkx_with_a_function(search, most, graph, data):
    toll = {node: data.draw(st.integers(0, most)) for node in graph}
    nx.set_node_attributes(graph, toll, "toll")
    *_, last = search(graph, 0, weight="toll")
    expected = nx.single_source_dijkstra_path_length(graph, 0, weight=lambda u, v, _: toll[v])
    assert last.distance == {node: toll[0] + cost for node, cost in expected.items()}


def test_weights_on_nodes_and_edges_add_up():
    graph = nx.Graph([("A", "B", {"weight": 2})])
    graph.nodes["B"]["weight"] = 5
    assert list(graphs.dijkstra(graph, "A"))[-1].distance == {"A": 0, "B": 7}


def test_a_weight_function_can_close_an_edge():
    *_, last = graphs.dijkstra(diamond(), "A", weight=lambda u, v, _: None if v == "D" else 3)
    assert last.distance == {"A": 0, "B": 3, "C": 3}


@pytest.mark.parametrize("search", SEARCHES)
@given(graph=any_graphs())
def test_a_goal_ends_the_search_with_a_path(search, graph):
    steps = list(search(graph, 0, goal=1))
    if nx.has_path(graph, 0, 1):
        path = steps[-1].path
        assert (path[0], path[-1], visits(steps)[-1]) == (0, 1, 1)
        assert all(graph.has_edge(*edge) for edge in pairwise(path))
        assert search is graphs.depth_first or len(path) - 1 == nx.shortest_path_length(graph, 0, 1)
    else:
        assert "No path leads to 1." in steps[-1].sentence


def test_the_detour_needs_one_tile():
    garden = sanssouci.Garden.from_text("###/..#/..#/#.#")
    *_, last = graphs.zero_one_search(analysis.cost_graph(garden), analysis.TERRACE, goal=(4, 1))
    assert [cell for cell in last.path[1:] if not garden.is_occupied(cell)] == [(4, 2)]
    assert last.distance[4, 1] == 1


def test_sentences_tell_what_changed():
    graph = nx.Graph()
    graph.add_weighted_edges_from([("A", "B", 4), ("A", "C", 1), ("C", "B", 2)])
    assert [step.sentence for step in graphs.dijkstra(graph, "A")] == [
        "Start with A at cost 0 in the priority queue.",
        "Visit A at cost 0. Add B at cost 4 and C at cost 1 to the queue.",
        "Visit C at cost 1. It gives a cheaper way to B at cost 3.",
        "Visit B at cost 3. It leads to nothing new.",
        "The priority queue is empty: the search reached 3 of 3 nodes.",
    ]
    assert list(graphs.depth_first(diamond(), "A"))[5].sentence.startswith("C is a dead end. Back up to D")


def test_steps_are_values():
    steps = list(graphs.breadth_first(diamond(), "A"))
    assert [step.frontier for step in steps[:3]] == [("A",), ("B", "C"), ("C", "D")]
    assert pickle.loads(pickle.dumps(steps)) == steps


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        (lambda: graphs.breadth_first(diamond()), "at least one start"),
        (lambda: graphs.depth_first(diamond(), "Z"), "the start 'Z' is not a node"),
        (lambda: graphs.breadth_first(diamond(), ["A", "B"]), "with a star"),
        (lambda: graphs.dijkstra(diamond(), "A", goal="Z"), "the goal 'Z'"),
        (lambda: graphs.dijkstra(sanssouci.Garden.from_text("#"), (1, 1)), r"Pass its \.graph"),
        (lambda: graphs.dijkstra(nx.Graph([(0, 1, {"weight": -1})]), 0), "0 or more, not -1"),
        (lambda: graphs.dijkstra(nx.Graph([(0, 1, {"cost": 1})]), 0, weight="cots"), "mean 'cost'"),
        (lambda: graphs.zero_one_search(nx.Graph([(0, 1, {"weight": 2})]), 0), "Use dijkstra"),
    ],
)
def test_bad_input_names_its_cause(steps, cause):
    with pytest.raises(InputError, match=cause):
        list(steps())
