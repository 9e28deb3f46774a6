"""What a game's `set_up` and `after` do with cards and dice. Each method returns a new position."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from gamekit.core.checks import whole_number
from gamekit.core.errors import quoted
from gamekit.core.frozen import changed
from gamekit.kit.cards import Cards, Seats
from gamekit.kit.pieces import Pieces, Pile, number_of
from gamekit.kit.slips import at_students_line


@dataclass(frozen=True, kw_only=True)
class WithPieces:
    """The part of `OpenGame` that shuffles, draws, shows and rolls."""

    _PILES: ClassVar[dict[str, Pile]] = {}
    _SIDES: ClassVar[int] = 0
    """Those of the dice, or 0 in a game without any."""

    _pieces: Pieces | None = field(default=None, repr=False)

    def shuffle(self, pile: object) -> Self:
        """The position after a pile is shuffled. Seats remember which cards are in it, but not where."""
        pieces = self._real_pieces()
        return self._with(pieces.cards.shuffled(number_of(pile), pieces.rng()), shuffles=pieces.shuffles + 1)

    def draw_cards(self, source: object, target: object, count: int = 1) -> Self:
        """The position after the top cards of one pile have gone under another: as many as there are."""
        count = whole_number("count", count, 0, 10**6)
        return self._with(self._real_pieces().cards.drawn(number_of(source), number_of(target), count))

    def play_card(self, card: object, source: object, target: object) -> Self:
        """The position after this card has gone from one pile to the top of another.

        Only those who see the second pile learn which card it was.
        """
        viewers = self._real_pieces().cards.viewers[number_of(target)]
        return self._chosen(card, number_of(source), number_of(target), viewers)

    def show(
        self, pile: object, to: int | None = None, *, top: int | None = None, card: object = None
    ) -> Self:
        """The position after one seat, or else all, saw a pile, its `top` cards, or one `card` of it."""
        cards, number = self._real_pieces().cards, number_of(pile)
        seats = range(cards.players) if to is None else [whole_number("to", to, 0, cards.players - 1)]
        if card is not None:
            return self._chosen(card, number, number, frozenset(seats))
        return self._with(cards.shown(number, range(len(cards.piles[number]))[:top], frozenset(seats)))

    def seal(self, value: object, pile: object, among: Iterable[object]) -> Self:
        """The position after a secret value, such as a bid, was written on a new card on top of a pile.

        Seats that do not see the pile know only that it is one of `among`.
        """
        cards, target = self._real_pieces().cards, number_of(pile)
        blanks = self._with(cards.with_pile(among, cards.viewers[target]))
        return blanks._chosen(value, len(cards.piles), target, cards.viewers[target])

    def roll(self, count: int = 1, keep: Iterable[int] = ()) -> Self:
        """The position after so many dice are rolled. The numbers in `keep` stay, in front of them."""
        if not self._SIDES:
            raise at_students_line("this game has no dice. In its class, write dice = kit.Dice().")
        pieces = self._real_pieces()
        rng = pieces.rng()
        rolled = [1 + int(rng.random() * self._SIDES) for _ in range(whole_number("count", count, 0, 99))]
        return self._with(pieces.cards, dice=(*keep, *rolled), rolls=pieces.rolls + 1)

    def _chosen(self, face: object, source: int, target: int, viewers: Seats) -> Self:
        cards = self._real_pieces().cards
        if all(card.face != face for card in cards.piles[source]):
            raise at_students_line(f"{quoted(face)} is not among these cards.")
        return self._with(cards.chosen(face, source, target, viewers))

    def _with(self, cards: Cards, **changes: Any) -> Self:
        return replace(self, _pieces=changed(self._real_pieces(), cards=cards, **changes))

    def _real_pieces(self) -> Pieces:
        if self._pieces is None:
            raise at_students_line("this game has no cards. In its class, write deck = kit.Pile(...).")
        if self._pieces.luck is None:
            raise at_students_line("a view cannot know what comes next. Play on in view.sample(rng).")
        return self._pieces
