import signal

import pytest


@pytest.fixture
def ctrl_c():
    """A student's line of code that acts as Ctrl+C in a terminal, if the code is trusted."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # A job in the background ignores it.
    yield "[os.kill(pid, signal.SIGINT) for pid in (os.getppid(), os.getpid())]"
    signal.signal(signal.SIGINT, before)
