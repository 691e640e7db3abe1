"""Where a long calculation may be set aside for a moment, so that its caller can do something else.

The engine only marks such places. Whether and when to pause is the caller's choice, and changes no result.
"""

from collections.abc import Callable
from contextvars import ContextVar

PAUSE: ContextVar[Callable[[], None] | None] = ContextVar("pause", default=None)


def may_pause() -> None:
    """Other calculations can run during this call, so nothing that they share may be half changed."""
    if pause := PAUSE.get():
        pause()
