"""`/hall-of-fame`."""

from collections.abc import Callable

from bot.commands.access import require_guild
from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.rankings import seasons
from bot.scheduling.league_pages import LeaguePages
from bot.screens.rankings.hall import HALL, WINNERS, hall_screen
from bot.screens.screen import Screen
from bot.store import guilds
from bot.store.database import Database
from bot.store.standings import StandingStore
from bot.tables.table import Refusal

_HALLS = "Halls of fame"


def add_hall_of_fame_command(
    handlers: Handlers, database: Database, pages: LeaguePages, clock: Callable[[], float]
) -> None:
    async def hall(reply: Reply, number: int) -> Screen:
        guild_id = require_guild(reply.interaction, _HALLS)
        season = seasons.current(await guilds.get(database, guild_id), clock())
        champions = await StandingStore(database).champions(guild_id, before=season)
        return hall_screen(champions, await pages.records(guild_id), number, reply.user_id)

    @handlers.command("hall-of-fame", "This server's champions and records")
    async def hall_of_fame(reply: Reply) -> None:
        await reply.publicly(await hall(reply, 0))

    async def turn_the_page(click: Click) -> None:
        reply = click.reply
        number, owner = map(int, click.ref.argument.split("/"))
        await (reply.update if owner == reply.user_id else reply.privately)(await hall(reply, number))

    async def show_winners(click: Click) -> None:
        screen = await pages.winners(require_guild(click.reply.interaction, _HALLS), click.ref.argument)
        if screen is None:
            raise Refusal("That season no longer has a winner.")
        await click.reply.privately(screen)

    handlers.on_feature(HALL, turn_the_page)
    handlers.on_feature(WINNERS, show_winners)
