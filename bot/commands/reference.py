"""The commands that need no table."""

from collections.abc import Mapping

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands.autocomplete import MOST_CHOICES
from bot.delivery.reply import Reply
from bot.interactions.handlers import Handlers
from bot.screens import rulebook
from bot.screens.contract import GameScreens
from bot.screens.help import help_screen
from bot.screens.roll import roll_screen
from bot.screens.text import joined, plain, quoted
from bot.tables import lobby
from bot.tables.table import Refusal
from bot.tables.tables import Tables
from engine.core import notation
from engine.core.dice import SeededDice
from engine.core.letters import ordinary

_LONGEST_QUERY = 100


def add_reference_commands(
    handlers: Handlers, tables: Tables, screens_by_game: Mapping[str, GameScreens]
) -> None:
    books = {screens.about.title: screens.about.topics() for screens in screens_by_game.values()}
    entries = {joined(topic.title, game): (game, topic) for game in books for topic in books[game]}
    topics = {name: topic for name, (_, topic) in entries.items()}

    async def search(interaction: discord.Interaction, query: str) -> list[str]:
        """Topics of the game in this channel come first."""
        row = await tables.in_channel(interaction.channel_id or 0)
        playing = screens_by_game[row.game].about.title if row and row.game in screens_by_game else None
        return rulebook.search(
            topics,
            ordinary(query[:_LONGEST_QUERY]),
            {name for name in entries if entries[name][0] == playing},
        )

    @handlers.command("help", "What Gamewarden plays, and how to start")
    async def show_help(reply: Reply) -> None:
        pitches = {name: screens.about.pitch for name, screens in screens_by_game.items()}
        notices = [screens.about.notice for screens in screens_by_game.values() if screens.about.notice]
        manages = reply.interaction.permissions.manage_guild
        await reply.privately(help_screen(pitches, notices, manages=manages))

    @handlers.command("rules", "Search the rules")
    @app_commands.describe(topic="Any word, such as shield or forest")
    async def rules(reply: Reply, topic: str | None = None) -> None:
        if topic is None:
            await reply.privately(rulebook.contents_screen(books))
            return
        found = await search(reply.interaction, topic)
        if not found:
            raise Refusal(f"No rule mentions {quoted(topic)}. `/rules` with no topic lists them all.")
        game, best = entries[found[0]]
        related = [topics[name].title for name in found[1:] if entries[name][0] == game]
        await reply.privately(rulebook.topic_screen(game, best, related[:3]))

    @rules.autocomplete("topic")
    async def matching_topics(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        found = await search(interaction, typed)
        return [Choice(name=name, value=name) for name in found[:MOST_CHOICES]]

    @handlers.command("roll", "Roll dice for everyone to see")
    @app_commands.describe(dice="Such as 3d6+2, 1d20+5 adv, 6x 4d6kh3 or 2d6 # damage")
    async def roll(reply: Reply, dice: str) -> None:
        try:
            rolls = notation.roll(dice, SeededDice(lobby.new_seed()))
        except notation.NotationError as error:
            raise Refusal(plain(str(error))) from None
        await reply.publicly(roll_screen(rolls))
