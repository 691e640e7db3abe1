"""Advice in and before a battle: where the Crystals go, and what to fire at whom."""

from collections.abc import Iterable
from functools import lru_cache
from statistics import fmean

from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import Length
from engine.warp_lancer.cards import Attack, Effect, Weapon
from engine.warp_lancer.computer.forecast import (
    Ammo,
    Foe,
    Guns,
    LoadOut,
    Plan,
    battle_plan,
    gun_damage,
    opening_plan,
)
from engine.warp_lancer.encounters import EnemyCard, Line
from engine.warp_lancer.load_out import effects, most_dice, ready_weapons, you_need
from engine.warp_lancer.state import Assignment, Enemy, MissilePolicy, Phase, View

FIRING_ORDER = (Attack.LASER, Attack.BEAM, Attack.LAUNCHER)
"""Lasers open the shield for beams, and Missiles are only spent on what survives both."""
MISSILE_WORTH = 0.4
PLENTY = 10


def load_out_of(view: View, installed: Iterable[str]) -> LoadOut:
    loot = view.cards.loot
    return LoadOut(tuple((key, loot[key]) for key in sorted(installed)), view.pilot_card)


def guns_of(line: Line, aim: int) -> Guns:
    return Guns(line.lasers, line.missiles, line.beam, aim)


def foe_of(enemy: Enemy) -> Foe:
    troubles = len(enemy.line.conditions) + len(enemy.line.hazards)
    return Foe(enemy.hull, enemy.to_hit, enemy.line.shield, (guns_of(enemy.line, enemy.aim),), troubles)


def typical_foe(view: View, number: int) -> Foe:
    ships = tuple(card for card in view.cards.beacons.values() if card.type == "ship")
    return _average(ships or tuple(view.cards.raiders.values()), number)


@lru_cache(16)
def _average(ships: tuple[EnemyCard, ...], number: int) -> Foe:
    def numbers(card: EnemyCard) -> tuple[int, ...]:
        line = card.lines[number - 1]
        return card.hull + number, card.to_hit, line.shield, *guns_of(line, card.aim)

    hull, to_hit, shield, *guns = (round(fmean(column)) for column in zip(*map(numbers, ships), strict=True))
    return Foe(hull, to_hit, shield, (Guns(*guns),), troubles=1)


def boss_foe(view: View) -> Foe:
    """Both bosses as one enemy. Its Hull is cut by a quarter, as one of them falls silent halfway."""
    primes = [boss.prime for boss in view.cards.bosses]
    wrecks = [boss.wrecked for boss in view.cards.bosses if view.length is Length.FULL]
    hull = sum(face.hull for face in primes + wrecks) * 3 // 4
    to_hit, shield = max(face.to_hit for face in primes), max(face.line.shield for face in primes)
    return Foe(
        hull + 1, to_hit, shield, tuple(guns_of(face.line, face.aim) for face in primes), 1, pays=False
    )


def ammo_of(view: View, policy: MissilePolicy) -> Ammo:
    if policy is MissilePolicy.NEVER:
        return Ammo(0, MISSILE_WORTH)
    if view.final:
        return Ammo(view.missiles, 0.01)
    return Ammo(min(view.missiles, PLENTY), MISSILE_WORTH / (1 + (view.missiles >= PLENTY)))


def fight_plan(view: View, policy: MissilePolicy) -> Plan:
    battle = view.fight
    alive, target = [battle.enemies[index] for index in battle.targets()], main_target(view)
    hull = sum(_hull_to_go(view, index) // (1 if index == target else 2) for index in battle.targets())
    guns = tuple(guns_of(enemy.line, enemy.aim) for enemy in alive)
    aimed = battle.enemies[target]
    foe = Foe(hull, aimed.to_hit + aimed.cloak, aimed.line.shield, guns, len(battle.troubles), not view.final)
    return battle_plan(load_out_of(view, view.installed), view.crystals, foe, ammo_of(view, policy))


def suggested_power(view: View, policy: MissilePolicy) -> Assignment:
    """The best power found for the battle in hand or, outside one, for the next Beacon."""
    if view.phase is Phase.REASSIGN:
        plan = fight_plan(view, policy)
    else:
        foe = boss_foe(view) if view.final else typical_foe(view, view.sector.number)
        plan = opening_plan(load_out_of(view, view.installed), view.crystals, foe, ammo_of(view, policy))
    return dict.fromkeys(view.power, 0) | dict(plan.power)


def next_power(view: View, wanted: Assignment) -> do.Power | None:
    """One step towards an assignment. A card is powered down only when another needs its Crystals."""
    short = [key for key, crystals in wanted.items() if crystals > view.power[key]]
    if not short:
        return None
    affordable = [key for key in short if wanted[key] - view.power[key] <= view.reserve]
    key = affordable[0] if affordable else max(wanted, key=lambda key: view.power[key] - wanted[key])
    return do.Power(card=key, crystals=wanted[key])


def _hull_to_go(view: View, index: int) -> int:
    enemy = view.fight.enemies[index]
    turns_over = view.final and view.length is Length.FULL and not enemy.wrecked
    return enemy.hull + (view.cards.bosses[index].wrecked.hull if turns_over else 0)


def main_target(view: View) -> int:
    """The ship whose guns can be silenced at the best rate."""

    def urgency(index: int) -> float:
        enemy = view.fight.enemies[index]
        threat = enemy.line.lasers + 1.3 * enemy.line.missiles + enemy.line.beam
        return threat / (_hull_to_go(view, index) * (enemy.to_hit + enemy.line.shield))

    targets = view.fight.targets()
    return targets[0] if len(targets) == 1 else max(targets, key=urgency)


def next_shot(view: View, policy: MissilePolicy) -> do.Fire | do.CeaseFire:
    battle, target = view.fight, main_target(view)
    for key, weapon in sorted(
        ready_weapons(view).items(), key=lambda pair: FIRING_ORDER.index(pair[1].attack)
    ):
        if weapon.attack is Attack.LASER:
            return do.Fire(weapon=key, target=target)
        if weapon.attack is Attack.BEAM:
            if bare := [index for index in (target, *battle.targets()) if not battle.enemies[index].shield]:
                return do.Fire(weapon=key, target=bare[0])
        elif policy is MissilePolicy.ALWAYS or (
            policy is MissilePolicy.NEEDED and _needs_missiles(view, target)
        ):
            enough = -(-battle.enemies[target].hull // weapon.damage) + 1
            return do.Fire(weapon=key, target=target, dice=min(enough, most_dice(view, weapon)))
    return do.CeaseFire()


def _needs_missiles(view: View, target: int) -> bool:
    """Against a boss, or when an average turn of lasers and beams would not finish the target."""
    enemy, bonus = view.fight.enemies[target], effects(view)
    armed = [card for key, n in view.power.items() if n and isinstance(card := view.cards.loot[key], Weapon)]
    dice = sum(card.dice for card in armed if card.attack is Attack.LASER)
    beam = sum(card.damage + bonus[Effect.BEAM_DAMAGE] for card in armed if card.attack is Attack.BEAM)
    shield = max(0, enemy.line.shield - bonus[Effect.JAMMING])
    return view.final or gun_damage(dice, you_need(bonus, Attack.LASER, enemy), beam, shield) < enemy.hull
