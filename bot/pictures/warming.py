"""Pays at start-up for what would otherwise make the first picture slow."""

from bot.pictures import dice
from bot.pictures.canvas import Canvas
from bot.pictures.themes import LEAGUE


def warm_up() -> None:
    """Loads Pillow's PNG reader, the fonts and the SVG renderer."""
    canvas = Canvas(LEAGUE, 100, 100)
    canvas.icon("🎲", 50, 50, 32)
    canvas.text("Ready", 0, 50)
    dice.d20(canvas, 50, 50, 20)
    canvas.png()
