"""The commands that work the same at every table."""

from typing import Literal

import discord
from discord import app_commands

from bot.commands import closing, moving
from bot.interactions.responder import Desk
from bot.commands.table_lookup import WHICH_TABLE, find_table, table_completer, table_in_channel
from bot.screens.contract import scene_of
from bot.screens.table import offer_to_move, whereabouts
from bot.store.tables import PRIVATE, TableRow
from bot.tables import turns
from bot.tables.table import Refusal, Table


def add_table_commands(tree: app_commands.CommandTree, desk: Desk) -> None:
    @tree.command(description="Post the board again, or see it as text or as the full map")
    @app_commands.describe(form="Text and the full map are shown to you alone", table=WHICH_TABLE)
    async def board(
        interaction: discord.Interaction,
        form: Literal["picture", "text", "full"] = "picture",
        table: str | None = None,
    ) -> None:
        async with desk.answering(interaction) as reply:
            if form == "picture" and table is None and (stranded := await moving.stranded(desk, interaction)):
                await reply.privately(offer_to_move(stranded))
                return
            found = desk.referee.read(await _table_for_board(desk, interaction, table))
            if form != "picture":
                await reply.privately(desk.screens_of(found).page(scene_of(found, None), form))
            elif found.daily or found.channel_id == interaction.channel_id:
                await desk.show_board(reply, found)
            else:
                raise Refusal(f"The board is elsewhere: {whereabouts(found)}.")

    @tree.command(description="See what only you may see")
    @app_commands.describe(table=WHICH_TABLE)
    async def sheet(interaction: discord.Interaction, table: str | None = None) -> None:
        async with desk.answering(interaction) as reply:
            await desk.show_sheet(reply, await _table_for_sheet(desk, interaction, table))

    @tree.command(description="Take back your last action, if it rolled and revealed nothing")
    @app_commands.describe(table=WHICH_TABLE)
    async def undo(interaction: discord.Interaction, table: str | None = None) -> None:
        async with desk.answering(interaction) as reply:
            row = await find_table(desk.referee, interaction, table)
            await desk.referee.change(row.id, lambda loaded: turns.undo(loaded, reply.user_id))
            await desk.tell(reply, row.id, "Taken back.")

    @tree.command(description="Give up the game")
    @app_commands.describe(table=WHICH_TABLE)
    async def resign(interaction: discord.Interaction, table: str | None = None) -> None:
        async with desk.answering(interaction) as reply:
            await closing.ask_to_resign(desk, reply, await find_table(desk.referee, interaction, table))

    @tree.command(description="Moderators: close this channel's table with no result")
    async def end(interaction: discord.Interaction) -> None:
        async with desk.answering(interaction) as reply:
            await closing.ask_to_end(desk, reply, await table_in_channel(desk.referee, interaction))

    for command in (board, sheet, undo, resign):
        command.autocomplete("table")(table_completer(desk.referee))


async def _table_for_board(desk: Desk, interaction: discord.Interaction, which: str | None) -> TableRow:
    """The channel's running table, or else the caller's daily run, or else the last one played here."""
    if which is None and (row := await desk.referee.in_channel(interaction.channel_id or 0)):
        return row
    own = await desk.referee.store.live_with(interaction.user.id)
    if which or any((row.guild_id, row.channel_id) == (interaction.guild_id, PRIVATE) for row in own):
        return await find_table(desk.referee, interaction, which)
    return await table_in_channel(desk.referee, interaction, or_last=True)


async def _table_for_sheet(desk: Desk, interaction: discord.Interaction, which: str | None) -> Table:
    """A running table, or else the one that the caller has just finished here."""
    try:
        return desk.referee.read(await find_table(desk.referee, interaction, which))
    except Refusal:
        last = None if which else await desk.referee.store.last_played_in(interaction.channel_id or 0)
        if last and not last.claim and interaction.user.id in (table := desk.referee.read(last)).people:
            return table
        raise
