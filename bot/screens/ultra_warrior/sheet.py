"""A player's own control sheet (4.5)."""

from discord import Embed

from bot.screens.direction import isolated
from bot.screens.fitting import fitted
from bot.screens.screen import Screen
from bot.screens.text import joined, plain
from bot.screens.ultra_warrior import board, labels, tracks
from bot.screens.ultra_warrior.art import counter_number, side_emoji
from bot.screens.ultra_warrior.labels import UwScene
from bot.screens.ultra_warrior.map import map_picture
from bot.screens.ultra_warrior.narration import sentence
from bot.screens.ultra_warrior.recap import since_last_press
from bot.screens.ultra_warrior.sheet_controls import HISTORY, task_of
from engine.core.frozen import replace
from engine.ultra_warrior import events as ev
from engine.ultra_warrior.legality import without_a_suit
from engine.ultra_warrior.state import Status, Warrior

_RECAP_LINES, _RECAP_LINES_IN_WORDS = 5, 16


def sheet(scene: UwScene) -> Screen:
    """The tracks come first, and what is asked comes last, next to its controls."""
    field = scene.view.field
    if scene.whole and not scene.over and scene.menu != HISTORY:
        return _with_the_board(scene, in_words=scene.words_only)
    task, rows = task_of(scene)
    embed = Embed(
        title=_title(scene), description="\n".join(_lost_suits(scene)) or None, colour=labels.COLOUR
    )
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
    if news := _news(scene):
        embed.add_field(name="Only you know", value=news, inline=False)
    embed.add_field(name="Result" if scene.over else "Now", value=task, inline=False)
    return Screen(embed=fitted(embed), rows=rows)


def _with_the_board(scene: UwScene, *, in_words: bool) -> Screen:
    """All that a duel needs, in one message that fits a phone."""
    scene, field = replace(scene, words_only=in_words), scene.view.field
    task, rows = task_of(scene)
    lines = [
        f"🏁 {plain(field.scenario.objective)}" if field.turn <= 1 or in_words else "",
        *(_warrior(scene, warrior) for warrior in field.warriors.values()),
        *board.objects(field),
        *_lost_suits(scene),
        *since_last_press(scene, _RECAP_LINES_IN_WORDS if in_words else _RECAP_LINES),
        _news(scene),
        *board.looming_draw(scene),
        task,
    ]
    title = joined(_title(scene), f"Impulse {field.impulse}" if in_words and field.up else None)
    embed = Embed(title=title, description="\n".join(filter(None, lines)), colour=labels.COLOUR)
    if in_words:
        return Screen(embed=fitted(board.with_the_map_in_words(embed, field)), rows=rows)
    return Screen(
        embed=fitted(embed),
        rows=rows,
        picture=map_picture(field, scene.events),
        text_board=lambda: _with_the_board(scene, in_words=True),
    )


def _warrior(scene: UwScene, warrior: Warrior) -> str:
    """Another player's has a line only if there is more to say than the map does."""
    field, own = scene.view.field, scene.view.sheets.get(warrior.name)
    if own and warrior.active:
        counter = (
            "" if scene.words_only else f"{side_emoji(warrior.side)}{counter_number(field, warrior) or ''} "
        )
        readied = labels.READIED.get(warrior.readied) if warrior.readied else None
        return joined(
            f"{counter}**{warrior.name}**{labels.species_of(warrior)}", tracks.in_brief(warrior, own), readied
        )
    is_plain = warrior.active and not (warrior.readied or labels.species_of(warrior)) and field.turn > 1
    return "" if is_plain and not scene.words_only else board.warrior_line(scene, warrior, scene.words_only)


def _title(scene: UwScene) -> str:
    turn = scene.view.field.turn
    return joined("Your control sheet", f"Turn {turn}" if turn else None)


def _lost_suits(scene: UwScene) -> list[str]:
    return [
        f"⚠️ **{name}'s suit is destroyed.** He can only {without_a_suit(scene.view.field.chart)}."
        for name, own in scene.view.sheets.items()
        if own.suit.now == 0 and scene.view.field.warriors[name].active and not scene.over
    ]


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
