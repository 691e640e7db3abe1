"""Which shots are worth weighing, for menus and for the computer.

A homebrew mech can have 80 weapons, each with 200 hexes to aim at and everyone in its area. Only a
bounded number are listed. Any other shot is still legal for a player who types it.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.core.contract import IllegalAction
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer.content.abilities.ability import Ability
from engine.lancer.content.weapons import Shape
from engine.lancer.rules.aiming import Volley, aim, reach_of
from engine.lancer.rules.shaping import as_fitted, attack_with, gunner, shape
from engine.lancer.situation import Fitted, Situation
from engine.lancer.terrain import FAR
from engine.lancer.units import Unit, gap
from engine.lancer.vocabulary import Kind

MOST_WEAPONS = 10
FEWEST_AREAS = 3
MOST_FOES = 16
MOST_VICTIMS = 160
"""Summed over every listed shot of a unit's weapons, since each has odds to work out."""
CROWD = 40


class BlastEstimate(NamedTuple):
    """An estimate, which ignores walls and how large each unit is."""

    score: int
    caught: tuple[int, ...]


def best_weapons(situation: Situation, unit: Unit, weapons: Sequence[Fitted]) -> Sequence[Fitted]:
    """The hardest-hitting of those that reach an enemy, in their own order.

    An area has to be tried on every unit, so a crowded field leaves room for fewer weapons that have one.
    """
    if len(weapons) <= FEWEST_AREAS:
        return weapons
    areas = [fitted.slot for fitted in weapons if fitted.item.weapon and fitted.item.weapon.area]
    most_areas = max(FEWEST_AREAS, MOST_VICTIMS // len(list(situation.field.present())))
    if len(weapons) <= MOST_WEAPONS and len(areas) <= most_areas:
        return weapons
    nearest = min(map(unit.gap, situation.field.characters(unit.side.other)), default=0)
    ranked = sorted(weapons, key=lambda fitted: (reach_of(fitted.item) < nearest, -fitted.item.mean_damage))
    left_out = set([fitted.slot for fitted in ranked if fitted.slot in areas][most_areas:])
    kept = [fitted for fitted in ranked if fitted.slot not in left_out][:MOST_WEAPONS]
    return sorted(kept, key=lambda fitted: fitted.slot)


def victims_per_weapon(situation: Situation, weapons: int) -> int:
    """Everything else on a crowded map takes longer to work out, which leaves time for half as many."""
    is_crowded = len(list(situation.field.present())) > CROWD
    return MOST_VICTIMS // (2 if is_crowded else 1) // weapons


def nearest_foes(situation: Situation, unit: Unit) -> list[Unit]:
    """Mechs come before pilots and drones. Those that are kept stay in the field's order."""
    foes = situation.field.characters(unit.side.other)
    if len(foes) <= MOST_FOES:
        return foes
    kept = {foe.id for foe in sorted(foes, key=lambda foe: (not foe.is_machine, unit.gap(foe)))[:MOST_FOES]}
    return [foe for foe in foes if foe.id in kept]


def centres(situation: Situation, unit: Unit) -> list[Hex]:
    """Where a Blast is worth putting: on or beside a hostile character."""
    return list(dict.fromkeys(spot for foe in nearest_foes(situation, unit) for spot in foe.at.within(1)))


def blasts(situation: Situation, unit: Unit, size: int) -> dict[Hex, BlastEstimate]:
    """By centre. An enemy inside counts for it, and an ally or the objective twice as much against."""
    units = [other for other in situation.field.present() if other.kind is not Kind.COVER]
    places = [other.at for other in units]
    weights = [1 if other.is_character and other.side is not unit.side else -2 for other in units]
    distances = situation.remembered(
        ("distances", unit.id), lambda: {s: list(map(s.distance, places)) for s in centres(situation, unit)}
    )
    found = {}
    for spot, row in distances.items():
        caught = tuple([number for number, distance in enumerate(row) if distance <= size])
        found[spot] = BlastEstimate(sum(map(weights.__getitem__, caught)), caught)
    return found


def volleys(
    situation: Situation, unit: Unit, shots: Iterable[act.Shot], victims: int
) -> Iterator[tuple[act.Shot, Volley]]:
    """Those that can be aimed, until they have that many victims between them. A refusal counts as one."""
    for shot in shots:
        if victims <= 0:
            return
        try:
            volley = aim(situation, unit, shot)
        except IllegalAction:
            victims -= 1
        else:
            victims -= max(1, len(volley.targets))
            yield shot, volley


def listed_shots(
    situation: Situation, unit: Unit, fitted: Fitted, victims: int, using: str | None = None
) -> Iterator[act.Shot]:
    """One weapon's, the most promising first."""
    fitted = as_fitted(situation, unit, situation.in_slot(unit, fitted.slot), using)
    aims = _aims(situation, unit, fitted, using)
    shots = (shot.model_copy(update={"using": using}) for shot in aims) if using else aims
    return (shot for shot, _ in volleys(situation, unit, shots, victims))


def has_a_shot(situation: Situation, unit: Unit, fitted: Fitted, tries: int) -> bool:
    """Any centre will do for a Blast, so its centres are not ranked."""
    weapon, aims = fitted.item.weapon, _aims(situation, unit, fitted)
    if weapon and weapon.area and weapon.area.shape is Shape.BLAST:
        spots = _centres_within(situation, unit, reach_of(fitted.item))
        spots.sort(key=unit.at.distance)  # The nearest are the likeliest to be in sight.
        aims = (act.Shot(weapon=fitted.slot, hex=spot) for spot in spots)
    return any(volleys(situation, unit, aims, tries))


def _aims(situation: Situation, unit: Unit, fitted: Fitted, using: str | None = None) -> Iterator[act.Shot]:
    slot, weapon, reach = fitted.slot, fitted.item.weapon, reach_of(fitted.item)
    assert weapon
    if using or situation.hooks.of(unit.id, "attacks"):
        shaped = shape(situation, unit, attack_with(situation, unit, slot, using), None)
        reach += unit.gap(gunner(situation, unit, shaped))
        reach += 0 if weapon.range else max((change.changes.starts for change in shaped.changes), default=0)
    if weapon.area and weapon.area.shape is Shape.BLAST:
        yield from (
            act.Shot(weapon=slot, hex=s) for s in _best_centres(situation, unit, weapon.area.size, reach)
        )
    elif weapon.area and weapon.area.shape is Shape.BURST and not weapon.range:
        yield act.Shot(weapon=slot)
    else:
        if any(a.attacks and a.attacks.range and a.when and a.when.target for a in fitted.item.abilities):
            reach = FAR  # Its range depends on its target, so only aiming can tell.
        elif any(_extends_with_lock(hook.ability) for hook in situation.hooks.of(unit.id, "attacks")):
            reach = FAR
        others = situation.remembered(("others", unit.id), lambda: _enemies_first(situation, unit))
        yield from (act.Shot(weapon=slot, target=other) for distance, other in others if distance <= reach)


def _extends_with_lock(ability: Ability) -> bool:
    attack = ability.when.attack if ability.when else None
    return bool(ability.attacks and ability.attacks.range and attack and attack.lock)


def _enemies_first(situation: Situation, unit: Unit) -> list[tuple[int, str]]:
    """Everyone else, with how far away they are."""
    others = [other for other in situation.field.present() if other is not unit]
    others.sort(key=lambda other: (other.side is unit.side, not other.is_machine))
    return [(unit.gap(other), other.id) for other in others]


def _centres_within(situation: Situation, unit: Unit, reach: int) -> list[Hex]:
    def measure() -> dict[Hex, int]:
        spaces, hexes = unit.spaces, situation.terrain.hexes
        return {spot: gap(spaces, (spot,)) for spot in centres(situation, unit) if spot in hexes}

    return [
        spot for spot, away in situation.remembered(("centres", unit.id), measure).items() if away <= reach
    ]


def _best_centres(situation: Situation, unit: Unit, size: int, reach: int) -> list[Hex]:
    """One centre for each group of victims comes before any second centre for the same group."""
    found = situation.remembered(("blasts", unit.id, size), lambda: blasts(situation, unit, size))
    near = _centres_within(situation, unit, reach)
    firsts = {found[spot].caught: spot for spot in reversed(near)}
    return sorted(near, key=lambda spot: (firsts[found[spot].caught] != spot, -found[spot].score))
