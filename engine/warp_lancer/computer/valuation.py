"""What goods, events, enemies and sectors are worth to this ship now, in Shards."""

from engine.warp_lancer.cards import FACES, Attack, Effect, Goods, Track
from engine.warp_lancer.cargo import VITAL, can_pay
from engine.warp_lancer.computer.forecast import battle_plan
from engine.warp_lancer.computer.tactics import ammo_of, foe_of, load_out_of
from engine.warp_lancer.encounters import Deal, EnemyCard, EventRow, StoreRow, row_for
from engine.warp_lancer.enemies import enemy_here
from engine.warp_lancer.load_out import effects
from engine.warp_lancer.nudging import sensible_options
from engine.warp_lancer.state import ENCOUNTERS, MissilePolicy, View
from engine.warp_lancer.voyage import explore_options, explored_card, obvious_result

LOOT_WORTH = 5
DEATH = 100


def has_launcher(view: View) -> bool:
    cards = (view.cards.loot[key] for key in (*view.installed, *view.hold))
    return any(card.type == "weapon" and card.attack is Attack.LAUNCHER for card in cards)


def fights_left(view: View) -> float:
    """About how many battles come before the free repair at Headquarters."""
    return ((view.last_sector - view.sector.number + 1) * ENCOUNTERS - view.encounter) / 2


def _unit_worth(view: View, track: Track, held: int) -> float:
    """The worth of having `held` of something instead of one fewer."""
    match track:
        case Track.HULL:
            return (
                2.5 if held <= 5 else 1.2 if held <= 10 else 0.7 if held <= 8 + 3 * fights_left(view) else 0.1
            )
        case Track.CREW:
            return (12, 6, 3)[held - 2] if held <= 4 else 1
        case Track.WARPS:
            return 4 if held == 1 else 2.5 if held == 2 else 1.5
        case Track.MISSILES:
            return 0.7 if held <= 12 and has_launcher(view) else 0.4
    return 5 if track is Track.CRYSTALS else 1


def worth(view: View, cost: Goods, reward: Goods, loot: int = 0) -> float:
    total = float(LOOT_WORTH * loot)
    for track, amount in cost.items():
        held = view.tracks[track]
        if track in VITAL and amount >= held:
            return -DEATH
        total -= sum(_unit_worth(view, track, n) for n in range(max(0, held - amount) + 1, held + 1))
    for track, amount in reward.items():
        held = view.tracks[track]
        total += sum(_unit_worth(view, track, held + n + 1) for n in range(min(amount, view.room(track))))
    return total


def deal_worth(view: View, deal: Deal) -> float:
    value = worth(view, deal.cost, deal.reward, deal.loot)
    return max(0, value) * can_pay(view, deal.cost) if deal.optional else value


def battle_damage(view: View, card: EnemyCard) -> float:
    """About how much Hull it would cost to beat an enemy here."""
    foe = foe_of(enemy_here(view, card))
    foe = foe._replace(troubles=foe.troubles + bool(view.sector.hazard))
    plan = battle_plan(
        load_out_of(view, view.installed), view.crystals, foe, ammo_of(view, MissilePolicy.ALWAYS), True
    )
    return (plan.turns + card.ambush) * plan.incoming


def battle_worth(view: View, card: EnemyCard) -> float:
    enemy, damage = enemy_here(view, card), battle_damage(view, card)
    risk = min(1, max(0, (damage + 2) / view.hull - 0.6)) ** 2
    return (
        worth(view, {Track.HULL: min(round(damage), view.hull - 1)}, enemy.line.reward, enemy.line.loot)
        - DEATH * risk
    )


def bribe_worth(view: View, card: EnemyCard) -> float:
    return worth(view, {Track.SHARDS: card.bribe or 0}, {Track.WARPS: int(view.stranded)})


def row_worth(view: View, row: EventRow | StoreRow) -> float:
    if isinstance(row, StoreRow):
        return 0.5 * row.shelf + (max(0, deal_worth(view, row.bonus)) if row.bonus else 0)
    return battle_worth(view, view.cards.raiders[row.fight]) if row.fight else deal_worth(view, row)


def best_result(view: View, roll: int) -> int:
    options = sensible_options(view, roll)
    return max(options, key=lambda result: row_worth(view, options[result]))


def chosen_rows(view: View) -> list[int]:
    """For each row of the face-up event or store, how many faces lead to it if the Sensors are used well."""
    rows: tuple[EventRow | StoreRow, ...] = explored_card(view).rows
    counts = dict.fromkeys((row.up_to for row in rows), 0)
    worths = {row.up_to: row_worth(view, row) for row in rows} if effects(view)[Effect.SCAN] else {}
    for roll in FACES:
        options = explore_options(view, roll)
        obvious = obvious_result(options)
        rows_left = [options[obvious]] if obvious else sensible_options(view, roll).values()
        counts[max(rows_left, key=lambda row: worths.get(row.up_to, 0)).up_to] += 1
    return list(counts.values())


def sector_risk(view: View, key: str) -> float:
    """The harm in a roll of each Hazard on the safest way on from a sector."""
    sector = view.cards.quadrants[view.quadrant].sectors[key]
    harm = 0.0
    if sector.hazard:
        rows = [row_for(view.cards.hazards[sector.hazard].rows, face) for face in FACES]
        harm = sum(
            bool(row.starts or row.knock_out) + row.drain / 4 - worth(view, row.lose, {}) for row in rows
        )
    onward = [] if sector.number == view.last_sector else [sector_risk(view, link) for link in sector.links]
    return harm * (2 + sector.number) + min(onward, default=0)
