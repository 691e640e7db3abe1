"""The order of damage: Exposed, armor, resistance, Overshield, HP. And burn."""

from typing import NamedTuple

from engine.core.frozen import replace
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import Hook, applies, hooks_of
from engine.lancer.abilities.paying import use_up
from engine.lancer.abilities.scope import Scope
from engine.lancer.agenda import Blow, Incoming, Parts
from engine.lancer.content.amounts import halved
from engine.lancer.play import Play
from engine.lancer.rules import overshield
from engine.lancer.rules.heat import heat_up
from engine.lancer.rules.rolls import CHECK_TARGET, check
from engine.lancer.rules.statuses import has, is_shredded
from engine.lancer.rules.structure import wound
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Fate, Harm, Skill, Status, UnitId

_PHYSICAL = (Harm.KINETIC, Harm.ENERGY, Harm.EXPLOSIVE)
_HARMS = tuple(Harm)


class DamageTaken(NamedTuple):
    damage: int
    burn: int
    heat: int
    armor: int
    resisted: bool
    doubled: bool
    abilities: tuple[Hook, ...] = ()
    """Those that change it."""


def damage_taken(
    situation: Situation, unit: Unit, parts: Parts, *, ap: bool = False, braced: bool = False
) -> DamageTaken:
    return taken_from(situation, unit, Incoming(parts=parts, ap=ap, braced=braced))


def facts_of(unit: Unit, harm: Incoming) -> Facts:
    kinds = [kind for kind, amount in harm.parts if amount]
    about = (*kinds, *harm.about, *["braced"] * harm.braced)
    return Facts(harm.by, unit.id, about, harm.attack, unit.hex, _damage_in(harm.parts))


def _damage_in(parts: Parts) -> int:
    return sum(amount for kind, amount in parts if kind is not Harm.HEAT)


def _kinds(named: tuple[str, ...]) -> set[Harm]:
    return {kind for kind in _HARMS if kind in named or ("damage" in named and kind is not Harm.HEAT)}


def taken_from(situation: Situation, unit: Unit, harm: Incoming) -> DamageTaken:
    return _reduced(situation, unit, _as_it_lands(situation, unit, harm))


def _as_it_lands(situation: Situation, unit: Unit, harm: Incoming) -> Incoming:
    """An attack may have to take all of the target's HP to deal more than its Reliable damage."""
    attack = harm.attack
    if not (attack and harm.parts and any(change.changes.must_break for change in attack.changes)):
        return harm
    if damage_now(situation, _reduced(situation, unit, harm)) >= unit.hp + unit.overshield:
        return harm
    heat = (part for part in harm.parts if part[0] is Harm.HEAT)
    return harm.model_copy(update={"parts": ((harm.parts[0][0], attack.tags.reliable), *heat)})


