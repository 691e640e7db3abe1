"""Moving a table: to a new thread before it starts, or out of a channel that the bot has lost."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.commands.access import require_game_channel
from bot.interactions.responder import Desk
from bot.commands.places import require_permissions, require_room_for_a_board, thread_parent
from bot.delivery import errors
from bot.delivery.reply import Reply
from bot.screens.text import clip, plain, timestamp
from bot.store import guilds
from bot.store.tables import ClaimTaken
from bot.tables import clocks, lobby
from bot.runtime.locks import Locks
from bot.tables.saving import UnreadableTable
from bot.tables.table import Refusal, Table

_MOVES = Locks()


async def move_to_thread(desk: Desk, reply: Reply, table_id: int) -> None:
    interaction = reply.interaction

    def check(table: Table) -> Table:
        if table.channel_id != interaction.channel_id:
            raise Refusal(f"That table has already moved to <#{table.channel_id}>.")
        lobby.require_movable(table, reply.user_id)
        return table

    async with _MOVES.of(table_id):  # A double click must not leave a second, empty thread.
        table = check(await desk.referee.load(table_id))
        thread = await _new_thread(
            interaction, f"{desk.screens_of(table).title} · Table {table.id}", desk.referee.clock()
        )
        try:
            table = await desk.referee.change(
                table_id, lambda table: lobby.move_to(check(table), reply.user_id, thread.id)
            )
        except Refusal:  # Deleting it would take Manage Threads, but its maker may archive it.
            with suppress(*errors.FAILURES):
                await thread.edit(archived=True)
            raise
    try:
        await desk.tell(reply, table_id, f"Your table is in {thread.mention}.")
    finally:
        for user_id in table.people:  # Only then does Discord list the thread for them.
            with suppress(*errors.FAILURES):
                await thread.add_user(discord.Object(user_id))


async def _new_thread(interaction: discord.Interaction, name: str, now: float) -> discord.Thread:
    parent = thread_parent(interaction)
    if parent is None:
        raise Refusal("I can only open a public thread from a text channel. Use `/play` in another channel.")
    require_permissions(interaction, "create_public_threads", "send_messages_in_threads")
    kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
    try:  # Editing the board is no activity to Discord, so the thread gets the longest time: a week.
        return await parent.create_thread(name=clip(name, 100), type=kind, auto_archive_duration=10080)
    except discord.RateLimited as limit:
        raise Refusal(
            f"Discord will let me open another thread here {timestamp(now + limit.retry_after)}. "
            "Until then, use `/play` in another channel or in a thread of your own."
        ) from None


async def stranded(desk: Desk, interaction: discord.Interaction) -> list[Table]:
    """The caller's games in this server that have lost their channel, if this channel is free for one."""
    found = []
    for row in await desk.referee.store.live_with(interaction.user.id):
        with suppress(UnreadableTable):
            if (
                row.guild_id == interaction.guild_id
                and (table := desk.referee.read(row)).has_lost_its_channel
            ):
                found.append(table)
    return [] if not found or await desk.referee.in_channel(interaction.channel_id or 0) else found


async def move_here(desk: Desk, reply: Reply, table_id: int) -> None:
    interaction, now = reply.interaction, desk.referee.clock()

    def move(table: Table) -> Table:
        table.require_seat(reply.user_id)
        if not table.has_lost_its_channel or table.guild_id != interaction.guild_id:
            raise Refusal(f"That game does not need moving. It is in <#{table.channel_id}>.")
        return replace(clocks.resume(table, now), channel_id=interaction.channel_id or 0)

    table = move(await desk.referee.load(table_id))
    require_game_channel(interaction, await guilds.get(desk.database, interaction.guild_id or 0))
    await require_room_for_a_board(interaction)
    for user_id, name in table.people.items():
        if user_id != reply.user_id and not await _can_play_here(interaction, user_id):
            raise Refusal(
                f"{plain(name)} may not be able to play here. Pick a channel that every player can use."
            )
    try:
        await desk.referee.change(table_id, move)
    except ClaimTaken:
        raise Refusal("This channel has a table now. Type `/board` in a free one.") from None
    await desk.tell(reply, table_id, "The game goes on here, and its clock is running again.")


async def _can_play_here(interaction: discord.Interaction, user_id: int) -> bool:
    """Or else the mover could hide the game from an opponent, and win on time."""
    channel, guild = interaction.channel, interaction.guild
    if guild is None or channel is None or (isinstance(channel, discord.Thread) and channel.is_private()):
        return False
    try:
        member = await guild.fetch_member(user_id)
    except discord.NotFound:  # They have left the server, so no channel is better than another.
        return True
    return channel.permissions_for(member).view_channel
