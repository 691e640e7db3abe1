"""The slash commands."""

import discord
from discord import app_commands

from bot.commands.game_desk import GameDesk
from bot.commands.opening import start_solo
from bot.commands.orders import Order, Shortcut
from bot.commands.packs.choosing import WHICH_PACK, options_with_pack, pack_completer
from engine.vorpal import actions as act
from engine.vorpal.game import VORPAL
from engine.vorpal.shortcuts import FIGHT_TO_THE_END
from engine.vorpal.state import Options

_ORDERS: dict[str, tuple[Order, str]] = {
    "fight": (Shortcut(FIGHT_TO_THE_END), "Fight to the end, stopping if your Health gets low"),
    "round": (act.Attack(), "Fight one round"),
    "run": (act.RunAway(), "Run from the monster"),
    "equip": (act.Equip(), "Use the equipment that you found"),
    "discard": (act.Discard(), "Keep your gear, and take the new piece for its points"),
    "leave": (act.Leave(), "Take the Exit and end the game"),
    "deeper": (act.GoDeeper(), "Pass the Exit and go on"),
}


def add_commands(tree: app_commands.CommandTree, play: app_commands.Group, game: GameDesk) -> None:
    @play.command(name=game.name, description="A five-minute solo dungeon")
    @app_commands.describe(
        ask="Stop at every Exit and item, even when the choice is obvious", pack=WHICH_PACK
    )
    @app_commands.autocomplete(pack=pack_completer(game))
    async def start(interaction: discord.Interaction, ask: bool = False, pack: str | None = None) -> None:
        options = (
            options_with_pack(game, interaction.guild_id, pack, {"ask": ask}) if pack else Options(ask=ask)
        )
        await start_solo(game.desk, interaction, VORPAL, options)

    group = app_commands.Group(name="vorpal", description="Quest for the Vorpal Laserblaster actions")
    for name, (order, description) in _ORDERS.items():
        game.add_plain(group, name, description, order)
    game.add_hint(group)
    tree.add_command(group)
