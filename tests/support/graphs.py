"""Graphs for the tests of the steppers."""

import networkx as nx
from hypothesis import strategies as st

KINDS = (nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph)


@st.composite
def any_graphs(draw, kinds=KINDS, **attributes):
    """Nodes 0 to n, with loops, parallel edges and lone nodes. Each attribute is a strategy for the edges."""
    graph = draw(st.sampled_from(kinds))()
    graph.add_nodes_from(range(draw(st.integers(2, 7))))
    ends = st.sampled_from(list(graph))
    edges = st.tuples(ends, ends, st.fixed_dictionaries(attributes))
    graph.add_edges_from(draw(st.lists(edges, min_size=3, max_size=18)))
    return graph


def diamond():
    """A to B and C, both to D, and on to E."""
    return nx.Graph(["AB", "AC", "BD", "CD", "DE"])


def two_towers():
    """The farm B X A S Y: tower X reaches both fields, tower Y only A."""
    network = nx.DiGraph()
    edges = [("source", "X"), ("source", "Y"), "XA", "XB", "YA", ("A", "sink"), ("B", "sink")]
    network.add_edges_from(map(tuple, edges), capacity=2)
    return network


def visits(steps):
    return [step.node for step in steps if step.node is not None]
