import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gamekit import InputError, graphs
from tests.support.graphs import any_graphs, two_towers

GREEDY = ["source", "X", "A", "sink"]


@given(any_graphs((nx.Graph, nx.DiGraph), capacity=st.integers(0, 6)))
def test_flow_and_cut_equal_networkx(graph):
    steps = list(graphs.augmenting_paths(graph, 0, 1))
    flow = steps[-1].flow
    assert flow.value == nx.maximum_flow_value(graph, 0, 1)
    assert sum(graph.edges[edge]["capacity"] for edge in steps[-1].cut) == flow.value
    assert not nx.has_path(nx.restricted_view(graph, [], steps[-1].cut), 0, 1)
    for step in steps:
        amounts = step.flow.amounts
        assert all(0 <= amount <= graph.edges[edge]["capacity"] for edge, amount in amounts.items())
        for node in set(graph) - {0, 1}:
            assert sum(a * ((v == node) - (u == node)) for (u, v), a in amounts.items()) == 0


@given(any_graphs((nx.DiGraph,), capacity=st.integers(0, 9)))
def test_tenths_take_the_same_paths_as_whole_numbers(graph):
    *_, whole = graphs.augmenting_paths(graph, 0, 1)
    for *_, data in graph.edges(data=True):
        data["tenths"] = data["capacity"] / 10
    *_, tenths = graphs.augmenting_paths(graph, 0, 1, capacity="tenths")
    assert tenths.flow.paths == whole.flow.paths


def test_a_backward_edge_mends_the_greedy_choice():
    steps = list(graphs.augmenting_paths(two_towers(), first=[GREEDY]))
    assert steps[3].path == ("source", "Y", "A", "X", "B", "sink")
    assert steps[3].flow.residual().edges["A", "X"] == {"capacity": 2, "backward": True}
    assert "takes back flow on X → A" in steps[4].sentence
    assert [step.flow.value for step in steps] == [0, 0, 2, 2, 4, 4]
    assert steps[-1].flow.amounts["X", "A"] == 0
    assert "holds 2 + 2 = 4" in steps[-1].sentence


def test_parallel_edges_add_up_and_a_bare_edge_has_no_limit():
    graph = nx.MultiDiGraph([(0, 1, {"capacity": 2}), (0, 1, {"capacity": 3}), (1, 2, {})])
    assert list(graphs.augmenting_paths(graph, 0, 2))[-1].flow.value == 5


@pytest.mark.parametrize(
    ("graph", "options", "cause"),
    [
        (nx.DiGraph([("source", "sink")]), {}, "no limit"),
        (nx.path_graph(2), {}, "the source 'source' is not a node"),
        (two_towers(), {"sink": "source"}, "different nodes"),
        (two_towers(), {"capacity": "capcity"}, "mean 'capacity'"),
        (two_towers(), {"first": [GREEDY, GREEDY]}, "source → X is full"),
        (two_towers(), {"first": GREEDY}, "a path leads from"),
    ],
)
def test_bad_input_names_its_cause(graph, options, cause):
    with pytest.raises(InputError, match=cause):
        list(graphs.augmenting_paths(graph, **options))
