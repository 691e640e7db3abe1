"""`/notifications`: where a member hears that a game waits for them."""

from contextlib import suppress

from discord import app_commands
from discord.app_commands import Choice

from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.scheduling.scheduler import Scheduler
from bot.screens.notifications import FEATURE, choice
from bot.screens.screen import Screen
from bot.store import preferences
from bot.store.database import Database
from bot.tables.referee import Referee
from bot.tables.requests.play import ChooseNotifications
from bot.tables.saving import UnreadableTable
from bot.tables.table import Notify, Refusal
from bot.tables.tables import Tables

_PLACES = {"dm": "By DM", "channel": "In the game's channel", "clock": "In the channel only on a live clock"}


def add_notifications_command(
    handlers: Handlers, database: Database, tables: Tables, referee: Referee, scheduler: Scheduler
) -> None:
    async def choose(user_id: int, picked: str | None) -> Screen:
        """With nothing picked, it only shows the choice."""
        if picked not in _PLACES:
            chosen = (await preferences.of(database, user_id)).notify
            return choice(Notify(chosen) if chosen else None)
        where = Notify(picked) if picked in tuple(Notify) else None
        await preferences.choose(database, user_id, notify=where and where.value)
        await preferences.try_dms_again(database, user_id)
        for row in await tables.live_with(user_id):
            with suppress(Refusal, UnreadableTable):
                await referee.submit(await tables.read(row), ChooseNotifications(user_id, where))
                scheduler.wake(row.id)
        return choice(where)

    @handlers.command("notifications", "Hear of your turn by DM or in the channel")
    @app_commands.describe(where="Leave it out to see your choice")
    @app_commands.choices(where=[Choice(name=name, value=value) for value, name in _PLACES.items()])
    async def command(reply: Reply, where: str | None = None) -> None:
        await reply.privately(await choose(reply.user_id, where))

    async def on_click(click: Click) -> None:
        screen = await choose(click.user_id, click.ref.argument)
        await (click.reply.update if click.reply.is_on_a_question else click.reply.privately)(screen)

    handlers.on_feature(FEATURE, on_click)
