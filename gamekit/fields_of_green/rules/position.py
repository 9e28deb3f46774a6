"""What a state and a view have in common: the table, read only."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Generic

from gamekit.core.catalog import find_game
from gamekit.core.cells import Cell
from gamekit.core.checks import whole_number
from gamekit.core.drawing.svg import Drawn
from gamekit.core.errors import IllegalAction
from gamekit.core.protocol import Action, Game
from gamekit.core.scores import ScoreLine, ScoreSheet
from gamekit.fields_of_green.language.cards import Card, Tile, name_key
from gamekit.fields_of_green.model import NAME, actions
from gamekit.fields_of_green.model.goods import Choice
from gamekit.fields_of_green.rules import decisions, harvest, narration, scoring, turns
from gamekit.fields_of_green.rules.farm_data import F
from gamekit.fields_of_green.rules.table import Cards, FarmTable, Payment, Phase, StepName
from gamekit.fields_of_green.settings import Rules


class Position(Drawn, Generic[F]):
    """What a `State` and a `View` both show.

    In a view, a card or tile that the seat has not seen is a back: its `is_hidden` is true.
    """

    __slots__ = ("_legal", "_table")
    _table: FarmTable
    _legal: tuple[Action, ...] | None

    def legal_actions(self) -> tuple[Action, ...]:
        """The actions that may be taken now, in a stable order."""
        raise NotImplementedError

    @property
    def game(self) -> Game:
        """The package `gamekit.fields_of_green`."""
        return find_game(NAME)

    @property
    def rules(self) -> Rules:
        """The rules in force, with the deck and the equipment."""
        return self._table.rules

    @property
    def players(self) -> int:
        """How many seats there are."""
        return self._table.players

    @property
    def to_move(self) -> int | None:
        """The seat that decides next, counted from 0, or None once the game is over."""
        return None if self._table.step == "over" else self._table.seat

    @property
    def is_over(self) -> bool:
        """Whether the last harvest has ended."""
        return self._table.step == "over"

    @property
    def farms(self) -> tuple[F, ...]:
        """Each seat's `Farm`. All are public."""
        return self._table.farms  # type: ignore[return-value]

    @property
    def year(self) -> int:
        """The year that is being played, counted from 1."""
        return self._table.year

    @property
    def first_player(self) -> int:
        """The seat that goes first this year."""
        return self._table.first

    @property
    def phase(self) -> Phase:
        """The part of the year: "upkeep", "draft", "harvest" or "over"."""
        return self._table.phase

    @property
    def step(self) -> StepName:
        """What is being decided, such as "pick", "act", "place" or "harvest"."""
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
        """The cards left in the piles of fields, livestock, constructions and buildings, from the top."""
        return self._table.piles

    @property
    def splits(self) -> tuple[tuple[int, ...] | None, ...]:
        """How many cards each seat drew from each pile this year, or None where it has yet to draw."""
        return self._table.splits

    @property
    def hands(self) -> tuple[Cards, ...]:
        """Each seat's cards; none with 2 players. A sealed pick stays here until the picks are revealed."""
        return self._table.hands

    @property
    def picks(self) -> tuple[Card | None, ...]:
        """Each seat's picked card, until it is used."""
        return self._table.picks

    @property
    def card(self) -> Card | None:
        """The card that the seat to move has picked and not yet used, or None."""
        return self._table.picks[self._table.seat]

    @property
    def choices(self) -> Cards:
        """The cards that the seat to move picks from: its hand or, with 2 players, the offer."""
        return self._table.choices

    @property
    def offer(self) -> Cards:
        """With 2 players, the cards that lie face up to be picked (F10)."""
        return self._table.offer

    @property
    def stack(self) -> Cards:
        """With 2 players, this year's cards that are still face down."""
        return self._table.stack

    @property
    def discards(self) -> Cards:
        """The cards that were given up for a tower, a silo, the market or restoring."""
        return self._table.discards

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The stack of equipment, from the top."""
        return tuple(stacked.tile for stacked in self._table.tiles)

    @property
    def drawn(self) -> tuple[Tile, ...]:
        """The tiles of which the seat to move must keep one (F20)."""
        return tuple(stacked.tile for stacked in self._table.drawn)

    @property
    def kept(self) -> Tile | None:
        """The tile that the seat to move must place or set aside (F21), or None."""
        return self._table.kept

    @property
    def lost_tiles(self) -> tuple[Tile, ...]:
        """The tiles that left the game with cards that turned face down (F19)."""
        return self._table.lost_tiles

    @property
    def just_built(self) -> Cell | None:
        """The cell of the new location, while it may take tiles that were set aside (F21), or None."""
        return self._table.just_built

    @property
    def job(self) -> Action | None:
        """The action that waits for its cell or its water, or None."""
        return self._table.job

    @property
    def payment(self) -> Payment | None:
        """The water cost whose towers are being chosen (F12), or None."""
        return self._table.payment

    @property
    def choice(self) -> Choice | None:
        """At the step "choose", the `cell` of the ability and its `options` (F24); else None."""
        return decisions.choice(self._table)

    @property
    def option(self) -> int | None:
        """The option that was chosen for the harvest card whose water is being paid (F24), or None."""
        return self._table.option

    @property
    def interrupted(self) -> int | None:
        """The seat whose turn it is, while another decides how to react to its action (F27); else None."""
        table = self._table
        return None if table.interrupted == table.seat else table.interrupted

    @property
    def towers_left(self) -> int:
        """How many more water towers can be built, by all seats together (F1)."""
        return self._table.towers_left

    @property
    def silos_left(self) -> int:
        """How many more silos can be built, by all seats together (F1)."""
        return self._table.silos_left

    def harvest_report(self, seat: int) -> harvest.HarvestReport | None:
        """What this seat paid, gained and lost in its latest finished harvest, or None before the first."""
        last = self._table.last_harvests[self._checked(seat)]
        return harvest.report(*last) if last else None

    def turns_done(self, seat: int) -> int:
        """How many turns this seat has finished. A year has one for the draw, each action and the harvest."""
        return self._table.turns[self._checked(seat)]

    def scores(self) -> tuple[ScoreSheet, ...]:
        """Each seat's score sheet, as if the game ended now (F22)."""
        sheets = enumerate(map(scoring.sheet, self._table.farms))
        return tuple([ScoreSheet((*sheet, *self._house_lines(seat))) for seat, sheet in sheets])

    def points(self, seat: int) -> int:
        """This seat's total score, as if the game ended now (F22)."""
        points = scoring.points(self._table.farms[self._checked(seat)])
        if self._table.rules.house_rules:
            points += sum(line.points for line in self._house_lines(seat))
        return points

    def _house_lines(self, seat: int) -> list[ScoreLine]:
        raise NotImplementedError

    def _check_house_rules(self, action: Action) -> None:
        raise NotImplementedError

    def _checked(self, seat: int) -> int:
        return whole_number("seat", seat, 0, self._table.players - 1)

    def winners(self) -> tuple[int, ...]:
        """The seats that would win now: by points, then locations, then coins (F23)."""
        return scoring.winners(self._table.farms, map(self.points, range(self.players)))

    def labels(self, action: Action) -> tuple[str, ...]:
        """What the lab counts a legal action as, from general to specific: ("build", "build Barley")."""
        return narration.labels(self._table, action)

    def narrate(self, action: Action | str) -> str:
        """A legal action in words that the whole table may hear. Raises IllegalAction for any other."""
        return narration.narrate(self._table, self._allowed(action))

    def refusal(self, action: Action | str) -> IllegalAction | None:
        """Why an action or its notation is not legal, or None if it is."""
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
        refusal = turns.refusal(self._table, meant)
        if refusal is None:
            self._check_house_rules(meant)
        assert refusal, "an action that passes its check is listed as legal"
        raise refusal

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
