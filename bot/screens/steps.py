"""One step of a finished game, with the controls to move through it."""

from collections.abc import Mapping
from dataclasses import replace

from bot.screens.contract import GameScreens, scene_of
from bot.screens.refs import Ref, Verb
from bot.screens.screen import MOST_OPTIONS, Button, Option, Row, Screen, Select
from bot.screens.text import last_lines
from bot.tables.table import Status, Table
from engine.core.playback import Replay

_LINES = 16


def step_screen(
    table: Table, screens: GameScreens, played: Replay, step: int, chapters: Mapping[int, str]
) -> Screen:
    """The board as it then stood, under all that the step caused, secrets included."""
    steps = table.require_match().moves - 1

    def to(number: int, control: str) -> Ref:
        """Two controls may lead to the same step, and their ids must still differ."""
        return Ref(Verb.STEP, table.id, control, str(min(max(number, 0), steps)))

    status = Status.OVER if played.match.outcome else Status.PLAYING
    scene = scene_of(replace(table, match=played.match, status=status).with_timing(awaited={}), None)
    told = last_lines(screens.boards.narrate(replace(scene, events=played.events)), _LINES, 1800)
    stride = max(1, -(-len(chapters) // MOST_OPTIONS))
    jumps = [Option(name or "The start", to(n, "jump"), f"Step {n}") for n, name in chapters.items()]
    rows: list[Row] = [
        [
            Button("First", to(0, "first"), disabled=step == 0),
            Button("Back", to(step - 1, "back"), disabled=step == 0),
            Button("Next", to(step + 1, "next"), disabled=step == steps),
            Button("Last", to(steps, "last"), disabled=step == steps),
        ],
        Select("Jump to…", jumps[::stride]),
    ]
    return replace(
        screens.boards.board(scene),
        content=f"**Step {step} of {steps}**\n{told}".strip(),
        rows=rows,
        pings=(),
    )
