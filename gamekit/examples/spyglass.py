"""Spyglass: a hand, a deck, cards played face down, and a peek."""

from dataclasses import dataclass, replace
from typing import Any, Self

from gamekit import kit


@dataclass(frozen=True)
class Spyglass(kit.OpenGame):
    """Both players lay a card face down. The higher card scores as many points as the lower card shows.

    Then both draw, and the other player lays first. Once in the game, you may peek at the card that your
    rival has laid before you choose yours. When the hands are empty, most points win.
    """

    deck = kit.Pile(range(1, 14))
    discards = kit.Pile(seen_by="all")
    hand = kit.Pile(seen_by="owner")
    laid = kit.Pile(seen_by="owner")
    score: tuple[int, ...] = (0, 0)
    peeks: tuple[int, ...] = (1, 1)

    def set_up(self) -> Self:
        return self.draw_cards(self.deck, self.hand[0], 3).draw_cards(self.deck, self.hand[1], 3)

    @property
    def mover(self) -> int:
        first = len(self.discards) // 2 % 2
        return 1 - first if self.laid[first] else first

    def moves(self) -> list[Any]:
        may_peek = self.peeks[self.mover] and self.laid[1 - self.mover]
        return sorted(self.hand[self.mover]) + (["peek"] if may_peek else [])

    def after(self, move: Any) -> Self:
        seat, rival = self.mover, 1 - self.mover
        if move == "peek":
            peeks = (0, self.peeks[1]) if seat == 0 else (self.peeks[0], 0)
            return replace(self.show(self.laid[rival], to=seat), peeks=peeks)
        game = self.play_card(move, self.hand[seat], self.laid[seat])
        return game.scored() if game.laid[rival] else game

    def scored(self) -> Self:
        """Turn both cards up, score them, and draw while the deck has a card for each."""
        cards = [self.laid[0][0], self.laid[1][0]]
        score = list(self.score)
        score[cards.index(max(cards))] += min(cards)
        game = replace(self, score=tuple(score))
        for seat in (0, 1):
            game = game.play_card(cards[seat], game.laid[seat], game.discards)
            game = game.draw_cards(game.deck, game.hand[seat], 1 if len(self.deck) > 1 else 0)
        return game

    def points(self, seat: int) -> int:
        return self.score[seat]
