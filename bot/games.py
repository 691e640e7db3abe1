"""The registry. A new game is one more line here."""

from collections.abc import Callable
from typing import NamedTuple

from discord import app_commands

from bot.commands.game_commands import GameCommands
from bot.commands.lancer import commands as lancer_commands
from bot.commands.ultra_warrior import commands as ultra_warrior_commands
from bot.commands.vorpal import commands as vorpal_commands
from bot.commands.warp_lancer import commands as warp_lancer_commands
from bot.screens.contract import AnyScreens
from bot.screens.lancer.screens import LancerScreens
from bot.screens.ultra_warrior.screens import UltraWarriorScreens
from bot.screens.vorpal.screens import VorpalScreens
from bot.screens.warp_lancer.screens import WarpLancerScreens
from engine.core.contract import AnyGame
from engine.core.packs import AnyFormat
from engine.lancer.game import LANCER
from engine.lancer.packs import CONTENT_PACKS
from engine.ultra_warrior.game import ULTRA_WARRIOR
from engine.ultra_warrior.packs import SCENARIO_FILES
from engine.vorpal.game import VORPAL
from engine.vorpal.packs import DECKS
from engine.warp_lancer.game import WARP_LANCER
from engine.warp_lancer.packs import CARD_SETS


class GamePlugin(NamedTuple):
    rules: AnyGame
    screens: AnyScreens
    add_commands: Callable[[app_commands.CommandTree, app_commands.Group, GameCommands], None]
    """Adds the game's own commands to the tree, and its entry to the `/play` group."""
    packs: AnyFormat | None = None


_KITS = [
    GamePlugin(VORPAL, VorpalScreens(), vorpal_commands.add_commands, DECKS),
    GamePlugin(ULTRA_WARRIOR, UltraWarriorScreens(), ultra_warrior_commands.add_commands, SCENARIO_FILES),
    GamePlugin(WARP_LANCER, WarpLancerScreens(), warp_lancer_commands.add_commands, CARD_SETS),
    GamePlugin(LANCER, LancerScreens(), lancer_commands.add_commands, CONTENT_PACKS),
]
GAMES = {kit.rules.name: kit for kit in _KITS}
PACK_FORMATS = {name: kit.packs for name, kit in GAMES.items() if kit.packs}
