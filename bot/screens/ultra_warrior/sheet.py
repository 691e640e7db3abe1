"""A player's own control sheet (4.5)."""

from discord import Embed

from bot.screens.direction import isolated
from bot.screens.fitting import fitted
from bot.screens.screen import Screen
from bot.screens.text import joined
from bot.screens.ultra_warrior import labels, orders, tracks
from bot.screens.ultra_warrior.art import side_emoji
from bot.screens.ultra_warrior.labels import UwScene
from bot.screens.ultra_warrior.narration import sentence
from bot.screens.ultra_warrior.recap import recap
from bot.screens.ultra_warrior.sheet_controls import HISTORY, task_of
from engine.ultra_warrior import events as ev
from engine.ultra_warrior.state import Status

_RECAP_LINES = 5


def sheet(scene: UwScene) -> Screen:
    """The tracks come first, and what is asked comes last, next to its controls."""
    field = scene.view.field
    task, rows = task_of(scene)
    lost_suits = [
        f"⚠️ **{name}'s suit is destroyed.** He can only move and use darts."
        for name, own in scene.view.sheets.items()
        if own.suit.now == 0 and field.warriors[name].active and not scene.over
    ]
    title = joined("Your control sheet", f"Turn {field.turn}" if field.turn else None)
    embed = Embed(title=title, description="\n".join(lost_suits) or None, colour=labels.COLOUR)
    embed.set_footer(text=joined(labels.TITLE, isolated(field.scenario.title)))
    for name, own in scene.view.sheets.items():
        warrior = field.warriors[name]
        if scene.over or scene.menu == HISTORY:
            value = tracks.history(own, in_words=scene.words_only)
        elif warrior.active or name == field.arriving:
            value = tracks.current(warrior, own, in_words=scene.words_only)
        else:
            value = f"He {'' if warrior.status is Status.RESERVE else 'is '}{labels.fate(field, warrior)}."
        counter = "" if scene.words_only else f"{side_emoji(warrior.side)} "
        embed.add_field(name=f"{counter}{name}{labels.species_of(warrior)}", value=value, inline=False)
    # Someone on orders may play from a DM, far from the board.
    if field.acts and not scene.over and orders.summary(scene) and (log := recap(scene, _RECAP_LINES)):
        embed.add_field(name="What just happened", value="\n".join(log), inline=False)
    if news := _news(scene):
        embed.add_field(name="Only you know", value=news, inline=False)
    embed.add_field(name="Result" if scene.over else "Now", value=task, inline=False)
    return Screen(embed=fitted(embed), rows=rows)


def _news(scene: UwScene) -> str:
    """What the hits of the turn under way did, or else those of the turn just played."""
    latest: list[ev.Event] = []
    for event in scene.events:
        if isinstance(event, ev.ImpulseBegan) and any(isinstance(each, ev.TurnBegan) for each in latest):
            latest = []
        elif isinstance(event, ev.Damaged | ev.Recharged | ev.TurnBegan):
            latest.append(event)
    lines = []
    for name in scene.view.sheets:
        hits = [event for event in latest if isinstance(event, ev.Damaged) and event.warrior == name]
        if worn := [hit for hit in hits if hit.life_die is None]:
            totals = {"shield": sum(hit.shield for hit in worn), "suit": sum(hit.suit for hit in worn)}
            lines.append(sentence(scene, worn[-1].model_copy(update=totals)))
        lines += [sentence(scene, hit) for hit in hits if hit.life_die is not None]
    lines += [sentence(scene, event) for event in latest if isinstance(event, ev.Recharged)]
    return "\n".join(filter(None, lines))
