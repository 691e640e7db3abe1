"""The computer players by name, and the scripted plans that they are measured against."""

from collections.abc import Callable, Mapping

from engine.core.dice import Stream
from engine.ultra_warrior.actions import Action
from engine.ultra_warrior.computer.hard import player as hard
from engine.ultra_warrior.computer.heuristics import EASY, NORMAL
from engine.ultra_warrior.computer.plans import RUSHER, SKIRMISHER, SNIPER
from engine.ultra_warrior.state import View

COMPUTERS: Mapping[str, Callable[[View, Stream], Action]] = {
    "easy": EASY.choose,
    "normal": NORMAL.choose,
    "hard": hard.choose,
}
PLANS: Mapping[str, Callable[[View, Stream], Action]] = {
    "sniper": SNIPER.choose,
    "skirmisher": SKIRMISHER.choose,
    "rusher": RUSHER.choose,
}
