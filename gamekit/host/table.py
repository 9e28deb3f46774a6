"""One table: its game, who sits there, and the screens that show it. It has no socket, thread or file."""

import time
from collections.abc import Sequence
from typing import Any

from gamekit.bots.names import bot_named
from gamekit.core.protocol import Action, State
from gamekit.core.reveals import reveals
from gamekit.core.words import listed
from gamekit.lab.running.store import TableRecord
from gamekit_widgets.board.seated_match import SeatedMatch
from gamekit_widgets.board.seats import HUMAN, Lineup
from gamekit_widgets.board.session import Session

_MOST_LATER = 30


class HostedTable:
    """The game in a record. After each change, `keep` brings the record up to date.

    Attributes:
        story: The seat and the words of each action so far, as all may hear them.
    """

    def __init__(self, number: int, record: TableRecord, house_rules: Sequence[Any]) -> None:
        self.number, self.record = number, record
        self.story: list[tuple[int, str]] = []
        self._kept: State | None = None
        self._saved = 0
        """How many actions the saved game in the record has."""
        self._ahead: dict[int, State] = {}
        self._asked_at: dict[int, float] = {}
        self.seated = SeatedMatch(record.match(house_rules), self._lineup())
        self.seat_everybody()
        self.keep()

    @property
    def state(self) -> State:
        """The present state."""
        return self.seated.match.state

    @property
    def free_seats(self) -> list[int]:
        """The seats that wait for a person. The game begins when there are none."""
        record = self.record
        return [
            seat for seat, player in enumerate(record.players) if player == HUMAN and not record.tokens[seat]
        ]

    def seat_everybody(self) -> None:
        """Take in a change of the record's players or names."""
        self.seated.seat(self._lineup())
        self.seated.unknown, self._kept = tuple(self.free_seats), None

    def ahead(self, seat: int) -> State | None:
        """A state in which this seat makes its secret choice already, while earlier seats still think.

        The earlier seats have made any choice in it. The seat's view of it does not tell which.
        """
        return None if self.free_seats or str(seat) in self.record.sealed else self._ahead.get(seat)

    def may_decide(self, seat: int) -> bool:
        """Whether the game waits for this person."""
        return not self.free_seats and (self.state.to_move == seat or self.ahead(seat) is not None)

    def play(self, seat: int, actions: Sequence[Action | str]) -> None:
        """Play a person's actions, or keep an early choice until its turn. Raises IllegalAction."""
        ahead = self.ahead(seat)
        if ahead:
            self.record.sealed[str(seat)] = str(ahead.apply(actions[0]).history[-1])
        else:
            self.seated.play(actions)
        now = time.monotonic()
        self.record.seconds.append(round(now - self._asked_at.pop(seat, now), 1))

    def may_undo(self, seat: int) -> bool:
        """Only within one's own run of decisions, and only if nobody has seen a secret since."""
        undone = self.seated.undone() if self.state.to_move == seat else ()
        if not undone or any(state.to_move != seat for state in undone):
            return False
        return not any(reveals(undone, other) for other in range(self.state.players))

    def keep(self) -> None:
        """Play what is forced or was chosen early, and write the game into the record."""
        record, seated = self.record, self.seated
        while True:
            while str(self.state.to_move) in record.sealed:
                seated.play([record.sealed.pop(str(self.state.to_move))])
            settled = self.state
            seated.settle()
            if self.state is settled:
                break
        if self._kept is not self.state:
            self._ahead = self._look_ahead()
            self._tell(seated.match.states)
            self._save()
            self._kept = self.state
        for seat in range(self.state.players):
            if self.may_decide(seat):
                self._asked_at.setdefault(seat, time.monotonic())
        record.progress = self._progress()
        if seated.match.states[0].to_move != self.state.to_move:
            seated.forget_the_past()

    def _save(self) -> None:
        """Write the latest actions into the record, and now and then the whole game, which takes longer."""
        state, record = self.state, self.record
        is_recent = self._kept is not None and 0 <= len(state.history) - self._saved <= _MOST_LATER
        house_rules = getattr(state.rules, "house_rules", ())
        # Only a whole save can tell that a house rule was edited.
        if not is_recent or state.is_over or house_rules:
            record.game, self._saved = self.seated.match.to_json(), len(state.history)
        record.later, record.is_over = [str(each) for each in state.history[self._saved :]], state.is_over

    def _look_ahead(self) -> dict[int, State]:
        state, is_sealed = self.state, getattr(self.seated.surface, "is_sealed", None)
        found: dict[int, State] = {}
        while is_sealed and state.to_move is not None and is_sealed(state.view(state.to_move)):
            if state.to_move == self.state.to_move and state is not self.state:
                break
            if state is not self.state and len(state.legal_actions()) > 1:
                found.setdefault(state.to_move, state)
            state = state.apply(state.legal_actions()[0])
        return found

    def _tell(self, states: Sequence[State]) -> None:
        start = len(states[0].history)
        del self.story[len(self.state.history) :]
        for number in range(len(self.story), len(self.state.history)):
            before = states[number - start]
            self.story.append((before.to_move or 0, before.narrate(self.state.history[number])))

    def _progress(self) -> str:
        if self.free_seats:
            return "waiting for players"
        if self.state.to_move is None:
            return f"over: {listed(self.seated.lineup.names[seat] for seat in self.state.winners())} won"
        turn = self.state.turns_done(self.state.to_move) + 1
        return f"turn {turn}, {self.seated.lineup.names[self.state.to_move]} to move"

    def _lineup(self) -> Lineup:
        players = [bot_named(player) or HUMAN for player in self.record.players]
        return Lineup.of(players, self.record.names)


class SeatSession(Session):
    """A board's session for a screen that always shows one seat. All seats share the table's match."""

    def __init__(self, table: HostedTable, seat: int) -> None:
        self.table, self.seat_number = table, seat
        self._ahead: State | None = None
        self._decision: object = None
        super().__init__(table.seated)
        self.follow()

    @property
    def viewer(self) -> int:
        """The one seat."""
        return self.seat_number

    @property
    def shown_state(self) -> State:
        """The present state, or the one in which this seat chooses early."""
        return self._ahead or self.table.state

    @property
    def is_active(self) -> bool:
        """Whether this seat may act now."""
        return not self.table.free_seats and self.shown_state.to_move == self.seat_number

    def follow(self) -> bool:
        """Take in a change at the table. Returns whether this seat has something else to decide now.

        If not, its selection stays, and so a rival's move does not disturb it.
        """
        self._ahead, self._seen = self.table.ahead(self.seat_number), self.table.state
        decision = len(self.shown_state.history) if self.is_active else None
        if decision == self._decision:
            return False
        self._decision, self.selected, self.remark = decision, "", ""
        return True

    def _play(self, actions: Sequence[Action | str]) -> None:
        self.table.play(self.seat_number, actions)

    def _changed(self, moment: int | None = None) -> None:
        self.moment, self.selected, self.remark, self.failure, self.is_slow = None, "", "", None, False
