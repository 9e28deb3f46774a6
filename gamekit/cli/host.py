"""`gamekit host`: a server for a room of players, and the report on their games."""

import argparse
import gc
import runpy
import sys
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from gamekit import HouseRule, lab
from gamekit.cli.arguments import ANY_GAME, declare_rules, files_named, rules_from
from gamekit.core.catalog import game_names, load_game
from gamekit.core.errors import InputError
from gamekit.core.outputs import OutputFile


def declare(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("game", nargs="?", default=game_names()[0], help=ANY_GAME)
    declare_rules(parser, "deck=deck.xlsx")
    add("--house-rules", metavar="FILE.py", help="play with every HouseRule that this file defines")
    add("--room", nargs="?", const=True, default=False, metavar="ADDRESS", help="let other devices connect")
    add("--port", type=int, metavar="N", help="if the usual one is taken; with 0, any free one")
    add("--store", type=Path, metavar="FILE", help="where the games are kept; default: GAME-games.sqlite")
    add("--seats", nargs="+", default=[], metavar="SEAT", help="also open a table: human human greedy")
    add("--links", type=Path, metavar="FILE", help="write the link of each person at that table")
    add("--report", type=Path, metavar="FILE.html", help="serve nothing; set the stored games beside bots")


def run(options: argparse.Namespace) -> None:
    """Serve a room of players, each on a phone of their own.

    Example: gamekit host fields_of_green --rule deck=deck.xlsx --room
    """
    from gamekit.host.serving import PORT, serve, store_path

    game = load_game(options.game)
    rules, house_rules = rules_from(game, options.rule), []
    if options.house_rules:
        defined = runpy.run_path(options.house_rules).values()
        house_rules = [each for each in defined if isinstance(each, HouseRule)]
        if not house_rules or not hasattr(rules, "house_rules"):
            raise InputError(f"{options.house_rules} defines no HouseRule that {game.TITLE} can use.")
        rules = replace(rules, house_rules=house_rules)
    store = store_path(game, options.store)
    inputs = [str(store), *files_named(*options.rule)]
    if options.report:
        page = OutputFile(options.report, "a report", inputs=inputs)  # It refuses an unfit name at once.
        report = lab.people_and_bots(store, house_rules=house_rules, n_jobs=-1)
        print(f"{report.summary}\nWrote the report to {report.to_html(page)}.")
        return
    links = OutputFile(options.links, "the links of a table", inputs=inputs) if options.links else None
    port = PORT if options.port is None else options.port
    gc.set_threshold(50_000)  # By default, searches for garbage would halt a full room every few seconds.
    sys.setswitchinterval(0.0005)  # The server waits so long for a thinking bot, at each message.
    host = serve(game, rules, store=store, port=port, room=options.room, seats=options.seats)
    if links:
        links.write("".join(f"{link}\n" for link in host.links).encode())
    shown = [] if links else host.links
    print(host, *shown, f"Games are kept in {store}. Stop with Ctrl+C.", sep="\n", flush=True)
    with suppress(KeyboardInterrupt):
        host.wait()
    host.stop()
