"""Which table a command means."""

import re
from contextlib import suppress

import discord
from discord.app_commands import Choice

from bot.commands.autocomplete import Completer, Labels, choices_matching
from bot.screens.table import whereabouts
from bot.screens.text import joined, listed, quoted
from bot.store.tables import PRIVATE, TableRow
from bot.tables.requests.play import has_lost_its_channel
from bot.tables.saving import UnreadableTable
from bot.tables.table import Refusal, Table
from bot.tables.tables import Tables
from engine.core.letters import ordinary

WHICH_TABLE = "Which table, if you are at several"


class TableLookup:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    async def find(
        self, interaction: discord.Interaction, which: str | None = None, game: str | None = None
    ) -> Table:
        """In a server, the channel's table. In a DM, the user's only table. Otherwise the one named.

        A private run follows its player round the server, into any channel where they are not playing.
        """
        own = [row for row in await self._tables.live_with(interaction.user.id) if game in (None, row.game)]
        row = (
            await self._in_this_server(interaction, own, game)
            if which is None and interaction.guild_id
            else None
        )
        return await self._tables.read(row or _among_own(interaction, own, which))

    async def in_this_channel(self, interaction: discord.Interaction, *, or_last: bool = False) -> TableRow:
        row = await self._tables.in_channel(interaction.channel_id or 0)
        if row is None and or_last:
            row = await self._tables.last_in_channel(interaction.channel_id or 0)
        if row is None:
            raise Refusal("There is no game in this channel. Start one with `/play`.")
        return row

    async def for_board(self, interaction: discord.Interaction, which: str | None) -> Table:
        """The channel's running table, or else the caller's private run, or else the last one played here."""
        if which is None and (row := await self._tables.in_channel(interaction.channel_id or 0)):
            return await self._tables.read(row)
        if which or _private_runs(interaction, await self._tables.live_with(interaction.user.id)):
            return await self.find(interaction, which)
        return await self._tables.read(await self.in_this_channel(interaction, or_last=True))

    async def for_sheet(self, interaction: discord.Interaction, which: str | None) -> Table:
        """A running table, or else the one that the caller has just finished here."""
        try:
            return await self.find(interaction, which)
        except Refusal:
            last = None if which else await self._tables.last_in_channel(interaction.channel_id or 0)
            if (
                last
                and not last.claim
                and interaction.user.id in (table := await self._tables.read(last)).people
            ):
                return table
            raise

    async def stranded(self, interaction: discord.Interaction) -> list[Table]:
        """The caller's games in this server that have lost their channel, if this channel is free for one."""
        found = [
            table
            for table in await self._own(interaction)
            if table.guild_id == interaction.guild_id and has_lost_its_channel(table)
        ]
        return [] if not found or await self._tables.in_channel(interaction.channel_id or 0) else found

    def completer(self) -> Completer:
        async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
            labels: Labels = {
                str(table.id): _label(interaction, table) for table in await self._own(interaction)
            }
            return choices_matching(labels, typed)

        return complete

    async def _own(self, interaction: discord.Interaction) -> list[Table]:
        found = []
        for row in await self._tables.live_with(interaction.user.id):
            with suppress(UnreadableTable):
                found.append(await self._tables.read(row))
        return found

    async def _in_this_server(
        self, interaction: discord.Interaction, own: list[TableRow], game: str | None
    ) -> TableRow | None:
        if seated_here := next((row for row in own if row.channel_id == interaction.channel_id), None):
            return seated_here
        if runs := _private_runs(interaction, own):
            if len(runs) > 1:
                raise Refusal("You have more than one daily run going. Pick one with the `table` option.")
            return runs[0]
        row = await self._tables.in_channel(interaction.channel_id or 0)
        if row and game not in (None, row.game):
            raise Refusal(f"The game in this channel is {row.game}, not {game}.")
        return row


def _private_runs(interaction: discord.Interaction, own: list[TableRow]) -> list[TableRow]:
    return [row for row in own if (row.guild_id, row.channel_id) == (interaction.guild_id, PRIVATE)]


def _among_own(interaction: discord.Interaction, own: list[TableRow], which: str | None) -> TableRow:
    if not own:
        raise Refusal("There is no game here, and you are not in one. Start one with `/play`.")
    tables = listed([whereabouts(row) for row in own[:10]])
    if which is not None:
        number = re.search(r"\d+", ordinary(which), re.ASCII)
        if named := next((row for row in own if number and str(row.id) == number[0]), None):
            return named
        raise Refusal(f"I cannot tell which table {quoted(which)} is. You are at {tables}.")
    if interaction.guild_id is not None:
        raise Refusal(f"There is no game in this channel. You are at {tables}.")
    if len(own) == 1:
        return own[0]
    here = next((row for row in own if row.channel_id == interaction.channel_id), None)
    if here and not _can_name_a_table(interaction):
        return here
    how = "Pick one with the `table` option" if _can_name_a_table(interaction) else "Use this command there"
    raise Refusal(f"You are at {tables}. {how}.")


def _label(interaction: discord.Interaction, table: Table) -> str:
    others = [player.name for player in table.players if player.user_id != interaction.user.id]
    channel = getattr(interaction.client.get_channel(table.channel_id), "name", None)
    with_whom = f"with {listed(others)}" if others else None
    return joined(f"Table {table.id}", channel and f"#{channel}", table.game.name, with_whom)


def _can_name_a_table(interaction: discord.Interaction) -> bool:
    command = interaction.command
    return isinstance(command, discord.app_commands.Command) and command.get_parameter("table") is not None
