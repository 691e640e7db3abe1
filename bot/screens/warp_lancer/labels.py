"""Cards and their effects, in words."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from bot.screens.contract import Scene
from bot.screens.text import counted, listed, percent, plain
from engine.warp_lancer.card_set import CardSet, Length
from engine.warp_lancer.cards import Attack, Augment, Effect, Goods, Loot, Role, System, Track, Weapon
from engine.warp_lancer.encounters import Deal, EventRow, Line, Row, StoreRow, TroubleRow
from engine.warp_lancer.events import Event
from engine.warp_lancer.odds import hit_chance
from engine.warp_lancer.state import MissilePolicy, UpkeepPolicy, View

WarpScene = Scene[View, Event]

TITLE = "Warp-Lancer"
LENGTHS = {Length.HALF: "Half Run", Length.FULL: "Full run"}
MISSILE_POLICIES = {
    MissilePolicy.NEVER: "never",
    MissilePolicy.NEEDED: "when needed",
    MissilePolicy.ALWAYS: "always",
}
UPKEEP_POLICIES = {
    UpkeepPolicy.LIT: "only when something is new",
    UpkeepPolicy.ALWAYS: "after every Beacon",
}
ENEMY_WEAPONS = {Attack.LASER: "lasers", Attack.LAUNCHER: "missiles", Attack.BEAM: "beam"}

_NOUNS = {
    Track.HULL: ("Hull", "Hull"),
    Track.CREW: ("Crew", "Crew"),
    Track.SHARDS: ("Shard", "Shards"),
    Track.MISSILES: ("Missile", "Missiles"),
    Track.WARPS: ("Warp", "Warps"),
    Track.CRYSTALS: ("Crystal", "Crystals"),
}
_GISTS = {
    Effect.POINT_DEFENCE: "+{} to dodge missiles",
    Effect.SCAN: "nudge dice by {}",
    Effect.DAMAGE_CONTROL: "+{} against Hazards",
    Effect.REPAIR: "+{} Hull per win",
    Effect.SALVAGE: "+{} Shard{s} per win",
    Effect.RESTOCK: "+{} Missile{s} per win",
}
"""Shorter words, where a card has too little room."""
_EFFECTS = {
    Effect.EVASION: "+{} evasion",
    Effect.POINT_DEFENCE: "+{} evasion against missiles",
    Effect.SHIELD: "+{} Shield",
    Effect.SCAN: "nudge the Explore Die by {}",
    Effect.DAMAGE_CONTROL: "+{} on Condition and Hazard rolls",
    Effect.LASER_AIM: "+{} laser aim",
    Effect.LAUNCHER_AIM: "+{} missile aim",
    Effect.BEAM_DAMAGE: "+{} beam damage",
    Effect.JAMMING: "-{} enemy Shield",
    Effect.REPAIR: "+{} Hull per victory",
    Effect.SALVAGE: "+{} Shard{s} per victory",
    Effect.RESTOCK: "+{} Missile{s} per victory",
    Effect.DISCOUNT: "Loot costs {} less",
}


def amount(track: Track, count: int) -> str:
    return counted(count, *_NOUNS[track])


def each_of(amounts: Goods, loot: int = 0) -> list[str]:
    return [amount(track, count) for track, count in amounts.items() if count] + [f"{loot} Loot"] * bool(loot)


def goods(amounts: Goods, loot: int = 0) -> str:
    return listed(each_of(amounts, loot))


def effects(bonus: Mapping[Effect, int]) -> str:
    return ", ".join(
        _EFFECTS[effect].format(size, s="s" * (size > 1)) for effect, size in bonus.items() if size
    )


def role(of: Role) -> str:
    return of.replace("-", " ").title()


def chance(odds: Fraction) -> str:
    return percent(float(odds))


def to_hit(needs: int) -> str:
    return f"{needs}+ ({chance(hit_chance(needs))})"


def weapon(card: Weapon) -> str:
    if card.attack is Attack.BEAM:
        return f"beam, {card.damage} damage"
    kind = "laser" if card.attack is Attack.LASER else "missile"
    dice = counted(card.dice, f"{kind} die", f"{kind} dice")
    return dice if card.damage == 1 else f"{dice}, {card.damage} damage a hit"


def loot(card: Loot) -> str:
    """What it does, with the Crystals that it takes as ◆."""
    if isinstance(card, System):
        return "; ".join(
            f"{effects(level.effects) or 'weapons can fire'} for {level.crystals}◆" for level in card.levels
        )
    if isinstance(card, Augment):
        return f"{effects(card.effects)}, on {role(card.fits)}"
    return f"{weapon(card)}, for {card.crystals}◆"


def gist(card: Loot) -> str:
    """Its main use at its lowest power, short enough for the face of a card."""
    if isinstance(card, Weapon):
        dice = counted(card.dice, "die", "dice")
        return {
            Attack.LASER: f"laser, {dice}",
            Attack.LAUNCHER: f"{dice}, {card.damage} damage",
            Attack.BEAM: f"beam, {card.damage} damage",
        }[card.attack]
    bonus = card.effects if isinstance(card, Augment) else card.levels[0].effects
    for effect, size in bonus.items():
        return _GISTS.get(effect, _EFFECTS[effect]).format(size, s="s" * (size > 1))
    return "lets weapons fire" if isinstance(card, System) and card.role is Role.WEAPON_CONTROL else ""


def job(card: Loot) -> str:
    """What kind of card it is, in words that the picture can write whatever the card is called."""
    if isinstance(card, Weapon):
        kind = {Attack.LASER: "Laser", Attack.LAUNCHER: "Missile"}.get(card.attack)
        return f"{kind} ×{card.dice}" if kind else f"Beam {card.damage}"
    return role(card.role if isinstance(card, System) else card.fits)


def strength(card: Loot) -> str:
    """A weapon's dice or a beam's damage, to go beside its icon."""
    if not isinstance(card, Weapon):
        return ""
    return str(card.damage) if card.attack is Attack.BEAM else f"×{card.dice}"


def crystals(count: int) -> str:
    return f"to {count}◆" if count else "off"


def armament(line: Line) -> str:
    guns = (
        counted(line.lasers, "laser") if line.lasers else "",
        counted(line.missiles, "missile") if line.missiles else "",
        f"a beam for {line.beam}" if line.beam else "",
    )
    return listed([gun for gun in guns if gun]) or "nothing"


def deal(offer: Deal, view: View | None = None) -> str:
    """Given the run, it also says what the ship has no room for."""
    cost, reward = goods(offer.cost), goods(offer.reward, offer.loot)
    if offer.optional and cost:
        text = f"trade {cost} for {reward or 'nothing'}"
    else:
        text = listed([f"lose {cost}"] * bool(cost) + [f"gain {reward}"] * bool(reward)) or "gain nothing"
    if view is None:
        return text
    room = {track: view.room(track) + offer.cost.get(track, 0) for track in offer.reward}
    wasted = goods({track: max(0, count - room[track]) for track, count in offer.reward.items()})
    return f"{text} (no room for {wasted})" if wasted else text


def result(cards: CardSet, row: EventRow | StoreRow, view: View | None = None) -> str:
    """A row of an event or a store, for a button or the picture. Neither shows Markdown."""
    if isinstance(row, StoreRow):
        return f"{counted(row.shelf, 'card')} for sale" + (" and a bonus" if row.bonus else "")
    if row.fight:
        return f"{cards.raiders[row.fight].name} attacks"
    text = deal(row, view)
    return f"May {text}" if row.optional else text[0].upper() + text[1:]


def explore_row(cards: CardSet, row: EventRow | StoreRow) -> str:
    if isinstance(row, StoreRow):
        bonus = f", and you may {deal(row.bonus)}" if row.bonus else ""
        return f"{counted(row.shelf, 'card')} for sale{bonus}"
    if row.fight:
        return f"the {plain(cards.raiders[row.fight].name)} attacks"
    return f"you may {deal(row)}" if row.optional else deal(row)


def trouble_row(cards: CardSet, row: TroubleRow) -> str:
    parts = (
        f"you lose {goods(row.lose)}" if row.lose else "",
        f"you lose {row.drain} Shield" if row.drain else "",
        f"{role(row.knock_out)} is knocked out" if row.knock_out else "",
        f"a {plain(cards.trouble(row.starts).name)} starts" if row.starts else "",
        f"the enemy is {row.cloak} harder to hit" if row.cloak else "",
        f"enemies lose {row.strikes} Hull" if row.strikes else "",
        "it ends" if row.clears else "",
    )
    return listed([part for part in parts if part])


def lowest_face(rows: Sequence[Row], row: Row) -> int:
    return max((other.up_to for other in rows if other.up_to < row.up_to), default=0) + 1


def faces(rows: Sequence[Row], row: Row) -> str:
    """The die results that give a row."""
    low = lowest_face(rows, row)
    return str(low) if low == row.up_to else f"{low} to {row.up_to}"
