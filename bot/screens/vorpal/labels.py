"""Cards and their effects, in words."""

from functools import lru_cache
from typing import assert_never

from bot.screens.contract import Scene
from bot.screens.text import counted, joined, plain
from engine.vorpal import effects as fx
from engine.vorpal.cards import Card, Equipment, Exit, Fight, Monster
from engine.vorpal.events import Event
from engine.vorpal.state import POINTS_TO_WIN, Run

VorpalScene = Scene[Run, Event]

TITLE = "Quest for the Vorpal Laserblaster"


@lru_cache(maxsize=512)
def named(card: Card) -> str:
    return plain(f"{card.icon} {card.name}")


@lru_cache(maxsize=512)
def flavour(card: Card) -> str:
    return f"*{plain(card.flavour)}*" if card.flavour.strip() else ""


def kind(card: Card) -> str:
    if isinstance(card, Equipment):
        return card.slot.title()
    return {"monster": "Monster", "exit": "Dungeon Exit", "rest": "Rest Area"}[card.kind]


def printed(card: Card) -> list[str]:
    """All that a card says but its name and flavour."""
    if isinstance(card, Monster):
        numbers = f"Health {card.health}", f"Fight {card.fight}", f"Defense {card.defense}"
        return [joined("**Monster**", *numbers, f"{card.points} points"), *map(ability, card.abilities)]
    if isinstance(card, Equipment):
        return [joined(f"**{kind(card)}:** {benefits(card)}", f"{card.points} points")]
    if isinstance(card, Exit):
        return [f"**{kind(card)}:** leave here with {POINTS_TO_WIN} Quest Points to win."]
    return [f"**{kind(card)}:** it restores Health, and is shuffled back in."]


def ability(effect: fx.Ability) -> str:
    match effect:
        case fx.HeavyHits():
            return f"**Heavy:** its hits do {effect.damage} damage."
        case fx.Brittle():
            return f"**Brittle:** your hits do {effect.extra} extra damage."
        case fx.StrikesFirst():
            return "**Ambush:** it strikes first."
        case fx.Flurry():
            return f"**Flurry:** it attacks {effect.attacks} times a round."
        case fx.Regenerates():
            return "**Regenerates:** it regains 1 Health when you miss."
        case fx.Drains():
            return "**Drains:** it regains 1 Health when it hits."
        case fx.Enraged():
            return f"**Temper:** +{effect.bonus} Fight while it is wounded."
        case fx.NoEscape():
            return "**No escape:** you cannot run."
        case fx.NoCriticals():
            return "**Formless:** you cannot score criticals."
        case fx.BreaksGear():
            return f"**Wrecker:** a hit of {effect.on_roll} or more breaks your {effect.slot.title()}."
        case fx.Doom():
            return f"**Doom:** kill it within {counted(effect.rounds, 'round')}, or lose the game."
        case fx.Explodes():
            return f"**Explosive:** it does {effect.damage} damage as it dies."
        case fx.Nourishing():
            return f"**Tasty:** killing it restores {effect.health} Health."
        case _:
            assert_never(effect)


def ability_name(effect: fx.Ability) -> str:
    return ability(effect).partition(":")[0].removeprefix("**")


def benefits(piece: Equipment) -> str:
    base = [f"Fight {piece.fight}"] if piece.fight else []
    base += [] if piece.defense is None else [f"Defense {piece.defense}"]
    return ", ".join([*base, *map(_perk, piece.perks)]) or "no effect"


def _perk(perk: fx.Perk) -> str:
    match perk:
        case fx.FightBonus():
            return f"+{Fight(perk.dice, perk.bonus)} Fight" if perk.dice else f"{perk.bonus:+} Fight"
        case fx.DefenseBonus():
            return f"{perk.bonus:+} Defense"
        case fx.Mighty():
            return f"+{perk.extra} damage"
        case fx.Restful():
            return f"rests heal {perk.extra:+}"
        case fx.Nourishing():
            return f"kills heal {perk.health}"
        case _:
            assert_never(perk)
