"""Nim, written with public names alone."""

from dataclasses import dataclass, replace

from gamekit import kit


@dataclass(frozen=True)
class Nim(kit.OpenGame):
    PLAYERS = (2, 3)

    @dataclass(frozen=True)
    class Rules:
        heaps: tuple = (3, 4)

    heaps: tuple = ()

    def set_up(self):
        return replace(self, heaps=self.rules.heaps)

    def moves(self):
        return [(heap, take) for heap, size in enumerate(self.heaps) for take in range(1, size + 1)]

    def after(self, move):
        heap, take = move
        return replace(self, heaps=tuple(size - take * (n == heap) for n, size in enumerate(self.heaps)))

    def winner(self):
        return None if any(self.heaps) else (self.mover - 1) % self.players
