"""The weapons that a unit is offered, with each one's variants and targets."""

from collections.abc import Iterator, Sequence

from engine.lancer import actions as act
from engine.lancer.abilities.hooks import VARIANT
from engine.lancer.affording import can_pay
from engine.lancer.rules import action_table
from engine.lancer.rules.shaping import as_fitted, variants_of
from engine.lancer.rules.weapons import require_weapon
from engine.lancer.situation import Fitted, Situation
from engine.lancer.targeting import listed_shots, victims_per_weapon
from engine.lancer.units import Unit

ShotKind = type[act.Skirmish | act.Barrage | act.Fire | act.Fight]
MOST_VARIANTS = 9
_UNALIKE = (VARIANT, "free", "cannot act", "cannot skirmish", "cannot barrage")


def ready_weapons(situation: Situation, unit: Unit, kind: ShotKind) -> list[Fitted]:
    """Those that lack only a target, plainly or with some variant."""
    armed = situation.weapons(unit)
    is_alike = kind is not act.Fight and not any(situation.hooks.of(unit.id, key) for key in _UNALIKE)
    if is_alike and armed and not can_pay(situation, unit, kind(weapon=armed[0].slot)):
        return []
    if is_alike:
        ready = [
            each
            for each in armed
            if action_table.passes(require_weapon, situation, unit, kind(weapon=each.slot))
        ]
    else:
        ready = [each for each in armed if _ready_variants(situation, unit, kind, each.slot)]
    return [as_fitted(situation, unit, each) for each in ready]


def _ready_variants(situation: Situation, unit: Unit, kind: ShotKind, slot: int) -> list[str | None]:
    """None is the plain shot."""
    shots = [kind(weapon=slot, using=using) for using in (None, *variants_of(situation, unit, slot))]
    return [
        shot.using
        for shot in shots[:MOST_VARIANTS]
        if can_pay(situation, unit, shot) and action_table.passes(require_weapon, situation, unit, shot)
    ]


def shots_with(
    situation: Situation, unit: Unit, kind: ShotKind, weapons: Sequence[Fitted]
) -> Iterator[act.UnitAction]:
    """`weapons` are ready ones. The more of them there are, the fewer shots each has listed."""
    has_variants = bool(situation.hooks.of(unit.id, VARIANT))
    ways = [
        (fitted, using)
        for fitted in weapons
        for using in (_ready_variants(situation, unit, kind, fitted.slot) if has_variants else [None])
    ]
    for fitted, using in ways:
        for shot in listed_shots(
            situation, unit, fitted, max(1, victims_per_weapon(situation, len(ways))), using
        ):
            yield kind(weapon=shot.weapon, target=shot.target, hex=shot.hex, using=using)
