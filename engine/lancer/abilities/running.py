"""Taking an ability's steps, one at a time."""

from collections.abc import Callable
from typing import Any

from engine.core.frozen import replace
from engine.lancer import events as ev
from engine.lancer.abilities import effect_steps, mending_steps, moving_steps, unit_steps
from engine.lancer.abilities.effect_steps import rolled, rolled_with_faces
from engine.lancer.abilities.facts import Change, Facts
from engine.lancer.abilities.measures import distance
from engine.lancer.abilities.scope import Scope
from engine.lancer.abilities.unit_steps import aimed_at, go_on
from engine.lancer.agenda import Blow, Breach, Run, Saving, Shove, Strike, Task
from engine.lancer.content.abilities import steps as do
from engine.lancer.content.abilities.modifiers import AttackChanges
from engine.lancer.play import Play
from engine.lancer.rules import turns
from engine.lancer.rules.damage import credit, deal
from engine.lancer.rules.hazards import halve
from engine.lancer.vocabulary import Harm


def take_step(play: Play, run: Run) -> None:
    """The first of its steps, which asks nothing. The rest follow whatever that sets off."""
    scope, step = Scope(play, run.source, run.facts), run.steps[0]
    facts = run.facts
    if isinstance(step, do.RollStep):
        total, faces = rolled_with_faces(play, scope, step.amount)
        facts = replace(facts, number=total)
        if step.matched and any(faces.count(face) >= (step.alike or len(faces)) for face in faces):
            go_on(play, scope, step.matched, facts)
            return
    else:
        _STEPS[type(step)](play, scope, step)
    go_on(play, scope, run.steps[1:], facts)


def _if(play: Play, scope: Scope, step: do.If) -> None:
    go_on(play, scope, step.then if scope.holds(step.when) else step.otherwise)


def _each(play: Play, scope: Scope, step: do.Each) -> None:
    units = scope.select(step.of)
    if step.nearest:
        origin = scope.spaces("you" if isinstance(step.of, str) else step.of.of)
        units = sorted(units, key=lambda unit: distance(origin, unit.spaces))[: step.nearest]
    for unit in units:
        go_on(play, scope, step.do, aimed_at(scope.facts, unit))


def _chance(play: Play, scope: Scope, step: do.Chance) -> None:
    source, face = scope.source, play.dice.roll(step.sides)
    passed = face >= step.least
    play.tell(
        ev.NumberRolled(
            unit=source.you, name=source.name, amount=f"1d{step.sides}", total=face, passed=passed
        )
    )
    go_on(play, scope, step.passed if passed else step.failed)


def _extra(play: Play, scope: Scope, step: do.Extra) -> None:
    if (turn := play.field.turn) and step.free:
        turn.extra = max(0, turn.extra + step.quick)
    elif turn:
        turn.quick = max(0, turn.quick + step.quick)
    if turn and step.again:
        turn.taken = tuple(key for key in turn.taken if key != f"activate {scope.source.slot}")


def _cue(play: Play, scope: Scope, step: do.Cue) -> None:
    if (turn := play.field.turn) and (unit := scope.unit(step.who)):
        if step.now:
            turns.cue(play, unit, turn)
        else:
            turn.cued = unit.id


def _signal(play: Play, scope: Scope, step: do.Signal) -> None:
    facts = scope.facts
    play.announce(
        "signal", Facts(scope.source.you, facts.target, (step.word,), hex=facts.hex, number=facts.number)
    )


def _alter(play: Play, scope: Scope, step: do.Alter) -> None:
    """The agenda is a stack, so what the moment was about is the first such task on it."""
    for task in play.agenda:
        if isinstance(task, Strike | Blow | Shove | Saving | Breach):
            altered = _altered(play, scope, step, task)
            play.agenda[next(place for place, each in enumerate(play.agenda) if each is task)] = altered
            if isinstance(task, Strike | Blow) and _protects(step) and (victim := scope.unit("target")):
                credit(play, scope.source.you, victim, scope.facts.actor)
            return


def _protects(step: do.Alter) -> bool:
    is_turned = step.attack is not None and (step.attack.result == "miss" or step.attack.resisted)
    return bool(is_turned or step.prevent or step.resist or step.reduce or step.redirect)


