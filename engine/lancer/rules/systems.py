"""Activate: taking an ability's action. And disarming mines."""

from collections.abc import Iterator
from functools import lru_cache

from engine.core.contract import IllegalAction
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.abilities import aims, lasting, weapon_choice
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import ACTION, Hook, lack_of
from engine.lancer.abilities.measures import distance
from engine.lancer.abilities.paying import pay, use_up
from engine.lancer.abilities.scope import Scope
from engine.lancer.agenda import Recoil, Run
from engine.lancer.content.abilities.ability import Ability
from engine.lancer.content.abilities.steps import Aim, AttackStep, DamageStep, Put, Save, Step, every_step
from engine.lancer.play import Play
from engine.lancer.rules import readiness, space, tech, weapons
from engine.lancer.rules.rolls import check
from engine.lancer.rules.statuses import forbid
from engine.lancer.situation import Situation
from engine.lancer.units import Active, Unit
from engine.lancer.vocabulary import Cost, Skill, Status

DISARM_REACH = 2
_SENSORS = Aim()


def actions_of(situation: Situation, unit: Unit) -> Iterator[tuple[act.Activate, Hook]]:
    """Those of its working gear, and those that lasting effects give it. None is aimed yet."""
    for hook in situation.hooks.of(unit.id, ACTION):
        source, test = hook.source, hook.ability.used_by
        if source.active is None:
            yield _unaimed(source.slot or 0, source.use, None), hook
        elif Scope(situation, source, Facts(unit.id)).passes(unit, test) if test else source.you == unit.id:
            yield _unaimed(0, source.use, source.active.id), hook


@lru_cache(maxsize=256)
def _unaimed(gear: int, use: int, effect: int | None) -> act.Activate:
    return act.Activate(gear=gear, use=use, effect=effect)


def hook_of(situation: Situation, unit: Unit, action: act.Activate) -> Hook:
    def index() -> dict[tuple[int, int, int | None], Hook]:
        return {(each.gear, each.use, each.effect): hook for each, hook in actions_of(situation, unit)}

    known = situation.remembered(("actions", unit.id), index)
    if hook := known.get((0 if action.effect else action.gear, action.use, action.effect)):
        return hook
    if action.effect:
        raise IllegalAction("That effect is over, or its action is not yours to take.")
    fitted = situation.in_slot(unit, action.gear)
    raise IllegalAction(
        f"{fitted.item.name} {'is destroyed' if fitted.gear.destroyed else 'is not something to activate'}."
    )


def is_tech(ability: Ability) -> bool:
    return ability.tech or ability.counts_as == "invade"


def aim_of(ability: Ability) -> Aim | None:
    return ability.aim or (_SENSORS if ability.counts_as == "invade" else None)


def steps_of(ability: Ability) -> tuple[Step, ...]:
    if ability.counts_as != "invade":
        return ability.do
    return (AttackStep(type="attack", tech=True, way="invade", hit=(tech.INVADE_HEAT, *ability.do)),)


def about(hook: Hook) -> tuple[str, ...]:
    ability = hook.ability
    counted = (ability.counts_as,) if ability.counts_as else ()
    return (
        "activate",
        ability.action or "",
        hook.source.name,
        *counted,
        *ability.keywords,
        *["tech"] * is_tech(ability),
    )


def require_use(situation: Situation, unit: Unit, action: act.Activate) -> Scope:
    """All that it needs but a target."""
    hook = hook_of(situation, unit, action)
    ability, scope = hook.ability, Scope(situation, hook.source, Facts(unit.id, unit.id, about(hook)))
    if ability.action is Cost.REACTION:
        raise IllegalAction("That is a reaction. Call it with `/lancer react gear` when its trigger comes.")
    if (ability.action is Cost.REST) == bool(situation.field.round):
        when = "between fights" if situation.field.round else "in a fight"
        raise IllegalAction(f"{hook.source.name} can only be used {when}.")
    if lack := lack_of(scope, ability):
        raise IllegalAction(f"{hook.source.name} {lack}.")
    if not scope.holds(ability.when):
        raise IllegalAction(f"{hook.source.name} cannot be used now. {text_of(situation, hook)}".strip())
    if is_tech(ability):
        tech.require_online(situation, unit)
    elif action.full:
        raise IllegalAction(f"{hook.source.name} is not a tech action.")
    if ability.do and isinstance(ability.do[0], Put) and ability.do[0].who == "you":
        forbid(situation, unit, "teleport", Status.SLOWED, Status.IMMOBILIZED)
        situation.forbid(unit, "teleport")
    aims.require_room_for(scope, ability.do)
    return scope


