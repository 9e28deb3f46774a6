"""The command line: what each command takes, and how a failure is told."""

import argparse
import itertools
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from gamekit.cli import lessons, servers
from gamekit.cli import simulate as tournament
from gamekit.core.catalog import game_names

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    ours, for_server = _split(list(sys.argv[1:] if arguments is None else arguments))
    options = parser.parse_args(ours)
    try:
        match options.command:
            case "lessons":
                print(lessons.copy_lessons(options.folder, solutions=options.solutions))
            case "lab":
                servers.open_lab(options.folder, for_server)
            case "play":
                servers.serve_page(for_server)
            case "simulate":
                tournament.run(options)
            case _:
                parser.print_help()
    except (ValueError, OSError) as error:
        cause = (
            f"{error.filename}: {error.strerror}." if isinstance(error, OSError) and error.filename else error
        )
        print(f"gamekit {options.command}: {cause}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _split(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Our arguments, and those for a server: argparse would take the 9000 of `--port 9000` for a folder."""
    if arguments[:1] not in (["lab"], ["play"]) or {"-h", "--help"} & set(arguments):
        return arguments, []
    ours = list(itertools.takewhile(lambda argument: not argument.startswith("-"), arguments))
    return ours, arguments[len(ours) :]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "gamekit", description="Two board games to play, take apart and redesign."
    )
    parser.add_argument("--version", action="version", version=f"gamekit {version(lessons.DISTRIBUTION)}")
    commands = parser.add_subparsers(dest="command", title="commands")

    def command(name: str, purpose: str, epilog: str) -> argparse.ArgumentParser:
        description = f"{purpose[0].upper()}{purpose[1:]}."
        return commands.add_parser(name, help=purpose, description=description, epilog=epilog)

    copy = command("lessons", "copy the lessons into a folder", "A file that you changed is never replaced.")
    copy.add_argument(
        "folder", nargs="?", type=Path, default=lessons.DEFAULT_FOLDER, help="default: %(default)s"
    )
    copy.add_argument("--solutions", action="store_true", help="also copy the solved notebooks")

    lab = command(
        "lab", "open the lessons in JupyterLab", "Options after the folder go to JupyterLab: --port 9000"
    )
    lab.add_argument(
        "folder",
        nargs="?",
        type=Path,
        help=f"default: the lessons in or just below this folder, else a copy in {lessons.DEFAULT_FOLDER}",
    )

    command("play", "serve a page to play on, without code", "Options go to Voila: --port 9000 --no-browser")

    simulate = command(
        "simulate",
        "run a tournament between bots",
        "Example: gamekit simulate sanssouci greedy random --games 100 --rule expansion=yes --csv games.csv",
    )
    simulate.add_argument("game", nargs="?", default=game_names()[0], help=" or ".join(game_names()))
    simulate.add_argument(
        "bots",
        nargs="*",
        default=["heuristic", "greedy"],
        metavar="bot",
        help=f"one per player: {tournament.BOT_FORMS} (default: heuristic greedy)",
    )
    simulate.add_argument(
        "--games", type=int, metavar="N", help="default: 200, or as many as --seconds allows"
    )
    simulate.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same games")
    simulate.add_argument("--jobs", type=int, metavar="N", help="worker processes; -1 is one per core")
    simulate.add_argument("--seconds", type=float, metavar="S", help="stop after this time")
    simulate.add_argument(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="change a value of the game's Rules: hand_size=3, deck=mine.xlsx; may be repeated",
    )
    simulate.add_argument("--round-robin", action="store_true", help="let every pair play --games games")
    simulate.add_argument("--csv", type=Path, metavar="FILE", help="also write a row per game and seat")
    return parser
