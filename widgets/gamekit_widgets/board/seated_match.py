"""One match with people and bots in its seats: whose turn it is, who may look, and what Undo means."""

from collections.abc import Sequence

from gamekit.core.drawing.scene import Board
from gamekit.core.errors import InputError
from gamekit.core.match import Match
from gamekit.core.protocol import Action, State
from gamekit.core.reveals import reveals
from gamekit.core.saves import is_set_position
from gamekit.kit.plain_board import board_of
from gamekit_widgets.board.seats import HUMAN, Lineup


class SeatedMatch:
    """A match and its line-up. The match is told who sits where, so that its saves hold that.

    Attributes:
        unknown: The seats for which `lineup` is only a suggestion. Nobody moves or looks until `seat`.
        was_opened: Whether the match came with seats, as every saved game does.
        is_set_position: Whether it starts from a practice position, and so cannot be saved or dealt again.
        opening_lineup: The line-up before anyone took a bot's seat over.
    """

    def __init__(
        self, match: Match, lineup: Lineup, seed: int | None = None, unknown: Sequence[int] = ()
    ) -> None:
        if len(lineup.players) != match.state.players:
            given = len(lineup.players)
            raise InputError(f"this game has {match.state.players} players, but there are {given} seats.")
        self.match, self.seed, self.unknown = match, seed, tuple(unknown)
        self.lineup = self.opening_lineup = lineup
        self.was_opened, self.is_set_position = bool(match.seats), is_set_position(match.states[0])
        self.surface: Board = board_of(match.state.game)
        self._asked: int | None = None
        self._last_asked: int | None = None
        self._mid_click: dict[int, State] = {}
        """States that one click passed through, by their number of actions. Undo does not stop at them."""
        if not unknown:
            match.seats = lineup.saved()

    @classmethod
    def opened(
        cls, match: Match, at_hand: Lineup, seed: int | None = None, names: Sequence[str] | None = None
    ) -> "SeatedMatch":
        """A match in the seats that it names. `at_hand` has the user's own bots, and fills any gaps."""
        suggested = at_hand.resized(match.state.players)
        found = [at_hand.player_for(seat, saved.player) for seat, saved in enumerate(match.seats)]
        players = [suggested.players[seat] if each is None else each for seat, each in enumerate(found)]
        unknown = [seat for seat, player in enumerate(found) if player is None]
        return cls(match, Lineup.of(players, names or [saved.name for saved in match.seats]), seed, unknown)

    def seat(self, lineup: Lineup) -> None:
        """Settle who sits where."""
        if self.unknown:
            self.opening_lineup = lineup
        self.lineup, self.unknown, self._asked = lineup, (), None
        self.match.seats = lineup.saved()

    @property
    def must_ask_seats(self) -> bool:
        """Whether the game waits to be told who sits where. A finished one has no secret or move left."""
        return bool(self.unknown) and not self.match.state.is_over

    @property
    def humans(self) -> list[int]:
        """The seats of people."""
        return [seat for seat, player in enumerate(self.lineup.players) if player == HUMAN]

    @property
    def is_bots_turn(self) -> bool:
        """Whether a bot is to move, and may."""
        state = self.match.state
        return not state.is_over and not self.unknown and not self._is_humans_turn(state)

    @property
    def viewer(self) -> int | None:
        """The seat whose secrets the screen may show, or None while it must be covered.

        This is the only place that decides it. Among several people, a view lasts from the moment its
        person asks until another person is to move, by whatever way the game got there.
        """
        state, humans = self.match.state, self.humans
        if self.must_ask_seats:
            return None
        if not getattr(state.game, "HAS_SECRETS", True):
            return state.to_move if self._is_humans_turn(state) else min(humans, default=0)
        if len(humans) < 2 or state.is_over:
            return self._last_asked if self._last_asked in humans else min(humans, default=0)
        return None if self._is_humans_turn(state) and state.to_move != self._asked else self._asked

    def reveal(self) -> None:
        """The person to move asks to see their view."""
        if not self.unknown and self._is_humans_turn(self.match.state):
            self._asked = self._last_asked = self.match.state.to_move

    def settle(self) -> None:
        """After a change of the match: play what is forced, and cover the board for the next person."""
        while not self.unknown:
            action = self._forced(self.match.state)
            if action is None:
                break
            self.match.apply(action)
        if self.match.state.is_over or self.viewer is None:
            self._asked = None

    def play(self, actions: Sequence[Action | str]) -> None:
        """Play actions for the seat to move, all or none. Those after its decisions end are left out."""
        state, checked = self.match.state, []
        for action in actions:
            if state.to_move == self.match.state.to_move:
                state = state.apply(action)
                checked.append(action)
        passed = [self.match.apply(action) for action in checked]
        self._mid_click.update({len(each.history): each for each in passed[:-1]})

    @property
    def can_undo(self) -> bool:
        """Whether a person has made a decision that can be taken back."""
        return bool(self.undone())

    def undone(self) -> Sequence[State]:
        """The states from a person's last decision to the present one. Empty if there is no such decision."""
        states = () if self.must_ask_seats else self.match.states
        decisions = (
            number for number in reversed(range(len(states) - 1)) if self._is_decision(states[number])
        )
        return states[next(decisions, len(states)) :]

    def forget_the_past(self) -> None:
        """Keep only the present state, which saves memory. The game can still be saved, but not undone."""
        seats, self.match, self._mid_click = self.match.seats, Match(self.match.state), {}
        self.match.seats = seats

    def undo(self) -> None:
        """Go back to a person's last real decision. The log notes it if that could be unfair."""
        undone = self.undone()
        if not undone:
            return
        for _ in undone[1:]:
            self.match.undo()
        seat = undone[0].to_move or 0
        if len(self.humans) > 1 and seat != self._asked:
            self.match.note(f"Undo took back a decision of {self.lineup.names[seat]}.")
        if not self.is_set_position and reveals(undone, seat):
            self.match.note("Undo went back past something that had been revealed.")

    def redo(self) -> None:
        """Go forward again to a person's next real decision."""
        while self.match.can_redo and not self._is_decision(self.match.redo()):
            pass

    def _is_humans_turn(self, state: State) -> bool:
        return state.to_move is not None and self.lineup.players[state.to_move] == HUMAN

    def _is_decision(self, state: State) -> bool:
        if not self._is_humans_turn(state) or self._mid_click.get(len(state.history)) is state:
            return False
        is_mid_move = getattr(self.surface, "is_mid_move", lambda view: False)
        goes_on = is_mid_move(state.view(state.to_move or 0)) and state is not self.match.states[0]
        return not goes_on and not self._forced(state)

    def _forced(self, state: State) -> Action | None:
        if state.to_move is None or not self._is_humans_turn(state):
            return None
        return self.surface.forced(state.view(state.to_move))
