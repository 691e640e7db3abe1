"""Discord's error codes, by what we do about them."""

CHANNEL_GONE = 10003
MESSAGE_GONE = 10008
ALREADY_ANSWERED = 40060
NEEDS_NEW_MESSAGE = frozenset({MESSAGE_GONE, 30046, 50083})
"""Deleted; too old to edit again; in an archived thread, which sending reopens."""
DMS_CLOSED = frozenset({50007, 50278})
INTERACTION_EXPIRED = frozenset({10062, 10015, 50027})
