"""Getting bots to move: on a thread that can be given up, or between redraws where there are no threads."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractContextManager, suppress
from functools import partial

from gamekit.core.protocol import Action
from gamekit.core.watchdog import CutOff, Watchdog
from gamekit_widgets.board.seats import is_own_bot
from gamekit_widgets.board.session import Session
from gamekit_widgets.board.thinking import BotTurn, Failure

WATCHING_PAUSE = 0.5
"""Seconds between turns when only bots play."""
PATIENCE = 5.0
"""Seconds that a bot may think before the board offers to take its seat over."""
GRACE = 3.0
"""Seconds in which an unwanted turn may end by itself, so that a sound bot is not stopped in mid-import."""
LONGEST_WITHOUT_THREAD = 20.0
"""Seconds after which someone's own bot is stopped, where its thinking holds up everything else."""

Answer = list[Action] | Failure


class BotTurns:
    """Plays the turns that a session waits for. `act` runs an event of the session and redraws."""

    def __init__(
        self,
        session: Session,
        act: Callable[[Callable[[], object]], None],
        lock: AbstractContextManager[object],
    ) -> None:
        self._session, self._act, self._lock = session, act, lock
        self._busy = self._stopped = False
        self.task: asyncio.Task[None] | None = None

    def wake(self) -> None:
        """Start, if a bot is to move. Outside an event loop, the bots have moved when this returns."""
        if self._busy or not self._next_turn():
            return
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            loop = None
        if loop:
            self.task = loop.create_task(self._run())
            return
        try:
            while turn := self._next_turn():
                self._hand_in(turn, turn.think())
        finally:
            self._busy = False

    def stop(self) -> None:
        """Give up the turn in hand, and play no more."""
        self._stopped = True

    def _next_turn(self) -> BotTurn | None:
        with self._lock:
            turn = None if self._stopped else self._session.bot_turn()
            self._busy = turn is not None
            return turn

    def _hand_in(self, turn: BotTurn, answer: Answer) -> None:
        if not self._stopped:
            self._act(partial(self._session.bot_answered, turn, answer))

    async def _run(self) -> None:
        while turn := self._next_turn():
            await asyncio.sleep(0 if turn.seated.humans else WATCHING_PAUSE)
            try:
                answer = await self._answer(turn) if self._is_wanted(turn) else None
            except Exception as error:
                answer = turn.failure(f"could not be started. {type(error).__name__}: {error}")
            if answer is not None:
                self._hand_in(turn, answer)

    def _is_wanted(self, turn: BotTurn) -> bool:
        return not self._stopped and self._session.awaits(turn)

    async def _answer(self, turn: BotTurn) -> Answer | None:
        """None if the turn was overtaken while the bot thought."""
        try:
            thought = Thought(turn)
        except RuntimeError:  # Python in the browser cannot start a thread.
            return _think_here(turn)
        slow_from = time.monotonic() + PATIENCE
        try:
            while self._is_wanted(turn):
                if thought.answer.done():
                    return thought.answer.result()
                if time.monotonic() > slow_from and not self._session.is_slow:
                    self._act(partial(self._session.bot_is_slow, turn))
                await asyncio.wait([thought.answer], timeout=0.1)
            return None
        finally:
            thought.give_up()


class Thought:
    """A bot's turn on a thread of its own. A student's bot may never return, so it can be given up."""

    def __init__(self, turn: BotTurn) -> None:
        result: Future[Answer] = Future()
        result.set_running_or_notify_cancel()

        def run() -> None:
            with suppress(CutOff):
                try:
                    result.set_result(turn.think())
                except BaseException as error:
                    result.set_result(turn.failure(f"was stopped by {type(error).__name__}."))

        self._thread = threading.Thread(target=run, name="gamekit bot", daemon=True)
        self._thread.start()
        self.answer = asyncio.wrap_future(result)

    def give_up(self) -> None:
        """Stop waiting, and end the thread if it does not end soon."""
        if self.answer.cancel():
            self.answer.get_loop().call_later(GRACE, self._stop)

    def _stop(self) -> None:
        """Python has no call that stops a thread, but its C interface can raise an error in one."""
        import ctypes

        if self._thread.is_alive() and self._thread.ident:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self._thread.ident), ctypes.py_object(CutOff)
            )


def _think_here(turn: BotTurn) -> Answer:
    if not is_own_bot(turn.seated.lineup.players[turn.state.to_move or 0]):
        return turn.think()
    try:
        answer: Answer = Watchdog(lines=10**12, seconds=LONGEST_WITHOUT_THREAD).call(turn.think)
    except CutOff as error:
        return turn.failure(f"was stopped. {error}")
    return answer
