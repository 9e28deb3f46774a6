"""A match with people and bots in its seats: whose turn it is, who may look, and what Undo means."""

from collections.abc import Sequence
from typing import Literal

from gamekit.core.catalog import part_of
from gamekit.core.chance import stream
from gamekit.core.drawing.scene import Board
from gamekit.core.errors import InputError, quoted
from gamekit.core.match import Match
from gamekit.core.protocol import Action, Bot, State

HUMAN: Literal["human"] = "human"
Player = Bot | str


class Sitting:
    def __init__(
        self, match: Match, seats: Sequence[Player], names: Sequence[str] | None, seed: int | None
    ) -> None:
        self.match, self.seed = match, seed
        self.seats = list(seats)
        self.names = tuple(map(str, names)) if names else _names(seats)
        if not len(self.seats) == len(self.names) == match.state.players:
            given = f"{len(self.seats)} seats and {len(self.names)} names"
            raise InputError(f"this game has {match.state.players} players, but there are {given}.")
        self.surface: Board = part_of(match.state.game, "board")
        self.viewer = min(self.humans or [0], key=lambda seat: seat != match.state.to_move)
        """The seat whose secrets the screen shows."""
        self._mid_click: dict[int, State] = {}
        """States that one click passed through, by their number of actions. Undo does not stop at them."""

    @property
    def humans(self) -> list[int]:
        return [seat for seat, player in enumerate(self.seats) if player == HUMAN]

    def is_humans_turn(self, state: State) -> bool:
        return state.to_move is not None and self.seats[state.to_move] == HUMAN

    @property
    def is_bots_turn(self) -> bool:
        return not self.match.state.is_over and not self.is_humans_turn(self.match.state)

    @property
    def needs_cover(self) -> bool:
        return self.is_humans_turn(self.match.state) and self.match.state.to_move != self.viewer

    def play(self, actions: Sequence[Action | str]) -> None:
        """Play actions for the seat to move, all or none. Those after its decisions end are left out."""
        state, checked = self.match.state, []
        for action in actions:
            if state.to_move == self.match.state.to_move:
                state = state.apply(action)
                checked.append(action)
        passed = [self.match.apply(action) for action in checked]
        self._mid_click.update({len(each.history): each for each in passed[:-1]})

    def play_forced(self) -> None:
        while action := self._forced(self.match.state):
            self.match.apply(action)

    def think(self, state: State) -> list[Action]:
        """A bot's decisions up to the end of its turn. It touches no match, so it may run on any thread."""
        seat, actions = state.to_move, []
        assert seat is not None
        bot, turn = self.seats[seat], state.turns_done(seat)
        assert not isinstance(bot, str)
        while state.to_move == seat and state.turns_done(seat) == turn:
            state = state.apply(bot(state.view(seat), stream(self.seed, "bot", seat, len(state.history))))
            actions.append(state.history[-1])
        return actions

    @property
    def can_undo(self) -> bool:
        return any(map(self._is_decision, self.match.states[-2::-1]))

    def undo(self) -> None:
        """Back to a person's last real decision, over bots' turns and forced steps."""
        if self.can_undo:
            while not self._is_decision(self.match.undo()):
                pass

    def redo(self) -> None:
        while self.match.can_redo and not self._is_decision(self.match.redo()):
            pass

    def _is_decision(self, state: State) -> bool:
        mid_click = self._mid_click.get(len(state.history)) is state
        return self.is_humans_turn(state) and not mid_click and not self._forced(state)

    def _forced(self, state: State) -> Action | None:
        if state.to_move is None or not self.is_humans_turn(state):
            return None
        return self.surface.forced(state.view(state.to_move))


def check_seats(seats: Sequence[Player]) -> list[Player]:
    if not isinstance(seats, list | tuple):
        raise InputError(f'seats must be a list such as ["human", bots.greedy_bot], not {quoted(seats)}.')
    for player in seats:
        if isinstance(player, type):
            raise InputError(
                f"a seat needs a bot, not its class: write {player.__name__}() with the brackets."
            )
        if player != HUMAN and not callable(player):
            raise InputError(f'a seat is "human" or a bot such as bots.greedy_bot, not {quoted(player)}.')
    return list(seats)


def _names(seats: Sequence[Player]) -> tuple[str, ...]:
    titles = [
        "Player" if player == HUMAN else getattr(player, "__name__", type(player).__name__)
        for player in seats
    ]
    titles = [title.replace("_", " ").strip() for title in titles]
    titles = [title[:1].upper() + title[1:] for title in titles]
    return tuple(f"{title} {n}" if titles.count(title) > 1 else title for n, title in enumerate(titles, 1))
