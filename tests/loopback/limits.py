"""The stand-in's rate limits: a bucket for each route and channel, and one for the whole bot.

Discord publishes the headers and the global figure. It does not publish each route's figures, so these are
typical ones.
"""

import math
import time
from collections import Counter
from dataclasses import dataclass

GLOBAL = "global"
RATES = {
    GLOBAL: (50, 1),
    "send": (5, 5),
    "edit": (5, 5),
    "delete": (5, 1),
    "fetch": (5, 1),
    "history": (5, 1),
    "get_channel": (50, 1),
    "get_guild": (5, 1),
    "get_member": (5, 1),
    "create_thread": (50, 300),
    "edit_thread": (10, 15),
    "add_to_thread": (10, 10),
    "follow_up": (5, 2),
    "get_original": (5, 2),
    "edit_original": (5, 2),
    "delete_original": (5, 2),
    "gateway": (2, 5),
    "sync": (2, 60),
}
"""Requests and seconds, by handler. The other routes send no headers."""


class Limited(Exception):
    def __init__(self, retry_after, headers, is_global=False):
        self.body = {
            "message": "You are being rate limited.",
            "retry_after": retry_after,
            "global": is_global,
        }
        self.headers = headers | {
            "Retry-After": str(math.ceil(retry_after)),
            "X-RateLimit-Scope": GLOBAL if is_global else "user",
        }


@dataclass
class _Window:
    remaining: int
    ends: float

    @property
    def seconds_left(self):
        return max(1, math.ceil((self.ends - time.monotonic()) * 1000)) / 1000


class Limits:
    def __init__(self):
        self.rates = dict(RATES)
        """A test may change these, and clearing them switches the limits off."""
        self.refusals = Counter()
        """Answers of 429, by handler or GLOBAL."""
        self._windows = {}

    def spend(self, name, major, is_interaction):
        """Returns the answer's headers, or raises `Limited`."""
        if GLOBAL in self.rates and not is_interaction:
            window = self._window(GLOBAL, None)
            if not window.remaining:
                self.refusals[GLOBAL] += 1
                raise Limited(window.seconds_left, {"X-RateLimit-Global": "true"}, is_global=True)
            window.remaining -= 1
        if name not in self.rates:
            return {}
        window = self._window(name, major)
        if not window.remaining:
            self.refusals[name] += 1
            raise Limited(window.seconds_left, self._headers(name, window))
        window.remaining -= 1
        return self._headers(name, window)

    def forget(self):
        """Every window starts afresh."""
        self._windows.clear()

    def _window(self, name, major):
        window, now = self._windows.get((name, major)), time.monotonic()
        if window is None or window.ends <= now:
            requests, seconds = self.rates[name]
            window = self._windows[name, major] = _Window(requests, now + seconds)
        return window

    def _headers(self, name, window):
        return {
            "X-RateLimit-Bucket": name,
            "X-RateLimit-Limit": str(self.rates[name][0]),
            "X-RateLimit-Remaining": str(window.remaining),
            "X-RateLimit-Reset": f"{time.time() + window.seconds_left:.3f}",
            "X-RateLimit-Reset-After": f"{window.seconds_left:.3f}",
        }
