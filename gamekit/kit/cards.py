"""Where each card lies, who has seen it, and what each seat can remember about the others.

A seat's memory is, for every card on the table, the set of printed cards that it may be. Seeing a card makes
that set one card, and shuffling unites the sets. A guess that fits the memory is a perfect matching between
the cards on the table and the printed ones.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain
from random import Random
from typing import Any, NamedTuple, Self

from gamekit.core.frozen import changed

Seats = frozenset[int]


class Placed(NamedTuple):
    """One card on the table."""

    face: Any
    """None in the view of a seat that cannot see it."""
    seen_by: Seats
    may_be: tuple[frozenset[int], ...]
    """For each seat, the numbers of the printed cards that this may be, for all that the seat knows."""


Stack = tuple[Placed, ...]


@dataclass(frozen=True)
class Cards:
    """All the cards of a game. Piles are numbered, and the first card of a pile is its top."""

    players: int
    printed: tuple[Any, ...] = ()
    """Every card that the game has. Everybody knows this list."""
    viewers: tuple[Seats, ...] = ()
    """For each pile, the seats that see whatever lies in it."""
    piles: tuple[Stack, ...] = ()
    secret_choices: int = 0
    """How often a card was chosen that not everybody saw."""
    surprises: tuple[int, ...] = field(default=(), compare=False)
    """A seat for each time that it saw a card which it could not have worked out."""

    def with_pile(self, faces: Iterable[Any], viewers: Seats) -> Self:
        """These cards and a new pile, whose order everybody knows until it is shuffled."""
        numbered = list(enumerate(faces, len(self.printed)))
        pile = tuple(
            Placed(face, viewers, (frozenset({number}),) * self.players) for number, face in numbered
        )
        printed = (*self.printed, *(face for _, face in numbered))
        return changed(self, printed=printed, viewers=(*self.viewers, viewers), piles=(*self.piles, pile))

    def shuffled(self, pile: int, rng: Random) -> Self:
        """The cards after a pile is shuffled. Only its viewers then know which card is where."""
        # Python promises to keep only `random()` the same for ever, and saved games depend on it.
        cards = sorted(self.piles[pile], key=lambda _: rng.random())
        return self._with(pile, _mixed(cards, self._everybody - self.viewers[pile]))

    def drawn(self, source: int, target: int, count: int) -> Self:
        """The cards after the top ones of a pile have gone under another, one by one and in plain sight."""
        moved = self.piles[source][:count]
        after = self._with(source, self.piles[source][count:])
        start = len(after.piles[target])
        after = after._with(target, (*after.piles[target], *moved))
        return after.shown(target, range(start, start + len(moved)), self.viewers[target])

    def chosen(self, face: Any, source: int, target: int, viewers: Seats) -> Self:
        """The cards after one with this face went to the top of another pile, and `viewers` saw it."""
        cards = list(self.piles[source])
        copies = [place for place, card in enumerate(cards) if card.face == face]
        cards.insert(0, cards.pop(max(copies, key=lambda place: len(cards[place].seen_by))))
        # Nobody may learn from a card's place in the pile which one it was.
        onlookers = self._everybody - self.viewers[source]
        cards = _mixed(cards, onlookers - viewers)
        for seat in onlookers & viewers:
            unseen = [place for place, card in enumerate(cards) if seat not in card.seen_by]
            mixed = _mixed([cards[place] for place in unseen], frozenset({seat}))
            for place, card in zip(unseen, mixed, strict=True):
                cards[place] = card
        after = self._with(source, sorted(cards[1:], key=lambda card: sorted(card.seen_by)))
        after = after._with(target, (cards[0], *after.piles[target])).shown(target, [0], viewers)
        return changed(after, secret_choices=self.secret_choices + bool(onlookers - viewers))

    def shown(self, pile: int, places: Iterable[int], seats: Seats) -> Self:
        """The cards after these seats have looked at some places of a pile."""
        after = self
        for place in places:
            for seat in seats - self.piles[pile][place].seen_by:
                after = after._seen(pile, place, seat)
        return after

    def view(self, seat: int | None) -> Self:
        """The same cards without the faces that this seat has not seen, and without the others' memories."""

        def hidden(card: Placed) -> Placed:
            if seat is None:  # An onlooker sees what all see, and remembers nothing.
                return Placed(card.face if card.seen_by == self._everybody else None, card.seen_by, ())
            face = card.face if seat in card.seen_by else None
            return Placed(face, card.seen_by, (card.may_be[seat],))

        return changed(self, piles=tuple(tuple(map(hidden, pile)) for pile in self.piles), surprises=())

    def sample(self, seat: int, rng: Random) -> Self:
        """Cards that fit this view. The other seats remember only the cards that they can still see."""
        cards = [card for pile in self.piles for card in pile]
        numbers = _random_matching([card.may_be[0] for card in cards], rng)
        dealt = list(zip(numbers, cards, strict=True))

        def unseen_by(other: int) -> frozenset[int]:
            return frozenset(number for number, card in dealt if other not in card.seen_by)

        unseen = [unseen_by(other) for other in range(self.players)]

        def guessed(card: Placed, number: int) -> Placed:
            may_be = [frozenset({number}) if n in card.seen_by else unseen[n] for n in range(self.players)]
            may_be[seat] = card.may_be[0]
            return Placed(self.printed[number], card.seen_by, tuple(may_be))

        guesses = map(guessed, cards, numbers)
        return changed(self, piles=tuple(tuple(next(guesses) for _ in pile) for pile in self.piles))

    @property
    def _everybody(self) -> Seats:
        return frozenset(range(self.players))

    def _with(self, pile: int, cards: Iterable[Placed]) -> Self:
        return changed(self, piles=(*self.piles[:pile], tuple(cards), *self.piles[pile + 1 :]))

    def _seen(self, pile: int, place: int, seat: int) -> Self:
        """The seat now knows this card, and so that no other card is it."""
        card, piles = self.piles[pile][place], [list(each) for each in self.piles]
        copies = frozenset(number for number in card.may_be[seat] if self.printed[number] == card.face)
        # Equal copies cannot be told apart. Cross off the one that the seat had pinned down most closely.
        memory = [other.may_be[seat] for other in chain(*piles)] if len(copies) > 1 else []
        number = min(sorted(copies), key=lambda copy: sum(copy in may_be for may_be in memory))
        for cards in piles:
            for index, other in enumerate(cards):
                if number in other.may_be[seat]:
                    cards[index] = _remembered(other, seat, (other.may_be[seat] | copies) - {number})
        known = _remembered(card, seat, frozenset({number}))
        piles[pile][place] = known._replace(seen_by=card.seen_by | {seat})
        surprise = (seat,) if len(copies) < len(card.may_be[seat]) else ()
        return changed(self, piles=tuple(map(tuple, piles)), surprises=self.surprises + surprise)


