"""Warnings of harmful ground, and the questions before an action that throws a warrior away."""

from bot.screens.contract import Caution
from bot.screens.refs import pack
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import TERRAIN_DAMAGE, Terrain, Weapon
from engine.ultra_warrior.choices import moves, teleports
from engine.ultra_warrior.combat import terrain_after
from engine.ultra_warrior.computer.tactics import shots_underfoot
from engine.ultra_warrior.legality import allowed
from engine.ultra_warrior.state import Battlefield, Readied, Sheet, View, Warrior
from engine.ultra_warrior.targeting import targets

_LONGEST_ARGUMENT = 64
"""What is left of a `custom_id` for the action that a question's button repeats."""


def warning(field: Battlefield, warrior: Warrior, own: Sheet | None = None) -> str | None:
    """For the warrior who is up. Without his sheet, it takes him to have the energy for a Frost Bolt."""
    if not field.ground.harms(warrior.hex):
        return None
    terrain = field.ground.at(warrior.hex)
    fate = f"take {TERRAIN_DAMAGE[terrain]} damage" if terrain in TERRAIN_DAMAGE else "drown"
    if way_out := _way_out(field, warrior, own):
        remedy = f"{way_out}, or"
    elif warrior.readied is Readied.DART:
        remedy = "With a dart loaded, you will"
    else:
        remedy = "With no way out, you will"
    return f"**{warrior.name}, you are in {terrain.title()}!** {remedy} {fate}."


def caution(view: View, action: act.Action) -> Caution | None:
    if len(pack(action)) > _LONGEST_ARGUMENT:
        return None
    field, warrior = view.field, view.field.up
    if isinstance(action, act.SetShield) and action.warrior in view.sheets and warrior is None:
        return _unarmed(field.warriors[action.warrior], view.sheets[action.warrior], action.amount)
    if warrior is None or warrior.name not in view.sheets or not isinstance(action, act.ImpulseAction):
        return None
    own = view.sheets[warrior.name]
    terrain, cause = _ground_after(field, warrior, action), "That"
    if isinstance(action, act.Fire) and targets(field, warrior).get(action.target) == warrior.hex:
        missed = terrain_after(field, action.weapon, warrior.hex)
        if missed and _fate(own, missed):  # 7.13: a miss changes the target's hex, which is his own.
            terrain, cause = missed, "A miss"
    fate = terrain and _fate(own, terrain)
    if not (terrain and fate and allowed(field, warrior, action, own)):
        return None
    if field.ground.harms(warrior.hex) and not _way_out(field, warrior, own):
        return None  # Every choice ends alike.
    return Caution(f"{cause} leaves {warrior.name} in {terrain.title()}, {fate}.", "Do it anyway")


def _way_out(field: Battlefield, warrior: Warrior, own: Sheet | None) -> str | None:
    if moves(field, warrior):
        return "Step out now"
    if teleports(field, warrior):
        return "Teleport now"
    shots = [shot for shot in shots_underfoot(field, warrior) if allowed(field, warrior, shot, own)]
    if not shots:
        return None
    return f"No step is open. {'Freeze your hex' if shots[0].weapon is Weapon.FROST else 'Boil your hex dry'}"


def _ground_after(field: Battlefield, warrior: Warrior, action: act.ImpulseAction) -> Terrain | None:
    """What he ends the impulse on. None if he leaves the hex, or still has his impulse."""
    if isinstance(action, act.Move | act.Teleport | act.Exit | act.Drop):
        return None
    if isinstance(action, act.FireAtHex) and action.hex == warrior.hex:
        return terrain_after(field, action.weapon, action.hex) or field.ground.at(warrior.hex)
    return field.ground.at(warrior.hex)


def _fate(own: Sheet, terrain: Terrain) -> str | None:
    if terrain is Terrain.WATER:
        return "where he drowns"
    if terrain not in TERRAIN_DAMAGE:
        return None
    if not own.suit.now:
        return "which costs a die of Life Levels"
    return "which destroys his suit" if TERRAIN_DAMAGE[terrain] >= own.shield.now + own.suit.now else None


def _unarmed(warrior: Warrior, own: Sheet, amount: int) -> Caution | None:
    if warrior.darts or not 0 < amount == own.energy.now:
        return None
    question = f"That is all of {warrior.name}'s energy, and he has no darts, so he could not fire."
    return Caution(question, "Set it anyway")
