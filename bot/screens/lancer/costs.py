"""What an action costs that its name does not say: a warning for its control, or a question first."""

from collections.abc import Sequence

from bot.screens.contract import Caution
from bot.screens.lancer.labels import action_name, name
from bot.screens.text import listed, percent
from engine.lancer import actions as act
from engine.lancer import consequences
from engine.lancer.abilities.scope import Scope
from engine.lancer.choices import each_legal
from engine.lancer.content.abilities.steps import Grant
from engine.lancer.content.weapons import WeaponSize
from engine.lancer.heat_risk import Risk, risk_of
from engine.lancer.rules import reactions, weapons
from engine.lancer.rules.action_table import is_legal, is_quick_tech, keeps_steady, passes
from engine.lancer.rules.criteria import working_mechs
from engine.lancer.rules.movement import heats_by_flying, provokes
from engine.lancer.rules.shaping import armament
from engine.lancer.rules.statuses import has
from engine.lancer.situation import Fitted, View
from engine.lancer.state import Question
from engine.lancer.targeting import has_a_shot
from engine.lancer.units import Unit, footprint, gap
from engine.lancer.values import field_of
from engine.lancer.vocabulary import Gait, Kind, Side, Status

SHOT, TECH = "shot", "tech"
_OF_HELD_ZONES = ("score", "outnumber", "recon", "hold", "reach")
_RISKY = (act.SelfDestruct, act.Overcharge, act.Stabilize, act.Shot, act.Activate)
_TRIES = 4


def flagged(warnings: Sequence[str]) -> str:
    return f"⚠️ {', '.join(warnings)}" if warnings else ""


def warnings(view: View, unit: Unit, action: act.Action) -> list[str]:
    unused = unused_follow_up(view, unit)
    uses_it = isinstance(action, act.Fire if unused == SHOT else act.Tech) or (
        unused == TECH and isinstance(action, act.Activate) and is_quick_tech(view, unit, action)
    )
    found = [
        *_heat(risk_of(view, unit, action)),
        f"drops your free {unused}" if unused and not uses_it else "",
    ]
    match action:
        case act.Move() | act.Boost():
            found += _of_a_step(view, unit, action)
        case act.Stabilize(main="repair") if unit.hp >= unit.stats.hp:
            found.append("spends a repair at full HP")
        case act.Eject() | act.Dismount() if is_last_mech(view, unit):
            found.append("if the empty mech falls, you lose")
        case act.SelfDestruct() if is_last_mech(view, unit):
            found.append("it is your side's last mech")
    if isinstance(action, act.UnitAction) and _rules_out_ordnance(view, unit, action):
        found.append("no Ordnance after it")
    return [warning for warning in found if warning]


def _heat(risk: Risk) -> list[str]:
    """The gravest comes first, because a long line is cut. It hides a lesser harm that is no likelier."""
    harms = (
        ("melt down", risk.meltdown),
        ("overheat twice or more", risk.repeat),
        ("overheat", risk.overheat),
    )
    found, told = [], 0.0
    for harm, chance in harms:
        if chance > told:
            found.append(f"will {harm}" if chance == 1 else f"{percent(chance)} to {harm}")
            told = chance
    return found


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
    return watched(view, unit) if provokes(view, unit, boost=boost) else ""


def watched(view: View, unit: Unit) -> str:
    """For a move that enemies may answer."""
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
    found = [overwatch(view, unit, boost=boost)]
    if objective and objective.is_present and unit.side is Side.PARTY and not field_of(step, "haul"):
        is_left = unit.gap(objective) <= 1 < gap(there, objective.spaces)
        found.append("leaves the objective behind" if is_left else "")
    fight = field.fight
    if held := [z for each in fight.criteria if each.type in _OF_HELD_ZONES for z in fight.zones_of(each)]:
        zones = [z for n, z in enumerate(fight.zones) if z in held and dict(field.surveyed).get(n, True)]
        left = [z for z in zones if not z.hexes.isdisjoint(unit.spaces) and z.hexes.isdisjoint(there)]
        found += [f"leaves zone {zone.name}" for zone in left]
    if consequences.ends_hidden(view, unit, step):
        found.append("ends Hidden")
    if heats_by_flying(view, unit, step):
        found.append("flight adds heat")
    return found


