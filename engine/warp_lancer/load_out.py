"""What the ship's load-out and Crystals add up to."""

from collections import Counter

from engine.warp_lancer.card_set import settings
from engine.warp_lancer.cards import CORE_SYSTEMS, Attack, Augment, Effect, Level, Role, System, Track, Weapon
from engine.warp_lancer.gunnery import BASE_TO_HIT, needs
from engine.warp_lancer.state import Assignment, Enemy, Layout, View

SHARDS_PER_CRYSTAL = 5


def system_for(view: View, role: Role) -> str | None:
    loot = view.cards.loot
    for key in view.power:
        if (card := loot[key]).type == "system" and card.role is role:
            return key
    return None


def augment_on(view: View, role: Role) -> str | None:
    loot = view.cards.loot
    return next(
        (k for k in view.installed if isinstance(card := loot[k], Augment) and card.fits is role), None
    )


def online(view: View, role: Role) -> bool:
    key = system_for(view, role)
    return key is not None and view.power[key] > 0


def is_core(view: View, key: str) -> bool:
    card = view.cards.loot[key]
    return isinstance(card, System) and card.role in CORE_SYSTEMS and key in view.installed


def level(view: View, key: str) -> Level | None:
    """The level that an installed system is running at."""
    card = view.cards.loot[key]
    return card.level_at(view.power.get(key, 0)) if isinstance(card, System) else None


def effects(view: View) -> Counter[Effect]:
    """The pilot's effects, each online system's, and those of the augments on online systems."""
    loot, power, sources = view.cards.loot, view.power, [view.pilot_card.effects]
    for key in view.installed:
        card = loot[key]
        if card.type == "augment":
            if online(view, card.fits):
                sources.append(card.effects)
        elif card.type == "system" and (running := card.level_at(power.get(key, 0))):
            sources.append(running.effects)
    total: Counter[Effect] = Counter()
    for source in sources:
        for effect, amount in source.items():
            total[effect] = total.get(effect, 0) + amount
    return total


def free_slots(view: View, key: str) -> int:
    """How many more cards of this one's type the frame takes."""
    loot = view.cards.loot
    card = loot[key]
    return view.ship_card.frame.slots(card) - sum(loot[other].type == card.type for other in view.installed)


def convertible(view: View) -> int:
    """How many Crystals the Shards would make."""
    return min(view.shards // SHARDS_PER_CRYSTAL, view.room(Track.CRYSTALS))


def upkeep_has_a_decision(view: View) -> bool:
    """There is new Loot to install, a Crystal to assign, or one to make that has not been declined."""
    return bool(view.new_loot or view.new_crystals or convertible(view) > view.crystals_declined)


def layout_power(view: View, layout: Layout) -> Assignment:
    """A saved layout on today's ship. Cards installed since are powered as in the Opening, if that fits."""
    saved = view.layouts[layout]
    later = {key: crystals for key, crystals in view.layouts[Layout.OPENING].items() if key not in saved}
    power, left = dict.fromkeys(view.power, 0), view.crystals
    for key, crystals in (saved | later).items():
        if key in power:
            power[key] = max(n for n in settings(view.cards.loot[key]) if n <= min(crystals, left))
            left -= power[key]
    return power


def ready_weapons(view: View) -> dict[str, Weapon]:
    """Online, not yet fired this turn, with ammunition, and under an online Weapon Control."""
    if not online(view, Role.WEAPON_CONTROL):
        return {}
    fired = view.battle.fired if view.battle else ()
    return {
        key: card
        for key, crystals in view.power.items()
        if crystals and key not in fired and (card := view.cards.loot[key]).type == "weapon"
        if view.missiles or card.attack is not Attack.LAUNCHER
    }


def is_armed(view: View) -> bool:
    """Whether any assignment of the Crystals would let something fire."""
    weapons = (card for key in view.power if (card := view.cards.loot[key]).type == "weapon")
    return system_for(view, Role.WEAPON_CONTROL) is not None and any(
        view.missiles or weapon.attack is not Attack.LAUNCHER for weapon in weapons
    )


def most_dice(view: View, weapon: Weapon) -> int:
    return min(weapon.dice, view.missiles) if weapon.attack is Attack.LAUNCHER else weapon.dice


def you_need(bonus: Counter[Effect], attack: Attack, enemy: Enemy) -> int:
    aim = bonus[Effect.LASER_AIM if attack is Attack.LASER else Effect.LAUNCHER_AIM]
    return needs(enemy.to_hit + enemy.cloak, aim)


def enemy_needs(bonus: Counter[Effect], attack: Attack, aim: int) -> int:
    screen = bonus[Effect.POINT_DEFENCE] if attack is Attack.LAUNCHER else 0
    return needs(BASE_TO_HIT + bonus[Effect.EVASION] + screen, aim)


def can_flee(view: View) -> bool:
    return not view.final and view.warps > 0 and online(view, Role.ENGINE)
