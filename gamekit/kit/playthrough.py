"""One random game that `check_game` examines, and how a check says that something is wrong."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from gamekit.kit.contents import difference

SPOTS = 8
"""The costly checks are made at this many positions of a game, and at each new kind of action."""
MOST_ACTIONS = 30
"""How many of a position's actions are tried."""


class BrokenPromise(ValueError):
    """A game breaks a promise. `promise` names it, and `state` is where it showed, or None."""

    def __init__(self, message: str, promise: str = "", state: Any = None) -> None:
        super().__init__(message)
        self.promise, self.state = promise, state


def require(holds: object, otherwise: str, promise: str = "") -> None:
    """Raise BrokenPromise with this sentence unless `holds`. The promise is by default the one at hand."""
    if not holds:
        raise BrokenPromise(otherwise, promise)


@dataclass
class Playthrough:
    """One random game, and how far the checks have come in it."""

    game: Any
    players: int
    seed: int
    rules: Any
    disguise: Callable[[Any, int, Random], Any] | None
    untried: list[str]
    states: list[Any] = field(default_factory=list)
    actions: list[Any] = field(default_factory=list)
    novel: dict[str, int] = field(default_factory=dict)
    """For each kind of action, the number of the first."""
    number: int = 0

    @property
    def state(self) -> Any:
        """The position that is being checked, or None before there is one."""
        return self.states[self.number] if self.states else None

    def new_game(self, later: int = 0) -> Any:
        """The first state with this run's seed, or with a later one."""
        self.number = 0
        return self.game.new_game(players=self.players, seed=self.seed + later, rules=self.rules)

    def walk(self, every: bool = False) -> Iterator[Any]:
        """Some states of the game, or every one. The last is always among them."""
        last = len(self.states) - 1
        stride = 1 if every else last // SPOTS + 1
        for number in sorted({*range(0, last, stride), *self.novel.values(), last}):
            self.number = number
            yield self.state

    def where(self) -> str:
        """How to get to the position that is being checked."""
        moves = [str(action) for action in self.actions[: self.number]]
        named = "; ".join(moves if len(moves) <= 8 else ["...", *moves[-6:]])
        place = f"after action {len(moves)} ({named})" if moves else "at the start"
        return f"This showed {place} of a game for {self.players} players with seed {self.seed}."


def some(actions: Any) -> list[Any]:
    """At most MOST_ACTIONS of the actions, evenly spread."""
    return list(actions)[:: len(actions) // MOST_ACTIONS + 1]


def require_same(a: Any, b: Any, words: str, promise: str = "") -> None:
    """Raise BrokenPromise, with the place of the first difference, unless two `contents` are equal."""
    if a != b:
        raise BrokenPromise(f"{words} in `{difference(a, b)}`.", promise)
