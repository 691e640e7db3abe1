"""How good each hex is to stand in: what it can hit from there, what can hit it, and the objective."""

import math
import weakref
from collections.abc import Mapping
from typing import NamedTuple

from engine.core.hexes import Hex
from engine.core.pausing import may_pause
from engine.lancer.abilities.facts import Attack, weapon_attack
from engine.lancer.abilities.lasting import everywhere
from engine.lancer.computer import worth
from engine.lancer.computer.conduct import station_of
from engine.lancer.computer.objectives import goal_of
from engine.lancer.content.amounts import formula
from engine.lancer.content.weapons import WeaponSize
from engine.lancer.rules.aiming import odds
from engine.lancer.rules.movement import flight_of
from engine.lancer.rules.rolls import chance
from engine.lancer.rules.shaping import armament, facts_of
from engine.lancer.rules.systems import actions_of, is_tech
from engine.lancer.situation import Fitted, Situation
from engine.lancer.targeting import best_weapons
from engine.lancer.terrain import FAR, travel_from
from engine.lancer.units import Unit, footprint, gap
from engine.lancer.vocabulary import Status

_FOES_WEIGHED = 5
_FOES_WEIGHED_WHEN_FAST = 2
_SLOW, _FAST = 3, 10
_EXPOSURE = (1, 0.7, 0.55)
"""By cover."""
_OUT_OF_SIGHT = 0.35
_BY_SIZE = list(WeaponSize)
_OF_THE_PLACE = ("Engaged", "soft cover", "hard cover")


class _Gun(NamedTuple):
    reach: int
    unhindered: bool
    """Cover and engagement do not hinder it."""
    blind: bool
    """It needs no line of sight."""
    attack: Attack | None
    """None for its tech."""


class _Prospect(NamedTuple):
    """Of one gun against one enemy, wherever it is fired from."""

    needed: int
    accuracy: int
    worth: float


class _Foe(NamedTuple):
    unit: Unit
    footprint: tuple[Hex, ...]
    spaces: tuple[Hex, ...]
    """Those from which sight and cover are judged."""
    guns: list[_Gun]
    """Ours, against it."""
    our_reach: int
    reach: int
    mean_damage: float
    rise: int
    """How far above or below it is."""


class _Position(NamedTuple):
    targets: list[tuple[_Foe, int, bool]]
    """The enemies that it could attack from there, how far away each is, and whether it is in sight."""
    danger: float


