"""An attack, stage by stage: declared, rolled and settled against each target, and then its damage."""

from engine.core.frozen import replace
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Attack, Style
from engine.lancer.abilities.paying import use_up
from engine.lancer.agenda import Blow, Incoming, Notice, OfferBrace, Outcome, Recoil, Run, Strike
from engine.lancer.play import Play
from engine.lancer.rules import damage, hazards
from engine.lancer.rules.aiming import Odds, Volley, is_smart, odds
from engine.lancer.rules.damage_dice import Pool
from engine.lancer.rules.readiness import self_heat
from engine.lancer.rules.rolls import roll
from engine.lancer.rules.shaping import AFTER_THE_ROLL, Shaped, facts_of, further, shape
from engine.lancer.rules.statuses import clear, has, inflict, take_hold
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm, Kind, Status, Trigger

CRITICAL = 20


def strike(play: Play, unit: Unit, volley: Volley, rider: Run | None = None) -> None:
    """`rider` is what a hit does besides."""
    targets = tuple(target.id for target in volley.targets)
    play.then(
        Strike(
            unit=unit.id,
            attack=volley.attack,
            targets=targets,
            origin=volley.origin,
            aimed=volley.aimed,
            rider=rider,
        )
    )


def advance(play: Play, unit: Unit, task: Strike) -> None:
    """Through its stages, until a trigger has to be heard first."""
    while task.targets:
        target = play.unit(task.targets[0])
        attack = task.current or replace(task.attack, first=not task.outcomes)
        is_stopped = task.stage == "roll" and has(play, unit, Status.STUNNED)
        if task.prevented or is_stopped or not (target.is_present and unit.is_present):
            task = _next_target(task)
            continue
        if task.stage == "declare":
            attack = shape(play, unit, attack, target).attack
            task = task.model_copy(update={"stage": "roll", "current": attack})
            is_held = play.announce("attacks", facts_of(unit, attack, target))
        elif task.stage == "roll":
            attack = _roll_to_hit(play, unit, attack, target, task)
            task = task.model_copy(update={"stage": "settle", "current": attack})
            is_held = play.announce("rolled", facts_of(unit, attack, target))
        else:
            attack = _roll_to_hit(play, unit, attack, target, task) if task.reroll else attack
            task, is_held = (
                _next_target(task, Outcome(target=target.id, attack=_settled(play, unit, attack, target))),
                False,
            )
        if is_held:
            play.then(task)
            return
    _deal_damage(play, unit, task)


def _next_target(task: Strike, *outcome: Outcome) -> Strike:
    return Strike(
        unit=task.unit,
        attack=task.attack,
        targets=task.targets[1:],
        origin=task.origin,
        aimed=task.aimed,
        outcomes=(*task.outcomes, *outcome),
        rider=task.rider,
    )


def scores_criticals(situation: Situation, unit: Unit, attack: Attack) -> bool:
    is_able = unit.kind is not Kind.NPC or situation.can(unit, "score criticals") is not None
    return is_able and attack.style is not Style.TECH


def _roll_dice(play: Play, chances: Odds) -> ev.Roll | None:
    """None when it misses or hits without a roll."""
    if chances.result in ("hit", "miss") or (chances.invisible and play.dice.roll(2) == 1):
        return None
    first = roll(play.dice, chances.bonus, chances.accuracy, chances.d20)
    if chances.rolls is None or (chances.rolls != "twice" and first.total >= chances.defence):
        return first
    second = roll(play.dice, chances.bonus, chances.accuracy, chances.d20)
    return first if chances.rolls == "twice" and first.total >= second.total else second


def _roll_to_hit(play: Play, unit: Unit, attack: Attack, target: Unit, task: Strike) -> Attack:
    chances = odds(play, unit, attack, target, task.origin)
    rolled, attack = _roll_dice(play, chances), chances.shaped.fixed()
    hit = rolled.total >= chances.defence if rolled else chances.result == "hit"
    critical = (
        hit and rolled is not None and rolled.total >= CRITICAL and scores_criticals(play, unit, attack)
    )
    attack = replace(attack, hit=hit, critical=critical, defence=chances.defence, invisible=chances.invisible)
    attack = replace(attack, d20=rolled.d20 if rolled else 0, total=rolled.total if rolled else 0)
    late = further(play, unit, Shaped(attack), target, AFTER_THE_ROLL)
    attack = _with_results(attack, late)
    play.tell(
        ev.Attacked(
            unit=unit.id,
            target=target.id,
            origin=unit.at,
            hex=target.at,
            weapon=attack.name,
            bonus="tech" if attack.style is Style.TECH else "attack" if unit.kind is Kind.NPC else "grit",
            roll=rolled,
            smart=is_smart(attack),
            defence=chances.defence,
            hit=bool(attack.hit),
            critical=attack.critical,
            causes=tuple(chances.modifiers.items()),
            abilities=tuple(dict.fromkeys(change.source.name for change in late.changes)),
            certain=chances.result in ("hit", "miss"),
        )
    )
    unit.note("attacked", attack.name)
    use_up(play, chances.shaped.hooks, facts_of(unit, attack, target))
    for change in chances.shaped.found:
        if change.changes.result == "miss":
            damage.credit(play, change.source.you, target, unit.id)
    if attack.critical:
        play.reveal(play.can(unit, "score criticals"))
    if attack.lock and (rolled or hit):
        clear(play, target, Status.LOCK_ON)
    return attack


