"""Passing a server's champion's role on to the overall winners of each season."""

from collections.abc import Collection
from contextlib import suppress

import discord

from bot.delivery import errors
from bot.store.database import Database
from bot.store.guilds import Guild
from bot.store.league import LeagueStore, RoleHolder

_REASON = "League champion"


def obstacle(role: discord.Role) -> str:
    """Why the bot cannot give it, if it cannot."""
    if role.is_default() or role.managed:
        return "Discord lets nobody give out that role. Make a new one for the champion."
    if not role.guild.me.guild_permissions.manage_roles:
        return "I need **Manage Roles** for that. Give it to my role under **Server Settings → Roles**."
    if not role.is_assignable():
        return f"My own role has to be above {role.mention}. Move it under **Server Settings → Roles**."
    if (
        role.permissions.value
        & ~role.guild.default_role.permissions.value
        & discord.Permissions.elevated().value
    ):
        return f"{role.mention} has a moderator's permissions, which a game should not hand out."
    return ""


class ChampionRole:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client = client
        self._store = LeagueStore(database)

    async def pass_on(self, guild: Guild, champions: Collection[int]) -> None:
        """What the bot may not do now is left for a later time."""
        role_id = guild.champion_role_id
        wanted = (
            [RoleHolder(guild.guild_id, user_id, role_id, True) for user_id in champions] if role_id else []
        )
        holders = await self._store.holders(guild.guild_id)
        for holder in holders:
            if holder._replace(confirmed=True) not in wanted:
                await self._take(holder)
        for holder in wanted:
            if holder not in holders:
                await self._give(holder)

    async def take_all_from(self, user_id: int) -> None:
        """Before their data is deleted, after which the bot could not know that they have one."""
        for holder in await self._store.roles_of(user_id):
            with suppress(*errors.FAILURES):
                await self._client.http.remove_role(*holder[:3], reason=_REASON)

    async def _give(self, holder: RoleHolder) -> None:
        role = self._role(holder)
        if role and not obstacle(role):
            await self._store.put_holder(holder._replace(confirmed=False))
            with suppress(discord.NotFound):  # They have left the server.
                await self._client.http.add_role(*holder[:3], reason=_REASON)
            await self._store.put_holder(holder)

    async def _take(self, holder: RoleHolder) -> None:
        server, role = self._client.get_guild(holder.guild_id), self._role(holder)
        if server is None or server.unavailable:
            return
        if role:
            if not (role.is_assignable() and server.me.guild_permissions.manage_roles):
                return
            with suppress(discord.NotFound):
                await self._client.http.remove_role(*holder[:3], reason=_REASON)
        await self._store.drop_holder(holder)

    def _role(self, holder: RoleHolder) -> discord.Role | None:
        server = self._client.get_guild(holder.guild_id)
        return server.get_role(holder.role_id) if server else None
