from .intervals import Estimate, mean_interval, share_interval
from .report import Report
from .running.handicaps import barred, careless
from .running.records import GameRecord
from .running.results import BotError, Results
from .running.simulation import self_play, simulate
from .studies.balance.audit import audit
from .studies.balance.rebalance import rebalance
from .studies.cards import card_prices, card_worth
from .studies.leads_and_choices import choices_per_turn, lead_changes
from .studies.outcomes import score_sources, seat_advantage, win_rates
from .studies.people import people_and_bots, stored_games
from .studies.restrictions import restricted_play
from .studies.rule_changes import compare_rules, sweep
from .studies.strength import luck_and_skill, round_robin, strength_by_budget
from .studies.usage import pick_rates, win_rate_when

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
    "people_and_bots",
    "pick_rates",
    "rebalance",
    "restricted_play",
    "round_robin",
    "score_sources",
    "seat_advantage",
    "self_play",
    "share_interval",
    "simulate",
    "stored_games",
    "strength_by_budget",
    "sweep",
    "win_rate_when",
    "win_rates",
]
