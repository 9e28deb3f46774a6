"""The piles and dice that a game declares, and what its methods get when they read them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal

from gamekit.core.checks import whole_number
from gamekit.core.errors import InputError, quoted
from gamekit.kit.cards import Cards
from gamekit.kit.slips import HIDDEN, at_students_line

MAX_CARDS = 500


@dataclass(frozen=True)
class Pieces:
    """The cards and dice of one position."""

    cards: Cards
    dice: tuple[int, ...] = ()
    shuffles: int = 0
    rolls: int = 0
    luck: int | None = field(default=None, compare=False)
    """A secret number from which every shuffle and roll follows. None in a view."""
    is_dealt: bool = field(default=False, compare=False)
    """Whether the luck is that of a real game, and not of a sample."""
    is_masked: bool = False
    """Whether the cards are one seat's view of them."""

    def rng(self) -> Random:
        """The generator of the next shuffle or roll."""
        return Random(f"{self.luck}/{self.shuffles + self.rolls}")


class PileCards(tuple[Any, ...]):
    """The cards of a pile, from the top down. It is a tuple that also knows which pile it is."""

    number: int

    def __getattr__(self, name: str) -> Any:
        if hasattr(list, name) and not name.startswith("_"):
            raise at_students_line(
                f"a pile has no {name}(). Move cards with self.draw_cards or self.play_card."
            )
        raise AttributeError(name)


class Pile:
    """A place where cards lie. In the class, write `deck = kit.Pile("JQK")`; then `self.deck` is its cards.

    Args:
        cards: What lies there at first: any values but None, or a function from the `Rules` to them.
        seen_by: "nobody", "all", or "owner" for a pile of each seat's own. A pile that nobody sees starts
            shuffled.
        each_seat: Whether every seat has one, as with "owner". Then `self.hand[seat]` is its cards.
    """

    def __init__(
        self,
        cards: Iterable[Any] | Callable[[Any], Iterable[Any]] = (),
        seen_by: Literal["nobody", "owner", "all"] = "nobody",
        each_seat: bool = False,
    ) -> None:
        if seen_by not in ("nobody", "owner", "all"):
            raise InputError(f"a pile is seen_by 'nobody', 'owner' or 'all', not {quoted(seen_by)}.")
        self.cards = cards if callable(cards) else tuple(cards)
        self.seen_by, self.each_seat = seen_by, each_seat or seen_by == "owner"

    def __set_name__(self, game: type, name: str) -> None:
        self.name = name

    def __get__(self, position: Any, game: Any = None) -> Any:
        if position is None:
            return self
        if position._pieces is None:
            raise InputError(f"a game with cards starts with {game.__name__}.new_game().")
        piles, players = list(game._PILES.values()), position.players
        first = sum(players if pile.each_seat else 1 for pile in piles[: piles.index(self)])
        found = tuple(_cards_of(position, first + seat) for seat in range(players if self.each_seat else 1))
        # Python looks here first the next time.
        cards = position.__dict__[self.name] = found if self.each_seat else found[0]
        return cards

    def added_to(self, cards: Cards, rules: Any) -> Cards:
        """The cards of a new game, with this pile or these piles among them."""
        faces = tuple(self.cards(rules) if callable(self.cards) else self.cards)
        if any(face is None for face in faces):
            raise InputError(f"a card of {self.name} is None. Give it a name or a number.")
        everybody = frozenset(range(cards.players))
        for seat in range(cards.players if self.each_seat else 1):
            viewers = {"nobody": frozenset[int](), "owner": frozenset({seat}), "all": everybody}
            cards = cards.with_pile(faces, viewers[self.seen_by])
        if len(cards.printed) > MAX_CARDS:
            raise InputError(f"a game has at most {MAX_CARDS} cards, not {len(cards.printed):,}.")
        return cards


class Dice:
    """In the class, write `dice = kit.Dice()`. After `self.roll()`, all see the numbers `self.dice`."""

    def __init__(self, sides: int = 6) -> None:
        self.sides = whole_number("sides", sides, 2, 1000)

    def __get__(self, position: Any, game: Any = None) -> Any:
        return self if position is None else position._pieces.dice


def number_of(pile: object) -> int:
    """Which pile this is. Raises InputError if it is none."""
    if not isinstance(pile, PileCards):
        raise at_students_line("this needs one whole pile, such as self.deck or self.hand[seat].")
    return pile.number


def _cards_of(position: Any, number: int) -> PileCards:
    cards = PileCards(
        HIDDEN if card.face is None else card.face for card in position._pieces.cards.piles[number]
    )
    cards.number = number
    return cards
