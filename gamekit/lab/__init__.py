"""The design lab: simulate any game, and answer balance questions with honest intervals."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gamekit.lab.cards import card_prices, card_worth
    from gamekit.lab.changes import compare_rules, sweep
    from gamekit.lab.drama import choices_per_turn, lead_changes
    from gamekit.lab.handicaps import barred, careless
    from gamekit.lab.intervals import Estimate, mean_interval, share_interval
    from gamekit.lab.outcomes import score_sources, seat_advantage, win_rates
    from gamekit.lab.records import GameRecord
    from gamekit.lab.report import Report
    from gamekit.lab.restrictions import restricted_play
    from gamekit.lab.results import BotError, Results
    from gamekit.lab.simulation import self_play, simulate
    from gamekit.lab.strength import luck_and_skill, round_robin, strength_by_budget
    from gamekit.lab.usage import pick_rates, win_rate_when

__all__ = [
    "BotError",
    "Estimate",
    "GameRecord",
    "Report",
    "Results",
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
    "cards": ["card_prices", "card_worth"],
    "changes": ["compare_rules", "sweep"],
    "drama": ["choices_per_turn", "lead_changes"],
    "handicaps": ["barred", "careless"],
    "intervals": ["Estimate", "mean_interval", "share_interval"],
    "outcomes": ["score_sources", "seat_advantage", "win_rates"],
    "records": ["GameRecord"],
    "report": ["Report"],
    "restrictions": ["restricted_play"],
    "results": ["BotError", "Results"],
    "simulation": ["self_play", "simulate"],
    "strength": ["luck_and_skill", "round_robin", "strength_by_budget"],
    "usage": ["pick_rates", "win_rate_when"],
}


def __getattr__(name: str) -> Any:
    # Every worker process imports this package, and should not pay for pandas, scipy and plotly.
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
