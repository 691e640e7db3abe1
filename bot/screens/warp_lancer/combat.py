"""An enemy, before and during a battle, with the odds of what it will do."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction

from bot.pictures.lettering import can_draw
from bot.pictures.warp_lancer.duel import Duel, Fighter, Salvo
from bot.pictures.warp_lancer.frame import Gauge, drawable
from bot.pictures.warp_lancer.ships import Craft
from bot.screens.screen import RED
from bot.screens.text import joined, listed, plain
from bot.screens.warp_lancer import icons, labels, previews
from bot.screens.warp_lancer.face import Face, changes, hull_gauge
from bot.screens.warp_lancer.labels import chance
from engine.warp_lancer import odds
from engine.warp_lancer.battle_events import EnemyFired, Fired
from engine.warp_lancer.cards import Attack, Role, Track
from engine.warp_lancer.encounters import EnemyCard
from engine.warp_lancer.enemies import as_it_would_begin, shield_value
from engine.warp_lancer.events import Event
from engine.warp_lancer.gunnery import Volley
from engine.warp_lancer.load_out import effects, enemy_needs, is_armed, ready_weapons, system_for, you_need
from engine.warp_lancer.shortcuts import with_battle_power
from engine.warp_lancer.state import Enemy, Phase, View
from engine.warp_lancer.threat import Threat, ambush_threat, turn_threat

_MID_TURN = (Phase.ATTACK, Phase.REASSIGN)
_QUESTIONS = {
    Phase.ATTACK: "fire your weapons.",
    Phase.REASSIGN: "move any Crystals, then end your turn.",
    Phase.RETREAT: "fight on, or flee with no reward?",
}


def standoff(view: View, card: EnemyCard, events: Sequence[Event]) -> Face:
    engaged = as_it_would_begin(view, card)
    line = engaged.fight.enemies[0].line
    prize = labels.goods(line.reward, line.loot)
    ambush = [f"**Ambush!** It fires first: {_risk(ambush_threat(engaged))}."] if card.ambush else []
    duel = _duel(engaged, events, ())._replace(prize=tuple(labels.each_of(line.reward, line.loot)))
    shown = [f"*{plain(card.flavour)}*", *_ship_lines(engaged), f"Reward: {prize or 'nothing'}"]
    said = [*ambush, *_warnings(engaged)]
    return Face(f"⚔️ {plain(card.name)}", RED, duel, shown, said, "will you fight?")


def battle(view: View, events: Sequence[Event]) -> Face:
    fight, volleys = view.fight, _last_round(events)
    said = _warnings(view)
    if view.phase is Phase.RETREAT and (safe := odds.escape_odds(view)) < 1:
        said.append(f"Win or flee, a last Condition roll is ☠️ **{chance(1 - safe)} fatal**.")
    if not all(can_draw(enemy.name) for enemy in fight.enemies) and view.final:
        said.insert(0, f"From the top: {listed([plain(enemy.name) for enemy in fight.enemies])}.")
    name = "The Final Battle" if view.final else plain(fight.enemies[0].name)
    title = joined(f"⚔️ {name}", f"Round {fight.round + (view.phase is Phase.RETREAT)}")
    return Face(
        title, RED, _duel(view, events, volleys), _ship_lines(view), said, _QUESTIONS.get(view.phase, "")
    )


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
    name = f"**{plain(card.name)}**" + (f" ×{copies}" if copies > 1 else "")
    return f"{icons.trouble(card)} {name}, each turn: {each_turn or 'harmless to you'}."


def unarmed(view: View) -> str | None:
    """Why no assignment of the Crystals would let anything fire."""
    if is_armed(view):
        return None
    if not system_for(view, Role.WEAPON_CONTROL):
        return "no Weapon Control is installed"
    has_weapon = any(view.cards.loot[key].type == "weapon" for key in view.power)
    return "you have no Missiles left" if has_weapon else "no weapon is installed"


def _warnings(view: View) -> list[str]:
    """The first figure is for the Crystals where they are. The shortcuts' is given apart, if it differs."""
    held = Counter(held.card for held in view.fight.troubles)
    lines = [trouble(view, key, copies) for key, copies in held.items()]
    now, moves = turn_threat(view), []
    when = "Ending the turn" if view.phase is Phase.REASSIGN else "Unless you win first, a turn"
    if not (view.phase is Phase.REASSIGN and view.fight.reassigned):
        powered = with_battle_power(view)
        moves = _moves(view, powered, now) if powered.power != view.power else []
        if is_armed(view) and not _can_fire(powered):
            lines.append("🚨 **Auto-fight would power no weapon.** Check Ship and orders.")
    if reason := unarmed(view):
        lines.append(f"🚨 **You have nothing to shoot with**: {reason}.")
    return [*lines, f"{when} costs {_risk(now)}.", *moves]


def _moves(view: View, powered: View, now: Threat) -> list[str]:
    """It is only a plan until you have fired, because what the attack leaves of the enemy can change it."""
    cuts, then = previews.power_cuts(view, powered), turn_threat(powered)
    changed = _risk(then) != _risk(now)
    if not (cuts or changed):
        return []
    who = "Auto-fight" if view.phase is Phase.REASSIGN else "Auto-fight or One round likely"
    line = f"{who} {cuts or 'places spare Crystals'}{previews.no_fleeing(view, powered)}."
    return [line + f" A turn then costs {_risk(then)}." * changed]


