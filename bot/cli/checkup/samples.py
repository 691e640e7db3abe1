"""A board of each game as it opens, for a game that is stored nowhere."""

from dataclasses import replace

from bot.games import GamePlugin
from bot.screens import table as table_screens
from bot.screens.screen import Screen
from bot.tables import lobby, turns
from bot.tables.table import Player, Table
from bot.tables.venues import Channel

_NO_TABLE = 0
"""Stored tables are numbered from 1, so a sample's controls act on none."""
_PLAYER = Player(name="Sample player", user_id=1)
_SEED = "sample"


def sample_board(plugin: GamePlugin) -> Screen:
    table = Table(plugin.rules, plugin.rules.options_type(), Channel(None, 0), (_PLAYER,), id=_NO_TABLE)
    rivals = [Player.of_level(lobby.DEFAULT_LEVEL)] * (table.seating.fewest - 1)
    table = lobby.start(replace(table, players=(_PLAYER, *rivals)), 1, _SEED)
    while seats := turns.computer_to_move(table):
        table = turns.act(table, seats[0], table.require_match().think(seats[0], lobby.DEFAULT_LEVEL))
    return table_screens.board(table, plugin.screens)
