"""A member's private pages: their pilot's mech, level, reserves and skill triggers."""

from collections.abc import Sequence

from discord import ButtonStyle, Embed

from bot.screens.lancer import refits
from bot.screens.lancer.campaign import common
from bot.screens.lancer.campaign.common import COLOUR, Shown
from bot.screens.lancer.hangar import key_of
from bot.screens.lancer.mech_card import mech_card
from bot.screens.screen import MOST_OPTIONS, Button, Option, Row, Screen, Select
from bot.screens.text import CONTENT_LIMIT, FIELD_LIMIT, clip, counted, first_lines, joined, listed, plain
from engine.lancer.campaign import party, skills
from engine.lancer.campaign.reserves import reserves
from engine.lancer.campaign.state import Campaign, Pilot, Stage
from engine.lancer.content.builds import Build


def pilot_screen(
    shown: Shown, pilot: Pilot, mechs: Sequence[Build], next_build: Build | None, said: str = ""
) -> Screen:
    """`mechs` are those that the pilot may change to, and `next_build` is the suggested level-up."""
    campaign, build = shown.campaign, pilot.build
    flies = f"You fly **{plain(build.name)}**, a level {build.level} {plain(common.frame_of(pilot))}."
    state = common.condition(pilot)
    embed = Embed(
        title=plain(pilot.name), description=flies + f"\nNow: {state}." * bool(state), colour=COLOUR
    )
    if advice := _level_advice(campaign, pilot, next_build):
        embed.add_field(name="Your level-up", value=clip(advice, FIELD_LIMIT), inline=False)
    for name, keys in (
        ("Reserves in this mission", pilot.packed),
        ("Reserves for your next mission", pilot.reserves),
    ):
        if keys:
            lines = "\n".join(f"**{reserves()[key].name}:** {reserves()[key].text}" for key in keys)
            embed.add_field(name=name, value=clip(lines, FIELD_LIMIT), inline=False)
    embed.add_field(name="Skill triggers", value=_triggers(campaign, pilot), inline=False)
    return Screen(said, embed, _rows(shown, pilot, mechs, next_build))


def level_up_screen(before: Build, after: Build) -> Screen:
    lines = [refits.report(before, after) + " **My pilot** can change any of it."]
    lines += [f"- {line}" for line in refits.new_talents(before, after)]
    return Screen(first_lines(lines, "`/rules` explains the rest by name.", CONTENT_LIMIT))


def _level_advice(campaign: Campaign, pilot: Pilot, next_build: Build | None) -> str:
    if next_build:
        return f"**Suggested:** {refits.report(pilot.build, next_build)}"
    if pilot.build.level >= campaign.level:
        return ""
    if party.is_deployed(campaign, pilot):
        return "You can level up when this mission is over. Until then you have its grit and skill points."
    return f"Raise your pilot to level {campaign.level} in COMP/CON, and then `/lancer import` the new file."


def _rows(shown: Shown, pilot: Pilot, mechs: Sequence[Build], next_build: Build | None) -> list[Row]:
    campaign = shown.campaign
    sheet = Button("Mech", shown.ref("mech"))
    if campaign.stage is Stage.ENDED:
        return [[sheet]]
    rows: list[Row] = []
    if not party.is_deployed(campaign, pilot):
        buttons = [Button("Level up as suggested", shown.ref("level"), ButtonStyle.primary)] * bool(
            next_build
        )
        label = "Level up in the builder" if next_build else "Refit in the builder"
        buttons += [Button(label, shown.ref("builder"))] * (not pilot.build.imported)
        options = [
            Option(
                each.name,
                shown.ref("fly", key_of(each.name)),
                clip(joined(f"Level {each.level}", each.role), 100),
            )
            for each in mechs[:MOST_OPTIONS]
        ]
        rows += [*[buttons] * bool(buttons), Select("Fly another mech…", options)]
    rest = Button(
        "Fly again" if pilot.sits_out else "Sit out", shown.ref("sit", pilot.id, int(not pilot.sits_out))
    )
    return [
        *rows,
        [sheet, Button("Triggers", shown.ref("triggers")), rest, Button("Leave", shown.ref("leave"))],
    ]


def mech_screen(shown: Shown, pilot: Pilot) -> Screen:
    embed = mech_card(party.fielded(shown.campaign, pilot), "This is how it starts a mission.", brief=True)
    return Screen(embed=embed, rows=[[Button("Back", shown.ref("pilot"))]])


def _triggers(campaign: Campaign, pilot: Pilot) -> str:
    own = listed(
        [f"{skills.triggers()[key].name} +{skills.A_RANK * rank}" for key, rank in pilot.triggers.items()]
    )
    left = skills.ranks_left(campaign, pilot)
    return f"{own or 'You have none'}." + f" You have **{counted(left, 'rank')}** to spend." * (left > 0)


def triggers_screen(shown: Shown, pilot: Pilot) -> Screen:
    campaign = shown.campaign
    text = (
        "Outside a fight you roll a d20 and need 10. A trigger that suits the moment adds +2 a rank, "
        f"up to +6.\n\n{_triggers(campaign, pilot)}"
    )
    options = [
        Option(f"{each.name} +{skills.A_RANK * (rank + 1)}", shown.ref("raise", key, rank), each.text)
        for key, each in skills.triggers().items()
        for rank in [pilot.triggers.get(key, 0)]
        if skills.ranks_left(campaign, pilot) > 0 and skills.may_raise(campaign, pilot, key)
    ]
    buttons = [Button("Back", shown.ref("pilot"))]
    buttons += [Button("Choose them all again", shown.ref("retrain"))] * party.may_retrain(campaign)
    rows: list[Row] = [*[Select("Spend a rank…", options)] * bool(options), buttons]
    return Screen(embed=Embed(title="Skill triggers", description=text, colour=COLOUR), rows=rows)
