"""What a state and a view have in common: the table, read only."""

from collections import Counter
from operator import attrgetter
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


def _on_table(name: str) -> Any:
    """A property that shows one field of the table, and cannot be set."""
    return property(attrgetter(f"_table.{name}"), doc="A part of the position. It is read only.")


class Position(Drawn, Generic[F]):
    """What a `State` and a `View` both show.

    In a view, a card or tile that the seat has not seen is a back: its `is_hidden` is true.
    """

    __slots__ = ("_table",)
    _table: FarmTable

    rules: Rules = _on_table("rules")
    """The rules in force, with the deck and the equipment."""
    players: int = _on_table("players")
    """How many seats there are."""
    farms: tuple[F, ...] = _on_table("farms")
    """Each seat's `Farm`. All are public."""
    year: int = _on_table("year")
    """The year that is being played, counted from 1."""
    first_player: int = _on_table("first")
    """The seat that goes first this year."""
    phase: Phase = _on_table("phase")
    """The part of the year: "upkeep", "draft", "harvest" or "over"."""
    step: StepName = _on_table("step")
    """What is being decided, such as "pick", "act", "place" or "harvest"."""
    round: int = _on_table("round")
    """How many actions everyone has finished this year."""
    direction: int = _on_table("direction")
    """1 while hands pass to the next seat, -1 while they pass to the previous."""
    piles: tuple[Cards, ...] = _on_table("piles")
    """The cards left in the piles of fields, livestock, constructions and buildings, from the top."""
    splits: tuple[tuple[int, ...] | None, ...] = _on_table("splits")
    """How many cards each seat drew from each pile this year, or None where it has yet to draw."""
    hands: tuple[Cards, ...] = _on_table("hands")
    """Each seat's cards; none with 2 players. A sealed pick stays here until the picks are revealed."""
    picks: tuple[Card | None, ...] = _on_table("picks")
    """Each seat's picked card, until it is used."""
    choices: Cards = _on_table("choices")
    """The cards that the seat to move picks from: its hand or, with 2 players, the offer."""
    offer: Cards = _on_table("offer")
    """With 2 players, the cards that lie face up to be picked (F10)."""
    stack: Cards = _on_table("stack")
    """With 2 players, this year's cards that are still face down."""
    discards: Cards = _on_table("discards")
    """The cards that were given up for a tower, a silo, the market or restoring."""
    kept: Tile | None = _on_table("kept")
    """The tile that the seat to move must place or set aside (F21), or None."""
    lost_tiles: tuple[Tile, ...] = _on_table("lost_tiles")
    """The tiles that left the game with cards that turned face down (F19)."""
    just_built: Cell | None = _on_table("just_built")
    """The cell of the new location, while it may take tiles that were set aside (F21), or None."""
    job: Action | None = _on_table("job")
    """The action that waits for its cell or its water, or None."""
    payment: Payment | None = _on_table("payment")
    """The water cost whose towers are being chosen (F12), or None."""
    option: int | None = _on_table("option")
    """The option that was chosen for the harvest card whose water is being paid (F24), or None."""
    towers_left: int = _on_table("towers_left")
    """How many more water towers can be built, by all seats together (F1)."""
    silos_left: int = _on_table("silos_left")
    """How many more silos can be built, by all seats together (F1)."""

    @property
    def game(self) -> Game:
        """The package `gamekit.fields_of_green`."""
        return find_game(NAME)

    @property
    def to_move(self) -> int | None:
        """The seat that decides next, counted from 0, or None once the game is over."""
        return None if self._table.step == "over" else self._table.seat

    @property
    def is_over(self) -> bool:
        """Whether the last harvest has ended."""
        return self._table.step == "over"

    @property
    def card(self) -> Card | None:
        """The card that the seat to move has picked and not yet used, or None."""
        return self._table.picks[self._table.seat]

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """The stack of equipment, from the top."""
        return tuple(stacked.tile for stacked in self._table.tiles)

    @property
    def drawn(self) -> tuple[Tile, ...]:
        """The tiles of which the seat to move must keep one (F20)."""
        return tuple(stacked.tile for stacked in self._table.drawn)

    @property
    def choice(self) -> Choice | None:
        """At the step "choose", the `cell` of the ability and its `options` (F24); else None."""
        return turns.choice(self._table) if self.step == "choose" else None

    @property
    def interrupted(self) -> int | None:
        """The seat whose turn it is, while another decides how to react to its action (F27); else None."""
        table = self._table
        return None if table.interrupted == table.seat else table.interrupted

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
