"""`gamekit print`: sheets to print and cut."""

import argparse
from pathlib import Path

from gamekit.cli.arguments import declare_rules, rules_from
from gamekit.core.catalog import load_game
from gamekit.core.errors import InputError


def declare(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("game", help="fields_of_green, sanssouci, or a game of your own with a deck")
    declare_rules(parser, "deck=mine.xlsx, layouts=mine.csv")
    add("--out", type=Path, default=Path("sheets.html"), metavar="FILE", help="default: %(default)s")
    add("--paper", default="A4", help="A4 (the default) or Letter")
    add("--only-changes", action="store_true", help="leave out what the standard game has")


def run(options: argparse.Namespace) -> None:
    """Make sheets to print and cut.

    Example: gamekit print fields_of_green --rule deck=mine.xlsx --only-changes --out cards.html
    """
    game = load_game(options.game)
    rules = rules_from(game, options.rule)
    if not hasattr(rules, "print_sheets"):
        raise InputError(f"{game.TITLE} has nothing to print: its Rules have no print_sheets.")
    sheets = rules.print_sheets(options.out, paper=options.paper, only_changes=options.only_changes)
    sides = " on both sides, flipped on the long edge" if sheets.two_sided else ""
    print(f"Wrote {sheets} to {options.out}. Open it in a browser, and print it at 100%{sides}.")
