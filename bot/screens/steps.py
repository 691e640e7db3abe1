"""One step of a finished game, with the controls to move through it."""

from collections.abc import Mapping, Sequence

from discord import Embed

from bot.screens.contract import GameScreens, scene_of
from bot.screens.refs import Ref, Verb
from bot.screens.screen import MOST_OPTIONS, Button, Option, Row, Screen, Select
from bot.screens.text import last_lines
from bot.tables.table import Status, Table
from engine.core.contract import BaseEvent
from engine.core.frozen import replace
from engine.core.playback import Replay

_LINES = 16
_STEPS_A_PAGE = 5
_NO_BOARDS = "The rules have changed since this game, so it is told from its record, without the board."


def step_screen(
    table: Table, screens: GameScreens, played: Replay, step: int, chapters: Mapping[int, str]
) -> Screen:
    """The board as it then stood, under all that the step caused, secrets included."""
    status = Status.OVER if played.match.outcome else Status.PLAYING
    scene = scene_of(replace(table, match=played.match, status=status).with_timing(awaited={}), None)
    told = last_lines(screens.boards.narrate(replace(scene, events=played.events)), _LINES, 1800)
    jumps = [Option(name or "The start", _to(table, n, "jump"), f"Step {n}") for n, name in chapters.items()]
    return replace(
        screens.boards.board(scene),
        content=f"**Step {step} of {_last_step(table)}**\n{told}".strip(),
        rows=_controls(table, range(step, step + 1), jumps),
        pings=(),
    )


def page_of(table: Table, step: int) -> range:
    """The steps that are told along with that one."""
    first = step - step % _STEPS_A_PAGE
    return range(first, min(first + _STEPS_A_PAGE, _last_step(table) + 1))


def told_screen(table: Table, screens: GameScreens, steps: range, events: Sequence[BaseEvent]) -> Screen:
    """For a game that no longer replays. The last position gives the names, and the events give the rest."""
    lines = screens.boards.narrate(replace(scene_of(table, None), events=events))
    last = _last_step(table)
    span = f"Steps {steps[0]} to {steps[-1]}" if steps[1:] else f"Step {steps[0]}"
    embed = Embed(
        title=f"{span} of {last}", description=last_lines(lines, len(lines), 4096) or "Nothing to tell."
    )
    jumps = [Option(f"Step {n}", _to(table, n, "jump")) for n in range(0, last + 1, _STEPS_A_PAGE)]
    return Screen(embed=embed.set_footer(text=_NO_BOARDS), rows=_controls(table, steps, jumps))


def _controls(table: Table, shown: range, jumps: Sequence[Option]) -> list[Row]:
    last, stride = _last_step(table), max(1, -(-len(jumps) // MOST_OPTIONS))
    return [
        [
            Button("First", _to(table, 0, "first"), disabled=0 in shown),
            Button("Back", _to(table, shown.start - 1, "back"), disabled=0 in shown),
            Button("Next", _to(table, shown.stop, "next"), disabled=last in shown),
            Button("Last", _to(table, last, "last"), disabled=last in shown),
        ],
        Select("Jump to…", jumps[::stride]),
    ]


def _to(table: Table, step: int, control: str) -> Ref:
    """Two controls may lead to the same step, and their ids must still differ."""
    return Ref(Verb.STEP, table.id, control, str(min(max(step, 0), _last_step(table))))


def _last_step(table: Table) -> int:
    return table.require_match().moves - 1
