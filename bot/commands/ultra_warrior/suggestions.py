"""Autocomplete lists, as labels by value. Each reads the caller's own view and nothing else."""

from contextlib import suppress

from bot.commands.autocomplete import Labels
from bot.screens.text import joined, percent
from bot.screens.ultra_warrior import labels, menu_entries, parsing
from bot.tables.table import Refusal
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import WEAPON_TITLES, Weapon
from engine.ultra_warrior.choices import moves, shots
from engine.ultra_warrior.ground import all_hexes
from engine.ultra_warrior.legality import allowed
from engine.ultra_warrior.state import View, Warrior
from engine.ultra_warrior.targeting import aim


def steps(view: View) -> Labels:
    field, warrior = view.field, _up(view)
    if warrior is None:
        return {}
    legal = {move.hex for move in moves(field, warrior)}
    ways = {warrior.hex.step(direction): name for direction, (name, _) in labels.DIRECTIONS.items()}
    return {
        str(spot): joined(str(spot), ways[spot], field.ground.at(spot).title())
        for spot in ways
        if spot in legal
    }


def weapons(view: View) -> Labels:
    odds: dict[Weapon, str] = {}
    if warrior := _up(view):
        for shot in shots(view.field, warrior, view.sheets[warrior.name]):
            odds.setdefault(shot.weapon, f"{percent(aim(view.field, warrior, shot).chance)} at {shot.target}")
    return {
        weapon.value: joined(title, odds.get(weapon), labels.price(view.field.chart, weapon))
        for weapon, title in WEAPON_TITLES.items()
    }


def targets(view: View, weapon_text: str | None, text: str) -> Labels:
    """Enemies with their odds, then hexes that matter, then any hex that starts with the typed digits."""
    field, warrior, weapon = view.field, _up(view), Weapon.HEAT
    if warrior is None:
        return {}
    with suppress(Refusal):
        weapon = parsing.read_weapon(weapon_text or "")
    sheet, labels = view.sheets[warrior.name], {}
    for shot in shots(field, warrior, sheet):
        if shot.weapon is weapon:
            aimed = aim(field, warrior, shot)
            odds = f"{percent(aimed.chance)} with {weapon.title()}"
            labels[shot.target] = joined(shot.target, odds, f"range {aimed.range}")
    spots = [
        o.action.hex
        for o in menu_entries.ground_entries(field, warrior)
        if isinstance(o.action, act.FireAtHex)
    ]
    spots += [barrier.hex for barrier in field.barriers]
    if text.strip().isdigit():
        spots += [spot for spot in all_hexes() if str(spot).startswith(text.strip())]
    for spot in spots:
        at_hex = act.FireAtHex(weapon=weapon, hex=spot)
        if allowed(field, warrior, at_hex, sheet):
            aimed = aim(field, warrior, at_hex)
            barrier = aimed.target and f"{aimed.target}'s Barrier, {percent(aimed.chance)}"
            labels[str(spot)] = joined(
                str(spot), barrier or menu_entries.ground_effect(field, weapon, spot) or "no effect"
            )
    return labels


def landings(view: View) -> Labels:
    arriving = view.field.arriving
    warrior = view.field.warriors[arriving] if arriving and arriving in view.sheets else _up(view)
    spots = menu_entries.landing_spots(view.field, warrior) if warrior else {}
    return {str(spot): joined(str(spot), where) for spot, where in spots.items()}


def unshielded(view: View) -> Labels:
    return {name: name for name in view.sheets if name in view.field.pending}


def own_warriors(view: View) -> Labels:
    return {name: name for name in view.sheets if view.field.warriors[name].active}


def _up(view: View) -> Warrior | None:
    warrior = view.field.up
    return warrior if warrior and warrior.seat == view.seat else None
