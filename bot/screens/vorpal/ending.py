"""The end of a run: why it ended, what it scored, and its poster."""

from typing import NamedTuple

from bot.pictures import themes
from bot.pictures.vorpal.poster import Poster
from bot.screens.screen import Picture
from bot.screens.text import counted
from bot.screens.vorpal.labels import VorpalScene, named
from bot.screens.vorpal.picture import face, gear_icons
from engine.vorpal.cards import Monster
from engine.vorpal.state import POINTS_TO_WIN, Ending, Run


class Fate(NamedTuple):
    emoji: str
    headline: str
    reason: str


def fate(scene: VorpalScene) -> Fate:
    run = scene.view
    card = f"**{named(run.card)}**" if run.card else ""
    cause = scene.events[-2].type if len(scene.events) > 1 else ""
    match run.ending:
        case Ending.VICTORY:
            return Fate(
                "🏆", "The universe is saved!", "You stride out alive. Somewhere, a guitar solo begins."
            )
        case Ending.LEFT_SHORT:
            short = f"{counted(POINTS_TO_WIN - run.points, 'point')} short"
            if cause == "emptied":
                return Fate("🌑", "Zargothax wins", f"The dungeon ran out of cards, with you still {short}.")
            return Fate("🌑", "Zargothax wins", f"You left {short}. Still, you beat the traffic.")
        case Ending.SLAIN:
            deed = "exploded, and took you with it" if cause == "exploded" else "took your last Health"
            return Fate("💀", "You are slain", f"{card} {deed}. It will be a short album.")
        case Ending.ROUTED:
            how = "A fight without end was your" if cause == "deadlocked" else "That was your"
            reason = f"{how} fifth Run, which loses. The bards quietly change the subject."
            return Fate("🏃", "You fled once too often", reason)
        case Ending.DOOMED:
            reason = f"You did not stop {card} in time, and the universe ends slightly ahead of schedule."
            return Fate("⏰", "Time is up", reason)
        case Ending.RESIGNED if scene.timed_out:
            return Fate("⌛", "The quest has lapsed", "The clock ran out before you moved, which is a loss.")
        case Ending.RESIGNED:
            return Fate("🏳️", "You abandon the quest", "Zargothax sends a thank-you card.")
    return Fate("🚪", "The quest is called off", "The dungeon will keep.")


def score(run: Run) -> str:
    if run.ending is Ending.VICTORY:
        return f"**Final score: {run.points}** Quest Points."
    if run.ending:
        return f"**Final score: 0.** You gathered {run.points} Quest Points, but only a win scores."
    return f"You had gathered {run.points} Quest Points."


def deeds(run: Run) -> list[str]:
    """What the poster shows, for a board in words."""
    lines = [f"You drew {counted(run.draws, 'card')}."]
    if slain := _slain(run):
        lines.append(f"You slew {counted(len(slain), 'monster')}. The mightiest was **{named(slain[0])}**.")
    return lines


def poster(run: Run, end: Fate) -> Picture:
    won, slain = run.ending is Ending.VICTORY, _slain(run)
    by_a_monster = run.ending in (Ending.SLAIN, Ending.DOOMED)
    caption = "points carried out" if won else "points gathered, none scored"
    if run.ending is Ending.LEFT_SHORT:
        caption = f"points, of {POINTS_TO_WIN} needed"
    figures = ((len(slain), "Monsters slain"), (run.draws, "Cards drawn"), (run.health, "Health left"))
    drawing = Poster(
        end.headline.upper(),
        face(run.card).icon if by_a_monster and run.card else end.emoji,
        themes.GOLD if won else themes.RED if by_a_monster else themes.VIOLET,
        run.points,
        caption,
        tuple(filter(None, gear_icons(run))),
        figures,
        tuple(face(monster).icon for monster in slain),
    )
    counts = " ".join(f"{label}: {value}." for value, label in figures)
    return Picture(drawing, f"{end.headline.rstrip('!')}: {run.points} {caption}. {counts}")


def _slain(run: Run) -> list[Monster]:
    """The mightiest first."""
    cards = (run.deck.cards[number] for number in run.victory_pile)
    return sorted((card for card in cards if card.kind == "monster"), key=lambda card: -card.points)
