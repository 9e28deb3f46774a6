"""Graph algorithms that yield their steps, for any networkx graph, and drawings of those steps."""

from gamekit.graphs.algorithms.bellman_ford import bellman_ford
from gamekit.graphs.algorithms.cut_nodes import cut_nodes
from gamekit.graphs.algorithms.directed import edge_kinds, strong_components
from gamekit.graphs.algorithms.matching import maximum_matching
from gamekit.graphs.algorithms.maximum_flow import augmenting_paths
from gamekit.graphs.algorithms.search import a_star, breadth_first, depth_first, dijkstra, zero_one_search
from gamekit.graphs.algorithms.spanning_tree import kruskal
from gamekit.graphs.algorithms.union_find import union_find
from gamekit.graphs.drawing import draw_step
from gamekit.graphs.drawing.plotting import plot
from gamekit.graphs.flow import Flow
from gamekit.graphs.step import Step

__all__ = [
    "Flow",
    "Step",
    "a_star",
    "augmenting_paths",
    "bellman_ford",
    "breadth_first",
    "cut_nodes",
    "depth_first",
    "dijkstra",
    "draw_step",
    "edge_kinds",
    "kruskal",
    "maximum_matching",
    "plot",
    "strong_components",
    "union_find",
    "zero_one_search",
]
