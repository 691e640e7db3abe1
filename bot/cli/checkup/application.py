"""The token, and what Discord says of its application. No gateway session is opened, so none is spent."""

import asyncio
from collections.abc import Iterator, Mapping
from typing import Any

import aiohttp
import discord

from bot.cli.checkup.findings import Finding, ok, problem, warning
from bot.commands.places import INVITE_PERMISSIONS
from bot.settings import Settings

PATIENCE = 15
_PORTAL = "https://discord.com/developers/applications"
_NEW_TOKEN = f"Open your application at {_PORTAL}, press Reset Token on its Bot page, and set DISCORD_TOKEN."


async def check_token(settings: Settings) -> tuple[int | None, list[Finding]]:
    """The application's id comes first, if Discord accepted the token."""
    if settings.discord_token is None:
        return None, [problem("DISCORD_TOKEN is not set.", _NEW_TOKEN)]
    try:
        async with discord.Client(intents=discord.Intents(guilds=True)) as client, asyncio.timeout(PATIENCE):
            await client.login(settings.discord_token.get_secret_value())
            gateway = await client.http.request(discord.http.Route("GET", "/gateway/bot"))
            assert client.application
            return client.application.id, [
                ok(f"Discord knows this token as {client.user}."),
                *_application(client.application),
                _shards(settings.shard_count, gateway["shards"]),
                _identifies(gateway["session_start_limit"], settings.shard_count),
            ]
    except discord.LoginFailure:
        return None, [problem("Discord rejected DISCORD_TOKEN.", _NEW_TOKEN)]
    except discord.HTTPException as error:
        cause = f"it answered with status {error.status}"
    except TimeoutError:
        cause = f"it gave no usable answer in {PATIENCE} seconds"
    except (aiohttp.ClientError, OSError) as error:
        cause = str(error) or type(error).__name__
    except (KeyError, TypeError, ValueError):
        cause = "something else answered in its place"
    return None, [
        problem(
            f"Cannot reach Discord, so the token is unchecked: {cause}.",
            "Check this machine's network and https://discordstatus.com, and try again.",
        )
    ]


def _application(application: discord.AppInfo) -> Iterator[Finding]:
    yield ok(f"Invite link: {discord.utils.oauth_url(application.id, permissions=INVITE_PERMISSIONS)}")
    if application.interactions_endpoint_url:
        yield problem(
            "The application has an Interactions Endpoint URL, which gets every command and click instead.",
            f"Clear it on the application's General Information page at {_PORTAL}.",
        )
    if application.bot_require_code_grant:
        yield problem(
            "The application requires an OAuth2 code grant, so the invite link will fail.",
            f"Turn off Requires OAuth2 Code Grant on its Bot page at {_PORTAL}.",
        )


def _shards(count: int, recommended: int) -> Finding:
    message = f"Shards: {count} set, and Discord recommends {recommended}."
    if count < recommended:
        return warning(message, f"Set GAMEWARDEN_SHARD_COUNT={recommended} in every process.")
    return ok(message)


def _identifies(limit: Mapping[str, Any], shards: int) -> Finding:
    message = f"{limit['remaining']:,} of the day's {limit['total']:,} identifies are left."
    fix = (
        "Each start of each shard spends one, and Discord resets the token when they run out. Check the log "
        f"for a restart loop. The count starts afresh in {limit['reset_after'] / 3_600_000:.1f} hours."
    )
    if limit["remaining"] < shards:
        return problem(message, fix)
    return warning(message, fix) if limit["remaining"] < limit["total"] / 2 else ok(message)
