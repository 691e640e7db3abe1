"""What is too long for the board: sheets, the game master's panel, intel, the log and the whole map."""

from discord import Embed

from bot.screens.fitting import fitted
from bot.screens.lancer import board, effects, goals, labels, narration, tracks
from bot.screens.lancer.by_hand import entries as by_hand
from bot.screens.lancer.controls import decision_rows
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.map import map_picture
from bot.screens.lancer.mech_sheet import mech_sheet
from bot.screens.lancer.recap import latest, recap
from bot.screens.lancer.text_board import add_map, checks, in_effect
from bot.screens.screen import GREY, RED, Screen
from bot.screens.text import first_lines, joined, last_lines, listed
from engine.lancer import events as ev
from engine.lancer.choices import actor
from engine.lancer.situation import View
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Kind, Side

_MORE = "… and more than fits."
_DESCRIPTION, _LEGEND = 3900, 1500


def sheet(scene: LancerScene) -> Screen:
    return _panel(scene) if scene.seat == scene.view.field.house else mech_sheet(scene)


def _panel(scene: LancerScene) -> Screen:
    view, field = scene.view, scene.view.field
    secret = (
        "" if view.true_zone is None else f"\nThe true zone is **{field.fight.zones[view.true_zone].name}**."
    )
    told = latest(recap(scene), 8, 1000)
    tools = "`/lancer gm` adds, removes, moves, damages and undoes."
    embed = Embed(
        title="Game master's panel",
        description=f"**{board.title(scene)}**\n{board.headline(scene)}{secret}\n\n{told}\n{tools}",
        colour=RED,
    )
    is_up = scene.seat in scene.waiting_on
    enemies = [unit for unit in field.characters(Side.ENEMY) if unit.is_machine]
    loadouts = [
        f"{labels.badge(field, u.id)}: {listed([item.name for *_, item in view.working(u)])}" for u in enemies
    ]
    if loadouts:
        embed.add_field(name="Their gear", value=first_lines(loadouts, _MORE), inline=False)
    if scene.words_only:
        add_map(embed, scene)
    applying = [] if scene.over else [[by_hand.on_the_panel(scene)]]
    if not is_up:
        return Screen(embed=fitted(embed), rows=applying)
    unit = actor(view)
    if unit.kind is Kind.NPC and not field.prompt:
        lines = [tracks.in_brief(view, unit), tracks.defences(unit), *tracks.gear_lines(view, unit, 800)]
        embed.add_field(name="Its sheet", value=first_lines(lines, _MORE), inline=False)
    heading, text = board.decision(scene)
    embed.add_field(name=heading, value=text, inline=False)
    picture = None if scene.words_only else board.map_for(scene)
    return Screen(embed=fitted(embed), rows=[*decision_rows(scene), *applying], picture=picture)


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
    embed.add_field(name=board.title(scene), value=goals.in_full(view), inline=False)
    if field.house is not None:
        party = [tracks.in_brief(view, unit) for unit in field.characters(Side.PARTY)]
        embed.add_field(
            name="Party", value=first_lines(party, _MORE) or "Nobody is on the map.", inline=False
        )
    if offered := checks(view):
        embed.add_field(name="Skill Checks on offer", value="\n".join(offered), inline=False)
    return Screen(embed=fitted(embed))


def _dossier(view: View, unit: Unit, *, brief: bool) -> str:
    is_known = unit.scanned or unit.kind is Kind.MECH or view.field.result is not None
    gear = [listed([item.name for *_, item in view.fitted(unit)])] if brief else tracks.gear_lines(view, unit)
    head = (
        tracks.in_full(view, unit)
        if unit.fate
        else joined(tracks.in_brief(view, unit), unit.hex and f"at {unit.hex}")
    )
    lasting = [] if brief else effects.lines(view.field, unit)
    unknown = [] if is_known or brief else ["*Not scanned: it may have more.*"]
    return "\n".join(
        line for line in (head, tracks.defences(unit), *lasting, *gear, *unknown) if line
    ) + "\n" * (not brief)


def log(scene: LancerScene) -> Screen:
    lines = narration.narrate(scene, scene.events)
    told = last_lines(lines, len(lines), _DESCRIPTION)
    is_whole = ev.FightBegan(stage=0) in scene.events and len(told.splitlines()) == len(lines)
    earlier = "" if is_whole else "… **Step through** has what came before, once the mission is over.\n"
    return Screen(embed=Embed(title="Log", description=earlier + told or "Nothing yet."))


def full_map(scene: LancerScene) -> Screen:
    picture = map_picture(scene.view, scene.events, whole=True)
    legend = first_lines(in_effect(scene.view), _MORE, _LEGEND)
    return Screen(
        embed=Embed(title=scene.view.field.fight.board.name, description=legend or None), picture=picture
    )
