"""Spyglass: a hand, a deck, cards played face down, and a peek."""

from dataclasses import dataclass, replace
from typing import Any, Self

from gamekit import kit


@dataclass(frozen=True)
class Spyglass(kit.OpenGame):
    """A prize is turned up. Both players lay a card face down, and the higher card wins the prize.

    Then both draw from their own decks, and the other player lays first. Once in the game, you may peek
    at the card that your rival has laid before you choose yours. After six prizes, most points win.
    """

    prizes = kit.Pile([1, 2, 3, 5, 8, 13])
    prize = kit.Pile(seen_by="all")
    deck = kit.Pile(range(1, 7), each_seat=True)
    hand = kit.Pile(seen_by="owner")
    laid = kit.Pile(seen_by="owner")
    discards = kit.Pile(seen_by="all")
    score: tuple[int, ...] = (0, 0)
    peeks: tuple[int, ...] = (1, 1)

    def set_up(self) -> Self:
        game = self.draw_cards(self.prizes, self.prize)
        return game.draw_cards(self.deck[0], self.hand[0], 4).draw_cards(self.deck[1], self.hand[1], 4)

    @property
    def mover(self) -> int:
        first = 1 - len(self.prizes) % 2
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
        first, second = self.laid[0][0], self.laid[1][0]
        won = [self.prize[0] * (first > second), self.prize[0] * (second > first)]
        game = replace(self, score=(self.score[0] + won[0], self.score[1] + won[1]))
        for seat in (0, 1):
            game = game.draw_cards(game.laid[seat], game.discards)
            game = game.draw_cards(game.deck[seat], game.hand[seat])
        return game.draw_cards(game.prize, game.discards).draw_cards(game.prizes, game.prize)

    def points(self, seat: int) -> int:
        return self.score[seat]