class PositionScorer:
    def __init__(self, situation: Situation, unit: Unit, *, can_fire: bool, caution: float) -> None:
        # A view keeps this, so a strong reference would make a cycle that only a collection frees.
        self._situation, self._unit = weakref.ref(situation), unit
        self._landscape, self._size, self._caution = situation.landscape, unit.stats.size, caution
        self._positions: dict[Hex, _Position] = {}
        self._attacks: dict[Hex, list[list[float]]] = {}
        self._distances: dict[Hex, list[int]] = {}
        self._prospects: dict[tuple[str, int], _Prospect] = {}
        self._gains: dict[tuple[str, int, bool, int], list[float]] = {}
        # Large units have up to 49 lines between them. With many hexes to weigh, one line stands for all.
        self._rough = self._size > 2 or (self._size > 1 and unit.stats.speed > _SLOW)
        self.goal, self._station = goal_of(situation, unit), station_of(situation, unit)
        hostile = sorted(
            situation.field.characters(unit.side.other), key=lambda foe: (not foe.is_machine, unit.gap(foe))
        )
        ready = [
            fitted
            for fitted in armament(situation, unit)
            if fitted.item.weapon and not fitted.item.tags.ordnance and fitted.fault is None
        ]
        guns = (
            [_gun(situation, unit, each) for each in best_weapons(situation, unit, ready)] if can_fire else []
        )
        # Only homebrew is faster than this. It reaches the whole map, so it weighs fewer enemies at each hex.
        weighed = _FOES_WEIGHED_WHEN_FAST if unit.stats.speed > _FAST else _FOES_WEIGHED
        if can_fire and any(
            is_tech(hook.ability) and hook.ability.do for _, hook in actions_of(situation, unit)
        ):
            guns.append(_Gun(unit.stats.sensors, True, False, None))
        self._foes = [_assess(situation, unit, guns, foe, self._rough) for foe in hostile[:weighed]]
        reach = max((each.item.weapon.reach for each in ready if each.item.weapon), default=FAR)
        machines = [foe for foe in hostile if foe.is_machine]
        prey = [foe for foe in machines if _rise(situation, unit, foe) <= reach] or machines or hostile
        self._harmful = _harmful(situation, unit)
        self._chase = travel_from(situation.terrain, frozenset(foe.at for foe in prey))
        self._preferred_range = _preferred_range(situation, unit)

    def worth(self, spot: Hex, shots: int) -> float:
        """`shots` is how many weapons it could still fire from there this turn."""
        if spot not in self._positions:
            self._positions[spot] = self._position(spot)
        targets, danger = self._positions[spot]
        offence = 0.0
        for gains in self._attacks_from(spot, targets) if shots and targets else ():
            offence = max(offence, sum(gains[:shots]))
        return self._total(spot, offence, danger)

    def _total(self, spot: Hex, offence: float, danger: float) -> float:
        # With nothing to shoot at from there, it closes to its weapons' range.
        closing = 0 if offence else 0.5 * max(0, self._chase.get(spot, FAR) - self._preferred_range)
        total = offence - self._caution * danger - closing + (self.goal.worth(spot) if self.goal else 0)
        return total + self._station(spot) if self._station else total

    def best(self, costs: Mapping[Hex, float], shots: int) -> tuple[Hex, float]:
        """The hex that is worth the most, less its cost. Sight is traced only where it could be."""
        hopes = sorted(
            ((self._at_best(spot, shots) - cost, spot) for spot, cost in costs.items()),
            key=lambda pair: -pair[0],
        )
        best, most = hopes[0][1], -math.inf
        for hope, spot in hopes:
            if hope <= most:
                break
            if (score := self.worth(spot, shots) - costs[spot]) > most:
                best, most = spot, score
        return best, most

    def _at_best(self, spot: Hex, shots: int) -> float:
        """Its worth if it saw every enemy clearly from there, and had the best of cover from each."""
        offence = danger = 0.0
        for foe, distance in zip(self._foes, self._gaps(spot), strict=True):
            if shots and distance <= foe.our_reach:
                offence = max(offence, sum(self._gains_against(foe, distance, True, 0)[:shots]))
            if distance <= foe.reach:
                danger += foe.mean_damage * _OUT_OF_SIGHT
        return self._total(spot, offence, danger)

    def _gaps(self, spot: Hex) -> list[int]:
        if spot not in self._distances:
            whole = footprint(spot, self._size)
            self._distances[spot] = [max(gap(whole, foe.footprint), foe.rise) for foe in self._foes]
        return self._distances[spot]

    def is_harmful(self, spot: Hex) -> bool:
        return not self._harmful.isdisjoint(footprint(spot, self._size))

    def _position(self, spot: Hex) -> _Position:
        may_pause()
        landscape, spaces = self._landscape, self._spaces(spot)
        targets, danger = [], 0.0
        for foe, distance in zip(self._foes, self._gaps(spot), strict=True):
            if distance > foe.reach and distance > foe.our_reach:
                continue
            seen = landscape.sees(spaces, foe.spaces)
            if distance <= foe.our_reach and (seen or any(gun.blind for gun in foe.guns)):
                targets.append((foe, distance, seen))
            if distance <= foe.reach and foe.mean_damage:
                exposure = (
                    _EXPOSURE[landscape.cover(foe.spaces, spaces, self._size)] if seen else _OUT_OF_SIGHT
                )
                danger += foe.mean_damage * exposure
        return _Position(targets, danger)

    def _spaces(self, spot: Hex) -> tuple[Hex, ...]:
        """Those from which sight and cover are judged."""
        return (spot,) if self._rough else footprint(spot, self._size)

    def _attacks_from(self, spot: Hex, targets: list[tuple[_Foe, int, bool]]) -> list[list[float]]:
        """For each enemy, what each weapon would deal it from there, best first."""
        if spot not in self._attacks:
            cover, spaces, engaged = self._landscape.cover, self._spaces(spot), min(self._gaps(spot)) <= 1
            self._attacks[spot] = [
                self._gains_against(
                    foe, distance, seen, cover(spaces, foe.spaces, foe.unit.stats.size) + engaged
                )
                for foe, distance, seen in targets
            ]
        return self._attacks[spot]

    def _gains_against(self, foe: _Foe, distance: int, seen: bool, hindrance: int) -> list[float]:
        key = (foe.unit.id, distance, seen, hindrance)
        if key not in self._gains:
            gains = []
            for number, gun in enumerate(foe.guns):
                if distance <= gun.reach and (seen or gun.blind):
                    needed, accuracy, gain = self._prospect(foe, number)
                    gains.append(gain * chance(needed, accuracy - (0 if gun.unhindered else hindrance)))
            self._gains[key] = sorted(gains, reverse=True)
        return self._gains[key]

    def _prospect(self, foe: _Foe, gun: int) -> _Prospect:
        """It takes long to work out, and most enemies are out of most guns' reach from every hex."""
        if (key := (foe.unit.id, gun)) not in self._prospects:
            situation = self._situation()
            assert situation, "a scorer is only used beside the situation that it was made for"
            self._prospects[key] = _prospect_of(situation, self._unit, foe.guns[gun].attack, foe.unit)
        return self._prospects[key]


