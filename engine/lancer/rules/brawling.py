"""Ram, Grapple and the Improvised Attack."""

from engine.core.contract import IllegalAction
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Attack, Facts, Style
from engine.lancer.content.weapons import Damage, Tags, Weapon
from engine.lancer.play import Play
from engine.lancer.rules.aiming import Volley
from engine.lancer.rules.attacks import strike
from engine.lancer.rules.rolls import contest
from engine.lancer.rules.shaping import facts_of, shape
from engine.lancer.rules.space import require_target
from engine.lancer.rules.statuses import brawling_size, grapple_partner
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm, Kind, Skill, Status, UnitId

_IMPROVISED_BY_TIER = {1: "3", 2: "4", 3: "6"}
_BARE_HANDS = Weapon(melee=True)


def check_brawl(situation: Situation, unit: Unit, action: act.Ram | act.Grapple | act.Improvise) -> Volley:
    reach = 1 + (situation.added(unit, "grapple range") if isinstance(action, act.Grapple) else 0)
    target = require_target(situation, unit, action.target, reach)
    attack = shape(situation, unit, _attack_of(situation, unit, target, action), target).attack
    situation.forbid(unit, "attack", facts_of(unit, attack, target))
    return Volley(attack, [target], unit.spaces)


def _attack_of(
    situation: Situation, unit: Unit, target: Unit, action: act.Ram | act.Grapple | act.Improvise
) -> Attack:
    if isinstance(action, act.Improvise):
        amount = _IMPROVISED_BY_TIER[unit.stats.grit] if unit.kind is Kind.NPC else "1d6"
        fists = Weapon(melee=True, damage=(Damage(kind=Harm.KINETIC, amount=amount),))
        return Attack("Improvised Attack", Style.MELEE, fists, way="improvise")
    name = action.type.title()
    any_size = isinstance(action, act.Grapple) and situation.field.rules.grapples_any_size
    if not target.is_character or target.riding:
        raise IllegalAction(f"You can only {name} a character that stands on the ground.")
    if target.stats.size > brawling_size(situation, unit, target, action.type) and not any_size:
        raise IllegalAction(f"You cannot {name} something larger than you.")
    if isinstance(action, act.Ram):
        shove = Tags(knockback=int(unit.kind is not Kind.NPC))
        return Attack(name, Style.MELEE, _BARE_HANDS, shove, "ram", knockback=action.push)
    if grapple_partner(situation.field, unit) or grapple_partner(situation.field, target):
        raise IllegalAction("A character can be in only one grapple at a time.")
    situation.forbid(target, "be grappled", Facts(unit.id, target.id))
    return Attack(name, Style.MELEE, _BARE_HANDS, way="grapple")


def brawl(play: Play, unit: Unit, action: act.Ram | act.Grapple | act.Improvise) -> None:
    strike(play, unit, check_brawl(play, unit, action))


def check_release(situation: Situation, unit: Unit, action: act.Release) -> None:
    if not unit.holds:
        raise IllegalAction("You are not holding anyone.")


def release(play: Play, unit: Unit, action: act.Release | None = None) -> None:
    for held in unit.held:
        let_go(play, unit, held)


def let_go(play: Play, unit: Unit, held: UnitId) -> None:
    play.tell(ev.Marked(unit=held, status=Status.GRAPPLED, on=False))
    unit.let_go(held)
    play.announce("cleared", Facts(held, held, (Status.GRAPPLED,)))


def check_escape(situation: Situation, unit: Unit, action: act.Escape) -> Unit:
    holder = grapple_partner(situation.field, unit)
    if holder is None or unit.holds:
        raise IllegalAction("Nobody is holding you.")
    return holder


def escape(play: Play, unit: Unit, action: act.Escape) -> None:
    holder = check_escape(play, unit, action)
    if contest(play, unit, Skill.HULL, holder, Skill.HULL, "escape"):
        let_go(play, holder, unit.id)


def wrestle(play: Play, unit: Unit) -> None:
    """At the start of a turn, under the core rules, equals contest who counts as the larger."""
    partner = grapple_partner(play.field, unit)
    if partner is None or not play.field.rules.grapples_any_size:
        return
    if brawling_size(play, unit, partner) == brawling_size(play, partner, unit):
        play.turn.upper_hand = contest(play, unit, Skill.HULL, partner, Skill.HULL, "grapple")


def break_grapples(play: Play) -> None:
    for unit in play.field.units.values():
        for held in map(play.unit, unit.held):
            if not (unit.is_present and held.is_present and unit.gap(held) <= 1 and unit.can_touch(held)):
                let_go(play, unit, held.id)
