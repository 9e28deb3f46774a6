"""The whole truth about a game, and what one seat knows of it."""

from collections import Counter
from operator import attrgetter
from random import Random
from typing import Any

from gamekit.core import house_rules
from gamekit.core.catalog import find_game, part_of
from gamekit.core.cells import Cell
from gamekit.core.checks import whole_number
from gamekit.core.drawing.scene import Look
from gamekit.core.drawing.svg import Drawn
from gamekit.core.errors import IllegalAction
from gamekit.core.frozen import changed
from gamekit.core.house_actions import HouseActions
from gamekit.core.protocol import Action, Game
from gamekit.core.rulebook import Rulebook
from gamekit.core.scores import ScoreSheet
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.language.cards import Card, Tile
from gamekit.fields_of_green.model import NAME
from gamekit.fields_of_green.model.goods import Choice
from gamekit.fields_of_green.rules import decisions, harvest, house, knowledge, narration, scoring, turns
from gamekit.fields_of_green.rules.table import Cards, Deal, FarmTable, Payment, Phase, StepName
from gamekit.fields_of_green.settings import Rules


def _printed_view(table: FarmTable, seat: int | None = None) -> "View":
    """By the printed rules alone: what the seat to move knows and may do, or for a seat, what all can see."""
    hidden = knowledge.hide(table, table.seat) if seat is None else knowledge.hide_from_all(table)
    hidden.rules = house_rules.without(table.rules)
    if seat is None:
        return View(hidden, table.seat, RULEBOOK.legal_actions(hidden))
    return View(hidden, seat, ())


_HOUSE = HouseActions(house, _printed_view)
RULEBOOK = Rulebook(decisions.RULES, attrgetter("step"), decisions.read, turns.out_of_turn, _HOUSE)


def _on_table(name: str, doc: str) -> Any:
    """A property that shows one field of the table, and cannot be set."""
    return property(attrgetter(f"_table.{name}"), doc=doc)


class Shared(Drawn):
    """What a `State` and a `View` both show, and can both be asked.

    In a view, a card or tile that the seat has not seen is a back: its `is_hidden` is true.
    """

    __slots__ = ("_legal", "_table")
    _table: FarmTable
    _legal: tuple[Action, ...] | None

    rules: Rules = _on_table("rules", "The rules in force, with the deck and the equipment.")
    players: int = _on_table("players", "How many seats there are.")
    farms: tuple[Farm, ...] = _on_table("farms", "Each seat's `Farm`. All are public.")
    year: int = _on_table("year", "The year that is being played, counted from 1.")
    first_player: int = _on_table("first", "The seat that goes first this year.")
    phase: Phase = _on_table("phase", 'The part of the year: "upkeep", "draft", "harvest" or "over".')
    step: StepName = _on_table("step", 'What is being decided, such as "pick", "act", "place" or "harvest".')
    round: int = _on_table("round", "How many actions everyone has finished this year.")
    direction: int = _on_table(
        "direction", "1 while hands pass to the next seat, -1 while they pass to the previous."
    )
    piles: tuple[Cards, ...] = _on_table(
        "piles",
        "The cards left in the piles of fields, livestock, constructions and buildings, from the top.",
    )
    splits: tuple[tuple[int, ...] | None, ...] = _on_table(
        "splits", "How many cards each seat drew from each pile this year, or None where it has yet to draw."
    )
    hands: tuple[Cards, ...] = _on_table(
        "hands",
        "Each seat's cards; none with 2 players. A sealed pick stays here until the picks are revealed.",
    )
    picks: tuple[Card | None, ...] = _on_table("picks", "Each seat's picked card, until it is used.")
    choices: Cards = _on_table(
        "choices", "The cards that the seat to move picks from: its hand or, with 2 players, the offer."
    )
    offer: Cards = _on_table("offer", "With 2 players, the cards that lie face up to be picked (F10).")
    stack: Cards = _on_table("stack", "With 2 players, this year's cards that are still face down.")
    discards: Cards = _on_table(
        "discards", "The cards that were given up for a tower, a silo, the market or restoring."
    )
    kept: Tile | None = _on_table(
        "kept", "The tile that the seat to move must place or set aside (F21), or None."
    )
    lost_tiles: tuple[Tile, ...] = _on_table(
        "lost_tiles", "The tiles that left the game with cards that turned face down (F19)."
    )
    just_built: Cell | None = _on_table(
        "just_built",
        "The cell of the new location, while it may take tiles that were set aside (F21), or None.",
    )
    job: Action | None = _on_table("job", "The action that waits for its cell or its water, or None.")
    payment: Payment | None = _on_table(
        "payment", "The water cost whose towers are being chosen (F12), or None."
    )
    option: int | None = _on_table(
        "option", "The option that was chosen for the harvest card whose water is being paid (F24), or None."
    )
    towers_left: int = _on_table(
        "towers_left", "How many more water towers can be built, by all seats together (F1)."
    )
    silos_left: int = _on_table("silos_left", "How many more silos can be built, by all seats together (F1).")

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

    def labels(self, action: Action) -> tuple[str, ...]:
        """What the lab counts a legal action as, from general to specific: ("build", "build Barley")."""
        return narration.labels(self._table, action)

    def legal_actions(self) -> tuple[Action, ...]:
        """The actions that may be taken now, in a stable order. A view has none while its seat waits.

        >>> from gamekit.fields_of_green import practice
        >>> practice("T3 Barley Cows S0").legal_actions()
        (<harvest 1,2>, <finish>)
        """
        if self._legal is None:
            self._legal = RULEBOOK.legal_actions(self._table)
        return self._legal

    def refusal(self, action: Action | str) -> IllegalAction | None:
        """Why an action or its notation is not legal, or None if it is."""
        try:
            self._checked_action(action)
        except IllegalAction as refusal:
            return refusal.with_traceback(None)  # which would keep its callers alive, and all that they hold
        return None

    def narrate(self, action: Action | str) -> str:
        """A legal action in words that the whole table may hear. Raises IllegalAction for any other."""
        return narration.narrate(self._table, self._checked_action(action))

    def scores(self) -> tuple[ScoreSheet, ...]:
        """Each seat's score sheet, as if the game ended now (F22)."""
        return tuple(
            ScoreSheet((*scoring.sheet(farm), *_HOUSE.score_lines(self._table, seat)))
            for seat, farm in enumerate(self.farms)
        )

    def points(self, seat: int) -> int:
        """This seat's total score, as if the game ended now (F22)."""
        points = scoring.points(self._table.farms[self._checked(seat)])
        if self._table.rules.house_rules:
            points += sum(line.points for line in _HOUSE.score_lines(self._table, seat))
        return points

    def winners(self) -> tuple[int, ...]:
        """The seats that would win now: by points, then locations, then coins (F23)."""
        return scoring.winners(self._table.farms, map(self.points, range(self.players)))

    def _checked_action(self, action: Action | str) -> Action:
        legal = self.legal_actions()
        if action in legal:
            return legal[legal.index(action)]
        meant = RULEBOOK.house_action(self._table, action) or decisions.read(self._table, action)
        if not legal and not self.is_over:
            raise IllegalAction("F9", f"it is seat {self.to_move} that decides now.")
        _, checked = RULEBOOK.checked(self._table, meant)
        return checked

    def _checked(self, seat: int) -> int:
        return whole_number("seat", seat, 0, self._table.players - 1)

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and self._table == other._table

    def __hash__(self) -> int:
        table = self._table
        return hash((table.farms, table.turns, table.step, table.job, table.picks, table.payment))

    def _summary(self) -> str:
        now = "over" if self.is_over else f"year {self.year}, seat {self.to_move} at step {self.step!r}"
        return f"Fields of Green: {self.players} players, {now}"


