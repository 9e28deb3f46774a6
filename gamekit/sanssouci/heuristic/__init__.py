"""Good play in Sanssouci: features that judge a garden, a planner for one turn, and its reasons.

This package fits `gamekit.core.advice.Heuristic`.
"""

from gamekit.sanssouci.heuristic.features import FEATURES
from gamekit.sanssouci.heuristic.planner import LOOKAHEAD, effort, outlook, plans
from gamekit.sanssouci.heuristic.reasons import explain

__all__ = ["FEATURES", "LOOKAHEAD", "effort", "explain", "outlook", "plans"]
