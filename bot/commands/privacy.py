"""`/privacy`: exporting and deleting all that is stored about the caller, in every server."""

import json
import secrets
from typing import Any

import discord
from discord import app_commands

from bot.interactions.responder import Desk
from bot.interactions.gate import Limit
from bot.delivery.reply import Reply
from bot.screens.privacy import FEATURE, deletion_question, privacy_screen
from bot.screens.refs import Ref
from bot.screens.screen import Download, Screen
from bot.store import personal
from bot.tables import anonymise
from bot.tables.referee import NoSuchTable
from bot.tables.saving import UnreadableTable
from bot.tables.table import Closure, Refusal

MOST_BYTES = 9 * 1024 * 1024
"""Discord takes files of up to 10 MiB."""
_NO_ROOM = "It does not fit in this file. Its board has a button that downloads it."
_BYTES_A_STUB = 200


def add_privacy_command(
    tree: app_commands.CommandTree, desk: Desk, policy_url: str | None, contact: str | None
) -> None:
    def page() -> Screen:
        """What the host has not set comes from the application's page in Discord's developer portal."""
        about = tree.client.application
        owner = about and (about.team.owner if about.team else about.owner)
        return privacy_screen(
            policy_url or (about.privacy_policy_url if about else None),
            contact or (f"{owner.name} on Discord" if owner else None),
        )

    @tree.command(description="See, export or delete what I store about you")
    async def privacy(interaction: discord.Interaction) -> None:
        async with desk.answering(interaction) as reply:
            await reply.privately(page())

    async def on_click(reply: Reply, refs: list[Ref], text: str) -> None:
        match refs[0].argument:
            case "export":
                desk.door.count(Limit.DOWNLOADS, reply.user_id)
                await reply.promise()
                download = Download("gamewarden-data.json", await _export(desk, reply.user_id))
                await reply.privately(Screen("This is all that I store about you.", download=download))
            case "ask":
                await reply.update(deletion_question())
            case "delete":
                await _erase(desk, reply.user_id)
                await reply.update(Screen("Your data is deleted. You are welcome to play again at any time."))
            case _:
                await reply.update(page())

    desk.asides[FEATURE] = on_click


async def _export(desk: Desk, user_id: int) -> bytes:
    """The newest games have first call on the room."""
    data: dict[str, Any] = {
        "user_id": user_id,
        **await personal.rows_about(desk.database, user_id),
        "games": [],
    }
    tables = await personal.tables_played(
        desk.database, user_id, lambda row: anonymise.once_ran(row, user_id)
    )
    room = MOST_BYTES - len(json.dumps(data)) - _BYTES_A_STUB * len(tables)
    for table_id in tables:
        game = await _game(desk, table_id, user_id) if room > 0 else {}
        room -= len(json.dumps(game))
        data["games"].append({"table_id": table_id} | (game if room > 0 else {"withheld": _NO_ROOM}))
    return json.dumps(data).encode()


async def _game(desk: Desk, table_id: int, user_id: int) -> dict[str, Any]:
    """A record goes through the referee, which keeps those of running games and today's dailies sealed."""
    game: dict[str, Any] = {}
    try:
        table = await desk.referee.load(table_id)
        own = next((player.model_dump() for player in table.players if player.person == user_id), None)
        game = {"game": table.game.name, "guild_id": table.guild_id, "status": table.status, "you": own}
        return game | {
            "record": (await desk.referee.record(table)).model_dump(mode="json", exclude_none=True)
        }
    except (Refusal, UnreadableTable) as reason:
        return game | {"withheld": str(reason)}


async def _erase(desk: Desk, user_id: int) -> None:
    live = await personal.live_tables_naming(desk.database, user_id)
    for table_id in live:
        try:
            await desk.referee.change(table_id, lambda table: anonymise.withdraw(table, user_id))
        except UnreadableTable:
            await desk.referee.close(table_id, Closure(reason="a player deleted their data"))
        except NoSuchTable:  # A second click got there first.
            continue
        await desk.courier.deliver(table_id)
    alias = -1 - secrets.randbits(62)
    await personal.erase_person(
        desk.database, user_id, alias, lambda row: anonymise.anonymised(row, user_id, alias)
    )
    for table_id in live:  # Their boards still show the name.
        await desk.courier.deliver(table_id)
