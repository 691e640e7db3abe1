"""Resolving an attack: the roll to hit, criticals, damage dice, and what follows a hit."""

from engine.lancer import events as ev
from engine.lancer.agenda import Blow, Notice, OfferBrace, Parts, Recoil
from engine.lancer.content.amounts import formula, halved
from engine.lancer.content.effects import Damage, DeployTurret
from engine.lancer.content.items import Weapon
from engine.lancer.play import Play
from engine.lancer.rules import hazards
from engine.lancer.rules.aiming import Style, Volley, is_smart, odds, uses_lock
from engine.lancer.rules.damage import suffer, take_heat
from engine.lancer.rules.readiness import can_react, self_heat, spend_reaction
from engine.lancer.rules.rolls import roll
from engine.lancer.rules.statuses import clear, has, inflict
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm, Kind, Status, Trigger

CRITICAL = 20
_OVERPOWER = "overpower"
_NO_BONUS = (Harm.BURN, Harm.HEAT)


def roll_to_hit(
    play: Play, unit: Unit, volley: Volley, target: Unit, *, keep_lock: bool = False
) -> ev.Attacked:
    attack = volley.attack
    chances = odds(play, unit, attack, target, volley.origin, keep_lock=keep_lock)
    vanished = chances.invisible and play.dice.roll(2) == 1
    rolled = None if vanished else roll(play.dice, chances.bonus, chances.accuracy)
    paralysed = rolled is not None and rolled.d20 <= 2 and play.has_knack(target, "paralysing")
    hit = rolled is not None and rolled.total >= chances.defence and not paralysed
    critical = hit and rolled is not None and rolled.total >= CRITICAL and attack.style is not Style.TECH
    if critical and unit.kind is Kind.NPC:
        critical = play.has_knack(unit, "criticals")
    result = ev.Attacked(
        unit=unit.id,
        target=target.id,
        origin=unit.at,
        hex=target.at,
        weapon=attack.name,
        bonus="tech" if attack.style is Style.TECH else "attack" if unit.kind is Kind.NPC else "grit",
        roll=rolled,
        smart=is_smart(attack),
        defence=chances.defence,
        hit=hit,
        critical=critical,
    )
    play.tell(result)
    if paralysed:
        inflict(play, unit, Status.STUNNED, target)
    if critical:
        play.show(unit, play.knack(unit, "criticals"))
    if rolled and uses_lock(unit, target) and not keep_lock:
        clear(play, target, Status.LOCK_ON)
    return result


def strike(
    play: Play,
    unit: Unit,
    volley: Volley,
    *,
    bonus: bool = True,
    keep_lock: bool = False,
    knockback: bool = True,
) -> list[Unit]:
    """Roll against each target, then roll damage once. Returns those who were hit."""
    weapon, tags = volley.attack.weapon, volley.attack.tags
    results = [
        (target, roll_to_hit(play, unit, volley, target, keep_lock=keep_lock)) for target in volley.targets
    ]
    pool = _Pool(play, unit, tags.overkill)
    if any(result.hit for _, result in results):
        critical = any(result.critical for _, result in results)
        pool.add(weapon.damage, critical)
        if bonus and weapon.damage:
            pool.add(_use_bonus_damage(play, unit, weapon), critical, halve=len(results) > 1)
    for target, result in results:
        parts = _at_least(pool.parts(result.critical) if result.hit else (), weapon.damage, tags.reliable)
        parts = () if tags.archaic and target.is_machine else parts
        if result.hit and any(kind is not Harm.HEAT for kind, _ in parts):
            play.then(OfferBrace(unit=target.id))
        if result.hit or parts:
            play.then(
                Blow(
                    unit=target.id,
                    attacker=unit.id,
                    origin=min(volley.origin, key=target.at.distance),
                    parts=parts,
                    ap=tags.ap,
                    hit=result.hit,
                    knockback=tags.knockback * knockback,
                    on_hit=weapon.on_crit if result.critical and weapon.on_crit else weapon.on_hit,
                )
            )
    follow_through(play, unit, self_heat(play, tags) + pool.heat)
    return [target for target, result in results if result.hit]


def follow_through(play: Play, unit: Unit, heat: int = 0) -> None:
    play.then(Recoil(unit=unit.id, heat=heat), Notice(unit=unit.id, trigger=Trigger.ATTACKS))