def contest(play: Play, unit: Unit, other: Unit, attack: Attack | None, purpose: str) -> bool:
    """Two attack rolls, the other's with the bonus of its attack. Whoever starts it wins a tie."""
    bonus = other.stats.grit if attack is None or attack.weapon.bonus is None else attack.weapon.bonus
    ours = roll(play.dice, unit.stats.grit, -has(play, unit, Status.IMPAIRED))
    theirs = roll(play.dice, bonus, -has(play, other, Status.IMPAIRED))
    won = ours.total >= theirs.total
    play.tell(ev.Contested(unit=unit.id, other=other.id, purpose=purpose, rolls=(ours, theirs), won=won))
    return won


def _with_results(attack: Attack, shaped: Shaped) -> Attack:
    results = {change.changes.result for change in shaped.changes}
    hit = "miss" not in results and bool(attack.hit or "hit" in results)
    return replace(attack, hit=hit, critical=hit and (attack.critical or "critical" in results))


def _shifted(play: Play, unit: Unit, attack: Attack) -> Attack:
    if not (attack.shift and attack.d20):
        return attack
    total = attack.total + attack.shift
    critical = total >= CRITICAL and scores_criticals(play, unit, attack)
    return replace(attack, hit=total >= attack.defence, critical=critical)


def _settled(play: Play, unit: Unit, rolled: Attack, target: Unit) -> Attack:
    """With whatever triggers made of the roll, and then the modifiers that wait for its result."""
    attack = _with_results(_shifted(play, unit, rolled), Shaped(rolled))
    if (attack.hit, attack.critical) != (rolled.hit, rolled.critical):
        play.tell(ev.Altered(unit=target.id, hit=bool(attack.hit), critical=attack.critical))
    late = further(play, unit, shape(play, unit, attack, target), target, AFTER_THE_ROLL)
    # What gives only bonus damage is kept for an attack that can deal some.
    is_plain = not attack.bonus or any(change.changes.no_bonus for change in late.changes)
    used = [h for h in late.hooks if not (is_plain and h.ability.attacks and h.ability.attacks.bonus)]
    use_up(play, used, facts_of(unit, attack, target))
    return late.fixed()


def _deal_damage(play: Play, unit: Unit, task: Strike) -> None:
    pool = Pool(play, unit, task.outcomes)
    for outcome in task.outcomes:
        target, attack = play.unit(outcome.target), outcome.attack
        parts, changes = pool.parts(outcome), [change.changes for change in attack.changes]
        harm = Incoming(
            parts=() if attack.tags.archaic and target.is_machine else parts,
            ap=attack.tags.ap,
            irreducible=any(each.irreducible for each in changes),
            resisted=any(each.resisted for each in changes),
            source="" if attack.hit else "Reliable",
            by=unit.id,
            attack=attack,
            about=("attack", *["pattern"] * bool(attack.weapon.area)),
        )
        if any(kind is not Harm.HEAT for kind, _ in harm.parts):
            play.announce_later("damage coming", damage.facts_of(target, harm))
            play.then(*[OfferBrace(unit=target.id)] * bool(attack.hit))
        if attack.hit or harm.parts:
            origin = min(task.origin, key=target.at.distance) if target.hex else None
            knockback = attack.tags.knockback * attack.knockback
            play.then(Blow(unit=target.id, harm=harm, origin=origin, knockback=knockback, rider=task.rider))
        if not attack.hit:
            play.announce_later("missed", facts_of(unit, attack, target))
    whole = task.outcomes[0].attack if task.outcomes else task.attack
    is_cool = Shaped(whole).ignores("heat") or whole.style is Style.TECH
    heat = pool.heat + (0 if is_cool else self_heat(play, whole.tags))
    play.then(Recoil(unit=unit.id, heat=heat), Notice(unit=unit.id, trigger=Trigger.ATTACKS))
    hits = [outcome.attack for outcome in task.outcomes if outcome.attack.hit]
    whole = replace(whole, hit=bool(hits), critical=any(each.critical for each in hits))
    first = play.unit(task.outcomes[0].target) if task.outcomes else None
    facts = facts_of(unit, whole, first)
    play.announce_later("attacked", replace(facts, hex=task.aimed or facts.hex, number=len(task.outcomes)))


def land(play: Play, target: Unit, blow: Blow) -> None:
    attack, facts = blow.harm.attack, damage.facts_of(target, blow.harm)
    damage.take(play, target, blow.harm)
    if attack is None or not attack.hit:
        return
    attacker = play.unit(blow.harm.by)
    if attack.way == "ram":
        inflict(play, target, Status.PRONE, attacker)
    elif attack.way == "grapple":
        take_hold(play, attacker, target)
    if rider := blow.rider:
        first = rider.facts.target if rider.facts.target != target.id else rider.facts.first
        hit = replace(rider.facts, target=target.id, first=first, attack=attack, hex=facts.hex)
        play.then(rider.model_copy(update={"facts": hit}))
    play.announce("hit", facts)
    if blow.origin:
        hazards.push(play, target, blow.origin, blow.knockback, attacker, ("knockback", attack.way))


def recoil(play: Play, unit: Unit, task: Recoil) -> None:
    if task.reveals:
        clear(play, unit, Status.HIDDEN)
    damage.take_heat(play, unit, task.heat)
