"""The one message of a run, with its picture or in words alone."""

from collections.abc import Sequence
from functools import lru_cache

from discord import Embed

from bot.screens import common
from bot.screens.refs import Verb
from bot.screens.screen import GOLD, GREY, Button, Option, Picture, Screen
from bot.screens.text import counted, joined, without_markup
from bot.screens.vorpal import ending, labels, picture
from bot.screens.vorpal.decisions import decision
from bot.screens.vorpal.labels import VorpalScene, named
from bot.screens.vorpal.narration import recap
from engine.vorpal.cards import Card, Equipment, Monster
from engine.vorpal.effects import Slot
from engine.vorpal.state import POINTS_TO_WIN, Ending, Run
from engine.vorpal.stats import MAX_HEALTH

LOG = "log"
_QUEST = f"Get out with **{POINTS_TO_WIN} Quest Points**. You lose at 0 Health, or on a fifth Run."


def board(scene: VorpalScene, *, in_words: bool = False) -> Screen:
    run, card = scene.view, scene.view.card
    if scene.over or card is None:
        return _finished(scene, in_words)
    asked = decision(scene)
    lines = [labels.flavour(card), *(_card_in_words(run, card) if in_words else ()), *asked.lines]
    if card.kind != "exit" and run.points >= POINTS_TO_WIN:
        lines.append("⭐ You have enough points: **find an Exit!**")
    embed = Embed(title=named(card), colour=int(picture.face(card).colour[1:], 16))
    drawn = None if in_words else picture.table_picture(scene, card, asked)
    return _message(scene, embed, lines, asked.buttons, drawn)


def hero(run: Run) -> list[str]:
    stats, equipped = run.stats, run.equipped
    return [
        f"**You:** Health **{run.health}** of {MAX_HEALTH}, Quest Points **{run.points}** of {POINTS_TO_WIN}",
        f"Fight **{stats.fight}**, Defense **{stats.defense}**, {counted(run.escapes_left, 'Run')} left, "
        f"{counted(run.cards_left, 'card')} in the deck",
        *(
            [_worn(equipped[slot]) for slot in Slot if slot in equipped]
            or ["Bare fists and a winning smile."]
        ),
    ]


@lru_cache(maxsize=256)
def _worn(piece: Equipment) -> str:
    return f"{labels.kind(piece)}: {named(piece)} ({labels.benefits(piece)})"


def _card_in_words(run: Run, card: Card) -> list[str]:
    if not isinstance(card, Monster):
        return labels.printed(card)
    return [
        f"**Monster:** Health **{run.monster_health}** of {card.health}, "
        f"Fight **{picture.monster_fight(run, card)}**, Defense **{card.defense}**, {card.points} points"
    ]


def _finished(scene: VorpalScene, in_words: bool) -> Screen:
    run, end = scene.view, ending.fate(scene)
    embed = Embed(title=f"{end.emoji} {end.headline}", colour=GOLD if run.ending is Ending.VICTORY else GREY)
    lines = [end.reason, ending.score(run), *(ending.deeds(run) if in_words else ())]
    drawn = None if in_words else ending.poster(run, end)
    *buttons, record = common.ending_buttons(scene)  # A third would take a row of its own on a phone.
    return _message(scene, embed, lines, buttons, drawn, Option(record.label, record.ref, emoji="💾"))


def _message(
    scene: VorpalScene,
    embed: Embed,
    lines: list[str],
    buttons: Sequence[Button],
    drawn: Picture | None,
    *own: Option,
) -> Screen:
    if drawn is None:
        lines += hero(scene.view)
    embed.description = "\n".join(filter(None, lines))
    source = "Cards from a pack" if scene.custom else None
    embed.set_footer(text=joined(f"Table {scene.table_id}", without_markup(scene.names[0]), source))
    more = common.more_menu(
        scene,
        Option("Log", scene.ref(Verb.PAGE, LOG), "The latest rolls, with their arithmetic", "📜"),
        Option("Piles and gear", scene.ref(Verb.SHEET), "What you wear, have won and have fled", "🎒"),
        *own,
    )
    opening = [_QUEST] if scene.view.decisions == 0 and not scene.over else []
    return Screen("\n".join(opening + recap(scene)), embed, [buttons, more], drawn)
