"""The controls that every solo game has."""

from typing import Any

from discord import ButtonStyle

from bot.screens.contract import Scene
from bot.screens.refs import Verb
from bot.screens.screen import Button
from bot.screens.text import joined


def aid_buttons(scene: Scene[Any, Any], sheet: str) -> list[Button]:
    """`sheet` labels the button that opens the game's sheet."""
    return [
        Button("Hint", scene.ref(Verb.HINT)),
        Button(sheet, scene.ref(Verb.SHEET)),
        Button("How to play", scene.ref(Verb.HELP)),
    ]


def ending_buttons(scene: Scene[Any, Any]) -> list[Button]:
    return [
        Button("Play again", scene.ref(Verb.AGAIN), ButtonStyle.success),
        Button("Step through", scene.ref(Verb.STEP)),
        Button("Download the record", scene.ref(Verb.RECORD)),
    ]


def footer(scene: Scene[Any, Any]) -> str:
    source = (
        "Cards from a pack, so unranked" if scene.custom else "An original set, not the publisher's cards"
    )
    return joined(f"Table {scene.table_id}", source)
