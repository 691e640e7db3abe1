"""`/daily`."""

from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands import opening
from bot.commands.access import require_game_channel, require_guild
from bot.interactions.responder import Desk
from bot.interactions.gate import Limit
from bot.delivery import errors
from bot.delivery.reply import Reply
from bot.rankings import daily
from bot.rankings.report import Report
from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.rankings import daily as screens
from bot.screens.rankings.boards import Catalogue
from bot.screens.refs import Ref
from bot.screens.text import timestamp
from bot.store import guilds
from bot.store.days import AlreadyAttempted, Day
from bot.store.tables import PRIVATE, ClaimTaken
from bot.tables import lobby
from bot.tables.saving import UnreadableTable
from bot.tables.table import Refusal, Status, Table
from engine.core.dice import SeededDice, Stream


def add_daily_command(tree: app_commands.CommandTree, desk: Desk, catalogue: Catalogue) -> None:
    @tree.command(
        name="daily", description="Today's challenge: the same deal for the whole server, once each"
    )
    @app_commands.describe(game="Play it at once. Leave it out for the day's board")
    @app_commands.choices(
        game=[Choice(name=desk.screens[game].title, value=game) for game in catalogue.dailies]
    )
    async def command(interaction: discord.Interaction, game: str | None = None) -> None:
        async with desk.answering(interaction) as reply:
            await (_play(desk, reply, game) if game else _show_day(desk, catalogue, reply))

    async def today(reply: Reply, refs: list[Ref], text: str) -> None:
        await _show_day(desk, catalogue, reply)

    async def play(reply: Reply, refs: list[Ref], text: str) -> None:
        if refs[0].argument not in catalogue.dailies:
            raise Refusal(UNKNOWN_CONTROL)
        await _play(desk, reply, refs[0].argument)

    async def show(reply: Reply, refs: list[Ref], text: str) -> None:
        await desk.show_board(reply, await desk.referee.catch_up(refs[0].table_id))

    async def share(reply: Reply, refs: list[Ref], text: str) -> None:
        await _share(desk, catalogue, reply, await desk.referee.load(refs[0].table_id))

    desk.asides.update({screens.TODAY: today, screens.PLAY: play, screens.SHOW: show, screens.SHARE: share})


async def _today(desk: Desk, reply: Reply) -> Day:
    guild_id = require_guild(reply.interaction, "Dailies")
    return await daily.today(desk.database, guild_id, desk.referee.clock(), lobby.new_seed)


async def _runs(desk: Desk, day: Day, user_id: int, game: str) -> tuple[Table | None, Table | None]:
    """Today's, and the last one before it.

    A run that was begun under a wrong date may outlast its real day. It stands in for today's until it is
    finished, so that it is neither lost nor left open beside another.
    """
    runs = {}
    for row in await desk.referee.store.last_private(day.guild_id, user_id, game, most=2):
        with suppress(UnreadableTable):
            table = await desk.referee.catch_up(row.id)
            is_todays = table.daily is not None and table.daily.date == day.date
            if not (is_todays and table.bookkeeping.restored_from):  # A restore closed it, and dealt the day again.
                runs[is_todays or table.status is Status.PLAYING] = table
    return runs.get(True), runs.get(False)


async def _show_day(desk: Desk, catalogue: Catalogue, reply: Reply) -> None:
    day = await _today(desk, reply)
    runs = {game: await _runs(desk, day, reply.user_id, game) for game in catalogue.dailies}
    streaks = await daily.streaks(desk.standings, day.guild_id, reply.user_id, day.date)
    challenges = [
        screens.Challenge(
            listing,
            await desk.standings.page(listing.board(day.guild_id), day.date, 0, reply.user_id),
            streaks.get(game, 0),
            *runs[game],
        )
        for game, listing in catalogue.dailies.items()
    ]
    await reply.privately(screens.daily_screen(catalogue, day, challenges))


async def _play(desk: Desk, reply: Reply, name: str) -> None:
    """Begin the caller's one attempt, or bring back the one that is under way."""
    day = await _today(desk, reply)
    # This also ends yesterday's, which a streak needs.
    table, _ = await _runs(desk, day, reply.user_id, name)
    # A wrong clock can make a date begin twice, and the second time its tokens are new.
    if table is None and not await desk.results.has_played(day.guild_id, reply.user_id, name, day.date):
        require_game_channel(reply.interaction, await guilds.get(desk.database, day.guild_id))
        desk.door.count(Limit.GAMES, reply.user_id)
        game, seed = desk.referee.games[name], daily.seed(day, name)
        table = await opening.new_table(desk, reply, game, game.daily(Stream(SeededDice(seed), "options")))
        table = replace(table, channel_id=PRIVATE, daily=Daily(date=day.date, ends_at=day.ends_at))
        try:
            table = await desk.referee.open_daily(table, seed, daily.attempt_token(day, name, reply.user_id))
        except (ClaimTaken, AlreadyAttempted):
            table, _ = await _runs(desk, day, reply.user_id, name)
    if table is None or table.status is not Status.PLAYING:
        raise Refusal(f"You have had today's attempt. Try again {timestamp(day.ends_at)}, or see `/daily`.")
    await desk.show_board(reply, table)


async def _share(desk: Desk, catalogue: Catalogue, reply: Reply, table: Table) -> None:
    table.require_seat(reply.user_id)
    listing, date = catalogue.dailies[table.game.name], table.daily.date if table.daily else ""
    page = await desk.standings.page(listing.board(table.guild_id or 0), date, 0, reply.user_id)
    if page.own is None or listing.ladder is None:
        raise Refusal("That run has no result to share.")
    screen = screens.share_screen(
        catalogue.titles[listing.game], listing.ladder, date, page.own, page.members
    )
    shared = Report(shared=True).model_dump_json()
    if not await desk.results.swap_report(table.id, None, shared):
        raise Refusal("You have shared that run already.")
    try:
        await reply.publicly(screen)
    except errors.FAILURES:
        await desk.results.swap_report(table.id, shared, None)
        raise