def _remembered(card: Placed, seat: int, may_be: frozenset[int]) -> Placed:
    return Placed(card.face, card.seen_by, (*card.may_be[:seat], may_be, *card.may_be[seat + 1 :]))


def _mixed(cards: Sequence[Placed], seats: Seats) -> list[Placed]:
    """The cards once these seats have lost track of which is which."""
    mixed = [card._replace(seen_by=card.seen_by - seats) if len(cards) > 1 else card for card in cards]
    for seat in seats:
        any_of_them = frozenset[int]().union(*(card.may_be[seat] for card in cards))
        mixed = [_remembered(card, seat, any_of_them) for card in mixed]
    return mixed


def _random_matching(allowed: Sequence[frozenset[int]], rng: Random) -> list[int]:
    """A different number for each place, each from that place's set."""
    groups = {options: rng.sample(sorted(options), len(options)) for options in dict.fromkeys(allowed)}
    if sum(map(len, groups)) == len(allowed):  # The sets do not overlap, so a shuffle of each will do.
        return [groups[options].pop() for options in allowed]
    holder: dict[int, int] = {}

    def augment(place: int, tried: set[int]) -> bool:
        for number in sorted(groups[allowed[place]], key=holder.__contains__):
            if number not in tried:
                tried.add(number)
                if number not in holder or augment(holder[number], tried):
                    holder[number] = place
                    return True
        return False

    for place in range(len(allowed)):
        augment(place, set())
    numbers = sorted(holder, key=holder.__getitem__)
    # That matching favours the first places. Random swaps make all matchings about equally likely.
    unsure = [place for place, options in enumerate(allowed) if len(options) > 1]
    for _ in range(10 * len(unsure)):
        a, b = rng.choice(unsure), rng.choice(unsure)
        if numbers[a] in allowed[b] and numbers[b] in allowed[a]:
            numbers[a], numbers[b] = numbers[b], numbers[a]
    return numbers
