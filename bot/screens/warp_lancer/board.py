"""The one message of a run, and the private sheet with the ship's details and standing orders."""

from collections import Counter

from discord import Embed

from bot.pictures.routemap import Reach, RouteMap, Stop
from bot.screens import common
from bot.screens.fitting import fitted
from bot.screens.screen import BRAND, Picture, Screen
from bot.screens.text import bar, clip, joined, last_lines, listed, pips, plain
from bot.screens.warp_lancer import controls, encounter, labels
from bot.screens.warp_lancer.labels import WarpScene
from bot.screens.warp_lancer.narration import recap
from engine.warp_lancer.card_set import settings
from engine.warp_lancer.cards import Augment, Effect, System, Track, Weapon
from engine.warp_lancer.load_out import augment_on, layout_power, level
from engine.warp_lancer.state import ENCOUNTERS, Layout, Phase, View

_HEADQUARTERS = ""
_LONGEST_LABEL = 14
"""Any longer would run into the next column of the map."""


def board(scene: WarpScene) -> Screen:
    view = scene.view
    title, lines, colour = encounter.face(view, over=scene.over)
    embed = Embed(title=title, description="\n".join(lines), colour=colour)
    embed.set_author(name=joined(labels.TITLE, _position(view))).set_footer(text=common.footer(scene))
    embed.add_field(
        name=plain(view.ship_card.name), value=f"Flown for {scene.names[0]}\n{_tracks(view)}", inline=False
    )
    embed.add_field(name=_crystals(view), value=_power(view), inline=False)
    happened = recap(view, scene.events[-scene.fresh :] if scene.fresh else [])
    return Screen(
        content=last_lines(happened, 18, 1400),
        embed=fitted(embed),
        rows=[common.ending_buttons(scene)] if scene.over else controls.board_rows(scene),
        picture=route_picture(view) if view.phase is Phase.SECTOR and not scene.over else None,
    )


def sheet(scene: WarpScene) -> Screen:
    view, frame, pilot = scene.view, scene.view.ship_card.frame, scene.view.cards.pilots[scene.view.pilot]
    description = (
        f"**{plain(pilot.name)}**: {labels.effects(pilot.effects)}. *{plain(pilot.flavour)}*\n"
        f"The frame takes {frame.systems} systems, {frame.weapons} weapons and {frame.augments} augments.\n"
        + _tracks(view)
    )
    embed = Embed(title=plain(view.ship_card.name), description=description, colour=BRAND)
    for name, keys in (("Installed", view.installed), ("In the hold", view.hold)):
        cards = (view.cards.loot[key] for key in keys)
        listing = "\n".join(f"**{plain(card.name)}**: {labels.loot(card)}" for card in cards)
        embed.add_field(name=name, value=listing or "Nothing", inline=False)
    embed.add_field(name="Standing orders", value=_orders(view), inline=False)
    return Screen(embed=fitted(embed), rows=[] if scene.over else controls.orders_menu(scene))


def quadrant(view: View) -> Screen:
    card = view.cards.quadrants[view.quadrant]
    return Screen(
        embed=Embed(title=plain(card.name), description=f"*{plain(card.flavour)}*", colour=BRAND),
        picture=route_picture(view),
    )


def route_picture(view: View) -> Picture:
    def reach(key: str) -> Reach:
        if key in view.route:
            return Reach.HERE if key == view.route[-1] and not view.final else Reach.PASSED
        return Reach.NEXT if key in view.sector.links else Reach.OTHER

    sectors = view.cards.quadrants[view.quadrant].sectors
    stops = [
        Stop(
            key,
            sector.number,
            str(sector.number),
            clip(sector.name, _LONGEST_LABEL),
            clip(view.cards.hazards[sector.hazard].name, _LONGEST_LABEL) if sector.hazard else None,
            reach(key),
            sector.links if sector.number < view.last_sector else (_HEADQUARTERS,),
        )
        for key, sector in sectors.items()
        if sector.number <= view.last_sector
    ]
    stops.append(
        Stop(
            _HEADQUARTERS,
            view.last_sector + 1,
            "HQ",
            "Final Battle",
            None,
            Reach.HERE if view.final else Reach.OTHER,
            (),
        )
    )
    return Picture(
        RouteMap(tuple(stops)),
        f"The Quadrant. Your route so far: {listed([sectors[key].name for key in view.route])}.",
    )


def _position(view: View) -> str:
    if view.final:
        return "Headquarters"
    beacon = f"Beacon {view.encounter} of {ENCOUNTERS}" if view.encounter else None
    return joined(f"Sector {view.sector.number} of {view.last_sector}", beacon)


def _tracks(view: View) -> str:
    def track(emoji: str, name: Track) -> str:
        count, noun = labels.amount(name, view.tracks[name]).split()
        return f"{emoji} **{count}** {noun}"

    full = view.limit(Track.HULL)
    return "\n".join(
        (
            joined(
                f"{bar(view.hull, full)} **{view.hull}**/{full} Hull",
                f"Shield **{view.battle.shield if view.battle else 0}**",
            ),
            joined(
                track("👥", Track.CREW),
                track("🚀", Track.MISSILES),
                track("🌀", Track.WARPS),
                track("💠", Track.SHARDS),
            ),
        )
    )


def _crystals(view: View) -> str:
    return joined(
        labels.amount(Track.CRYSTALS, view.crystals), f"{view.reserve} in reserve" if view.reserve else None
    )


def _power(view: View) -> str:
    lines = []
    for key, held in view.power.items():
        card = view.cards.loot[key]
        does = (
            "off"
            if not held
            else labels.weapon(card)
            if isinstance(card, Weapon)
            else labels.effects(_output(view, key))
        )
        lines.append(f"{pips(held, max(settings(card)))} {plain(card.name)}{f': {does}' if does else ''}")
    return "\n".join(lines)


def _output(view: View, key: str) -> Counter[Effect]:
    """What an online system gives, with its augment."""
    card, running = view.cards.loot[key], level(view, key)
    fitted = augment_on(view, card.role) if isinstance(card, System) else None
    augment = view.cards.loot[fitted] if fitted else None
    return Counter(running.effects if running else {}) + Counter(
        augment.effects if isinstance(augment, Augment) else {}
    )


def _orders(view: View) -> str:
    orders = view.orders
    lines = [
        f"Fire missiles **{labels.MISSILE_POLICIES[orders.missiles]}**.",
        f"Stop Auto-fight for damage that leaves **{orders.hull_alarm}** Hull or less.",
        f"Stop for Upkeep **{labels.UPKEEP_POLICIES[orders.upkeep]}**.",
    ]
    for layout in view.layouts:
        powered = (
            f"{plain(view.cards.loot[key].name)} {held}"
            for key, held in layout_power(view, layout).items()
            if held
        )
        lines.append(f"**{layout.title()} layout:** {', '.join(powered)}")
    if Layout.BATTLE not in view.layouts:
        lines.append(
            "With no Battle layout saved, Fire all and Auto-fight move the Crystals to suit each enemy."
        )
    return "\n".join(lines)
