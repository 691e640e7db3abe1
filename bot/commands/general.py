"""The commands that are the same in every game."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands import closing
from bot.commands.desk import Desk
from bot.commands.finding import MOST_CHOICES, find_table, table_choices, table_in_channel
from bot.screens import rulebook
from bot.screens.contract import scene_of
from bot.screens.leaderboard import leaderboard_screen
from bot.screens.roll import roll_screen
from bot.screens.text import joined, plain, quoted
from bot.tables import lobby, turns
from bot.tables.table import Refusal
from engine.core import notation
from engine.core.dice import SeededDice

WHICH_TABLE = "Which table, if you are at several"
_LONGEST_QUERY = 100


def add_table_commands(tree: app_commands.CommandTree, desk: Desk) -> None:
    @tree.command(description="Post the board again, or see it as text or as the full map")
    @app_commands.describe(form="Text and the full map are shown to you alone")
    async def board(
        interaction: discord.Interaction, form: Literal["picture", "text", "full"] = "picture"
    ) -> None:
        async with desk.answering(interaction) as reply:
            table = desk.referee.read(await table_in_channel(desk.referee, interaction, or_last=True))
            if form == "picture":
                await desk.show_board(reply, table)
            else:
                await reply.privately(desk.screens_of(table).page(scene_of(table, None), form))

    @tree.command(description="See what only you may see")
    @app_commands.describe(table=WHICH_TABLE)
    async def sheet(interaction: discord.Interaction, table: str | None = None) -> None:
        async with desk.answering(interaction) as reply:
            await desk.show_sheet(
                reply, desk.referee.read(await find_table(desk.referee, interaction, table))
            )

    @tree.command(description="Take back your last action, if it rolled and revealed nothing")
    @app_commands.describe(table=WHICH_TABLE)
    async def undo(interaction: discord.Interaction, table: str | None = None) -> None:
        async with desk.answering(interaction) as reply:
            row = await find_table(desk.referee, interaction, table)
            await desk.referee.change(row.id, lambda loaded: turns.undo(loaded, reply.user_id))
            await desk.tell(reply, row.id, "Taken back.")

    @tree.command(description="Give up the game")
    @app_commands.describe(table=WHICH_TABLE)
    async def resign(interaction: discord.Interaction, table: str | None = None) -> None:
        async with desk.answering(interaction) as reply:
            await closing.ask_to_resign(desk, reply, await find_table(desk.referee, interaction, table))

    @tree.command(description="Moderators: close this channel's table with no result")
    async def end(interaction: discord.Interaction) -> None:
        async with desk.answering(interaction) as reply:
            await closing.ask_to_end(desk, reply, await table_in_channel(desk.referee, interaction))

    @sheet.autocomplete("table")
    @undo.autocomplete("table")
    @resign.autocomplete("table")
    async def own_tables(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await table_choices(desk.referee, interaction, typed)


def add_reference_commands(tree: app_commands.CommandTree, desk: Desk) -> None:
    books = {screens.title: screens.topics() for screens in desk.screens.values()}
    entries = {joined(topic.title, game): (game, topic) for game in books for topic in books[game]}
    topics = {name: topic for name, (_, topic) in entries.items()}

    @tree.command(name="help", description="What Gamewarden plays, and how to start")
    async def show_help(interaction: discord.Interaction) -> None:
        async with desk.answering(interaction) as reply:
            await reply.privately(rulebook.help_screen({name: s.pitch for name, s in desk.screens.items()}))

    @tree.command(description="Search the rules")
    @app_commands.describe(topic="Any word, such as shield or forest")
    async def rules(interaction: discord.Interaction, topic: str | None = None) -> None:
        async with desk.answering(interaction) as reply:
            if topic is None:
                await reply.privately(rulebook.contents_screen(books))
                return
            found = rulebook.search(topics, topic[:_LONGEST_QUERY])
            if not found:
                raise Refusal(f"No rule mentions {quoted(topic)}. `/rules` with no topic lists them all.")
            await reply.privately(
                rulebook.topic_screen(*entries[found[0]], [topics[n].title for n in found[1:4]])
            )

    @rules.autocomplete("topic")
    async def matching_topics(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        found = rulebook.search(topics, typed[:_LONGEST_QUERY])
        return [Choice(name=name, value=name) for name in found[:MOST_CHOICES]]

    @tree.command(description="Roll dice for everyone to see")
    @app_commands.describe(dice="Such as 3d6+2, 4d6kh3 or d20-1d6")
    async def roll(interaction: discord.Interaction, dice: str) -> None:
        async with desk.answering(interaction) as reply:
            try:
                rolls = notation.roll(dice, SeededDice(lobby.new_seed()))
            except notation.NotationError as error:
                raise Refusal(plain(str(error))) from None
            await reply.publicly(roll_screen(rolls))

    @tree.command(description="This server's results")
    @app_commands.describe(game="One game, or leave it out for all")
    @app_commands.choices(
        game=[Choice(name=screens.title, value=name) for name, screens in desk.screens.items()]
    )
    async def leaderboard(interaction: discord.Interaction, game: str | None = None) -> None:
        async with desk.answering(interaction) as reply:
            if interaction.guild_id is None:
                raise Refusal("Leaderboards belong to servers. Use this command in one.")
            members = await desk.results.totals(interaction.guild_id, game)
            title = desk.screens[game].title if game else "All games"
            await reply.publicly(leaderboard_screen(title, members, reply.user_id))
