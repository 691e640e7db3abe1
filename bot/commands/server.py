"""`/settings`, for those with Manage Server."""

from collections.abc import Callable, Mapping
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands.access import require_manager
from bot.commands.autocomplete import MOST_CHOICES
from bot.delivery.blocked_channels import lacking
from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.rankings import daily, seasons
from bot.scheduling.champion_role import obstacle
from bot.scheduling.guild_jobs import NO_LEAGUE_CHANNEL, GuildJobs
from bot.screens import zones
from bot.screens.contract import UNKNOWN_CONTROL, GameScreens
from bot.screens.screen import Screen
from bot.screens.server import FEATURE, settings_screen, zone_question
from bot.store import days, guilds
from bot.store.database import Database
from bot.store.guilds import Guild
from bot.tables import lobby
from bot.tables.table import Refusal
from bot.tables.timing import Clock

MOST_CHANNELS = 25
Channel = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel


def add_settings_command(
    handlers: Handlers,
    database: Database,
    jobs: GuildJobs,
    screens_by_game: Mapping[str, GameScreens],
    clock: Callable[[], float],
) -> None:
    def shown(reply: Reply, guild: Guild) -> Screen:
        return settings_screen(guild, screens_by_game, _trouble_with_role(reply.interaction, guild))

    @handlers.command("settings", "This server's channels, time zone, defaults")
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.describe(
        time_zone="Such as Paris or UTC+2. Days turn by it",
        allow_channel="Add it to the only channels for games",
        disallow_channel="Take it off that list",
        league_channel="Where to post the leaderboard, dailies and news",
        winners_channel="Or where to post only each season's winners",
        champion_role="A role for last season's champion",
    )
    async def settings(
        reply: Reply,
        time_zone: str | None = None,
        allow_channel: Channel | None = None,
        disallow_channel: Channel | None = None,
        league_channel: discord.TextChannel | None = None,
        winners_channel: discord.TextChannel | None = None,
        champion_role: discord.Role | None = None,
    ) -> None:
        guild, now = await _managed(database, reply.interaction), clock()
        changes: dict[str, Any] = {}
        if allow_channel or disallow_channel:
            changes["channels"] = _channels(guild, allow_channel, disallow_channel)
        if league_channel and winners_channel and league_channel != winners_channel:
            raise Refusal("The league has one channel. Give `league_channel` or `winners_channel`, not both.")
        if channel := league_channel or winners_channel:
            changes |= _league_channel(guild, channel, now) | {"posts_all": league_channel is not None}
        if champion_role:
            _require_role_to_give(reply.interaction, champion_role)
            changes["champion_role_id"] = champion_role.id
        zone = zones.named(time_zone) if time_zone else None
        if zone:
            changes |= await _move(database, guild, zone, now)
        changed = await jobs.change(guild.guild_id, **changes)
        if time_zone and not zone:
            await reply.privately(zone_question(time_zone, now, rest_saved=bool(changes)))
        else:
            await reply.privately(shown(reply, changed))

    @settings.autocomplete("time_zone")
    async def suggest_zones(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        found = zones.suggestions(typed, clock())[:MOST_CHOICES]
        return [Choice(name=name, value=name) for name in map(zones.title, found)]

    async def on_click(click: Click) -> None:
        reply = click.reply
        guild = await _managed(database, reply.interaction)
        changed = await jobs.change(
            guild.guild_id, **await _clicked(database, screens_by_game, guild, click.ref.argument, clock())
        )
        await reply.update(shown(reply, changed))

    handlers.on_feature(FEATURE, on_click)


async def _managed(database: Database, interaction: discord.Interaction) -> Guild:
    return await guilds.get(database, require_manager(interaction, "Settings"))


def _channels(guild: Guild, allowed: Channel | None, disallowed: Channel | None) -> list[int]:
    channels = list(dict.fromkeys([*(guild.channels or ()), *([allowed.id] if allowed else ())]))
    if disallowed:
        if disallowed.id not in channels:
            how = "" if channels else " Games may start anywhere until `allow_channel` names the first one."
            raise Refusal(f"{disallowed.mention} is not on the list of game channels.{how}")
        channels.remove(disallowed.id)
    if len(channels) > MOST_CHANNELS:
        raise Refusal(
            f"The list holds at most {MOST_CHANNELS} channels. Take one off, or allow every channel."
        )
    return channels


def _league_channel(guild: Guild, channel: discord.TextChannel, now: float) -> dict[str, Any]:
    if missing := lacking(channel.permissions_for(channel.guild.me), "send_messages"):
        raise Refusal(f"I need {missing} in {channel.mention} to post there.")
    return {"league_channel_id": channel.id, "season_to_announce": seasons.current(guild, now)}


def _require_role_to_give(interaction: discord.Interaction, role: discord.Role) -> None:
    """Nobody may have the bot hand out a role that they could not hand out themselves."""
    caller = interaction.user
    assert isinstance(caller, discord.Member), "the command is only for servers"
    if caller.id != role.guild.owner_id and not (
        interaction.permissions.manage_roles and caller.top_role > role
    ):
        raise Refusal(f"To choose {role.mention}, you need **Manage Roles** and a role above it.")
    if trouble := obstacle(role):
        raise Refusal(trouble)


def _trouble_with_role(interaction: discord.Interaction, guild: Guild) -> str:
    if not (guild.champion_role_id and interaction.guild):
        return ""
    role = interaction.guild.get_role(guild.champion_role_id)
    return obstacle(role) if role else "That role has been deleted."


async def _move(database: Database, guild: Guild, zone: str, now: float) -> dict[str, Any]:
    """Today's daily is begun first, if nobody has opened it yet, so that it keeps its date and its end."""
    if await days.latest(database, guild.guild_id):
        await daily.today(database, guild.guild_id, now, lobby.new_seed)
    return seasons.moved(guild, zone, now)


async def _clicked(
    database: Database, screens_by_game: Mapping[str, GameScreens], guild: Guild, argument: str, now: float
) -> dict[str, Any]:
    match argument.split("/"):
        case ["channels"]:
            return {"channels": []}
        case ["zone", *parts] if zones.is_offered(zone := "/".join(parts)):
            return await _move(database, guild, zone, now)
        case ["winners"]:
            return dict(NO_LEAGUE_CHANNEL)
        case ["posts", "all" | "winners" as which]:
            return {"posts_all": which == "all" and guild.league_channel_id is not None}
        case ["role"]:
            return {"champion_role_id": None}
        case ["clock", clock] if clock in tuple(Clock):
            return {"clock": clock}
        case ["option", game, name, value] if game in screens_by_game:
            if any(
                value == setting.value for setting in screens_by_game[game].about.server_options.get(name, ())
            ):
                options = guild.options or {}
                return {"options": options | {game: options.get(game, {}) | {name: value}}}
    raise Refusal(UNKNOWN_CONTROL)
