"""The moments between Beacons: the launch, an Upkeep, and the choice of a sector."""

from bot.pictures import themes
from bot.pictures.warp_lancer.cards import CARDS_IN_A_ROW, Shelf
from bot.pictures.warp_lancer.frame import drawable
from bot.pictures.warp_lancer.poster import Poster
from bot.pictures.warp_lancer.route import Reach, Route, Stop
from bot.screens.screen import GOLD, GREY
from bot.screens.text import counted, joined, listed, plain
from bot.screens.warp_lancer import beacons, combat, icons, labels, previews
from bot.screens.warp_lancer.face import Face
from engine.warp_lancer.card_set import Sector
from engine.warp_lancer.cards import Track
from engine.warp_lancer.enemies import prime_faces
from engine.warp_lancer.load_out import SHARDS_PER_CRYSTAL, convertible, ready_weapons
from engine.warp_lancer.state import View

_HEADQUARTERS = ""


def launch(view: View) -> Face:
    ship, pilot, quadrant = view.ship_card, view.pilot_card, view.cards.quadrants[view.quadrant]
    frame = ship.frame
    slots = {"weapon": frame.weapons, "system": frame.systems, "augment": frame.augments}
    figures = ((str(view.last_sector), "sectors"), *((str(n), f"{kind} slots") for kind, n in slots.items()))
    gift = labels.effects(pilot.effects)
    poster = Poster(
        icons.own_craft(view), themes.BLUE, drawable(ship.name, "Your ship"), (pilot.name, gift), figures
    )
    shown = [
        f"*{plain(ship.flavour)}*",
        f"The frame takes {listed([counted(n, kind) for kind, n in slots.items()])}.",
    ]
    said = [
        f"Cross **{view.last_sector} sectors** of {plain(quadrant.name)}, then destroy two bosses. "
        "You lose at 0 Hull or 0 Crew.",
        f"**{plain(pilot.name)}**: {gift or 'no ability'}.",
        *_cold_guns(view),
    ]
    return Face(joined(plain(ship.name), labels.LENGTHS[view.length]), GOLD, poster, shown, said, "ready?")


def upkeep(view: View) -> Face:
    hold = {key: view.cards.loot[key] for key in reversed(view.hold)}
    seen = sorted(hold, key=lambda key: key not in view.new_loot)[:CARDS_IN_A_ROW]
    wares = tuple(beacons.ware(view, hold[key], "New" if key in view.new_loot else "Held") for key in seen)
    shown = [
        f"{'New in' if key in view.new_loot else 'In'} the hold: {beacons.loot_line(card)}."
        for key, card in hold.items()
    ]
    said = beacons.undrawn(hold[key] for key in seen)
    if len(hold) > len(seen):
        said.append(f"The hold has {len(hold) - len(seen)} more, under Ship and orders.")
    if view.final:
        said += [
            f"**{plain(boss.name)}**: {boss.hull} Hull, Shield {boss.line.shield}, "
            f"{labels.armament(boss.line)}."
            for boss in prime_faces(view)
        ]
    if refit := previews.refit(view):
        said.append(refit)
    elif count := convertible(view):
        cost = labels.amount(Track.SHARDS, count * SHARDS_PER_CRYSTAL)
        said.append(f"{cost} would make {labels.amount(Track.CRYSTALS, count)}.")
    stage = Shelf(view.sector.number + view.final, icons.own_craft(view), wares)
    title = "🏛️ Headquarters" if view.final else "🔧 Upkeep"
    question = "this is your last refit before both bosses." if view.final else "refit, or fly on?"
    return Face(title, GREY, stage, shown, said + _cold_guns(view), question)


def _cold_guns(view: View) -> list[str]:
    if reason := combat.unarmed(view):
        return [f"🚨 **You have nothing to shoot with**: {reason}."]
    return [] if ready_weapons(view) else ["🚨 **At this power you would miss your first attack.**"]


def crossroads(view: View) -> Face:
    quadrant = view.cards.quadrants[view.quadrant]
    said = [
        f"**{plain(sector.name)}**: {combat.trouble(view, sector.hazard) if sector.hazard else 'no Hazard.'}"
        for sector in (quadrant.sectors[key] for key in view.sector.links)
    ]
    title = f"🌌 {plain(quadrant.name)}"
    return Face(title, GOLD, route(view), route_lines(view), said, "choose a sector.")


def _sectors(view: View) -> dict[str, Sector]:
    sectors = sorted(view.cards.quadrants[view.quadrant].sectors.items(), key=lambda pair: pair[1].number)
    return {key: sector for key, sector in sectors if sector.number <= view.last_sector}


def _ahead(view: View) -> set[str]:
    found = set(view.sector.links)
    for key, sector in _sectors(view).items():
        if key in found:
            found.update(sector.links)
    return found


def route(view: View) -> Route:
    ahead = _ahead(view)

    def reach(key: str) -> Reach:
        if key in view.route:
            return Reach.HERE if key == view.route[-1] and not view.final else Reach.PASSED
        return Reach.NEXT if key in view.sector.links else Reach.AHEAD if key in ahead else Reach.MISSED

    stops = [
        Stop(
            key,
            sector.number,
            drawable(sector.name, f"Sector {sector.number}"),
            icons.trouble(view.cards.hazards[sector.hazard]) if sector.hazard else "🪐",
            sector.hazard is not None,
            reach(key),
            sector.links if sector.number < view.last_sector else (_HEADQUARTERS,),
        )
        for key, sector in _sectors(view).items()
    ]
    last = Stop(_HEADQUARTERS, view.last_sector + 1, "Bosses", "💀", False, Reach.AHEAD, ())
    return Route(icons.own_craft(view), (*stops, last._replace(reach=Reach.HERE) if view.final else last))


def route_lines(view: View) -> list[str]:
    sectors, ahead = _sectors(view), _ahead(view)
    lines = [f"Your route so far: {listed([plain(sectors[key].name) for key in view.route])}."]
    for sector in (sector for key, sector in sectors.items() if key in ahead):
        hazard = plain(view.cards.hazards[sector.hazard].name) if sector.hazard else "no Hazard"
        onward = listed([plain(sectors[key].name) for key in sector.links if key in sectors], "or")
        lines.append(
            f"Sector {sector.number}, {plain(sector.name)}: {hazard}, then {onward or 'the bosses'}."
        )
    return lines
