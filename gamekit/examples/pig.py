"""Pig, the smallest game about pushing your luck: one die, and no secret."""

from dataclasses import dataclass, replace
from typing import Self

from gamekit import kit


@dataclass(frozen=True)
class Pig(kit.OpenGame):
    """Roll as often as you dare, and add up the numbers. Hold to bank them.

    A 1 loses them and ends your turn. The first player to bank the goal wins.
    """

    PLAYERS = (2, 3, 4)

    @dataclass(frozen=True)
    class Rules:
        goal: int = 50

    dice = kit.Dice()
    banked: tuple[int, ...] = ()
    at_risk: int = 0
    turn: int = 1

    def set_up(self) -> Self:
        return replace(self, banked=(0,) * self.players)

    @property
    def mover(self) -> int:
        return (self.turn - 1) % self.players

    def moves(self) -> list[str]:
        if max(self.banked) >= self.rules.goal:
            return []
        return ["roll", "hold"] if self.at_risk else ["roll"]

    def after(self, move: str) -> Self:
        if move == "hold":
            banked = list(self.banked)
            banked[self.mover] += self.at_risk
            return replace(self, banked=tuple(banked), at_risk=0, turn=self.turn + 1)
        game = self.roll()
        if game.dice == (1,):
            return replace(game, at_risk=0, turn=self.turn + 1)
        return replace(game, at_risk=self.at_risk + game.dice[0])

    def points(self, seat: int) -> int:
        return self.banked[seat]
