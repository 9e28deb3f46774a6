"""Exact answers about a farm. Each draws itself at the end of a cell."""

from gamekit.fields_of_green.analysis.harvest import (
    FinishPlan,
    HarvestPlan,
    Score,
    Worth,
    best_harvest,
    finish_harvest,
    finish_plan,
)
from gamekit.fields_of_green.analysis.reach import distance, silo_reach, water_reach
from gamekit.fields_of_green.analysis.siting import tower_sites
from gamekit.fields_of_green.analysis.water import max_flow, min_cut, water_network

__all__ = [
    "FinishPlan",
    "HarvestPlan",
    "Score",
    "Worth",
    "best_harvest",
    "distance",
    "finish_harvest",
    "finish_plan",
    "max_flow",
    "min_cut",
    "silo_reach",
    "tower_sites",
    "water_network",
    "water_reach",
]
