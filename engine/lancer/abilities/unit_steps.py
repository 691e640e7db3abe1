"""The steps that harm, test or mark a unit."""

from collections.abc import Sequence

from engine.core.frozen import replace
from engine.lancer.abilities import lasting
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import ability_of
from engine.lancer.abilities.scope import Scope
from engine.lancer.abilities.weapon_choice import volley_of
from engine.lancer.agenda import FollowThrough, Incoming, Parts, Run, Saving
from engine.lancer.content.abilities import steps as do
from engine.lancer.content.abilities.conditions import UnitTest, Who
from engine.lancer.content.amounts import formula, halved
from engine.lancer.content.items import Slot
from engine.lancer.content.weapons import Damage
from engine.lancer.play import Play
from engine.lancer.rules import (
    attacks,
    brawling,
    cascade,
    hazards,
    heat,
    readiness,
    structure,
    tech,
    weapons,
)
from engine.lancer.rules.damage import deal, set_burn
from engine.lancer.rules.destruction import destroy as wreck
from engine.lancer.rules.destruction import fall, vanish
from engine.lancer.rules.rolls import CHECK_TARGET, check, contest_result, pass_chance
from engine.lancer.rules.shaping import dealt
from engine.lancer.rules.statuses import (
    UNTIL_CLEARED,
    clear_where,
    grapple_partner,
    has,
    mark,
    next_turn,
)
from engine.lancer.units import Mark, TurnBoundary, Unit
from engine.lancer.vocabulary import Fate, Harm, Status


def go_on(play: Play, scope: Scope, steps: tuple[do.Step, ...], facts: Facts | None = None) -> None:
    """Those steps come next."""
    if steps:
        play.then(Run(unit=scope.source.you, source=scope.source, facts=facts or scope.facts, steps=steps))


def aimed_at(facts: Facts, unit: Unit) -> Facts:
    return facts if facts.target == unit.id else replace(facts, target=unit.id, first=facts.target)


def _incoming(scope: Scope, to: Who, parts: Parts, *about: str) -> Incoming:
    is_pattern = isinstance(to, UnitTest) and to.is_pattern
    about = (*about, scope.source.name, *["pattern"] * is_pattern, *["tech"] * scope.source.tech)
    on_a_hit = ["hit"] * bool(scope.facts.attack and scope.facts.attack.hit)
    return Incoming(parts=parts, by=scope.source.you, about=(*about, *on_a_hit))


def _rolled_damage(play: Play, scope: Scope, damage: Sequence[Damage], to: Who) -> Parts:
    if to == "you" or not play.can(scope.you, "deal average damage"):
        return hazards.roll_damage(play, scope.you, damage)
    amounts = [(part.kind, formula(part.amount)) for part in damage]
    return tuple((kind, halved(dice * (sides + 1)) + flat) for kind, (dice, sides, flat) in amounts)


def damage(play: Play, scope: Scope, step: do.DamageStep) -> None:
    victims, amount = scope.select(step.to), scope.formula(step.amount).written
    parts = _rolled_damage(play, scope, [Damage(kind=step.kind, amount=amount)], step.to) if victims else ()
    harm = _incoming(scope, step.to, hazards.halve(parts) if step.half else parts)
    if step.by != "you":
        harm = harm.model_copy(update={"by": dealer.id if (dealer := scope.unit(step.by)) else None})
    for victim in victims:
        deal(play, victim, harm.model_copy(update={"ap": step.ap, "irreducible": step.irreducible}))


def stakes(scope: Scope, step: do.Save) -> tuple[str, ...]:
    """What a save is `about`: what calls for it, and the statuses, push and damage that it would avoid."""
    source, field = scope.source, scope.situation.field
    found = ["tech"] * source.tech + ["damage"] * bool(step.damage) + [*ability_of(field, source).keywords]
    found += ["mine"] * bool(source.active and field.lasting(source.active).mine)
    effects = field.item(source.item).effects
    for each in step.failed:
        found += effects[each.effect].statuses if isinstance(each, do.Apply) else ()
        found += (
            each.statuses
            if isinstance(each, do.Inflict)
            else ["push"] * isinstance(each, do.Push | do.MoveStep)
        )
    return tuple(found)


