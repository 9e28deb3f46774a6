"""The whole truth about a game, and what one seat knows of it."""

from random import Random
from typing import Any

from gamekit.core import house_rules
from gamekit.core.catalog import part_of
from gamekit.core.drawing.scene import Look
from gamekit.core.frozen import changed
from gamekit.core.protocol import Action
from gamekit.core.scores import ScoreLine
from gamekit.fields_of_green.farm import Farm
from gamekit.fields_of_green.rules import knowledge
from gamekit.fields_of_green.rules.decisions import DECISIONS
from gamekit.fields_of_green.rules.position import Position
from gamekit.fields_of_green.rules.table import Deal, FarmTable
from gamekit.fields_of_green.rules.turns import RULES


class _UnderHouseRules(Position[Farm]):
    """Asks the house rules, which only ever get a view."""

    __slots__ = ()

    def _house_lines(self, seat: int) -> list[ScoreLine]:
        if not self.rules.house_rules:
            return []
        table = knowledge.hide_from_all(self._table)
        table.rules = house_rules.without(table.rules)
        return house_rules.lines(self.rules.house_rules, View(table, seat, ()))

    def _check_house_rules(self, action: Action) -> None:
        house_rules.check(self.rules.house_rules, self._movers_view(), action)

    def _movers_view(self) -> "View":
        """What the seat to move knows, and may do by the printed rules alone."""
        table = knowledge.hide(self._table, self._table.seat)
        table.rules = house_rules.without(table.rules)
        return View(table, table.seat, DECISIONS[table.step].legal(table))


class State(_UnderHouseRules):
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

    def legal_actions(self) -> tuple[Action, ...]:
        """The actions that the seat to move may take, in a stable order.

        >>> from gamekit.fields_of_green import practice
        >>> practice("T3 Barley Cows S0").legal_actions()
        (<harvest 1,2>, <finish>)
        """
        if self._legal is None:
            table = self._table
            if table.rules.house_rules:
                self._legal = house_rules.allowed(table.rules.house_rules, self._movers_view())
            else:
                self._legal = DECISIONS[table.step].legal(table)
        return self._legal

    def apply(self, action: Action | str) -> "State":
        """The state after an action or its notation. Raises IllegalAction with the rule that forbids it.

        >>> from gamekit.fields_of_green import new_game
        >>> new_game(seed=1).apply("draw 3-2-1-0").splits
        ((3, 2, 1, 0), None)
        """
        for legal in self._legal or ():
            if legal is action:
                break
        else:
            legal = self._allowed(action)
        table = self._table.copy()
        RULES[type(legal)].effect(table, legal)
        return State(table, self._deal, self._history + (legal,))  # noqa: RUF005 (faster than unpacking)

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


class View(_UnderHouseRules):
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

    def legal_actions(self) -> tuple[Action, ...]:
        """The actions that this seat may take. There are none while another seat is to move."""
        return self._legal or ()

    def sample(self, rng: Random) -> State:
        """A full state, drawn with `rng` from those that fit this view."""
        return State(knowledge.sample(self._table, rng))

    def without_house_rules(self) -> "View":
        """This view as it would be under the same rules without their house rules."""
        if self._legal:
            return self._movers_view()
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
