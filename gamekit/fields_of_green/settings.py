"""Everything that a designer may vary."""

from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated, Any, Self

from gamekit.core.checks import of_type, true_or_false, whole_number
from gamekit.core.errors import InputError
from gamekit.core.house_rules import HouseRules
from gamekit.core.settings import Between, Settings
from gamekit.fields_of_green.language.clauses import Count
from gamekit.fields_of_green.language.deck import Deck, Equipment
from gamekit.fields_of_green.language.parser import MAX_NUMBER
from gamekit.fields_of_green.model import NAME
from gamekit.fields_of_green.model.goods import Goods

INTRODUCTORY_SPLITS = ((3, 2, 1, 0), (2, 2, 1, 1), (1, 2, 1, 2), (0, 2, 1, 3))
"""F7: fields, livestock, constructions and buildings, by year."""


def _deck(name: str, value: Any) -> Deck:
    return Deck(value) if isinstance(value, list | tuple) else of_type(name, value, Deck)


def _equipment(name: str, value: Any) -> Equipment:
    return Equipment(value) if isinstance(value, list | tuple) else of_type(name, value, Equipment)


def _steps_or_none(name: str, value: Any) -> int | None:
    return None if value is None else whole_number(name, value, 0, 99)


@dataclass(frozen=True, repr=False)
class Rules(Settings):
    """Everything that a designer may vary; the standard game by default.

    A value outside the range that stands beside its field raises InputError.

    >>> Rules(water_reach=3, years=2)
    Rules(water_reach=3, years=2)
    """

    _GAME = NAME

    deck: Annotated[Deck, _deck] = field(default_factory=Deck.standard)
    equipment: Annotated[Equipment, _equipment] = field(default_factory=Equipment.standard)
    water_reach: Annotated[int, Between(0, 99)] = 2  # F12
    split_water: Annotated[bool, true_or_false] = True
    silo_reach: Annotated[int | None, _steps_or_none] = None  # F13
    tower_capacity: Annotated[int, Between(1, 20)] = 3  # F5
    silo_capacity: Annotated[int, Between(1, 20)] = 4
    tower_water: Annotated[int, Between(0, 20)] = 3  # F14
    tower_price: Annotated[int, Between(0, 99)] = 2
    silo_price: Annotated[int, Between(0, 99)] = 0  # F15
    market_coins: Annotated[int, Between(0, 99)] = 2  # F16
    food_price: Annotated[int, Between(0, 99)] = 2
    market_limit: Annotated[int, Between(0, 20)] = 2
    restore_price: Annotated[int, Between(0, 99)] = 1  # F17
    start_coins: Annotated[int, Between(0, 999)] = 15  # F2
    start_water: Annotated[int, Between(0, 20)] = 3
    start_food: Annotated[int, Between(0, 20)] = 1
    income_coins: Annotated[int, Between(0, 99)] = 3  # F4
    income_water: Annotated[int, Between(0, 20)] = 2
    income_food: Annotated[int, Between(0, 20)] = 1
    years: Annotated[int, Between(1, 8)] = 4  # F3
    hand_size: Annotated[int, Between(1, 12)] = 6  # F6
    min_piles: Annotated[int, Between(1, 4)] = 3
    introductory: Annotated[bool, true_or_false] = False  # F7
    towers: Annotated[int, Between(2, 200)] = 20  # F1
    silos: Annotated[int, Between(2, 200)] = 14
    coins_per_point: Annotated[int, Between(1, 99)] = 3  # F22
    food_per_point: Annotated[int, Between(1, 99)] = 2
    house_rules: HouseRules = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        problems = self.deck.unknown_subtypes((*self.deck, *self.equipment))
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

    def __repr__(self) -> str:
        standard = vars(standard_rules())
        changed = (f"{name}={value!r}" for name, value in vars(self).items() if value != standard[name])
        return f"Rules({', '.join(changed)})"


@cache
def standard_rules() -> Rules:
    """`Rules()`, made once."""
    return Rules()
