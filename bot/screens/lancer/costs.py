"""What an action costs that its name does not say: a warning for its control, or a question first."""

from collections.abc import Sequence

from bot.screens.contract import Caution
from bot.screens.lancer.labels import name
from bot.screens.text import listed, percent
from engine.lancer import actions as act
from engine.lancer import consequences
from engine.lancer.choices import each_legal
from engine.lancer.content.missions import Sitrep
from engine.lancer.rules import weapons
from engine.lancer.rules.action_table import is_legal
from engine.lancer.rules.movement import flight_gear, provokes
from engine.lancer.rules.reactor import overcharge_heat
from engine.lancer.rules.readiness import fault_of
from engine.lancer.rules.sitreps import working_mechs
from engine.lancer.situation import View
from engine.lancer.targeting import has_a_shot
from engine.lancer.units import Unit, footprint, gap
from engine.lancer.vocabulary import Gait, Kind, Side, Status

SHOT, TECH = "shot", "tech"
_HELD_ZONES = (Sitrep.CONTROL, Sitrep.GAUNTLET, Sitrep.RECON)
_RISKY = (act.SelfDestruct, act.Overcharge, act.Stabilize, act.Skirmish, act.Barrage, act.Fire, act.Fight)
_TRIES = 4


def flagged(warnings: Sequence[str]) -> str:
    return f"⚠️ {', '.join(warnings)}" if warnings else ""


def warnings(view: View, unit: Unit, action: act.Action) -> list[str]:
    unused = unused_follow_up(view, unit)
    uses_it = isinstance(action, act.Fire if unused == SHOT else act.Tech)
    found = [f"drops your free {unused}" if unused and not uses_it else ""]
    match action:
        case act.Move() | act.Boost():
            found += _of_a_step(view, unit, action)
        case act.Overcharge():
            risk = consequences.chance_to_overheat(view, unit, overcharge_heat(view, unit))
            harm = "melt down" if unit.stress == 1 else "overheat"
            found.append(f"will {harm}" if risk == 1 else f"{percent(risk)} to {harm}" if risk else "")
        case act.Shot(weapon=slot) | act.Activate(gear=slot):
            tags = view.in_slot(unit, slot).item.tags
            if tags.heat_self or tags.heat_dice:
                least, most = (
                    consequences.overheats(view, unit, n) for n in consequences.self_heat_range(tags)
                )
                found.append("will overheat" if least else "may overheat" if most else "")
            if isinstance(action, act.Skirmish) and not tags.ordnance:
                found.append(_ordnance(view, unit))
        case act.Stabilize(main="repair") if unit.hp >= unit.stats.hp:
            found.append("spends a repair at full HP")
        case act.Eject() | act.Dismount() if is_last_mech(view, unit):
            found.append("if the empty mech falls, you lose")
        case act.SelfDestruct() if is_last_mech(view, unit):
            found.append("it is your side's last mech")
        case act.Aimed() if not isinstance(action, act.Nominate):
            found.append(_ordnance(view, unit))
    return [warning for warning in found if warning]


def is_last_mech(view: View, unit: Unit) -> bool:
    return unit.kind is Kind.MECH and view.remembered(
        ("last mech", unit.id), lambda: [mech.id for mech in working_mechs(view, unit.side)] == [unit.id]
    )


def unused_follow_up(view: View, unit: Unit) -> str:
    """What the last action still allows for nothing, and any other action would drop."""
    turn = view.field.turn
    if view.field.prompt or turn is None or turn.follow is None:
        return ""
    if turn.follow.second_tech:
        return TECH

    def has_a_target() -> bool:
        shots = (shot for shot in each_legal(view, unit, "fire") if isinstance(shot, act.Shot))
        volleys = (weapons.check_shot(view, unit, shot) for shot in shots)
        return any(target.side is not unit.side for volley in volleys for target in volley.targets)

    return SHOT if view.remembered(("follow up", unit.id), has_a_target) else ""


def overwatch(view: View, unit: Unit, *, boost: bool) -> str:
    if not provokes(view, unit, boost=boost):
        return ""
    known, suspected = view.remembered(("watched", unit.id), lambda: consequences.watchers_of(view, unit))
    if not (watchers := known or suspected):
        return ""
    who = f"enemy {watchers[0].id}" if len(watchers) == 1 else "several enemies"
    return f"{'provokes' if known else 'may provoke'} Overwatch by {who}"


def _of_a_step(view: View, unit: Unit, step: act.Move | act.Boost) -> list[str]:
    field, boost = view.field, isinstance(step, act.Boost)
    objective, there = (
        field.objective if field.fight.objective else None,
        footprint(step.hex, unit.stats.size),
    )
    found = [overwatch(view, unit, boost=boost), _ordnance(view, unit)]
    if objective and objective.is_present and unit.side is Side.PARTY and not getattr(step, "haul", False):
        is_left = unit.gap(objective) <= 1 < gap(there, objective.spaces)
        found.append("leaves the objective behind" if is_left else "")
    if field.fight.sitrep in _HELD_ZONES:
        zones = [zone for n, zone in enumerate(field.fight.zones) if dict(field.surveyed).get(n, True)]
        left = [z for z in zones if not z.hexes.isdisjoint(unit.spaces) and z.hexes.isdisjoint(there)]
        found += [f"leaves zone {zone.name}" for zone in left]
    if boost and unit.marked(Status.HIDDEN):
        found.append("may end Hidden" if unit.marked(Status.SURGING) else "ends Hidden")
    if step.gait is Gait.FLY and flight_gear(view, unit, boost=boost) == view.knack(unit, "powered flight"):
        found.append("flight adds heat")
    return found


def _ordnance(view: View, unit: Unit) -> str:
    def is_ready() -> bool:
        if view.field.prompt or not weapons.is_steady(view, unit):
            return False
        guns = (each for each in view.working(unit) if each.item.weapon and each.item.tags.ordnance)
        return any(fault_of(gun) is None and has_a_shot(view, unit, gun, _TRIES) for gun in guns)

    return "no Ordnance after it" if view.remembered(("ordnance", unit.id), is_ready) else ""


def caution(view: View, unit: Unit, action: act.Action) -> Caution | None:
    """For what may lose the game, or can only be a slip."""
    if view.field.prompt or not isinstance(action, _RISKY) or not is_legal(view, unit, action):
        return None
    last = " It is your side's last mech, so the fight is lost with it." * is_last_mech(view, unit)
    match action:
        case act.SelfDestruct():
            question = f"Nothing can stop it, and it kills a pilot who is still inside.{last} Self-Destruct?"
            return Caution(question, "Self-Destruct")
        case act.Overcharge():
            risk = consequences.chance_to_overheat(view, unit, overcharge_heat(view, unit))
            if risk and unit.stress == 1:
                chance = f"The chance that this melts your reactor down is {percent(risk)}."
                return Caution(f"{chance}{last} Overcharge?", "Overcharge")
            if unused := unused_follow_up(view, unit):
                return Caution(f"That drops your free {unused}, which you can take first.", "Overcharge")
        case act.Stabilize(main="repair") if unit.hp >= unit.stats.hp:
            return Caution("You are at full HP, so that spends a repair for nothing.", "Spend it")
        case act.Shot():
            targets = weapons.check_shot(view, unit, action).targets
            own = [t for t in targets if t.kind is Kind.OBJECTIVE or (t.side is unit.side and t.is_character)]
            if own:
                return Caution(
                    f"That also attacks {listed([name(view.field, t.id) for t in own])}. Fire?", "Fire"
                )
    return None
