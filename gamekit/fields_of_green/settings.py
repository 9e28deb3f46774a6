"""Everything that a designer may vary."""

import os
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Any, Self

from gamekit.core import house_rules
from gamekit.core.catalog import part_of
from gamekit.core.checks import of_type, true_or_false, whole_number
from gamekit.core.drawing.printing import PrintSheets, print_sheets
from gamekit.core.errors import InputError
from gamekit.core.house_rules import HouseRule
from gamekit.fields_of_green.language.clauses import Count
from gamekit.fields_of_green.language.deck import Deck, Equipment
from gamekit.fields_of_green.language.parser import MAX_NUMBER
from gamekit.fields_of_green.model.goods import Goods

INTRODUCTORY_SPLITS = ((3, 2, 1, 0), (2, 2, 1, 1), (1, 2, 1, 2), (0, 2, 1, 3))
"""F7: fields, livestock, constructions and buildings, by year."""

LIMITS = {
    "water_reach": (0, 99),
    "silo_reach": (0, 99),
    "tower_capacity": (1, 20),
    "silo_capacity": (1, 20),
    "tower_water": (0, 20),
    "tower_price": (0, 99),
    "silo_price": (0, 99),
    "restore_price": (0, 99),
    "market_coins": (0, 99),
    "food_price": (0, 99),
    "market_limit": (0, 20),
    "start_coins": (0, 999),
    "start_water": (0, 20),
    "start_food": (0, 20),
    "income_coins": (0, 99),
    "income_water": (0, 20),
    "income_food": (0, 20),
    "years": (1, 8),
    "hand_size": (1, 12),
    "min_piles": (1, 4),
    "towers": (2, 200),
    "silos": (2, 200),
    "coins_per_point": (1, 99),
    "food_per_point": (1, 99),
}


@dataclass(frozen=True, repr=False)
class Rules:
    """Everything that a designer may vary; the standard game by default.

    A value outside its range in `LIMITS` raises InputError.

    >>> Rules(water_reach=3, years=2)
    Rules(water_reach=3, years=2)
    """

    deck: Deck = field(default_factory=Deck.standard)
    equipment: Equipment = field(default_factory=Equipment.standard)
    water_reach: int = 2  # F12
    split_water: bool = True
    silo_reach: int | None = None  # F13
    tower_capacity: int = 3  # F5
    silo_capacity: int = 4
    tower_water: int = 3  # F14
    tower_price: int = 2
    silo_price: int = 0  # F15
    market_coins: int = 2  # F16
    food_price: int = 2
    market_limit: int = 2
    restore_price: int = 1  # F17
    start_coins: int = 15  # F2
    start_water: int = 3
    start_food: int = 1
    income_coins: int = 3  # F4
    income_water: int = 2
    income_food: int = 1
    years: int = 4  # F3
    hand_size: int = 6  # F6
    min_piles: int = 3
    introductory: bool = False  # F7
    towers: int = 20  # F1
    silos: int = 14
    coins_per_point: int = 3  # F22
    food_per_point: int = 2
    house_rules: tuple[HouseRule, ...] = ()

    def __post_init__(self) -> None:
        problems = []
        for setting in fields(self):
            try:
                object.__setattr__(self, setting.name, _checked(setting.name, getattr(self, setting.name)))
            except InputError as error:
                problems.append(str(error))
        if not problems:
            problems += self.deck.unknown_subtypes((*self.deck, *self.equipment))
            if self.introductory and self.hand_size != sum(INTRODUCTORY_SPLITS[0]):
                problems.append(f"introductory mode needs a hand_size of 6 (F7), not {self.hand_size}.")
        if problems:
            raise InputError(*problems)

    @property
    def income(self) -> Goods:
        """F4: what everyone gains at the upkeep."""
        return Goods(self.income_coins, self.income_water, self.income_food)

    @property
    def majorities(self) -> tuple[Count, ...]:
        """What the cards and then the tiles compare between farms, in the order of their names (F26)."""
        return self.deck.majorities + self.equipment.majorities

    def introductory_split(self, year: int) -> tuple[int, ...]:
        """The cards to draw from each pile in this year of introductory mode (F7). Year 4's split repeats."""
        return INTRODUCTORY_SPLITS[min(year, len(INTRODUCTORY_SPLITS)) - 1]

    def card_names(self) -> tuple[str, ...]:
        """The names of the cards that have at least one copy."""
        return tuple(card.name for card in self.deck if card.copies)

    def card_types(self) -> dict[str, str]:
        """The type of each design, by name. The lab's audit compares a card with those of its type."""
        return {card.name: card.type for card in self.deck}

    def card_text(self, name: str) -> dict[str, str]:
        """A card's `price` and `text` in words, for the report of an audit."""
        card = self.deck[name]
        text = f"{card.vp} vp; {card.ability}" if card.ability else f"{card.vp} vp"
        return {"price": str(card.cost) if any(card.cost) else "free", "text": text}

    def repriced(self, name: str, by: int) -> Self:
        """These rules with one card dearer by so many coins, or cheaper, down to free.

        >>> Rules().repriced("Mill", -2).deck["Mill"].coins
        5
        """
        coins = self.deck[name].coins + whole_number("by", by, -MAX_NUMBER, MAX_NUMBER)
        return replace(self, deck=self.deck.changing(name, coins=min(max(0, coins), MAX_NUMBER)))

    def print_sheets(
        self, path: str | os.PathLike[str] | None = None, *, paper: str = "A4", only_changes: bool = False
    ) -> PrintSheets:
        """Sheets with every card, tile, tower, silo and token to cut out, a rule summary and a parts list.

        `paper` is "A4" or "Letter". With `only_changes`, what the standard game has already is left out.
        The sheets show at the end of a cell, and are also written to `path`, as HTML for a browser to print.

        >>> Rules().print_sheets()
        <431 pieces on 24 two-sided sheets of A4, and a rule summary>
        """
        pieces, summary = part_of("fields_of_green", "drawing.printing").print_set(self, only_changes)
        return print_sheets("Fields of Green", pieces, paper, path, summary)

    def __repr__(self) -> str:
        standard = vars(standard_rules())
        changed = (f"{name}={value!r}" for name, value in vars(self).items() if value != standard[name])
        return f"Rules({', '.join(changed)})"


@cache
def standard_rules() -> Rules:
    """`Rules()`, made once."""
    return Rules()


def _checked(name: str, value: Any) -> Any:
    if name == "deck":
        return of_type(name, Deck(value) if isinstance(value, list | tuple) else value, Deck)
    if name == "equipment":
        return of_type(name, Equipment(value) if isinstance(value, list | tuple) else value, Equipment)
    if name == "house_rules":
        return house_rules.checked(value)
    if name == "silo_reach" and value is None:
        return None
    return whole_number(name, value, *LIMITS[name]) if name in LIMITS else true_or_false(name, value)
