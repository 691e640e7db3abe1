"""The commands that show and correct a server's results."""

from discord import app_commands

from bot.interactions.responder import Desk
from bot.commands.rankings.boards import add_leaderboard_command
from bot.commands.rankings.daily import add_daily_command
from bot.commands.rankings.moderation import add_moderation_commands
from bot.commands.rankings.profile import add_profile_command
from bot.screens.rankings.boards import Catalogue


def add_ranking_commands(tree: app_commands.CommandTree, desk: Desk, catalogue: Catalogue) -> None:
    for add in (add_leaderboard_command, add_profile_command, add_daily_command, add_moderation_commands):
        add(tree, desk, catalogue)
