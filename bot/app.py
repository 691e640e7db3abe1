"""The Discord client, with everything wired to it."""

import hashlib
import json

import discord
from discord import app_commands

from bot.commands.clicks import handle_click
from bot.commands.desk import Desk
from bot.commands.game_desk import GameDesk
from bot.commands.general import add_table_commands
from bot.commands.packs.commands import add_pack_commands
from bot.commands.packs.library import Library
from bot.commands.privacy import add_privacy_command
from bot.commands.rankings import add_ranking_commands
from bot.commands.reference import add_reference_commands
from bot.commands.server import add_settings_command
from bot.delivery.courier import Courier
from bot.delivery.mail import Mail
from bot.delivery.steward import Steward
from bot.games import GAMES, PACK_FORMATS
from bot.screens.rankings.boards import Catalogue
from bot.settings import Settings, load_settings
from bot.store.belongings import BelongingStore
from bot.store.database import Database
from bot.store.notes import read_note, write_note
from bot.store.packs import PackStore
from bot.store.posts import PostStore
from bot.store.results import ResultStore
from bot.store.tables import TableStore
from bot.tables.referee import Referee

__all__ = ["create_bot"]

INVITE_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
_CLICKS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Gamewarden(discord.Client):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.database = Database(settings.database_url)
        screens = {name: kit.screens for name, kit in GAMES.items()}
        referee = Referee(TableStore(self.database), {name: kit.rules for name, kit in GAMES.items()}, _now)
        courier = Courier(referee, Mail(self, PostStore(self.database)), screens)
        packs = Library(PackStore(self.database), PACK_FORMATS, settings.packs_folder)
        self.desk = Desk(
            referee, courier, ResultStore(self.database), BelongingStore(self.database), screens, packs
        )
        catalogue = Catalogue(referee.games, screens)
        self.steward = Steward(self, self.database, catalogue, _now)

        self.tree = app_commands.CommandTree(
            self,
            # Installed on a user alone, the bot could answer commands but never edit a board.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
        )
        play = app_commands.Group(name="play", description="Start a game")
        for name, kit in GAMES.items():
            kit.add_commands(self.tree, play, GameDesk(self.desk, name))
        self.tree.add_command(play)
        add_ranking_commands(self.tree, self.desk, catalogue)
        add_settings_command(self.tree, self.desk, self.steward)
        add_privacy_command(self.tree, self.desk)
        add_table_commands(self.tree, self.desk)
        add_reference_commands(self.tree, self.desk)
        add_pack_commands(self.tree, self.desk)

    async def setup_hook(self) -> None:
        await self.database.migrate()
        await self.desk.packs.open()
        await self.desk.referee.scorer.clear_backlog()
        await self._sync_commands()
        await self.desk.courier.resume()

    async def close(self) -> None:
        await self.desk.courier.stop()
        await super().close()
        await self.release()

    async def release(self) -> None:
        """Let go of all that is not Discord."""
        await self.steward.stop()
        await self.desk.referee.workers.stop()
        await self.desk.studio.stop()
        await self.desk.packs.workers.stop()
        await self.database.close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CLICKS:
            await handle_click(self.desk, interaction)

    async def on_ready(self) -> None:
        await self.steward.take_stock({guild.id for guild in self.guilds})

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.steward.joined(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.steward.removed(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.steward.channel_deleted(channel.guild.id, channel.id)
        await self.desk.courier.channel_deleted(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.desk.courier.channel_deleted(event.thread_id)

    async def _sync_commands(self) -> None:
        """Discord rations command updates, so send them only if ours changed or its own are missing."""
        commands = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(commands, sort_keys=True).encode()).hexdigest()
        note = f"commands:{self.application_id}"
        registered = {command.name for command in await self.tree.fetch_commands()}
        if await read_note(self.database, note) != digest or registered != {c["name"] for c in commands}:
            await self.tree.sync()
            await write_note(self.database, note, digest)


def create_bot(settings: Settings | None = None) -> Gamewarden:
    """The real client, not yet connected. Settings default to the environment and `.env`."""
    return Gamewarden(settings or load_settings())


def _now() -> float:
    return discord.utils.utcnow().timestamp()