def text_of(situation: Situation, hook: Hook) -> str:
    source, field = hook.source, situation.field
    return (
        hook.ability.text
        or (source.active and field.lasting(source.active).text)
        or field.item(source.item).text
    )


def check_activate(situation: Situation, unit: Unit, action: act.Activate) -> Run:
    scope, ability = require_use(situation, unit, action), hook_of(situation, unit, action).ability
    steps = steps_of(ability)
    if aim := aim_of(ability):
        scope = aims.require_aimed(scope, aim, steps, action.target, action.hex)
    if ability.counts_as == "invade" and situation.unit(scope.facts.target).side is unit.side:
        steps = ability.do  # An ally lets it in, so there is no roll and no heat.
    run = Run(unit=scope.source.you, source=scope.source, facts=scope.facts, steps=steps)
    if steps and isinstance(steps[0], AttackStep):
        if (volley := weapon_choice.volley_of(scope, steps[0])) is None:
            raise IllegalAction(f"{scope.source.name} has no attack to make on that.")
        if volley.attack.tags.ordnance and not weapons.is_steady(situation, unit):
            raise IllegalAction(f"{volley.attack.name} is Ordnance: fire it before you move or act.")
    return run


def activate(play: Play, unit: Unit, action: act.Activate) -> None:
    run, hook = check_activate(play, unit, action), hook_of(play, unit, action)
    scope, aim = Scope(play, run.source, run.facts), aim_of(hook.ability)
    at_unit = aim is not None and aim.at == "unit"
    if not (run.steps and isinstance(run.steps[0], AttackStep) and run.steps[0].tech):
        play.tell(
            ev.Did(
                unit=unit.id,
                deed=action.type,
                target=run.facts.target if at_unit else None,
                hex=None if at_unit else run.facts.hex,
                detail=name_of(play, hook),
            )
        )
    if aim:
        aimed = scope.spaces("target" if at_unit else "hex")
        beyond = distance(scope.spaces(aim.of), aimed) - aims.plain_range(scope, aim)
        _stretch(play, unit, scope, beyond)
    heat = pay(play, run.source, hook.ability, run.facts)
    play.then(
        run,
        Recoil(unit=run.source.you, heat=heat, reveals=unit.id == run.source.you and is_hostile(run.steps)),
    )
    if run.source.slot is not None and not run.source.active:
        readiness.leave_to_the_table(play, unit, play.in_slot(unit, run.source.slot))


def _stretch(play: Play, unit: Unit, scope: Scope, spaces: int) -> None:
    """Pays for as much added range as is needed, starting with what has no limit."""
    hooks = play.answers(unit, "adds aim range", scope.facts)
    for hook in sorted(hooks, key=lambda each: each.ability.limit is not None):
        if spaces > 0:
            spaces -= scope._replace(source=hook.source).value(hook.ability.adds["aim range"])
            use_up(play, [hook], scope.facts)


def threats(ability: Ability) -> tuple[str, ...]:
    """More that its action is `about`."""
    steps = every_step(steps_of(ability))
    attacks = any(isinstance(step, AttackStep) for step in steps)
    forces_a_save = any(isinstance(step, Save) and not step.check for step in steps)
    return ("makes an attack",) * attacks + ("forces a save",) * forces_a_save


def is_hostile(steps: tuple[Step, ...]) -> bool:
    return any(isinstance(step, Save | DamageStep) and step.to != "you" for step in every_step(steps))


def name_of(situation: Situation, hook: Hook) -> str:
    item, own = situation.field.item(hook.source.item).name, hook.source.name
    return own if own == item or hook.source.active else f"{item} ({own})"


def check_disarm(situation: Situation, unit: Unit, action: act.Disarm) -> Active:
    mine = next((mine for mine in situation.field.mines if mine.hex == action.hex), None)
    if mine is None:
        raise IllegalAction(f"There is no mine at {action.hex}.")
    space.require_reach(situation, unit, (action.hex,), DISARM_REACH)
    return mine


def disarm(play: Play, unit: Unit, action: act.Disarm) -> None:
    mine = check_disarm(play, unit, action)
    lasting.end(play, None, mine, silent=check(play, unit, Skill.SYSTEMS, "disarm").passed, by=unit)
