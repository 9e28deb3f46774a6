"""The whole truth about a game, and what one seat knows of it."""

from operator import attrgetter
from random import Random
from typing import Any

from gamekit.core import house_rules
from gamekit.core.catalog import part_of
from gamekit.core.drawing.scene import Look
from gamekit.core.errors import IllegalAction
from gamekit.core.frozen import changed
from gamekit.core.house_actions import HouseActions
from gamekit.core.protocol import Action
from gamekit.core.rulebook import Rulebook
from gamekit.core.scores import ScoreSheet
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.rules import decisions, house, knowledge, narration, scoring, turns
from gamekit.fields_of_green.rules.position import Position
from gamekit.fields_of_green.rules.table import Deal, FarmTable


def _printed_view(table: FarmTable, seat: int | None = None) -> "View":
    """By the printed rules alone: what the seat to move knows and may do, or for a seat, what all can see."""
    hidden = knowledge.hide(table, table.seat) if seat is None else knowledge.hide_from_all(table)
    hidden.rules = house_rules.without(table.rules)
    if seat is None:
        return View(hidden, table.seat, RULEBOOK.legal_actions(hidden))
    return View(hidden, seat, ())


_HOUSE = HouseActions(house, _printed_view)
RULEBOOK = Rulebook(decisions.RULES, attrgetter("step"), decisions.read, turns.out_of_turn, _HOUSE)


class Shared(Position[Farm]):
    """What a state and a view can both be asked, where the house rules have a say."""

    __slots__ = ("_legal",)
    _legal: tuple[Action, ...] | None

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
            return refusal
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

    __hash__ = Position.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        return View, (self._table, self._seat, self._legal)

    def __repr__(self) -> str:
        return f"<Seat {self._seat}'s view of {self._summary()}>"

    def _repr_svg_(self) -> str:
        svg: str = part_of(self.game, "board").scene(self, Look()).picture.svg
        return svg
