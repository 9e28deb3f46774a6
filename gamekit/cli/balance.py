"""`gamekit audit` and `gamekit rebalance`: from a deck's spreadsheet to a report, and to better prices."""

import argparse
from pathlib import Path
from typing import Any

from gamekit import lab
from gamekit.cli.command import Command
from gamekit.cli.simulate import declare_rules, files_named, rules_from
from gamekit.core.catalog import GAME_FORMS, load_game
from gamekit.core.errors import InputError
from gamekit.core.options import table_readers
from gamekit.core.outputs import OutputFile
from gamekit.core.tables import TableFile


def _audit(options: argparse.Namespace) -> None:
    arguments, page = _arguments(options), _page(options)
    arguments |= {"cards": options.card, "only_changes": options.only_changes, "add_to": options.add_to}
    report = lab.audit(load_game(options.game), **arguments)
    written = _write(page, report._page(), report)
    print(report.summary, *report.advice, f"Wrote the report to {written}.", sep="\n")


def _rebalance(options: argparse.Namespace) -> None:
    arguments, page, new_deck = _arguments(options), _page(options), _new_deck(options)
    report = lab.rebalance(load_game(options.game), **arguments)
    lines = [report.summary, f"Wrote the report to {_write(page, report._page(), report)}."]
    if report.rules != arguments["rules"]:
        cards = list(report.rules.deck)
        content = new_deck.content(cards[0].columns(), [card.row() for card in cards])
        lines.append(f"Wrote the deck with its new prices to {_write(new_deck, content, report)}.")
    print("\n".join(lines))


def _arguments(options: argparse.Namespace) -> dict[str, Any]:
    same = {name: getattr(options, name) for name in ("players", "band", "by", "games", "seed", "seconds")}
    return {"rules": rules_from(load_game(options.game), _changes(options)), "n_jobs": options.jobs, **same}


def _changes(options: argparse.Namespace) -> list[str]:
    if not options.deck:
        return list(options.rule)
    setting = "layouts" if "layouts" in table_readers(load_game(options.game)) else "deck"
    return [*options.rule, f"{setting}={options.deck}"]


def _page(options: argparse.Namespace) -> OutputFile:
    if options.out.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"--out is a web page, so its name must end in .html, unlike {options.out.name}.")
    return OutputFile(options.out, "a report", inputs=files_named(*_changes(options)))


def _new_deck(options: argparse.Namespace) -> TableFile:
    old = options.deck
    suffix = ".xlsx" if old and old.suffix.lower() == ".xlsx" else ".csv"
    usual = old.with_name(f"{old.stem}-rebalanced{suffix}") if old else "rebalanced.csv"
    return TableFile(options.deck_out or usual, "a rebalanced deck", inputs=files_named(*_changes(options)))


def _write(file: OutputFile, content: bytes, report: "lab.Report") -> Path:
    from gamekit.lab.running.results import write_result

    return write_result(file, content, report.results.values(), report._earlier_games)


def _declare(parser: argparse.ArgumentParser, name: str, games: str) -> None:
    add = parser.add_argument
    add(
        "deck",
        nargs="?",
        type=Path,
        help="the deck, or the layouts of --game sanssouci, .csv or .xlsx (default: the standard one)",
    )
    add("--game", default="fields_of_green", help=f"default: %(default)s; or {GAME_FORMS}")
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
    declare_rules(parser, "years=3, equipment=mine.csv")


def _declare_audit(parser: argparse.ArgumentParser) -> None:
    _declare(parser, "audit", "3000 (600 for a few cards, 1000 for layouts)")
    add = parser.add_argument
    add("--card", action="append", metavar="NAME", help="judge only this card; may be repeated")
    add("--only-changes", action="store_true", help="judge only the cards that the standard deck lacks")
    add("--add-to", type=Path, metavar="PAGE", help="count the games of this earlier report too")


def _declare_rebalance(parser: argparse.ArgumentParser) -> None:
    _declare(parser, "rebalance", "6000")
    parser.add_argument("--deck-out", type=Path, metavar="FILE", help="default: DECK-rebalanced, beside DECK")


AUDIT = Command(
    "audit",
    "find the cards of a deck that are too strong or too weak",
    "Example: gamekit audit deck.xlsx --seconds 300 --out report.html",
    _declare_audit,
    _audit,
)
REBALANCE = Command(
    "rebalance",
    "propose better prices for a deck, and confirm them",
    "Example: gamekit rebalance deck.xlsx --deck-out better.xlsx",
    _declare_rebalance,
    _rebalance,
)
