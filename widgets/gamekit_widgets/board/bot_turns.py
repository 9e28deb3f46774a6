"""A bot's turn on a thread of its own, which can be given up: a student's bot may never return."""

import asyncio
import ctypes
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import Generic, TypeVar

from gamekit.core.watchdog import CutOff

T = TypeVar("T")

GRACE = 3.0
"""Seconds in which an unwanted turn may end by itself, so that a sound bot is not stopped in mid-import."""


class Thought(Generic[T]):
    def __init__(self, think: Callable[[], T]) -> None:
        result: Future[T] = Future()
        result.set_running_or_notify_cancel()

        def run() -> None:
            with suppress(CutOff):
                result.set_result(think())

        self.outcome = asyncio.wrap_future(result)
        self._thread = threading.Thread(target=run, name="gamekit bot", daemon=True)
        self._thread.start()

    def give_up(self) -> None:
        if self.outcome.cancel():
            self.outcome.get_loop().call_later(GRACE, self._stop)

    def _stop(self) -> None:
        """Python has no call that stops a thread, but its C interface can raise an error in one."""
        if self._thread.is_alive() and self._thread.ident:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self._thread.ident), ctypes.py_object(CutOff)
            )