class _Pool:
    """One attack's damage dice. A critical rolls twice as many for each source, and keeps the best."""

    def __init__(self, play: Play, unit: Unit, overkill: bool) -> None:
        self._play, self._unit, self._overkill = play, unit, overkill
        self._rolled: list[tuple[Damage, tuple[int, ...], bool]] = []
        self.heat = 0

    def add(self, sources: tuple[Damage, ...], critical: bool, *, halve: bool = False) -> None:
        for source in sources:
            count, sides, _ = formula(source.amount)
            heat = self.heat
            faces = tuple(self._die(sides) for _ in range(count * (1 + critical)))
            self._rolled.append((source, faces, halve))
            if faces:
                self._play.tell(
                    ev.DamageRolled(
                        unit=self._unit.id,
                        kind=source.kind,
                        amount=source.amount,
                        faces=faces,
                        rerolled=self.heat - heat,
                    )
                )

    def parts(self, critical: bool) -> Parts:
        parts = []
        for source, faces, halve in self._rolled:
            count, _, flat = formula(source.amount)
            total = sum((sorted(faces, reverse=True) if critical else faces)[:count]) + flat
            parts.append((source.kind, halved(total) if halve else total))
        return tuple(parts)

    def _die(self, sides: int) -> int:
        while (face := self._play.dice.roll(sides)) == 1 and self._overkill:
            self.heat += 1
        return face


def bonus_damage(situation: Situation, unit: Unit, weapon: Weapon) -> list[tuple[int | None, Damage]]:
    """Each with the slot of the gear that gives it. None is the weapon's own, which comes once a round."""
    kind = Harm.ENERGY if weapon.damage[0].kind in _NO_BONUS else weapon.damage[0].kind
    found: list[tuple[int | None, Damage]] = []
    if weapon.overpower and _OVERPOWER not in unit.spent:
        found.append((None, Damage(kind=kind, amount=weapon.overpower)))
    for slot, _, item in situation.working(unit):
        if item.bonus_damage and has(situation, unit, item.bonus_damage.when):
            found.append((slot, Damage(kind=kind, amount=item.bonus_damage.amount)))
    return found


def _use_bonus_damage(play: Play, unit: Unit, weapon: Weapon) -> tuple[Damage, ...]:
    found = bonus_damage(play, unit, weapon)
    for slot, _ in found:
        if slot is None:
            unit.spent = (*unit.spent, _OVERPOWER)
        play.show(unit, slot)
    return tuple(damage for _, damage in found)


def _at_least(parts: Parts, sources: tuple[Damage, ...], reliable: int) -> Parts:
    if not sources or sum(amount for kind, amount in parts if kind is not Harm.HEAT) >= reliable:
        return parts
    return ((sources[0].kind, reliable), *(part for part in parts if part[0] is Harm.HEAT))


def land(play: Play, target: Unit, blow: Blow) -> None:
    attacker = play.field.units[blow.attacker]
    suffer(play, target, blow.parts, ap=blow.ap, braced=blow.braced, source="" if blow.hit else "Reliable")
    if blow.hit and blow.on_hit:
        hazards.deliver(play, attacker, blow.on_hit, [target], blow.origin)
    if blow.hit:
        hazards.push(play, target, blow.origin, blow.knockback, attacker)
        call_turrets(play, attacker, target)


def recoil(play: Play, unit: Unit, task: Recoil) -> None:
    clear(play, unit, Status.HIDDEN)
    take_heat(play, unit, task.heat)


def call_turrets(play: Play, attacker: Unit, target: Unit) -> None:
    """When an ally of its owner hits. It is the owner's reaction, and is not taken from hiding."""
    for drone in list(play.field.present()):
        if drone.kind is not Kind.DRONE or drone.side is not attacker.side or drone.spent:
            continue
        owner, turret = (
            play.field.units[drone.partner or drone.id],
            play.in_slot(drone, 0).item.uses[0].effect,
        )
        if (
            isinstance(turret, DeployTurret)
            and attacker.id not in (owner.id, owner.partner)
            and attacker.is_present
            and target.is_present
            and target.side is not drone.side
            and not target.marked(Status.HIDDEN)
            and drone.gap(attacker) <= turret.range
            and can_react(play, owner)
            and not owner.marked(Status.HIDDEN)
            and play.landscape.sees(drone.spaces, target.spaces)
        ):
            spend_reaction(play, owner)
            drone.spent = ("turret",)
            play.tell(ev.Did(unit=drone.id, deed="turret", target=target.id))
            suffer(play, target, ((turret.damage.kind, formula(turret.damage.amount).roll(play.dice)),))
