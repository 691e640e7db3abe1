"""What an attack is worth, in HP."""

from collections.abc import Iterable, Mapping

from engine.lancer.abilities.facts import Attack
from engine.lancer.content.amounts import formula
from engine.lancer.content.weapons import Damage
from engine.lancer.rules.aiming import Odds, Volley
from engine.lancer.rules.damage_dice import portions
from engine.lancer.rules.shaping import on_a_hit
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm, Kind, Status, UnitId

_KINDS = {Kind.MECH: 1, Kind.NPC: 1, Kind.PILOT: 0.2, Kind.DRONE: 0.3, Kind.COVER: 0, Kind.OBJECTIVE: 0}
_STATUSES = {
    Status.STUNNED: 8,
    Status.EXPOSED: 5,
    Status.INVISIBLE: -3,
    Status.HIDDEN: -2,
    Status.JAMMED: 5,
    Status.IMMOBILIZED: 2,
    Status.IMPAIRED: 1.5,
    Status.PRONE: 2,
    Status.SLOWED: 0.5,
}
_FINISHING = 4


def target_value(unit: Unit, target: Unit) -> float:
    """How much it wants the target hurt. Neither side wants to lose the objective."""
    if target.kind is Kind.OBJECTIVE:
        return -4
    return _KINDS[target.kind] * (-1.5 if target.side is unit.side else 1)


def harm(target: Unit, damage: Iterable[Damage], *, ap: bool = False) -> float:
    physical = lasting = 0.0
    for part in damage:
        mean = formula(part.amount).mean
        if part.kind is Harm.HEAT:
            lasting += mean * (1.5 if target.heat + mean > target.stats.heat_cap else 0.6)
        elif part.kind is Harm.BURN:
            lasting += mean * 1.4
        else:
            physical += mean
    if physical and target.marked(Status.EXPOSED):
        physical *= 2
    if physical and not ap and not target.marked(Status.SHREDDED):
        physical = max(0.3, physical - target.stats.armor)
    life = max(1, target.hp + target.overshield + (target.structure - 1) * target.stats.hp)
    # Finishing someone off, or nearly, takes their guns out of the fight.
    return min(physical + lasting, life) + _FINISHING * min(1, physical / life) ** 2


def status_value(target: Unit, statuses: Iterable[Status]) -> float:
    """How much harm they do it. Some are a help."""
    return sum(_STATUSES.get(status, 1) for status in statuses if not target.marked(status))


def on_hit(situation: Situation, unit: Unit, attack: Attack, target: Unit) -> float:
    attack = on_a_hit(situation, unit, attack, target)
    damage = [portion.damage for portion in portions(situation, unit, attack, target)]
    is_half = any(change.changes.half for change in attack.changes)
    return harm(target, damage, ap=attack.tags.ap) / (1 + is_half)


def of_volley(situation: Situation, unit: Unit, volley: Volley, chances: Mapping[UnitId, Odds]) -> float:
    total, attack = 0.0, volley.attack
    for target in volley.targets:
        hit = chances[target.id].chance
        grazed = min(target.hp, max(0, attack.tags.reliable - target.stats.armor))
        total += target_value(unit, target) * (
            hit * on_hit(situation, unit, attack, target) + (1 - hit) * grazed
        )
    overheats = attack.tags.heat_self and unit.heat + attack.tags.heat_self > unit.stats.heat_cap
    return total - 6 * bool(overheats)
