"""Who may do what, and where."""

import discord

from bot.screens.text import listed
from bot.store.guilds import Guild
from bot.tables.table import Refusal

MODERATING = "it takes Manage Messages, Threads, Channels or Server"
_MODERATORS = discord.Permissions(
    manage_messages=True, manage_threads=True, manage_channels=True, manage_guild=True
)


def is_moderator(interaction: discord.Interaction) -> bool:
    return bool(interaction.permissions.value & _MODERATORS.value)


def require_guild(interaction: discord.Interaction, what: str) -> int:
    if interaction.guild_id is None:
        raise Refusal(f"{what} belong to servers. Use this command in one.")
    return interaction.guild_id


def require_manager(interaction: discord.Interaction, what: str) -> int:
    """Discord's own check is not enough: a server can show a command to anyone."""
    guild_id = require_guild(interaction, what)
    if not interaction.permissions.manage_guild:
        raise Refusal(f"{what} are for those with the **Manage Server** permission.")
    return guild_id


def require_game_channel(interaction: discord.Interaction, guild: Guild) -> None:
    parent = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
    _require_one_of({interaction.channel_id, parent}, guild)


async def require_game_channel_from_afar(client: discord.Client, channel_id: int, guild: Guild) -> None:
    if guild.channels and channel_id not in guild.channels:
        channel = await client.fetch_channel(channel_id)
        _require_one_of({channel.parent_id if isinstance(channel, discord.Thread) else None}, guild)


async def require_access_from_afar(interaction: discord.Interaction, guild_id: int, channel_id: int) -> None:
    """A click in a DM does not show that its user, or the channel, is still in the server."""
    try:
        await interaction.client.http.get_member(guild_id, interaction.user.id)
        await interaction.client.http.get_channel(channel_id)
    except (discord.NotFound, discord.Forbidden):
        raise Refusal("That game's channel is gone, or one of us can no longer play there.") from None


def _require_one_of(channel_ids: set[int | None], guild: Guild) -> None:
    if guild.channels and not channel_ids & set(guild.channels):
        channels = listed([f"<#{channel}>" for channel in guild.channels], "or")
        raise Refusal(f"In this server, games start in {channels}.")
