"""What the `Rules` of both games share. Each field is declared once, with its default and its check."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from inspect import get_annotations
from typing import Any, ClassVar, NamedTuple, Self

from gamekit.core.catalog import find_game, part_of
from gamekit.core.checks import entry, whole_number
from gamekit.core.drawing.printing import PrintSheets, print_sheets
from gamekit.core.errors import InputError, quoted


class Between(NamedTuple):
    """The check for a whole number from `low` to `high`."""

    low: int
    high: int

    def __call__(self, name: str, value: object) -> int:
        return whole_number(name, value, self.low, self.high)


def _checks(rules: type) -> dict[str, Callable[[str, Any], Any]]:
    """The check of each field. A subclass that gives a field another default keeps its check."""
    checks = {}
    for base in reversed(rules.__mro__):
        for name, annotation in get_annotations(base).items():
            if hasattr(annotation, "__metadata__"):  # It is `Annotated`.
                checks[name] = annotation.__metadata__[0]
    return checks


@dataclass(frozen=True)
class Settings:
    """A base for a game's `Rules`, with fields such as `years: Annotated[int, Between(1, 8)] = 4`.

    A check is a function of the field's name and value. It returns the value to keep, or raises InputError.
    """

    _GAME: ClassVar[str]

    def __post_init__(self) -> None:
        problems = []
        for name, check in _checks(type(self)).items():
            try:
                object.__setattr__(self, name, check(name, getattr(self, name)))
            except InputError as error:
                problems.append(str(error))
        if problems:
            raise InputError(*problems)

    def print_sheets(
        self, path: str | os.PathLike[str] | None = None, *, paper: str = "A4", only_changes: bool = False
    ) -> PrintSheets:
        """Sheets with every piece of the game to cut out, a rule summary and a parts list.

        `paper` is "A4" or "Letter". With `only_changes`, what the standard game has already is left out.
        The sheets show at the end of a cell, and are also written to `path`, as HTML for a browser to print.

        >>> from gamekit import fields_of_green, sanssouci
        >>> sanssouci.Rules().print_sheets()
        <208 pieces on 10 two-sided sheets of A4, and a rule summary>
        >>> fields_of_green.Rules().print_sheets()
        <431 pieces on 24 two-sided sheets of A4, and a rule summary>
        """
        pieces, summary = part_of(self._GAME, "drawing.printing").print_set(self, only_changes)
        return print_sheets(find_game(self._GAME).TITLE, pieces, paper, path, summary)

    @classmethod
    def _from_save(cls, record: Mapping[str, Any], **tables: Callable[[list[Any]], Any]) -> Self:
        """The rules of a saved game. `tables` has a reader for each field that is saved as a list of rows."""
        saved = entry(record, "rules", dict)
        names = [setting.name for setting in fields(cls) if setting.name != "house_rules"]
        for name in saved:
            if name not in names:
                raise InputError(f"there is no rule {quoted(name)}.")
        values: dict[str, Any] = {name: entry(saved, name, object) for name in names}
        values |= {name: read(entry(saved, name, list)) for name, read in tables.items()}
        values["house_rules"] = record.get("house_rules", ())
        return cls(**values)
