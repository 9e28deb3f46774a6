"""What is paid and gained."""

from typing import NamedTuple

from gamekit.core.words import listed


class Goods(NamedTuple):
    """Amounts of the five goods, as a price, a cost or a gain.

    >>> print(Goods(coins=1, food=2))
    1 coin and 2 food
    """

    coins: int = 0
    water: int = 0
    food: int = 0
    vp: int = 0
    equipment: int = 0

    def plus(self, other: "Goods") -> "Goods":
        """These goods and the others together."""
        return Goods(*map(int.__add__, self, other))

    def less(self, discount: "Goods") -> "Goods":
        """This cost after a discount. No cost falls below nothing."""
        return Goods(*[own - off if own > off else 0 for own, off in zip(self, discount, strict=True)])

    def __str__(self) -> str:
        names = ("coin" if self.coins == 1 else "coins", *self._fields[1:])
        return listed([f"{n} {name}" for n, name in zip(self, names, strict=True) if n]) or "nothing"


NOTHING = Goods()
