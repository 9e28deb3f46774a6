"""The true state of a game, and one seat's view of it."""

from dataclasses import dataclass, replace
from operator import attrgetter
from random import Random

from gamekit.core import house_rules
from gamekit.core.catalog import find_game, part_of
from gamekit.core.checks import whole_number
from gamekit.core.drawing.scene import Look
from gamekit.core.drawing.svg import Drawn
from gamekit.core.frozen import quick
from gamekit.core.house_actions import HouseActions
from gamekit.core.protocol import Action, Game
from gamekit.core.rulebook import Rulebook
from gamekit.core.scores import ScoreSheet, best_seats
from gamekit.sanssouci.garden import Garden
from gamekit.sanssouci.rules import house, knowledge, narration, scoring, turns
from gamekit.sanssouci.rules.table import NAME, GardenTable, Position


class Shared(GardenTable[Garden], Drawn):
    """What a state and a view can both be asked."""

    __slots__ = ()

    @property
    def game(self) -> Game:
        """The package `gamekit.sanssouci`."""
        return find_game(NAME)

    @property
    def players(self) -> int:
        """How many seats there are."""
        return len(self.seats)

    @property
    def is_over(self) -> bool:
        """Whether every card has been played."""
        return self.to_move is None

    @property
    def gardens(self) -> tuple[Garden, ...]:
        """The garden of each seat."""
        return tuple([seat.garden for seat in self.seats])

    def scores(self) -> tuple[ScoreSheet, ...]:
        """A sheet for each seat, as if the game ended now. A view leaves out other seats' secret orders."""
        return tuple(
            ScoreSheet((*scoring.sheet_lines(seat, self.rules), *_HOUSE.score_lines(self, number)))
            for number, seat in enumerate(self.seats)
        )

    def points(self, seat: int) -> int:
        """A seat's score if the game ended now: `scores()[seat].total`, but quicker."""
        points = scoring.points(self.seats[self._checked(seat)], self.rules)
        if self.rules.house_rules:
            points += sum(line.points for line in _HOUSE.score_lines(self, seat))
        return points

    def labels(self, action: Action) -> tuple[str, ...]:
        """What a legal action counts as, general to specific: ("take", "take row 3", "play vine")."""
        return narration.labels(self, action)

    def _checked(self, seat: int) -> int:
        return whole_number("seat", seat, 0, len(self.seats) - 1)

    def _view(self, seat: int) -> "View":
        raise NotImplementedError

    def _summary(self) -> str:
        doing = "over" if self.is_over else f"seat {self.to_move} to choose: {self.phase}"
        return f"{doing}; points {', '.join(str(sheet.total) for sheet in self.scores())}"