def _altered(play: Play, scope: Scope, step: do.Alter, task: Strike | Blow | Shove | Saving | Breach) -> Task:
    match task:
        case Strike():
            attack, more = task.current or task.attack, [step.attack, _RESISTED if step.resist else None]
            changes = (*attack.changes, *(Change(scope.source, each) for each in more if each))
            attack = replace(attack, changes=changes, shift=attack.shift or scope.value(step.shift))
            update = {"current": attack, "reroll": task.reroll or step.reroll}
            if step.redirect and (other := scope.unit(step.redirect)) and task.stage != "declare":
                # Nobody is attacked twice by one pattern.
                is_caught = other.id in (*task.targets[1:], *(each.target for each in task.outcomes))
                if is_caught and task.stage == "roll":
                    return task.model_copy(update={"prevented": True})
                update["targets"] = (other.id, *task.targets[1:])
            if step.also and (other := scope.unit(step.also)) and other.id not in task.targets:
                update["targets"] = (*task.targets, other.id)
            if step.prevent and task.stage == "declare":  # A variant stops it against every target.
                update["targets"] = ()
            return task.model_copy(update=update | {"prevented": task.prevented or step.prevent})
        case Blow():
            harm, other = task.harm, scope.unit(step.redirect) if step.redirect else None
            lessened = {
                "parts": () if step.prevent and not harm.irreducible else harm.parts,
                "resisted": harm.resisted or step.resist,
                "reduced": harm.reduced + rolled(play, scope, step.reduce),
            }
            if step.share and (sharer := scope.unit(step.share)):
                half = halve(tuple(part for part in harm.parts if part[0] is not Harm.HEAT))
                shared = {"parts": half, "resisted": False, "reduced": 0, "attack": None}
                deal(play, sharer, harm.model_copy(update=shared))
            if step.escape and not lessened["parts"]:
                lessened["attack"] = None
            if other is None:
                return task.model_copy(update={"harm": harm.model_copy(update=lessened)})
            # Whoever takes an attack's damage in its target's place has not been hit.
            deal(play, other, harm.model_copy(update=lessened | {"attack": None}))
            return task.model_copy(update={"harm": harm.model_copy(update={"parts": ()})})
        case Saving():
            if step.redirect and (other := scope.unit(step.redirect)) and task.stage == "suffer":
                return task.model_copy(update={"unit": other.id, "stage": "failed"})
            return task.model_copy(update={"prevented": task.prevented or step.prevent})
        case Shove():
            return task.model_copy(update={"steps": ()}) if step.prevent else task
    if step.prevent and not task.prevented:
        play.tell(ev.Did(unit=task.unit, deed=f"keep {task.track}", detail=scope.source.name))
    return task.model_copy(update={"prevented": task.prevented or step.prevent})


_RESISTED = AttackChanges(resisted=True)
_STEPS: dict[type, Callable[[Play, Scope, Any], None]] = {
    do.DamageStep: unit_steps.damage,
    do.Save: unit_steps.save,
    do.Contest: unit_steps.compete,
    do.AttackStep: unit_steps.attack,
    do.Inflict: unit_steps.inflict,
    do.Clear: unit_steps.clear,
    do.Delay: unit_steps.delay,
    do.Revive: moving_steps.revive,
    do.Hatch: moving_steps.hatch,
    do.Push: moving_steps.push,
    do.Put: moving_steps.put,
    do.Lift: moving_steps.lift,
    do.Ride: moving_steps.ride,
    do.Seize: moving_steps.seize,
    do.Cue: _cue,
    do.Restore: mending_steps.restore,
    do.GearStep: mending_steps.change_gear,
    do.Scan: unit_steps.scan,
    do.Destroy: unit_steps.destroy,
    do.Apply: effect_steps.apply,
    do.Create: effect_steps.create,
    do.End: effect_steps.end,
    do.Detonate: effect_steps.detonate,
    do.Count: effect_steps.count,
    do.If: _if,
    do.Each: _each,
    do.Chance: _chance,
    do.Extra: _extra,
    do.Signal: _signal,
    do.Alter: _alter,
}
