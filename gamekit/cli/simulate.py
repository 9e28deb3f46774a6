"""`gamekit simulate`: games between bots, with a report and a table of them."""

import argparse
from collections.abc import Collection
from pathlib import Path

from gamekit import lab
from gamekit.bots.heuristic import find_heuristic
from gamekit.cli import arguments
from gamekit.core.catalog import game_names, load_game
from gamekit.core.errors import InputError
from gamekit.core.tables import TableFile


def run(options: argparse.Namespace) -> None:
    """Let bots play many games.

    Example: gamekit simulate sanssouci greedy random --games 100 --rule expansion=yes --csv games.csv
    """
    game = load_game(options.game)
    settings = {"rules": arguments.rules_from(game, options.rule), **arguments.effort_from(options)}
    usual = ["heuristic", "greedy"] if find_heuristic(game) else ["greedy", "random"]
    players = arguments.bots_from(options.bots or usual)
    inputs = arguments.files_named(options.game, *options.bots, *options.rule)
    file = TableFile(options.csv, "simulated games", inputs=inputs) if options.csv else None
    try:
        if options.round_robin:
            report = lab.round_robin(game, players, **settings)
        else:
            report = lab.win_rates(lab.simulate(game, players, **settings))
    except Exception as error:
        finished = vars(error).get("finished")
        if file and finished:
            print(_write_games(file, finished))
        if isinstance(error, lab.BotError):
            # The rest of its message is about attributes, which are of no use in a terminal.
            raise InputError(str(error).splitlines()[0] + "".join(error.__notes__)) from error
        raise
    written = f"\n{_write_games(file, report.results.values())}" if file else ""
    print(f"{report}{written}")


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


def declare(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("game", nargs="?", default=game_names()[0], help=arguments.ANY_GAME)
    bots = f"one per player: {arguments.BOT_FORMS} (default: heuristic greedy, or else greedy random)"
    add("bots", nargs="*", default=[], metavar="bot", help=bots)
    arguments.declare_effort(parser, "200")
    arguments.declare_rules(parser, "hand_size=3, deck=mine.xlsx")
    add("--round-robin", action="store_true", help="let every pair play --games games")
    add("--csv", type=Path, metavar="FILE", help="also write a row per game and seat")
