"""`gamewarden doctor`."""

import asyncio
import json
import logging
import re
from typing import Annotated

import typer

from bot.cli.checkup.application import check_token
from bot.cli.checkup.channel import check_channel
from bot.cli.checkup.findings import Finding, skipped
from bot.cli.checkup.owner import check_owner
from bot.cli.checkup.packs import check_packs
from bot.cli.checkup.settings import check_settings
from bot.cli.checkup.storage import check_storage
from bot.cli.common import JsonFlag, fail, printable, start_logging
from bot.cli.logs import redact

_COLOURS = {"ok": "green", "skipped": None, "warning": "yellow", "problem": "red"}
_CHANNEL = re.compile(r"(?:<#|https://[\w.]+/channels/\d+/)?(\d{1,19})(?:>|/\d*)?", re.ASCII)
"""An id, a mention, or the link to a channel or to a message in it."""

ChannelOption = Annotated[
    str | None,
    typer.Option(metavar="ID", help="Also post, edit and delete sample boards there, and make a thread."),
]


def doctor(channel: ChannelOption = None, as_json: JsonFlag = False) -> None:
    """Check the settings, token, database, saves and packs, and change none of them."""
    channel_id = None if channel is None else _channel_id(channel)
    findings = [
        {"check": check, "status": each.status, "message": printable(redact(each.message)), "fix": each.fix}
        for check, found in asyncio.run(_examine(channel_id)).items()
        for each in found
    ]
    problems = sum(finding["status"] == "problem" for finding in findings)
    if as_json:
        typer.echo(json.dumps({"ok": not problems, "findings": findings}))
    else:
        for finding in findings:
            status = typer.style(f"{finding['status']:8}", _COLOURS[str(finding["status"])])
            typer.echo(f"{status} {finding['check']:9} {finding['message']}")
            if finding["fix"]:
                typer.echo(f"{'':18} {finding['fix']}")
        typer.echo(f"\n{problems or 'No'} problem{'' if problems == 1 else 's'}.")
    raise typer.Exit(1 if problems else 0)


def _channel_id(text: str) -> int:
    found = _CHANNEL.fullmatch(text.strip())
    if found is None or int(found[1]) >= 2**63:
        fail(
            "--channel takes a channel's id or link. In Discord, right-click the channel and press Copy Link."
        )
    return int(found[1])


async def _examine(channel_id: int | None) -> dict[str, list[Finding]]:
    settings, of_settings = check_settings()
    start_logging(logging.WARNING, settings)
    if settings is None:
        unchecked = [skipped("The settings must be right first.")]
        rest = ["token", "database", "saves", "packs", *([] if channel_id is None else ["channel"])]
        return {"settings": of_settings} | dict.fromkeys(rest, unchecked)
    application_id, token = await check_token(settings)
    database, saves = await check_storage(settings)
    if application_id:
        database += await check_owner(settings, application_id)
    packs = await check_packs(settings)
    found = {"settings": of_settings, "token": token, "database": database, "saves": saves, "packs": packs}
    if channel_id is None:
        return found
    if application_id is None or settings.discord_token is None:
        return found | {"channel": [skipped("The token must be right first.")]}
    return found | {"channel": await check_channel(settings.discord_token.get_secret_value(), channel_id)}
