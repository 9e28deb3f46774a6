"""The design lab: simulate any game, and answer balance questions with honest intervals."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gamekit.lab.intervals import Estimate, mean_interval, share_interval
    from gamekit.lab.report import Report
    from gamekit.lab.running.handicaps import barred, careless
    from gamekit.lab.running.records import GameRecord
    from gamekit.lab.running.results import BotError, Results
    from gamekit.lab.running.simulation import self_play, simulate
    from gamekit.lab.studies.balance.audit import audit
    from gamekit.lab.studies.balance.rebalance import rebalance
    from gamekit.lab.studies.cards import card_prices, card_worth
    from gamekit.lab.studies.leads_and_choices import choices_per_turn, lead_changes
    from gamekit.lab.studies.outcomes import score_sources, seat_advantage, win_rates
    from gamekit.lab.studies.restrictions import restricted_play
    from gamekit.lab.studies.rule_changes import compare_rules, sweep
    from gamekit.lab.studies.strength import luck_and_skill, round_robin, strength_by_budget
    from gamekit.lab.studies.usage import pick_rates, win_rate_when

__all__ = [
    "BotError",
    "Estimate",
    "GameRecord",
    "Report",
    "Results",
    "audit",
    "barred",
    "card_prices",
    "card_worth",
    "careless",
    "choices_per_turn",
    "compare_rules",
    "lead_changes",
    "luck_and_skill",
    "mean_interval",
    "pick_rates",
    "rebalance",
    "restricted_play",
    "round_robin",
    "score_sources",
    "seat_advantage",
    "self_play",
    "share_interval",
    "simulate",
    "strength_by_budget",
    "sweep",
    "win_rate_when",
    "win_rates",
]

_MODULES = {
    "studies.balance.audit": ["audit"],
    "studies.balance.rebalance": ["rebalance"],
    "studies.cards": ["card_prices", "card_worth"],
    "studies.rule_changes": ["compare_rules", "sweep"],
    "studies.leads_and_choices": ["choices_per_turn", "lead_changes"],
    "running.handicaps": ["barred", "careless"],
    "intervals": ["Estimate", "mean_interval", "share_interval"],
    "studies.outcomes": ["score_sources", "seat_advantage", "win_rates"],
    "running.records": ["GameRecord"],
    "report": ["Report"],
    "studies.restrictions": ["restricted_play"],
    "running.results": ["BotError", "Results"],
    "running.simulation": ["self_play", "simulate"],
    "studies.strength": ["luck_and_skill", "round_robin", "strength_by_budget"],
    "studies.usage": ["pick_rates", "win_rate_when"],
}


def __getattr__(name: str) -> Any:
    # Every worker process imports this package, and should not pay for pandas, scipy and plotly.
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
