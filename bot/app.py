"""Builds each service, and hands it what it uses. Nothing else makes one, and none reaches for another."""

from functools import partial

import discord

from bot.client import Gamewarden, ShardedGamewarden, Wiring
from bot.commands.agreeing import add_agreeing_commands
from bot.commands.attachments import Attachments
from bot.commands.closing import add_closing_commands
from bot.commands.documents import Documents
from bot.commands.game_commands import GameCommands
from bot.commands.game_files import GameFiles
from bot.commands.game_saves import GameSaves
from bot.commands.game_services import GameServices
from bot.commands.hints import Hints
from bot.commands.lancer.campaign.finishers import Finishers
from bot.commands.lancer.campaign.saved import SavedCampaigns
from bot.commands.lancer.campaign.wiring import add_campaigns
from bot.commands.lobby import add_lobby_clicks
from bot.commands.moves import MoveClicks
from bot.commands.moving import Moving
from bot.commands.night.commands import add_games_night
from bot.commands.notifications import add_notifications_command
from bot.commands.opening import TableOpener
from bot.commands.packs.commands import add_pack_commands
from bot.commands.packs.editions import Editions
from bot.commands.packs.library import Library
from bot.commands.packs.reader import FileReader
from bot.commands.pausing import add_pausing_commands
from bot.commands.privacy import PersonalData, add_privacy_command
from bot.commands.rankings.boards import add_leaderboard_command
from bot.commands.rankings.daily import DailyCommand
from bot.commands.rankings.hall import add_hall_of_fame_command
from bot.commands.rankings.moderation import add_moderation_commands
from bot.commands.rankings.profile import add_profile_command
from bot.commands.reference import add_reference_commands
from bot.commands.rematch import add_rematch_click
from bot.commands.reviewing import add_review_clicks
from bot.commands.seats import SeatCommands
from bot.commands.server import add_settings_command
from bot.commands.simulations import Simulations
from bot.commands.table_lookup import TableLookup
from bot.commands.tables import add_table_commands
from bot.commands.text_boards import add_look_command, add_text_board_commands
from bot.delivery.blocked_channels import BlockedChannels
from bot.delivery.channel_posts import ChannelPosts
from bot.delivery.delivery import Delivery
from bot.delivery.ephemeral_messages import EphemeralMessages
from bot.delivery.sender import MessageSender
from bot.delivery.uploads import Uploads
from bot.games import GAMES, PACK_FORMATS, RULES, SCREENS
from bot.interactions.ages import InteractionAges
from bot.interactions.answers import Answers
from bot.interactions.gate import InteractionGate
from bot.interactions.handlers import Handlers
from bot.interactions.limits import UserLimits
from bot.interactions.responder import Responder
from bot.interactions.tree import CommandTree
from bot.interactions.which_table import HeldCommands
from bot.monitor import Monitor
from bot.rankings.scorer import Scorer
from bot.runtime.workers import Workers
from bot.scheduling.challenges import Challenges
from bot.scheduling.champion_role import ChampionRole
from bot.scheduling.channel_events import ChannelEvents
from bot.scheduling.duels import DuelStarter
from bot.scheduling.guild_jobs import GuildJobs
from bot.scheduling.league import League
from bot.scheduling.league_channel import LeagueChannel
from bot.scheduling.league_pages import LeaguePages
from bot.scheduling.meeting_expiry import MeetingExpiry
from bot.scheduling.scheduler import Scheduler
from bot.scheduling.sweeps import Sweeps
from bot.scheduling.tournament_games import TournamentGames
from bot.scheduling.tournaments import Tournaments
from bot.screens.night.catalogue import Offers
from bot.screens.rankings.catalogue import Catalogue
from bot.settings import Settings, SettingsError, load_settings
from bot.store import application
from bot.store.channel_posts import ChannelPostStore
from bot.store.database import Database
from bot.store.lifecycle import DatabaseLifecycle
from bot.store.packs import PackStore
from bot.store.player_saves import PlayerSaveStore
from bot.store.posts import PostStore
from bot.store.tables import TableStore
from bot.store.tournaments import TournamentStore
from bot.store.writer import Writer
from bot.tables.computers import Computers
from bot.tables.old_achievements import award_old_games
from bot.tables.records import Records
from bot.tables.referee import Referee
from bot.tables.repeat_limits import RepeatLimits
from bot.tables.restoring import renew_dice_if_restored
from bot.tables.results import ResultRecorder
from bot.tables.supplements import SupplementCheck
from bot.tables.tables import Tables
from bot.tables.tournament_results import TournamentRecorder
from bot.tables.uptime import Uptime

