"""Graph algorithms that yield their steps, for any networkx graph, and drawings of those steps."""

from gamekit.graphs.algorithms.maximum_flow import augmenting_paths
from gamekit.graphs.algorithms.search import breadth_first, depth_first, dijkstra, zero_one_search
from gamekit.graphs.algorithms.union_find import union_find
from gamekit.graphs.drawing import draw_step
from gamekit.graphs.drawing.plotting import plot
from gamekit.graphs.flow import Flow
from gamekit.graphs.step import Step

__all__ = [
    "Flow",
    "Step",
    "augmenting_paths",
    "breadth_first",
    "depth_first",
    "dijkstra",
    "draw_step",
    "plot",
    "union_find",
    "zero_one_search",
]
