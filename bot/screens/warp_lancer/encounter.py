"""The card in front of the player, with the odds of whatever it asks."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from bot.screens.screen import BLUE, GOLD, GREEN, GREY, RED
from bot.screens.text import bar, joined, listed, plain
from bot.screens.warp_lancer import labels
from bot.screens.warp_lancer.labels import chance
from engine.warp_lancer import odds
from engine.warp_lancer.cards import Attack, Track, Weapon
from engine.warp_lancer.encounters import EnemyCard, EventCard
from engine.warp_lancer.enemies import enemy_card, enemy_here, prime_faces, shield_value
from engine.warp_lancer.load_out import SHARDS_PER_CRYSTAL, convertible, effects, enemy_needs, you_need
from engine.warp_lancer.shortcuts import with_battle_power
from engine.warp_lancer.state import Battle, Ending, Enemy, Phase, View
from engine.warp_lancer.stores import basket_total, price, supplies
from engine.warp_lancer.voyage import explore_options, explored_card

_ENDINGS = {
    Ending.VICTORY: ("🏆 The Devot are broken", "Both bosses are dust, and the Federation stands."),
    Ending.HULL: ("💥 Your ship breaks up", "The Hull is gone."),
    Ending.CREW: ("🕯️ A ship with no crew", "It drifts on with every light burning."),
    Ending.STALLED: ("⏳ The Devot arrive in force", "The battle dragged on too long with no harm done."),
    Ending.RESIGNED: ("🏳️ You turn for home", "Somebody else will have to face them."),
    None: ("The run is called off", "The Devot will wait."),
}


class Face(NamedTuple):
    title: str
    lines: list[str]
    colour: int


def face(view: View, *, over: bool) -> Face:
    if over:
        return _ending(view)
    if view.battle:
        return _battle(view)
    if card := enemy_card(view):
        return _enemy(view, card)
    if view.store:
        return _store(view)
    if view.beacon:
        return _event(view)
    return {Phase.LAUNCH: _launch, Phase.SECTOR: _crossroads}.get(view.phase, _upkeep)(view)


def trouble(view: View, key: str, copies: int = 1) -> str:
    card = view.cards.trouble(key)
    rows = odds.trouble_odds(view, key)
    if copies >= card.copies:  # It cannot spread any further.
        rows = [
            (row.model_copy(update={"starts": None}) if row.starts == key else row, odd) for row, odd in rows
        ]
    chances: dict[str, Fraction] = defaultdict(Fraction)
    for row, odd in rows:
        chances[labels.trouble_row(view.cards, row)] += odd
    each_turn = ", ".join(f"{chance(odd)} {text}" for text, odd in chances.items() if text and odd)
    name = f"**{plain(card.name)}**" + (f" ×{copies}, each rolling" if copies > 1 else ",")
    return f"⚠️ {name} every turn: {each_turn or 'harmless to you'}"


def _troubles(view: View, keys: Iterable[str]) -> list[str]:
    counts = Counter(keys).items()
    return [trouble(view, key, min(count, view.cards.trouble(key).copies)) for key, count in counts]


def _launch(view: View) -> Face:
    ship, pilot, quadrant = view.ship_card, view.cards.pilots[view.pilot], view.cards.quadrants[view.quadrant]
    lines = [
        f"*{plain(ship.flavour)}*",
        f"Cross **{view.last_sector} sectors** of {plain(quadrant.name)}, "
        "grow stronger, then destroy two bosses.",
        f"**{plain(pilot.name)}** is flying: {labels.effects(pilot.effects)}.",
    ]
    return Face(joined(plain(ship.name), labels.LENGTHS[view.length]), lines, GOLD)


def _enemy(view: View, card: EnemyCard) -> Face:
    enemy = enemy_here(view, card)
    engaged = view.model_copy(update={"battle": Battle(enemies=[enemy])})
    powered = with_battle_power(engaged)
    hazard = [view.sector.hazard] if view.sector.hazard else []
    bribe = f"Bribe: {labels.amount(Track.SHARDS, card.bribe)}" if card.bribe else None
    lines = [
        f"*{plain(card.flavour)}*",
        *_ship_lines(view, powered, enemy),
        *_troubles(powered, [*enemy.line.conditions, *enemy.line.hazards, *hazard]),
        *(
            [f"**Ambush:** it fires first, for {_risk(odds.incoming_odds(engaged, ambush=True))}"]
            * card.ambush
        ),
        _incoming(view, powered),
        *_unarmed(view),
        joined(f"Reward: {labels.goods(enemy.line.reward, enemy.line.loot)}", bribe),
    ]
    return Face(f"⚔️ {plain(card.name)}", lines + _warp_lines(view), RED)


def _battle(view: View) -> Face:
    battle, lines = view.fight, []
    powered = view if view.phase is Phase.REASSIGN else with_battle_power(view)
    for index in battle.targets():
        enemy = battle.enemies[index]
        lines += [f"**{plain(enemy.name)}**"] * view.final + _ship_lines(view, powered, enemy)
    lines += [*_troubles(powered, (held.card for held in battle.troubles)), _incoming(view, powered)]
    lines += _unarmed(view)
    if view.hull <= view.orders.hull_alarm:
        lines.append("🚨 **Your Hull is low**, so Auto-fight stops after any damage.")
    if view.phase is Phase.RETREAT:
        safe = odds.escape_odds(view)
        risk = f" You would survive the last Fire roll {chance(safe)} of the time." if safe < 1 else ""
        lines.append(f"You may flee for 1 Warp, with no reward.{risk}")
    elif view.phase is Phase.REASSIGN:
        lines.append("You may move Crystals now. They serve against this enemy turn, and your next attack.")
    name = "The Final Battle" if view.final else plain(battle.enemies[0].name)
    return Face(joined(f"⚔️ {name}", f"Round {battle.round + (view.phase is Phase.RETREAT)}"), lines, RED)


def _ship_lines(view: View, powered: View, enemy: Enemy) -> list[str]:
    """You fire with today's power, and it fires after you have moved your Crystals to `powered`."""

    def needs(lasers: int, missiles: int) -> str:
        return labels.to_hit(lasers) + (f", missiles {labels.to_hit(missiles)}" if missiles != lasers else "")

    full, aim, guard = shield_value(view, enemy), effects(view), effects(powered)
    if view.phase not in (Phase.ATTACK, Phase.REASSIGN):  # Your turn will begin by resetting these.
        enemy = enemy.model_copy(update={"shield": full, "cloak": 0})
    yours = needs(you_need(aim, Attack.LASER, enemy), you_need(aim, Attack.LAUNCHER, enemy))
    theirs = needs(
        enemy_needs(guard, Attack.LASER, enemy.aim), enemy_needs(guard, Attack.LAUNCHER, enemy.aim)
    )
    shield = (
        f"Shield **{enemy.shield}**/{full}" if full else "Shield jammed" if enemy.line.shield else "no Shield"
    )
    return [
        joined(f"{bar(enemy.hull, enemy.full_hull)} **{enemy.hull}**/{enemy.full_hull} Hull", shield),
        labels.armament(enemy.line),
        joined(f"You hit on {yours}", f"it hits on {theirs}"),
    ]


