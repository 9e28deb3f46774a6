"""The command line: which commands there are, and how a failure is told."""

import argparse
import inspect
import io
import itertools
import signal
import sys
import threading
import time
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib.metadata import version

from gamekit.cli import balance, grade, handout, host, lessons, printing, servers, simulate, site, tournament
from gamekit.core.shipped import DISTRIBUTION

COMMANDS = {
    "lessons": (lessons.declare, lessons.run),
    "handout": (handout.declare, handout.run),
    "grade": (grade.declare, grade.run),
    "tournament": (tournament.declare, tournament.run),
    "lab": (servers.declare_lab, servers.open_lab),
    "play": (servers.declare_play, servers.serve_page),
    "host": (host.declare, host.run),
    "simulate": (simulate.declare, simulate.run),
    "audit": (balance.declare_audit, balance.audit),
    "rebalance": (balance.declare_rebalance, balance.rebalance),
    "print": (printing.declare, printing.run),
    "site": (site.declare, site.run),
}
"""For each word, what adds its arguments and what does its work. The docstring of the latter is its help.

All these modules are imported for `--help`, so heavy imports belong inside the functions. A ValueError or
an OSError is told to the user in one line.
"""
INTERRUPTED = 130
SECONDS_TO_SAVE = 10
"""For so long after Ctrl+C another one is ignored, while the finished work is written."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run `gamekit` with these words, or with those of the command line. Returns its exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # A terminal may lack a letter of a student's name.
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _parser()
    ours, passed_on = _split(list(sys.argv[1:] if arguments is None else arguments))
    options = parser.parse_args(ours, argparse.Namespace(passed_on=passed_on))
    if options.command is None:
        parser.print_help()
        return 0
    try:
        with warnings.catch_warnings(), _signals_as_interrupts():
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
    with suppress(OSError):  # The terminal may be gone.
        print(f"gamekit {command}: {message}", file=sys.stderr)


@contextmanager
def _signals_as_interrupts() -> Iterator[None]:
    """A `kill` or a closed terminal acts as Ctrl+C does, so that the command keeps what it has finished."""
    deaf_until = 0.0

    def interrupt(*_: object) -> None:
        nonlocal deaf_until
        if time.monotonic() >= deaf_until:
            deaf_until = time.monotonic() + SECONDS_TO_SAVE
            raise KeyboardInterrupt

    before = {}
    for number in signal.Signals if threading.current_thread() is threading.main_thread() else ():
        # One that is ignored stays so, as under nohup.
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP") and signal.getsignal(number) != signal.SIG_IGN:
            before[number] = signal.signal(number, interrupt)
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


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
    parser.add_argument("--version", action="version", version=f"gamekit {version(DISTRIBUTION)}")
    parsers = parser.add_subparsers(dest="command", title="commands")
    for name, (declare, run) in COMMANDS.items():
        purpose, _, epilog = inspect.cleandoc(run.__doc__ or "").partition("\n\n")
        own = parsers.add_parser(name, help=purpose, description=purpose, epilog=epilog)
        own.set_defaults(run=run)
        declare(own)
    return parser
