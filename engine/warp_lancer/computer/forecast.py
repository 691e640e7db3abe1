"""Estimates of a battle, and the assignment of Crystals that makes it cheapest. Costs are in Hull."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from math import exp, prod
from typing import NamedTuple

from engine.warp_lancer.card_set import MOST_CRYSTALS, Pilot
from engine.warp_lancer.cards import Attack, Augment, Effect, Loot, Role, System, Weapon
from engine.warp_lancer.gunnery import needs
from engine.warp_lancer.load_out import enemy_needs
from engine.warp_lancer.odds import hit_chance, hit_ways

OFFENCE = frozenset({Role.WEAPON_CONTROL, Role.JAMMER})
DEFENCE = frozenset({Role.ENGINE, Role.SHIELDS, Role.POINT_DEFENCE})
SUPPORT = frozenset(Role) - OFFENCE - DEFENCE
"""Each group is weighed on its own, which keeps the search small."""

SPOILS_WORTH = {Effect.REPAIR: 0.8, Effect.SALVAGE: 1.2, Effect.RESTOCK: 0.3}
SCAN_WORTH = 0.9
STRIKE_WORTH = 0.35
LONGEST_BATTLE = 200.0
_REMEMBERED = 256
_PLAN_OVERHEAD = 50

Cards = tuple[tuple[str, Loot], ...]
Power = tuple[tuple[str, int], ...]


class LoadOut(NamedTuple):
    cards: Cards
    pilot: Pilot


class Guns(NamedTuple):
    lasers: int
    missiles: int
    beam: int
    aim: int


class Foe(NamedTuple):
    hull: int
    to_hit: int
    shield: int
    guns: tuple[Guns, ...]
    troubles: int
    pays: bool = True
    """Whether anything comes after it, for spoils to be spent on."""


class Ammo(NamedTuple):
    stock: int
    worth: float


class Plan(NamedTuple):
    cost: float
    power: Power
    turns: float = 0
    """How often the enemy will attack."""
    incoming: float = 0


class _Setting(NamedTuple):
    crystals: int
    power: Power
    effects: Counter[Effect]


class _Battery(NamedTuple):
    crystals: int = 0
    power: Power = ()
    lasers: int = 0
    beams: int = 0
    beam_damage: int = 0
    missiles: int = 0
    missile_damage: int = 0


class _Offence(NamedTuple):
    crystals: int
    power: Power
    guns: float
    """Damage a turn from lasers and beams."""
    missiles: int
    blast: float
    """Damage a turn from launchers."""


class _Parts(NamedTuple):
    weapons: Cards
    offence: LoadOut
    defence: LoadOut
    support: LoadOut


@lru_cache(_REMEMBERED)
def battle_plan(load_out: LoadOut, crystals: int, foe: Foe, ammo: Ammo, first_strike: bool = False) -> Plan:
    """The power for a fight whose next move is the enemy's or, with `first_strike`, yours."""
    parts = _split(load_out)
    defences, supports = (
        _defences(parts.defence, foe.guns, foe.troubles),
        _supports(parts.support, foe.troubles, foe.pays),
    )
    best, most = Plan(float("inf"), ()), len(defences) - 1
    for offence in _offences(parts.weapons, parts.offence, foe.to_hit, foe.shield):
        if offence.crystals > crystals:
            break
        rounds = _rounds(offence, foe.hull, ammo.stock)
        turns = rounds + 0.5 + 0.5 * exp(-2.5 * rounds) - 0.85 * first_strike
        spent = min(ammo.stock, offence.missiles * max(rounds, 0.6)) * ammo.worth
        for needed, power, spoils, relief in supports:
            left = crystals - offence.crystals - needed
            if left < 0:
                break
            incoming, shielded = defences[min(left, most)]
            net = incoming - relief
            cost = turns * max(net, 0.25) + spent - spoils
            if cost < best.cost:
                best = Plan(cost, offence.power + power + shielded, turns, net)
    return best


