"""The steps that harm, mend, mark or move a unit."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core.hexes import Direction, Hex
from engine.lancer import events as ev
from engine.lancer.abilities import lasting
from engine.lancer.abilities.effect_steps import rolled
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import ability_of
from engine.lancer.abilities.scope import Scope, distance, fits
from engine.lancer.abilities.weapon_choice import volley_of
from engine.lancer.agenda import FollowThrough, Incoming, Parts, Run, Saving
from engine.lancer.content.abilities import steps as do
from engine.lancer.content.abilities.conditions import UnitTest, Who
from engine.lancer.content.amounts import formula, halved
from engine.lancer.content.enemies import Template
from engine.lancer.content.items import Slot
from engine.lancer.content.weapons import Damage
from engine.lancer.patterns import opposite, ray
from engine.lancer.play import Play
from engine.lancer.rules import (
    attacks,
    brawling,
    cascade,
    hazards,
    heat,
    movement,
    overshield,
    pilots,
    readiness,
    repair,
    space,
    structure,
    tech,
    weapons,
)
from engine.lancer.rules.damage import deal, set_burn
from engine.lancer.rules.destruction import destroy as wreck
from engine.lancer.rules.destruction import fall, put_down, vanish
from engine.lancer.rules.rolls import CHECK_TARGET, check, contest_result, pass_chance
from engine.lancer.rules.shaping import attack_with, dealt
from engine.lancer.rules.statuses import (
    UNTIL_CLEARED,
    clear_where,
    grapple_partner,
    has,
    mark,
    next_turn,
    take_hold,
)
from engine.lancer.terrain import FAR
from engine.lancer.units import Mark, TurnBoundary, Unit, weapon_usage
from engine.lancer.vocabulary import Fate, Harm, Kind, Status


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
    found = ["tech"] * source.tech + ["damage"] * bool(step.damage)
    found += ability_of(field, source).keywords if source.item else ()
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


def push(play: Play, scope: Scope, step: do.Push) -> None:
    units, origin = scope.select(step.to), scope.spaces(step.origin)
    spaces = rolled(play, scope, step.spaces) if units and origin else 0
    if step.along:
        _push_along(play, scope, units, origin, scope.spaces(step.along), spaces)
        return
    for unit in (unit for unit in units if unit.is_present and origin):
        nearest = min(origin, key=unit.at.distance)
        if not step.teleports:
            about = (scope.source.name, *["knockback"] * step.knockback)
            hazards.push(play, unit, nearest, -spaces if step.pull else spaces, scope.you, about)
        elif nearest != unit.at:
            most = min(spaces, distance(unit.spaces, origin) - 1) if step.pull else spaces
            line = list(ray(unit.at, nearest if step.pull else opposite(unit.at, nearest), most))
            if space.places(play.field, unit, line[-1:]) and _may_put(play, scope, unit, line[-1]):
                hazards.teleport(play, unit, line[-1], ("forced",))


def _push_along(
    play: Play, scope: Scope, units: list[Unit], origin: tuple[Hex, ...], goal: tuple[Hex, ...], spaces: int
) -> None:
    """Those in front go first, to make room for those behind."""
    if not (origin and goal) or goal[0] in origin:
        return
    start = min(origin, key=goal[0].distance)
    way = min(Direction, key=lambda each: start.step(each).distance(goal[0]))
    *_, horizon = ray(start, start.step(way), FAR)
    for unit in sorted(units, key=lambda each: distance(each.spaces, (horizon,))):
        if unit.is_present:
            hazards.push(
                play, unit, opposite(unit.at, unit.at.step(way)), spaces, scope.you, (scope.source.name,)
            )


def _is_forced(scope: Scope, unit: Unit) -> bool:
    return unit is not scope.you and not unit.is_deployed


def _may_put(play: Play, scope: Scope, unit: Unit, spot: Hex) -> bool:
    facts = Facts(scope.source.you, unit.id, ("teleport",))
    is_firm = _is_forced(scope, unit) and play.cannot(unit, "be moved", facts)
    return not is_firm and space.may_teleport(play, unit, spot)


def put(play: Play, scope: Scope, step: do.Put) -> None:
    unit, place = scope.unit(step.who), scope.spaces(step.at)
    if unit and place and (absence := lasting.absence_of(play.field, unit)):
        lasting.change(play, unit, absence, marked=place[0])
        lasting.end(play, unit, absence)
        return
    if unit is None or not unit.is_present or not place:
        return
    if step.provokes:
        play.announce("moves", Facts(unit.id, unit.id, ("special", "teleport"), hex=unit.hex))
        movement.provoke_all(play, unit)
        go_on(play, scope, (step.model_copy(update={"provokes": False, "willing": True}),))
        return
    goal = place[0]
    if not (space.may_teleport(play, unit, goal) if step.willing else _may_put(play, scope, unit, goal)):
        return
    other = next(
        (each for each in play.field.present() if place[0] in each.spaces and each is not unit), None
    )
    about, start = ("forced" if _is_forced(scope, unit) and not step.willing else "special",), unit.at
    if step.swap and other:
        goal, other.hex = other.at, None
        spot = space.nearest_place(play.field, unit, goal)
        unit.hex, other.hex = spot or start, goal
        back = space.nearest_place(play.field, other, start)
        unit.hex = start
        if spot and back and _may_put(play, scope, other, back):
            hazards.teleport(play, other, back, ("forced",))
            hazards.teleport(play, unit, spot, about)
    elif (spot := space.nearest_place(play.field, unit, place[0], side=start)) and spot != start:
        hazards.teleport(play, unit, spot, about)


def revive(play: Play, scope: Scope, step: do.Revive) -> None:
    unit, place = scope.you, scope.spaces(step.at)
    spot = space.nearest_place(play.field, unit, place[0]) if place and unit.fate else None
    if spot is None:
        return
    start, unit.turns_left = unit.hex or spot, unit.stats.activations
    unit.fate, unit.hp, unit.structure, unit.stress = None, unit.stats.hp, 1, 1
    if pilot := scope.unit("pilot"):
        if pilot.fate:
            pilot.fate, pilot.hp = None, pilot.stats.hp
        else:
            unit.turns_left = pilot.turns_left
        pilot.hex, pilot.riding, pilot.aboard = None, None, unit.id
    unit.hex = start
    play.rehook()
    play.tell(ev.Restored(unit=unit.id, what="wreck", amount=1))
    hazards.teleport(play, unit, spot)


def hatch(play: Play, scope: Scope, step: do.Hatch) -> None:
    (pilots.climb_out if step.out else pilots.climb_in)(play, scope.you)


def lift(play: Play, scope: Scope, step: do.Lift) -> None:
    for unit in scope.select(step.to):
        if unit.is_present and unit.altitude != step.altitude:
            unit.altitude = step.altitude
            hazards.carry_riders(play, unit)
            play.tell(ev.Did(unit=unit.id, deed="altitude", detail=str(step.altitude)))


def ride(play: Play, scope: Scope, step: do.Ride) -> None:
    unit, host = scope.unit(step.who), scope.unit(step.on) if step.on else None
    if unit is None or not unit.is_present:
        return
    if host and host.is_present and host is not unit and not host.riding:
        play.tell(ev.Moved(unit=unit.id, origin=unit.at, hex=host.at, how="dragged"))
        unit.riding, unit.altitude = host.id, 0
        hazards.carry_riders(play, host)
    elif step.on is None and unit.riding:
        put_down(play, unit, unit.at)


def seize(play: Play, scope: Scope, step: do.Seize) -> None:
    you = scope.you
    for unit in scope.select(step.to):
        is_busy = step.alone and (grapple_partner(play.field, you) or grapple_partner(play.field, unit))
        if unit is not you and you.is_present and unit.is_present and you.gap(unit) <= 1 and not is_busy:
            take_hold(play, you, unit)


def restore(play: Play, scope: Scope, step: do.Restore) -> None:
    if step.what == "wreck":
        _rebuild(play, scope.unit(step.to) if isinstance(step.to, str) else None, step.as_grunt)
        return
    units = scope.select(step.to)
    most = 999 if step.amount is None or not units else rolled(play, scope, step.amount)
    for unit in units:
        if step.what == "overshield":
            amount = overshield.grant(play, unit, most, scope.source.you, adds=step.adds)
        elif step.what == "loading":
            amount = _reload(play, scope, step, unit, most)
        else:
            amount = _restored(play, unit, step.what, most)
        if amount:
            play.tell(ev.Restored(unit=unit.id, what=step.what.split()[-1], amount=amount))


def _reload(play: Play, scope: Scope, step: do.Restore, unit: Unit, most: int) -> int:
    among, theirs = None, scope._replace(facts=Facts(unit.id))
    if step.weapon:
        empty = [each.slot for each in readiness.unloaded(play, unit) if each.item.weapon]
        among = [slot for slot in empty if fits(theirs, step.weapon, attack_with(play, unit, slot))]
    loaded = readiness.reload_all(play, unit, most, among)
    unit.used += tuple(weapon_usage(scope.source.name, each.slot) for each in loaded)
    return len(loaded)


def _restored(play: Play, unit: Unit, what: str, most: int) -> int:
    stats = unit.stats
    match what:
        case "heat":
            heat.lose_heat(play, unit, amount := min(most, unit.heat))
        case "weapon" | "system":
            lost = [each for each in play.fitted(unit) if each.gear.destroyed and each.item.slot == what]
            if amount := int(bool(lost)):
                repair.mend_gear(play, unit, max(lost, key=lambda f: (f.item.mean_damage, f.item.sp)).slot)
        case "charges":
            amount = sum(_recharge(play, unit, each.slot, most) for each in list(play.fitted(unit)))
        case "deployable charges":
            systems = [each for each in play.fitted(unit) if each.item.is_deployable]
            lowest = max(systems, key=lambda each: each.charges_short(unit), default=None)
            amount = _recharge(play, unit, lowest.slot, most) if lowest else 0
        case "max hp":
            amount = max(0, most) * unit.is_deployed
            unit.stats, unit.hp = stats.plus([("hp", amount)]), unit.hp + amount
        case "core":
            spent = [each.slot for each in play.fitted(unit) if each.item.core and not each.gear.ready]
            for slot in spent:
                play.refit(unit, slot, ready=True)
            amount = len(spent)
        case _:
            cap, now = stats.repair_cap if what == "repairs" else getattr(stats, what), getattr(unit, what)
            is_barred = what == "hp" and play.cannot(unit, "be healed")
            amount = 0 if is_barred else max(-now, min(most, cap - now))
            setattr(unit, what, now + amount)
    return amount


def _recharge(play: Play, unit: Unit, slot: int, most: int) -> int:
    fitted = play.in_slot(unit, slot)
    if amount := max(0, min(most, fitted.charges_short(unit))):
        play.refit(unit, slot, charges=(fitted.gear.charges or 0) + amount)
    return amount


def _rebuild(play: Play, unit: Unit | None, as_grunt: bool) -> None:
    if unit is None or unit.fate is not Fate.WRECKED:
        return
    unit.hex = unit.hex and space.nearest_place(play.field, unit, unit.hex)
    unit.fate, unit.hp, unit.structure, unit.stress = None, 1, 1, 1
    if as_grunt and unit.kind is Kind.NPC:
        frail = {"hp": 1, "structure": 1, "stress": 1, "activations": 1, "heat_cap": 0}
        unit.template, unit.stats, unit.turns_left = Template.GRUNT, unit.stats.model_copy(update=frail), 1
        for each in play.fitted(unit):
            play.refit(unit, each.slot, destroyed=False)
    play.rehook()
    play.tell(ev.Restored(unit=unit.id, what="wreck", amount=1))


def change_gear(play: Play, scope: Scope, step: do.GearStep) -> None:
    you, slot = scope.you, scope.source.slot
    if slot is None:
        return
    fitted = play.in_slot(you, slot)
    if step.change == "spend":
        readiness.expend(play, you, fitted, step.charges)
    elif step.change == "refund":
        play.refit(you, slot, ready=True)
        _recharge(play, you, slot, step.charges)
    elif step.change == "destroy" and not fitted.gear.destroyed:
        structure.sacrifice(play, you, [fitted])
    elif step.change == "retrieve":
        for thrown in [each for each in play.fitted(you) if each.gear.lying_at]:
            play.refit(you, thrown.slot, lying_at=None)
            play.tell(ev.Did(unit=you.id, deed="retrieve", detail=thrown.item.name))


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
