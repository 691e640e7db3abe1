"""The Discord client, with everything wired to it."""

import asyncio
import logging
from typing import Any

import discord

from bot.commands.clicks import handle_click
from bot.interactions.responder import Desk
from bot.interactions.gate import Door
from bot.commands.game_commands import GameCommands
from bot.commands.general import add_table_commands
from bot.commands.packs.commands import add_pack_commands
from bot.commands.packs.library import Library
from bot.commands.privacy import add_privacy_command
from bot.commands.rankings import add_ranking_commands
from bot.commands.reference import add_reference_commands
from bot.commands.server import add_settings_command
from bot.interactions.tree import Tree
from bot.connection import ReconnectingClient
from bot.delivery.delivery import Courier
from bot.delivery.sender import Mail
from bot.delivery.blocked_channels import BlockedChannels
from bot.delivery.ephemeral_messages import EphemeralMessages
from bot.delivery.rate_limits import keep_to_rate_limits
from bot.scheduling.guild_jobs import GuildJobs
from bot.delivery.uploads import Uploads
from bot.games import GAMES, PACK_FORMATS
from bot.monitor import Monitor
from bot.screens.rankings.boards import Catalogue
from bot.settings import Settings, SettingsError, load_settings
from bot.store import application
from bot.store.player_saves import PlayerSaveStore
from bot.store.database import Database
from bot.store.lifecycle import DatabaseLifecycle
from bot.store.packs import PackStore
from bot.store.posts import PostStore
from bot.store.results import ResultStore
from bot.store.tables import TableStore
from bot.scheduling.meeting_expiry import MeetingExpiry
from bot.tables.referee import Referee
from bot.tables.restoring import renew_dice_if_restored

__all__ = ["create_bot"]

log = logging.getLogger(__name__)

_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_TIME_TO_FINISH = 20.0


