"""Playing one game between bots. This is all that a worker process runs, so it loads no numerics."""

import time
import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple, cast

from gamekit.core.chance import stream
from gamekit.core.errors import IllegalAction, InputError, quoted
from gamekit.core.protocol import Action, Bot, View
from gamekit.core.saves import MAX_ACTIONS
from gamekit.lab.running.records import Recorder, Schedule


class Finished(NamedTuple):
    """What a worker sends back for a game that was played to its end."""

    scores: tuple[int, ...]
    winners: tuple[int, ...]
    packed: bytes


class Failed(NamedTuple):
    """Plain data, because a bot's own exception may not survive the trip from a worker."""

    seat: int
    actions: list[str]
    rng_state: tuple[Any, ...]
    cause: str
    trace: str
    refusal: str
    """If the bot's action was illegal: the rule that it breaks."""


@dataclass(frozen=True)
class Referee:
    """Plays any game of a schedule. Each bot gets its seat's view and a stream of its own, nothing else."""

    schedule: Schedule
    bots: tuple[Bot, ...]
    same_luck: bool = False

    def play(self, number: int, deadline: float | None = None) -> Finished | Failed | None:
        """Play the game with this number. None if the deadline, a `time.time()`, passes before it is over."""
        for outcome in self.decisions(number):
            if outcome is not None:
                return outcome
            if deadline is not None and time.time() > deadline:
                break
        return None

    def decisions(self, number: int) -> Iterator[Finished | Failed | None]:
        """Play the game with this number bit by bit: yields None before each decision, then the outcome."""
        state = self.schedule.first_state(number)
        recorder = Recorder(state)
        bots = self.seated(number, recorder)
        rngs = [self._stream(number, seat) for seat in range(state.players)]
        while state.to_move is not None:
            yield None
            if len(recorder.actions) >= MAX_ACTIONS:
                raise InputError(f"game {number} is not over after {MAX_ACTIONS:,} actions.")
            seat = state.to_move
            view, rng_state = state.view(seat), rngs[seat].getstate()
            try:
                state = state.apply(_checked(bots[seat](view, rngs[seat]), view))
            except (Exception, SystemExit) as error:
                cause = f"{type(error).__name__}: {error}"
                refusal = str(error) if isinstance(error, IllegalAction) else ""
                yield Failed(seat, recorder.actions, rng_state, cause, _trace(error), refusal)
                return
            recorder.note(seat, state)
        yield Finished(tuple(recorder.timeline[-1]), state.winners(), recorder.pack())

    def seated(self, number: int, recorder: Recorder) -> list[Bot]:
        """The bot in each seat of the game with this number."""
        return [self.bots[index] for index in self.schedule.seating(number)]

    def _stream(self, number: int, seat: int) -> Random:
        occasion = self.schedule.deal(number) if self.same_luck else number
        return stream(self.schedule.seed, "bot", occasion, seat)


def _checked(answer: Any, view: View) -> Action | str:
    if not isinstance(answer, Action | str) and answer not in view.legal_actions():
        raise TypeError(f"a bot must return one of view.legal_actions(), not {quoted(answer)}.")
    return cast(Action, answer)


def _trace(error: BaseException) -> str:
    """The traceback from the bot's own frame down."""
    below_referee = error.__traceback__.tb_next if error.__traceback__ else None
    return "".join(traceback.format_exception(type(error), error, below_referee)).rstrip()
