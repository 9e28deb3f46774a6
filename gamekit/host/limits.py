"""How often something may happen."""

import time
from collections import deque


class Rate:
    """At most so many events in so many seconds."""

    def __init__(self, most: int, seconds: float) -> None:
        self._times: deque[float] = deque(maxlen=most)
        self._seconds = seconds

    @property
    def is_used_up(self) -> bool:
        """Whether one more would be too many."""
        return len(self._times) == self._times.maxlen and time.monotonic() - self._times[0] < self._seconds

    def count(self) -> None:
        """One has happened."""
        self._times.append(time.monotonic())
