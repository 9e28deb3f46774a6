"""What a state and a view have in common: the table, read only."""

from collections import Counter
from typing import Any, Generic

from gamekit.core.catalog import find_game
from gamekit.core.cells import Cell
from gamekit.core.checks import whole_number
from gamekit.core.drawing.svg import Drawn
from gamekit.core.protocol import Action, Game
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.model import NAME
from gamekit.fields_of_green.model.goods import Choice
from gamekit.fields_of_green.rules import decisions, harvest, narration, turns
from gamekit.fields_of_green.rules.farm_data import F
from gamekit.fields_of_green.rules.table import Cards, FarmTable, Payment, Phase, StepName
from gamekit.fields_of_green.settings import Rules


class Position(Drawn, Generic[F]):
    """What a `State` and a `View` both show.

    In a view, a card or tile that the seat has not seen is a back: its `is_hidden` is true.
    """

    __slots__ = ("_table",)
    _table: FarmTable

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
        return turns.choice(self._table) if self.step == "choose" else None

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

    def store(self, seat: int) -> Counter[str]:
        """What house rules have put by for this seat, by name. All can see it."""
        return Counter(dict(self._table.stores[self._checked(seat)]))

    def turns_done(self, seat: int) -> int:
        """How many turns this seat has finished. A year has one for the draw, each action and the harvest."""
        return self._table.turns[self._checked(seat)]

    def uses_of_a_discard(self) -> list[Action]:
        """What the printed rules let the seat to move discard a card for now (F14 to F17)."""
        return [action for rule in decisions.DISCARDS for action in rule.offers(self._table)]

    def _checked(self, seat: int) -> int:
        return whole_number("seat", seat, 0, self._table.players - 1)

    def labels(self, action: Action) -> tuple[str, ...]:
        """What the lab counts a legal action as, from general to specific: ("build", "build Barley")."""
        return narration.labels(self._table, action)

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and self._table == other._table

    def __hash__(self) -> int:
        table = self._table
        return hash((table.farms, table.turns, table.step, table.job, table.picks, table.payment))

    def _summary(self) -> str:
        now = "over" if self.is_over else f"year {self.year}, seat {self.to_move} at step {self.step!r}"
        return f"Fields of Green: {self.players} players, {now}"
