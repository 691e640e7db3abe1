"""The slash commands."""

import discord
from discord import app_commands

from bot.commands.game_commands import GameCommands
from bot.commands.submit import Order, Shortcut
from bot.commands.packs.choosing import WHICH_PACK
from engine.vorpal import actions as act
from engine.vorpal.shortcuts import FIGHT_TO_THE_END

_ORDERS: dict[str, tuple[Order, str]] = {
    "fight": (Shortcut(FIGHT_TO_THE_END), "Fight to the end, stopping if your Health gets low"),
    "round": (act.Attack(), "Fight one round"),
    "run": (act.RunAway(), "Run from the monster"),
    "equip": (act.Equip(), "Use the equipment that you found"),
    "discard": (act.Discard(), "Keep your gear, and take the new piece for its points"),
    "leave": (act.Leave(), "Take the Exit and end the game"),
    "deeper": (act.GoDeeper(), "Pass the Exit and go on"),
}


def add_commands(tree: app_commands.CommandTree, play: app_commands.Group, game: GameCommands) -> None:
    @play.command(name=game.name, description="A five-minute solo dungeon")
    @app_commands.describe(
        ask="Stop at every Exit and item, even when the choice is obvious", pack=WHICH_PACK
    )
    @app_commands.autocomplete(pack=game.packs)
    async def start(interaction: discord.Interaction, ask: bool = False, pack: str | None = None) -> None:
        await game.play(interaction, {"ask": ask}, pack, solo=True)

    group = app_commands.Group(name="vorpal", description="Quest for the Vorpal Laserblaster actions")
    game.add_each(group, _ORDERS)
    game.add_hint(group)
    tree.add_command(group)
