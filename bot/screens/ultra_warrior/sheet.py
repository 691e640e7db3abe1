"""The control sheet (4.5): each player's own during the game, and everyone's at the end."""

from collections.abc import Sequence

from discord import ButtonStyle, Embed

from bot.screens.refs import Verb
from bot.screens.screen import Button, Row, Screen
from bot.screens.text import joined, last_lines, listed
from bot.screens.ultra_warrior import words
from bot.screens.ultra_warrior.art import side_emoji
from bot.screens.ultra_warrior.narration import sentence
from bot.screens.ultra_warrior.words import UwScene
from engine.ultra_warrior import actions as act
from engine.ultra_warrior import events as ev
from engine.ultra_warrior.danger import damage_to_expect, out_of_danger
from engine.ultra_warrior.state import Phase, Sheet, Track, View, Warrior
from engine.ultra_warrior.targeting import targets

PRESETS = (0, 6, 12, 20, 30)
_STRUCK_SHOWN = 10
_STRUCK_SHOWN_AT_THE_END = 28


def sheet(scene: UwScene) -> Screen:
    field = scene.view.field
    task, rows = _task(scene)
    for name, own in scene.view.sheets.items():
        if own.suit.now == 0 and field.warriors[name].active and not scene.over:
            task = f"⚠️ **{name}'s suit is destroyed.** He can only move and use darts.\n{task}"
    title = joined("Your control sheet", f"Turn {field.turn}" if field.turn else None)
    embed = Embed(title=title, description=task, colour=words.COLOUR)
    embed.set_footer(text=joined(words.TITLE, field.scenario.title))
    for name, own in scene.view.sheets.items():
        _add_sheet(embed, field.warriors[name], own, _STRUCK_SHOWN)
    private = [event for event in scene.events if isinstance(event, ev.Damaged | ev.Recharged)]
    if news := [text for event in private if (text := sentence(scene, event))]:
        embed.add_field(name="Only you know", value=last_lines(news, 3), inline=False)
    return Screen(embed=embed, rows=rows)


def all_sheets(scene: UwScene, views: Sequence[View]) -> Screen:
    field = scene.view.field
    embed = Embed(
        title=joined("Game over", field.scenario.title), description=words.verdict(scene), colour=words.COLOUR
    )
    for view in views:
        for name, own in view.sheets.items():
            _add_sheet(embed, field.warriors[name], own, _STRUCK_SHOWN_AT_THE_END)
    embed.set_footer(text=joined(f"Table {scene.table_id}", "The sheets are no longer secret."))
    return Screen(embed=embed, rows=[[Button("Download the record", scene.ref(Verb.RECORD))]])


def _task(scene: UwScene) -> tuple[str, list[Row]]:
    field = scene.view.field
    assert scene.seat is not None
    if scene.over:
        return words.verdict(scene), []
    if field.phase not in (Phase.ALIENS, Phase.SHIELDS):
        return "The turn is under way. Move and fire from the board.", []
    undecided = field.undecided(scene.seat)
    if not undecided:
        alien = next((own.alien for own in scene.view.sheets.values() if own.alien), None)
        return f"🔒 Locked in{f' as a **{alien.title()}**' if alien else ''}. Waiting for the others.", []
    if field.phase is Phase.ALIENS:
        gifts = "\n".join(f"**{alien.title()}**: {gift}" for alien, gift in words.ALIEN_GIFTS.items())
        picks = [
            Button(alien.title(), scene.act(act.ChooseAlien(species=alien)), ButtonStyle.primary)
            for alien in words.ALIEN_GIFTS
        ]
        return f"**Choose your alien.** Nobody sees it until both have chosen.\n{gifts}", [
            picks[:3],
            picks[3:],
        ]
    return _shield_task(scene, undecided[0])


def _shield_task(scene: UwScene, warrior: Warrior) -> tuple[str, list[Row]]:
    energy = scene.view.sheets[warrior.name].energy.now
    buttons = [
        Button(
            f"Shield {amount}",
            scene.act(act.SetShield(warrior=warrior.name, amount=amount)),
            ButtonStyle.primary,
        )
        for amount in PRESETS
        if amount <= energy
    ]
    if energy:
        buttons.append(Button("Other…", scene.ask("shield")))
    hostile = targets(scene.view.field, warrior)
    ranges = listed(
        [f"{name} is {words.hexes(warrior.hex.distance(spot))} away" for name, spot in hostile.items()]
    )
    if out_of_danger(scene.view.field, warrior):
        advice = "Nobody can hit you this turn, so 0 is enough."
    else:
        advice = "Each point costs 1 energy and absorbs 1 damage, this turn only."
        if threat := round(damage_to_expect(scene.view.field, warrior)):
            advice += f" An all-out attack would do about {threat}."
    text = f"🛡️ **Set {warrior.name}'s shield.** {ranges + '.' if ranges else ''}\n*{advice}*"
    return text, [row for row in (buttons[:3], buttons[3:]) if row]


def _add_sheet(embed: Embed, warrior: Warrior, own: Sheet, most: int) -> None:
    tracks = {"Energy": own.energy, "Shield": own.shield, "EC Suit": own.suit, "Life Level": own.life}
    lines = [f"{name}: {_written(track, most)}" for name, track in tracks.items()]
    lines.append(f"Darts: **{warrior.darts}**")
    if warrior.active and 0 < own.action_points < len(warrior.traits.impulses):
        lines.append(f"Wounded: **{own.action_points}** impulses this turn")
    title = joined(f"{side_emoji(warrior.side)} {warrior.name}", words.FATES.get(warrior.status))
    embed.add_field(name=title, value="\n".join(lines), inline=False)


def _written(track: Track, most: int) -> str:
    struck = [f"~~{value}~~" for value in track.struck[-most:]]
    return " ".join([*["…"] * (len(track.struck) > most), *struck, f"**{track.now}**"])
