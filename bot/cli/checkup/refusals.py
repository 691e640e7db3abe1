"""Why a step of the test in a channel failed, and what the host can do about it."""

from collections.abc import Sequence

import discord

from bot.cli.checkup.findings import Finding, problem
from bot.screens.text import clip, listed

_NO_ACCESS, _MISSING_PERMISSION = 50001, 50013
_GRANT = "Grant that to the bot's role in this channel."
_FIXES = {
    10003: "Turn on Developer Mode in Discord's settings, right-click the channel and press Copy Channel ID.",
    _NO_ACCESS: "Add the bot to that server with the invite link above, and give it View Channel there. "
    "In a private thread, @mention the bot.",
    50035: "This is a fault in Gamewarden. Report this line to its developers.",
    160005: "Have someone with Manage Threads unlock the thread.",
    160006: "Archive some of the server's active threads.",
    200000: "Change the server's AutoMod rule that blocked it.",
    200001: "Change the server's AutoMod rule that blocked it.",
    400001: "Only Discord can lift this limit. Until then, games in this server use text boards.",
}
_TRY_AGAIN = "Check this machine's network and https://discordstatus.com, and try again."


def explain(
    step: str, error: Exception, needed: Sequence[str], granted: discord.Permissions | None
) -> Finding:
    """`needed` names the permissions that the step takes. `granted` is None if they could not be read."""
    if isinstance(error, discord.RateLimited):
        return problem(
            f"{step}: Discord refused it, because of a rate limit.",
            f"Try again in {error.retry_after:.0f} seconds.",
        )
    if not isinstance(error, discord.HTTPException):
        return problem(f"{step}: Discord gave no answer: {str(error) or 'it timed out'}.", _TRY_AGAIN)
    number = f"error {error.code}" if error.code else f"status {error.status}"
    refused = f"{step}: Discord refused it with {number} ({clip(' '.join(error.text.split()), 300)})."
    if error.code in (_NO_ACCESS, _MISSING_PERMISSION):
        if missing := [name for name in needed if granted is not None and not getattr(granted, name)]:
            return problem(f"{refused} The bot lacks {_in_words(missing)}.", _GRANT)
        if error.code == _MISSING_PERMISSION:
            return problem(f"{refused} It takes {_in_words(needed)}.", _GRANT)
    return problem(refused, _FIXES.get(error.code, _TRY_AGAIN))


def unreadable_history(step: str) -> Finding:
    """Discord gives an empty list for this, and no error."""
    return problem(f"{step}: Discord left the boards out, as it does without Read Message History.", _GRANT)


def _in_words(permissions: Sequence[str]) -> str:
    return listed([name.replace("_", " ").title().replace(" In ", " in ") for name in permissions])
