"""The names by which a saved game or a command line speaks of the bots that ship with gamekit."""

import re

from gamekit.bots.heuristic import heuristic_bot
from gamekit.bots.search import SearchBot
from gamekit.bots.simple import greedy_bot, random_bot
from gamekit.core.protocol import Bot

PLAIN_BOTS: dict[str, Bot] = {"random": random_bot, "greedy": greedy_bot, "heuristic": heuristic_bot}


def bot_named(name: str) -> Bot | None:
    """The shipped bot of this name, or None. Raises InputError for a budget beyond `SearchBot`'s limits.

    >>> bot_named("search:0.5s")
    SearchBot(seconds=0.5)
    """
    found = re.fullmatch(r"search(?::([0-9]{1,12})|:([0-9]*\.?[0-9]+)s)?", name, re.IGNORECASE)
    if found:
        return SearchBot(int(found[1]) if found[1] else None, float(found[2]) if found[2] else None)
    return PLAIN_BOTS.get(name.lower())


def name_of(bot: Bot) -> str | None:
    """The name for which `bot_named` gives a bot like this one, or None if it is someone's own."""
    if type(bot) is SearchBot and bot.guide is heuristic_bot:
        return f"search:{bot.iterations}" if bot.iterations else f"search:{bot.seconds:g}s"
    return next((name for name, shipped in PLAIN_BOTS.items() if shipped is bot), None)
