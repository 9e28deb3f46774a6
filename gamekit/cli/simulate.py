"""`gamekit simulate`: from words on a command line to a game, rules and bots."""

import argparse
import ast
import re
import runpy
import sys
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from gamekit import lab
from gamekit.bots.heuristic import find_heuristic
from gamekit.bots.names import PLAIN_BOTS, bot_named
from gamekit.cli.command import Command
from gamekit.core.catalog import GAME_FORMS, game_names, load_game
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.options import standard_values, table_readers
from gamekit.core.protocol import Bot, Game
from gamekit.core.tables import TableFile

BOT_FORMS = "random, greedy, heuristic, search, search:500 (iterations), search:0.5s, or mine.py:my_bot"
_WORDS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False, "none": None}


def run(options: argparse.Namespace) -> None:
    """Play the games that the command line asks for, and print the report."""
    from gamekit.lab.running.simulation import finished_before

    game = load_game(options.game)
    rules = rules_from(game, options.rule)
    players = bots_from(
        options.bots or (["heuristic", "greedy"] if find_heuristic(game) else ["greedy", "random"])
    )
    inputs = files_named(options.game, *options.bots, *options.rule)
    file = TableFile(options.csv, "simulated games", inputs=inputs) if options.csv else None
    settings = {
        "games": options.games,
        "seed": options.seed,
        "n_jobs": options.jobs,
        "seconds": options.seconds,
    }
    try:
        if options.round_robin:
            report = lab.round_robin(game, players, rules=rules, **settings)
        else:
            report = lab.win_rates(lab.simulate(game, players, rules=rules, **settings))
    except Exception as error:
        if file and finished_before(error):
            print(_write_games(file, finished_before(error)))
        if isinstance(error, lab.BotError):
            # The rest of its message is about attributes, which are of no use in a terminal.
            raise InputError(str(error).splitlines()[0] + "".join(error.__notes__)) from error
        raise
    written = f"\n{_write_games(file, report.results.values())}" if file else ""
    print(f"{report}{written}")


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


def _write_games(file: TableFile, arms: Collection["lab.Results"]) -> str:
    """Write a row for each game and seat. Returns a sentence that says where."""
    import pandas as pd

    from gamekit.lab.running.results import write_result

    frames, played = [], 0
    for results in arms:
        frame = results.to_frame()
        frames.append(frame.assign(game=frame["game"] + played))
        played += len(results)
    table = pd.concat(frames)
    path = write_result(file, file.content(list(table.columns), table.itertuples(index=False)), arms)
    return f"Wrote {played:,} games to {path}."


def _declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "game", nargs="?", default=game_names()[0], help=f"{', '.join(game_names())}, or {GAME_FORMS}"
    )
    parser.add_argument(
        "bots",
        nargs="*",
        default=[],
        metavar="bot",
        help=f"one per player: {BOT_FORMS} (default: heuristic greedy, or else greedy random)",
    )
    parser.add_argument("--games", type=int, metavar="N", help="default: 200, or as many as --seconds allows")
    parser.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same games")
    parser.add_argument("--jobs", type=int, metavar="N", help="worker processes; -1 is one per core")
    parser.add_argument("--seconds", type=float, metavar="S", help="stop after this time")
    declare_rules(parser, "hand_size=3, deck=mine.xlsx")
    parser.add_argument("--round-robin", action="store_true", help="let every pair play --games games")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="also write a row per game and seat")


COMMAND = Command(
    "simulate",
    "let bots play many games",
    "Example: gamekit simulate sanssouci greedy random --games 100 --rule expansion=yes --csv games.csv",
    _declare,
    run,
)
