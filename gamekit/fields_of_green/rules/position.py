"""What a state and a view have in common: the table, read only."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gamekit.core.catalog import find_game
from gamekit.core.cells import Cell
from gamekit.core.checks import whole_number
from gamekit.core.drawing.svg import Drawn
from gamekit.core.errors import IllegalAction
from gamekit.core.protocol import Action, Game
from gamekit.core.scores import ScoreSheet, best_seats
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.language.cards import Card, Tile, name_key
from gamekit.fields_of_green.model import actions
from gamekit.fields_of_green.rules import narration, refusals, scoring
from gamekit.fields_of_green.rules.table import NAME, Cards, Payment, Phase, Step, Table
from gamekit.fields_of_green.settings import Rules


class Position(Drawn):
    """In a view, a card or tile that the seat has not seen is a back: its `is_hidden` is true."""

    __slots__ = ("_legal", "_table")
    _table: Table
    _legal: tuple[Action, ...] | None

    def legal_actions(self) -> tuple[Action, ...]:
        raise NotImplementedError

    @property
    def game(self) -> Game:
        return find_game(NAME)

    @property
    def rules(self) -> Rules:
        return self._table.rules

    @property
    def players(self) -> int:
        return self._table.players

    @property
    def to_move(self) -> int | None:
        return None if self._table.step == "over" else self._table.seat

    @property
    def is_over(self) -> bool:
        return self._table.step == "over"

    @property
    def farms(self) -> tuple[Farm, ...]:
        return self._table.farms

    @property
    def year(self) -> int:
        return self._table.year

    @property
    def first_player(self) -> int:
        return self._table.first

    @property
    def phase(self) -> Phase:
        return self._table.phase

    @property
    def step(self) -> Step:
        """What is being decided."""
        return self._table.step

    @property
    def round(self) -> int:
        """How many actions everyone has finished this year."""
        return self._table.round

    @property
    def direction(self) -> int:
        """1 while hands pass to the next seat, -1 while they pass to the previous."""
        return self._table.direction

    @property
    def piles(self) -> tuple[Cards, ...]:
        """Fields, livestock, constructions and buildings, each from the top."""
        return self._table.piles

    @property
    def splits(self) -> tuple[tuple[int, ...] | None, ...]:
        """What each seat has drawn this year."""
        return self._table.splits

    @property
    def hands(self) -> tuple[Cards, ...]:
        """Empty with 2 players. A sealed pick stays in its hand until the picks are revealed."""
        return self._table.hands

    @property
    def picks(self) -> tuple[Card | None, ...]:
        """Each seat's picked card, until it is used."""
        return self._table.picks

    @property
    def card(self) -> Card | None:
        """The picked card of the seat to move."""
        return self._table.picks[self._table.seat]

    @property
    def choices(self) -> Cards:
        """The hand of the seat to move or, with 2 players, the offer."""
        return self._table.choices

    @property
    def offer(self) -> Cards:
        return self._table.offer

    @property
    def stack(self) -> Cards:
        """With 2 players, this year's cards that are still face down."""
        return self._table.stack

    @property
    def discards(self) -> Cards:
        return self._table.discards

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The stack of equipment, from the top."""
        return tuple(stacked.tile for stacked in self._table.tiles)

    @property
    def drawn(self) -> tuple[Tile, ...]:
        return tuple(stacked.tile for stacked in self._table.drawn)

    @property
    def kept(self) -> Tile | None:
        return self._table.kept

    @property
    def lost_tiles(self) -> tuple[Tile, ...]:
        return self._table.lost_tiles

    @property
    def just_built(self) -> Cell | None:
        """The location that may take tiles that were set aside."""
        return self._table.just_built

    @property
    def job(self) -> Action | None:
        """The action that waits for its cell or its water."""
        return self._table.job

    @property
    def payment(self) -> Payment | None:
        return self._table.payment

    @property
    def towers_left(self) -> int:
        return self._table.towers_left

    @property
    def silos_left(self) -> int:
        return self._table.silos_left

    def turns_done(self, seat: int) -> int:
        """A year has a turn for the draw, one for each pick with its action, and one for the harvest."""
        return self._table.turns[self._checked(seat)]

    def scores(self) -> tuple[ScoreSheet, ...]:
        return tuple(farm.score() for farm in self._table.farms)

    def points(self, seat: int) -> int:
        return self._table.farms[self._checked(seat)].points()

    def _checked(self, seat: int) -> int:
        return whole_number("seat", seat, 0, self._table.players - 1)

    def winners(self) -> tuple[int, ...]:
        """F23: most points, then most locations, open areas included, then most coins."""
        return best_seats(
            [(farm.points(), len(farm.locations), scoring.coins_left(farm)) for farm in self.farms]
        )

    def labels(self, action: Action) -> tuple[str, ...]:
        return narration.labels(self._table, action)

    def narrate(self, action: Action | str) -> str:
        """A legal action in words that the whole table may hear."""
        return narration.narrate(self._table, self._allowed(action))

    def refusal(self, action: Action | str) -> IllegalAction | None:
        """Why an action is not legal, or None if it is."""
        try:
            self._allowed(action)
        except IllegalAction as refusal:
            return refusal
        return None

    def _allowed(self, action: Action | str) -> Action:
        """The legal action that is meant. Raises IllegalAction."""
        legal = self.legal_actions()
        if action in legal:
            return legal[legal.index(action)]
        meant = _as_spelled_in(legal, actions.parse(_notation(action)))
        if meant in legal:
            return meant
        if not legal and not self.is_over:
            raise IllegalAction("F9", f"it is seat {self.to_move} that decides now.")
        raise refusals.refusal(self._table, meant)

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and self._table == other._table

    def __hash__(self) -> int:
        table = self._table
        return hash((table.farms, table.turns, table.step, table.job, table.picks, table.payment))

    def _summary(self) -> str:
        now = "over" if self.is_over else f"year {self.year}, seat {self.to_move} at step {self.step!r}"
        return f"Fields of Green: {self.players} players, {now}"


def _notation(action: object) -> object:
    """Actions that were made by hand go through the parser too, which refuses any with senseless parts."""
    try:
        return str(action) if isinstance(action, Action) else action
    except (TypeError, LookupError):
        return type(action).__name__


def _as_spelled_in(legal: Sequence[Action], action: Action) -> Action:
    if isinstance(action, actions.Pick | actions.Keep | actions.Attach):
        for known in legal:
            if isinstance(known, type(action)) and name_key(known.name) == name_key(action.name):
                return known
        if action.name.endswith(".") and len(action.name) > 1:
            return _as_spelled_in(legal, replace(action, name=action.name[:-1]))
    return action