@dataclass(frozen=True, slots=True, repr=False)
class State(Shared, Position[Garden]):
    """A game of Sanssouci at one moment, secrets included. It never changes. `new_game` makes the first."""

    def legal_actions(self) -> tuple[Action, ...]:
        """Every action that the seat to move may play; none once the game is over."""
        return RULEBOOK.legal_actions(self)

    def apply(self, action: Action | str) -> "State":
        """The state after an action or its notation. Raises IllegalAction with the rule that forbids it.

        >>> from gamekit import sanssouci
        >>> sanssouci.new_game(seed=1).apply("garden A").to_move
        1
        """
        rule, action = RULEBOOK.checked(self, action)
        following: State = rule.effect(self, action)
        if self.rules.house_rules:
            following = _HOUSE.after_action(self, following)
        return following

    def reveals(self, action: Action | str, seat: int) -> bool:
        """Whether a legal action shows this seat a card or a tile that it could not have worked out."""
        return knowledge.reveals(self, self.apply(action), self._checked(seat))

    def public_view(self) -> "View":
        """What an onlooker may see, from the side of the seat to move."""
        view = self._view(self.to_move or 0)
        return replace(view, seats=knowledge.hide(view, None))

    def view(self, seat: int) -> "View":
        """What this seat knows, which is what a bot gets.

        >>> from gamekit import sanssouci
        >>> [len(seat.hand) for seat in sanssouci.new_game(seed=1).view(0).seats]
        [2, 0]
        """
        return self._view(self._checked(seat))

    def winners(self) -> tuple[int, ...]:
        """The seats that win if the game ends now: most points, then most gardeners (S17)."""
        return best_seats([scoring.standing(self.points(n), garden) for n, garden in enumerate(self.gardens)])

    def turns_done(self, seat: int) -> int:
        """How many turns this seat has finished. Choosing sides counts as its first."""
        return turns.turns_done(self, self._checked(seat))

    def narrate(self, action: Action | str) -> str:
        """An action in words, to follow the mover's name. Raises IllegalAction as `apply` does.

        >>> from gamekit import sanssouci
        >>> sanssouci.new_game(seed=1).narrate("garden B")
        'chooses side B of the garden'
        """
        _, checked = RULEBOOK.checked(self, action)
        return narration.narrate(self, checked)

    def _view(self, seat: int) -> "View":
        table = self.rules, knowledge.hide(self, seat), self.display, self.to_move, self.phase, self.tile
        hand_sizes = tuple([len(each.hand) for each in self.seats])
        return quick(View)(*table, self.spaces, seat, hand_sizes, tuple(sorted(self.pile)))

    def _repr_svg_(self) -> str:
        return self.view(self.to_move or 0)._repr_svg_()

    def __repr__(self) -> str:
        return f"<Sanssouci: {self._summary()}>"


@dataclass(frozen=True, slots=True, repr=False)
class View(Shared):
    """What one seat knows. Another seat's `hand` and `orders` are empty here.

    Cards and tiles are played openly, so what is left of them is known, but not its order:
    each `deck` holds, sorted, the cards of that seat that this seat has not seen.
    """

    seat: int
    hand_sizes: tuple[int, ...]
    unseen_tiles: tuple[int, ...]

    @property
    def garden(self) -> Garden:
        """This seat's garden."""
        return self.seats[self.seat].garden

    @property
    def hand(self) -> tuple[str, ...]:
        """The cards that this seat holds, by name."""
        return self.seats[self.seat].hand

    @property
    def orders(self) -> tuple[int, ...]:
        """The columns of this seat's order cards."""
        return self.seats[self.seat].orders

    def legal_actions(self) -> tuple[Action, ...]:
        """Every action that this seat may play; none while it is not to move."""
        return RULEBOOK.legal_actions(self) if self.to_move == self.seat else ()

    def sample(self, rng: Random) -> State:
        """A full state, drawn with `rng` from those that fit this view. Bots try their actions on it.

        >>> from gamekit import sanssouci
        >>> view = sanssouci.new_game(seed=1).view(0)
        >>> view.sample(Random(2)).view(0) == view
        True
        """
        table = self.rules, knowledge.sample(self, self.hand_sizes, rng), self.display, self.to_move
        pile = knowledge.shuffled(self.unseen_tiles, rng)
        return quick(State)(*table, self.phase, self.tile, self.spaces, pile)

    def without_house_rules(self) -> "View":
        """This view as it would be under the same rules without their house rules."""
        return replace(self, rules=house_rules.without(self.rules))

    def _view(self, seat: int) -> "View":
        return replace(self, seat=seat)

    def _repr_svg_(self) -> str:
        svg: str = part_of(NAME, "board").scene(self, Look()).picture.svg
        return svg

    def __repr__(self) -> str:
        return f"<Sanssouci as seat {self.seat} sees it: {self._summary()}>"


def _printed_view(position: Shared, seat: int | None) -> View:
    """By the printed rules alone: what the seat to move knows, or for a seat, what all can see."""
    if seat is None:
        return position._view(position.to_move or 0).without_house_rules()
    view = position._view(seat).without_house_rules()
    return replace(view, seats=knowledge.hide(view, None))


_HOUSE = HouseActions(house, _printed_view)
RULEBOOK = Rulebook(turns.RULES, attrgetter("phase"), turns.read, turns.out_of_turn, _HOUSE)
