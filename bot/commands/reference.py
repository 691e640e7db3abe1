"""The commands that need no table."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands.autocomplete import MOST_CHOICES
from bot.interactions.responder import Desk
from bot.screens import rulebook
from bot.screens.help import help_screen
from bot.screens.roll import roll_screen
from bot.screens.text import joined, plain, quoted
from bot.tables import lobby
from bot.tables.table import Refusal
from engine.core import notation
from engine.core.dice import SeededDice
from engine.core.letters import ordinary

_LONGEST_QUERY = 100


def add_reference_commands(tree: app_commands.CommandTree, desk: Desk) -> None:
    books = {screens.title: screens.topics() for screens in desk.screens.values()}
    entries = {joined(topic.title, game): (game, topic) for game in books for topic in books[game]}
    topics = {name: topic for name, (_, topic) in entries.items()}

    async def search(interaction: discord.Interaction, query: str) -> list[str]:
        """Topics of the game in this channel come first."""
        row = await desk.referee.in_channel(interaction.channel_id or 0)
        playing = desk.screens[row.game].title if row and row.game in desk.screens else None
        return rulebook.search(
            topics,
            ordinary(query[:_LONGEST_QUERY]),
            {name for name in entries if entries[name][0] == playing},
        )

    @tree.command(name="help", description="What Gamewarden plays, and how to start")
    async def show_help(interaction: discord.Interaction) -> None:
        async with desk.answering(interaction) as reply:
            pitches = {name: screens.pitch for name, screens in desk.screens.items()}
            notices = [screens.notice for screens in desk.screens.values() if screens.notice]
            manages = interaction.permissions.manage_guild
            await reply.privately(help_screen(pitches, notices, manages=manages))

    @tree.command(description="Search the rules")
    @app_commands.describe(topic="Any word, such as shield or forest")
    async def rules(interaction: discord.Interaction, topic: str | None = None) -> None:
        async with desk.answering(interaction) as reply:
            if topic is None:
                await reply.privately(rulebook.contents_screen(books))
                return
            found = await search(interaction, topic)
            if not found:
                raise Refusal(f"No rule mentions {quoted(topic)}. `/rules` with no topic lists them all.")
            game, best = entries[found[0]]
            related = [topics[name].title for name in found[1:] if entries[name][0] == game]
            await reply.privately(rulebook.topic_screen(game, best, related[:3]))

    @rules.autocomplete("topic")
    async def matching_topics(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        found = await search(interaction, typed)
        return [Choice(name=name, value=name) for name in found[:MOST_CHOICES]]

    @tree.command(description="Roll dice for everyone to see")
    @app_commands.describe(dice="Such as 3d6+2, 1d20+5 adv, 6x 4d6kh3 or 2d6 # damage")
    async def roll(interaction: discord.Interaction, dice: str) -> None:
        async with desk.answering(interaction) as reply:
            try:
                rolls = notation.roll(dice, SeededDice(lobby.new_seed()))
            except notation.NotationError as error:
                raise Refusal(plain(str(error))) from None
            await reply.publicly(roll_screen(rolls))
