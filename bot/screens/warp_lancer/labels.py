"""Cards and their effects, in words."""

from collections.abc import Callable, Mapping, Sequence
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
    UpkeepPolicy.LIT: "only for new Loot or Crystals",
    UpkeepPolicy.ALWAYS: "after every Beacon",
}
ATTACK_EMOJI = {Attack.LASER: "🔴", Attack.LAUNCHER: "🚀", Attack.BEAM: "🔆"}

_NOUNS = {
    Track.HULL: ("Hull", "Hull"),
    Track.CREW: ("Crew", "Crew"),
    Track.SHARDS: ("Shard", "Shards"),
    Track.MISSILES: ("Missile", "Missiles"),
    Track.WARPS: ("Warp", "Warps"),
    Track.CRYSTALS: ("Crystal", "Crystals"),
}
_EFFECTS = {
    Effect.EVASION: "+{} evasion",
    Effect.POINT_DEFENCE: "+{} evasion against missiles",
    Effect.SHIELD: "+{} Shield",
    Effect.SCAN: "move the Explore Die by {}",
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


def goods(amounts: Goods, loot: int = 0) -> str:
    return listed(
        [amount(track, count) for track, count in amounts.items() if count] + [f"{loot} Loot"] * bool(loot)
    )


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


def armament(line: Line) -> str:
    guns = (
        f"🔴 {counted(line.lasers, 'laser')}" if line.lasers else "",
        f"🚀 {counted(line.missiles, 'missile')}" if line.missiles else "",
        f"🔆 a beam for {line.beam}" if line.beam else "",
    )
    return ", ".join(gun for gun in guns if gun) or "no weapons"


def deal(offer: Deal) -> str:
    reward = goods(offer.reward, offer.loot)
    if offer.optional:
        return f"you may trade {goods(offer.cost)} for {reward}"
    return f"lose {goods(offer.cost)}" if offer.cost else f"gain {reward}" if reward else "nothing happens"


def explore_row(cards: CardSet, row: EventRow | StoreRow, escape: Callable[[str], str] = plain) -> str:
    """Labels show no Markdown, so they pass `str` to escape nothing."""
    if isinstance(row, StoreRow):
        return f"a shelf of {row.shelf}" + (f", and {deal(row.bonus)}" if row.bonus else "")
    return f"the {escape(cards.raiders[row.fight].name)} attacks" if row.fight else deal(row)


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


def faces(rows: Sequence[Row], row: Row) -> str:
    """The die results that give a row."""
    low = max((other.up_to for other in rows if other.up_to < row.up_to), default=0) + 1
    return str(low) if low == row.up_to else f"{low}–{row.up_to}"
