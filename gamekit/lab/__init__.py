"""The design lab: simulate any game, and answer balance questions with honest intervals."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from gamekit.lab.intervals import Estimate, mean_interval, share_interval
    from gamekit.lab.outcomes import score_sources, seat_advantage, win_rates
    from gamekit.lab.records import GameRecord
    from gamekit.lab.report import Report
    from gamekit.lab.results import BotError, Results
    from gamekit.lab.simulation import self_play, simulate

__all__ = [
    "BotError",
    "Estimate",
    "GameRecord",
    "Report",
    "Results",
    "mean_interval",
    "score_sources",
    "seat_advantage",
    "self_play",
    "share_interval",
    "simulate",
    "win_rates",
]

_MODULES = {
    "intervals": ["Estimate", "mean_interval", "share_interval"],
    "outcomes": ["score_sources", "seat_advantage", "win_rates"],
    "records": ["GameRecord"],
    "report": ["Report"],
    "results": ["BotError", "Results"],
    "simulation": ["self_play", "simulate"],
}


def __getattr__(name: str) -> Any:
    # Every worker process imports this package, and should not pay for pandas, scipy and plotly.
    for module, names in _MODULES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
