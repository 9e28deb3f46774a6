"""The base class of a game of your own."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from random import Random
from typing import Any, ClassVar, Self, cast

from gamekit.core.catalog import remember
from gamekit.core.chance import stream
from gamekit.core.checks import entry, of_type, whole_number
from gamekit.core.drawing.scene import Look, Scene
from gamekit.core.drawing.svg import Drawn
from gamekit.core.errors import IllegalAction, InputError, quoted
from gamekit.core.frozen import changed, lazy
from gamekit.core.protocol import Game
from gamekit.core.scores import ScoreLine, ScoreSheet, best_seats
from gamekit.core.words import listed
from gamekit.kit.cards import Cards
from gamekit.kit.deck import Deck
from gamekit.kit.handling import WithPieces
from gamekit.kit.pieces import Dice, Pieces, Pile
from gamekit.kit.plain_board import pieces_scene, plain_scene
from gamekit.kit.slips import SecretRead, changed_in_place, refuse_global_chance


@dataclass(frozen=True, kw_only=True)
class OpenGame(WithPieces, Drawn):
    """A game of your own. The class is the game, and each instance a position of it.

    Subclass it as a frozen dataclass whose fields, with their defaults, are the first position. Write
    `moves`, `after`, and `winner` or `points`. Bots, the board, saved games and the lab then work with it.
    A move is any value whose `str` tells it from the others, such as a number, a word or a cell.
    Every field is open to all seats. For secrets and chance, declare a `Pile` of cards or `Dice`.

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
    """Whether people who share a screen need a cover between their turns. It follows from the piles."""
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
    """In a view, the seat that looks."""
    history: tuple[Any, ...] = field(default=(), repr=False, compare=False)

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.NAME = vars(cls).get("NAME", cls.__name__.lower())
        cls.TITLE = vars(cls).get("TITLE", cls.__name__)
        members = {name: member for base in reversed(cls.__mro__) for name, member in vars(base).items()}
        cls._PILES = {name: member for name, member in members.items() if isinstance(member, Pile)}
        cls._SIDES = next((member.sides for member in members.values() if isinstance(member, Dice)), 0)
        cls.HAS_SECRETS = cls.HAS_SECRETS or any(pile.seen_by != "all" for pile in cls._PILES.values())
        remember(cast(Game, cls))

    def __post_init__(self) -> None:
        if self.rules is None:
            object.__setattr__(self, "rules", self.Rules())

    # What a game writes.

    def moves(self) -> Iterable[Any]:
        """Write this: the moves open to `self.mover`, always in the same order. With none, the game ends.

        It sees only the cards that the mover sees.
        """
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
        """The board. By default, the cards, dice and fields of the position, and a button for each move."""
        return pieces_scene(self, look) if self._pieces else plain_scene(self, look)

    def narrate(self, action: Any) -> str:
        """A legal move in words that all may hear, to follow the mover's name."""
        move, before = self._legal(action), self._pieces
        if before is None or before.luck is None:
            return f"plays {move}"
        after = self.apply(move)._real_pieces()
        if after.cards.secret_choices > before.cards.secret_choices:
            return "makes a secret choice"
        if after.rolls > before.rolls:
            return f"plays {move}: the dice show {listed(after.dice)}"
        return f"plays {move}"

    def labels(self, action: Any) -> tuple[str, ...]:
        """What the lab counts a move as. By default, its first word if that is one, and its notation."""
        return tuple(dict.fromkeys([*re.findall(r"^[^\W\d]+\b", str(action)), str(action)]))

    def scores(self) -> tuple[ScoreSheet, ...]:
        """A sheet for each seat. By default it has one line, with its `points` unless those are secret."""
        sheets = []
        for seat in range(self.players):
            try:
                line = ScoreLine("points", "points", self.points(seat), self.TITLE)
            except SecretRead:
                line = ScoreLine("points", "secret points", 0, self.TITLE)
            sheets.append(ScoreSheet((line,)))
        return tuple(sheets)

    def forced(self) -> Any:
        """A move that the board plays without a click, or None. By default, every move needs one."""
        return None

    # What follows from that.

    @classmethod
    def new_game(cls, players: int | None = None, seed: int | None = None, rules: Any = None) -> Self:
        """The first position, for the fewest `PLAYERS` unless told. `seed` decides cards and dice."""
        return cls._first(players, stream(seed, "deal").getrandbits(128), rules)

    @classmethod
    def _first(cls, players: int | None, luck: int, rules: Any) -> Self:
        for kind in cls, cls.Rules:
            if vars(kind).get("__annotations__") and "__dataclass_fields__" not in vars(kind):
                raise InputError(f"write @dataclass(frozen=True) on the line above class {kind.__name__}.")
        players = min(cls.PLAYERS) if players is None else whole_number("players", players, 1, 99)
        if players not in cls.PLAYERS:
            raise InputError(f"{cls.TITLE} is for {listed(cls.PLAYERS, 'or')} players, not {players}.")
        rules = cls.Rules() if rules is None else of_type("rules", rules, cls.Rules)
        remember(cast(Game, cls))  # Of two classes with one name, saves mean the one that was played last.
        refuse_global_chance(cast(type, cls))
        first = cls(rules=rules, turns=(0,) * players)
        if cls._PILES or cls._SIDES:
            cards = Cards(players)
            for pile in cls._PILES.values():
                cards = pile.added_to(cards, rules)
            for number, viewers in enumerate(cards.viewers):
                cards = cards if viewers else cards.shuffled(number, Random(f"{luck}/pile {number}"))
            first = replace(first, _pieces=Pieces(cards, luck=luck, is_dealt=True))
        return cls._checked("set_up", first.set_up())

    @classmethod
    def _checked(cls, method: str, position: object) -> Self:
        if not isinstance(position, cls):
            raise InputError(
                f"{method}() must return the next position, replace(self, ...), not {quoted(position)}."
            )
        return position

    @classmethod
    def write_setup(cls, state: Self) -> dict[str, Any]:
        """The rules, the number of players and the luck as JSON data, for a saved game."""
        luck = {} if state.deal is None else {"luck": f"{state.deal:x}"}
        return {"rules": asdict(state.rules), "deal": {"players": state.players, **luck}}

    @classmethod
    def read_setup(cls, record: Mapping[str, Any]) -> Self:
        """The first position of the game that `write_setup` described. Raises InputError."""
        saved, deal, standard = entry(record, "rules", dict), entry(record, "deal", dict), cls.Rules()
        try:
            rules = cls.Rules(**{name: _like(getattr(standard, name, None), saved[name]) for name in saved})
            luck = int(entry(deal, "luck", str), 16) if cls._PILES or cls._SIDES else 0
        except (TypeError, ValueError) as error:
            raise InputError(f"its rules are not those of today's {cls.TITLE} ({error}).") from None
        return cls._first(entry(deal, "players", int), luck, rules)

    @property
    def game(self) -> Any:
        """The class."""
        return type(self)

    @property
    def deal(self) -> int | None:
        """The number from which all shuffles and rolls follow. A view or a sample has None."""
        return self._pieces.luck if self._pieces and self._pieces.is_dealt else None

    @property
    def players(self) -> int:
        """How many seats there are."""
        return len(self.turns)

    @property
    def is_over(self) -> bool:
        """Whether there is a winner, or no move is left."""
        return not (self._is_masked or self._moves)

    @property
    def to_move(self) -> int | None:
        """The seat that moves next, or None once the game is over."""
        return None if self.is_over else self.mover

    def legal_actions(self) -> tuple[Any, ...]:
        """The moves that may be played. There are none at the end, or in the view of a seat that waits."""
        return self._moves if self.seat is None or self.seat == self.mover else ()

    def apply(self, action: Any) -> Self:
        """The position after a move or its notation. Raises IllegalAction."""
        if self._pieces:
            self._real_pieces()
        move, turns = self._legal(action), list(self.turns)
        turns[self.mover] += 1
        mutable = {
            name: repr(value) for name, value in vars(self).items() if type(value) in (list, dict, set)
        }
        after = self._checked("after", self.after(move))
        # One move of a careless game is let through, so that a student can watch the fault happen.
        for name, before in mutable.items() if self.history or self._pieces else ():
            if repr(getattr(self, name)) != before and name in self.__dataclass_fields__:
                raise changed_in_place(type(self), name)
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
        """The position as this seat knows it. Until the game is over, a card that it has not seen is "?"."""
        seat = whole_number("seat", seat, 0, self.players - 1)
        if self._pieces is None:
            return changed(self, seat=seat)
        if self._is_masked and seat == self.seat:
            return self
        pieces = replace(self._real_pieces(), luck=None, is_dealt=False)
        return replace(self, seat=seat, history=(), _pieces=pieces) if self.is_over else self._masked(seat)

    def public_view(self) -> Self:
        """The position as an onlooker knows it, who sees only the cards that every seat has seen."""
        if self._pieces is None or self.is_over:
            return self.view(0)
        view = self._masked(self.mover)
        pieces = replace(view._pieces or self._pieces, cards=self._pieces.cards.view(None))
        return replace(view, seat=(self.mover + 1) % self.players, _pieces=pieces)

    def sample(self, rng: Random) -> Self:
        """A position that fits this view: the unseen cards are guessed, and so is all luck to come."""
        if self._pieces is None:
            return changed(self, seat=None)
        cards = self._pieces.cards.sample(self.seat or 0, rng) if self._is_masked else self._pieces.cards
        pieces = replace(
            self._pieces, cards=cards, luck=rng.getrandbits(128), is_dealt=False, is_masked=False
        )
        return replace(self, seat=None, _pieces=pieces)

    def reveals(self, action: Any, seat: int) -> bool:
        """Whether a move shows a seat a roll, or a card that it could not have worked out."""
        if self._pieces is None:
            return False
        after = self.apply(action)
        before, now = self._pieces, after._real_pieces()
        has_rolled = now.rolls > before.rolls
        shows_all = after.is_over and self.HAS_SECRETS
        return has_rolled or shows_all or now.cards.surprises.count(seat) > before.cards.surprises.count(seat)

    @property
    def _is_masked(self) -> bool:
        return self._pieces is not None and self._pieces.is_masked

    def _masked(self, seat: int) -> Self:
        real = self._pieces
        assert real
        pieces = Pieces(real.cards.view(seat), real.dice, real.shuffles, real.rolls, is_masked=True)
        return replace(self, seat=seat, history=(), _pieces=pieces)

    @lazy
    def _winner(self) -> int | None:
        winner = None if self._is_masked else self.winner()
        if winner is None or (type(winner) is int and 0 <= winner < self.players):
            return winner
        raise InputError(f"winner() must return a seat, counted from 0, or None; not {quoted(winner)}.")

    @lazy
    def _moves(self) -> tuple[Any, ...]:
        if self._winner is not None:
            return ()
        # The mover is shown its moves, so they must not depend on a card that it cannot see.
        moves = (self._masked(self.mover) if self._pieces and not self._is_masked else self).moves()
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


def _like(standard: object, value: Any) -> Any:
    """A value of the rules, read from JSON, in the form that the standard rules have."""
    if isinstance(standard, Deck):
        return type(standard)(standard.CARD(**row) for row in value)
    return tuple(_like(None, each) for each in value) if isinstance(value, list) else value
