"""What an attack is worth, in HP."""

from collections.abc import Iterable, Mapping, Sequence

from engine.core.frozen import replace
from engine.lancer.abilities.facts import Attack, Facts, Style
from engine.lancer.abilities.scope import Scope
from engine.lancer.computer.conduct import conduct_of
from engine.lancer.computer.objectives import stake_in
from engine.lancer.content.amounts import formula
from engine.lancer.content.weapons import Damage
from engine.lancer.rules.aiming import Odds, Volley
from engine.lancer.rules.damage_dice import portions
from engine.lancer.rules.rolls import chance
from engine.lancer.rules.shaping import AFTER_THE_ROLL, Shaped, further
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm, Kind, Status, UnitId

AN_ACTION = 3.0
_KINDS = {Kind.MECH: 1, Kind.NPC: 1, Kind.PILOT: 0.2, Kind.DRONE: 0.3, Kind.COVER: 0, Kind.OBJECTIVE: 0}
_STATUSES = {
    Status.STUNNED: 8,
    Status.EXPOSED: 5,
    Status.INVISIBLE: -3,
    Status.HIDDEN: -2,
    Status.BOLSTERED: -0.4,
    Status.JAMMED: 5,
    Status.IMMOBILIZED: 2,
    Status.IMPAIRED: 1.5,
    Status.PRONE: 2,
    Status.SLOWED: 0.5,
}
_FINISHING = 4
_OVERHEATING = 7
_CRITICAL = 20
_ANY_AMOUNT = 9999


def target_value(unit: Unit, target: Unit) -> float:
    """How much it wants the target hurt. Neither side wants to lose the objective."""
    if target.kind is Kind.OBJECTIVE:
        return -4
    if target.side is unit.side:
        return -1.5 * _KINDS[target.kind]
    appetite = conduct_of(unit).appetite
    return appetite(target) if appetite and target.is_machine else _KINDS[target.kind]


def regard(unit: Unit, other: Unit) -> float:
    """How much a gain of the other's is one of its own."""
    return _KINDS[other.kind] * (1 if other.side is unit.side else -1)


def harm(
    situation: Situation, target: Unit, damage: Sequence[Damage], facts: Facts, *, ap: bool = False
) -> float:
    """`facts` are those that the target's resistances are asked with."""
    physical = lasting = 0.0
    shares, most = _unresisted(situation, target, damage, facts)
    armor = 0 if ap or target.marked(Status.SHREDDED) else target.stats.armor
    doubled = 1 + target.marked(Status.EXPOSED)
    for part in damage:
        mean, share = formula(part.amount).mean, shares.get(part.kind, 1)
        if part.kind is Harm.HEAT and target.stats.heat_cap:
            lasting += mean * share * (1.5 if target.heat + mean * share > target.stats.heat_cap else 0.6)
        elif part.kind is Harm.BURN:
            lasting += mean * share * 1.4
        elif mean:
            physical += max(0.3, mean * doubled - armor) * share
            armor = max(0, armor - int(mean * doubled))
    physical = min(physical, most)
    life = max(1, target.hp + target.overshield + (target.structure - 1) * target.stats.hp)
    # Finishing someone off, or nearly, takes their guns out of the fight.
    return min(physical + lasting, life) + _FINISHING * min(1, physical / life) ** 2


def _unresisted(
    situation: Situation, target: Unit, damage: Sequence[Damage], facts: Facts
) -> tuple[dict[Harm, float], int]:
    """The share of each kind that it takes, and the most that it takes at once."""
    if not situation.hooks.of(target.id, "damage"):
        return {}, _ANY_AMOUNT
    kinds, shares, most = [part.kind for part in damage], dict[Harm, float](), _ANY_AMOUNT
    for hook in situation.answers(
        target, "damage", replace(facts, about=(*kinds, *facts.about)), AFTER_THE_ROLL
    ):
        changes = hook.ability.damage
        assert changes
        if changes.most is not None:
            most = min(most, Scope(situation, hook.source, facts).value(changes.most))
        for share, named in (
            (0, changes.immune),
            (0.5, () if target.marked(Status.SHREDDED) else changes.resists),
        ):
            for kind in kinds:
                if kind in named or ("damage" in named and kind is not Harm.HEAT):
                    shares[kind] = min(share, shares.get(kind, 1))
    return shares, most


def heat_cost(unit: Unit, heat: float) -> float:
    """Of heat that it gives itself."""
    if heat <= 0 or not unit.stats.heat_cap:
        return max(0, heat)
    return 0.3 * heat + _OVERHEATING * (unit.heat + heat > unit.stats.heat_cap) * (1 + (unit.stress <= 2))


def status_value(target: Unit, statuses: Iterable[Status]) -> float:
    """How much harm they usually do. Some are a help."""
    return sum(_STATUSES.get(status, 1) for status in statuses if not target.marked(status))


def critical_chance(situation: Situation, unit: Unit, odds: Odds) -> float:
    if odds.shaped.attack.style is Style.TECH or (
        unit.kind is Kind.NPC and not situation.can(unit, "score criticals")
    ):
        return 0
    if odds.result == "critical":
        return odds.chance
    return min(odds.chance, chance(_CRITICAL - odds.bonus, odds.accuracy, odds.d20) / (1 + odds.invisible))


def on_hit(situation: Situation, unit: Unit, odds: Odds, target: Unit) -> float:
    """With its share of what only a critical hit adds."""
    attack = odds.shaped.fixed()
    if not any(hook.stage == AFTER_THE_ROLL for hook in situation.hooks.of(unit.id, "attacks")):
        return of_hit(situation, unit, attack, target)
    plain, critical = (
        of_hit(situation, unit, further(situation, unit, Shaped(hit), target, AFTER_THE_ROLL).fixed(), target)
        for hit in (replace(attack, hit=True), replace(attack, hit=True, critical=True))
    )
    return plain + (critical - plain) * critical_chance(situation, unit, odds) / (odds.chance or 1)


def of_hit(situation: Situation, unit: Unit, attack: Attack, target: Unit) -> float:
    """By an attack that has all of its changes."""
    damage = [portion.damage for portion in portions(situation, unit, attack, target)]
    is_half = any(change.changes.half or change.changes.resisted for change in attack.changes)
    facts = Facts(unit.id, target.id, ("attack", *["pattern"] * bool(attack.weapon.area)), attack)
    return harm(situation, target, damage, facts, ap=attack.tags.ap) / (1 + is_half)


def of_volley(situation: Situation, unit: Unit, volley: Volley, chances: Mapping[UnitId, Odds]) -> float:
    total, tags = 0.0, volley.attack.tags
    for target in volley.targets:
        odds = chances[target.id]
        hit, grazed = odds.chance, min(target.hp, max(0, tags.reliable - target.stats.armor))
        wanted = target_value(unit, target) * stake_in(situation.field, target)
        total += wanted * (hit * on_hit(situation, unit, odds, target) + (1 - hit) * grazed)
    return total - heat_cost(unit, tags.heat_self)
