"""What is paid and gained."""

from typing import NamedTuple

from gamekit.core.cells import Cell
from gamekit.core.words import counted, listed


class Goods(NamedTuple):
    """Amounts of the five goods, as a price, a cost or a gain. In a gain, a number below 0 is a loss.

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
        names = ("coin" if abs(self.coins) == 1 else "coins", *self._fields[1:])
        return listed([f"{n} {name}" for n, name in zip(self, names, strict=True) if n]) or "nothing"


NOTHING = Goods()


class Option(NamedTuple):
    """One of the things that an ability offers. Its `str` says it in words.

    >>> print(Option(Goods(water=1), Goods(food=3, vp=-1)))
    pay 1 water to gain 3 food and lose 1 vp
    """

    cost: Goods = NOTHING
    gain: Goods = NOTHING
    refills: tuple[Cell, ...] = ()
    """The towers that it fills to the brim."""

    def __str__(self) -> str:
        gain, loss = self.gain.less(NOTHING), NOTHING.less(self.gain)
        effects = [f"gain {gain}"] * any(gain) + [f"lose {loss}"] * any(loss)
        effects += [f"refill {counted(len(set(self.refills)), 'tower')}"] * bool(self.refills)
        if any(self.cost):
            return f"pay {self.cost} to {listed(effects) or 'gain nothing'}"
        return listed(effects) or "do nothing"


class Choice(NamedTuple):
    """An ability whose owner must choose. `Choose(1)` takes the first of its options."""

    cell: Cell
    options: tuple[Option, ...]
