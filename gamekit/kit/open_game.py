"""The defaults for a game without secrets or chance."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from random import Random
from typing import Any, ClassVar, Self, cast

from gamekit.core.catalog import remember
from gamekit.core.checks import entry, of_type, whole_number
from gamekit.core.drawing.scene import Look, Scene
from gamekit.core.drawing.svg import Drawn
from gamekit.core.errors import IllegalAction, InputError, quoted
from gamekit.core.frozen import changed, lazy
from gamekit.core.protocol import Game
from gamekit.core.scores import ScoreLine, ScoreSheet, best_seats
from gamekit.core.words import listed
from gamekit.kit.plain_board import plain_scene


@dataclass(frozen=True, kw_only=True)
class OpenGame(Drawn):
    """A game without secrets or chance. The class is the game, and each instance a position of it.

    Subclass it as a frozen dataclass whose fields, with their defaults, are the first position. Write
    `moves`, `after`, and `winner` or `points`. Bots, the board, saved games and the lab then work with it.
    A move is any value whose `str` tells it from the others, such as a number, a word or a cell.

    >>> from dataclasses import dataclass, replace
    >>> @dataclass(frozen=True)
    ... class Nim(OpenGame):
    ...     heap: int = 4
    ...     def moves(self):
    ...         return [take for take in (1, 2, 3) if take <= self.heap]
    ...     def after(self, move):
    ...         return replace(self, heap=self.heap - move)
    ...     def winner(self):  # whoever takes the last
    ...         return 1 - self.mover if self.heap == 0 else None
    >>> Nim.new_game().apply(1).apply("3").winners()
    (1,)
    """

    NAME: ClassVar[str]
    """What saved games call it; by default the class's name in lower case."""
    TITLE: ClassVar[str]
    HAS_SECRETS: ClassVar[bool] = False
    """So people who share a screen need no cover between their turns."""
    HAS_GRAPH: ClassVar[bool] = False
    """Whether `scene` draws something more when `look.graph` is true. Only then is there a Graph button."""
    PLAYERS: ClassVar[tuple[int, ...]] = (2,)
    """The numbers of players that it is for."""

    @dataclass(frozen=True)
    class Rules:
        """What a designer may vary. Replace it with a frozen dataclass of numbers, switches and text."""

    rules: Any = field(default=None, repr=False)
    turns: tuple[int, ...] = field(default=(0, 0), repr=False)
    """How many moves each seat has made."""
    seat: int | None = field(default=None, repr=False)
    """In a view, the seat that looks. It sees everything."""
    history: tuple[Any, ...] = field(default=(), repr=False, compare=False)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.NAME = vars(cls).get("NAME", cls.__name__.lower())
        cls.TITLE = vars(cls).get("TITLE", cls.__name__)
        remember(cast(Game, cls))

    def __post_init__(self) -> None:
        if self.rules is None:
            object.__setattr__(self, "rules", self.Rules())

    # What a game writes.

    def moves(self) -> Iterable[Any]:
        """Write this: the moves open to `self.mover`, always in the same order. With none, the game ends."""
        raise NotImplementedError(f"{self.TITLE} needs a method moves(self).")

    def after(self, move: Any) -> Self:
        """Write this: the position after one of `moves()`, as `replace(self, ...)`. The turn then passes."""
        raise NotImplementedError(f"{self.TITLE} needs a method after(self, move).")

    def winner(self) -> int | None:
        """The seat that has won, which ends the game, or None. By default, points decide."""
        return None

    def points(self, seat: int) -> int:
        """A seat's score if the game ended now. By default it is 1 for the winner, and 0 for all others."""
        return int(self._winner == seat)

    def set_up(self) -> Self:
        """The first position, if it depends on `self.rules` or `self.players`. By default, this one."""
        return self

    @property
    def mover(self) -> int:
        """The seat whose turn it is, or would be if the game went on. By default, seats take turns from 0."""
        return sum(self.turns) % len(self.turns)

    def scene(self, look: Look) -> Scene:
        """The board. By default, the position in words and a button for each move."""
        return plain_scene(repr(self), self.legal_actions(), look)

    def narrate(self, action: Any) -> str:
        """A legal move in words, to follow the mover's name."""
        return f"plays {self._legal(action)}"

    def labels(self, action: Any) -> tuple[str, ...]:
        """What the lab counts a move as. By default, its first word if that is one, and its notation."""
        return tuple(dict.fromkeys([*re.findall(r"^[^\W\d]+\b", str(action)), str(action)]))

    def scores(self) -> tuple[ScoreSheet, ...]:
        """A sheet for each seat. By default it has one line, with its `points`."""
        lines = (ScoreLine("points", "points", self.points(seat), self.TITLE) for seat in range(self.players))
        return tuple(ScoreSheet((line,)) for line in lines)

    def forced(self) -> Any:
        """A move that the board plays without a click, or None. By default, every move needs one."""
        return None

    # What follows from that.

    @classmethod
    def new_game(cls, players: int | None = None, seed: int | None = None, rules: Any = None) -> Self:
        """The first position, for the fewest `PLAYERS` unless told. `seed` changes nothing."""
        for kind in cls, cls.Rules:
            if vars(kind).get("__annotations__") and "__dataclass_fields__" not in vars(kind):
                raise InputError(f"write @dataclass(frozen=True) on the line above class {kind.__name__}.")
        players = min(cls.PLAYERS) if players is None else whole_number("players", players, 1, 99)
        if players not in cls.PLAYERS:
            raise InputError(f"{cls.TITLE} is for {listed(cls.PLAYERS, 'or')} players, not {players}.")
        rules = cls.Rules() if rules is None else of_type("rules", rules, cls.Rules)
        remember(cast(Game, cls))  # Of two classes with one name, saves mean the one that was played last.
        return cls(rules=rules, turns=(0,) * players).set_up()

    @classmethod
    def write_setup(cls, state: Self) -> dict[str, Any]:
        """The rules and the number of players as JSON data, for a saved game."""
        return {"rules": asdict(state.rules), "deal": {"players": state.players}}

    @classmethod
    def read_setup(cls, record: Mapping[str, Any]) -> Self:
        """The first position of the game that `write_setup` described. Raises InputError."""
        try:
            rules = cls.Rules(
                **{name: _tuples(value) for name, value in entry(record, "rules", dict).items()}
            )
        except TypeError as error:
            raise InputError(f"its rules are not those of today's {cls.TITLE} ({error}).") from None
        return cls.new_game(entry(entry(record, "deal", dict), "players", int), None, rules)

    @property
    def game(self) -> Any:
        """The class."""
        return type(self)

    @property
    def deal(self) -> None:
        """None, as chance decides nothing."""

    @property
    def players(self) -> int:
        """How many seats there are."""
        return len(self.turns)

    @property
    def is_over(self) -> bool:
        """Whether there is a winner, or no move is left."""
        return not self._moves

    @property
    def to_move(self) -> int | None:
        """The seat that moves next, or None once the game is over."""
        return self.mover if self._moves else None

    def legal_actions(self) -> tuple[Any, ...]:
        """The moves that may be played. There are none at the end, or in the view of a seat that waits."""
        return self._moves if self.seat is None or self.seat == self.mover else ()

    def apply(self, action: Any) -> Self:
        """The position after a move or its notation. Raises IllegalAction."""
        move, turns = self._legal(action), list(self.turns)
        turns[self.mover] += 1
        after = self.after(move)
        if not isinstance(after, type(self)):
            raise InputError(
                f"after() must return the next position, replace(self, ...), not {quoted(after)}."
            )
        return replace(after, turns=tuple(turns), seat=None, history=(*self.history, move))

    def winners(self) -> tuple[int, ...]:
        """The winner, or else the seats with most points. A draw has several."""
        if self._winner is not None:
            return (self._winner,)
        return best_seats([(self.points(seat),) for seat in range(self.players)])

    def turns_done(self, seat: int) -> int:
        """How many moves this seat has made."""
        return self.turns[seat]

    def view(self, seat: int) -> Self:
        """The position as this seat's bot gets it: all of it, with `seat` set."""
        return changed(self, seat=whole_number("seat", seat, 0, self.players - 1))

    def sample(self, rng: Random) -> Self:
        """The position behind a view. Nothing is hidden, so there is nothing to guess."""
        return changed(self, seat=None)

    @lazy
    def _winner(self) -> int | None:
        winner = self.winner()
        if winner is None or (type(winner) is int and 0 <= winner < self.players):
            return winner
        raise InputError(f"winner() must return a seat, counted from 0, or None; not {quoted(winner)}.")

    @lazy
    def _moves(self) -> tuple[Any, ...]:
        if self._winner is not None:
            return ()
        moves = self.moves()
        if not isinstance(moves, Iterable):
            raise InputError(f"moves() must return a list of moves, not {quoted(moves)}.")
        return tuple(moves)

    def _legal(self, action: Any) -> Any:
        """The legal move that is meant, whatever the letter case, spacing and brackets of its notation."""
        moves = self._moves
        if action in moves:
            return moves[moves.index(action)]
        for spelled in str, _words:
            wanted = spelled(action)
            meant = [move for move in moves if spelled(move) == wanted]
            if len(meant) == 1:
                return meant[0]
        raise IllegalAction(
            self.TITLE, f"{quoted(action)} is no legal move here." if moves else "the game is over."
        )

    def _repr_svg_(self) -> str:
        return self.scene(Look(names=tuple(f"Seat {seat}" for seat in range(self.players)))).picture.svg


def _words(move: object) -> list[str]:
    return re.findall(r"[^\s(),<>\[\]]+", str(move).casefold())


def _tuples(value: Any) -> Any:
    return tuple(map(_tuples, value)) if isinstance(value, list) else value
