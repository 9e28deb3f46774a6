"""Any bot, made weaker on purpose: barred from some actions, or careless."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Real
from random import Random
from typing import Any, cast

from gamekit.core.checks import of_type
from gamekit.core.errors import IllegalAction, InputError, quoted
from gamekit.core.protocol import Action, Bot, State, View
from gamekit.lab.running.arms import checked_bot, name_of

LOOKAHEAD = 200
"""How many positions are searched for a way to finish a turn without a barred action."""


def barred(bot: Bot, *labels: str) -> Bot:
    """The bot without the actions that have any of these labels, unless it has no other.

    It gets a view in which they do not exist, now or in any future that it samples, so it plans around them.

    >>> from gamekit import bots
    >>> barred(bots.greedy_bot, "market", "build Barley")
    greedy_bot without build Barley, market
    """
    return _Barred(checked_bot(bot), frozenset(of_type("a label", label, str) for label in labels))


def careless(bot: Bot, mistakes: float) -> Bot:
    """A bot like the given one, but for a share of its decisions (0 to 1) that it makes at random.

    >>> from gamekit import bots
    >>> careless(bots.greedy_bot, 0.25)
    greedy_bot, 25% random
    """
    if isinstance(mistakes, bool) or not isinstance(mistakes, Real) or not 0 <= float(mistakes) <= 1:
        raise InputError(f"mistakes must be a share from 0 to 1, not {quoted(mistakes)}.")
    return _Careless(checked_bot(bot), float(mistakes))


def choice_among(
    actions: tuple[Action, ...], bot: Bot, view: View, rng: Random, labels: frozenset[str]
) -> Action | str:
    """What a bot plays when it has only these actions now, and none with these labels later."""
    restricted = _Restricted(view, view.seat, labels, actions)
    answer = bot(cast(View, restricted), rng)
    if answer not in actions:
        restricted.sample(Random(0)).apply(answer)
    return answer


@dataclass(frozen=True, repr=False)
class _Careless:
    bot: Bot
    mistakes: float

    def __call__(self, view: View, rng: Random) -> Action | str:
        if rng.random() < self.mistakes:
            return rng.choice(view.legal_actions())
        return self.bot(view, rng)

    def __repr__(self) -> str:
        return f"{name_of(self.bot)}, {self.mistakes:.0%} random"


@dataclass(frozen=True, repr=False)
class _Barred:
    bot: Bot
    labels: frozenset[str]

    def __call__(self, view: View, rng: Random) -> Action | str:
        labels = self.labels | getattr(view, "barred", frozenset())
        actions = _unbarred(view, view.legal_actions(), labels)
        # A generator of its own, so that the bot's stream runs as it would without the bar.
        world = view.sample(Random(0))
        actions = tuple(action for action in actions if _can_finish_turn(world, action, labels)) or actions
        return choice_among(actions, self.bot, view, rng, labels)

    def __repr__(self) -> str:
        return f"{name_of(self.bot)} without {', '.join(sorted(self.labels))}"


class _Restricted:
    """A view or a state in which one seat lacks some actions. All else is passed through."""

    __slots__ = ("_actions", "_position", "_seat", "barred")

    def __init__(
        self, position: Any, seat: int, labels: frozenset[str], actions: tuple[Action, ...] | None = None
    ) -> None:
        self._position, self._seat, self._actions = position, seat, actions
        self.barred = labels
        """For planners that foresee later steps without applying actions."""

    def legal_actions(self) -> tuple[Action, ...]:
        if self._actions is None:
            self._actions = self._position.legal_actions()
            if self._position.to_move == self._seat:
                self._actions = _unbarred(self._position, self._actions, self.barred)
        return self._actions

    def apply(self, action: Action | str) -> "_Restricted":
        after = self._position.apply(action)
        taken = after.history[-1]
        if self._position.to_move == self._seat and taken not in self.legal_actions():
            raise IllegalAction("barred", f"this bot may not play {quoted(str(taken))}; see legal_actions().")
        return _Restricted(after, self._seat, self.barred)

    def sample(self, rng: Random) -> "_Restricted":
        return _Restricted(self._position.sample(rng), self._seat, self.barred, self._actions or None)

    def view(self, seat: int) -> Any:
        view = self._position.view(seat)
        return _Restricted(view, seat, self.barred) if seat == self._seat else view

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name in self.__slots__:  # Copying asks before the slots are filled.
            raise AttributeError(name)
        return getattr(self._position, name)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Restricted) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        return self._position, self._seat, self.barred

    def __repr__(self) -> str:
        return f"{self._position!r} without {', '.join(sorted(self.barred))}"


def _allowed(position: View | State, actions: Iterable[Action], labels: frozenset[str]) -> tuple[Action, ...]:
    return tuple([action for action in actions if labels.isdisjoint(position.labels(action))])


def _unbarred(
    position: View | State, actions: tuple[Action, ...], labels: frozenset[str]
) -> tuple[Action, ...]:
    return _allowed(position, actions, labels) or actions


def _can_finish_turn(start: State, first: Action, labels: frozenset[str]) -> bool:
    """False if `first` would leave only barred actions later in the turn, which would be a loophole."""
    seat = start.to_move
    assert seat is not None
    turn, waiting = start.turns_done(seat), [(start, first)]
    for _ in range(LOOKAHEAD):
        if not waiting:
            return False
        state, action = waiting.pop()
        state = state.apply(action)
        if state.to_move != seat or state.turns_done(seat) > turn:
            return True
        waiting += [(state, following) for following in _allowed(state, state.legal_actions(), labels)]
    return True
