"""Discord's failures, by what we do about them."""

import aiohttp
import discord

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""All that a request can raise on a bad day."""

CHANNEL_GONE = 10003
SERVER_GONE = 10004
MESSAGE_GONE = 10008
ALREADY_ANSWERED = 40060
NO_ACCESS = 50001
MISSING_PERMISSION = 50013
BAD_PAYLOAD = 50035
THREAD_LOCKED = 160005
NEEDS_NEW_MESSAGE = frozenset({MESSAGE_GONE, 30046, 50083})
"""Deleted; too old to edit again; in an archived thread, which sending reopens."""
DMS_CLOSED = frozenset({50007, 50278})
NOT_ALLOWED = frozenset({NO_ACCESS, MISSING_PERMISSION, THREAD_LOCKED})
NO_UPLOADS = frozenset({MISSING_PERMISSION, 400001})
"""The bot lacks Attach Files; Discord has limited the server's uploads."""
INTERACTION_EXPIRED = frozenset({10062, 10015, 50027})
_DMS_TOO_FAST = 40003


def code(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def status(error: Exception) -> int:
    """0 if Discord could not be reached."""
    if isinstance(error, discord.RateLimited):
        return 429
    return error.status if isinstance(error, discord.HTTPException) else 0


def may_pass(error: Exception) -> bool:
    """Whether the same request could succeed later. A rejected token does not spoil the message."""
    return (
        status(error) in (0, 401, 429) or status(error) >= 500 or code(error) in {_DMS_TOO_FAST, *NOT_ALLOWED}
    )


def describe(error: Exception) -> str:
    """For the log. An error's own text can quote a message, or a URL with a token in it."""
    return f"status {status(error)}, code {code(error)}" if status(error) else type(error).__name__