class Gamewarden(ReconnectingClient):
    def __init__(self, settings: Settings, **sharding: Any) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **sharding,
        )
        keep_to_rate_limits(self, share=len(settings.shards.own) / settings.shard_count)
        self.settings = settings
        self.database = database = Database(settings.database_url)
        self._lifecycle = DatabaseLifecycle(
            database, settings.shards, settings.upgrade_backup_days, self.close
        )
        screens = {name: kit.screens for name, kit in GAMES.items()}
        store = TableStore(database)
        referee = Referee(store, {name: kit.rules for name, kit in GAMES.items()}, _now, settings.shards)
        uploads = Uploads(_now)
        mail = Mail(self, PostStore(database, store.writer), uploads)
        courier = Courier(referee, mail, BlockedChannels(self, mail, _now), uploads, screens)
        packs = Library(PackStore(database), PACK_FORMATS, settings.packs_folder)
        self.desk = desk = Desk(
            Door(_now, uploads),
            referee,
            courier,
            ResultStore(database),
            PlayerSaveStore(database),
            screens,
            packs,
            EphemeralMessages(uploads),
        )
        catalogue = Catalogue(referee.games, screens)
        self.steward = GuildJobs(self, mail, courier.obstacles, database, catalogue, _now)
        self._monitor = Monitor(referee)
        self._meeting_expiry = MeetingExpiry(database, _now)

        self.tree = Tree(self, desk.door)
        play = discord.app_commands.Group(name="play", description="Start a game")
        for name, kit in GAMES.items():
            kit.add_commands(self.tree, play, GameCommands(desk, name))
        self.tree.add_command(play)
        add_ranking_commands(self.tree, desk, catalogue)
        add_settings_command(self.tree, desk, self.steward)
        add_privacy_command(self.tree, desk, settings.privacy_url, settings.contact)
        add_table_commands(self.tree, desk)
        add_reference_commands(self.tree, desk)
        add_pack_commands(self.tree, desk)

    async def setup_hook(self) -> None:
        await self._lifecycle.open()
        await self._claim_database()
        await self.desk.packs.open()
        await self.desk.referee.scorer.clear_backlog()
        await self._meeting_expiry.run()
        if self.settings.shards.cover(None):  # Commands are global, so one process speaks for all.
            await self.tree.sync_if_changed(self.database)
        await self.desk.referee.uptime.start()
        await renew_dice_if_restored(self.desk.referee)
        await self.desk.courier.rounds.start()
        if self.settings.monitor_port:
            await self._monitor.start(self.settings.monitor_host, self.settings.monitor_port)

    async def _claim_database(self) -> None:
        own, owners = self.application_id or 0, await application.owners(self.database)
        if owners and own not in owners and own != self.settings.application_id:
            raise SettingsError(
                f"DISCORD_TOKEN: it is for application {own}, and the database belongs to application "
                f"{owners[0]}. Use that application's token, or set GAMEWARDEN_DATABASE_URL to another "
                f"database. To move this one on purpose, set GAMEWARDEN_APPLICATION_ID={own} for one start."
            )
        await application.set_owner(self.database, own)

    async def close(self) -> None:
        """Finish what is in flight. Whatever is cut short stays owed in the database."""
        if not self.is_closed():
            self.desk.referee.uptime.pause_for_good()
            try:
                async with asyncio.timeout(_TIME_TO_FINISH):
                    await self.desk.door.close()
                    await self.desk.courier.rounds.stop()
                    await self.steward.stop()
            except TimeoutError:
                log.warning("Stopping with messages still owed. They will be sent at the next start")
        await super().close()
        await self.release()

    async def release(self) -> None:
        """Let go of all that is not Discord."""
        await self._monitor.stop()
        await self._meeting_expiry.stop()
        await self.desk.courier.rounds.stop()
        await self.steward.stop()
        await self.desk.referee.uptime.stop()
        await self.desk.referee.workers.stop()
        await self.desk.studio.stop()
        await self.desk.packs.workers.stop()
        await self._lifecycle.close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CLICKS and await self.desk.door.admit(interaction):
            await handle_click(self.desk, interaction)

    async def on_connect(self) -> None:
        self.desk.referee.uptime.set_online(0, online=True)

    on_resumed = on_connect

    async def on_disconnect(self) -> None:
        self.desk.referee.uptime.set_online(0, online=False)

    async def on_ready(self) -> None:
        await self.steward.take_stock(lambda: {guild.id for guild in self.guilds}, self.settings.shards)
        for guild in self.guilds:
            if guild.unavailable:
                await self.on_guild_unavailable(guild)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        await self.desk.courier.server_changed(guild.id, away=True)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        if self.desk.courier.is_away(guild.id):
            await self.desk.courier.server_changed(guild.id, away=False)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.desk.courier.server_changed(guild.id, away=False)
        await self.steward.joined(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.desk.courier.server_changed(guild.id, away=True)
        await self.steward.removed(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.steward.channel_deleted(channel.guild.id, channel.id)
        await self.desk.courier.channel_deleted(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.desk.courier.channel_deleted(event.thread_id)

    async def on_guild_channel_update(
        self,
        _before: object,
        after: discord.abc.GuildChannel | discord.Thread | discord.Role | discord.Member,
    ) -> None:
        self.desk.courier.permissions_changed(after.guild.id)

    on_thread_update = on_guild_role_update = on_member_update = on_guild_channel_update

    async def on_thread_join(self, thread: discord.Thread) -> None:
        self.desk.courier.permissions_changed(thread.guild.id)


class ShardedGamewarden(Gamewarden, discord.AutoShardedClient):
    """It hears of each shard's connection apart."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, shard_count=settings.shard_count, shard_ids=list(settings.shards.own))

    async def on_connect(self) -> None:
        pass

    on_resumed = on_disconnect = on_connect

    async def on_shard_connect(self, shard: int) -> None:
        self.desk.referee.uptime.set_online(shard, online=True)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        self.desk.referee.uptime.set_online(shard, online=False)


def create_bot(settings: Settings | None = None) -> Gamewarden:
    """The real client, not yet connected. Settings default to the environment and `.env`."""
    settings = settings or load_settings()
    return ShardedGamewarden(settings) if settings.shard_count > 1 else Gamewarden(settings)


def _now() -> float:
    return discord.utils.utcnow().timestamp()