def _incoming(view: View, powered: View) -> str:
    power = "At this power" if powered.power == view.power else "Once Auto-fight has moved your Crystals"
    return f"📊 {power}, an enemy turn costs {_risk(odds.incoming_odds(powered))}"


def _unarmed(view: View) -> list[str]:
    weapons = [card for key in view.installed if isinstance(card := view.cards.loot[key], Weapon)]
    if any(view.missiles or weapon.attack is not Attack.LAUNCHER for weapon in weapons):
        return []
    return [f"🚨 **You have nothing to shoot with**: no {'Missiles' if weapons else 'weapon'} left."]


def _risk(incoming: odds.DamageOdds) -> str:
    fatal = f", ☠️ **{chance(incoming.kill)} to destroy you**" if incoming.kill else ""
    return f"**{float(incoming.expected):.1f}** Hull on average{fatal}."


def _event(view: View) -> Face:
    card = explored_card(view)
    lines = [f"*{plain(card.flavour)}*"]
    if view.offer:
        lines += [
            plain(view.offer.text),
            f"**{labels.deal(view.offer).replace('you may trade', 'Trade', 1)}?**",
        ]
    elif view.roll:
        lines.append(f"🎲 You rolled **{view.roll}**. Your Sensors give you a choice:")
        options = explore_options(view, view.roll).items()
        lines += [f"**Result {result}**: {labels.explore_row(view.cards, row)}" for result, row in options]
    else:
        for row, rolled, reachable in odds.explore_odds(view):
            reach = f", {chance(reachable)} with Sensors" if reachable != rolled else ""
            result = labels.explore_row(view.cards, row)
            lines.append(f"🎲 `{labels.faces(card.rows, row)}` {result} ({chance(rolled)}{reach})")
        lines += _supply_lines(view) + _warp_lines(view)
    is_event = isinstance(card, EventCard)
    return Face(f"{'🔭' if is_event else '🛒'} {plain(card.name)}", lines, BLUE if is_event else GREEN)


