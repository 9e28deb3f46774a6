"""From the rows of a spreadsheet to cards and tiles, noting what is wrong or doubtful in each."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from gamekit.core.errors import InputError, quoted
from gamekit.core.tables import Row, Table
from gamekit.fields_of_green.language.cards import (
    COLUMN_READERS,
    NUMBER_LIMITS,
    Card,
    Design,
    NeverApplies,
    Tile,
    name_key,
)
from gamekit.fields_of_green.language.clauses import SUBTYPES
from gamekit.fields_of_green.language.parser import own_subtypes, suggestion

MAX_HINTS = 20
"""Each "did you mean" compares a word with every subtype, which for all rows would take their square."""
_GOES_ON = re.compile(
    r"(now|upkeep|harvest|end|always|when [^:]*) ?:|(and|or|to) ([0-9]|gain|lose|pay|refill|else)",
    re.IGNORECASE,
)

D = TypeVar("D", Card, Tile)


def read_designs(table: Table, kind: type[D]) -> list[D]:
    """A card or a tile for each sound row. The problems of the others wait for `table.check()`."""
    read = {row: _read_row(row, kind) for row in table}
    designs = {row: design for row, design in read.items() if design}
    table.drop_notes()
    table.refuse_duplicates("name", folded=name_key)
    if "subtype" in kind.columns():
        unknown = SubtypeCheck(row.shown("subtype").casefold() for row in table)
        for row, design in designs.items():
            for fault in unknown.faults(design):
                row.refuse("ability", fault)
    return list(designs.values())


def _read_row(row: Row, kind: type[D]) -> D | None:
    _gather_spilled_ability(row)
    if not row.shown("copies"):
        row.refuse("copies", "write how many copies there are, or 0 to leave this design out of the game.")
    values: dict[str, Any] = {}
    for column in kind.columns():
        if column in NUMBER_LIMITS:
            values[column] = row.whole_number(column, *NUMBER_LIMITS[column])
            continue
        earlier = len(row.problems)
        values[column] = row.text(column)
        try:
            COLUMN_READERS[column](values[column])
        except InputError as error:
            if len(row.problems) == earlier:
                row.refuse(column, str(error))
    try:
        return kind(**values) if row.ok else None
    except NeverApplies as error:  # A deck that holds such a card can be played, so it must open.
        row.doubt("ability", f"it can never apply: {error.reason}")
        return kind.stored(*values.values())
    except InputError as error:
        row.refuse("ability", str(error))
        return None


class SubtypeCheck:
    """Finds the words that a design uses as a subtype and that no card has."""

    def __init__(self, subtypes: Iterable[str]) -> None:
        self._subtypes = set(subtypes)
        self._known = ["adjacent", "other", "different", *SUBTYPES, *self._subtypes]
        self._hints_left = MAX_HINTS

    def faults(self, design: Design) -> Iterator[str]:
        """A sentence for each such word in this design."""
        for word in own_subtypes(design.kinds()):
            if word not in self._subtypes:
                self._hints_left -= 1
                hint = suggestion(word, self._known) if self._hints_left >= 0 else ""
                yield f"unknown word {quoted(word)}: no card of the deck has that subtype.{hint}"


def _gather_spilled_ability(row: Row) -> None:
    """An ability that was cut at a comma or a semicolon goes on in the cells on its right."""
    for cell in (cell for cell in row.ignored if cell.after == "ability"):
        start = row.shown("ability")
        whole = next(filter(_is_ability, (f"{start}; {cell.text}".lstrip("; "), f"{start}, {cell.text}")), "")
        if whole and not cell.heading:
            row.doubt("ability", f"{quoted(cell.text)} stood in the next cell, and was joined to it.")
            row.rewrite("ability", whole)
        elif whole or _GOES_ON.match(cell.text):
            place = f"under {quoted(cell.heading)}" if cell.heading else "in the next cell"
            row.refuse(
                "ability",
                f"{quoted(cell.text)}, {place}, looks like the rest of it. Put the whole "
                "ability into one cell, in a CSV file between quotation marks.",
            )


def _is_ability(sentence: str) -> bool:
    try:
        COLUMN_READERS["ability"](sentence)
    except InputError:
        return False
    return True