def _reduced(situation: Situation, unit: Unit, harm: Incoming) -> DamageTaken:
    amounts: dict[Harm, int] = {}
    for kind, amount in harm.parts:
        kind = Harm.ENERGY if kind is Harm.HEAT and not unit.stats.heat_cap else kind
        amounts[kind] = amounts.get(kind, 0) + amount
    is_bare = harm.irreducible or is_shredded(situation, unit)
    resists = set(_HARMS) if (harm.braced or harm.resisted) and not is_bare else set()
    caps, used, unresisted = [], [], set[Harm]()
    if situation.hooks.of(unit.id, "damage"):
        facts = facts_of(unit, harm)
        for hook in situation.answers(unit, "damage", facts, stage=2):
            changes = hook.ability.damage
            assert changes
            first = next((kind for kind in amounts if amounts[kind] and kind is not Harm.HEAT), None)
            if first and changes.more:
                amounts[first] += Scope(situation, hook.source, facts).value(changes.more)
                used.append(hook)
            if harm.irreducible:
                continue
            spared = [amounts.pop(kind) for kind in _kinds(changes.immune) & amounts.keys()]
            halves = set() if is_bare else _kinds(changes.resists) & amounts.keys()
            resists |= halves
            unresisted.update(changes.unresisted)
            if changes.half:
                amounts = {kind: halved(amount) for kind, amount in amounts.items()}
            if changes.most is not None:
                caps.append(Scope(situation, hook.source, facts).value(changes.most))
            used += [hook] * bool(
                spared or halves or changes.half or (changes.most is not None and facts.number)
            )
    physical = [kind for kind in _PHYSICAL if amounts.get(kind)]
    doubled = bool(physical) and has(situation, unit, Status.EXPOSED)
    resists = {kind for kind in resists - unresisted if amounts.get(kind)}
    armor = left = 0 if harm.ap or is_bare else max(0, unit.stats.armor + situation.added(unit, "armor"))
    for kind in sorted(physical, key=resists.__contains__):  # Armor is spent on unresisted damage first.
        amounts[kind] *= 1 + doubled
        stopped = min(left, amounts[kind])
        amounts[kind], left = amounts[kind] - stopped, left - stopped
    for kind in resists:
        amounts[kind] = halved(amounts[kind])
    damage = max(0, sum(amounts[kind] for kind in physical) - (0 if harm.irreducible else harm.reduced))
    damage, burn = min([damage, *caps]), amounts.get(Harm.BURN, 0)
    burn = min([burn, *(max(0, cap - damage) for cap in caps)])
    return DamageTaken(
        damage, burn, amounts.get(Harm.HEAT, 0), armor - left, bool(resists), doubled, tuple(used)
    )


def damage_now(situation: Situation, taken: DamageTaken) -> int:
    return taken.damage + taken.burn * situation.field.rules.burn_strikes_at_once


def suffer(play: Play, unit: Unit, parts: Parts, *, source: str = "") -> None:
    """From the ground, the reactor or a game master."""
    deal(play, unit, Incoming(parts=parts, source=source))


def deal(play: Play, unit: Unit, harm: Incoming) -> None:
    """Damage that is not an attack's. It waits for any trigger that might lessen it."""
    if unit.fate or not any(amount for _, amount in harm.parts):
        return
    if play.announce("damage coming" if _damage_in(harm.parts) else "heat coming", facts_of(unit, harm)):
        play.then(Blow(unit=unit.id, harm=harm))
    else:
        take(play, unit, harm)


def take(play: Play, unit: Unit, harm: Incoming) -> None:
    if unit.fate or not harm.parts:
        return
    if unit.is_terrain:
        harm = harm.model_copy(
            update={"parts": tuple(part for part in harm.parts if part[0] is not Harm.BURN)}
        )
    harm = _as_it_lands(play, unit, harm)
    taken, facts = _reduced(play, unit, harm), facts_of(unit, harm)
    structure, was_shielded = unit.structure, unit.overshield > 0
    use_up(play, taken.abilities, facts)
    for hook in taken.abilities:
        _absorb(play, hook, harm.parts, facts)
    if taken.burn:
        unit.burn += taken.burn
        play.tell(ev.Burning(unit=unit.id, burn=unit.burn))
    if damage_now(play, taken) or taken.armor:
        _lose(play, unit, harm.parts, damage_now(play, taken), taken, harm.source)
    else:
        for hook in taken.abilities:
            play.tell(ev.Used(unit=hook.source.you, name=hook.source.name, target=unit.id))
    if taken.damage or taken.burn:
        play.announce("damaged", facts)
    elif facts.number:
        play.announce("spared", facts)
    if was_shielded and not unit.overshield:
        overshield.announce_loss(play, unit)
    for hook in taken.abilities:
        if facts.number and hook.ability.damage and not hook.ability.damage.more:
            credit(play, hook.source.you, unit, harm.by)
    if taken.heat and unit.structure < structure and play.triggers("structure lost", Facts(unit.id, unit.id)):
        # A hit takes Structure first, so whatever answers that comes before its heat.
        heat = {"parts": ((Harm.HEAT, taken.heat),), "irreducible": True, "attack": None}
        play.then(Blow(unit=unit.id, harm=harm.model_copy(update=heat)))
    elif taken.heat and not unit.fate:
        heat_up(play, unit, taken.heat, harm.source)
        play.announce("heated", replace(facts, number=taken.heat))


