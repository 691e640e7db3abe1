"""Ram, Grapple and the Improvised Attack."""

from engine.core.contract import IllegalAction
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.content.effects import Damage, Payload
from engine.lancer.content.items import Tags, Weapon
from engine.lancer.play import Play
from engine.lancer.rules.aiming import Attack, Style, Volley
from engine.lancer.rules.attacks import strike
from engine.lancer.rules.rolls import contest
from engine.lancer.rules.space import require_target
from engine.lancer.rules.statuses import grapple_partner
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm, Kind, Skill, Status

_IMPROVISED_BY_TIER = {1: "3", 2: "4", 3: "6"}
_TOPPLE = Weapon(melee=True, on_hit=Payload(inflicts=(Status.PRONE,)))


def check_brawl(situation: Situation, unit: Unit, action: act.Ram | act.Grapple | act.Improvise) -> Volley:
    target = require_target(situation, unit, action.target, 1)
    if isinstance(action, act.Improvise):
        amount = _IMPROVISED_BY_TIER[unit.stats.grit] if unit.kind is Kind.NPC else "1d6"
        fists = Weapon(melee=True, damage=(Damage(kind=Harm.KINETIC, amount=amount),))
        return Volley(Attack("Improvised Attack", Style.MELEE, fists), [target], unit.spaces)
    name = action.type.title()
    any_size = isinstance(action, act.Grapple) and situation.field.rules.grapples_any_size
    if not target.is_character or target.riding:
        raise IllegalAction(f"You can only {name} a character that stands on the ground.")
    if target.stats.size > unit.stats.size and not any_size:
        raise IllegalAction(f"You cannot {name} something larger than you.")
    if isinstance(action, act.Ram):
        shove = Tags(knockback=int(action.push and unit.kind is not Kind.NPC))
        return Volley(Attack(name, Style.MELEE, _TOPPLE, shove), [target], unit.spaces)
    if grapple_partner(situation.field, unit) or grapple_partner(situation.field, target):
        raise IllegalAction("A character can be in only one grapple at a time.")
    return Volley(Attack(name, Style.MELEE), [target], unit.spaces)


def brawl(play: Play, unit: Unit, action: act.Ram | act.Grapple | act.Improvise) -> None:
    if strike(play, unit, check_brawl(play, unit, action)) and isinstance(action, act.Grapple):
        unit.holds = action.target
        play.tell(ev.Marked(unit=action.target, status=Status.GRAPPLED, on=True))


def check_release(situation: Situation, unit: Unit, action: act.Release) -> None:
    if not unit.holds:
        raise IllegalAction("You are not holding anyone.")


def release(play: Play, unit: Unit, action: act.Release | None = None) -> None:
    if unit.holds:
        play.tell(ev.Marked(unit=unit.holds, status=Status.GRAPPLED, on=False))
        unit.holds = None


def check_escape(situation: Situation, unit: Unit, action: act.Escape) -> Unit:
    holder = grapple_partner(situation.field, unit)
    if holder is None or unit.holds:
        raise IllegalAction("Nobody is holding you.")
    return holder


def escape(play: Play, unit: Unit, action: act.Escape) -> None:
    holder = check_escape(play, unit, action)
    if contest(play, unit, Skill.HULL, holder, Skill.HULL, "escape"):
        release(play, holder)


def wrestle(play: Play, unit: Unit) -> None:
    """At the start of a turn, under the core rules, equals contest who counts as the larger."""
    partner = grapple_partner(play.field, unit)
    if partner and partner.stats.size == unit.stats.size and play.field.rules.grapples_any_size:
        play.turn.upper_hand = contest(play, unit, Skill.HULL, partner, Skill.HULL, "grapple")


def break_grapples(play: Play) -> None:
    for unit in play.field.units.values():
        if unit.holds:
            held = play.field.units[unit.holds]
            if not (unit.is_present and held.is_present and unit.gap(held) <= 1):
                release(play, unit)
