"""Draws at start-up what would otherwise make each game's first board hold up other tables."""

from typing import Any

from bot.screens.contract import GameScreens, Scene
from engine.core.contract import AnyGame
from engine.core.match import Match


def warm_up(game: AnyGame, screens: GameScreens) -> None:
    """The first picture loads the fonts and the SVG renderer, and draws what every board has."""
    options = game.options_type()
    seats = game.seating(options).fewest
    match, _ = Match.start(game, options, seats, "warm up")
    scene: Scene[Any, Any] = Scene(0, None, match.view(None), (), [""] * seats, match.waiting_on, over=False)
    if picture := screens.boards.board(scene).picture:
        picture.drawing.png()
    screens.boards.warm_up()
