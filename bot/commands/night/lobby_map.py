"""The map of a lobby that is too crowded to show it."""

from collections.abc import Mapping

from bot.interactions.handlers import Click, Handlers
from bot.screens.contract import GameScreens
from bot.screens.lobby import MAP, map_screen
from bot.tables.table import Refusal, Status


def add_lobby_map(handlers: Handlers, screens: Mapping[str, GameScreens]) -> None:
    async def show(click: Click) -> None:
        if click.table.status is not Status.LOBBY:
            raise Refusal("That lobby is no longer open.")
        await click.reply.privately(map_screen(click.table, screens[click.table.game.name]))

    handlers.on_feature(MAP, show)
