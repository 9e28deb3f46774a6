"""`gamekit audit` and `gamekit rebalance`: from a deck's spreadsheet to a report, and to better prices."""

import argparse
from pathlib import Path
from typing import Any

from gamekit import lab
from gamekit.cli.arguments import declare_effort, declare_rules, effort_from, files_named, rules_from
from gamekit.core.catalog import GAME_FORMS, load_game
from gamekit.core.errors import InputError
from gamekit.core.options import table_readers
from gamekit.core.outputs import OutputFile
from gamekit.core.tables import TableFile


def audit(options: argparse.Namespace) -> None:
    """Find the cards of a deck that are too strong or too weak.

    Example: gamekit audit deck.xlsx --seconds 300 --out report.html
    """
    arguments, page = _arguments(options), _page(options)
    arguments |= {"cards": options.card, "only_changes": options.only_changes, "add_to": options.add_to}
    report = lab.audit(**arguments)
    written = report.to_html(page)
    print(report.summary, *report.advice, f"Wrote the report to {written}.", sep="\n")


def rebalance(options: argparse.Namespace) -> None:
    """Propose better prices for a deck, and confirm them.

    Example: gamekit rebalance deck.xlsx --deck-out better.xlsx
    """
    from gamekit.lab.running.results import write_result

    arguments, page, new_deck = _arguments(options), _page(options), _new_deck(options)
    report = lab.rebalance(**arguments)
    lines = [report.summary, f"Wrote the report to {report.to_html(page)}."]
    if report.rules != arguments["rules"]:
        cards = list(report.rules.deck)
        content = new_deck.content(cards[0].columns(), [card.row() for card in cards])
        written = write_result(new_deck, content, report.results.values())
        lines.append(f"Wrote the deck with its new prices to {written}.")
    print("\n".join(lines))


def _arguments(options: argparse.Namespace) -> dict[str, Any]:
    game = load_game(options.game)
    judging = {"players": options.players, "band": options.band, "by": options.by}
    return {"game": game, "rules": rules_from(game, _changes(options)), **judging, **effort_from(options)}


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


def _declare(parser: argparse.ArgumentParser, name: str, games: str) -> None:
    add = parser.add_argument
    deck = "the deck, or the layouts of --game sanssouci, .csv or .xlsx (default: the standard one)"
    add("deck", nargs="?", type=Path, help=deck)
    add("--game", default="fields_of_green", help=f"default: %(default)s; or {GAME_FORMS}")
    add("--out", type=Path, default=Path(f"{name}.html"), metavar="FILE", help="default: %(default)s")
    declare_effort(parser, games, jobs=-1)
    add("--players", type=int, default=2, metavar="N", help="default: 2")
    add(
        "--band", type=float, default=2, metavar="POINTS", help="fair: so near its type's median (default: 2)"
    )
    add("--by", choices=("score", "margin"), default="score", help="the builder's score, or its lead")
    declare_rules(parser, "years=3, equipment=mine.csv")


def declare_audit(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `gamekit audit`."""
    _declare(parser, "audit", "3000 in all (600 for a few cards, 1000 for layouts)")
    add = parser.add_argument
    add("--card", action="append", metavar="NAME", help="judge only this card; may be repeated")
    add("--only-changes", action="store_true", help="judge only the cards that the standard deck lacks")
    add("--add-to", type=Path, metavar="PAGE", help="count the games of this earlier report too")


def declare_rebalance(parser: argparse.ArgumentParser) -> None:
    """Add the arguments of `gamekit rebalance`."""
    _declare(parser, "rebalance", "6000 in all")
    parser.add_argument("--deck-out", type=Path, metavar="FILE", help="default: DECK-rebalanced, beside DECK")
