"""The private sheet, with the ship's cards and standing orders."""

from discord import Embed

from bot.screens.fitting import fitted
from bot.screens.screen import BRAND, Screen
from bot.screens.text import plain
from bot.screens.warp_lancer import controls, icons, labels
from bot.screens.warp_lancer.board import tracks
from bot.screens.warp_lancer.labels import WarpScene
from engine.warp_lancer.load_out import layout_power
from engine.warp_lancer.state import Layout, View


def sheet(scene: WarpScene) -> Screen:
    view, frame, pilot = scene.view, scene.view.ship_card.frame, scene.view.pilot_card
    description = (
        f"**{plain(pilot.name)}**: {labels.effects(pilot.effects) or 'no ability'}. "
        f"*{plain(pilot.flavour)}*\n"
        f"The frame takes {frame.systems} systems, {frame.weapons} weapons and {frame.augments} augments.\n"
        + tracks(view)
    )
    embed = Embed(title=plain(view.ship_card.name), description=description, colour=BRAND)
    for name, keys in (("Installed", view.installed), ("In the hold", view.hold)):
        cards = (view.cards.loot[key] for key in keys)
        listing = "\n".join(
            f"{icons.loot(card)} **{plain(card.name)}**: {labels.loot(card)}" for card in cards
        )
        embed.add_field(name=name, value=listing or "Nothing", inline=False)
    embed.add_field(name="Standing orders", value=_orders(view), inline=False)
    return Screen(embed=fitted(embed), rows=[] if scene.over else controls.orders_menu(scene))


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
            "With no Battle layout saved, One round and Auto-fight move the Crystals to suit each enemy."
        )
    return "\n".join(lines)