__all__ = ["create_bot"]


def create_bot(settings: Settings | None = None) -> Gamewarden:
    """The real client, not yet connected. Settings default to the environment and `.env`."""
    settings = settings or load_settings()
    kind = ShardedGamewarden if settings.shard_count > 1 else Gamewarden
    return kind(settings, partial(_wire, settings))


def _wire(settings: Settings, client: discord.Client) -> Wiring:
    """Each part is built from those above it."""
    shards = settings.shards

    # Storage, and worker processes. Each kind of long work has its own queue, so that none holds up another.
    database = Database(settings.database_url)
    lifecycle = DatabaseLifecycle(database, shards, settings.upgrade_backup_days, client.close)
    writer = Writer(database)
    store, posts, saves = TableStore(database, writer), PostStore(database, writer), PlayerSaveStore(database)
    thinking, replaying, filming, reading = Workers(), Workers(most=1), Workers(most=1), Workers(most=1)
    simulating = Workers(most=1)

    # Sending to Discord, and each server's league.
    uploads = Uploads(_now)
    sender = MessageSender(client, posts, uploads)
    blocked, sheets = BlockedChannels(client, sender, _now), EphemeralMessages(uploads, _now)
    catalogue = Catalogue(RULES, SCREENS)
    league_pages = LeaguePages(database, catalogue)
    channel_posts = ChannelPosts(client, sender, uploads, ChannelPostStore(database), _now)
    league_channel = LeagueChannel(database, league_pages, channel_posts, _now)
    league = League(database, league_channel, ChampionRole(client, database), blocked, shards, _now)

    # Tables. To hear of their endings, add a listener here.
    uptime = Uptime(database, _now, shards)
    tables = Tables(store, RULES, uptime, shards)
    computers, scorer = Computers(thinking), Scorer(database, RULES)
    campaigns = SavedCampaigns(database, store)
    library = Library(PackStore(database), FileReader(reading), PACK_FORMATS, settings.packs_folder)
    tournament_recorder = TournamentRecorder()
    referee = Referee(
        tables,
        computers,
        RepeatLimits(database, tables),
        SupplementCheck(database),
        [ResultRecorder(scorer), tournament_recorder, league, campaigns],
        _now,
        library,
    )
    records = Records(store, replaying, filming, _now)

    # Delivering tables' messages, and what the bot does unasked.
    delivery = Delivery(tables, posts, sender, blocked, sheets, SCREENS, shards, _now)
    scheduler = Scheduler(database, store, tables, referee, delivery, blocked, uptime, shards, _now)
    sweeps = Sweeps(database, store, scheduler, delivery, uptime, shards, _now)
    guild_jobs = GuildJobs(client, database, league, _now)
    offers = Offers(RULES, SCREENS)
    duels = DuelStarter(client, database, tables, referee, scheduler, offers)
    challenges = Challenges(database, channel_posts, duels, offers, shards, _now)
    tournament_games = TournamentGames(
        TournamentStore(database), tables, referee, scheduler, duels, uptime, _now
    )
    tournaments = Tournaments(client, database, tournament_games, channel_posts, offers, uptime, shards, _now)
    tournament_recorder.watchers.append(tournaments.table_ended)
    meeting_expiry = MeetingExpiry(database, _now)
    monitor = Monitor(database, store, uptime, settings)

    # The way of a command or click.
    limits = UserLimits(_now)
    gate = InteractionGate(limits, InteractionAges(_now), uploads, uptime)
    held = HeldCommands(_now)
    answers = Answers(SCREENS, delivery, sheets, EphemeralMessages(uploads, _now), _now)
    responder = Responder(gate, held, referee, answers, scheduler, blocked, SCREENS)
    tree = CommandTree(client, gate)
    handlers = Handlers(tree, responder, tables)

    # Features, which register their handlers.
    lookup, hints, attachments = TableLookup(tables), Hints(computers, SCREENS), Attachments(limits)
    opener = TableOpener(database, tables, referee, scheduler, limits)
    editions, simulations = Editions(database, library), Simulations(simulating, limits)
    play = discord.app_commands.Group(name="play", description="Start a game")
    games = {}
    for name, plugin in GAMES.items():
        games[name] = GameCommands(
            plugin.rules, plugin.screens, responder, lookup, opener, library, editions, hints
        )
        services = GameServices(
            GameSaves(name, saves, tables, referee, scheduler),
            GameFiles(name, attachments, library),
            partial(Documents.of, database),
            simulations,
        )
        plugin.add_commands(handlers, play, games[name], services)
    handlers.add_group(play)
    add_lobby_clicks(handlers, opener, SCREENS)
    MoveClicks(SCREENS, tables, delivery, scheduler, _now).register(handlers)
    hints.register(handlers)
    Moving(database, referee, SCREENS, _now).register(handlers)
    add_table_commands(handlers, lookup, held, SCREENS, _now)
    add_text_board_commands(handlers, database, tables, referee, scheduler, SCREENS)
    add_look_command(handlers, lookup, SCREENS)
    add_closing_commands(handlers, database, tables, lookup)
    add_agreeing_commands(handlers, lookup)
    add_pausing_commands(handlers, lookup)
    SeatCommands(lookup, opener, SCREENS, _now).register(handlers)
    add_notifications_command(handlers, database, tables, referee, scheduler)
    add_rematch_click(handlers, tables, opener)
    add_review_clicks(handlers, records, SCREENS, limits)
    add_games_night(
        handlers,
        database,
        tables,
        referee,
        opener,
        limits,
        SCREENS,
        offers,
        duels,
        challenges,
        tournaments,
        _now,
    )
    add_campaigns(handlers, database, campaigns, saves, tables, opener, limits)
    finishers = Finishers(database)
    finishers.register(handlers)
    add_leaderboard_command(handlers, database, catalogue, finishers.add_to, _now)
    add_hall_of_fame_command(handlers, database, league_pages, _now)
    add_profile_command(handlers, database, catalogue, _now)
    DailyCommand(database, tables, referee, opener, limits, RULES, catalogue, _now).register(handlers)
    add_moderation_commands(handlers, database, scorer, scheduler, league, tournaments, catalogue, _now)
    add_settings_command(handlers, database, guild_jobs, SCREENS, _now)
    forgetting = [league.forget, challenges.forget, tournaments.forget]
    personal_data = PersonalData(
        database, tables, records, referee, delivery, scheduler, scorer, forgetting, campaigns
    )
    add_privacy_command(handlers, personal_data, limits, settings.privacy_url, settings.contact)
    add_reference_commands(handlers, store, SCREENS, games)
    add_pack_commands(handlers, database, library, editions, attachments, RULES, PACK_FORMATS, SCREENS)

    stop_timers = [
        challenges.stop,
        tournaments.stop,
        sweeps.stop,
        scheduler.stop,
        guild_jobs.stop,
        league.stop,
        meeting_expiry.stop,
    ]
    return Wiring(
        tree,
        responder,
        handlers,
        limits,
        uptime,
        ChannelEvents(
            store,
            tables,
            referee,
            scheduler,
            blocked,
            [challenges.channel_deleted, tournaments.channel_deleted],
        ),
        guild_jobs,
        starting=[
            lifecycle.open,
            partial(_claim_database, database, client, settings),
            library.open,
            partial(award_old_games, database, tables, RULES),
            scorer.clear_backlog,
            meeting_expiry.run,
            # Commands are global, so the process with shard 0 speaks for all.
            *([partial(tree.sync_if_changed, database)] if shards.cover(None) else []),
            uptime.start,
            partial(renew_dice_if_restored, database, store, tables, referee),
            sweeps.start,
            monitor.start,
        ],
        ready=[challenges.take_stock, tournaments.take_stock],
        finishing=[gate.close, *stop_timers, writer.flush],
        releasing=[
            monitor.stop,
            *stop_timers,
            uptime.stop,
            *(workers.stop for workers in (thinking, replaying, filming, reading, simulating)),
            lifecycle.close,
        ],
    )


async def _claim_database(database: Database, client: discord.Client, settings: Settings) -> None:
    own, owners = client.application_id or 0, await application.owners(database)
    if owners and own not in owners and own != settings.application_id:
        raise SettingsError(
            f"DISCORD_TOKEN: it is for application {own}, and the database belongs to application "
            f"{owners[0]}. Use that application's token, or set GAMEWARDEN_DATABASE_URL to another "
            f"database. To move this one on purpose, set GAMEWARDEN_APPLICATION_ID={own} for one start."
        )
    await application.set_owner(database, own)


def _now() -> float:
    return discord.utils.utcnow().timestamp()
