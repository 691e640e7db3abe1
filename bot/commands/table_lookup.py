"""Which table a command means."""

import re
from contextlib import suppress

import discord
from discord.app_commands import Choice

from bot.commands.autocomplete import Completer, Labels, choices_matching
from bot.screens.table import whereabouts
from bot.screens.text import joined, listed, quoted
from bot.store.tables import PRIVATE, TableRow
from bot.tables import rematch
from bot.tables.referee import NoSuchTable, Referee
from bot.tables.saving import UnreadableTable
from bot.tables.table import Refusal, Table
from engine.core.letters import ordinary

WHICH_TABLE = "Which table, if you are at several"


def require_own_button(table: Table, interaction: discord.Interaction) -> None:
    """After a restore, a table can have the number of one that was lost, whose messages are still up."""
    is_older = interaction.message is not None and interaction.message.id < table.bookkeeping.opened_by
    # A player can call up their own table anywhere.
    is_theirs = interaction.user.id in table.people or rematch.took_part(table, interaction.user.id)
    if is_older or (interaction.guild_id != table.guild_id and not is_theirs):
        raise NoSuchTable


async def find_table(
    referee: Referee, interaction: discord.Interaction, which: str | None = None, game: str | None = None
) -> TableRow:
    """In a server, the channel's table. In a DM, the user's only table. Otherwise the one named.

    A daily run follows its player round the server, into any channel where they are not playing.
    """
    own = [row for row in await referee.store.live_with(interaction.user.id) if game in (None, row.game)]
    if which is None and interaction.guild_id is not None:
        row = await referee.in_channel(interaction.channel_id or 0)
        dailies = [run for run in own if (run.guild_id, run.channel_id) == (interaction.guild_id, PRIVATE)]
        if dailies and not (row and any(row.id == seated.id for seated in own)):
            if len(dailies) > 1:
                raise Refusal("You have more than one daily run going. Pick one with the `table` option.")
            return dailies[0]
        if row and game not in (None, row.game):
            raise Refusal(f"The game in this channel is {row.game}, not {game}.")
        if row:
            return row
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


async def table_in_channel(
    referee: Referee, interaction: discord.Interaction, *, or_last: bool = False
) -> TableRow:
    row = await referee.in_channel(interaction.channel_id or 0)
    if row is None and or_last:
        row = await referee.store.last_played_in(interaction.channel_id or 0)
    if row is None:
        raise Refusal("There is no game in this channel. Start one with `/play`.")
    return row


def table_completer(referee: Referee) -> Completer:
    async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return choices_matching(await _own_tables(referee, interaction), typed)

    return complete


async def _own_tables(referee: Referee, interaction: discord.Interaction) -> Labels:
    labels = {}
    for row in await referee.store.live_with(interaction.user.id):
        with suppress(UnreadableTable):
            others = [p.name for p in referee.read(row).players if p.user_id != interaction.user.id]
            channel = getattr(interaction.client.get_channel(row.channel_id), "name", None)
            parts = (
                f"Table {row.id}",
                channel and f"#{channel}",
                row.game,
                f"with {listed(others)}" if others else None,
            )
            labels[str(row.id)] = joined(*parts)
    return labels


def _can_name_a_table(interaction: discord.Interaction) -> bool:
    command = interaction.command
    return isinstance(command, discord.app_commands.Command) and command.get_parameter("table") is not None
