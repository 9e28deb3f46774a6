"""The designs of location cards and equipment tiles."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields
from functools import partial
from typing import Any, Self

from gamekit.core.catalog import part_of
from gamekit.core.cells import plain_text
from gamekit.core.checks import of_type, whole_number
from gamekit.core.drawing.svg import Picture
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.tables.rows import FAILED_FORMULA, has_control_characters, tidy
from gamekit.core.words import listed
from gamekit.fields_of_green.language.clauses import TYPES, Clause, Kind, Tags, alternatives
from gamekit.fields_of_green.language.faults import never_applying
from gamekit.fields_of_green.language.parser import (
    MAX_NUMBER,
    as_played,
    parse_ability,
    parse_host,
    read_subtype,
)
from gamekit.fields_of_green.model import NAME
from gamekit.fields_of_green.model.goods import Goods

MAX_NAME_LENGTH = 40
NUMBER_LIMITS = {
    "copies": (0, 99),
    "coins": (0, MAX_NUMBER),
    "water": (0, MAX_NUMBER),
    "food": (0, MAX_NUMBER),
    "vp": (-MAX_NUMBER, MAX_NUMBER),
}
HIDDEN = "?"
_OUR_OWN = {
    "end: gain 1 vp per 4 coins up to 5",
    "end: gain 2 vp per construction up to 6",
    "end: gain 2 vp per fruit up to 6",
    "end: gain 2 vp per subtype of livestock up to 6",
    "end: gain 3 vp per set of field, livestock and building up to 6",
    "harvest: pay 1 food to gain 1 coin and 1 vp if no adjacent livestock",
    "harvest: pay 1 food to gain 2 coins and 1 vp if you have the most poultry",
    "harvest: pay 1 water to gain 1 food and 1 food per adjacent livestock or silo up to 2",
    "harvest: pay 1 water to gain 1 vp and 1 coin per adjacent construction",
    "now: gain 2 coins per adjacent card up to 6",
}
"""Sentences with two readings that every deck exported in format 1 or 2 holds. We know what they mean."""


def name_key(name: str) -> str:
    """What is left of a name without letter case, and with spaces, hyphens and underscores alike."""
    return re.sub(r"[\s_\u2010-\u2014-]+", "-", plain_text(name).strip().casefold())


def _text(value: object) -> str:
    return tidy(of_type("it", value, str))


def _name(value: object) -> str:
    name = _text(value)
    if not 1 <= len(name) <= MAX_NAME_LENGTH:
        raise InputError(f"a name has 1 to {MAX_NAME_LENGTH} characters.")
    if has_control_characters(name):
        raise InputError("a name cannot hold control characters.")
    if FAILED_FORMULA.fullmatch(name):
        raise InputError("in a spreadsheet this name could not be told from the error of a formula.")
    return name


def _type(value: object) -> str:
    word = _text(value).casefold().removesuffix("s")
    if word not in TYPES:
        raise InputError(f"a type is {listed(TYPES, 'or')}.{did_you_mean(word, TYPES)}")
    return word


def _sentence(value: object) -> str:
    sentence = _text(value).lower().rstrip(".; ")
    if sentence in _OUR_OWN:
        return as_played(sentence)
    parse_ability(sentence)
    return sentence


def _host(value: object) -> str:
    host = re.sub("^an? ", "", _text(value).casefold().rstrip(". "))
    parse_host(host)
    return host


COLUMN_READERS: dict[str, Callable[[Any], Any]] = {
    "name": _name,
    "type": _type,
    "subtype": lambda value: read_subtype(_text(value)),
    "host": _host,
    "ability": _sentence,
}
"""For each column, what checks a value and gives its tidy form."""
for _column, (_low, _high) in NUMBER_LIMITS.items():
    COLUMN_READERS[_column] = partial(whole_number, "it", low=_low, high=_high)


class NeverApplies(InputError):
    """An ability can make no difference. The `design` works all the same, so a stored file may hold it."""

    design: Any
    reason: str


class Design:
    """What cards and tiles share: they are rows of a table, checked when they are made."""

    name: str
    copies: int
    ability: str
    clauses: tuple[Clause, ...]

    @classmethod
    def columns(cls) -> tuple[str, ...]:
        """The names of the columns in a table of such designs."""
        return tuple(column.name for column in fields(cls) if column.init)  # type: ignore[arg-type]

    @classmethod
    def stored(cls, *row: Any) -> Self:
        """The design that a saved game holds: as it was played, even if its ability can never apply."""
        values = dict(zip(cls.columns(), row, strict=True))
        for column in values.keys() & {"ability", "host"}:
            with suppress(InputError):  # Making the design reports it, with the design's name.
                values[column] = as_played(_text(values[column]).lower(), column)
        try:
            return cls(**values)
        except NeverApplies as error:
            design: Self = error.design
            return design

    def row(self) -> tuple[str | int, ...]:
        """This design's value in each of the `columns`."""
        return tuple(getattr(self, column) for column in self.columns())

    @property
    def is_hidden(self) -> bool:
        """Whether this is only a back, which a view shows in place of a secret."""
        return not self.name

    def kinds(self) -> list[Kind]:
        """Every kind of location that this design speaks of."""
        return [selection.kind for clause in self.clauses for selection in clause.selections()]

    def draw(self) -> Picture:
        """A picture of the card or tile."""
        picture: Picture = part_of(NAME, "drawing").draw_card(self)
        return picture

    def _repr_svg_(self) -> str:
        return self.draw().svg

    def _tidy(self) -> None:
        problems = []
        for column, value in zip(self.columns(), self.row(), strict=True):
            try:
                object.__setattr__(self, column, COLUMN_READERS[column](value))
            except InputError as error:
                problems.append(f"{quoted(self.name)}, {column} {quoted(value)}: {error}")
        if problems:
            raise InputError(*problems)
        object.__setattr__(self, "clauses", parse_ability(self.ability))

    def _refuse_if_idle(self, holder: Kind) -> None:
        fault = next(never_applying(self.clauses, holder, isinstance(self, Card)), None)
        if fault:
            error = NeverApplies(
                f"{quoted(self.name)}, ability {quoted(self.ability)} can never apply: {fault}"
            )
            error.design, error.reason = self, fault
            raise error

    def _back(self, **shown: str) -> Self:
        self.__dict__.update(shown, name="")
        return self


