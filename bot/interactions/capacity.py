"""Sharing a number of places among servers, so that no one server can take them all."""

from collections import Counter


class Capacity:
    """A server gets a place only while it holds fewer than are free.

    So a server on its own can fill half, and however many are busy, some are left for one that holds none.
    """

    def __init__(self, places: int) -> None:
        self._free = places
        self._held: Counter[int] = Counter()

    def has_room_for(self, key: int) -> bool:
        return self._held[key] < self._free

    def take(self, key: int) -> None:
        self._held[key] += 1
        self._free -= 1

    def release(self, key: int) -> None:
        self._held[key] -= 1
        self._free += 1
        if not self._held[key]:
            del self._held[key]
