"""What is too long for the board: sheets, the game master's panel, intel, the log and the map as text."""

from discord import Embed

from bot.screens.lancer import board, labels, narration, tracks
from bot.screens.lancer.controls import decision_rows
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.map import map_picture
from bot.screens.lancer.mech_sheet import mech_sheet
from bot.screens.lancer.recap import recap
from bot.screens.screen import GREY, RED, Screen
from bot.screens.text import first_lines, joined, last_lines, listed
from engine.lancer.choices import actor
from engine.lancer.content.missions import Ground
from engine.lancer.situation import View
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Fate, Kind, Side

_GROUND = {
    Ground.WALL: "Walls",
    Ground.BARRIER: "Barriers",
    Ground.BRUSH: "Brush",
    Ground.DIFFICULT: "Rubble",
    Ground.DANGEROUS: "Dangerous",
    Ground.WATER: "Deep water",
}
_MORE = "… and more than fits."
_DESCRIPTION = 3900


def sheet(scene: LancerScene) -> Screen:
    if scene.seat == scene.view.field.house:
        return _panel(scene)
    return mech_sheet(scene)


def _panel(scene: LancerScene) -> Screen:
    view, field = scene.view, scene.view.field
    secret = (
        "" if view.true_zone is None else f"\nThe true zone is **{field.fight.zones[view.true_zone].name}**."
    )
    told = last_lines(recap(scene), 8, 1200)
    tools = "`/lancer gm` adds, removes, moves, damages and undoes."
    embed = Embed(
        title="Game master's panel",
        description=f"{board.headline(scene)}{secret}\n\n{told}\n{tools}",
        colour=RED,
    )
    is_up = scene.seat in scene.waiting_on
    enemies = [unit for unit in field.characters(Side.ENEMY) if unit.is_machine]
    loadouts = [
        f"{labels.badge(field, u.id)}: {listed([item.name for *_, item in view.working(u)])}" for u in enemies
    ]
    if loadouts:
        embed.add_field(name="Their gear", value=first_lines(loadouts, _MORE), inline=False)
    if not is_up:
        return Screen(embed=embed)
    unit = actor(view)
    if unit.kind is Kind.NPC and not field.prompt:
        lines = [tracks.in_brief(view, unit), tracks.defences(unit), *tracks.gear_lines(view, unit, 800)]
        embed.add_field(name="Its sheet", value=first_lines(lines, _MORE), inline=False)
    heading, text = board.decision(scene)
    embed.add_field(name=heading, value=text, inline=False)
    mover = unit if unit.is_present and not field.prompt else None
    return Screen(
        embed=embed, rows=decision_rows(scene), picture=map_picture(view, scene.events, mover=mover)
    )


def intel(scene: LancerScene) -> Screen:
    view, field = scene.view, scene.view.field
    shown = field.mechs() if field.house is None else [u for u in field.units.values() if u.kind is Kind.NPC]
    shown = [unit for unit in shown if field.result or not unit.fate]
    entries = [_dossier(view, unit, brief=False) for unit in shown]
    if len("\n".join(entries)) > _DESCRIPTION:
        entries = [_dossier(view, unit, brief=True) for unit in shown]
    embed = Embed(
        title="Intel",
        description=first_lines(entries, _MORE, _DESCRIPTION) or "No enemy is on the map.",
        colour=GREY,
    )
    if checks := _checks(view):
        embed.add_field(name="Skill Checks on offer", value="\n".join(checks))
    return Screen(embed=embed)


def _dossier(view: View, unit: Unit, *, brief: bool) -> str:
    is_known = unit.scanned or unit.kind is Kind.MECH or view.field.result is not None
    gear = [listed([item.name for *_, item in view.fitted(unit)])] if brief else tracks.gear_lines(view, unit)
    head = tracks.in_full(view, unit) if unit.fate else joined(tracks.in_brief(view, unit), f"at {unit.hex}")
    unknown = [] if is_known or brief else ["*Not scanned: it may have more.*"]
    return "\n".join(line for line in (head, tracks.defences(unit), *gear, *unknown) if line) + "\n" * (
        not brief
    )


def _checks(view: View) -> list[str]:
    return [
        f"**{check.name}** at {check.hex}, with {check.skill.title()}: {labels.REWARDS[check.reward]}"
        for number, check in enumerate(view.field.fight.challenges)
        if number not in view.field.passed
    ]


def log(scene: LancerScene) -> Screen:
    lines = narration.narrate(scene, scene.events)
    return Screen(
        embed=Embed(title="Log", description=last_lines(lines, len(lines), _DESCRIPTION) or "Nothing yet.")
    )


def full_map(scene: LancerScene) -> Screen:
    picture = map_picture(scene.view, scene.events, whole=True)
    return Screen(embed=Embed(title=scene.view.field.fight.board.name), picture=picture)


def as_text(scene: LancerScene) -> Screen:
    view, field = scene.view, scene.view.field
    places = [joined(tracks.in_brief(view, unit), f"at {unit.hex}") for unit in field.present()]
    embed = Embed(
        title=board.title(field), description=f"{board.headline(scene)}\n\n{first_lines(places, _MORE, 2400)}"
    )
    kinds = {
        name: [spot for spot, at in view.terrain.at.items() if at is ground]
        for ground, name in _GROUND.items()
    }
    kinds["Wrecks"] = [
        space for unit in field.units.values() if unit.fate is Fate.WRECKED for space in unit.spaces
    ]
    kinds["Mines"] = [mine.hex for mine in field.mines]
    kinds["Smoke"] = sorted({spot for cloud in field.smoke for spot in cloud.hexes})
    ground = [f"Zone {zone.name}: {zone.first} to {zone.last}" for zone in field.fight.zones] + _checks(view)
    ground += [f"{name}: {', '.join(map(str, sorted(hexes)))}" for name, hexes in kinds.items() if hexes]
    embed.add_field(
        name=f"{field.fight.board.name}, in hexes of column then row",
        value=first_lines(ground, _MORE),
        inline=False,
    )
    if told := last_lines(recap(scene), 8):
        embed.add_field(name="What happened", value=told, inline=False)
    if field.awaited is not None and not scene.over:
        heading, text = board.decision(scene)
        embed.add_field(name=heading, value=text, inline=False)
    return Screen(embed=embed)
