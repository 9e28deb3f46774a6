"""Layouts and overlays as spreadsheets that look like the board: a line per row, a column per motif."""

import os
import re
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from typing import TypeVar

from gamekit.core.cells import Cell, plain_text
from gamekit.core.errors import InputError, did_you_mean
from gamekit.core.tables import Row, Source, Table, read_table, write_table
from gamekit.core.tables.rows import tidy
from gamekit.sanssouci.model.components import (
    FILLINGS,
    MAX_NAME_LENGTH,
    MAX_POINTS,
    SIDES,
    Bonus,
    Layout,
    Overlay,
)
from gamekit.sanssouci.model.grid import COLUMNS, MOTIFS, ROWS

T = TypeVar("T")
Space = str | tuple[str, int]
"""What a cell of the sheet says: PRINTED, PLAIN, or a bonus as (filling, points)."""

HEADER = ("board", "side", "row", *MOTIFS)
NOTHING, PRINTED, PLAIN = ".", "x", "plain"


def read_layouts(source: Source, encoding: str | None = None) -> tuple[Layout, ...]:
    """The layouts in a CSV or xlsx file, in which "x" marks a pre-printed space.

    `source` is a path, an open file or its content. `encoding`, such as "cp1250", is for a CSV file that
    is not in UTF-8 or UTF-16. Raises InputError with every problem; a doubtful reading gives an InputWarning.
    """
    table = read_table(source, HEADER, encoding=encoding)
    return _read(table, _layout_space, lambda board, side, spaces: Layout(board, side, tuple(spaces)))


def read_overlays(source: Source, encoding: str | None = None) -> tuple[Overlay, ...]:
    """The overlays in a CSV or xlsx file, which is read as by `read_layouts`.

    A covered space is "plain", "x", or a bonus such as "motif +2".
    """
    table = read_table(source, HEADER, encoding=encoding)
    return _read(table, _overlay_space, _overlay)


def write_layouts(path: str | os.PathLike[str], layouts: Iterable[Layout]) -> None:
    """Write layouts to a CSV or xlsx file, by its suffix, as `read_layouts` reads them.

    Raises InputError if the names of two boards differ only in spaces or letter case.
    """
    _write(path, layouts)


def write_overlays(path: str | os.PathLike[str], overlays: Iterable[Overlay]) -> None:
    """Write overlays to a CSV or xlsx file, by its suffix, as `read_overlays` reads them."""
    _write(path, overlays)


@cache
def standard_layouts() -> tuple[Layout, ...]:
    """The eight sides of our four garden boards."""
    return read_layouts(files("gamekit.sanssouci").joinpath("data", "layouts.csv").read_text("utf-8"))


@cache
def standard_overlays() -> tuple[Overlay, ...]:
    """The eight sides of our four overlays."""
    return read_overlays(files("gamekit.sanssouci").joinpath("data", "overlays.csv").read_text("utf-8"))


def _read(
    table: Table,
    read_space: Callable[[Row, str, str], Space],
    build: Callable[[str, str, dict[Cell, Space]], T],
) -> tuple[T, ...]:
    spellings: dict[str, str] = {}
    sides: dict[tuple[str, str], dict[Cell, Space]] = {}
    side_of: dict[Row, tuple[str, str]] = {}
    for row in table:
        board = row.text("board", most=MAX_NAME_LENGTH, required=True)
        board = spellings.setdefault(board.casefold(), board)
        side, number = row.word("side", SIDES), row.whole_number("row", 2, ROWS, default=None)
        words = {motif: plain_text(row.text(motif)).casefold() for motif in MOTIFS}
        spaces = {
            (number, column): read_space(row, motif, words[motif])
            for column, motif in enumerate(MOTIFS, 1)
            if words[motif] not in ("", NOTHING)
        }
        side_of[row] = board, side
        if row.ok:
            sides.setdefault((board, side), {}).update(spaces)
    table.drop_notes()
    lines: dict[tuple[str, str], list[int]] = {}
    for row in table:
        lines.setdefault(side_of[row], []).append(row.number)
    table.refuse_duplicates("board", "side", "row")
    # A mistyped name would otherwise take a row from its side and make a new side of it.
    for (board, side), numbers in lines.items():
        if len(numbers) < ROWS - 1:
            found = f"row {', '.join(map(str, numbers))}: side {side} of {board!r}"
            table.refuse(f"{found} needs a line for each of garden rows 2 to {ROWS}, and has {len(numbers)}.")
    built = []
    for (board, side), spaces in sides.items():
        try:
            built.append(build(board, side, spaces))
        except InputError as error:
            table.refuse(str(error))
    table.check()
    return tuple(built)


def _layout_space(row: Row, column: str, word: str) -> Space:
    if word not in (PRINTED, "#"):
        row.refuse(column, f"must be {PRINTED!r} for a pre-printed space, or {NOTHING!r} or empty.")
    return PRINTED


def _overlay_space(row: Row, column: str, word: str) -> Space:
    if word in (PRINTED, "#", PLAIN):
        return PLAIN if word == PLAIN else PRINTED
    found = re.fullmatch(r"([a-z]+) ?([-+]?) ?([0-9]{1,9})(?:[.,]0*)?", re.sub("[\u2212\u2013]", "-", word))
    if found and found[1] in FILLINGS and int(found[3]) <= MAX_POINTS:
        return found[1], int(found[2] + found[3])
    first = word.partition(" ")[0]
    hint = "" if first in FILLINGS else did_you_mean(first, (*FILLINGS, PLAIN))
    bonus = f"{', '.join(FILLINGS)} with whole points up to {MAX_POINTS}, as in 'motif +2'"
    row.refuse(column, f"must be {NOTHING!r}, {PLAIN!r}, {PRINTED!r}, or one of {bonus}.{hint}")
    return PLAIN


def _overlay(board: str, side: str, spaces: dict[Cell, Space]) -> Overlay:
    printed = tuple(cell for cell, space in spaces.items() if space == PRINTED)
    bonuses = tuple(Bonus(cell, *space) for cell, space in spaces.items() if isinstance(space, tuple))
    return Overlay(board, side, tuple(spaces), printed, bonuses)


def _write(path: str | os.PathLike[str], sides: Iterable[Layout | Overlay]) -> None:
    spellings: dict[str, str] = {}
    rows: list[list[str | int]] = []
    for each in sides:
        first = spellings.setdefault(tidy(each.board).casefold(), each.board)
        if first != each.board:
            cause = "a sheet ignores letter case and extra spaces. Rename one."
            raise InputError(f"the boards {first!r} and {each.board!r} would become one, since {cause}")
        words = dict.fromkeys(each.printed, PRINTED)
        if isinstance(each, Overlay):
            words = dict.fromkeys(each.covered, PLAIN) | words
            words |= {bonus.cell: f"{bonus.filling} {bonus.points:+}" for bonus in each.bonuses}
        for row in range(2, ROWS + 1):
            spaces = [words.get((row, column), NOTHING) for column in range(1, COLUMNS + 1)]
            rows.append([each.board, each.side, row, *spaces])
    write_table(path, HEADER, rows)
