"""`/lancer react gear`: calling a reaction that is left to the table."""

import discord
from discord import app_commands

from bot.commands.autocomplete import Labels
from bot.commands.lancer.subcommands import Adder
from bot.screens.lancer.by_hand.pages import or_its_page
from bot.screens.lancer.labels import MANUAL
from bot.screens.matching import resolve
from bot.screens.text import joined
from bot.tables.table import Refusal
from engine.lancer import actions as act
from engine.lancer.rules.manual_reactions import reactions_of
from engine.lancer.rules.systems import name_of
from engine.lancer.situation import View


def add_gear_reactions(add: Adder) -> None:
    def labels(view: View) -> Labels:
        return {
            name: joined(name, MANUAL, view.in_slot(view.unit(action.unit), action.gear).item.text)
            for name, action in _by_name(view).items()
        }

    def read(view: View, reaction: str) -> act.React:
        if not (found := _by_name(view)):
            raise Refusal("None of your gear gives a reaction of its own.")
        return resolve(reaction, found, "reaction")

    @add.group.command(description="Call a manual reaction, and apply it")
    @app_commands.describe(reaction="Which")
    @app_commands.autocomplete(reaction=add.game.completer(labels))
    async def gear(interaction: discord.Interaction, reaction: str) -> None:
        await add.game.submit(interaction, lambda scene: or_its_page(scene, read(scene.view, reaction)))


def _by_name(view: View) -> dict[str, act.React]:
    found = {}
    for action, hook in () if view.seat is None else reactions_of(view, view.seat):
        found[f"{action.unit}: {name_of(view, hook)}"] = action
    return found
