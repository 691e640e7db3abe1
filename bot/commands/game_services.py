"""What a game's own features are built from. Only its `add_commands` sees this, and hands each its share."""

from collections.abc import Callable
from typing import NamedTuple

from bot.commands.documents import Documents
from bot.commands.game_files import GameFiles
from bot.commands.game_saves import GameSaves
from bot.commands.simulations import Simulations
from bot.store.documents import DocumentKind


class GameServices(NamedTuple):
    saves: GameSaves
    files: GameFiles
    documents: Callable[[DocumentKind], Documents]
    simulations: Simulations