def _absorb(play: Play, hook: Hook, parts: Parts, facts: Facts) -> None:
    """Tells a lasting effect how much its immunity has kept off."""
    source, changes = hook.source, hook.ability.damage
    amount = sum(amount for kind, amount in parts if changes and kind in _kinds(changes.immune))
    if source.active and amount:
        facts, hooks = (
            replace(facts, number=amount),
            hooks_of(play.field.content, source.active, source.bearer),
        )
        heard = [h for h in hooks if "absorbs" in h.ability.on and applies(Scope(play, h.source, facts), h)]
        play.announce("absorbs", facts, heard)


def credit(play: Play, guard: UnitId, victim: Unit, by: UnitId | None) -> None:
    """An ability of the guard's has lessened or turned away what someone did to the victim."""
    if by and guard != victim.id and play.unit(guard).side is victim.side:
        play.announce("protects", Facts(guard, by, first=victim.id))


def take_heat(play: Play, unit: Unit, amount: int, source: str = "") -> None:
    deal(play, unit, Incoming(parts=((Harm.HEAT, amount),), source=source, by=unit.id))


def burn_at_start(play: Play, unit: Unit) -> None:
    if unit.burn and not play.field.rules.burn_strikes_at_once:
        _scorch(play, unit)
        saved = None if unit.fate else check(play, unit, Skill.ENGINEERING, "burn")
        if saved and saved.passed and saved.roll:
            set_burn(play, unit, unit.burn - 1 - (saved.roll.total - CHECK_TARGET))


def burn_at_end(play: Play, unit: Unit) -> None:
    if unit.burn and play.field.rules.burn_strikes_at_once:
        if check(play, unit, Skill.ENGINEERING, "burn").passed:
            set_burn(play, unit, 0)
        else:
            _scorch(play, unit)


def _scorch(play: Play, unit: Unit) -> None:
    """Marked burn was resisted when it was marked, and is not halved again."""
    harm = Incoming(parts=((Harm.BURN, unit.burn),))
    amount, facts, was_shielded = unit.burn, facts_of(unit, harm), unit.overshield > 0
    for hook in play.answers(unit, "damage", facts):
        changes = hook.ability.damage
        assert changes
        amount += Scope(play, hook.source, facts).value(changes.more)
        if changes.most is not None:
            amount = min(amount, Scope(play, hook.source, facts).value(changes.most))
        if Harm.BURN in _kinds(changes.immune):
            return
    _lose(play, unit, harm.parts, amount, DamageTaken(0, 0, 0, 0, False, False), "")
    play.announce("damaged", facts)
    if was_shielded and not unit.overshield:
        overshield.announce_loss(play, unit)


def set_burn(play: Play, unit: Unit, burn: int) -> None:
    unit.burn = max(0, burn)
    play.tell(ev.Burning(unit=unit.id, burn=unit.burn))


def _lose(play: Play, unit: Unit, parts: Parts, amount: int, taken: DamageTaken, source: str) -> None:
    absorbed = min(unit.overshield, amount)
    unit.overshield -= absorbed
    play.tell(
        ev.Damaged(
            unit=unit.id,
            parts=parts,
            doubled=taken.doubled,
            armor=taken.armor,
            resisted=taken.resisted,
            absorbed=absorbed,
            loss=amount - absorbed,
            source=source,
            abilities=tuple(hook.source.name for hook in taken.abilities),
        )
    )
    if unit.is_terrain:
        _crack(play, unit, amount)
    else:
        wound(play, unit, amount - absorbed)


def _crack(play: Play, wall: Unit, amount: int) -> None:
    field, left = play.field, max(0, play.unit(wall.id).hp - amount)
    field.cracks = tuple((dict(field.cracks) | {wall.at: left}).items())
    if not left:
        play.tell(ev.Fell(unit=wall.id, fate=Fate.DESTROYED))
