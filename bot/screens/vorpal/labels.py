"""Cards and their effects, in words."""

from typing import assert_never

from bot.screens.contract import Scene
from bot.screens.text import counted, plain
from engine.vorpal import effects as fx
from engine.vorpal.cards import Card, Equipment, Fight
from engine.vorpal.events import Event
from engine.vorpal.state import Run

VorpalScene = Scene[Run, Event]

TITLE = "Quest for the Vorpal Laserblaster"


def named(card: Card) -> str:
    return plain(f"{card.icon} {card.name}")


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


def benefits(piece: Equipment) -> str:
    base = [f"Fight {piece.fight}"] * bool(piece.fight) + [f"Defense {piece.defense}"] * (
        piece.defense is not None
    )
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
