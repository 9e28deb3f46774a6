"""Players for any game, and a coach. A bot is any callable `(view, rng) -> action`."""

from gamekit.bots.heuristic import HeuristicBot, heuristic_bot
from gamekit.bots.simple import greedy_bot, random_bot

__all__ = ["HeuristicBot", "greedy_bot", "heuristic_bot", "random_bot"]
