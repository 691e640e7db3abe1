"""The slash commands."""

from discord import app_commands

from bot.commands.game_commands import GameCommands
from bot.commands.game_services import GameServices
from bot.commands.packs.choosing import WHICH_PACK
from bot.delivery.reply import Reply
from bot.interactions.handlers import Handlers
from bot.interactions.intents import Intent
from bot.tables.requests.play import Order, Shortcut
from engine.vorpal import actions as act
from engine.vorpal.shortcuts import FIGHT_TO_THE_END

_ORDERS: dict[str, tuple[Order, str]] = {
    "fight": (Shortcut(FIGHT_TO_THE_END), "Fight to the end, pausing at low Health"),
    "round": (act.Attack(), "Fight one round"),
    "run": (act.RunAway(), "Run from the monster"),
    "equip": (act.Equip(), "Use the equipment that you found"),
    "discard": (act.Discard(), "Keep your gear, and score the new piece"),
    "leave": (act.Leave(), "Take the Exit and end the game"),
    "deeper": (act.GoDeeper(), "Pass the Exit and go on"),
}


def add_commands(handlers: Handlers, play: app_commands.Group, game: GameCommands, _: GameServices) -> None:
    @handlers.command(game.name, "A five-minute solo dungeon", play)
    @app_commands.describe(ask="Stop at every Exit and item, however obvious", pack=WHICH_PACK)
    @app_commands.autocomplete(pack=game.packs)
    async def start(reply: Reply, ask: bool = False, pack: str | None = None) -> Intent | None:
        return await game.open_table(reply, {"ask": ask}, pack, solo=True)

    group = app_commands.Group(name="vorpal", description="Quest for the Vorpal Laserblaster actions")
    game.add_each(group, _ORDERS)
    game.add_hint(group)
    handlers.add_group(group)