@dataclass(frozen=True)
class Card(Design):
    """A location card (F1): one row of a deck. Raises InputError with every value that is wrong.

    `type` is "field", "livestock", "construction" or "building". `coins`, `water` and `food` are its price,
    `vp` its printed points, and `ability` a sentence of the card language.

    >>> bees = Card("Bees", "livestock", coins=2, vp=1, ability="harvest: gain 1 coin per adjacent field")
    >>> print(bees.cost)
    2 coins
    """

    name: str
    type: str
    subtype: str = ""
    copies: int = 3
    coins: int = 0
    water: int = 0
    food: int = 0
    vp: int = 0
    ability: str = ""
    clauses: tuple[Clause, ...] = field(init=False, compare=False, repr=False)
    cost: Goods = field(init=False, compare=False, repr=False)
    tags: Tags = field(init=False, compare=False, repr=False)
    """The words that select it while it is face up."""

    def __hash__(self) -> int:
        return hash(self.name)

    def __post_init__(self) -> None:
        self._tidy()
        timings = {clause.timing for clause in self.clauses} & {"harvest", "end"}
        tags = {"location", "card", self.type, self.subtype, *timings} - {""}
        object.__setattr__(self, "tags", frozenset(tags))
        object.__setattr__(self, "cost", Goods(self.coins, self.water, self.food))
        self._refuse_if_idle(self.tags)


@dataclass(frozen=True)
class Tile(Design):
    """A piece of equipment (F20). `host` is the kind of location that it may lie on.

    In its ability, "this" and "adjacent" are seen from the host.

    >>> Tile("Hoe", "field with a harvest ability", ability="harvest: gain 1 food").copies
    2
    """

    name: str
    host: str
    copies: int = 2
    ability: str = ""
    clauses: tuple[Clause, ...] = field(init=False, compare=False, repr=False)
    host_kind: Kind = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        self._tidy()
        object.__setattr__(self, "host_kind", parse_host(self.host))
        hosts_harvest = all("harvest" in tags for tags in alternatives(self.host_kind))
        if not hosts_harvest and any(clause.timing == "harvest" for clause in self.clauses):
            raise InputError(
                f"{quoted(self.name)}, host {quoted(self.host)}: a 'harvest' clause joins the harvest of "
                "its host, so the host must be a card 'with a harvest ability'."
            )
        self._refuse_if_idle(self.host_kind)

    def kinds(self) -> list[Kind]:
        """Every kind of location that this tile speaks of, its host included."""
        return [*super().kinds(), self.host_kind]


def piles_of(cards: Sequence[Card]) -> tuple[tuple[Card, ...], ...]:
    """F1: these cards as a pile for each of the four types, each in the order given."""
    return tuple(tuple([card for card in cards if card.type == kind]) for kind in TYPES)


CARD_BACKS = {kind: Card(HIDDEN, kind)._back() for kind in TYPES}
"""What the others see of a card in a hand: the pile that it came from."""
SEALED_PICK = Card(HIDDEN, "field")._back(type="")
TILE_BACK = Tile(HIDDEN, "location")._back()