def fail_chance(scope: Scope, step: do.Save, victim: Unit) -> float:
    you, about = scope.you, stakes(scope, step)
    if step.check:
        facts = Facts(victim.id, None, (step.skill, "check", scope.source.name, *about))
    else:
        facts = Facts(victim.id, you.id, (step.skill, "save", *about))
    needed = CHECK_TARGET if step.check else you.stats.save
    return 1 - pass_chance(scope.situation, victim, step.skill, facts, needed, scope.value(step.accuracy))


def save(play: Play, scope: Scope, step: do.Save) -> None:
    victims, is_held = scope.select(step.to, "save"), False
    parts = _rolled_damage(play, scope, dealt(scope, step.damage, Harm.KINETIC), step.to) if victims else ()
    for victim in (victim for victim in victims if not victim.fate):
        task = Saving(unit=victim.id, source=scope.source, facts=scope.facts, step=step, parts=parts)
        about = (step.skill, "check" if step.check else "save", scope.source.name, *stakes(scope, step))
        is_held |= play.announce("saves", Facts(victim.id, scope.source.you, about, hex=victim.hex))
        if is_held:
            play.then(task)
        else:
            roll_save(play, victim, task)


def roll_save(play: Play, victim: Unit, task: Saving) -> None:
    if task.prevented:
        return
    scope, step, parts = Scope(play, task.source, task.facts), task.step, task.parts
    you, purpose = scope.you, scope.source.name if step.check else "save"
    by, needed = (None, CHECK_TARGET) if step.check else (you, you.stats.save)
    accuracy, about = scope.value(step.accuracy), stakes(scope, step)
    passed = (
        task.stage == "roll"
        and check(play, victim, step.skill, purpose, needed, accuracy, by=by, about=about).passed
    )
    is_acting = play.field.turn is not None and play.field.turn.unit == you.id
    if by and victim is not you and (is_acting or scope.source.active is None):
        you.note("forced a save")
    failure = Facts(you.id, victim.id, (step.skill, *about), hex=victim.hex)
    if not passed and task.stage != "suffer" and play.announce("save failed", failure):
        play.then(task.model_copy(update={"stage": "suffer"}))
        return
    taken = (hazards.halve(parts) if step.half else ()) if passed else parts
    harm = _incoming(scope, step.to, taken, "halved" if passed else "failed")
    facts = replace(
        aimed_at(scope.facts, victim),
        number=sum(amount for _, amount in taken) if parts else scope.facts.number,
    )
    deal(play, victim, harm.model_copy(update={"ap": step.ap}))
    go_on(play, scope, step.passed if passed else step.failed, facts)


def compete(play: Play, scope: Scope, step: do.Contest) -> None:
    for other in scope.select(step.against):
        if step.skill:
            ours, theirs = (max(step.skill, key=unit.stats.skill) for unit in (scope.you, other))
            won = contest_result(play, scope.you, ours, other, theirs, scope.source.name, draws=step.draws)
        else:
            won = attacks.contest(play, scope.you, other, scope.facts.attack, scope.source.name)
        if won is not None:
            go_on(play, scope, step.won if won else step.lost)


def attack(play: Play, scope: Scope, step: do.AttackStep) -> None:
    volley, unit = volley_of(scope, step), scope.unit(step.by)
    if volley is None or unit is None:
        return
    rider = (
        Run(unit=scope.source.you, source=scope.source, facts=scope.facts, steps=step.hit)
        if step.hit
        else None
    )
    if step.reaction:
        readiness.spend_reaction(play, unit)
    slot, target = volley.attack.slot, next((each.id for each in scope.select(step.to)), None)
    if slot is None or step.again:
        attacks.strike(play, unit, volley, rider)
        return
    weapons.discharge(play, unit, volley, rider=rider)
    if step.way in ("weapon", "overwatch") and target:
        changes = volley.attack.changes if step.changes or step.way == "overwatch" else ()
        play.then(FollowThrough(unit=unit.id, weapon=slot, target=target, way=step.way, changes=changes))
    if step.way == "overwatch" and target:
        play.announce_later("acted", Facts(unit.id, target, ("skirmish",)))


