"""`gamekit tournament`: a round robin between a folder of entries."""

import argparse
from pathlib import Path

from gamekit.cli.command import Command, fail_if_stopped
from gamekit.cli.grade import CONFINED, declare_trust, fail_if_unmatched
from gamekit.cli.simulate import bots_from, declare_rules, files_named, rules_from
from gamekit.core.catalog import GAME_FORMS, game_names, load_game
from gamekit.core.outputs import OutputFolder
from gamekit.core.tables import TableFile


def _run(options: argparse.Namespace) -> None:
    from gamekit.classroom import tournament
    from gamekit.classroom.contest.standings import RESULTS
    from gamekit.classroom.exchange.downloads import existing_source

    game, folder = load_game(options.game), existing_source(options.folder)
    rules, bots = rules_from(game, options.rule), bots_from(options.bots)
    inputs = files_named(options.game, *options.bots, *options.rule)
    table = TableFile(options.csv, RESULTS, folder, inputs) if options.csv else None
    beside = table.path.with_suffix("") if table else folder.with_suffix("") if folder.is_file() else folder
    out = OutputFolder(options.out or f"{beside}-games", RESULTS, folder).path
    standings = tournament(
        game,
        folder,
        bots=bots,
        games=options.games,
        turn_seconds=options.turn_seconds,
        rules=rules,
        seed=options.seed,
        jobs=options.jobs,
        megabytes=options.megabytes,
        trust_the_code=options.trust_the_code,
    )
    written = f"\nStandings: {standings.to_csv(table)}" if table else ""
    page = standings.save(out)
    print(f"{standings}{written}\nChart and saved games: {page}")
    fail_if_stopped(standings.stopped)
    fail_if_unmatched(standings.unmatched)


def _declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", help=f"{', '.join(game_names())}, or {GAME_FORMS}")
    add(
        "folder",
        type=Path,
        help="each .py, .ipynb or folder in it enters its my_bot; or the ZIP from Canvas or Moodle",
    )
    add("--games", type=int, default=10, metavar="N", help="for each pair of entrants (default: %(default)s)")
    add("--turn-seconds", type=float, default=2, metavar="S", help="for each turn (default: %(default)s)")
    add("--csv", type=Path, metavar="FILE", help="write the standings to this .csv or .xlsx")
    add("--out", type=Path, metavar="FOLDER", help="for the chart and the saved games (default: NAME-games)")
    add("--bots", nargs="+", default=[], metavar="BOT", help="more entrants, such as greedy")
    declare_rules(parser, "hand_size=3")
    add("--seed", type=int, metavar="N", help="the same seed gives the same deals (default: a new one)")
    add("--jobs", type=int, metavar="N", help="games at once (default: one per core, up to 8)")
    add("--megabytes", type=int, default=2000, metavar="N", help="for each entrant (default: %(default)s)")
    declare_trust(parser)


COMMAND = Command(
    "tournament",
    "let a folder of students' bots play each other",
    CONFINED,
    _declare,
    _run,
)
