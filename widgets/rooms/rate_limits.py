"""Counts events for each client address, in fixed time windows and in one process."""

import time
from collections import Counter
from collections.abc import Callable

from cachetools import TTLCache

from widgets.rooms.errors import RoomLimitError

_MAX_ADDRESS_COUNT = 10_000


class RateLimit:
    """An address's window starts at its first event."""

    def __init__(
        self,
        max_count: int,
        window_seconds: int,
        message: str,
        timer: Callable[[], float] = time.monotonic,
    ) -> None:
        self._max_count, self._message = max_count, message
        # Assigning to a key would restart its window, so each value is a mutable counter.
        self._windows = TTLCache[str, Counter[str]](_MAX_ADDRESS_COUNT, window_seconds, timer)

    def check_address(self, address: str) -> None:
        if self._windows.get(address, Counter())[address] >= self._max_count:
            raise RoomLimitError(self._message)

    def record_event(self, address: str) -> None:
        self._windows.setdefault(address, Counter())[address] += 1