class State(Shared):
    """The whole truth about one moment of a game. It never changes; `new_game` makes the first."""

    __slots__ = ("_deal", "_history")

    def __init__(self, table: FarmTable, deal: Deal | None = None, history: tuple[Action, ...] = ()) -> None:
        self._table, self._legal, self._deal, self._history = table, None, deal, history

    @property
    def deal(self) -> Deal | None:
        """Everything that chance decided at the start, or None in a sampled or a practice state."""
        return self._deal

    @property
    def history(self) -> tuple[Action, ...]:
        """The actions that were taken since the deal or the sample."""
        return self._history

    def apply(self, action: Action | str) -> "State":
        """The state after an action or its notation. Raises IllegalAction with the rule that forbids it.

        >>> from gamekit.fields_of_green import new_game
        >>> new_game(seed=1).apply("draw 3-2-1-0").splits
        ((3, 2, 1, 0), None)
        """
        for played in self._legal or ():
            if played is action:  # Taken from `legal_actions`, so it needs no check.
                break
        else:
            played = self._checked_action(action)
        table = RULEBOOK.effects[type(played)](self._table.copy(), played)
        if table.rules.house_rules:
            table = _HOUSE.after_action(self._table, table)
        return State(table, self._deal, self._history + (played,))  # noqa: RUF005 (faster than unpacking)

    def reveals(self, action: Action | str, seat: int) -> bool:
        """Whether a legal action shows this seat a card or a tile that it could not have worked out."""
        return knowledge.reveals(self._table, self.apply(action)._table, self._checked(seat))

    def public_view(self) -> "View":
        """What an onlooker may see, from the side of the seat to move."""
        return View(knowledge.hide_from_all(self._table), self._table.seat, ())

    def view(self, seat: int) -> "View":
        """The `View` of this seat: the same position with backs for all that it has not seen.

        >>> from gamekit.fields_of_green import new_game
        >>> new_game(seed=1).view(0).piles[0][0].is_hidden
        True
        """
        seat = self._checked(seat)
        legal = self.legal_actions() if seat == self._table.seat else ()
        return View(knowledge.hide(self._table, seat), seat, legal)

    def __reduce__(self) -> tuple[Any, ...]:
        return State, (self._table, self._deal, self._history)

    def __repr__(self) -> str:
        return f"<{self._summary()}>"

    def _repr_svg_(self) -> str:
        return self.view(self._table.seat)._repr_svg_()


class View(Shared):
    """All that one seat may know and remember: its hand, the hands it passed on, the tiles it put back."""

    __slots__ = ("_seat",)

    def __init__(self, hidden: FarmTable, seat: int, legal: tuple[Action, ...]) -> None:
        self._table, self._seat, self._legal = hidden, seat, legal

    @property
    def seat(self) -> int:
        """The seat whose view this is."""
        return self._seat

    @property
    def farm(self) -> Farm:
        """This seat's farm."""
        return self.farms[self._seat]

    def sample(self, rng: Random) -> State:
        """A full state, drawn with `rng` from those that fit this view."""
        return State(knowledge.sample(self._table, rng))

    def without_house_rules(self) -> "View":
        """This view as it would be under the same rules without their house rules."""
        if self._legal:
            return _printed_view(self._table)
        return View(changed(self._table, rules=house_rules.without(self.rules)), self._seat, ())

    def __eq__(self, other: Any) -> bool:
        return super().__eq__(other) and self._seat == other._seat

    __hash__ = Shared.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self._table, self._seat, self._legal)

    def __repr__(self) -> str:
        return f"<Seat {self._seat}'s view of {self._summary()}>"

    def _repr_svg_(self) -> str:
        svg: str = part_of(self.game, "board").scene(self, Look()).picture.svg
        return svg
