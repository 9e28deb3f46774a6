"""A stand-in for the watchdog's clocks, so that no test depends on how busy the machine is."""

import pytest

from gamekit.core import watchdog


class CountedTime:
    """Time passes only when it is read, or slept away."""

    def __init__(self):
        self.worked = self.slept = 0.0

    def process_time(self):
        self.worked += 0.0001
        return self.worked

    def monotonic(self):
        return self.worked + self.slept

    def sleep(self, seconds):
        self.slept += seconds


@pytest.fixture
def counted_time(monkeypatch):
    monkeypatch.setattr(watchdog, "time", clock := CountedTime())
    return clock
