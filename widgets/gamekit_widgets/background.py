"""Long work that leaves the page live: on a thread, or where there are none, in slices on the event loop."""

import asyncio
import signal
import threading
import weakref
from collections.abc import Callable, Generator
from contextlib import suppress

_running: "weakref.WeakSet[Background]" = weakref.WeakSet()


class Background:
    """Runs a generator to its end. The generator should yield often, and end soon after `stop` is called.

    Args:
        slices: the work.
        stop: asks it to end early. It is called when the kernel is interrupted.
    """

    def __init__(self, slices: Generator[None, None, None], stop: Callable[[], None]) -> None:
        self._slices, self.stop = slices, stop
        self._thread: threading.Thread | None = threading.Thread(target=self._finish, daemon=True)
        _running.add(self)
        try:
            self._thread.start()
        except RuntimeError:
            self._thread = None
            self._go_on()

    def wait(self) -> None:
        """Return once the work is over. An interrupt stops it."""
        try:
            while self._thread and self._thread.is_alive():
                self._thread.join(0.1)  # on Windows, a wait without a limit cannot be interrupted
            self._finish()
        except KeyboardInterrupt:
            self.stop()
            raise

    def _finish(self) -> None:
        for _ in self._slices:
            pass
        _running.discard(self)

    def _go_on(self) -> None:
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            return self._finish()
        with suppress(StopIteration):
            next(self._slices)
            loop.call_later(0.01, self._go_on)  # a pause, in which the browser delivers its clicks


def interrupt_listener() -> Callable[[], object]:
    """Call this in a cell. Calling its result later makes Jupyter's Interrupt stop background work.

    An idle kernel ignores Interrupt, and only its main thread, between cells, can change that.
    """

    def stop_all(*_: object) -> None:
        for work in list(_running):
            work.stop()

    def listen() -> None:
        with suppress(ValueError):
            if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
                signal.signal(signal.SIGINT, stop_all)

    try:
        loop = asyncio.get_running_loop()
    except RuntimeError:
        return lambda: None
    return lambda: loop.is_closed() or loop.call_soon_threadsafe(listen)
