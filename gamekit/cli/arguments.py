"""Arguments that several commands take, and the games, rules and bots that their words stand for."""

import argparse
import ast
import re
import runpy
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from gamekit.bots.names import PLAIN_BOTS, bot_named
from gamekit.core.catalog import GAME_FORMS, game_names
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.options import standard_values, table_readers
from gamekit.core.protocol import Bot, Game

ANY_GAME = f"{', '.join(game_names())}, or {GAME_FORMS}"
BOT_FORMS = "random, greedy, heuristic, search, search:500 (iterations), search:0.5s, or mine.py:my_bot"
_WORDS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False, "none": None}


def declare_effort(parser: argparse.ArgumentParser, games: str, jobs: int = 1) -> None:
    """Add the flags that `effort_from` reads. `games` and `jobs` are their defaults."""
    add = parser.add_argument
    add("--games", type=int, metavar="N", help=f"default: {games}, or as many as --seconds allows")
    add("--seconds", type=float, metavar="S", help="stop after this time")
    add("--seed", type=int, metavar="N", help="the same seed gives the same games")
    add("--jobs", type=int, default=jobs, metavar="N", help=f"workers; -1 is one per core (default: {jobs})")


def effort_from(options: argparse.Namespace) -> dict[str, Any]:
    """The options that every study of the lab takes."""
    return {"games": options.games, "seconds": options.seconds, "seed": options.seed, "n_jobs": options.jobs}


def files_named(*words: str) -> list[str]:
    """The files that words such as "hex.py", "mine.py:my_bot" and "deck=mine.xlsx" may stand for."""
    files = []
    for word in words:
        files += [word, word.rpartition(":")[0], word.partition("=")[2].strip()]
    return files


def declare_rules(parser: argparse.ArgumentParser, examples: str) -> None:
    """Add the flag whose words `rules_from` reads."""
    words = f"change a value of the game's Rules: {examples}; may be repeated"
    parser.add_argument("--rule", action="append", default=[], metavar="NAME=VALUE", help=words)


def rules_from(game: Game, changes: Iterable[str]) -> Any:
    """A game's Rules with these changes, each written NAME=VALUE. Raises InputError."""
    known, readers = standard_values(game), table_readers(game)
    values = {}
    for change in changes:
        name, _, text = (part.strip() for part in change.partition("="))
        name = name.lower().replace("-", "_")
        if name not in known:
            hint = did_you_mean(name, known) or f" They are {', '.join(known)}."
            raise InputError(f"the rules of {game.TITLE} have no value {quoted(name)}.{hint}")
        if not text:
            raise InputError(f"write --rule {name}=VALUE.")
        values[name] = readers[name](text) if name in readers else _value(text)
    return game.Rules(**values)


def bots_from(words: Iterable[str]) -> dict[str, Bot]:
    """The bots that these words name, each under a name of its own. Raises InputError."""
    players: dict[str, Bot] = {}
    for seat, word in enumerate(words, 1):
        name = word.rpartition(".py:")[2]
        players[f"{name} {seat}" if name in players else name] = _bot(word)
    return players


def _value(text: str) -> object:
    """What is neither a switch nor a literal stays text, for `Rules` to refuse in its own words."""
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    try:
        return ast.literal_eval(text)
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return text


def _bot(word: str) -> Bot:
    in_file = re.fullmatch(r"(.+\.py):(\w+)", word)
    if in_file:
        return _own_bot(in_file[1], in_file[2])
    name = word.lower().removesuffix("_bot")
    bot = bot_named(name)
    if bot:
        return bot
    raise InputError(f"there is no bot {quoted(word)}. A bot is {BOT_FORMS}.{did_you_mean(name, PLAIN_BOTS)}")


def _own_bot(file: str, name: str) -> Bot:
    sys.path.append(str(Path(file).resolve().parent))  # for the modules beside it
    defined = runpy.run_path(file)
    if not callable(defined.get(name)):
        raise InputError(f"{file} defines no bot {name!r}.{did_you_mean(name, defined)}")
    bot: Bot = defined[name]
    return bot
