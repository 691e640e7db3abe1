"""`/look`: any face-up card in words."""

from discord import Embed

from bot.screens.fitting import fitted
from bot.screens.matching import resolve
from bot.screens.screen import BRAND, Screen
from bot.screens.text import listed, plain
from bot.screens.warp_lancer import combat, labels, stops
from engine.warp_lancer.cards import Track
from engine.warp_lancer.enemies import enemy_card, enemy_here
from engine.warp_lancer.load_out import is_core
from engine.warp_lancer.odds import warp_odds
from engine.warp_lancer.state import Phase, View
from engine.warp_lancer.stores import price, sale_price
from engine.warp_lancer.voyage import explored_card


def look(view: View, typed: str) -> Screen:
    cards = sights(view)
    name = resolve(typed, {name: name for name in cards}, "card in sight")
    return Screen(embed=fitted(Embed(title=plain(name), description="\n".join(cards[name]), colour=BRAND)))


def sights(view: View) -> dict[str, list[str]]:
    """The lines for each name, with the Beacon first. Cards that share a name share an entry."""
    found: dict[str, list[str]] = {}

    def add(name: str, flavour: str, *lines: str) -> None:
        found.setdefault(name, []).extend([f"*{plain(flavour)}*"] * bool(flavour) + list(lines))

    hostile = enemy_card(view)
    enemies = view.battle.enemies if view.battle else [enemy_here(view, hostile)] if hostile else []
    troubles = [held.card for held in view.battle.troubles] if view.battle else []
    for enemy in enemies:
        line = enemy.line
        troubles += [*line.conditions, *line.hazards]
        add(
            enemy.name,
            hostile.flavour if hostile else "",
            f"It has {enemy.hull} of {enemy.full_hull} Hull, and Shield {line.shield} unless jammed.",
            f"It fires {labels.armament(line)}, with +{enemy.aim} aim.",
            f"Before your aim is added, a die needs {enemy.to_hit} to hit it.",
            f"Reward: {labels.goods(line.reward, line.loot) or 'nothing'}.",
        )
    if view.beacon and view.cards.beacons[view.beacon].type != "ship":
        card = explored_card(view)
        rows = (
            f"On {labels.faces(card.rows, row)}: {labels.explore_row(view.cards, row)}." for row in card.rows
        )
        add(card.name, card.flavour, *rows)
    if view.phase is Phase.BEACON:
        kinds = listed([f"{labels.chance(odd)} {kind}s" for kind, odd in warp_odds(view).items()])
        add(
            "Warp away",
            "",
            f"It swaps this Beacon for an unseen one. The other cards of the deck are {kinds}.",
        )
    shelf = view.store.shelf if view.store else ()
    for key in (*shelf, *view.installed, *view.hold):
        loot = view.cards.loot[key]
        if key in shelf:
            where = f"It costs {labels.amount(Track.SHARDS, price(view, key))}."
        else:
            place = "installed" if key in view.installed else "in the hold"
            worth = f", and sells for {labels.amount(Track.SHARDS, sale_price(view, key))}"
            where = f"It is {place}{'' if is_core(view, key) else worth}."
        add(loot.name, loot.flavour, f"{loot.type.title()}: {labels.loot(loot)}.", where)
    quadrant = view.cards.quadrants[view.quadrant]
    troubles += [sector.hazard for sector in quadrant.sectors.values() if sector.hazard]
    for key in dict.fromkeys(troubles):
        add(view.cards.trouble(key).name, view.cards.trouble(key).flavour, combat.trouble(view, key))
    add(
        view.pilot_card.name,
        view.pilot_card.flavour,
        f"Ability: {labels.effects(view.pilot_card.effects) or 'none'}.",
    )
    add(quadrant.name, quadrant.flavour, *stops.route_lines(view))
    return found
