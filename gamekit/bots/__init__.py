"""Players for any game, and a coach. A bot is any callable `(view, rng) -> action`."""

from gamekit.bots.coach import hint
from gamekit.bots.heuristic import HeuristicBot, heuristic_bot
from gamekit.bots.reviews import review
from gamekit.bots.search import SearchBot
from gamekit.bots.simple import greedy_bot, random_bot

__all__ = ["HeuristicBot", "SearchBot", "greedy_bot", "heuristic_bot", "hint", "random_bot", "review"]