def _gun(situation: Situation, unit: Unit, fitted: Fitted) -> _Gun:
    weapon, tags, bare = fitted.item.weapon, fitted.item.tags, situation.in_slot(unit, fitted.slot).item
    assert weapon
    attack = weapon_attack(fitted.slot, bare.name, bare.weapon or weapon, bare.tags)
    return _Gun(weapon.reach, weapon.melee, tags.arcing or tags.seeking, attack)


def _prospect_of(situation: Situation, unit: Unit, attack: Attack | None, foe: Unit) -> _Prospect:
    wanted = worth.target_value(unit, foe)
    if attack is None:
        return _Prospect(foe.stats.e_defense - unit.stats.tech_attack, 0, worth.AN_ACTION * wanted)
    # Cover and engagement are left out here, as they depend on the hex.
    base = odds(situation, unit, attack, foe, foe.spaces[:1])
    accuracy = sum(amount for cause, amount in base.modifiers.items() if cause not in _OF_THE_PLACE)
    gain = wanted * worth.on_hit(situation, unit, base, foe) / (1 + base.invisible)
    return _Prospect(base.defence - base.bonus, accuracy, gain)


def _assess(situation: Situation, unit: Unit, guns: list[_Gun], foe: Unit, rough: bool) -> _Foe:
    if foe.marked(Status.HIDDEN):
        guns = []
    elif situation.hooks.of(unit.id, "cannot attack"):
        guns = [
            gun
            for gun in guns
            if not (gun.attack and situation.cannot(unit, "attack", facts_of(unit, gun.attack, foe)))
        ]
    known = [item.weapon for _, _, item in situation.weapons(foe) if item.weapon]
    reach = max((max(w.range, w.threat, w.area.size if w.area else 0) for w in known), default=8)
    mean_damage = max((sum(formula(part.amount).mean for part in w.damage) for w in known), default=5)
    return _Foe(
        foe,
        foe.spaces,
        (foe.at,) if rough or foe.stats.size > 2 else foe.spaces,
        guns,
        max((gun.reach for gun in guns), default=-1),
        reach + foe.stats.speed,
        0.6 * mean_damage * foe.stats.activations * foe.is_machine,
        _rise(situation, unit, foe),
    )


def _rise(situation: Situation, unit: Unit, foe: Unit) -> int:
    """Only a flyer's height counts, since the ground can be climbed, and not if the unit can fly up to it."""
    return unit.rise(foe) if foe.altitude and not flight_of(situation, unit, "staying up", boost=False) else 0


def _harmful(situation: Situation, unit: Unit) -> set[Hex]:
    """Dangerous ground, and the areas that are a hazard to its side."""
    field, found = situation.field, set(() if unit.altitude else situation.terrain.dangerous)
    for bearer, active in everywhere(field) if field.begun else ():
        lasting, is_own = field.lasting(active), field.units[active.source].side is unit.side
        if (
            lasting.hazard in ("all", "own" if is_own else "hostile")
            and bearer is not unit
            and not lasting.mine
        ):
            found.update(
                active.hexes, *(spot.within(lasting.burst) for spot in (bearer.spaces if bearer else ()))
            )
    return found


def _preferred_range(situation: Situation, unit: Unit) -> int:
    """How near it wants to be: inside the reach of its biggest weapon."""
    weapons = [item.weapon for _, _, item in situation.weapons(unit) if item.weapon]
    main = max(weapons, key=lambda weapon: _BY_SIZE.index(weapon.size), default=None)
    if main is None or main.melee:
        return 1
    return max(2, main.reach * 2 // 3)
