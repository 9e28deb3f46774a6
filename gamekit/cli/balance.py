"""`gamekit audit` and `gamekit rebalance`: from a deck's spreadsheet to a report, and to better prices."""

import argparse
from pathlib import Path
from typing import Any

from gamekit import lab
from gamekit.cli.command import Command
from gamekit.cli.simulate import rules_from
from gamekit.core.catalog import find_game
from gamekit.core.errors import InputError
from gamekit.core.files import writable_path
from gamekit.core.tables import check_writable

GAME = "fields_of_green"


def _audit(options: argparse.Namespace) -> None:
    _tell(lab.audit(find_game(GAME), **_arguments(options)), options.out)


def _rebalance(options: argparse.Namespace) -> None:
    arguments, new_deck = _arguments(options), _new_deck(options.deck, options.deck_out)
    report = lab.rebalance(find_game(GAME), **arguments)
    _tell(report, options.out)
    if report.rules != arguments["rules"]:
        report.rules.deck.to_csv(new_deck)
        print(f"Wrote the deck with its new prices to {new_deck}.")


def _arguments(options: argparse.Namespace) -> dict[str, Any]:
    """Files are checked before the games, so that a slip in a name does not cost a long run."""
    if options.out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--out is a web page, so its name must end in .html, unlike {options.out.name}.")
    writable_path(options.out)
    deck = [f"deck={options.deck}"] if options.deck else []
    same = {name: getattr(options, name) for name in ("players", "band", "by", "games", "seed", "seconds")}
    return {"rules": rules_from(find_game(GAME), [*options.rule, *deck]), "n_jobs": options.jobs, **same}


def _new_deck(old: Path | None, asked: Path | None) -> Path:
    suffix = ".xlsx" if old and old.suffix.lower() == ".xlsx" else ".csv"
    new = asked or (old.with_name(f"{old.stem}-rebalanced{suffix}") if old else Path("rebalanced.csv"))
    if old and new.exists() and new.samefile(old):
        raise InputError(f"--deck-out would overwrite {old}, with any notes in it. Choose another name.")
    if new.exists() and not asked:
        raise InputError(f"{new} is there already. Name the new deck's file with --deck-out.")
    check_writable(new)
    return new


def _tell(report: "lab.Report", path: Path) -> None:
    report.to_html(path)
    print(f"{report.summary}\nWrote the report to {path}.")


def _declare(parser: argparse.ArgumentParser, name: str, games: int) -> None:
    add = parser.add_argument
    add(
        "deck", nargs="?", type=Path, help="a Fields of Green deck, .csv or .xlsx (default: the standard one)"
    )
    add("--out", type=Path, default=Path(f"{name}.html"), metavar="FILE", help="default: %(default)s")
    add("--games", type=int, metavar="N", help=f"in all; default: {games}, or as many as --seconds allows")
    add("--seconds", type=float, metavar="S", help="stop after this time")
    add("--seed", type=int, metavar="N", help="the same seed gives the same report")
    add("--jobs", type=int, default=-1, metavar="N", help="worker processes (default: one per core)")
    add("--players", type=int, default=2, metavar="N", help="default: 2")
    add(
        "--band",
        type=float,
        default=2.0,
        metavar="POINTS",
        help="fair: so near its type's median (default: 2)",
    )
    add("--by", choices=("score", "margin"), default="score", help="the builder's score, or its lead")
    add(
        "--rule",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="change a value of the Rules: years=3, equipment=mine.csv; may be repeated",
    )


def _declare_rebalance(parser: argparse.ArgumentParser) -> None:
    _declare(parser, "rebalance", 6000)
    parser.add_argument("--deck-out", type=Path, metavar="FILE", help="default: DECK-rebalanced, beside DECK")


AUDIT = Command(
    "audit",
    "find the cards of a deck that are too strong or too weak",
    "Example: gamekit audit deck.xlsx --seconds 300 --out report.html",
    lambda parser: _declare(parser, "audit", 3000),
    _audit,
)
REBALANCE = Command(
    "rebalance",
    "propose better prices for a deck, and confirm them",
    "Example: gamekit rebalance deck.xlsx --deck-out better.xlsx",
    _declare_rebalance,
    _rebalance,
)
