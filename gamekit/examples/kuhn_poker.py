"""Kuhn poker, the smallest game with bluffing: a face-down deck, and a hand for each seat."""

from dataclasses import dataclass, replace
from typing import Self

from gamekit import kit

RANKS = "JQK"


@dataclass(frozen=True)
class KuhnPoker(kit.OpenGame):
    """Each player puts in one chip, and gets one of three cards: J, Q or K. Then check, or bet one more chip.

    After a bet, the other player calls or folds. If nobody folds, the higher card takes the chips.
    """

    NAME = "kuhn_poker"
    TITLE = "Kuhn poker"

    deck = kit.Pile(RANKS)
    hand = kit.Pile(seen_by="owner")
    betting: tuple[str, ...] = ()

    def set_up(self) -> Self:
        return self.draw_cards(self.deck, self.hand[0]).draw_cards(self.deck, self.hand[1])

    def moves(self) -> list[str]:
        if self.betting == ("check", "check") or "call" in self.betting or "fold" in self.betting:
            return []
        return ["fold", "call"] if "bet" in self.betting else ["check", "bet"]

    def after(self, move: str) -> Self:
        return replace(self, betting=(*self.betting, move))

    def points(self, seat: int) -> int:
        if not self.is_over:
            return 0
        if "fold" in self.betting:
            return 1 if seat == self.betting.index("bet") % 2 else -1
        stake = 2 if "call" in self.betting else 1
        mine, theirs = self.hand[seat][0], self.hand[1 - seat][0]
        return stake if RANKS.index(mine) > RANKS.index(theirs) else -stake
