"""The deck and the equipment: tables of designs, as a spreadsheet holds them."""

import os
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from importlib.resources import files
from itertools import chain
from typing import Any, ClassVar, Generic, Self, TypeVar

from gamekit.core.catalog import part_of
from gamekit.core.checks import of_type
from gamekit.core.drawing.svg import Drawn, Picture
from gamekit.core.errors import InputError, did_you_mean, quoted
from gamekit.core.tables import Source, read_table, table_bytes, write_table
from gamekit.core.words import counted
from gamekit.fields_of_green.language.cards import NUMBER_LIMITS, Card, Design, Tile, name_key, piles_of
from gamekit.fields_of_green.language.clauses import Count
from gamekit.fields_of_green.language.deck_rows import SubtypeCheck, read_designs
from gamekit.fields_of_green.model import NAME

MAX_DESIGNS = 1_000
_DATA = files("gamekit.fields_of_green") / "data"

D = TypeVar("D", Card, Tile)


class _Designs(Drawn, Generic[D]):
    """An immutable table. Two are equal if they have the same rows, in whatever order."""

    _design: type[D]
    _noun: ClassVar[str]
    _file: ClassVar[str]

    def __init__(self, designs: Iterable[D] = ()) -> None:
        if isinstance(designs, str | os.PathLike):
            raise InputError(f"to read {quoted(designs)}, use {type(self).__name__}.from_csv.")
        self._by_key: dict[str, D] = {}
        problems = []
        for design in designs:
            key = name_key(of_type(f"each {self._noun}", design, self._design).name)
            if key in self._by_key:
                problems.append(f"there are two {self._noun}s named {quoted(design.name)}.")
            self._by_key[key] = design
            if len(self._by_key) > MAX_DESIGNS:
                raise InputError(f"a table has at most {MAX_DESIGNS:,} designs.")
        if problems:
            raise InputError(*problems)
        self._hash = hash(frozenset(self))
        ordered = sorted(self, key=lambda design: design.name)
        self._copies: tuple[D, ...] = tuple(design for design in ordered for _ in range(design.copies))

    @classmethod
    @cache
    def standard(cls) -> Self:
        """The table that the standard game uses: our own designs, which stand in for the published ones.

        >>> Deck.standard()
        <Deck of 44 designs, 132 cards>
        """
        return cls.from_csv((_DATA / cls._file).read_text("utf-8"))

    @classmethod
    def from_csv(cls, source: Source, encoding: str | None = None) -> Self:
        """The table in a CSV file or an .xlsx workbook, given as a path, an open file or its content.

        `encoding`, such as "cp1250", is for a CSV file that is not in UTF-8 or UTF-16. Raises InputError
        with every problem, by row and column. A doubtful reading gives an InputWarning.

        >>> Equipment.from_csv("name,host,copies,ability\\nGate,field,2,end: gain 2 vp")
        <Equipment of 1 design, 2 tiles>
        """
        table = read_table(source, cls._design.columns(), may_be_empty=True, encoding=encoding)
        # Before the sentences are parsed, with room for notes, so that the refusal is quick.
        if len(table) > 2 * MAX_DESIGNS:
            raise InputError(f"a table has at most {MAX_DESIGNS:,} designs, not {len(table):,}.")
        designs = read_designs(table, cls._design)
        table.check()
        return cls(designs)

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str | None:
        """Write a CSV file, or a workbook if the name ends in .xlsx. Without a path, give the text."""
        rows = [design.row() for design in self]
        if path is None:
            return table_bytes(self._design.columns(), rows, "csv").decode("utf-8-sig")
        write_table(path, self._design.columns(), rows)
        return None

    def adding(self, *designs: D) -> Self:
        """The table with these designs added.

        >>> len(Deck.standard().adding(Card("Bees", "livestock")))
        45
        """
        return type(self)(chain(self, designs))

    def without(self, *names: str) -> Self:
        """The table without the designs of these names.

        >>> "Mill" in Deck.standard().without("Mill")
        False
        """
        dropped = [self[name] for name in names]
        return type(self)(design for design in self if design not in dropped)

    def changing(self, name: str, /, **columns: Any) -> Self:
        """The table with some cells changed in the row of this name.

        >>> Deck.standard().changing("Barley", coins=2)["Barley"].coins
        2
        """
        known = self._design.columns()
        for column in columns:
            if column not in known:
                raise InputError(f"there is no column {quoted(column)}.{did_you_mean(column, known)}")
        old = self[name]
        row = [columns.get(column, getattr(old, column)) for column in known]
        # A new price for a stored design is no reason to refuse its ability.
        new = self._design.stored(*row) if columns.keys() <= NUMBER_LIMITS.keys() else self._design(*row)
        return type(self)(new if design is old else design for design in self)

    @cached_property
    def majorities(self) -> tuple[Count, ...]:
        """The different things of which these designs ask who has the most, by the order of their names."""
        clauses = [clause for design in sorted(self, key=lambda d: d.name) for clause in design.clauses]
        return tuple(dict.fromkeys(count for clause in clauses for count in clause.majorities()))

    @cached_property
    def watches_opponents(self) -> bool:
        """Whether any of these designs has a clause that starts with "when an opponent"."""
        return any(clause.timing.startswith("opponent") for design in self for clause in design.clauses)

    def copies(self) -> tuple[D, ...]:
        """Every physical copy, in the order of the names."""
        return self._copies

    def __getitem__(self, name: str) -> D:
        if name not in self:
            hint = did_you_mean(str(name), (design.name for design in self))
            raise InputError(f"there is no {self._noun} {quoted(name)}.{hint}")
        return self._by_key[name_key(name)]

    def __contains__(self, item: object) -> bool:
        return name_key(item) in self._by_key if isinstance(item, str) else item in self._by_key.values()

    def __iter__(self) -> Iterator[D]:
        return iter(self._by_key.values())

    def __len__(self) -> int:
        return len(self._by_key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, type(self)) and (self is other or self._by_key == other._by_key)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[Any, ...]:
        # Hashes of text differ between processes, so the hash must be worked out again.
        return type(self), (tuple(self),)

    def __repr__(self) -> str:
        copies = counted(len(self._copies), self._noun)
        return f"<{type(self).__name__} of {counted(len(self), 'design')}, {copies}>"

    def draw(self) -> Picture:
        """A sheet with one of each design."""
        picture: Picture = part_of(NAME, "drawing").draw_deck(self)
        return picture

    def _repr_svg_(self) -> str:
        return self.draw().svg


class Deck(_Designs[Card]):
    """The location cards. `deck["Barley"]` is one design, and iterating gives them all."""

    _design = Card
    _noun = "card"
    _file = "deck.csv"

    @classmethod
    @cache
    def second(cls) -> Self:
        """A small second deck, whose cards offer choices, score sets and majorities, and watch opponents.

        >>> Deck.second()["Orchard"].ability
        'harvest: pay 1 water to gain 2 food or 3 coins'
        """
        return cls.from_csv((_DATA / "second-deck.csv").read_text("utf-8"))

    @cached_property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        """F1: the copies of the fields, livestock, constructions and buildings, not yet shuffled."""
        return piles_of(self.copies())

    def unknown_subtypes(self, designs: Iterable[Design]) -> list[str]:
        """A problem for each word that these designs use as a subtype, and that no card here has."""
        unknown = SubtypeCheck(card.subtype for card in self)
        return [f"{quoted(design.name)}: {fault}" for design in designs for fault in unknown.faults(design)]


class Equipment(_Designs[Tile]):
    """The equipment tiles. `equipment["Plough"]` is one design, and iterating gives them all."""

    _design = Tile
    _noun = "tile"
    _file = "equipment.csv"
