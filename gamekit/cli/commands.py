"""The command line: which commands there are, and how a failure is told."""

import argparse
import itertools
import sys
import warnings
from collections.abc import Sequence
from importlib.metadata import version

from gamekit.cli import balance, grade, handout, lessons, printing, servers, simulate, site, tournament
from gamekit.core.shipped import DISTRIBUTION

COMMANDS = (
    lessons.COMMAND,
    handout.COMMAND,
    grade.COMMAND,
    tournament.COMMAND,
    servers.LAB,
    servers.PLAY,
    simulate.COMMAND,
    balance.AUDIT,
    balance.REBALANCE,
    printing.COMMAND,
    site.COMMAND,
)
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run `gamekit` with these words, or with those of the command line. Returns its exit code."""
    parser = _parser()
    ours, passed_on = _split(list(sys.argv[1:] if arguments is None else arguments))
    options = parser.parse_args(ours, argparse.Namespace(passed_on=passed_on))
    if options.command is None:
        parser.print_help()
        return 0
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda warning, *_: _tell(options.command, f"warning: {warning}")
            options.run(options)
    except (ValueError, OSError) as error:
        cause = (
            f"{error.filename}: {error.strerror}." if isinstance(error, OSError) and error.filename else error
        )
        _tell(options.command, cause)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _tell(command: str, message: object) -> None:
    print(f"gamekit {command}: {message}", file=sys.stderr)


def _split(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Our arguments, and those for a server: argparse would take the 9000 of `--port 9000` for a folder."""
    passing_on = [[command.name] for command in COMMANDS if command.passes_on]
    if arguments[:1] not in passing_on or {"-h", "--help"} & set(arguments):
        return arguments, []
    ours = list(itertools.takewhile(lambda argument: not argument.startswith("-"), arguments))
    return ours, arguments[len(ours) :]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "gamekit", description="Two board games to play, take apart and redesign."
    )
    parser.add_argument("--version", action="version", version=f"gamekit {version(DISTRIBUTION)}")
    parsers = parser.add_subparsers(dest="command", title="commands")
    for command in COMMANDS:
        description = f"{command.purpose[0].upper()}{command.purpose[1:]}."
        own = parsers.add_parser(
            command.name, help=command.purpose, description=description, epilog=command.epilog
        )
        own.set_defaults(run=command.run)
        command.declare(own)
    return parser