@lru_cache(_REMEMBERED)
def opening_plan(load_out: LoadOut, crystals: int, foe: Foe, ammo: Ammo) -> Plan:
    """The power to meet a Beacon with: a first strike and Sensors, with what is left on defence."""
    parts = _split(load_out)
    defences = _defences(parts.defence, foe.guns, foe.troubles)
    best = Plan(float("inf"), ())
    for offence in _offences(parts.weapons, parts.offence, foe.to_hit, foe.shield):
        fired = min(offence.missiles, ammo.stock)
        strike = offence.guns + (fired and offence.blast * fired / offence.missiles)
        for setting in _settings(parts.support):
            left = crystals - offence.crystals - setting.crystals
            if left >= 0:
                incoming, shielded = defences[min(left, len(defences) - 1)]
                insight = SCAN_WORTH * setting.effects[Effect.SCAN] ** 0.7 + 0.1 * _spoils(setting.effects)
                cost = 0.06 * incoming - STRIKE_WORTH * strike + 0.3 * fired * ammo.worth - insight * foe.pays
                if cost < best.cost:
                    best = Plan(cost, offence.power + setting.power + shielded)
    return best


def largest_plan(cards: Iterable[Loot], mounts: int) -> int:
    """About the most work that a plan for a ship made of these cards can be, counted in settings compared."""
    weapons, levels = 0, dict.fromkeys(Role, 1)
    for card in cards:
        weapons += card.type == "weapon"
        if card.type == "system":
            levels[card.role] = max(levels[card.role], 1 + len(card.levels))
    offence, defence, support = (
        prod(map(levels.__getitem__, roles)) for roles in (OFFENCE, DEFENCE, SUPPORT)
    )
    return _PLAN_OVERHEAD + (offence << min(weapons, mounts)) + 3 * (defence + support)


def gun_damage(dice: int, need: int, beam: int, shield: int) -> float:
    """The average Hull damage of lasers and then beams."""
    burns, openings, rolls = _past_shield(dice, need, shield)
    return (burns + beam * openings) / rolls


@lru_cache(2048)
def _past_shield(dice: int, need: int, shield: int) -> tuple[int, int, int]:
    """Over every roll of the lasers: the hits past the shield, the rolls that empty it, and all the rolls."""
    ways = hit_ways(dice, need)
    return sum(hits * count for hits, count in enumerate(ways[shield:])), sum(ways[shield:]), sum(ways)


@lru_cache(64)
def _chance(need: int) -> float:
    return float(hit_chance(need))


def _rounds(offence: _Offence, hull: int, stock: int) -> float:
    magazine = offence.missiles and stock * offence.blast / offence.missiles
    floor = hull / LONGEST_BATTLE
    return max(hull / max(offence.guns + offence.blast, floor), (hull - magazine) / max(offence.guns, floor))


@lru_cache(_REMEMBERED)
def _split(load_out: LoadOut) -> _Parts:
    def group(roles: frozenset[Role]) -> LoadOut:
        return LoadOut(tuple(pair for pair in load_out.cards if _role(pair[1]) in roles), load_out.pilot)

    weapons = tuple(pair for pair in load_out.cards if _role(pair[1]) is None)
    return _Parts(weapons, group(OFFENCE), group(DEFENCE), group(SUPPORT))


def _role(card: Loot) -> Role | None:
    return card.role if card.type == "system" else card.fits if card.type == "augment" else None


@lru_cache(_REMEMBERED)
def _settings(group: LoadOut) -> list[_Setting]:
    """Every way to power a group of systems, cheapest first."""
    fitted = {card.fits: card.effects for _, card in group.cards if isinstance(card, Augment)}
    found = [_Setting(0, (), Counter(group.pilot.effects))]
    for key, card in group.cards:
        if isinstance(card, System):
            gains = [Counter(fitted.get(card.role, {})) + Counter(level.effects) for level in card.levels]
            found += [
                _Setting(
                    old.crystals + level.crystals,
                    (*old.power, (key, level.crystals)),
                    old.effects + gain,
                )
                for old in found
                for level, gain in zip(card.levels, gains, strict=True)
                if old.crystals + level.crystals <= MOST_CRYSTALS
            ]
    return sorted(found, key=lambda setting: setting.crystals)


