"""The registry. A new game is one more line here."""

from collections.abc import Callable
from typing import NamedTuple

from discord import app_commands

from bot.commands.game_commands import GameCommands
from bot.commands.game_services import GameServices
from bot.commands.lancer import commands as lancer_commands
from bot.commands.ultra_warrior import commands as ultra_warrior_commands
from bot.commands.vorpal import commands as vorpal_commands
from bot.commands.warp_lancer import commands as warp_lancer_commands
from bot.interactions.handlers import Handlers
from bot.screens.contract import GameScreens
from bot.screens.lancer.screens import LANCER_SCREENS
from bot.screens.ultra_warrior.screens import ULTRA_WARRIOR_SCREENS
from bot.screens.vorpal.screens import VORPAL_SCREENS
from bot.screens.warp_lancer.screens import WARP_LANCER_SCREENS
from engine.core.contract import AnyGame
from engine.files.packs import AnyFormat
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
    screens: GameScreens
    add_commands: Callable[[Handlers, app_commands.Group, GameCommands, GameServices], None]
    """Registers the game's own commands, and its entry to the `/play` group."""
    packs: AnyFormat | None = None


_PLUGINS = [
    GamePlugin(VORPAL, VORPAL_SCREENS, vorpal_commands.add_commands, DECKS),
    GamePlugin(ULTRA_WARRIOR, ULTRA_WARRIOR_SCREENS, ultra_warrior_commands.add_commands, SCENARIO_FILES),
    GamePlugin(WARP_LANCER, WARP_LANCER_SCREENS, warp_lancer_commands.add_commands, CARD_SETS),
    GamePlugin(LANCER, LANCER_SCREENS, lancer_commands.add_commands, CONTENT_PACKS),
]
GAMES = {plugin.rules.name: plugin for plugin in _PLUGINS}
PACK_FORMATS = {name: plugin.packs for name, plugin in GAMES.items() if plugin.packs}
RULES = {name: plugin.rules for name, plugin in GAMES.items()}
SCREENS = {name: plugin.screens for name, plugin in GAMES.items()}
