"""The controls and lines that the games have in common."""

from typing import Any

from discord import ButtonStyle

from bot.screens.contract import Scene
from bot.screens.refs import Ref, Verb
from bot.screens.screen import Button, Option, Select
from bot.screens.text import timestamp


def more_menu(scene: Scene[Any, Any], *own: Option) -> Select:
    """The last row of every board: all that helps and moves nothing, with the game's `own` pages."""
    price = (
        "It makes this ranked game count as a loss" if scene.hint_concedes else "What the computer would do"
    )
    hint = [Option("Hint", scene.ref(Verb.HINT), price, "💡")] if scene.hints and not scene.over else []
    shared = [
        Option("How to play", scene.ref(Verb.HELP), emoji="📖"),
        Option("Board as text", scene.ref(Verb.TEXT_BOARDS), "Once, or in every game", "🔤"),
        Option("About this table", scene.ref(Verb.ABOUT), "Its ranking, its clock and its dice", "🔒"),
    ]
    return Select("Hint, help and more…" if hint else "Help and more…", [*hint, *own, *shared])


def ending_buttons(scene: Scene[Any, Any]) -> list[Button]:
    """A rematch or a record would give away what the game never revealed."""
    steps, record = review_buttons(scene.table_id)
    again = Button("Play again", scene.ref(Verb.AGAIN), ButtonStyle.success)
    return [steps] if scene.keeps_secrets else [again, steps, record]


def review_buttons(table_id: int) -> list[Button]:
    return [
        Button("Step through", Ref(Verb.STEP, table_id)),
        Button("Download the record", Ref(Verb.RECORD, table_id)),
    ]


def time_left(deadline: float) -> str:
    return f"⏰ Time runs out {timestamp(deadline)}."
