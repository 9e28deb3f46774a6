"""Exact answers about a garden, computed on networkx graphs. Each draws itself at the end of a cell."""

from gamekit.sanssouci.analysis.costs import TERRACE, cost_graph
from gamekit.sanssouci.analysis.opening import heat_map, tiles_needed
from gamekit.sanssouci.analysis.walking import best_joins, components, reach, route

__all__ = ["TERRACE", "best_joins", "components", "cost_graph", "heat_map", "reach", "route", "tiles_needed"]
