import networkx as nx
import pytest
from hypothesis import given

from gamekit import InputError, graphs
from tests.support.graphs import any_graphs, diamond


@given(any_graphs())
def test_the_sets_are_the_components_so_far(graph):
    so_far = nx.empty_graph(graph)
    for step in graphs.union_find(graph):
        nx.add_path(so_far, step.path)
        assert set(map(frozenset, step.groups)) == set(map(frozenset, nx.connected_components(so_far)))
        assert all(step.parent[root] == root for root, *_ in step.groups)
    assert nx.utils.edges_equal(so_far.edges, nx.Graph(graph).edges)


def test_the_smaller_set_goes_under_the_larger():
    *_, joined, cycle, _ = graphs.union_find(diamond(), [("A", "B"), ("C", "A"), ("B", "C")])
    assert joined.parent["C"] == "A"
    assert "nothing changes" in cycle.sentence


def test_an_edge_must_join_nodes():
    with pytest.raises(InputError, match="not a pair of nodes"):
        list(graphs.union_find(diamond(), [("A", "Z")]))
