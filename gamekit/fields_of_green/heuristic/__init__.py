"""A planner that weighs a few features of a farm. It knows no card by name, so it plays any deck."""

from gamekit.fields_of_green.heuristic.features import FEATURES
from gamekit.fields_of_green.heuristic.planner import LOOKAHEAD, effort, outlook, plans
from gamekit.fields_of_green.heuristic.reasons import explain

__all__ = ["FEATURES", "LOOKAHEAD", "effort", "explain", "outlook", "plans"]
