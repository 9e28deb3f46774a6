"""What a game must offer for bots, boards, saves and the lab to work with it."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, Protocol, Self

from gamekit.core.scores import ScoreSheet


class Action:
    """One small decision. Subclasses are frozen dataclasses whose `str` is their notation.

    A game may also use plain values, such as numbers or cells. This class only adds the short `repr`.
    """

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<{self}>"


def without_brackets(notation: str) -> str:
    """Notation as it is copied from a printed list of actions, "<pass>", becomes "pass"."""
    text = notation.strip()
    return text[1:-1] if text.startswith("<") and text.endswith(">") else text


class Position(Protocol):
    """What a state and a view have in common. Both are immutable, comparable and picklable."""

    @property
    def game(self) -> "Game":
        """The game that this is a position of."""

    @property
    def rules(self) -> Any:
        """The `Rules` in force."""

    @property
    def players(self) -> int:
        """How many seats there are."""

    @property
    def to_move(self) -> int | None:
        """The seat that decides next, or None once the game is over."""

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""

    def legal_actions(self) -> tuple[Action, ...]:
        """What the seat to move may do, in a stable order. A view lists none for a seat that waits."""

    def scores(self) -> tuple[ScoreSheet, ...]:
        """A sheet per seat as if the game ended now. A view leaves out other seats' secret points."""

    def labels(self, action: Action) -> tuple[str, ...]:
        """What a legal action counts as, general to specific: ("build", "build Barley").

        The lab tallies these, and bars a bot from them.
        """


class View(Position, Protocol):
    """All that one seat may know and remember, and nothing more."""

    @property
    def seat(self) -> int:
        """The seat whose view this is."""

    def sample(self, rng: Random) -> "State":
        """A full state drawn at random from those that fit this view."""


class State(Position, Protocol):
    """The whole truth about a game at one moment.

    It may also have `reveals(action, seat)`: whether a legal action shows that seat something that it could
    not have worked out. Without it, a board notes every Undo in a game with secrets.
    """

    @property
    def deal(self) -> object | None:
        """Everything that chance decided at the start. None in a sample, or with no chance. Not compared."""

    @property
    def history(self) -> tuple[Action, ...]:
        """The actions since the deal or the sample. Not compared."""

    def apply(self, action: Action | str) -> Self:
        """The state after an action or its notation. Raises IllegalAction."""

    def view(self, seat: int) -> View:
        """What this seat knows."""

    def points(self, seat: int) -> int:
        """`scores()[seat].total`, without the cost of the sheets."""

    def winners(self) -> tuple[int, ...]:
        """The seats that win if the game ends now, after the tie-breaks."""

    def turns_done(self, seat: int) -> int:
        """How many turns a seat has finished. A turn is a run of its decisions that belong together.

        Other seats may decide in the middle of one, as between a sealed pick and its use.
        """

    def narrate(self, action: Action) -> str:
        """A legal action in words that the whole table may hear, to follow a name: "takes a vine"."""


Bot = Callable[[View, Random], Action | str]


class Game(Protocol):
    """A game is a package, a module or a class with these names.

    It may also have `PLAYERS`, the numbers of players that it is for, `HAS_SECRETS = False`, and
    `HAS_GRAPH = False` if its board ignores `Look.graph`.
    """

    NAME: str
    TITLE: str

    @property
    def Rules(self) -> type[Any]:
        """A frozen dataclass whose defaults are the standard game."""

    def new_game(self, players: int = 2, seed: int | None = None, rules: Any = None) -> State:
        """The first state. The same seed gives the same deal, and no rules the standard ones."""

    def write_setup(self, state: Any) -> dict[str, Any]:
        """The rules, content and deal of a state as JSON data: {"rules": ..., "deal": ...}."""

    def read_setup(self, record: Mapping[str, Any]) -> State:
        """The first state of the game that `write_setup` described. Raises InputError."""