def _risk(threat: Threat) -> str:
    fatal = f", ☠️ **{chance(threat.fatal)} fatal**" if threat.fatal else ""
    scope = "" if threat.whole else ", from enemy weapons alone"
    return f"about **{float(threat.hull):.1f}** Hull{fatal}{scope}"


def _can_fire(view: View) -> bool:
    return bool(ready_weapons(view.model_copy(update={"battle": None})))


def _as_it_will_be(view: View, enemy: Enemy) -> Enemy:
    """Your turn begins by resetting its Shield and its Cloaking."""
    if view.phase in _MID_TURN:
        return enemy
    return enemy.model_copy(update={"shield": shield_value(view, enemy), "cloak": 0})


def _needs(view: View, enemy: Enemy) -> tuple[dict[Attack, int], dict[Attack, int]]:
    """What your powered dice and its dice need, with the Crystals where they are."""
    bonus, loot = effects(view), view.cards.loot
    powered = {card.attack for key, n in view.power.items() if n and (card := loot[key]).type == "weapon"}
    if not view.missiles:
        powered.discard(Attack.LAUNCHER)
    its = {Attack.LASER: enemy.line.lasers, Attack.LAUNCHER: enemy.line.missiles}
    return (
        {attack: you_need(bonus, attack, enemy) for attack in its if attack in powered},
        {attack: enemy_needs(bonus, attack, enemy.aim) for attack, dice in its.items() if dice},
    )


def _ship_lines(view: View) -> list[str]:
    def hits(who: str, needs: dict[Attack, int]) -> list[str]:
        kinds = {Attack.LASER: "lasers", Attack.LAUNCHER: "missiles"}
        return [f"{who} {kinds[attack]} hit on {labels.to_hit(need)}." for attack, need in needs.items()]

    lines = []
    for index in view.fight.targets():
        enemy = _as_it_will_be(view, view.fight.enemies[index])
        yours, its = _needs(view, enemy)
        full = shield_value(view, enemy)
        shield = f"Shield **{enemy.shield}**/{full}" if full else "no Shield"
        lines += [
            f"**{plain(enemy.name)}** has **{enemy.hull}**/{enemy.full_hull} Hull and {shield}. "
            f"It fires {labels.armament(enemy.line)}.",
            " ".join(
                [
                    *(hits("Your", yours) if _can_fire(view) else ["You cannot fire at this power."]),
                    *hits("Its", its),
                ]
            ),
        ]
    return [*filter(None, lines), f"Your Shield is {view.fight.shield}."]


def _last_round(events: Sequence[Event]) -> list[Fired | EnemyFired]:
    volleys: list[Fired | EnemyFired] = []
    for event in reversed(events):
        if event.type == "battle-began" or (event.type == "round-began" and volleys):
            break
        if isinstance(event, Fired | EnemyFired):
            volleys.append(event)
    return volleys[::-1]


def _salvo(volleys: Sequence[Volley]) -> Salvo | None:
    if not volleys:
        return None
    rolls = tuple((roll, roll >= (volley.needs or 0)) for volley in volleys for roll in volley.rolls)
    damage, landed = sum(volley.damage for volley in volleys), any(volley.hits for volley in volleys)
    return Salvo(rolls, damage, f"{damage} damage" if damage else "Shielded" if landed else "Miss")


def _duel(view: View, events: Sequence[Event], volleys: Sequence[Fired | EnemyFired]) -> Duel:
    fight = view.fight
    enemies = [_as_it_will_be(view, enemy) for enemy in fight.enemies]
    fired = [event for event in volleys if isinstance(event, Fired)]
    needs = [_needs(view, enemy) for enemy in enemies]
    theirs = []
    for index, (enemy, (_, its)) in enumerate(zip(enemies, needs, strict=True)):
        key, line = f"boss-{index}" if view.final else view.raider or view.beacon or "", enemy.line
        dice = {Attack.LASER: line.lasers, Attack.LAUNCHER: line.missiles}
        facts = [(icons.ATTACKS[attack], f"{dice[attack]} on {need}+") for attack, need in its.items()]
        facts += [(icons.ATTACKS[Attack.BEAM], str(line.beam))] * bool(line.beam)
        lost = sum(event.volley.damage for event in fired if event.enemy == enemy.name)
        hull = Gauge(drawable(enemy.name, "Enemy"), enemy.hull, enemy.full_hull, lost)
        theirs.append(
            Fighter(Craft(key, enemy.name, True), hull, enemy.shield, tuple(facts * bool(enemy.hull)))
        )
    own = hull_gauge(view, changes(events)[Track.HULL])._replace(label=drawable(view.ship_card.name, "Hull"))
    aims = [needs[index][0] for index in fight.targets()]
    ours = [
        (icons.ATTACKS[attack], "/".join(dict.fromkeys(f"{aim[attack]}+" for aim in aims)))
        for attack in aims[0]
    ]
    ours = [("", "Hit on"), *ours] if ours else [("", "Beams always hit")]
    names = [enemy.name for enemy in enemies]
    return Duel(
        view.sector.number + view.final,
        Fighter(
            icons.own_craft(view),
            own,
            fight.shield,
            tuple(ours if _can_fire(view) else [("🚫", "Cannot fire")]),
        ),
        tuple(theirs),
        names.index(fired[-1].enemy) if fired and fired[-1].enemy in names else fight.targets()[0],
        _salvo([event.volley for event in fired]),
        _salvo([event.volley for event in volleys if isinstance(event, EnemyFired)]),
        tuple(icons.trouble(view.cards.trouble(held.card)) for held in fight.troubles),
    )
