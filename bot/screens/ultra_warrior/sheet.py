"""The control sheet (4.5): each player's own during the game, and everyone's at the end."""

from collections.abc import Sequence

from discord import Embed

from bot.screens.common import review_buttons
from bot.screens.direction import isolated
from bot.screens.fitting import fitted
from bot.screens.refs import Verb
from bot.screens.screen import Button, Screen
from bot.screens.text import joined, last_lines, plain
from bot.screens.ultra_warrior import labels, orders
from bot.screens.ultra_warrior.art import side_emoji
from bot.screens.ultra_warrior.controls import again_button
from bot.screens.ultra_warrior.labels import UwScene
from bot.screens.ultra_warrior.narration import sentence
from bot.screens.ultra_warrior.recap import recap
from bot.screens.ultra_warrior.sheet_controls import task_of
from engine.ultra_warrior import events as ev
from engine.ultra_warrior.state import Sheet, Track, View, Warrior

_LOG_LINES = 3
_STRUCK_SHOWN = 10
_STRUCK_SHOWN_AT_THE_END = 28


def sheet(scene: UwScene) -> Screen:
    field = scene.view.field
    task, rows = task_of(scene)
    for name, own in scene.view.sheets.items():
        if own.suit.now == 0 and field.warriors[name].active and not scene.over:
            task = f"⚠️ **{name}'s suit is destroyed.** He can only move and use darts.\n{task}"
    title = joined("Your control sheet", f"Turn {field.turn}" if field.turn else None)
    embed = Embed(title=title, description=task, colour=labels.COLOUR)
    embed.set_footer(text=joined(labels.TITLE, isolated(field.scenario.title)))
    for name, own in scene.view.sheets.items():
        _add_sheet(embed, field.warriors[name], own, _STRUCK_SHOWN)
    # Someone on orders may play from a DM, far from the board.
    if field.acts and not scene.over and orders.summary(scene) and (log := recap(scene)):
        embed.add_field(name="What just happened", value=last_lines(log, _LOG_LINES), inline=False)
    private = [event for event in scene.events if isinstance(event, ev.Damaged | ev.Recharged)]
    if news := [text for event in private if (text := sentence(scene, event))]:
        embed.add_field(name="Only you know", value=last_lines(news, 3), inline=False)
    return Screen(embed=fitted(embed), rows=rows)


def all_sheets(scene: UwScene, views: Sequence[View]) -> Screen:
    field = scene.view.field
    embed = Embed(
        title=joined("Game over", plain(field.scenario.title)),
        description=labels.verdict(scene),
        colour=labels.COLOUR,
    )
    for view in views:
        for name, own in view.sheets.items():
            _add_sheet(embed, field.warriors[name], own, _STRUCK_SHOWN_AT_THE_END)
    embed.set_footer(text=joined(f"Table {scene.table_id}", "The sheets are no longer secret."))
    buttons = [
        again_button(scene),
        Button("Watch the replay", scene.ref(Verb.FILM)),
        *review_buttons(scene.table_id),
    ]
    return Screen(embed=fitted(embed), rows=[buttons])


def _add_sheet(embed: Embed, warrior: Warrior, own: Sheet, most: int) -> None:
    tracks = {"Energy": own.energy, "Shield": own.shield, "EC Suit": own.suit, "Life Level": own.life}
    lines = [f"{name}: {_written(track, most)}" for name, track in tracks.items()]
    lines.append(f"Darts: **{warrior.darts}**")
    if warrior.active and 0 < own.action_points < len(warrior.traits.impulses):
        lines.append(f"Wounded: **{own.action_points}** impulses this turn")
    title = joined(f"{side_emoji(warrior.side)} {warrior.name}", labels.FATES.get(warrior.status))
    embed.add_field(name=title, value="\n".join(lines), inline=False)


def _written(track: Track, most: int) -> str:
    struck = [f"~~{value}~~" for value in track.struck[-most:]]
    return " ".join([*["…"] * (len(track.struck) > most), *struck, f"**{track.now}**"])
