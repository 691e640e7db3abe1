"""At most so many times in any stretch of so many seconds, for each key."""

from collections import deque
from collections.abc import Callable

from cachetools import TTLCache

_MOST_KEYS = 100_000


class RateLimit:
    def __init__(self, most: int, seconds: float, clock: Callable[[], float]) -> None:
        self.most = most
        self._seconds = seconds
        self._clock = clock
        self._uses: TTLCache[int, deque[float]] = TTLCache(_MOST_KEYS, seconds, clock)

    def wait(self, key: int) -> float:
        """Seconds until there is room for another use, or 0."""
        uses = self._uses.get(key, ())
        return max(0, uses[-self.most] + self._seconds - self._clock()) if len(uses) >= self.most else 0

    def use(self, key: int) -> None:
        uses = self._uses.get(key) or deque(maxlen=self.most)
        uses.append(self._clock())
        self._uses[key] = uses