def inflict(play: Play, scope: Scope, step: do.Inflict) -> None:
    model = lasting.model_mark(scope) if step.until == "that status ends" else None
    for unit in scope.select(step.to):
        for status in step.statuses or [each for each in Status if each in scope.facts.about]:
            until, whose = None if status in UNTIL_CLEARED else next_turn(unit), None
            if step.until:
                until, whose = lasting.deadline(scope, step.until, unit)
            whose, effect = None if whose == unit.id else whose, model.effect if model else None
            new = Mark(
                status=status,
                until=until,
                by=scope.source.you,
                tech=scope.source.tech,
                whose=whose,
                effect=effect,
            )
            mark(play, unit, new)


def clear(play: Play, scope: Scope, step: do.Clear) -> None:
    for unit in scope.select(step.to):
        cleared = _clear(play, unit, step)
        if step.onto and (heir := scope.unit(step.onto)):
            for status in cleared:
                mark(play, heir, Mark(status=status, until=next_turn(heir), by=scope.source.you))


def _clear(play: Play, unit: Unit, step: do.Clear) -> list[Status]:
    def may_go(old: Mark) -> bool:
        return (old.effect is None or step.carried) and (step.own or old.by != unit.id)

    marked = {old.status for old in unit.marks if may_go(old)}
    had = [
        s
        for s in step.statuses
        if s in marked or (s in (Status.BURN, Status.GRAPPLED) and has(play, unit, s))
    ]
    had = had[:1] if step.worst else had
    if step.tech:
        lasting.end_where(play, lambda bearer, old: bearer is unit and old.tech, silent=True)
    clear_where(play, unit, lambda old: (old.status in had and may_go(old)) or (step.tech and old.tech))
    if step.cascade:
        cascade.end(play, unit)
    if Status.BURN in had:
        set_burn(play, unit, 0)
    if Status.GRAPPLED in had and (partner := grapple_partner(play.field, unit)):
        brawling.release(play, unit)
        if unit.id in partner.held:
            brawling.let_go(play, partner, unit.id)
    return had


def delay(play: Play, scope: Scope, step: do.Delay) -> None:
    def later(until: TurnBoundary | None) -> TurnBoundary | None:
        return until and until._replace(turn=until.turn + 1)

    for unit in scope.select(step.to):
        unit.marks = tuple(old.model_copy(update={"until": later(old.until)}) for old in unit.marks)
        for active in unit.effects:
            lasting.change(play, unit, active, until=later(active.until))
        unit.meltdown = unit.meltdown and unit.meltdown.model_copy(update={"at": later(unit.meltdown.at)})


def scan(play: Play, scope: Scope, step: do.Scan) -> None:
    for unit in scope.select(step.to):
        if unit.is_machine and not unit.scanned:
            tech.scan(play, unit)
        play.announce("scans", Facts(scope.source.you, unit.id, hex=unit.hex))


def destroy(play: Play, scope: Scope, step: do.Destroy) -> None:
    named = scope.unit(step.to) if isinstance(step.to, str) else None
    if step.how == "meltdown" and named and named.hex and named.fate is Fate.WRECKED:
        hazards.melt_down(play, named)
    for unit in scope.select(step.to):
        if unit.is_terrain:
            deal(play, unit, Incoming(parts=((Harm.KINETIC, unit.hp),), by=scope.source.you))
        elif step.how == "countdown":
            heat.start_meltdown(play, unit, 1)
        elif step.how == "meltdown" and unit.is_present:
            hazards.melt_down(play, unit)
        elif step.how == "vanish":
            vanish(play, unit)
        elif step.how == "vaporize":
            fall(play, unit, Fate.VAPORIZED)
        elif not unit.fate:
            if step.how == "scrap":
                _break_its_system(play, unit)
            wreck(play, unit)


def _break_its_system(play: Play, deployed: Unit) -> None:
    for active in deployed.effects:
        if play.field.lasting(active).body and active.slot is not None:
            owner = play.unit(active.source)
            _, gear, item = fitted = play.in_slot(owner, active.slot)
            if item.slot is Slot.SYSTEM and gear.charges is None and not gear.destroyed:
                structure.sacrifice(play, owner, [fitted])
