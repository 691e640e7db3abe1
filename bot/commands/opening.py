"""Opening a table, in a channel or in a new thread."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord.app_commands import Choice
from pydantic import BaseModel

from bot.commands.desk import Desk
from bot.delivery.reply import Reply
from bot.screens import table as table_screens
from bot.screens.text import clip, listed
from bot.tables import lobby
from bot.tables.table import Player, Refusal, Status, Table
from bot.tables.turns import Stale
from engine.core.contract import AnyGame
from engine.core.match import computers


def person(interaction: discord.Interaction, brings: str | None = None) -> Player:
    return Player(name=interaction.user.display_name, user_id=interaction.user.id, brings=brings)


def level_choices(game: AnyGame) -> list[Choice[str]]:
    return [Choice(name=level, value=level) for level in computers(game)]


async def open_table(
    desk: Desk,
    interaction: discord.Interaction,
    game: AnyGame,
    options: BaseModel,
    opponent: str | None = None,
) -> None:
    """With an `opponent`, computers fill the seats and the game starts at once. Otherwise a lobby opens."""
    async with desk.answering(interaction) as reply:
        rivals = (
            [Player.of_level(opponent)] * (game.seating(options).of_players.fewest - 1) if opponent else []
        )
        await _open(desk, reply, game, options, rivals, at_once=opponent is not None)


async def start_solo(desk: Desk, interaction: discord.Interaction, game: AnyGame, options: BaseModel) -> None:
    async with desk.answering(interaction) as reply:
        await _open(desk, reply, game, options, [], at_once=True)


async def join(desk: Desk, reply: Reply, table_id: int) -> None:
    game = (await desk.referee.load(table_id)).game
    player = person(reply.interaction, await desk.belongings.chosen(reply.user_id, game.name))

    def seat(table: Table) -> Table:
        if table.status is not Status.LOBBY:
            raise Stale(table)
        return lobby.join(table, player)

    await desk.show_board(reply, await desk.referee.change(table_id, seat), in_place=True)


async def play_again(desk: Desk, reply: Reply, finished: Table) -> None:
    """A new solo game with the same options, for whoever pressed the button."""
    own = await desk.referee.store.live_with(reply.user_id)
    if any(row.channel_id == reply.interaction.channel_id for row in own):
        raise Refusal("You already have a game going here. `/board` brings it down.")
    await _open(desk, reply, finished.game, finished.options, [], at_once=True)


async def _open(
    desk: Desk, reply: Reply, game: AnyGame, options: BaseModel, rivals: list[Player], *, at_once: bool
) -> None:
    interaction = reply.interaction
    in_thread = isinstance(interaction.channel, discord.Thread)
    _require_permissions(interaction, "send_messages_in_threads" if in_thread else "send_messages")
    players = (person(interaction, await desk.belongings.chosen(reply.user_id, game.name)), *rivals)
    table = Table(
        game, options, interaction.guild_id, interaction.channel_id or 0, players, quick_start=at_once
    )
    table = await desk.referee.open(
        replace(table, learned=await desk.referee.learned_by(reply.user_id, game.name))
    )
    if table.status is Status.OFFERED:
        await reply.privately(
            table_screens.thread_offer(table, possible=_thread_parent(interaction) is not None)
        )
    else:
        await desk.show_board(reply, table)


async def move_to_thread(desk: Desk, reply: Reply, table_id: int) -> None:
    interaction, table = reply.interaction, await desk.referee.load(table_id)
    _require_still_here(table, interaction)
    lobby.require_movable(table, reply.user_id)
    parent = _thread_parent(interaction)
    if parent is None:
        raise Refusal("I can only open a public thread from a text channel. Use `/play` in another channel.")
    _require_permissions(interaction, "create_public_threads", "send_messages_in_threads")
    name = clip(f"{desk.screens_of(table).title} · Table {table.id}", 100)
    thread = await parent.create_thread(name=name, type=discord.ChannelType.public_thread)

    def move(table: Table) -> Table:
        _require_still_here(table, interaction)
        return lobby.move_to(table, reply.user_id, thread.id)

    try:
        await desk.referee.change(table_id, move)
    except Refusal:  # A second click got this far too.
        with suppress(discord.HTTPException):
            await thread.delete()
        raise
    await desk.tell(reply, table_id, f"Your table is in {thread.mention}.")


def _require_still_here(table: Table, interaction: discord.Interaction) -> None:
    if table.channel_id != interaction.channel_id:
        raise Refusal(f"That table has already moved to <#{table.channel_id}>.")


def _thread_parent(interaction: discord.Interaction) -> discord.TextChannel | None:
    channel = interaction.channel
    if isinstance(channel, discord.Thread):
        return (
            channel.parent
            if isinstance(channel.parent, discord.TextChannel) and not channel.is_private()
            else None
        )
    return channel if isinstance(channel, discord.TextChannel) else None


def _require_permissions(interaction: discord.Interaction, *needed: str) -> None:
    if interaction.guild_id is None:
        return
    granted = interaction.app_permissions
    missing = [
        name
        for name in ("view_channel", *needed, "embed_links", "attach_files")
        if not getattr(granted, name)
    ]
    if missing:
        names = listed([f"**{name.replace('_', ' ').title()}**" for name in missing])
        raise Refusal(
            f"I need {names} here. Someone who can manage this channel's permissions can grant that."
        )
