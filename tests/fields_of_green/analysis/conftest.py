import pytest

from gamekit.fields_of_green.analysis.harvest import search


class Clock:
    """Moves on by `tick` seconds whenever it is read, so by default no search runs out of time."""

    now = tick = 0

    def __call__(self):
        self.now += self.tick
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(search, "monotonic", Clock())
    return search.monotonic