def _store(view: View) -> Face:
    card, store = explored_card(view), view.shop
    lines = [f"*{plain(card.flavour)}*"]
    for key in store.shelf:
        item = view.cards.loot[key]
        mark = "🧺" if key in store.basket else "▫️"
        lines.append(
            f"{mark} **{plain(item.name)}** ({item.type}), {price(view, key)} Shards: {labels.loot(item)}"
        )
    lines += _supply_lines(view)
    if store.bonus:
        lines.append(f"🎁 Bonus: {plain(store.bonus.text)} ({labels.deal(store.bonus)})")
    picked = [plain(view.cards.loot[key].name) for key in store.basket]
    picked += [
        labels.amount(Track(kind), supplies(view)[kind].amount * lots) for kind, lots in store.lots.items()
    ]
    if picked:
        lines.append(
            f"🧺 **Basket:** {listed(picked)}, for **{basket_total(view)}** of your {view.shards} Shards"
        )
    return Face(f"🛒 {plain(card.name)}", lines, GREEN)


def _supply_lines(view: View) -> list[str]:
    lots = [
        f"{labels.amount(Track(kind), lot.amount)} for {lot.price}" for kind, lot in supplies(view).items()
    ]
    return [f"Supplies, in Shards: {', '.join(lots)}"] if lots else []


def _warp_lines(view: View) -> list[str]:
    if view.phase is not Phase.BEACON:
        return []
    kinds = ", ".join(f"{chance(odd)} {kind}s" for kind, odd in odds.warp_odds(view).items())
    last = " That is your last Warp, and the jump out of this sector needs one." if view.warps == 1 else ""
    return [f"🌀 A Warp finds another Beacon. Seen or not, the others are {kinds}.{last}"]


def _upkeep(view: View) -> Face:
    lines = []
    if view.final:
        lines.append("Your last chance to refit. Two bosses are waiting:")
        lines += [
            f"**{plain(boss.name)}**: {boss.hull} Hull, Shield {boss.line.shield}, "
            f"{labels.armament(boss.line)}"
            for boss in prime_faces(view)
        ]
    for key in view.hold:
        card = view.cards.loot[key]
        lines.append(f"{'🆕' if key in view.new_loot else '📦'} **{plain(card.name)}**: {labels.loot(card)}")
    if count := convertible(view):
        lines.append(
            f"💠 Your Shards would make {labels.amount(Track.CRYSTALS, count)}, at {SHARDS_PER_CRYSTAL} each."
        )
    if view.reserve:
        lines.append(f"◆ {labels.amount(Track.CRYSTALS, view.reserve)} in reserve, powering nothing.")
    return Face("🔧 Upkeep", lines or ["Change what you like, then fly on."], GREY)


def _crossroads(view: View) -> Face:
    sectors, lines = view.cards.quadrants[view.quadrant].sectors, []
    for sector in (sectors[key] for key in view.sector.links):
        lines.append(
            f"**{plain(sector.name)}**"
            + (f"\n{trouble(view, sector.hazard)}" if sector.hazard else ": no Hazard")
        )
    return Face(f"🌌 {plain(view.cards.quadrants[view.quadrant].name)}: choose a sector", lines, GOLD)


def _ending(view: View) -> Face:
    title, text = _ENDINGS[view.ending]
    place = "Headquarters" if view.final else f"sector {view.sector.number}"
    tally = (
        f"{labels.LENGTHS[view.length]}: reached {place}, and won {view.victories} of {view.battles} battles."
    )
    if view.battle and view.ending is not Ending.VICTORY:
        foes = (view.fight.enemies[index] for index in view.fight.targets())
        text += "".join(f" **{plain(enemy.name)}** had {enemy.hull} Hull left." for enemy in foes)
    return Face(title, [text, tally], GOLD if view.ending is Ending.VICTORY else GREY)
