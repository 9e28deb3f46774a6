"""The best harvest: which cards, in which order, from which towers."""

from gamekit.fields_of_green.analysis.harvest.finishing import FinishPlan, finish_harvest, finish_plan
from gamekit.fields_of_green.analysis.harvest.objectives import Score, Worth
from gamekit.fields_of_green.analysis.harvest.plan import HarvestPlan
from gamekit.fields_of_green.analysis.harvest.planner import best_harvest

__all__ = ["FinishPlan", "HarvestPlan", "Score", "Worth", "best_harvest", "finish_harvest", "finish_plan"]