def _rules_out_ordnance(view: View, unit: Unit, action: act.UnitAction) -> bool:
    """An action that fires the Ordnance, or leaves it to be fired as its own second part, loses nothing."""
    guns = view.remembered(("ordnance", unit.id), lambda: _ready_ordnance(view, unit))
    if not guns or keeps_steady(view, unit, action):
        return False
    if isinstance(action, act.Shot):
        fired = view.in_slot(unit, action.weapon)
        return not fired.item.tags.ordnance and not any(
            weapons.may_follow(action, fired, gun) for gun in guns
        )
    if isinstance(action, act.Prepare) and action.action in ("skirmish", "fight"):
        return all(weapons.size_of(gun) is WeaponSize.SUPERHEAVY for gun in guns)
    return True


def _ready_ordnance(view: View, unit: Unit) -> list[Fitted]:
    if view.field.prompt or not weapons.is_steady(view, unit) or has(view, unit, Status.STUNNED):
        return []
    guns = (each for each in armament(view, unit) if each.item.tags.ordnance)
    return [gun for gun in guns if gun.fault is None and has_a_shot(view, unit, gun, _TRIES)]


def caution(view: View, unit: Unit, action: act.Action) -> Caution | None:
    """For what may lose the game, or can only be a slip."""
    if isinstance(action, act.EndTurn):
        return None if view.field.prompt else _before_the_end(view, unit)
    if isinstance(action, act.Choose):
        return _before_an_answer(view, unit, action)
    is_risky = isinstance(action, _RISKY) or field_of(action, "gait") is Gait.FLY
    if not (is_risky and isinstance(action, act.UnitAction) and _is_allowed(view, unit, action)):
        return None
    last = " It is your side's last mech, so you lose with it unless you win first." * is_last_mech(
        view, unit
    )
    found, label = [], "Fire" if isinstance(action, act.Shot) else action_name(action.type)
    if risk := risk_of(view, unit, action).meltdown:
        found.append(f"The chance that this starts a meltdown is {percent(risk)}.{last}")
    match action:
        case act.SelfDestruct():
            found.append("Unless you win first, nothing stops it, and it kills a pilot who is still inside.")
            found += ["It is your side's last mech, so you would lose with it."] * is_last_mech(view, unit)
        case act.Overcharge() if unused := unused_follow_up(view, unit):
            found.append(f"That drops your free {unused}, which you can take first.")
        case act.Stabilize(main="repair") if unit.hp >= unit.stats.hp:
            return Caution("You are at full HP, so that spends a repair for nothing.", "Spend it")
        case act.Shot() if not view.field.prompt:
            targets = weapons.check_shot(view, unit, action).targets
            own = [t for t in targets if t.kind is Kind.OBJECTIVE or (t.side is unit.side and t.is_character)]
            if own:
                found.append(f"That also attacks {listed([name(view.field, t.id) for t in own])}.")
    return Caution(f"{' '.join(found)} {label}?", label) if found else None


def _before_an_answer(view: View, unit: Unit, action: act.Choose) -> Caution | None:
    asking = view.field.prompt and view.field.prompt.asking
    if not asking or not 0 <= action.option < len(asking.options):
        return None
    granted = asking.options[action.option].action
    run, risk = asking.runs[asking.options[action.option].run], risk_of(view, unit, action).meltdown
    if granted and isinstance(step := run.steps[0], Grant):
        taker = Scope(view, run.source, run.facts).unit(step.who) or unit
        risk = max(risk, risk_of(view, taker, granted).meltdown)
    return (
        Caution(f"The chance that this starts a meltdown is {percent(risk)}. Go ahead?", "Go ahead")
        if risk
        else None
    )


def _is_allowed(view: View, unit: Unit, action: act.UnitAction) -> bool:
    """What is illegal gets its refusal, and no question."""
    prompt = view.field.prompt
    if prompt is None:
        return is_legal(view, unit, action)
    if prompt.question is Question.OVERWATCH and isinstance(action, act.Skirmish):
        shots = reactions.overwatch_shots(view, unit, view.unit(prompt.other))
        return action.target == prompt.other and action.weapon in shots
    return prompt.question is Question.PREPARED and passes(reactions.require_prepared, view, unit, action)


def _before_the_end(view: View, unit: Unit) -> Caution | None:
    melting = consequences.melts_as_turn_ends(view)
    if melting and is_last_mech(view, melting):
        reason = "Your side's last mech melts down as this turn ends."
    elif unit.seat != view.field.house and consequences.runs_out_of_time(view, unit):
        reason = "This is your side's last turn. As things stand, you lose when the round ends."
    else:
        return None
    return Caution(f"{reason} End turn?", "End turn")