@lru_cache(_REMEMBERED)
def _batteries(weapons: Cards) -> list[_Battery]:
    found = [_Battery()]
    for key, card in weapons:
        assert isinstance(card, Weapon)
        laser, launcher, beam = (card.attack is attack for attack in Attack)
        found += [
            _Battery(
                old.crystals + card.crystals,
                (*old.power, (key, card.crystals)),
                old.lasers + laser * card.dice,
                old.beams + beam,
                old.beam_damage + beam * card.damage,
                old.missiles + launcher * card.dice,
                old.missile_damage + launcher * card.dice * card.damage,
            )
            for old in found
        ]
    return found[1:]


@lru_cache(_REMEMBERED)
def _offences(weapons: Cards, systems: LoadOut, to_hit: int, shield: int) -> list[_Offence]:
    """The ways to attack that nothing cheaper in Crystals and Missiles beats, cheapest first."""
    control = {key for key, card in systems.cards if _role(card) is Role.WEAPON_CONTROL}
    found = []
    for crystals, power, bonus in _settings(systems):
        if not any(key in control for key, _ in power):
            continue
        need, left = needs(to_hit, bonus[Effect.LASER_AIM]), max(0, shield - bonus[Effect.JAMMING])
        chance, focus = _chance(needs(to_hit, bonus[Effect.LAUNCHER_AIM])), bonus[Effect.BEAM_DAMAGE]
        for draw, armed, lasers, beams, beam_damage, missiles, payload in _batteries(weapons):
            guns, blast = gun_damage(lasers, need, beam_damage + beams * focus, left), payload * chance
            found.append((crystals + draw, -guns - blast, power, armed, guns, missiles, blast))
    kept, best = [_Offence(0, (), 0, 0, 0)], {0: 0.0}
    for crystals, _, power, armed, guns, missiles, blast in sorted(found):
        if guns + blast > max(best[0], best.get(missiles, 0)):
            best[missiles] = guns + blast
            kept.append(_Offence(crystals, power + armed, guns, missiles, blast))
    return kept


@lru_cache(_REMEMBERED)
def _defences(systems: LoadOut, guns: tuple[Guns, ...], troubles: int) -> list[tuple[float, Power]]:
    """For each number of Crystals, the least damage a turn and the power that gives it."""
    best: list[tuple[float, Power]] = []
    for crystals, power, bonus in _settings(systems):
        incoming = _incoming(bonus, guns) + _nuisance(troubles, bonus[Effect.DAMAGE_CONTROL])
        while len(best) <= crystals:
            best.append(best[-1] if best else (incoming, power))
        best[crystals] = min(best[crystals], (incoming, power), key=lambda option: option[0])
    return best


def _incoming(bonus: Counter[Effect], guns: Iterable[Guns]) -> float:
    """Several ships are taken as one, which fires all their lasers before any beam."""
    lasers, missiles, beams, aims = zip(*guns, strict=True)
    burns = gun_damage(
        sum(lasers), enemy_needs(bonus, Attack.LASER, max(aims)), sum(beams), bonus[Effect.SHIELD]
    )
    return burns + float(sum(missiles)) * _chance(enemy_needs(bonus, Attack.LAUNCHER, max(aims)))


def _nuisance(troubles: int, damage_control: int) -> float:
    return troubles * 0.45 * max(0, 1 - damage_control / 2)


def _spoils(bonus: Counter[Effect]) -> float:
    return sum(worth * bonus[effect] for effect, worth in SPOILS_WORTH.items())


@lru_cache(_REMEMBERED)
def _supports(systems: LoadOut, troubles: int, pays: bool) -> list[tuple[int, Power, float, float]]:
    """Crystals, power, the worth of the spoils and the damage a turn saved, for each setting of any use."""
    settings = _settings(systems)
    unaided = _nuisance(troubles, settings[0].effects[Effect.DAMAGE_CONTROL])
    kept: list[tuple[int, Power, float, float]] = []
    for crystals, power, bonus in settings:
        spoils, relief = _spoils(bonus) * pays, unaided - _nuisance(troubles, bonus[Effect.DAMAGE_CONTROL])
        if not any(spoils <= other[2] and relief <= other[3] for other in kept):
            kept.append((crystals, power, spoils, relief))
    return kept
